/* SPDX-License-Identifier: MIT */

/* The compressed formats that decode exactly (§19.5.13, §19.5.14). They share their partitions. */

#include <stdlib.h>
#include <string.h>

#include "reference/format/format.h"

/* The subset of each texel. A letter, 'b' for 1 or 'c' for 2, marks that subset's fix-up index. */
static const char partitions[2][64][17] = {
   {
      "001100110011001b", "000100010001000b", "011101110111011b", "000100110011011b",
      "000000010001001b", "001101110111111b", "000100110111111b", "000000010011011b",
      "000000000001001b", "001101111111111b", "000000010111111b", "000000000001011b",
      "000101111111111b", "000000001111111b", "000011111111111b", "000000000000111b",
      "000010001110111b", "01b1000100000000", "00000000b0001110", "01b1001100010000",
      "00b1000100000000", "00001000b1001110", "00000000b0001100", "011100110011000b",
      "00b1000100010000", "00001000b0001100", "01b0011001100110", "00b1011001101100",
      "00010111b1101000", "00001111b1110000", "01b1000110001110", "00b1100110011100",
      "010101010101010b", "000011110000111b", "010110b001011010", "00110011b1001100",
      "00b1110000111100", "01010101b0101010", "011010010110100b", "010110101010010b",
      "01b1001111001110", "00010011b1001000", "00b1001001001100", "00b1101111011100",
      "01b0100110010110", "001111001100001b", "011001101001100b", "000001b001100000",
      "010011b001000000", "00b0011100100000", "000000b001110010", "00000100b1100100",
      "011011001001001b", "001101101100100b", "01b0001110011100", "00b1100111000110",
      "011011001100100b", "011000110011100b", "011111101000000b", "000110001110011b",
      "000011110011001b", "00b1001111110000", "00b0001011101110", "010001000111011b",
   },
   {
      "001b00110221222c", "000b0011c2112221", "00002001c211221b", "022c00220011011b",
      "00000000b122112c", "001b00110022002c", "002c00221111111b", "00110011c211221b",
      "00000000b111222c", "00001111b111222c", "000011b12222222c", "001200b20012001c",
      "011201b20112011c", "01220b220122012c", "001b01121122122c", "001b2001c2002220",
      "000b00110112112c", "011b0011c0012200", "00001122b122112c", "002c00220022111b",
      "011b01110222022c", "000b0001c2212221", "000000b10122012c", "00001100c2b02210",
      "012c0b2200110000", "00120012b122222c", "011012c1b2210110", "000001b012c11221",
      "00221102b102002c", "01100b102002222c", "0011012201c2001b", "00002000c211222b",
      "00000002b122122c", "022c00220012001b", "001b00120022022c", "01200b2001c00120",
      "000011b122c20000", "01201201c0b20120", "01202012bc010120", "0011220011c2001b",
      "001111c22200001b", "010b01012222222c", "00000000c121212b", "00221b220022112c",
      "002c00110022001b", "022012c10220122b", "010122c22222010b", "00002121c121212b",
      "010b01010101222c", "022c01110222011b", "00021b120002111c", "00002b122112211c",
      "02220b110111022c", "00021112b112000c", "01100b100110222c", "0000000021b2211c",
      "01100b102222222c", "0022001100b1002c", "00221122b122002c", "0000000000002b1c",
      "000c00010002000b", "022212220222b22c", "010b22222222222c", "011b2011c2012220",
   },
};

static const char *
shape_of(unsigned subset_count, unsigned partition)
{
   return subset_count == 1 ? "0000000000000000" : partitions[subset_count - 2][partition];
}

static bool
is_fix_up(const char *shape, unsigned texel)
{
   return texel == 0 || shape[texel] >= 'a';
}

static unsigned
subset_of(const char *shape, unsigned texel)
{
   return shape[texel] - (shape[texel] >= 'a' ? 'a' : '0');
}

/* Reads a texel's index from the list that starts at a bit, and interpolates by it. */
static int
interpolate(const uint8_t *block, unsigned first, unsigned index_bits, const char *shape,
            unsigned texel, int from, int to)
{
   for (unsigned earlier = 0; earlier < texel; earlier++)
      first += index_bits - is_fix_up(shape, earlier);

   int index = reference_bits(block, first, index_bits - is_fix_up(shape, texel));
   int last = (1 << index_bits) - 1;
   int weight = (64 * index + last / 2) / last;
   return (from * (64 - weight) + to * weight + 32) >> 6;
}

struct bc6h_mode {
   uint8_t code, subset_count, precision, delta_bits[3];

   /*
    * The fields after the mode bits: a channel, an endpoint from w to z, and one bit or the first
    * and last of a run, in hexadecimal.
    */
   const char *fields;
};

/* A mode whose deltas have the full precision stores its endpoints untransformed. */
static const struct bc6h_mode bc6h_modes[] = {
   {0x00,
    2,
    10,
    {5, 5, 5},
    "gy4 by4 bz4 rw09 gw09 bw09 rx04 gz4 gy03 gx04 bz0 gz03 bx04 bz1 by03 ry04 bz2 rz04 bz3"},
   {0x01,
    2,
    7,
    {6, 6, 6},
    "gy5 gz45 rw06 bz01 by4 gw06 by5 bz2 gy4 bw06 bz3 bz54 rx05 gy03 gx05 gz03 bx05 by03 ry05 rz05"},
   {0x02,
    2,
    11,
    {5, 4, 4},
    "rw09 gw09 bw09 rx04 rwa gy03 gx03 gwa bz0 gz03 bx03 bwa bz1 by03 ry04 bz2 rz04 bz3"},
   {0x06,
    2,
    11,
    {4, 5, 4},
    "rw09 gw09 bw09 rx03 rwa gz4 gy03 gx04 gwa gz03 bx03 bwa bz1 by03 ry03 bz0 bz2 rz03 gy4 bz3"},
   {0x0a,
    2,
    11,
    {4, 4, 5},
    "rw09 gw09 bw09 rx03 rwa by4 gy03 gx03 gwa bz0 gz03 bx04 bwa by03 ry03 bz12 rz03 bz43"},
   {0x0e,
    2,
    9,
    {5, 5, 5},
    "rw08 by4 gw08 gy4 bw08 bz4 rx04 gz4 gy03 gx04 bz0 gz03 bx04 bz1 by03 ry04 bz2 rz04 bz3"},
   {0x12,
    2,
    8,
    {6, 5, 5},
    "rw07 gz4 by4 gw07 bz2 gy4 bw07 bz34 rx05 gy03 gx04 bz0 gz03 bx04 bz1 by03 ry05 rz05"},
   {0x16,
    2,
    8,
    {5, 6, 5},
    "rw07 bz0 by4 gw07 gy54 bw07 gz5 bz4 rx04 gz4 gy03 gx05 gz03 bx04 bz1 by03 ry04 bz2 rz04 bz3"},
   {0x1a,
    2,
    8,
    {5, 5, 6},
    "rw07 bz1 by4 gw07 by5 gy4 bw07 bz54 rx04 gz4 gy03 gx04 bz0 gz03 bx05 by03 ry04 bz2 rz04 bz3"},
   {0x1e,
    2,
    6,
    {6, 6, 6},
    "rw05 gz4 bz01 by4 gw05 gy5 by5 bz2 gy4 bw05 gz5 bz3 bz54 rx05 gy03 gx05 gz03 bx05 by03 ry05 rz05"},
   {0x03, 1, 10, {10, 10, 10}, "rw09 gw09 bw09 rx09 gx09 bx09"},
   {0x07, 1, 11, {9, 9, 9}, "rw09 gw09 bw09 rx08 rwa gx08 gwa bx08 bwa"},
   {0x0b, 1, 12, {8, 8, 8}, "rw09 gw09 bw09 rx07 rwba gx07 gwba bx07 bwba"},
   {0x0f, 1, 16, {4, 4, 4}, "rw09 gw09 bw09 rx03 rwfa gx03 gwfa bx03 bwfa"},
   {0},
};

static int
hex_digit(char digit)
{
   return digit >= 'a' ? digit - 'a' + 10 : digit - '0';
}

static void
read_bc6h_endpoints(const uint8_t *block, const struct bc6h_mode *mode, uint32_t endpoints[4][3])
{
   unsigned position = mode->code < 2 ? 2 : 5;

   for (const char *field = mode->fields; *field;) {
      size_t length = field[3] > ' ' ? 4 : 3;
      uint32_t *target = &endpoints[field[1] - 'w'][field[0] == 'r' ? 0 : field[0] == 'g' ? 1 : 2];
      int first = hex_digit(field[2]), last = hex_digit(field[length - 1]);

      for (int i = 0; i <= abs(last - first); i++)
         *target |= reference_bits(block, position++, 1) << (last > first ? first + i : first - i);
      field += length + (field[length] == ' ');
   }
}

static int
unquantize(uint32_t raw, unsigned bits, bool is_signed)
{
   int value = is_signed ? reference_sign_extend(raw, bits) : (int)(raw & ((1u << bits) - 1));
   if (bits == 16 || value == 0)
      return value;

   int magnitude_bits = bits - is_signed, range_bits = 16 - is_signed;
   int magnitude = abs(value) >= (1 << magnitude_bits) - 1
                      ? (1 << range_bits) - 1
                      : ((abs(value) << range_bits) + (1 << (range_bits - 1))) >> magnitude_bits;
   return value < 0 ? -magnitude : magnitude;
}

void
reference_decode_bc6h(const uint8_t *block, unsigned texel, bool is_signed, double rgba[4])
{
   unsigned code = reference_bits(block, 0, block[0] & 2 ? 5 : 2);
   const struct bc6h_mode *mode = bc6h_modes;
   while (mode->fields && mode->code != code)
      mode++;

   rgba[0] = rgba[1] = rgba[2] = 0;
   rgba[3] = 1;
   if (!mode->fields)
      return;

   uint32_t endpoints[4][3] = {0};
   read_bc6h_endpoints(block, mode, endpoints);

   bool two = mode->subset_count == 2;
   const char *shape = shape_of(mode->subset_count, reference_bits(block, 77, 5));

   for (unsigned c = 0; c < 3; c++) {
      int ends[2];
      for (unsigned end = 0; end < 2; end++) {
         unsigned endpoint = 2 * subset_of(shape, texel) + end;
         uint32_t raw = endpoints[endpoint][c];
         if (endpoint > 0 && mode->delta_bits[c] < mode->precision)
            raw = endpoints[0][c] + reference_sign_extend(raw, mode->delta_bits[c]);
         ends[end] = unquantize(raw, mode->precision, is_signed);
      }

      int mixed = interpolate(block, two ? 82 : 65, two ? 3 : 4, shape, texel, ends[0], ends[1]);
      double magnitude = reference_small_float(abs(mixed) * 31 >> (is_signed ? 5 : 6), 16);
      rgba[c] = mixed < 0 ? -magnitude : magnitude;
   }
}

/* All but the first are numbers of bits. */
static const struct bc7_mode {
   uint8_t subset_count, partition, rotation, selector, colour, alpha, p_bits, index, second_index;
} bc7_modes[8] = {
   {3, 4, 0, 0, 4, 0, 6, 3, 0}, {2, 6, 0, 0, 6, 0, 2, 3, 0}, {3, 6, 0, 0, 5, 0, 0, 2, 0},
   {2, 6, 0, 0, 7, 0, 4, 2, 0}, {1, 0, 2, 1, 5, 6, 0, 2, 3}, {1, 0, 2, 0, 7, 8, 0, 2, 2},
   {1, 0, 0, 0, 7, 7, 2, 4, 0}, {2, 6, 0, 0, 5, 5, 4, 2, 0},
};

void
reference_decode_bc7(const uint8_t *block, unsigned texel, double rgba[4])
{
   memset(rgba, 0, 4 * sizeof(*rgba));
   if (block[0] == 0)
      return;

   unsigned number = 0;
   while (!(block[0] >> number & 1))
      number++;

   const struct bc7_mode *mode = &bc7_modes[number];
   unsigned header = number + 1, endpoint_count = 2 * mode->subset_count;
   unsigned rotation = reference_bits(block, header, mode->rotation);
   bool swap_indices = reference_bits(block, header + mode->rotation, mode->selector);
   const char *shape = shape_of(mode->subset_count, reference_bits(block, header, mode->partition));

   unsigned endpoints_at = header + mode->partition + mode->rotation + mode->selector;
   unsigned p_bits_at = endpoints_at + endpoint_count * (3 * mode->colour + mode->alpha);
   unsigned indices_at = p_bits_at + mode->p_bits;

   for (unsigned c = 0; c < 4; c++) {
      int ends[2] = {255, 255};

      for (unsigned end = 0; end < 2 && (c < 3 || mode->alpha); end++) {
         unsigned endpoint = 2 * subset_of(shape, texel) + end;
         unsigned bits = c < 3 ? mode->colour : mode->alpha;
         unsigned raw = reference_bits(
            block, endpoints_at + c * endpoint_count * mode->colour + endpoint * bits, bits);
         if (mode->p_bits) {
            unsigned p_bit = endpoint * mode->p_bits / endpoint_count;
            raw = raw << 1 | reference_bits(block, p_bits_at + p_bit, 1);
            bits++;
         }
         ends[end] = raw << (8 - bits) | raw >> (2 * bits - 8);
      }

      bool second = mode->second_index && (c == 3) != swap_indices;
      int mixed =
         interpolate(block, indices_at + (second ? 16 * mode->index - 1 : 0),
                     second ? mode->second_index : mode->index, shape, texel, ends[0], ends[1]);

      unsigned scalar = rotation ? rotation - 1 : 3;
      rgba[c == 3 ? scalar : c == scalar ? 3 : c] = mixed / 255.0;
   }
}
