/* SPDX-License-Identifier: MIT */

/*
 * Does what each argument says, in turn. A way of loading Direct3D prints the adapters that it
 * gives: "name", "flag" (to search system32 alone), "path" or "safe" (the default folders).
 */

#define COBJMACROS
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <d3d11.h>
#include <d3d9.h>

static void *
find(const char *way, const char *library, const char *function)
{
   char path[MAX_PATH];
   HMODULE module;

   strcpy(path + GetSystemDirectoryA(path, MAX_PATH / 2), "\\");
   if (strcmp(way, "path") == 0)
      module = LoadLibraryA(strcat(path, library));
   else if (strcmp(way, "flag") == 0)
      module = LoadLibraryExA(library, NULL, LOAD_LIBRARY_SEARCH_SYSTEM32);
   else if (strcmp(way, "safe") == 0)
      module = LoadLibraryExA(library, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
   else
      module = LoadLibraryA(library);

   void *address = module ? (void *)GetProcAddress(module, function) : NULL;

   if (!address) {
      printf("%s does not load\n", library);
      exit(1);
   }
   return address;
}

static void
print_adapters(const char *way)
{
   __typeof__(CreateDXGIFactory1) *create_factory = find(way, "dxgi.dll", "CreateDXGIFactory1");
   __typeof__(D3D11CreateDevice) *create_device = find(way, "d3d11.dll", "D3D11CreateDevice");
   __typeof__(Direct3DCreate9) *create9 = find(way, "d3d9.dll", "Direct3DCreate9");
   IDirect3D9 *d3d9 = create9(D3D_SDK_VERSION);
   D3DADAPTER_IDENTIFIER9 identifier = {0};
   DXGI_ADAPTER_DESC desc = {0};
   IDXGIFactory1 *factory;
   IDXGIAdapter *adapter;
   ID3D11Device *device;

   if (d3d9)
      IDirect3D9_GetAdapterIdentifier(d3d9, 0, 0, &identifier);
   if (SUCCEEDED(create_factory(&IID_IDXGIFactory1, (void **)&factory)) &&
       SUCCEEDED(IDXGIFactory1_EnumAdapters(factory, 0, &adapter)) &&
       SUCCEEDED(create_device(adapter, D3D_DRIVER_TYPE_UNKNOWN, NULL, 0, NULL, 0,
                               D3D11_SDK_VERSION, &device, NULL, NULL)))
      IDXGIAdapter_GetDesc(adapter, &desc);
   printf("%s: %.4s %.4ls\n", way, identifier.Description, desc.Description);
}

static LONG WINAPI
print_debug_string(EXCEPTION_POINTERS *pointers)
{
   const EXCEPTION_RECORD *record = pointers->ExceptionRecord;

   if (record->ExceptionCode == DBG_PRINTEXCEPTION_C)
      fputs((const char *)record->ExceptionInformation[1], stdout);
   return EXCEPTION_CONTINUE_SEARCH;
}

/* Draws with nothing bound, and leaks a context and so its device. */
static void
make_mistakes(void)
{
   HRESULT(WINAPI * get_debug)(REFIID, void **) =
      find("name", "dxgidebug.dll", "DXGIGetDebugInterface");
   __typeof__(D3D11CreateDevice) *create_device = find("name", "d3d11.dll", "D3D11CreateDevice");
   void *handler = AddVectoredExceptionHandler(TRUE, print_debug_string), *debug;
   ID3D11DeviceContext *context;
   ID3D11InfoQueue *queue;
   ID3D11Device *device;

   if (FAILED(get_debug(&IID_IUnknown, &debug)) ||
       FAILED(create_device(NULL, D3D_DRIVER_TYPE_WARP, NULL, D3D11_CREATE_DEVICE_DEBUG, NULL, 0,
                            D3D11_SDK_VERSION, &device, NULL, &context)) ||
       FAILED(ID3D11Device_QueryInterface(device, &IID_ID3D11InfoQueue, (void **)&queue)))
      exit(1);
   ID3D11DeviceContext_Draw(context, 3, 0);
   printf("stored: %d\n", (int)ID3D11InfoQueue_GetNumStoredMessages(queue));
   RemoveVectoredExceptionHandler(handler);
}

/* As launchers may, it gives its child a new environment. */
static void
launch(void)
{
   STARTUPINFOW startup = {sizeof(startup)};
   PROCESS_INFORMATION process;
   WCHAR program[MAX_PATH], line[] = L"loader sleep name";

   GetModuleFileNameW(NULL, program, MAX_PATH);
   CreateProcessW(program, line, NULL, NULL, TRUE, 0, "SystemRoot=C:\\windows\0", NULL, &startup,
                  &process);
}

static void
print_places(void)
{
   char program[MAX_PATH], current[MAX_PATH], temporary[MAX_PATH];

   GetModuleFileNameA(NULL, program, MAX_PATH);
   GetCurrentDirectoryA(MAX_PATH, current);
   GetTempPathA(MAX_PATH, temporary);
   printf("%s\n%s\n%s\n", program, current, temporary);
}

int
main(int argc, char **argv)
{
   setvbuf(stdout, NULL, _IONBF, 0);
   for (char **word = argv + 1; *word; word++) {
      if (strcmp(*word, "echo") == 0)
         fprintf(stderr, "[%s]\n", *++word);
      else if (strcmp(*word, "write") == 0)
         fclose(fopen(*++word, "w"));
      else if (strcmp(*word, "folder") == 0)
         CreateDirectoryA(*++word, NULL);
      else if (strcmp(*word, "places") == 0)
         print_places();
      else if (strcmp(*word, "exit") == 0)
         return atoi(word[1]);
      else if (strcmp(*word, "crash") == 0)
         RaiseException(EXCEPTION_ACCESS_VIOLATION, EXCEPTION_NONCONTINUABLE, 0, NULL);
      else if (strcmp(*word, "window") == 0)
         printf("window: %d\n", !!CreateWindowA("static", "", WS_VISIBLE, 0, 0, 9, 9, 0, 0, 0, 0));
      else if (strcmp(*word, "launch") == 0)
         launch();
      else if (strcmp(*word, "mistakes") == 0)
         make_mistakes();
      else if (strcmp(*word, "sleep") == 0)
         Sleep(500);
      else if (strcmp(*word, "read") == 0)
         getchar();
      else
         print_adapters(*word);
   }
   return 0;
}
