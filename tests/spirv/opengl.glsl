#version 460
// What only OpenGL's SPIR-V has.
// glslang: -G -S frag
layout(location = 0) out vec4 colour;

// case: loose uniforms
layout(location = 3) uniform vec4 tint = vec4(1, 0, 0, 1);
layout(location = 5) uniform mat2 turns[2];
void main() { colour = tint * turns[1][0].x; }
// run: -g
// check: environment: opengl
// check: decl_var uniform vec4 tint (location=3) = 
// check: decl_var uniform mat2[2] turns (location=5)
// check: %[[tint]] = deref_var &tint (uniform vec4)
// check-next: @load_deref (%[[tint]])

// case: atomic counters
layout(binding = 0, offset = 8) uniform atomic_uint counts[2];
void main() {
  uint up = atomicCounterIncrement(counts[0]);
  uint down = atomicCounterDecrement(counts[1]);
  uint swapped = atomicCounterCompSwap(counts[0], 5, 7);
  colour = vec4(up + down, atomicCounter(counts[1]), atomicCounterMax(counts[0], 9), swapped);
}
// run: -g
// check: decl_var uniform atomic_uint[2] counts (offset=8
// check: @atomic_counter_inc_deref
// check: @atomic_counter_post_dec_deref
// check: @atomic_counter_comp_swap_deref (%{{[0-9]+}}, %{{[0-9]+}} (0x5), %{{[0-9]+}} (0x7))
// check: @atomic_counter_read_deref
// check: @atomic_counter_max_deref

// case: the origin is at the lower left
void main() { colour = gl_FragCoord; }
// run: -g
// check-not: origin_upper_left

// case: unless the shader moves it
layout(origin_upper_left, pixel_center_integer) in vec4 gl_FragCoord;
void main() { colour = gl_FragCoord; }
// run: -g
// check: origin_upper_left: true
// check: pixel_center_integer: true

// case: a block's index is its binding
layout(binding = 4) uniform Light { vec4 dark, bright; } light;
layout(binding = 6) buffer Totals { vec4 sum; } totals[2];
void main() { totals[1].sum = colour = light.bright; }
// run: -g --optimize
// check-not: vulkan
// check: @load_ubo (%{{[0-9]+}} (0x4), %{{[0-9]+}} (0x10))
// check: @store_ssbo (%{{[0-9]+}}, %{{[0-9]+}} (0x7), %{{[0-9]+}} (0x0))
// run: -g --buffers=derefs
// check-not: vulkan

// case: the other operations on counters
layout(binding = 0) uniform atomic_uint count;
void main() {
  colour.x = atomicCounterAdd(count, 1) + atomicCounterMin(count, 2) + atomicCounterAnd(count, 3) +
             atomicCounterOr(count, 4) + atomicCounterXor(count, 5) + atomicCounterExchange(count, 6);
}
// run: -g
// check: @atomic_counter_add_deref ({{.*}} (0x1))
// check: @atomic_counter_min_deref ({{.*}} (0x2))
// check: @atomic_counter_and_deref ({{.*}} (0x3))
// check: @atomic_counter_or_deref ({{.*}} (0x4))
// check: @atomic_counter_xor_deref ({{.*}} (0x5))
// check: @atomic_counter_exchange_deref ({{.*}} (0x6))
