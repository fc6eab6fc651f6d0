// The ray-tracing stages, and ray queries.
#include "spirv/reader/handlers.h"
#include "spirv/reader/values/pointer.h"
#include "spirv/reader/values/values.h"

namespace nirvana::spirv {
namespace {

Def* scene_operand(Translator& t, Id id) {
  const Value& scene = t.value(id);
  if (scene.type->kind != SpirvType::Kind::acceleration_structure) {
    IdTable::refuse(id, "must be an acceleration structure");
  }
  return t.def(t.operand(scene));
}

Def* payload_operand(Translator& t, Id id) { return emit_deref(t, pointer_operand(t, id))->def(); }

Deref* query_operand(Translator& t, Id id) {
  const Pointer& pointer = pointer_operand(t, id);
  if (!pointer.pointee || pointer.pointee->kind != SpirvType::Kind::ray_query) {
    IdTable::refuse(id, "must point to a ray query");
  }
  return emit_deref(t, pointer);
}

}  // namespace

void on_trace_ray(Translator& t, const op::TraceRay& in) {
  t.builder().intrinsic(
      IntrinsicOp::trace_ray, {},
      {scene_operand(t, in.scene), t.uint32(in.flags), t.uint32(in.cull_mask),
       t.uint32(in.record_offset), t.uint32(in.record_stride), t.uint32(in.miss_index),
       t.float32(in.origin, 3), t.float32(in.t_min), t.float32(in.direction, 3),
       t.float32(in.t_max), payload_operand(t, in.payload)});
}

void on_execute_callable(Translator& t, const op::ExecuteCallable& in) {
  t.builder().intrinsic(IntrinsicOp::execute_callable, {},
                        {t.uint32(in.record_index), payload_operand(t, in.data)});
}

void on_report_intersection(Translator& t, const op::ReportIntersection& in) {
  Def* distance = t.float32(in.distance);
  t.define(in, t.builder().report_ray_intersection(distance, t.uint32(in.hit_kind)));
}

void on_end_ray(Translator& t, const op::Head& in) {
  if (in.opcode == spv::Op::IgnoreIntersectionKHR) {
    t.builder().ignore_ray_intersection();
  } else {
    t.builder().terminate_ray();
  }
}

void on_acceleration_structure_at(Translator& t, const op::Unary& in) {
  const Operand address = t.operand(in.operand, Number::integer);
  require(address.shape() == Shape(1, 64) || address.shape() == Shape(2, 32),
          "the address must have 64 bits");
  t.define(in, t.builder().bitcast(address, 64));
}

void on_ray_query_initialize(Translator& t, const op::RayQueryInitialize& in) {
  t.builder().intrinsic(IntrinsicOp::rq_initialize, {},
                        {query_operand(t, in.query)->def(), scene_operand(t, in.scene),
                         t.uint32(in.flags), t.uint32(in.cull_mask), t.float32(in.origin, 3),
                         t.float32(in.t_min), t.float32(in.direction, 3), t.float32(in.t_max)});
}

void on_ray_query_step(Translator& t, const op::RayQueryStep& in, IntrinsicOp op) {
  Builder& b = t.builder();
  Deref* query = query_operand(t, in.query);
  switch (op) {
    case IntrinsicOp::rq_proceed: t.define(in, b.rq_proceed(query)); break;
    case IntrinsicOp::rq_generate_intersection:
      b.rq_generate_intersection(query, t.float32(*in.distance));
      break;
    default: b.intrinsic(op, {}, {query->def()}); break;
  }
}

void on_ray_query_get(Translator& t, const op::RayQueryGet& in, RayQueryValue wanted) {
  const SpirvType& type = t.result_type(in);
  Deref* query = query_operand(t, in.query);
  // Intersection 0 is the candidate, and 1 the committed one.
  const bool committed = in.intersection && t.constant(*in.intersection) != 0;
  const auto read = [&](const SpirvType& part, uint32_t column) -> const Value& {
    require(part.kind == SpirvType::Kind::number, "the result type does not suit the query");
    const Indices indices{.column = column, .committed = committed, .ray_query_value = wanted};
    return *t.leaf(part, t.builder().rq_load(part.shape, query, indices));
  };
  if (!type.is_aggregate()) return t.define(in, read(type, 0));
  require(type.length <= 4, "the result type does not suit the query");
  t.define(in, composite_of(t, type,
                            [&](uint32_t i) -> const Value& { return read(type.child(i), i); }));
}

}  // namespace nirvana::spirv
