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

void on_trace_ray(Translator& t, const Instruction& in) {
  t.builder().intrinsic(IntrinsicOp::trace_ray, {},
                        {scene_operand(t, in[0]), t.uint32(in[1]), t.uint32(in[2]), t.uint32(in[3]),
                         t.uint32(in[4]), t.uint32(in[5]), t.float32(in[6], 3), t.float32(in[7]),
                         t.float32(in[8], 3), t.float32(in[9]), payload_operand(t, in[10])});
}

void on_execute_callable(Translator& t, const Instruction& in) {
  t.builder().intrinsic(IntrinsicOp::execute_callable, {},
                        {t.uint32(in[0]), payload_operand(t, in[1])});
}

void on_report_intersection(Translator& t, const Instruction& in) {
  Def* distance = t.float32(in[0]);
  t.define(in, t.builder().report_ray_intersection(distance, t.uint32(in[1])));
}

void on_end_ray(Translator& t, const Instruction& in) {
  if (in.opcode() == spv::Op::IgnoreIntersectionKHR) {
    t.builder().ignore_ray_intersection();
  } else {
    t.builder().terminate_ray();
  }
}

void on_acceleration_structure_at(Translator& t, const Instruction& in) {
  const Operand address = t.operand(in[0], Number::integer);
  require(address.shape() == Shape(1, 64) || address.shape() == Shape(2, 32),
          "the address must have 64 bits");
  t.define(in, t.builder().bitcast(address, 64));
}

void on_ray_query_initialize(Translator& t, const Instruction& in) {
  t.builder().intrinsic(
      IntrinsicOp::rq_initialize, {},
      {query_operand(t, in[0])->def(), scene_operand(t, in[1]), t.uint32(in[2]), t.uint32(in[3]),
       t.float32(in[4], 3), t.float32(in[5]), t.float32(in[6], 3), t.float32(in[7])});
}

void on_ray_query_step(Translator& t, const Instruction& in) {
  Builder& b = t.builder();
  Deref* query = query_operand(t, in[0]);
  switch (const auto op = in.argument<IntrinsicOp>()) {
    case IntrinsicOp::rq_proceed: t.define(in, b.rq_proceed(query)); break;
    case IntrinsicOp::rq_generate_intersection:
      b.rq_generate_intersection(query, t.float32(in[1]));
      break;
    default: b.intrinsic(op, {}, {query->def()}); break;
  }
}

void on_ray_query_get(Translator& t, const Instruction& in) {
  const SpirvType& type = t.result_type(in);
  Deref* query = query_operand(t, in[0]);
  const bool committed = in.size() > 1 && t.constant(in[1]) != 0;
  const auto read = [&](const SpirvType& part, uint32_t column) -> const Value& {
    require(part.kind == SpirvType::Kind::number, "the result type does not suit the query");
    const Indices indices{
        .column = column, .committed = committed, .ray_query_value = in.argument<RayQueryValue>()};
    return *t.leaf(part, t.builder().rq_load(part.shape, query, indices));
  };
  if (!type.is_aggregate()) return t.define(in, read(type, 0));
  require(type.length <= 4, "the result type does not suit the query");
  t.define(in, composite_of(t, type,
                            [&](uint32_t i) -> const Value& { return read(type.child(i), i); }));
}

}  // namespace nirvana::spirv
