/* SPDX-License-Identifier: MIT */

/* Walks a shader as the translator will, into every call, so that its limits bound that work. */

#include "shader/sm1/sm1_shader.h"

#include <stdlib.h>

struct walk {
   const struct sm1_shader *shader;
   struct error *error;
   unsigned visited;
   unsigned last; /* The instruction that a message is about. */
};

struct scope {
   unsigned depth, loops;
   bool breakable;
};

static enum sm1_opcode
opcode_at(const struct walk *walk, unsigned position)
{
   return walk->shader->instructions[position].form->opcode;
}

static bool walk_block(struct walk *walk, unsigned *position, struct scope scope);

static bool
expect(struct walk *walk, unsigned position, enum sm1_opcode opcode, const char *name)
{
   walk->last = position;
   return opcode_at(walk, position) == opcode || error_set(walk->error, "%s is missing", name);
}

static bool
walk_call(struct walk *walk, unsigned position, struct scope scope)
{
   unsigned label = walk->shader->instructions[position].sources[0].index;
   unsigned start = label < walk->shader->label_count ? walk->shader->labels[label] : 0;
   if (!start)
      return error_set(walk->error, "there is no label l%u", label);

   /* Direct3D allows only forward calls, which rules out recursion. */
   if (start <= position)
      return error_set(walk->error, "l%u must come after the call", label);
   scope.breakable = false;
   return walk_block(walk, &start, scope) && expect(walk, start, SM1_RET, "ret");
}

static bool
walk_if(struct walk *walk, unsigned *position, struct scope scope)
{
   ++*position;
   if (!walk_block(walk, position, scope))
      return false;
   if (opcode_at(walk, *position) == SM1_ELSE) {
      ++*position;
      if (!walk_block(walk, position, scope))
         return false;
   }
   return expect(walk, *position, SM1_ENDIF, "endif");
}

static bool
walk_loop(struct walk *walk, unsigned *position, struct scope scope)
{
   bool rep = opcode_at(walk, (*position)++) == SM1_REP;
   if (++scope.loops > SM1_MAX_LOOP_NESTING)
      return error_set(walk->error, "loops nest more than %u deep", SM1_MAX_LOOP_NESTING);
   scope.breakable = true;
   return walk_block(walk, position, scope) &&
          expect(walk, *position, rep ? SM1_ENDREP : SM1_ENDLOOP, rep ? "endrep" : "endloop");
}

/* Stops at the first instruction that closes something. */
static bool
walk_block(struct walk *walk, unsigned *position, struct scope scope)
{
   if (scope.depth++ > SM1_MAX_NESTING)
      return error_set(walk->error, "flow control nests more than %u deep", SM1_MAX_NESTING);

   for (bool valid = true; valid; ++*position) {
      walk->last = *position;
      if (walk->visited++ > SM1_MAX_INSTRUCTIONS) {
         return error_set(walk->error, "the calls expand to more than %u instructions",
                          SM1_MAX_INSTRUCTIONS);
      }

      switch (opcode_at(walk, *position)) {
      case SM1_ELSE:
      case SM1_ENDIF:
      case SM1_ENDLOOP:
      case SM1_ENDREP:
      case SM1_RET:
      case SM1_LABEL:
      case SM1_END:
         return true;
      case SM1_IF:
      case SM1_IFC:
         valid = walk_if(walk, position, scope);
         break;
      case SM1_LOOP:
      case SM1_REP:
         valid = walk_loop(walk, position, scope);
         break;
      case SM1_CALL:
      case SM1_CALLNZ:
         valid = walk_call(walk, *position, scope);
         break;
      case SM1_BREAK:
      case SM1_BREAKC:
      case SM1_BREAKP:
         valid = scope.breakable || error_set(walk->error, "there is no loop to leave");
         break;
      default:
         break;
      }
   }
   return false;
}

static bool
find_labels(struct sm1_shader *shader, struct error *error)
{
   for (unsigned i = 0; i < shader->instruction_count; i++) {
      const struct sm1_instruction *label = &shader->instructions[i];
      if (label->form->opcode == SM1_LABEL && label->sources[0].index >= shader->label_count)
         shader->label_count = label->sources[0].index + 1;
   }
   if (!shader->label_count)
      return true;

   shader->labels = calloc(shader->label_count, sizeof(*shader->labels));
   if (!shader->labels)
      return error_no_memory(error);

   for (unsigned i = 0; i < shader->instruction_count; i++) {
      const struct sm1_instruction *label = &shader->instructions[i];
      if (label->form->opcode != SM1_LABEL)
         continue;
      if (shader->labels[label->sources[0].index])
         return error_set(error, "there are two labels l%u", label->sources[0].index);
      shader->labels[label->sources[0].index] = i + 1;
   }
   return true;
}

static bool
walk_main(struct walk *walk)
{
   unsigned position = 0;
   if (!walk_block(walk, &position, (struct scope){0}))
      return false;

   switch (opcode_at(walk, position)) {
   case SM1_END:
      return true;
   case SM1_LABEL:
      return expect(walk, position, SM1_RET, "ret");
   case SM1_RET:
      return opcode_at(walk, position + 1) == SM1_END ||
             expect(walk, position + 1, SM1_LABEL, "a label after ret");
   default:
      return error_set(walk->error, "nothing is open for it to close");
   }
}

bool
sm1_validate_flow(struct sm1_shader *shader, struct error *error)
{
   if (!find_labels(shader, error))
      return false;

   struct walk walk = {.shader = shader, .error = error};
   return walk_main(&walk) || error_prefix(error, "instruction %u, %s", walk.last + 1,
                                           shader->instructions[walk.last].form->name);
}
