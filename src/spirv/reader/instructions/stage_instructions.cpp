// The instructions of fragment, geometry, task and mesh shaders, and those that end an invocation.
#include "spirv/reader/handlers.h"
#include "spirv/reader/instructions/image_operands.h"
#include "spirv/reader/module/instruction_sets.h"
#include "spirv/reader/module/module.h"
#include "spirv/reader/values/math_rules.h"
#include "spirv/reader/values/memory.h"
#include "spirv/reader/values/types.h"

namespace nirvana::spirv {
namespace {

Def* derivative_operand(Translator& t, const op::Unary& in) {
  const SpirvType& type = t.result_type(in, Number::real);
  follow_float_rules(t, in, type.shape.bits);
  return t.def(t.operand(in.operand, type));
}

Def* derivative(Builder& b, IntrinsicOp op, Def* value) {
  return b.intrinsic(op, value->shape(), {value}, {.math_flags = b.math_flags()})->def();
}

/// Sets the location of a colour attachment, and returns its place in an array of them.
Def* locate_attachment(Translator& t, const Pointer& image, Indices& indices) {
  const Link* link = image.chain;
  if (image.form != Pointer::Form::variable || (link && (link->previous || !link->index))) {
    unsupported("a tile image that is not a variable or an element of one");
  }
  const Variable& variable = *image.root->variable;
  indices.location = variable.data().location;
  indices.num_slots = link ? variable.type()->length() : 1;
  return link ? t.builder().u2u(link->index, 32) : t.builder().imm(0);
}

/// The output PrimitiveIndicesNV. OpWritePackedPrimitiveIndices4x8NV writes it without naming it,
/// so the module need not have declared it.
Variable* primitive_indices(Translator& t) {
  Variable*& known = t.globals().primitive_indices;
  if (known) return known;
  const ShaderInfo& info = t.shader().info();
  const unsigned corners = info.output_primitive == Primitive::points  ? 1
                           : info.output_primitive == Primitive::lines ? 2
                                                                       : 3;
  const Type* type =
      t.shader().types().array(Type::scalar(BaseType::uint32), info.primitives_out * corners);
  known = t.shader().add_variable(Mode::shader_out, type);
  known->data().builtin = BuiltIn::primitive_indices;
  return known;
}

}  // namespace

void on_derivative(Translator& t, const op::Unary& in, IntrinsicOp op) {
  t.define(in, derivative(t.builder(), op, derivative_operand(t, in)));
}

void on_width(Translator& t, const op::Unary& in) {
  using enum IntrinsicOp;
  Builder& b = t.builder();
  const bool is_fine = in.opcode == spv::Op::FwidthFine;
  const bool is_coarse = in.opcode == spv::Op::FwidthCoarse;
  Def* value = derivative_operand(t, in);
  Def* across = b.fabs(derivative(b, is_fine ? ddx_fine : is_coarse ? ddx_coarse : ddx, value));
  Def* down = b.fabs(derivative(b, is_fine ? ddy_fine : is_coarse ? ddy_coarse : ddy, value));
  t.define(in, b.fadd(across, down));
}

void translate_interpolation(Translator& t, const ExtendedInstruction& in, IntrinsicOp op) {
  Builder& b = t.builder();
  Def* where = op == IntrinsicOp::interp_deref_at_centroid ? nullptr
               : op == IntrinsicOp::interp_deref_at_offset ? t.float32(in.argument(1), 2)
                                                           : t.uint32(in.argument(1));
  const Id interpolant = in.argument(0);
  if (!t.value(interpolant).as<Pointer>())
    unsupported("interpolation of a value that is already loaded");
  const Pointer& pointer = pointer_operand(t, interpolant);
  require(has(pointer.mode, Mode::shader_in | Mode::system_value) && pointer.layout->is_value(),
          "the operand must point to a scalar or a vector among the inputs");
  if (pointer.mode == Mode::system_value && pointer.form == Pointer::Form::variable) {
    const BuiltIn value = pointer.root->variable->data().builtin;
    if (value != BuiltIn::barycentric_persp_coord && value != BuiltIn::barycentric_linear_coord) {
      unsupported(format("interpolation of the system value {}", name_of(value)));
    }
  }
  Deref* input = emit_deref(t, pointer);
  // Inputs are interpolated as whole vectors.
  Def* component = nullptr;
  if (input->deref_kind() == DerefKind::array && input->parent()->type()->is_vector()) {
    component = input->array_index();
    Deref* vector = input->parent();
    input->remove();
    input = vector;
  }
  Def* const sources[] = {input->def(), where};
  Def* value = b.intrinsic(op, input->type()->shape(), std::span(sources, where ? 2 : 1))->def();
  t.define(in, component ? b.extract(value, component) : value);
}

void on_is_helper(Translator& t, const op::Head& in) {
  t.define(in, t.builder().is_helper_invocation());
}

void on_plain_intrinsic(Translator& t, const op::Head& /*in*/, IntrinsicOp op) {
  // A critical section of SPV_EXT_fragment_shader_interlock sees what the one before it wrote.
  const auto order = [&](Semantics semantics) {
    t.builder().barrier({.memory_modes = Mode::image | Mode::ssbo | Mode::global,
                         .memory_scope = Scope::device,
                         .memory_semantics = semantics});
  };
  if (op == IntrinsicOp::end_invocation_interlock) order(Semantics::release);
  t.builder().intrinsic(op, {}, {});
  if (op == IntrinsicOp::begin_invocation_interlock) order(Semantics::acquire);
}

void on_terminate(Translator& t, const op::Head& in) {
  t.builder().intrinsic(exit_demotes(t, in.opcode) ? IntrinsicOp::demote : IntrinsicOp::terminate,
                        {}, {});
}

void on_attachment_read(Translator& t, const op::AttachmentRead& in) {
  Builder& b = t.builder();
  const SpirvType& type = t.result_type(in);

  Indices indices{.dest_type = texel_type(type, type), .location = -1, .num_slots = 1};
  Def* offset = b.imm(0);
  spv::ExecutionMode relaxation = spv::ExecutionMode::NonCoherentColorAttachmentReadEXT;
  if (in.attachment) {
    offset = locate_attachment(t, *ImageAndSampler(t, t.value(*in.attachment)).image, indices);
  } else if (in.opcode == spv::Op::DepthAttachmentReadEXT) {
    indices.builtin = BuiltIn::frag_depth;
    relaxation = spv::ExecutionMode::NonCoherentDepthAttachmentReadEXT;
  } else {
    indices.builtin = BuiltIn::frag_stencil;
    relaxation = spv::ExecutionMode::NonCoherentStencilAttachmentReadEXT;
  }
  if (!t.preamble().has_execution_mode(relaxation)) indices.access = Access::coherent;
  Def* sample = in.sample ? t.uint32(*in.sample) : b.imm(0);
  t.define(in, type, b.load_tile_image(type.shape, offset, sample, indices));
}

void on_emit(Translator& t, const op::Emission& in, IntrinsicOp op) {
  constexpr uint32_t kStreamCount = 8;
  const uint32_t stream = in.stream ? t.constant32(*in.stream) : 0;
  if (stream >= kStreamCount)
    fail(ErrorKind::limit, "there are only {} vertex streams", kStreamCount);
  t.shader().info().active_stream_mask |= 1U << stream;
  t.builder().intrinsic(op, {}, {}, {.stream_id = stream});
}

void on_set_mesh_outputs(Translator& t, const op::SetMeshOutputs& in) {
  Builder& b = t.builder();
  Def* vertices = t.uint32(in.vertex_count);
  Def* primitives = t.uint32(in.primitive_count);
  b.set_vertex_and_primitive_count(vertices, primitives, b.undef({1, 32}));
}

void on_write_packed_indices(Translator& t, const op::WritePackedIndices& in) {
  Builder& b = t.builder();
  Variable* variable = primitive_indices(t);
  require(variable->type()->is_array() && variable->type()->element()->shape() == Shape(1, 32),
          "the primitive indices must be an array of 32-bit integers");
  Def* first = t.uint32(in.offset);
  Def* indices = t.uint32(in.packed_indices);
  Deref* array = b.deref_var(variable);
  for (unsigned i = 0; i < 4; ++i) {
    Def* index = b.iand_imm(b.ushr(indices, b.imm(8 * i)), 0xff);
    b.store(b.deref_array(array, b.iadd_imm(first, i)), index);
  }
}

void on_emit_mesh_tasks(Translator& t, const op::EmitMeshTasks& in) {
  Builder& b = t.builder();
  Def* count = b.vec({t.uint32(in.count_x), t.uint32(in.count_y), t.uint32(in.count_z)});
  if (in.payload) {
    b.launch_mesh_workgroups_with_payload_deref(count,
                                                emit_deref(t, pointer_operand(t, *in.payload)));
  } else {
    b.launch_mesh_workgroups(count);
  }
}

void on_read_clock(Translator& t, const op::ReadClock& in) {
  Builder& b = t.builder();
  const unsigned bits = t.result_type(in, Number::integer).shape.bits;
  t.define(in, b.bitcast(b.shader_clock({.memory_scope = t.scope(in.scope)}), bits));
}

void on_abort(Translator& t, const op::Abort& in) {
  // The host reads the message as the module lays it out.
  const SpirvType& type = t.value_type(in.message_type);
  Variable* variable =
      t.builder().function().add_local(nir_type(t, type, Layout::declared), "abort_message");
  const Pointer& message = pointer_to(t, nullptr, &type, variable);
  store(t, message, t.value(in.message, type));
  t.builder().abort(emit_deref(t, message));
}

}  // namespace nirvana::spirv
