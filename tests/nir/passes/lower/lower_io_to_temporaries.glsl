#version 460

// case: each stream's outputs are written before its vertex is emitted
// glslang: -V -S geom
layout(points) in;
layout(points, max_vertices = 2) out;
layout(location = 0) in vec2 given[];
layout(location = 0, stream = 0) out float first;
layout(location = 1, stream = 1) out float second;
void main() {
  first = given[0].x;
  first += given[0].y;
  second = first;
  EmitStreamVertex(0);
  EmitStreamVertex(1);
}
// run: lower_io_to_temporaries,lower
// check: @store_output {{.*}}location=0
// check: @emit_vertex (stream_id=0)
// check: @store_output {{.*}}location=1
// check: @emit_vertex (stream_id=1)
// check-count: 2 @store_output
// check-count: 0 @load_output

// case: an output that is only declared is not written, and an interpolated input stays
// glslang: -V -S frag
layout(location = 0) in float weights[2];
layout(location = 2) in float moved;
layout(location = 0) out float color;
layout(location = 1) out float unused;
void main() { color = weights[gl_SampleID] + interpolateAtCentroid(moved); }
// run: lower_io_to_temporaries:modes=shader_in+shader_out,optimize
// check-count: 1 decl_var function_temp float[2] weights.copy
// check-count: 0 deref_var &unused
// check-count: 1 @interp_deref_at_centroid

// case: the invocations of a control shader share their outputs
// glslang: -V -S tesc
layout(vertices = 2) out;
layout(location = 0) in float given[];
layout(location = 0) out float passed[];
void main() { passed[gl_InvocationID] = given[gl_InvocationID]; }
// run: lower_io_to_temporaries:modes=shader_in+shader_out
// check-count: 0 function_temp
