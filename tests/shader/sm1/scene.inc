// SPDX-License-Identifier: MIT
// A scene is a few changes to a new Direct3D 9 device, one draw, and the colour that the middle pixel
// of a floating-point target must then have. It draws a point at (0, 0, 0.5) unless told otherwise,
// so that nothing is interpolated.

// Transcendental instructions promise less than single precision.
$define scene(name | expected | changes) {
   case $name { $changes; draw 3; probe target 4 4 relative=1e-4 = $expected }
}

$define not_drawn { 1 0 1 1 }

device d3d9
texture2d target A32B32G32R32F 8 8
texture2d z D24X8 8 8
targets target depth=z
clear TARGET|ZBUFFER $not_drawn depth=0.5
render_state LIGHTING=0 CULLMODE=D3DCULL_NONE
material Diffuse=0.5,0.25,1,0.75 Ambient=0.25,0.5,0,0 Specular=1,0.5,0.25,0 Emissive=0,0,0.125,0 Power=2
topology POINTLIST
attribute POSITION = 0 0 0.5

$define c2 { 0.25 0.5 0.75 1 }
$for(stage) {
   float_constants $stage 0 = 1 2 3 4, 0.5 -0.25 2 0, $c2, -1.5 0 inf 8, 0.5 0.25 -0.5 0.125
   int_constants $stage 0 = 3 1 2 0, 1000 0 0 0
   bool_constants $stage 0 = 2 0
} {
   vs
   ps
}

// Texel (i, j) of level l is (i / 8, j / 8, 0.5 + l / 8, 0.75).
$define two(g | b) { 0 $g $b 0.75, 0.125 $g $b 0.75 }
$define four(g | b) { $two($g | $b) 0.25 $g $b 0.75, 0.375 $g $b 0.75 }
$define eight(g) { $four($g | 0.5) 0.5 $g 0.5 0.75, 0.625 $g 0.5 0.75, 0.75 $g 0.5 0.75, 0.875 $g 0.5 0.75 }
texture2d grid A32B32G32R32F 8 8 levels=4 {
   $eight(0) $eight(0.125) $eight(0.25) $eight(0.375) $eight(0.5) $eight(0.625) $eight(0.75) $eight(0.875)
   $four(0 | 0.625) $four(0.125 | 0.625) $four(0.25 | 0.625) $four(0.375 | 0.625)
   $two(0 | 0.75) $two(0.125 | 0.75)
   0 0 0.875 0.75
}
texturecube cube A32B32G32R32F = 0 0.5 0 1, 0.125 0.5 0 1, 0.25 0.5 0 1, 0.375 0.5 0 1, 0.5 0.5 0 1, 0.625 0.5 0 1
texture3d volume A32B32G32R32F 2 2 2 = 0 0 0 1, 1 0 0 1, 0 1 0 1, 1 1 0 1, 0 0 1 1, 1 0 1 1, 0 1 1 1, 1 1 1 1
texture2d numbers R32F 8 8 = 0..7 10..17 20..27 30..37 40..47 50..57 60..67 70..77

$define texture(sampler | name) { texture $sampler $name; sampler_state $sampler MIPFILTER=D3DTEXF_POINT }
$define plane(equation) { clip_plane 0 = $equation; render_state CLIPPLANEENABLE=1 }
$define show_t0 { ps_2_0 { dcl t0; mov oC0, t0 } }

// Reads texel (2, 5), which is (0.25, 0.625, 0.5, 0.75).
$define grid_0 { $texture(0 | grid); attribute TEXCOORD = 0.3 0.7 }

// Triangles that cover the target. The second vertex is two targets across, and the third two down.
$define clockwise { topology TRIANGLELIST; attribute POSITION = -1 1 0.5, 3 1 0.5, -1 -3 0.5 }
$define counterclockwise { topology TRIANGLELIST; attribute POSITION = 1 1 0.5, -3 1 0.5, 1 -3 0.5 }
