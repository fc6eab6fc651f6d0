#version 320 es
// glslang: -V -S frag
layout(location = 0) in mediump vec2 uv;
layout(location = 1) in highp float exact;
layout(location = 2) flat in mediump int count;
layout(location = 0) out highp vec2 color;
void main() {
  mediump vec2 sum = vec2(0);
  for (int i = 0; i < count; ++i) sum += uv * 0.5;
  color = sum * exact;
}

// The sum stays a half from the input to its one use at full precision.
// run: optimize,lower_mediump_io,lower_mediump_alu,optimize
// check: decl_var shader_in f16vec2 uv
// check: 16x2 %{{[0-9]+}} = phi
// check: 16x2 %{{[0-9]+}} = fadd
// check: 32x2 %{{[0-9]+}} = fmul
// check-count: 1 f2f32
// check-count: 0 f2f16
// check-count: 1 decl_var shader_in float exact

// run: lower,lower_mediump_io
// error: lower_mediump_io must run before lower_io
