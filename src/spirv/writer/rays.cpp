// The ray-tracing stages, and ray queries.
#include "spirv/writer/memory.h"

namespace nirvana::spirv::writer {
namespace {

/// An acceleration structure is loaded at each use, from its descriptor or from its address.
Id scene_of(Writer& w, const Def& scene) {
  const Id type = w.types.of(*Type::simple(TypeKind::acceleration_structure));
  if (const Deref* place = place_in_heap(scene)) {
    return w.emit(spv::Op::Load, type, heap_pointer(w, *place, type));
  }
  const Intrinsic* descriptor = scene.as<Intrinsic>();
  if (!descriptor || descriptor->op() != IntrinsicOp::load_vulkan_descriptor) {
    return w.emit_checked(spv::Op::ConvertUToAccelerationStructureKHR, type, w.uint(&scene));
  }
  const Root* root = w.values[scene].root;
  if (!root) refuse("an acceleration structure whose variable is not known");
  const Id id = w.emit(spv::Op::Load, type, pointer_to(w, *root, type).id);
  // NIR does not keep whether the index of an acceleration structure is uniform.
  if (root->element && !root->element->constant() &&
      w.features.has(spv::Capability::ShaderNonUniform)) {
    mark_non_uniform(w, id);
  }
  return id;
}

Id payload_of(Writer& w, const Deref& payload) {
  if (!payload.variable()) refuse("a payload that is not a whole variable");
  return pointer_to(w, payload).id;
}

/// Appends a ray's origin, its least distance, its direction and its greatest distance.
void add_ray(Writer& w, const Intrinsic& intrinsic, unsigned first, OperandList& operands) {
  for (unsigned i = first; i < first + 4; ++i) operands.add(w.real(intrinsic.src(i)));
}

void write_ray_query_load(Writer& w, const Intrinsic& load) {
  using enum RayQueryValue;
  const Def& def = *load.def();
  const RayQueryValue what = load.ray_query_value();
  OperandList operands{pointer_to(w, *load.deref()).id};
  constexpr RayQueryValue kOfNoIntersection[] = {tmin, flags, world_ray_direction, world_ray_origin,
                                                 intersection_candidate_aabb_opaque};
  if (std::ranges::count(kOfNoIntersection, what) == 0) {
    operands.add(w.types.constant(word(load.committed())));
  }
  const bool is_real = def.components() > 1 || what == tmin || what == intersection_t;
  const Number number = def.bits() == 1 ? Number::boolean
                        : is_real       ? Number::real
                                        : w.values.choose(def, Number::integer, Number::uint);
  const Id part = w.type_of(def, number);
  const bool is_matrix =
      what == intersection_object_to_world || what == intersection_world_to_object;
  const Id type = is_matrix                                        ? w.types.matrix(def.shape(), 4)
                  : what == intersection_triangle_vertex_positions ? w.types.new_array(part, 3)
                                                                   : part;
  Id id =
      w.values.emit_list(w.features.use(*kRayQueryValues.to_spirv(what)), type, operands.words());
  if (type != part) id = w.emit(spv::Op::CompositeExtract, part, id, load.column());
  w.values.define(def, {id, number});
}

}  // namespace

bool write_ray_intrinsic(Writer& w, const Intrinsic& intrinsic) {
  using enum IntrinsicOp;
  const auto add = [&](spv::Op opcode, const OperandList& operands) {
    w.code.add_list(w.features.use(opcode), {}, operands.words());
  };
  const auto query = [&] { return pointer_to(w, *intrinsic.deref()).id; };
  switch (const IntrinsicOp op = intrinsic.op()) {
    case trace_ray: {
      OperandList operands{scene_of(w, *intrinsic.src(0))};
      for (unsigned i = 1; i < 6; ++i) operands.add(w.integer(intrinsic.src(i)));
      add_ray(w, intrinsic, 6, operands);
      operands.add(payload_of(w, *intrinsic.deref(10)));
      add(spv::Op::TraceRayKHR, operands);
      break;
    }
    case execute_callable:
      add(spv::Op::ExecuteCallableKHR,
          {w.uint(intrinsic.src(0)), payload_of(w, *intrinsic.deref(1))});
      break;
    case report_ray_intersection: {
      const Id distance = w.real(intrinsic.src(0));
      const Id kind = w.uint(intrinsic.src(1));
      w.define_boolean(*intrinsic.def(), w.emit_checked(spv::Op::ReportIntersectionKHR,
                                                        w.types.boolean(), distance, kind));
      break;
    }
    case ignore_ray_intersection: w.blocks.exit(spv::Op::IgnoreIntersectionKHR); break;
    case terminate_ray: w.blocks.exit(spv::Op::TerminateRayKHR); break;
    case rq_initialize: {
      OperandList operands{query(), scene_of(w, *intrinsic.src(1)), w.integer(intrinsic.src(2)),
                           w.integer(intrinsic.src(3))};
      add_ray(w, intrinsic, 4, operands);
      add(spv::Op::RayQueryInitializeKHR, operands);
      break;
    }
    case rq_proceed:
      w.define_boolean(*intrinsic.def(),
                       w.emit_checked(spv::Op::RayQueryProceedKHR, {w.types.boolean(), query()}));
      break;
    case rq_generate_intersection:
      add(*kRayQuerySteps.to_spirv(op), {query(), w.real(intrinsic.src(1))});
      break;
    case rq_terminate:
    case rq_confirm_intersection: add(*kRayQuerySteps.to_spirv(op), {query()}); break;
    case rq_load: write_ray_query_load(w, intrinsic); break;
    default: return false;
  }
  return true;
}

}  // namespace nirvana::spirv::writer
