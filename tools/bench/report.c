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
print_value(int width, const struct race_result *result, const struct race_entry *entry)
{
   printf(" %s ", entry->name);
   if (result->measure == BENCH_SERIAL_SHARE)
      printf("%*.1f%%", width, 100 * entry->value);
   else
      print_time(width, entry->value);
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
   const unsigned subject = result->subject;

   printf("| %s | a %s%s |", benchmark->title, benchmark->unit,
          result->measure == BENCH_WALL_TIME ? ", wall clock" : "");
   if (subject)
      print_value(0, result, &result->entries[0]);
   printf(" |");
   print_value(0, result, &result->entries[subject]);
   printf(" | ");
   if (subject)
      print_ratio(0, &result->entries[0].ratio);
   printf(" |");
   for (unsigned i = subject + 1; i < result->count; i++) {
      printf("%s", i > subject + 1 ? ";" : "");
      print_value(0, result, &result->entries[i]);
      printf(", %.2fx", result->entries[i].ratio.median);
   }
   puts(" |");
}

/* A second line, for a row whose first is not CPU time. */
static void
report_clocks(const struct race_result *result)
{
   const bool serial = result->measure == BENCH_SERIAL_SHARE;

   printf("%20s", serial ? "by the clocks" : "CPU time");
   for (unsigned i = 0; i < result->count; i++) {
      const struct race_entry *entry = &result->entries[i];

      printf("  %s ", entry->name);
      if (serial) {
         printf("%6.1f%%", 100 * entry->share_by_clocks);
         continue;
      }
      print_time(6, entry->cpu_ns);
      if (i > result->subject)
         printf(" %.2fx", entry->cpu_ratio.median);
      else if (i)
         print_ratio(7, &result->entries[0].cpu_ratio);
   }
   putchar('\n');
}

static void
report_text(const struct benchmark *benchmark, const struct race_result *result)
{
   printf("%-20s", benchmark->name);
   for (unsigned i = 0; i < result->count; i++) {
      const struct race_entry *rival = &result->entries[i > result->subject ? i : 0];

      putchar(' ');
      print_value(6, result, &result->entries[i]);
      if (i > result->subject)
         printf(" %.2fx", rival->ratio.median);
      else if (i)
         print_ratio(7, &rival->ratio);
      if (i && !isnan(rival->difference))
         printf("  differs %.2f", rival->difference);
   }
   printf("  [%u rounds%s]\n", result->rounds,
          result->measure == BENCH_WALL_TIME ? ", wall clock" : "");
   if (result->measure != BENCH_CPU_TIME)
      report_clocks(result);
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
