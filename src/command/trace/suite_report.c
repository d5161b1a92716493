/* SPDX-License-Identifier: MIT */

#include <string.h>

#include "base/file.h"
#include "command/trace/suite.h"
#include "command/xml.h"

static size_t
count_verdict(const struct suite_case *cases, size_t count, enum suite_verdict verdict)
{
   size_t found = 0;

   for (size_t i = 0; i < count; i++)
      found += cases[i].verdict == verdict;
   return found;
}

bool
suite_write_junit(const char *path, const struct suite_case *cases, size_t count,
                  struct error *error)
{
   struct file_output output;

   if (!file_output_open(&output, path, error))
      return false;

   FILE *stream = output.stream;

   fprintf(stream,
           "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
           "<testsuite name=\"weft replay\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n",
           count, count_verdict(cases, count, SUITE_DIFFERS),
           count_verdict(cases, count, SUITE_ERROR));
   for (const struct suite_case *test = cases; test < cases + count; test++) {
      fprintf(stream, "<testcase classname=\"traces\" time=\"%.3f\" name=\"", test->time_s);
      xml_put_text(stream, test->name);
      fputs("\">", stream);
      if (test->verdict != SUITE_PASS) {
         fprintf(stream, "<%s message=\"", test->verdict == SUITE_ERROR ? "error" : "failure");
         xml_put_text(stream, test->detail.message);
         fputs("\"/>", stream);
      }
      fputs("</testcase>\n", stream);
   }
   fputs("</testsuite>\n</testsuites>\n", stream);
   return file_output_commit(&output, error);
}

static void
put_case(FILE *stream, const struct suite_case *test)
{
   const char *verdict = suite_verdict_names[test->verdict];

   fprintf(stream, "<details%s><summary><b class=%s>%s</b> ",
           test->verdict == SUITE_PASS ? "" : " open", verdict, verdict);
   xml_put_text(stream, test->name);
   fputs("</summary><p>", stream);
   xml_put_text(stream, test->detail.message);
   if (test->page) {
      fprintf(stream, "</p><p><a href=\"%s\">Browse its frame</a>", test->page);
   } else if (test->page_problem.message[0] &&
              strcmp(test->page_problem.message, test->detail.message) != 0) {
      fputs("</p><p>Its frame cannot be browsed: ", stream);
      xml_put_text(stream, test->page_problem.message);
   }
   fputs("</p><div>", stream);
   for (unsigned i = 0; i < SUITE_PICTURES; i++) {
      const char *file = test->pictures[i], *name = suite_picture_names[i];

      if (file) {
         fprintf(stream,
                 "<figure><figcaption>%s</figcaption><a href=\"%s\">"
                 "<img src=\"%s\" alt=\"%s\" loading=lazy></a></figure>",
                 name, file, file, name);
      }
   }
   fputs("</div></details>\n", stream);
}

bool
suite_write_html(const char *path, const struct suite_case *cases, size_t count,
                 struct error *error)
{
   struct file_output output;

   if (!file_output_open(&output, path, error))
      return false;

   fprintf(
      output.stream,
      "<!DOCTYPE html>\n<html lang=en><meta charset=utf-8><title>weft replay</title>\n<style>\n"
      "body { font-family: sans-serif; margin: 2em } summary { padding: .3em 0 }\n"
      "div { display: grid; grid-template-columns: repeat(3, 1fr); gap: 1em }\n"
      "figure { margin: 0 } img { width: 100%%; image-rendering: pixelated; background: #888 }\n"
      ".pass { color: #070 } .differs { color: #b50 } .error { color: #c00 }\n"
      "</style>\n<h1>%zu of %zu traces passed</h1>\n",
      count_verdict(cases, count, SUITE_PASS), count);

   /* The worst first. */
   for (int verdict = SUITE_ERROR; verdict >= SUITE_PASS; verdict--) {
      for (size_t i = 0; i < count; i++) {
         if ((int)cases[i].verdict == verdict)
            put_case(output.stream, &cases[i]);
      }
   }
   fputs("</html>\n", output.stream);
   return file_output_commit(&output, error);
}
