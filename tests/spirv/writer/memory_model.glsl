#version 460
// glslang: -V --target-env vulkan1.2 -S comp
#extension GL_KHR_memory_scope_semantics : require

// case: operands stay operands
// run: --optimize --spirv
// check: OpMemoryModel Logical Vulkan
// check: OpStore {{.*}} MakePointerAvailable{{(KHR)?}}|NonPrivatePointer{{(KHR)?}} %uint_2
// check: OpControlBarrier
// check: OpLoad {{.*}} MakePointerVisible{{(KHR)?}}|NonPrivatePointer{{(KHR)?}} %uint_2
// check: OpStore {{.*}} MakePointerAvailable{{(KHR)?}}|NonPrivatePointer{{(KHR)?}} %uint_5
// check: OpImageRead {{.*}} MakeTexelVisible{{(KHR)?}}|NonPrivateTexel{{(KHR)?}}|VolatileTexel
// check-not: OpMemoryBarrier
// check-count: 1 OpStore %{{\w+}} %{{\w+}}{{$}}
#pragma use_vulkan_memory_model
layout(local_size_x = 8) in;
layout(binding = 0) coherent buffer Seen { uint seen; };
layout(binding = 1) buffer Own { uint own; };
layout(binding = 2, r32ui) uniform coherent volatile uimage2D counts;
shared uint words[8];
void main() {
  words[gl_LocalInvocationIndex] = 1;
  barrier();
  seen = words[7 - gl_LocalInvocationIndex];
  own = imageLoad(counts, ivec2(0)).x;
}

// case: an ordered atomic is a relaxed one between barriers
// run: --optimize --spirv
// check: OpMemoryBarrier %uint_1 %uint_68
// check: OpAtomicIAdd %uint %{{\w+}} %uint_1 %uint_0
// check: OpMemoryBarrier %uint_1 %uint_66
layout(binding = 0) buffer Data { uint count; };
void main() {
  atomicAdd(count, 3, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsAcquireRelease);
}
