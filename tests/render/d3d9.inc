// SPDX-License-Identifier: MIT
// The usual start of a Direct3D 9 case: a 16x16 target cleared to $background, with lighting and
// culling off.

$include(colors.inc)
$define background { #40201080 }

device d3d9
texture2d target A8R8G8B8 16 16
targets target
clear TARGET $background
render_state LIGHTING=FALSE CULLMODE=D3DCULL_NONE

$define strip(color | coordinates) {
   attribute COLOR = $color
   attribute TEXCOORD = $coordinates
   topology TRIANGLESTRIP
   draw 4
}

// Draws a clockwise quad over the viewport, with coordinates from (0, 0) to (1, 1).
$define quad(z | color) {
   attribute POSITION = -1 1 $z 1, 1 1 $z 1, -1 -1 $z 1, 1 -1 $z 1
   $strip($color | 0 0 0 1, 1 0 0 1, 0 1 0 1, 1 1 0 1)
}

// Draws a white quad with the same three coordinates throughout.
$define sample(coordinates) {
   attribute POSITION = -1 1 0 1, 1 1 0 1, -1 -1 0 1, 1 -1 0 1
   $strip($white | $coordinates 1)
}

// Draws a white pretransformed quad, whose coordinates run from (0, 0) to (u, v).
$define rect(left | top | right | bottom | u | v) {
   attribute POSITIONT = $left $top 0 1, $right $top 0 1, $left $bottom 0 1, $right $bottom 0 1
   $strip($white | 0 0 0 1, $u 0 0 1, 0 $v 0 1, $u $v 0 1)
}
