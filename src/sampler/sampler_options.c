/* SPDX-License-Identifier: MIT */

/* Reads sampler options from text. */

#include "sampler/sampler_options.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "util/macros.h"
#include "util/strtod.h"

#include "sampler/sampler_filter.h"

#define MAX_VALUE_LENGTH 255
#define SPACES           " \t\r\n"

const struct name sampler_option_names[] = {
   {"filter", SAMPLER_OPTION_FILTER},
   {"min", SAMPLER_OPTION_MIN},
   {"mag", SAMPLER_OPTION_MAG},
   {"mip", SAMPLER_OPTION_MIP},
   {"address", SAMPLER_OPTION_ADDRESS},
   {"address-u", SAMPLER_OPTION_ADDRESS_U},
   {"address-v", SAMPLER_OPTION_ADDRESS_V},
   {"address-w", SAMPLER_OPTION_ADDRESS_W},
   {"bias", SAMPLER_OPTION_BIAS},
   {"anisotropy", SAMPLER_OPTION_ANISOTROPY},
   {"comparison", SAMPLER_OPTION_COMPARISON},
   {"border", SAMPLER_OPTION_BORDER},
   {"min-lod", SAMPLER_OPTION_MIN_LOD},
   {"max-lod", SAMPLER_OPTION_MAX_LOD},
   {"kernel", SAMPLER_OPTION_KERNEL},
   {NULL},
};

const char sampler_options_help[] =
   "  --filter F           a D3D10_DDI_FILTER, by name or number: min_mag_mip_linear, 0x55\n"
   "  --min F, --mag F, --mip F\n"
   "                       Direct3D 9's filters, in place of --filter: none, point, linear,\n"
   "                       anisotropic, pyramidalquad, gaussianquad or convolutionmono\n"
   "  --address M          wrap, mirror, clamp, border or mirroronce, on every axis\n"
   "  --address-u M, --address-v M, --address-w M\n"
   "                       the same, on one axis\n"
   "  --bias X             added to the LOD, -16 to 15.99\n"
   "  --min-lod X, --max-lod X\n"
   "                       clamp the LOD\n"
   "  --anisotropy N       the largest ratio, 1 to 16\n"
   "  --comparison C       never, less, equal, less_equal, greater, not_equal, greater_equal\n"
   "                       or always\n"
   "  --border R,G,B[,A]   the border colour, as numbers or as #RRGGBB[AA]\n"
   "  --kernel WxH         the one-bit filters' kernel, 1x1 to 7x7\n";

const struct name sampler_address_names[] = {
   {"WRAP", SAMPLER_ADDRESS_WRAP},
   {"MIRROR", SAMPLER_ADDRESS_MIRROR},
   {"CLAMP", SAMPLER_ADDRESS_CLAMP},
   {"BORDER", SAMPLER_ADDRESS_BORDER},
   {"MIRRORONCE", SAMPLER_ADDRESS_MIRROR_ONCE},
   {"MIRROR_ONCE", SAMPLER_ADDRESS_MIRROR_ONCE},
   {NULL},
};

const struct name sampler_comparison_names[] = {
   {"NEVER", SAMPLER_COMPARISON_NEVER},
   {"LESS", SAMPLER_COMPARISON_LESS},
   {"EQUAL", SAMPLER_COMPARISON_EQUAL},
   {"LESS_EQUAL", SAMPLER_COMPARISON_LESS_EQUAL},
   {"GREATER", SAMPLER_COMPARISON_GREATER},
   {"NOT_EQUAL", SAMPLER_COMPARISON_NOT_EQUAL},
   {"GREATER_EQUAL", SAMPLER_COMPARISON_GREATER_EQUAL},
   {"ALWAYS", SAMPLER_COMPARISON_ALWAYS},
   {"LESSEQUAL", SAMPLER_COMPARISON_LESS_EQUAL},
   {"NOTEQUAL", SAMPLER_COMPARISON_NOT_EQUAL},
   {"GREATEREQUAL", SAMPLER_COMPARISON_GREATER_EQUAL},
   {NULL},
};

/* What the headers put before an enumerator: an API, and then the enumeration. */
static const char *const api_prefixes[] = {
   "D3D10_DDI_", "D3D11_DDI_", "D3DWDDM1_3DDI_", "D3D10_", "D3D11_", "D3D12_", "D3D", NULL,
};

struct enumeration {
   const char *what;
   const struct name *names;
   const char *prefixes[3];
};

static const struct enumeration d3d10_filters = {"filter", sampler_d3d10_filter_names, {"FILTER_"}};
static const struct enumeration d3d9_filters = {
   "Direct3D 9 filter", sampler_d3d9_filter_names, {"TEXF_"}};
static const struct enumeration addresses = {
   "address mode", sampler_address_names, {"TEXTURE_ADDRESS_", "TADDRESS_"}};
static const struct enumeration comparisons = {
   "comparison", sampler_comparison_names, {"COMPARISON_", "CMP_"}};

/* What other APIs and everyday speech call things, which no count of edits leads away from. */
static const struct {
   const struct enumeration *type;
   const char *text, *advice;
} foreign_names[] = {
   {&d3d10_filters, "point", "MIN_MAG_MIP_POINT"},
   {&d3d10_filters, "nearest", "MIN_MAG_MIP_POINT"},
   {&d3d10_filters, "linear", "MIN_MAG_MIP_LINEAR"},
   {&d3d10_filters, "bilinear", "MIN_MAG_LINEAR_MIP_POINT"},
   {&d3d10_filters, "trilinear", "MIN_MAG_MIP_LINEAR"},
   {&d3d10_filters, "pyramidalquad", "--min pyramidalquad --mag pyramidalquad"},
   {&d3d10_filters, "gaussianquad", "--min gaussianquad --mag gaussianquad"},
   {&d3d10_filters, "convolutionmono", "TEXT_1BIT"},
   {&d3d9_filters, "nearest", "POINT"},
};

static const char *
skip_prefix(const char *text, const char *const *prefixes)
{
   for (; *prefixes; prefixes++) {
      const char *rest = name_after_prefix(text, *prefixes);
      if (rest)
         return rest;
   }
   return text;
}

static char *
trim(char *text)
{
   size_t length = strlen(text);

   while (length && strchr(SPACES, text[length - 1]))
      text[--length] = '\0';
   return text + strspn(text, SPACES);
}

static bool
is_digit(char c)
{
   return c >= '0' && c <= '9';
}

/* Decimal or hexadecimal. A leading zero does not mean octal. */
static bool
parse_integer(const char *text, uint32_t least, uint32_t most, uint32_t *value, struct error *error)
{
   char *end;

   errno = 0;
   const unsigned long long number = strtoull(text, &end, name_after_prefix(text, "0x") ? 16 : 10);
   if (!is_digit(*text) || *end || errno || number < least || number > most)
      return error_set(error, "'%s' is not a whole number from %u to %u", text, least, most);

   *value = number;
   return true;
}

static bool
parse_float(const char *text, float *value, struct error *error)
{
   char *end;

   /* Mesa's version ignores the host program's locale. */
   *value = _mesa_strtof(text, &end);
   if (name_equal(text + (*text == '-'), "FLT_MAX"))
      *value = *text == '-' ? -FLT_MAX : FLT_MAX;
   else if (end == text || (*end && !name_equal(end, "f")) || isnan(*value))
      return error_set(error, "'%s' is not a number", text);
   return true;
}

static bool
parse_enumerator(const struct enumeration *type, const char *text, uint32_t *value,
                 struct error *error)
{
   if (!is_digit(*text)) {
      text = skip_prefix(skip_prefix(text, api_prefixes), type->prefixes);
      for (unsigned i = 0; i < ARRAY_SIZE(foreign_names); i++) {
         if (foreign_names[i].type == type && name_equal(text, foreign_names[i].text))
            return error_set(error, "unknown %s '%s'; did you mean '%s'?", type->what, text,
                             foreign_names[i].advice);
      }
      return name_parse(type->names, type->what, text, value, error);
   }

   if (!parse_integer(text, 0, UINT32_MAX, value, error))
      return false;
   if (type == &d3d10_filters)
      return sampler_filter_check_d3d10(*value, error);
   return name_of(type->names, *value) || error_set(error, "%s is no valid %s", text, type->what);
}

static bool
parse_border(char *text, float border[4], struct error *error)
{
   unsigned count = 0;

   border[3] = 1;
   if (*text == '#') {
      const size_t digits = strspn(++text, "0123456789abcdefABCDEF");

      if (!text[digits] && (digits == 6 || digits == 8)) {
         const unsigned long bytes = strtoul(text, NULL, 16);

         for (; count < digits / 2; count++)
            border[count] = (float)((bytes >> (4 * digits - 8 * (count + 1))) & 255) / 255;
         text = NULL;
      }
   } else {
      for (; text && count < 4; count++) {
         if (!parse_float(trim(strsep(&text, ",")), &border[count], error))
            return false;
      }
   }
   return (count >= 3 && !text) || error_set(error, "expected R,G,B[,A] or #RRGGBB[AA]");
}

static bool
parse_kernel(char *text, struct sampler_options *options, struct error *error)
{
   const char *width = trim(strsep(&text, "xX"));

   return parse_integer(width, 1, SAMPLER_MAX_KERNEL_SIZE, &options->kernel_width, error) &&
          parse_integer(text ? trim(text) : width, 1, SAMPLER_MAX_KERNEL_SIZE,
                        &options->kernel_height, error);
}

static bool
parse_option(struct sampler_options *options, enum sampler_option option, char *text,
             struct error *error)
{
   switch (option) {
   case SAMPLER_OPTION_FILTER:
      return parse_enumerator(&d3d10_filters, text, &options->filter, error);
   case SAMPLER_OPTION_MIN:
      return parse_enumerator(&d3d9_filters, text, &options->min, error);
   case SAMPLER_OPTION_MAG:
      return parse_enumerator(&d3d9_filters, text, &options->mag, error);
   case SAMPLER_OPTION_MIP:
      return parse_enumerator(&d3d9_filters, text, &options->mip, error);
   case SAMPLER_OPTION_ADDRESS:
      for (unsigned axis = 0; axis < 3; axis++) {
         if (!parse_enumerator(&addresses, text, &options->address[axis], error))
            return false;
         options->given |= 1u << (SAMPLER_OPTION_ADDRESS_U + axis);
      }
      return true;
   case SAMPLER_OPTION_ADDRESS_U:
   case SAMPLER_OPTION_ADDRESS_V:
   case SAMPLER_OPTION_ADDRESS_W:
      return parse_enumerator(&addresses, text,
                              &options->address[option - SAMPLER_OPTION_ADDRESS_U], error);
   case SAMPLER_OPTION_BIAS:
      if (!parse_float(text, &options->lod_bias, error))
         return false;
      return (options->lod_bias >= SAMPLER_MIN_BIAS && options->lod_bias <= SAMPLER_MAX_BIAS) ||
             error_set(error, "%s is outside -16 to 15.99", text);
   case SAMPLER_OPTION_ANISOTROPY:
      return parse_integer(text, 0, SAMPLER_MAX_ANISOTROPY, &options->max_anisotropy, error);
   case SAMPLER_OPTION_COMPARISON:
      return parse_enumerator(&comparisons, text, &options->comparison, error);
   case SAMPLER_OPTION_BORDER:
      return parse_border(text, options->border, error);
   case SAMPLER_OPTION_MIN_LOD:
      return parse_float(text, &options->min_lod, error);
   case SAMPLER_OPTION_MAX_LOD:
      return parse_float(text, &options->max_lod, error);
   case SAMPLER_OPTION_KERNEL:
      return parse_kernel(text, options, error);
   case SAMPLER_OPTION_COUNT:
      break;
   }
   return error_set(error, "no such option");
}

bool
sampler_options_are_d3d9(const struct sampler_options *options)
{
   return sampler_options_has(options, SAMPLER_OPTION_MIN) ||
          sampler_options_has(options, SAMPLER_OPTION_MAG) ||
          sampler_options_has(options, SAMPLER_OPTION_MIP);
}

bool
sampler_options_set(struct sampler_options *options, enum sampler_option option, const char *text,
                    struct error *error)
{
   const char *name = name_of(sampler_option_names, option);
   char copy[MAX_VALUE_LENGTH + 1];

   if (snprintf(copy, sizeof(copy), "%s", text) > MAX_VALUE_LENGTH)
      return error_set(error, "--%s: the value is over %u characters long", name, MAX_VALUE_LENGTH);
   if (!parse_option(options, option, trim(copy), error))
      return error_prefix(error, "--%s", name);

   options->given |= 1u << option;
   if (sampler_options_has(options, SAMPLER_OPTION_FILTER) && sampler_options_are_d3d9(options))
      return error_set(error, "give either --filter, or Direct3D 9's --min, --mag and --mip");
   return true;
}

bool
sampler_options_parse(struct sampler_options *options, const char *text, struct error *error)
{
   char *copy = strdup(text), *rest = copy;
   bool ok = copy || error_no_memory(error);

   for (char *value; ok && (value = strsep(&rest, ";"));) {
      const char *name = trim(strsep(&value, "="));
      uint32_t option;

      if (*name || value) {
         ok = name_parse(sampler_option_names, "sampler option", name, &option, error) &&
              sampler_options_set(options, option, value ? value : "", error);
      }
   }
   free(copy);
   return ok;
}
