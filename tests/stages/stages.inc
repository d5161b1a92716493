// SPDX-License-Identifier: MIT

$include(../render/d3d11.inc)

rasterizer CullMode=NONE

// Binds vertices whose x and y are in pixels of the 16x16 viewport. Register 1 has them too. Each
// instance moves on by the first constant.
$define in_pixels(vertices) {
   vs_4_0 {
      dcl_constantbuffer cb0[1], immediateIndexed; dcl_input v0; dcl_input_sgv v1.x, instance_id
      dcl_output_siv o0, position; dcl_output o1.xy; dcl_temps 1
      utof r0.x, v1.x; mad r0.xy, r0.x, cb0[0], v0; mov o1.xy, r0
      mad o0.xy, r0, l(0.125, -0.125, 0, 0), l(-1.0, 1.0, 0, 0); mov o0.zw, v0
   }
   attribute TEXCOORD 0 = $vertices
}

$define everywhere { $in_pixels(0 0, 32 0, 0 32) }
$define position { dcl_input_ps_siv linear noperspective v0.xy, position }

// Register 1 holds the vertex's number.
$define numbered_vertices {
   vs_4_0 {
      dcl_input_sgv v0.x, vertex_id; dcl_output_siv o0, position; dcl_output o1.x
      mov o0, l(0, 0, 0, 1.0); mov o1.x, v0.x
   }
}

// A patch is one control point, and becomes a square grid. The domain shader has its place in r0.xy.
$define grid(factor | partitioning | primitive | domain_code) {
   hs_5_0 {
      hs_decls; dcl_input_control_point_count 1; dcl_output_control_point_count 1
      dcl_tessellator_domain domain_quad; dcl_tessellator_partitioning partitioning_$partitioning
      dcl_tessellator_output_primitive output_$primitive
      hs_fork_phase; dcl_hs_fork_phase_instance_count 6; dcl_input vForkInstanceID
      dcl_output_siv o0.x, finalQuadUeq0EdgeTessFactor; dcl_output_siv o1.x, finalQuadVeq0EdgeTessFactor
      dcl_output_siv o2.x, finalQuadUeq1EdgeTessFactor; dcl_output_siv o3.x, finalQuadVeq1EdgeTessFactor
      dcl_output_siv o4.x, finalQuadUInsideTessFactor; dcl_output_siv o5.x, finalQuadVInsideTessFactor
      mov o[vForkInstanceID].x, l($factor)
   }
   ds_5_0 {
      dcl_input_control_point_count 1; dcl_tessellator_domain domain_quad
      dcl_input vDomain.xy; dcl_input vPrim; dcl_input vicp[1][0]; dcl_input vicp[1][1]
      dcl_output_siv o0, position; dcl_output o1; dcl_temps 2
      mov r0.xy, vDomain.xyxx; mov o1, vicp[0][1]; $domain_code
   }
   topology 1_CONTROL_POINT_PATCHLIST
}

$define fill_viewport { mad o0.xy, r0, l(2.0), l(-1.0); mov o0.zw, l(0, 0, 0, 1.0) }
