// SPDX-License-Identifier: MIT
// The usual start of a Direct3D 11 case: a 16x16 target cleared to $background, and a vertex shader
// with which "draw 3" covers it, at a depth of 0.5 and with coordinates from 0 to 1 in register 1.

$include(colors.inc)
$define background { #33669900 }
$define float4 { (float,float,float,float) }

device d3d11
texture2d target R8G8B8A8_UNORM 16 16
targets target
viewport 0 0 16 16
clear target $background
topology TRIANGLELIST
vs_4_0 {
   dcl_input_sgv v0.x, vertex_id
   dcl_output_siv o0.xyzw, position
   dcl_output o1.xy
   dcl_temps 1
   ishl r0.x, v0.x, l(1)
   mov r0.y, v0.x
   and r0.xy, r0.xyxx, l(2, 2, 0, 0)
   utof r0.xy, r0.xyxx
   mov o1.xy, r0.xyxx
   mad o0.xy, r0.xyxx, l(2.0, -2.0, 0, 0), l(-1.0, 1.0, 0, 0)
   mov o0.zw, l(0, 0, 0.5, 1.0)
   ret
}

// Binds a pixel shader that writes one colour.
$define color(color) {
   ps_4_0 { dcl_constantbuffer cb0[1], immediateIndexed; dcl_output o0.xyzw; mov o0, cb0[0]; ret }
   constants ps 0 = f32 $color
}

// Binds vertices in clip space, parted by commas, and a vertex shader that passes them on.
$define positions(positions) {
   vs_4_0 { dcl_input v0.xyzw; dcl_output_siv o0.xyzw, position; mov o0, v0; ret }
   attribute TEXCOORD 0 = $positions
}
