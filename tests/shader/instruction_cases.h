/* SPDX-License-Identifier: MIT */

/*
 * One case a line: code that computes r0 from r1, r2 and r3; those three; and what chapter 22 of
 * the specification says r0 holds. Missing components are zero, and so are r0 and r4 at the start.
 * "nan" stands for any NaN. The last column, if any, is the error allowed relative to max(1, |r0|).
 */

/* clang-format off */
#define SPECIALS "inf, -inf, nan, -0.0"
#define TIES     "0.5, 1.5, -2.5, -0.25"
#define DENORMAL "0x00000001, 0x807fffff"

/* Doubles, low word first. */
#define D_1     "0, 0x3ff00000"
#define D_1_ULP "1, 0x3ff00000"
#define D_2     "0, 0x40000000"
#define D_3     "0, 0x40080000"
#define D_HALF  "0, 0x3fe00000"
#define D_MINUS_3 "0, 0xc0080000"
#define D_NAN   "0, 0x7ff80000"

static const struct instruction_case model_4_cases[] = {
   {"mov r0, r1.wzyx", {"1, 0x80000001, 0x7fa00001, -1"}, "-1, 0x7fa00001, 0x80000001, 1"},
   {"mov r0.yw, -|r1|", {"1.0, 2.0, 3.0, -4.0"}, "0, -2.0, 0, -4.0"},
   {"mov_sat r0, r1", {SPECIALS}, "1.0, 0, 0, 0"},
   {"mov_sat r0, r1", {"-0.5, 0.25, 1.0, 1.5"}, "0, 0.25, 1.0, 1.0"},
   {"movc r0, r1, r2, -r3", {"0, 1, -0.0, 0", "1, 2, 3, 4", "5.0, 6.0, 7.0, 8.0"}, "-5.0, 2, 3, -8.0"},
   {"add r0, r1, r2", {"1.0, inf, -0.0, 0x00000001", "2.5, -inf, 0.0, 0.0"}, "3.5, nan, 0.0, 0"},
   {"add r0, r1, -r1", {"1.0, inf, nan, -inf"}, "0, nan, nan, nan"},
   {"add_sat r0, r1, r2", {"0.25, inf, 1.0", "0.25, -inf, 1.0"}, "0.5, 0, 1.0"},
   {"mul r0, r1, r2", {"inf, nan, -2.0, 3.0", "0.0, 0.0, 0.0, 0.5"}, "nan, nan, -0.0, 1.5"},
   {"mul r0.xy, r1, r2", {DENORMAL, "1e30, 1e30"}, "0, -0.0"},
   {"mul r0.xy, r1, r1", {"1e-20, 1e20"}, "0, inf"},
   {"mad r0, r1, r2, r3", {"2.0, inf, 1.0, 0.0", "3.0, 0.0, inf, 0.0", "1.0, 1.0, -inf, 4.0"}, "7.0, nan, nan, 4.0"},
   {"div r0, r1, r2", {"1.0, -1.0, 0.0, 6.0", "0.0, 0.0, 0.0, -4.0"}, "inf, -inf, nan, -1.5"},
   {"div r0, r2, r1", {"0.0, nan, -inf, inf", "0.0, 0.0, 0.0, inf"}, "nan, nan, -0.0, nan"},
   {"dp2 r0.xw, r1, r2", {"1.0, 2.0, nan, nan", "3.0, 4.0"}, "11.0, 0, 0, 11.0"},
   {"dp3 r0.y, r1, r2", {"1.0, 2.0, 3.0, nan", "3.0, 4.0, 5.0"}, "0, 26.0"},
   {"dp4 r0.x, r1, r2", {"1.0, 2.0, 3.0, 4.0", "3.0, 4.0, 5.0, -1.0"}, "22.0"},
   {"min r0, r1, r2", {"1.0, nan, 2.0, nan", "-inf, 3.0, nan, nan"}, "-inf, 3.0, 2.0, nan"},
   {"max r0, r1, r2", {"1.0, nan, 2.0, nan", "-inf, 3.0, nan, nan"}, "1.0, 3.0, 2.0, nan"},
   {"exp r0, r1", {SPECIALS}, "inf, 0, nan, 1.0"},
   {"exp r0, r1", {"3.0, 0.5, -1.0, 10.25"}, "8.0, 1.41421356, 0.5, 1217.748086", 0x1p-21f},
   {"log r0, r1", {SPECIALS}, "inf, nan, nan, -inf"},
   {"log r0, r1", {"1.0, 8.0, 0.75, 1000.0"}, "0.0, 3.0, -0.4150375, 9.9657843", 0x1p-21f},
   {"log r0.xy, r1", {DENORMAL}, "-inf, -inf"},
   {"sqrt r0, r1", {SPECIALS}, "inf, nan, nan, -0.0"},
   {"sqrt r0, r1", {"4.0, 0.25, -1.0, 0x00000001"}, "2.0, 0.5, nan, 0"},
   {"rsq r0, r1", {SPECIALS}, "0, nan, nan, -inf"},
   {"rsq r0, r1", {"4.0, 2.0, 1.0, 0.25"}, "0.5, 0.70710678, 1.0, 2.0", 0x1p-22f},
   {"frc r0, r1", {"1.25, -1.25, inf, -1e-20"}, "0.25, 0.75, nan, 0x3f7fffff"},
   {"round_ne r0, r1", {TIES}, "0, 2.0, -2.0, -0.0"},
   {"round_ni r0, r1", {TIES}, "0, 1.0, -3.0, -1.0"},
   {"round_pi r0, r1", {TIES}, "1.0, 2.0, -2.0, -0.0"},
   {"round_z r0, r1", {TIES}, "0, 1.0, -2.0, -0.0"},
   {"round_ne r0, r1", {SPECIALS}, SPECIALS},
   {"sincos r0.xy, r0.zw, r1.xyxy", {"0.5, -100.0"}, "0.47942554, 0.50636564, 0.87758256, 0.86231887", 0.0008f},
   {"sincos r0.xy, null, r1", {"inf, nan"}, "nan, nan"},
   {"eq r0, r1, r2", {"1.0, nan, -0.0, 0x00000001", "1.0, nan, 0.0, 0.0"}, "-1, 0, -1, -1"},
   {"ne r0, r1, r1", {SPECIALS}, "0, 0, -1, 0"},
   {"ne r0, r1, r2", {DENORMAL ", nan, 1.0"}, "0, 0, -1, -1"},
   {"lt r0.xy, r1, r2\nlt r0.zw, r2, r1.xxxy", {DENORMAL}, "0, 0, 0, 0"},
   {"ge r0.xy, r1, r2\nge r0.zw, r2, r1.xxxy", {DENORMAL}, "-1, -1, -1, -1"},
   {"lt r0, r1, r2", {"1.0, nan, -0.0, 1.0", "2.0, 1.0, 0.0, nan"}, "-1, 0, 0, 0"},
   {"ge r0, r1, r2", {"1.0, nan, -0.0, 1.0", "2.0, 1.0, 0.0, nan"}, "0, 0, -1, 0"},
   {"lt r4, r1, r2\nnot r0, r4", {"nan, 1.0", "1.0, 2.0"}, "-1, 0, -1, -1"},
   {"ftoi r0, r1", {SPECIALS}, "0x7fffffff, 0x80000000, 0, 0"},
   {"ftoi r0, r1", {"2.9, -2.9, 3e9, -3e9"}, "2, -2, 0x7fffffff, 0x80000000"},
   {"ftou r0, r1", {SPECIALS}, "0xffffffff, 0, 0, 0"},
   {"ftou r0, r1", {"2.9, -2.9, 3e9, 5e9"}, "2, 0, 3000000000, 0xffffffff"},
   {"itof r0, r1", {"1, -3, 0x7fffffff, 16777217"}, "1.0, -3.0, 2147483648.0, 16777216.0"},
   {"utof r0, r1", {"1, 0xffffffff, 0x80000000, 16777219"}, "1.0, 4294967296.0, 2147483648.0, 16777220.0"},

   {"and r0, r1, r2", {"0xc", "0xa"}, "0x8"},
   {"or r0, r1, r2", {"0xc", "0xa"}, "0xe"},
   {"xor r0, r1, r2", {"0xc", "0xa"}, "0x6"},
   {"iadd r0, r1, -r2", {"5, 0x80000000", "7, 1"}, "-2, 0x7fffffff"},
   {"ineg r0, r1", {"5, 0x80000000"}, "-5, 0x80000000"},
   {"imad r0, r1, r2, r3", {"-3, 0x10000", "4, 0x10000", "2, 9"}, "-10, 9"},
   {"umad r0, r1, r2, r3", {"3, 0xffffffff", "4, 2", "2, 3"}, "14, 1"},
   {"imul r0.xy, r0.zw, r1.xyxy, r2.xyxy", {"-2, 0x40000000", "3, 8"}, "-1, 2, -6, 0"},
   {"umul r0.xy, r0.zw, r1.xyxy, r2.xyxy", {"-2, 0x40000000", "3, 8"}, "2, 2, -6, 0"},
   {"udiv r0.xy, r0.zw, r1.xyxy, r2.xyxy", {"0xfffffffe, 7", "3, 0"}, "0x55555554, -1, 2, -1"},
   {"udiv r1.x, r0.y, r1.x, r2.x\nmov r0.x, r1.x", {"17", "5"}, "3, 2"},
   {"imin r0, r1, r2", {"-1, 2", "1, 3"}, "-1, 2"},
   {"imax r0, r1, r2", {"-1, 2", "1, 3"}, "1, 3"},
   {"umin r0, r1, r2", {"-1, 2", "1, 3"}, "1, 2"},
   {"umax r0, r1, r2", {"-1, 2", "1, 3"}, "-1, 3"},
   {"ieq r0, r1, r2", {"-1, 1, -0.0", "1, 1, 0"}, "0, -1, 0, -1"},
   {"ine r0, r1, r2", {"-1, 1, -0.0", "1, 1, 0"}, "-1, 0, -1, 0"},
   {"ilt r0, r1, r2", {"-1, 1, 2", "1, 1, 1"}, "-1, 0, 0, 0"},
   {"ige r0, r1, r2", {"-1, 1, 2", "1, 1, 1"}, "0, -1, -1, -1"},
   {"ult r0, r1, r2", {"-1, 1, 0", "1, 1, 1"}, "0, 0, -1, 0"},
   {"uge r0, r1, r2", {"-1, 1, 0", "1, 1, 1"}, "-1, -1, 0, -1"},
   {"ishl r0, r1.x, r2", {"3", "1, 31, 32, 33"}, "6, 0x80000000, 3, 6"},
   {"ishr r0, r1.x, r2", {"-8", "1, 31, 32, 33"}, "-4, -1, -8, -4"},
   {"ushr r0, r1.x, r2", {"-8", "1, 31, 32, 33"}, "0x7ffffffc, 1, -8, 0x7ffffffc"},

   {"mov x0[r1.x + 1], r2\nmov x0[0], r3\nmov r0.xy, x0[2]\nmov r0.zw, x0[r1.y]", {"1, 0", "1, 2, 3, 4", "5, 6, 7, 8"}, "1, 2, 7, 8"},
   {"mov x0[3], r2\nmov x0[r1.x], r3\nmov r0.x, x0[3].x\nmov r0.y, x0[r1.x].x\nmov r0.z, x0[r1.y].x", {"4, -1", "7", "9"}, "7"},
   {"mov x0[1], r1\nmov r0, cb1[x0[1].x + 0]", {"1"}, "5, 6, 7, 8"},
   {"mov r0.x, cb1[r1.x + 1].y\nmov r0.y, cb1[r1.y].x\nmov r0.z, cb1[r1.z].x\nmov r0.w, cb1[r1.w].x", {"-1, 2, 0x10000000, -1"}, "2"},
   {"iadd r0, cb2[0], r1", {"1"}, "1"},
   {"iadd r0, icb[r1.x + 0], r2", {"4096", "1"}, "1"},

   {"if_nz r1.x\nmov r0.x, l(1)\nelse\nmov r0.x, l(2)\nendif\nif_z r1.y\nmov r0.y, l(3)\nendif", {"-0.0, 0"}, "1, 3"},
   {"loop\nuge r4.x, r0.x, r1.x\nbreakc_nz r4.x\niadd r0.x, r0.x, l(1)\nand r4.x, r0.x, l(1)\ncontinuec_z r4.x\niadd r0.y, r0.y, r0.x\nendloop", {"6"}, "6, 9"},
   {"loop\niadd r0.x, r0.x, l(1)\nif_z r0.y\nmov r0.y, r1.x\ncontinue\nendif\nbreak\nmov r0.z, l(9)\nendloop", {"4"}, "2, 4"},
   {"mov r4, r1\ncall l0", {"1"}, "1, 1"},
   {"mov r4, r1\ncall l0", {"2"}, "0, 1"},
   {"mov r4, r1\ncall l0", {"9"}, "0, 0, 1, 1"},
   {"mov r4, r1\ncall l0", {"3"}, "0, 0, 0, 1"},
   {"loop\niadd r0.x, r0.x, l(1)\nswitch r0.x\ncase l(1)\nswitch r1.x\ncase l(5)\ncontinue\nendswitch\ncase l(2)\niadd r0.y, r0.y, l(1)\nendswitch\nbreak\nendloop", {"5"}, "2, 1"},
   {"mov r4, r1\ncall l1\niadd r0.z, r0.z, l(1)", {"3"}, "3, 0, 1"},
   {"mov r4, r1\ncallc_z r1.y, l1\ncallc_nz r1.y, l1\ncall l2", {"2, 1"}, "2, 0, 0, 2"},
   {"nop\nmov r0.x, r1.x", {"1"}, "1"},
   {"mul r4.x, v0.x, r1.x\nmad r4.x, v0.y, r1.y, r4.x\nderiv_rtx r0.x, r4.x\nderiv_rty r0.y, r4.x", {"3.0, -5.0"}, "3.0, -5.0"},
};

static const char subroutines[] =
   /* A switch that falls through, with its default in the middle. */
   "label l0\nswitch r4.x\ncase l(1)\nmov r0.x, l(1)\ncase l(2)\nmov r0.y, l(1)\nbreak\n"
   "default\nmov r0.z, l(1)\ncase l(3)\nmov r0.w, l(1)\nbreak\nendswitch\nret\n"
   /* Counts to r4.x, and returns from inside two loops. */
   "label l1\nloop\nloop\nieq r4.w, r0.x, r4.x\nretc_nz r4.w\niadd r0.x, r0.x, l(1)\nendloop\n"
   "mov r0.y, l(7)\nendloop\nmov r0.y, l(8)\nret\n"
   "label l2\ncall l1\nmov r0.w, r0.x\nret\n";

static const struct instruction_case model_5_cases[] = {
   {"rcp r0, r1", {"0.0, -0.0, inf, 4.0"}, "inf, -inf, 0, 0.25"},
   {"f32tof16 r0, r1", {"1.0, -2.5, inf, 5.9604645e-8"}, "0x3c00, 0xc100, 0x7c00, 1"},
   {"f32tof16 r0, r1", {"1.0009, 1e6, -0.0, 1e-10"}, "0x3c00, 0x7bff, 0x8000, 0"},
   {"f16tof32 r0, r1", {"0xabcd3c00, 1, 0xfc00, 0x7e00"}, "1.0, 5.9604645e-8, -inf, nan"},
   {"f16tof32 r0, r1", {"0x8000, 0x83ff, 0x0400, 0x7bff"}, "-0.0, -6.0975552e-5, 6.1035156e-5, 65504.0"},
   {"swapc r1.xy, r2.xy, r3, r1, r2\nmov r0.xy, r1\nmov r0.zw, r2.xxxy", {"1, 2", "3, 4", "0, 1"}, "1, 4, 3, 2"},
   {"uaddc r0.xy, r0.zw, r1.xyxy, r2.xyxy", {"-1, 1", "2, 2"}, "1, 3, 1, 0"},
   {"usubb r0.xy, r0.zw, r1.xyxy, r2.xyxy", {"1, 3", "2, 2"}, "-1, 1, 1, 0"},
   {"countbits r0, r1", {"0, -1, 0x80000001, 6"}, "0, 32, 2, 2"},
   {"firstbit_hi r0, r1", {"0, -1, 0x10000000, 1"}, "-1, 0, 3, 31"},
   {"firstbit_lo r0, r1", {"0, -1, 0x10000000, 6"}, "-1, 0, 28, 1"},
   {"firstbit_shi r0, r1", {"0, -1, 0x10000000, 0xe0000000"}, "-1, -1, 3, 3"},
   {"bfrev r0, r1", {"1, 0x12345678"}, "0x80000000, 0x1e6a2c48"},
   {"ubfe r0, r2, r3, r1.x", {"0x876543f1", "4, 32, 16, 36", "4, 4, 24, 40"}, "0xf, 0, 0x87, 3"},
   {"ibfe r0, r2, r3, r1.x", {"0x876543f1", "4, 32, 16, 36", "4, 4, 24, 40"}, "-1, 0, 0xffffff87, 3"},
   {"bfi r0, r2, r3, r1.x, r1.y", {"0xabcd, 0x11111111", "8, 32, 16, 36", "4, 4, 24, 32"}, "0x11111cd1, 0x11111111, 0xcd111111, 0x1111111d"},
   {"msad r0.x, r1, r2, r3", {"0x0a00ff01", "0x0555f003", "100"}, "122"},
   {"dadd r0, r1, -r2", {D_1_ULP ", " D_3, D_1 ", " D_1}, "0, 0x3cb00000, " D_2},
   {"dmul r0.zw, r1, |r2|", {D_1 ", " D_1, D_1 ", " D_MINUS_3}, "0, 0, " D_3},
   {"ddiv r0.xy, r1, r2", {D_1, D_3}, "0x55555555, 0x3fd55555"},
   {"dfma r0.xy, r1, r2, r3", {D_2, D_3, D_MINUS_3}, D_3},
   {"drcp r0.xy, r1", {D_2}, D_HALF},
   {"dmin r0, r1, r2", {D_1 ", " D_NAN, D_2 ", " D_3}, D_1 ", " D_3},
   {"dmax r0, r1, r2", {D_1 ", " D_3, D_2 ", " D_NAN}, D_2 ", " D_3},
   {"dmov_sat r0, r1", {D_3 ", " D_NAN}, D_1},
   {"dmov r0, d(0.5, 3.0)", {""}, D_HALF ", " D_3},
   {"dmovc r0, r3, r1, r2", {D_1 ", " D_1, D_2 ", " D_2, "0, 1"}, D_2 ", " D_1},
   {"deq r0.yw, r1, r2", {D_1 ", " D_1, D_1 ", " D_1_ULP}, "0, -1, 0, 0"},
   {"dne r0.xy, r1, r1", {D_1 ", " D_NAN}, "0, -1"},
   {"dlt r0.z, r1, r2", {D_1, D_1_ULP}, "0, 0, -1"},
   {"dge r0.xy, r1, r2", {D_1 ", " D_NAN, D_1 ", " D_1}, "-1, 0"},
   {"dtof r0.zw, r1", {D_1_ULP ", " D_MINUS_3}, "0, 0, 1.0, -3.0"},
   {"ftod r0, r1", {"0.5, -3.0"}, D_HALF ", " D_MINUS_3},
   {"dtoi r0.xy, r1", {D_MINUS_3 ", 0, 0x42000000"}, "-3, 0x7fffffff"},
   {"dtou r0.xy, r1", {D_MINUS_3 ", 0, 0x41e00000"}, "0, 0x80000000"},
   {"itod r0, r1", {"-3, 2"}, D_MINUS_3 ", " D_2},
   {"utod r0, r1", {"0x80000000, 3"}, "0, 0x41e00000, " D_3},

   /* Of x * y, within a quad. Results are read in its bottom right pixel. */
   {"mul r4.xy, v0, l(0.5)\nfrc r4.xy, r4\nmul r4.x, r4.x, r4.y\nderiv_rtx_fine r0.x, r4.x\nderiv_rty_fine r0.y, r4.x\nderiv_rtx_coarse r0.z, r4.x\nderiv_rty_coarse r0.w, r4.x", {""}, "0.375, 0.375, 0.125, 0.125"},
};
/* clang-format on */
