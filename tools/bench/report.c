/* SPDX-License-Identifier: MIT */

#include "report.h"

#include <math.h>
#include <stdio.h>

static void
print_time(int width, double ns)
{
   if (ns >= 1e6)
      printf("%*.1f ms", width, ns / 1e6);
   else if (ns >= 1e3)
      printf("%*.1f us", width, ns / 1e3);
   else
      printf("%*.2f ns", width, ns);
}

static void
print_ratio(int width, const struct quartiles *ratio)
{
   printf("%*.2fx (%.2f-%.2f)", width, ratio->median, ratio->low, ratio->high);
}

void
report_start(bool markdown)
{
   if (markdown) {
      puts("| Work | Time for | Baseline | Subject | Speed-up (quartiles) | Also against |");
      puts("|---|---|---|---|---|---|");
   }
}

static void
report_markdown(const struct benchmark *benchmark, const struct race_result *result)
{
   printf("| %s | a %s%s |", benchmark->title, benchmark->unit,
          result->wall_clock ? ", wall clock" : "");
   for (unsigned i = 0; i < 2; i++) {
      printf(" %s ", result->entries[i].name);
      print_time(0, result->entries[i].ns);
      printf(" |");
   }
   printf(" ");
   print_ratio(0, &result->entries[0].ratio);
   printf(" |");
   for (unsigned i = 2; i < result->count; i++) {
      printf("%s %s ", i > 2 ? ";" : "", result->entries[i].name);
      print_time(0, result->entries[i].ns);
      printf(", %.2fx", result->entries[i].ratio.median);
   }
   puts(" |");
}

static void
report_text(const struct benchmark *benchmark, const struct race_result *result)
{
   printf("%-20s", benchmark->name);
   for (unsigned i = 0; i < result->count; i++) {
      const struct race_entry *entry = &result->entries[i];

      printf("  %s ", entry->name);
      print_time(6, entry->ns);
      if (i == 1) {
         print_ratio(7, &result->entries[0].ratio);
         if (!isnan(result->entries[0].difference))
            printf("  differs %.2f", result->entries[0].difference);
      } else if (i > 1) {
         printf(" %.2fx", entry->ratio.median);
         if (!isnan(entry->difference))
            printf("  differs %.2f", entry->difference);
      }
   }
   printf("  [%u rounds%s]\n", result->rounds, result->wall_clock ? ", wall clock" : "");
}

void
report_result(bool markdown, const struct benchmark *benchmark, const struct race_result *result)
{
   if (markdown)
      report_markdown(benchmark, result);
   else
      report_text(benchmark, result);
   fflush(stdout);
}

void
report_skip(bool markdown, const struct benchmark *benchmark, const char *reason)
{
   if (markdown)
      printf("| %s | | | | skipped | %s |\n", benchmark->title, reason);
   else
      printf("%-20s  skipped: %s\n", benchmark->name, reason);
}

void
report_mean(bool markdown, const char *group, unsigned count, double mean, double least)
{
   if (markdown)
      printf("| **Geometric mean of these %u** | | | | **%.2fx**, least %.2fx | |\n", count, mean,
             least);
   else
      printf("%s: geometric mean of %u is %.2fx, least %.2fx\n", group, count, mean, least);
}
