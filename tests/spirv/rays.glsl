#version 460
#extension GL_EXT_ray_tracing : require
#extension GL_EXT_ray_query : require
layout(set = 1, binding = 2) uniform accelerationStructureEXT scene;

// case: tracing and calling
// glslang: --target-env vulkan1.2 -S rgen
layout(location = 0) rayPayloadEXT vec3 light;
layout(location = 1) callableDataEXT float value;
layout(shaderRecordEXT) buffer Record { float far; };
void main() {
  traceRayEXT(scene, 1, 2, 3, 4, 5, vec3(0), 0.5, vec3(1), far, 0);
  executeCallableEXT(6, 1);
}
// run:
// check: %[[index]] = @vulkan_resource_index {{.*}} (desc_set=1, binding=2, desc_type=accel-struct)
// check-next: 64 {{ *}}%[[scene]] = @load_vulkan_descriptor (%[[index]])
// check: @load_shader_record_ptr
// check: %[[far]] = @load_deref
// check: %[[light]] = deref_var &light
// check-next: @trace_ray (%[[scene]], {{.*}} (0x1), {{.*}} (0x2), {{.*}} (0x3), {{.*}} (0x4), {{.*}} (0x5), {{.*}}, %[[far]], %[[light]])
// check-next: %[[value]] = deref_var &value
// check-next: @execute_callable ({{.*}} (0x6), %[[value]])

// case: an any-hit shader ends at once
// glslang: --target-env vulkan1.2 -S rahit
hitAttributeEXT vec2 weights;
layout(location = 0) rayPayloadInEXT float alpha;
void main() {
  if (weights.x < 0.5) ignoreIntersectionEXT;
  if (weights.y < 0.5) terminateRayEXT;
  alpha = gl_HitTEXT;
}
// run:
// check: decl_var ray_hit_attrib vec2 weights
// check: decl_var shader_call_data float alpha
// check: @ignore_ray_intersection
// check-next: halt
// check: @terminate_ray
// check-next: halt

// case: a query
// glslang: --target-env vulkan1.2 -S comp
layout(binding = 0) buffer Result { mat4x3 to_world; };
void main() {
  rayQueryEXT query;
  rayQueryInitializeEXT(query, scene, 0, 255, vec3(0), 0, vec3(1), 9);
  while (rayQueryProceedEXT(query)) {
    rayQueryGenerateIntersectionEXT(query, rayQueryGetIntersectionTEXT(query, false));
  }
  to_world = rayQueryGetIntersectionObjectToWorldEXT(query, true);
}
// run:
// check: @rq_initialize
// check: @rq_proceed
// check: %[[t]] = @rq_load {{.*}} (ray_query_value=intersection_t, committed=false, column=0)
// check: @rq_generate_intersection ({{.*}}, %[[t]])
// check: (ray_query_value=intersection_object_to_world, committed=true, column=3)
