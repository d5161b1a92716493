/* SPDX-License-Identifier: MIT */

/* bridge.exe SCENE [ARGUMENT...]: what only a Windows program can ask of the DLLs. */

#pragma once

#define COBJMACROS
#include <d3d11_1.h>
#include <d3d9.h>
#include <stdint.h>
#include <stdio.h>

#define CHECK(condition) check(condition, #condition, __LINE__)
#define OK(call)         CHECK((call) == S_OK)

void check(BOOL holds, const char *text, int line);

/* Prints a line, and waits until the test has answered with one. */
void pause_at(const char *line);

ID3D11Device1 *open_d3d11(ID3D11DeviceContext **context);
IDirect3DDevice9Ex *open_d3d9_ex(void);
IDirect3DDevice9 *open_d3d9(DWORD flags);

/* Of 8x8 texels of R8G8B8A8. */
ID3D11Texture2D *create_texture(ID3D11Device1 *device, UINT misc_flags);
void fill(ID3D11DeviceContext *context, ID3D11Texture2D *texture, uint32_t colour);
HRESULT read_texel(ID3D11DeviceContext *context, ID3D11Texture2D *texture, uint32_t *colour);

void scene_pages(char **arguments);
void scene_many_textures(char **arguments);
void scene_large_upload(char **arguments);
void scene_x87(char **arguments);
void scene_exit(char **arguments);
void scene_share(char **arguments);
void scene_open(char **arguments);
void scene_share_d3d9(char **arguments);
void scene_open_d3d9(char **arguments);
