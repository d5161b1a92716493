/* SPDX-License-Identifier: MIT */

/* Runs one of SDL's render tests, as in "sdl.exe --filter NAME", on SDL_RENDER_DRIVER. */

#include <SDL3/SDL.h>
#include <SDL3/SDL_test.h>

extern SDLTest_TestSuiteReference renderTestSuite;
int weft_selects(const char *name);

/* SDL 3.2 compares with this address even when it is built without joysticks. */
const char SDL_VIRTUAL_JoystickDriver;

int
main(int argc, char **argv)
{
   SDLTest_TestSuiteReference *suites[] = {&renderTestSuite, NULL};
   SDLTest_CommonState *state = SDLTest_CommonCreateState(argv, SDL_INIT_VIDEO);
   SDLTest_TestSuiteRunner *runner = SDLTest_CreateTestSuiteRunner(state, suites);

   state->num_windows = 0;
   if (!SDLTest_CommonDefaultArgs(state, argc, argv) || !SDLTest_CommonInit(state))
      return 2;
   if (SDL_strcmp(SDL_getenv("SDL_RENDER_DRIVER"), "direct3d") == 0)
      SDL_LoadObject("d3d9.dll");

   const int status = weft_selects(argv[argc - 1]) ? SDLTest_ExecuteTestSuiteRunner(runner) : 2;

   /* SDL's video driver keeps a DXGI factory until then. */
   SDL_Quit();
   return status;
}
