// Finds the family of each intrinsic, and writes those of single stages.
#include "spirv/writer/memory.h"

namespace nirvana::spirv::writer {
namespace {

void write_derivative(Writer& w, const Intrinsic& derivative) {
  const Def& def = *derivative.def();
  const spv::Op opcode = w.features.use(*kDerivatives.to_spirv(derivative.op()));
  const Id id = w.emit(opcode, {w.type_of(def, Number::real), w.real(derivative.src(0))});
  if (has(derivative.math_flags(), MathFlags::relaxed_precision)) w.relax(def, id);
  w.values.define(def, {id, Number::real});
}

void write_interpolation(Writer& w, const Intrinsic& intrinsic) {
  const Deref& input = *intrinsic.deref();
  const std::optional<spv::Glsl> function = kGlslInterpolations.to_spirv(intrinsic.op());
  OperandList operands;
  if (function) {
    w.features.need(spv::Capability::InterpolationFunction);
    operands = {w.module.glsl(), word(*function)};
  } else {
    constexpr std::string_view kSet = "SPV_AMD_shader_explicit_vertex_parameter";
    constexpr uint32_t kInterpolateAtVertex = 1;
    w.features.need_extension(kSet);
    operands = {w.module.import(kSet), kInterpolateAtVertex};
  }
  operands.add(pointer_to(w, input).id);
  if (intrinsic.srcs().size() > 1) {
    const Def* where = intrinsic.src(1);
    operands.add(where->components() == 2 ? w.real(where) : w.integer(where));
  }
  const Id id = w.values.emit_list(spv::Op::ExtInst, w.types.of(*input.type()), operands.words());
  w.values.define(*intrinsic.def(), {id, number_of(input.type()->base())});
}

void write_discard(Writer& w, const Intrinsic& intrinsic) {
  const IntrinsicOp op = intrinsic.op();
  const Id merge = intrinsic.srcs().empty() ? 0 : w.blocks.begin_guard(w.boolean(intrinsic.src(0)));
  if (op == IntrinsicOp::demote || op == IntrinsicOp::demote_if) {
    w.code.add(w.features.use(spv::Op::DemoteToHelperInvocation));
  } else {
    const bool has_terminate = w.features.version() >= kVersion16 ||
                               w.features.has(spv::Extension::SPV_KHR_terminate_invocation);
    w.blocks.exit(has_terminate ? spv::Op::TerminateInvocation : spv::Op::Kill);
  }
  if (merge) w.blocks.end_guard(merge);
}

void write_emission(Writer& w, const Intrinsic& intrinsic) {
  const bool is_vertex = intrinsic.op() == IntrinsicOp::emit_vertex;
  // The forms without a stream are only for a shader that has no other.
  if (intrinsic.stream_id() == 0 && w.shader.info().active_stream_mask <= 1) {
    return w.code.add(*kEmissions.to_spirv(intrinsic.op()));
  }
  const spv::Op opcode = is_vertex ? spv::Op::EmitStreamVertex : spv::Op::EndStreamPrimitive;
  w.code.add(w.features.use(opcode), w.types.constant(intrinsic.stream_id()));
}

void write_mesh_launch(Writer& w, const Intrinsic& intrinsic) {
  const ConstOperand count = intrinsic.src(0);
  OperandList operands;
  for (unsigned i = 0; i < 3; ++i) operands.add(w.uint(count.channel(i)));
  if (intrinsic.srcs().size() > 1) operands.add(pointer_to(w, *intrinsic.deref(1)).id);
  w.blocks.exit(w.features.use(spv::Op::EmitMeshTasksEXT), operands.words());
}

void write_tile_read(Writer& w, const Intrinsic& load) {
  using enum spv::ExecutionMode;
  const Def& def = *load.def();
  const bool is_depth = load.builtin() == BuiltIn::frag_depth;
  spv::Op opcode = is_depth ? spv::Op::DepthAttachmentReadEXT : spv::Op::StencilAttachmentReadEXT;
  spv::ExecutionMode relaxation =
      is_depth ? NonCoherentDepthAttachmentReadEXT : NonCoherentStencilAttachmentReadEXT;
  OperandList operands;
  if (load.builtin() == BuiltIn::none) {
    const auto all = w.shader.variables();
    const auto found = std::find_if(all.begin(), all.end(), [&](const Variable& variable) {
      return variable.mode() == Mode::tile_image && variable.data().location == load.location();
    });
    if (found == all.end()) refuse("a tile image that is not declared");
    const Id type = w.types.image(*found->type()->without_arrays(), ImageFormat::none, true);
    const Root root{&*found, found->type()->is_array() ? load.src(0) : nullptr};
    operands.add(w.emit(spv::Op::Load, type, pointer_to(w, root, type).id));
    opcode = spv::Op::ColorAttachmentReadEXT;
    relaxation = NonCoherentColorAttachmentReadEXT;
  }
  if (load.src(1)->constant() != uint64_t{0}) operands.add(w.integer(load.src(1)));
  ArenaVector<spv::ExecutionMode>& modes = w.output.more_modes;
  if (!has(load.access(), Access::coherent) && std::ranges::count(modes, relaxation) == 0) {
    modes.push_back(relaxation);
  }
  const Number number = number_of(load.dest_type());
  const Id id =
      w.values.emit_list(w.features.use(opcode), w.type_of(def, number), operands.words());
  w.values.define(def, {id, number});
}

/// How the next conversion in a format reads its argument. Takes the format up to it away.
Number next_argument(std::string_view& format) {
  for (size_t start = 0; (start = format.find('%')) != std::string_view::npos;) {
    const size_t letter = format.find_first_of("%aAdeEfFgGiopuxX", start + 1);
    if (letter == std::string_view::npos) break;
    const char found = format[letter];
    format.remove_prefix(letter + 1);
    if (found == 'd' || found == 'i') return Number::sint;
    if (std::string_view("aAeEfFgG").find(found) != std::string_view::npos) return Number::real;
    if (found != '%') break;
  }
  return Number::uint;
}

Id non_semantic_set(Writer& w, std::string_view name) {
  if (w.features.version() < kVersion16) w.features.need_extension("SPV_KHR_non_semantic_info");
  return w.module.import(name);
}

void write_printf(Writer& w, const Intrinsic& intrinsic) {
  constexpr uint32_t kDebugPrintf = 1;
  const Deref& arguments = *intrinsic.deref();
  const std::span<const Member> members = arguments.type()->members();
  std::string_view format = w.shader.printf_formats()[intrinsic.fmt_idx() - 1].text;
  const std::span<Id> operands = w.output.arena.array<Id>(3 + members.size());
  operands[0] = non_semantic_set(w, "NonSemantic.DebugPrintf");
  operands[1] = kDebugPrintf;
  operands[2] = w.module.string(format);
  const Id all =
      members.empty()
          ? 0
          : w.emit(spv::Op::Load, {w.types.of(*arguments.type()), pointer_to(w, arguments).id});
  for (uint32_t i = 0; i < members.size(); ++i) {
    const Type& type = *members[i].type;
    const Typed stored{w.emit(spv::Op::CompositeExtract, w.types.of(type), all, i),
                       number_of(type.base())};
    operands[3 + i] = w.values.bitcast(stored, type.shape(), next_argument(format), type.shape());
  }
  w.values.emit_list(spv::Op::ExtInst, w.types.void_type(), operands);
  w.values.define(*intrinsic.def(), {w.types.constant(0), Number::uint});
}

void write_abort(Writer& w, const Intrinsic& intrinsic) {
  const Deref& message = *intrinsic.deref();
  const Id plain = w.types.of(*message.type());
  const Id laid_out = w.types.of(*message.type(), Layout::declared);
  Id value = w.emit(spv::Op::Load, plain, pointer_to(w, message).id);
  if (plain != laid_out) value = w.emit(spv::Op::CopyLogical, laid_out, value);
  const Id operands[] = {laid_out, value};
  w.blocks.exit(w.features.use(spv::Op::AbortKHR), operands);
}

void write_spec_constant(Writer& w, const Intrinsic& load) {
  const SpecConstant& constant = w.shader.spec_constants()[load.spec_idx()];
  const Id id = w.output.spec_constants[load.spec_idx()];
  if (!id) refuse("a load of a specialization constant that is set");
  w.values.define(*load.def(), {id, number_of(constant.type)});
  w.values[*load.def()].kind = Value::Kind::specialized;
}

bool write_stage_intrinsic(Writer& w, const Intrinsic& intrinsic) {
  using enum IntrinsicOp;
  switch (intrinsic.op()) {
    case is_helper_invocation:
      w.define_boolean(*intrinsic.def(),
                       w.emit_checked(spv::Op::IsHelperInvocationEXT, w.types.boolean()));
      break;
    case begin_invocation_interlock:
    case end_invocation_interlock: w.code.add(*kPlainIntrinsics.to_spirv(intrinsic.op())); break;
    case emit_vertex:
    case end_primitive: write_emission(w, intrinsic); break;
    case set_vertex_and_primitive_count: {
      const Id vertices = w.uint(intrinsic.src(0));
      w.code.add(w.features.use(spv::Op::SetMeshOutputsEXT), vertices, w.uint(intrinsic.src(1)));
      break;
    }
    case launch_mesh_workgroups:
    case launch_mesh_workgroups_with_payload_deref: write_mesh_launch(w, intrinsic); break;
    case load_tile_image: write_tile_read(w, intrinsic); break;
    case shader_clock: {
      const Id scope =
          w.scope(intrinsic.memory_scope() == Scope::device ? Scope::device : Scope::subgroup);
      w.values.define(
          *intrinsic.def(),
          {w.emit_checked(spv::Op::ReadClockKHR, w.types.uint32(2), scope), Number::uint});
      break;
    }
    case printf: write_printf(w, intrinsic); break;
    case abort: write_abort(w, intrinsic); break;
    case debug_break:
      w.emit(spv::Op::ExtInst,
             {w.types.void_type(), non_semantic_set(w, "NonSemantic.DebugBreak"), 1});
      break;
    default: return false;
  }
  return true;
}

}  // namespace

void write_intrinsic(Writer& w, const Intrinsic& intrinsic) {
  using enum IntrinsicOp;
  switch (intrinsic.op()) {
    case load_deref: return write_load(w, intrinsic);
    case store_deref: return write_store(w, intrinsic);
    case copy_deref: {
      if (!is_plain_copy(intrinsic)) break;
      const Id target = pointer_to(w, *intrinsic.deref(0)).id;
      return w.code.add(spv::Op::CopyMemory, target, pointer_to(w, *intrinsic.deref(1)).id);
    }
    case barrier: return write_barrier(w, intrinsic);
    case deref_buffer_array_length: return write_array_length(w, intrinsic);
    case load_spec_constant: return write_spec_constant(w, intrinsic);
    case deref_atomic:
    case deref_atomic_swap: {
      const Deref& deref = *intrinsic.deref();
      const Id pointer = pointer_to(w, deref, intrinsic.access()).id;
      return write_atomic(w, intrinsic, {pointer, deref.modes(), number_of(deref.type()->base())});
    }
    case load_param:
      if (intrinsic.param_idx() == 0 || w.parameters.empty()) break;
      return w.values.define(*intrinsic.def(), w.parameters[intrinsic.param_idx()]);
    case load_vulkan_descriptor:
      // An acceleration structure is loaded where it is used.
      if (intrinsic.desc_type() == DescriptorType::acceleration_structure) return;
      break;
    default: break;
  }
  switch (intrinsic.info().kind) {
    case IntrinsicKind::derivative: return write_derivative(w, intrinsic);
    case IntrinsicKind::interpolation: return write_interpolation(w, intrinsic);
    case IntrinsicKind::discard: return write_discard(w, intrinsic);
    default: break;
  }
  if (write_image_intrinsic(w, intrinsic) || write_matrix_intrinsic(w, intrinsic) ||
      write_ray_intrinsic(w, intrinsic) || write_stage_intrinsic(w, intrinsic) ||
      write_subgroup_intrinsic(w, intrinsic)) {
    return;
  }
  refuse("the intrinsic {}", intrinsic.info().name);
}

}  // namespace nirvana::spirv::writer
