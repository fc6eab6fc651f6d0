#version 460
// glslang: -V -S frag
layout(location = 2) in vec4 smooth_input;
layout(location = 5) flat in int flat_inputs[2];
layout(location = 1) out vec4 colour;
void main() {
  colour = interpolateAtCentroid(smooth_input) * flat_inputs[gl_SampleID] + gl_FragCoord;
  if (colour.a < 0) discard;
}

// run: assign_io_var_locations,lower_io,opt_dce
// check: %[[weights]] = @load_barycentric_centroid
// check: @load_interpolated_input (%[[weights]], {{.*}}location=2
// check: @load_input {{.*}}base=17{{.*}}location=5, num_slots=2
// check: @store_output {{.*}}location=1
// check-count: 0 deref_var &{{colour|.*_input}}

// run: lower_system_values
// check: @load_sample_id
// check: @load_frag_coord
// check-count: 0 decl_var system

// run: gather_info
// check: inputs_read: 0x64
// check: outputs_written: 0x2

// run: lower
// check-count: 0 deref
// check-count: 4 = fadd
