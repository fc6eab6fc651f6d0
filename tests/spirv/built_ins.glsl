#version 460

// case: an accepted intersection changes RayTmax
// glslang: --target-env vulkan1.2 -S rint
#extension GL_EXT_ray_tracing : require
layout(binding = 0) buffer Result { float before; float after; };
void main() {
  before = gl_RayTmaxEXT;
  reportIntersectionEXT(1.0, 0u);
  after = gl_RayTmaxEXT;
}
// run: optimize,lower,optimize
// check: %[[before]] = @load_ray_t_max
// check: @report_ray_intersection
// check: %[[after]] = @load_ray_t_max
// check: @store_ssbo (%[[after]],

// case: the device's index, and the values that clear shared memory
// glslang: --target-env vulkan1.3 -S comp
#extension GL_EXT_null_initializer : require
#extension GL_EXT_device_group : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Result { uint result[]; };
shared uint cleared[8] = {};
void main() { result[gl_LocalInvocationIndex] = cleared[gl_LocalInvocationIndex] + gl_DeviceIndex; }
// run: optimize,lower
// check-count: 0 @load_workgroup_size
// check-count: 0 @load_local_invocation_index
// check: @load_device_index
// run: lower_system_values:one_device
// check-not: device_index

// case: a position for each view
// glslang: -V -S vert
#extension GL_NVX_multiview_per_view_attributes : require
void main() {
  gl_Position = vec4(1);
  gl_PositionPerViewNV[1] = vec4(3);
}
// run: inline
// check-count: 1 vec4 gl_Position (builtin=position)
// check-count: 1 vec4[2] gl_PositionPerViewNV (builtin=position, per_view)

// case: a layer relative to the viewport
// glslang: -V -S vert
#extension GL_NV_viewport_array2 : require
layout(viewport_relative) out highp int gl_Layer;
void main() {
  gl_ViewportMask[0] = 3;
  gl_Layer = 1;
}
// run:
// check: (builtin=layer, viewport_relative)

// case: interpolated barycentrics
// glslang: -V -S frag
#extension GL_EXT_fragment_shader_barycentric : require
layout(location = 0) out vec3 color;
void main() {
  color = interpolateAtCentroid(gl_BaryCoordEXT) +
          interpolateAtOffset(gl_BaryCoordNoPerspEXT, vec2(0.25));
}
// run: optimize,lower
// check: @load_barycentric_coord_centroid {{.*}}interp_mode=smooth
// check: @load_barycentric_coord_at_offset {{.*}}interp_mode=noperspective

// case: an array that is empty until it is specialized
// glslang: -V -S comp
layout(constant_id = 0) const uint kRows = 1;
layout(constant_id = 1) const int kSpare = 1;
layout(binding = 0) buffer Data { uint words[]; };
shared uint tile[kRows / 4 * 8];
shared uint spare[kSpare - 2];
void main() { words[0] = tile[0] + spare[0]; }
// run:
// check: decl_var shared uint[1] tile
// check: decl_var shared uint[1] spare
// run: --spec 0=8 --spec 1=5
// check: decl_var shared uint[16] tile
// check: decl_var shared uint[3] spare

// case: a computed column of a matrix that is a system value
// glslang: --target-env vulkan1.2 -S rchit
#extension GL_EXT_ray_tracing : require
layout(location = 0) rayPayloadInEXT vec3 column;
void main() { column = gl_ObjectToWorldEXT[gl_PrimitiveID]; }
// run: lower_system_values
// check: %[[first]] = @load_ray_object_to_world {{.*}}column=0
// check: %[[second]] = @load_ray_object_to_world {{.*}}column=1
// check: bcsel {{.*}}, %[[second]], %[[first]]
// check: column=3

// case: a lane's number after a shader call, in a module that does not say Volatile
// glslang: --target-env vulkan1.2 -S rgen
#extension GL_EXT_ray_tracing : require
#extension GL_ARM_shader_core_builtins : require
layout(location = 0) callableDataEXT uint lane;
void main() {
  lane = gl_WarpIDARM;
  executeCallableEXT(0, 0);
  lane += gl_WarpIDARM;
  executeCallableEXT(0, 0);
}
// run: --optimize
// check-count: 2 @load_deref {{.*}}volatile
