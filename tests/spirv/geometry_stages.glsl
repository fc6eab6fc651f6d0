#version 460
// The stages between vertices and fragments, which the executor does not run.

// case: tessellation control
// glslang: -V -S tesc
layout(vertices = 3) out;
layout(location = 2) patch out vec2 middle;
void main() {
  gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
  barrier();
  gl_TessLevelOuter[1] = 4;
  middle = gl_out[0].gl_Position.xy;
}
// run:
// check: vertices_out: 3
// check: builtin=tess_level_outer, patch, compact
// check: vec2 middle (location=2, patch)
// check: @barrier (execution_scope=WORKGROUP, memory_scope=WORKGROUP, mem_semantics=ACQ|REL, mem_modes=shader_out)

// case: tessellation evaluation
// glslang: -V -S tese
layout(quads, fractional_odd_spacing, cw, point_mode) in;
void main() { gl_Position = vec4(gl_TessCoord, 1); }
// run:
// check: tess_primitive: quads
// check: spacing: fractional_odd
// check: winding: cw
// check: point_mode: true

// case: geometry with streams and transform feedback
// glslang: -V -S geom
layout(lines_adjacency, invocations = 2) in;
layout(points, max_vertices = 5) out;
layout(location = 0, stream = 1, xfb_buffer = 2, xfb_offset = 8, xfb_stride = 16) out float size;
void main() {
  size = 1;
  EmitStreamVertex(1);
  EndStreamPrimitive(1);
}
// run:
// check: has_transform_feedback_varyings: true
// check: input_primitive: lines_adjacency
// check: vertices_in: 4
// check: vertices_out: 5
// check: invocations: 2
// check: size (location=0, offset=8, stream=1, xfb_buffer=2, xfb_stride=16)
// check: @emit_vertex (stream_id=1)
// check-next: @end_primitive (stream_id=1)

// case: task
// glslang: --target-env vulkan1.3 -S task
#extension GL_EXT_mesh_shader : require
taskPayloadSharedEXT uint level;
void main() {
  level = 1;
  EmitMeshTasksEXT(2, 3, 4);
}
// run: --optimize
// check: %[[payload]] = deref_var &level (task_payload uint)
// check: @launch_mesh_workgroups_with_payload_deref ({{.*}} (0x2, 0x3, 0x4), %[[payload]])

// case: mesh
// glslang: --target-env vulkan1.3 -S mesh
#extension GL_EXT_mesh_shader : require
layout(lines, max_vertices = 8, max_primitives = 4) out;
layout(location = 1) perprimitiveEXT out float shade[];
void main() {
  SetMeshOutputsEXT(2, 1);
  gl_PrimitiveLineIndicesEXT[0] = uvec2(0, 1);
  shade[0] = 1;
}
// run:
// check: output_primitive: lines
// check: primitives_out: 4
// check: builtin=primitive_indices, per_primitive
// check: shade (location=1, per_primitive)
// check: @set_vertex_and_primitive_count (%{{[0-9]+}} (0x2), %{{[0-9]+}} (0x1),

// case: packed indices in NVIDIA's mesh shaders
// glslang: --target-env vulkan1.2 -S mesh
#extension GL_NV_mesh_shader : require
layout(triangles, max_vertices = 8, max_primitives = 4) out;
void main() { writePackedPrimitiveIndices4x8NV(4, 0x07050301); }
// run: --optimize
// check: builtin=primitive_indices
// check: (0x4)] (shader_out uint)
// check-next: @store_deref ({{.*}} (0x1))
// check: (0x7)] (shader_out uint)
// check-next: @store_deref ({{.*}} (0x7))
