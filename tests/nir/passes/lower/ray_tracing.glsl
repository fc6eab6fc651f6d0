#version 460
#extension GL_EXT_ray_tracing : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(binding = 0) buffer Result { uint result[]; };
layout(binding = 1) uniform accelerationStructureEXT scene;
layout(binding = 2) uniform Settings { uint count; };
#define TRACE traceRayEXT(scene, 0, 255, 0, 0, 0, vec3(0), 0, vec3(1), 1, 0)

// case: payloads and hit attributes go by offset
// glslang: -V --target-env vulkan1.2 -S rchit
struct Payload { float distance; vec2 weights[3]; };
layout(location = 0) rayPayloadInEXT Payload payload;
hitAttributeEXT vec2 weights;
void main() { payload.weights[1] = weights; }
// run: optimize,lower
// check: %[[weights]] = @load_hit_attrib (%{{[0-9]+}} (0x0))
// check: @store_ray_payload (%[[weights]], %{{[0-9]+}} (0x10))
// check-count: 0 deref

// case: the place in the subgroup is read again after a shader call
// glslang: -V --target-env vulkan1.2 -S rgen
layout(location = 0) rayPayloadEXT vec4 payload;
void main() {
  result[0] = gl_SubgroupInvocationID + gl_SubgroupLtMask.x;
  result[1] = subgroupBallotExclusiveBitCount(uvec4(count));
  TRACE;
  result[2] = gl_SubgroupInvocationID + gl_SubgroupLtMask.x;
  result[3] = subgroupBallotExclusiveBitCount(uvec4(count));
}
// run: optimize,lower,optimize
// check: @trace_ray
// check: @load_subgroup_invocation
// check: @load_subgroup_lt_mask
// check: @ballot_bit_count_exclusive

// case: what one subgroup shares is divergent after a shader call
// glslang: -V --target-env vulkan1.2 -S rgen
layout(location = 0) rayPayloadEXT vec4 payload;
void main() {
  uint first = subgroupBroadcastFirst(gl_LaunchIDEXT.x) + 1;
  uint stored = result[9];
  uint setting = count;
  result[0] = subgroupMin(first);
  TRACE;
  result[1] = subgroupMax(first);
  result[2] = subgroupOr(stored);
  result[3] = subgroupAnd(setting);
  result[4] = subgroupMin(subgroupBroadcastFirst(gl_LaunchIDEXT.y));
}
// run: optimize,opt_uniform_subgroup
// check-count: 0 reduction_op=umin
// check-count: 1 reduction_op=umax
// check-count: 1 reduction_op=ior
// check-count: 0 reduction_op=iand

// case: a shader call mixes the trips of a loop
// glslang: -V --target-env vulkan1.2 -S rgen
layout(location = 0) rayPayloadEXT vec4 payload;
void main() {
  uint first = subgroupBroadcastFirst(gl_LaunchIDEXT.x);
  for (uint i = 0; i < count; ++i) {
    result[0] = subgroupOr(first);
    TRACE;
    result[1] = subgroupMax(i);
    result[2] = subgroupAnd(count);
  }
}
// run: optimize,opt_uniform_subgroup
// check-count: 1 reduction_op=ior
// check-count: 1 reduction_op=umax
// check-count: 0 reduction_op=iand

// case: invocations from both sides of an if may meet after a shader call
// glslang: -V --target-env vulkan1.2 -S rgen
layout(location = 0) rayPayloadEXT vec4 payload;
void main() {
  uint side = 1;
  if (subgroupBroadcastFirst(gl_LaunchIDEXT.x) < 7) { TRACE; side = 2; }
  result[0] = subgroupMax(side);
}
// run: optimize,opt_uniform_subgroup
// check-count: 1 @reduce
