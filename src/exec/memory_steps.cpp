// Loads, stores and atomics, through derefs or lowered. Each becomes a step for every word.

#include <atomic>

#include "exec/batch.h"
#include "exec/checker.h"
#include "exec/compiler.h"
#include "exec/graphics/interpolation_steps.h"
#include "exec/steps.h"
#include "nir/components_read.h"
#include "util/error.h"

namespace nirvana::exec {
namespace {

constexpr uint32_t kAllComponents = ~0U;

/// Where the components of a value are.
struct Place {
  Pointer pointer;
  /// Zero if they are packed.
  uint32_t stride = 0;
};

uint32_t bytes_for(unsigned bits) { return bits == 1 ? 4 : bits / 8; }

MemoryAccess access_to_word(const Place& place, unsigned bits, uint32_t word) {
  const Space space = place.pointer.access.space;
  if (space == Space::descriptors) {
    fail(ErrorKind::unsupported, "the executor has no uniforms outside blocks");
  }
  const uint32_t stride = place.stride != 0 ? place.stride : bytes_for(bits);
  MemoryAccess access = place.pointer.access;
  access.bytes = std::min(bytes_for(bits), 4U);
  access.displacement += word / words_for(bits) * stride + word % words_for(bits) * 4;
  return access;
}

/// Picks components, by an offset that may be known only at run time.
Regs load_system_value(Compiler& compiler, const Pointer& pointer, Shape shape) {
  const Variable& variable = *pointer.variable;
  const Shape whole(variable.type()->without_arrays()->components(), shape.bits);
  Regs words = compute_system_value(compiler, variable.data().builtin, whole);
  if (shape == whole) return words;
  if (shape.components != 1) {
    fail(ErrorKind::unsupported, "the executor cannot read a system value as another type");
  }
  const Reg offset = compiler.pointers().whole_offset(pointer);
  const uint32_t width = words_for(shape.bits);
  Regs picked(width, compiler.constant(0));
  for (uint32_t c = 0; c < whole.components; ++c) {
    const uint32_t place = c * bytes_for(shape.bits);
    const Regs component(&words[size_t{c} * width], &words[size_t{c} * width] + width);
    if (const std::optional<uint32_t> known = compiler.value_of(offset)) {
      if (known == place) picked = component;
      continue;
    }
    Regs choice = {compiler.compute(Op::ieq, {offset, compiler.constant(place)})};
    append(choice, component);
    append(choice, picked);
    picked = compiler.compute(Op::bcsel, shape.bits, choice);
  }
  return picked;
}

/// `needed` and `used` have a bit for each component. One that is needed but not used is only
/// copied.
Regs load(Compiler& compiler, const Place& place, Shape shape, uint32_t needed, uint32_t used) {
  const Pointer& pointer = place.pointer;
  if (pointer.access.space == Space::system_value) {
    return load_system_value(compiler, pointer, shape);
  }
  Regs words(words_for(shape), compiler.constant(0));
  for (uint32_t i = 0; i < words.size(); ++i) {
    const uint32_t component_bit = 1U << (i / words_for(shape.bits));
    if ((needed & component_bit) == 0) continue;
    MemoryAccess access = access_to_word(place, shape.bits, i);
    access.is_used = (used & component_bit) != 0;
    words[i] = compiler.make_register();
    compiler.emit_function({words[i]}, {pointer.base, pointer.offset}, run_load,
                           compiler.keep(access));
    if (shape.bits == 1) words[i] = compiler.compute(Op::b2b1, {words[i]});
  }
  return words;
}

void store(Compiler& compiler, const Place& place, unsigned bits, const Regs& words,
           uint32_t write_mask = kAllComponents) {
  for (uint32_t i = 0; i < words.size(); ++i) {
    if (((write_mask >> (i / words_for(bits))) & 1) == 0) continue;
    compiler.emit_function({}, {place.pointer.base, place.pointer.offset, words[i]}, run_store,
                           compiler.keep(access_to_word(place, bits, i)));
  }
}

Regs atomic(Compiler& compiler, const Place& place, AtomicOp op, unsigned bits, const Regs& values,
            const Regs& compared) {
  const uint32_t width = words_for(bits);
  Regs results = compiler.make_registers(values.size());
  for (uint32_t i = 0; i < values.size(); i += width) {
    MemoryAccess access = access_to_word(place, bits, i);
    access.bytes = bytes_for(bits);
    access.atomic_op = op;
    access.is_used = op != AtomicOp::xchg;
    Regs sources = {place.pointer.base, place.pointer.offset};
    for (const Regs* operand : {&values, &compared}) {
      sources.insert(sources.end(), &(*operand)[i], &(*operand)[i] + width);
    }
    compiler.emit_function({&results[i], &results[i] + width}, sources, run_atomic,
                           compiler.keep(access));
  }
  return results;
}

/// Whether the load is the first part of a store to a component that is chosen at run time.
bool is_only_written_back(const Intrinsic& load) {
  const auto only_user = [](const Instr* instr) {
    const Src* use = instr && instr->def() ? instr->def()->only_use() : nullptr;
    return use ? use->user() : nullptr;
  };
  const Instr* choice = only_user(&load);
  const Instr* last = only_user(choice);
  const Intrinsic* store = last ? last->as<Intrinsic>() : nullptr;
  return store && store->op() == IntrinsicOp::store_deref && store->src(0) == load.src(0) &&
         choice->is<Alu>() && choice->as<Alu>()->op() == Op::bcsel;
}

/// Whether a loop may repeat the access until it sees what another workgroup has written.
bool may_wait(const Intrinsic& intrinsic, Space space) {
  const Block& block = *intrinsic.block();
  const bool may_repeat =
      block.enclosing_loop() || block.function() != block.function()->shader().entry_point();
  const bool sees_others =
      intrinsic.has_index(Index::atomic_op) ||
      (intrinsic.has_index(Index::access) &&
       has(intrinsic.access(), Access::atomic | Access::coherent | Access::volatile_));
  return (space == Space::buffer || is_addressed(space)) && sees_others && may_repeat &&
         intrinsic.def() && intrinsic.def()->is_used();
}

/// Compiles a load, a store or an atomic operation, whatever gives its place.
void access(Compiler& compiler, const Intrinsic& intrinsic, Place place) {
  place.pointer.access.is_padded =
      intrinsic.has_index(Index::access) && has(intrinsic.access(), Access::padded);
  if (may_wait(intrinsic, place.pointer.access.space)) compiler.separate_workgroups();
  const Def* result = intrinsic.def();
  const int value_source = intrinsic.info().find_source(SourceRole::value);
  const bool is_atomic = intrinsic.has_index(Index::access) &&
                         has(intrinsic.access(), Access::atomic) &&
                         place.pointer.access.space != Space::private_;
  if (value_source < 0 && is_atomic) {
    const Regs zeros(words_for(result->shape()), compiler.constant(0));
    compiler.define(result, atomic(compiler, place, AtomicOp::ior, result->bits(), zeros, zeros));
  } else if (value_source < 0) {
    const uint32_t read = components_read(*result);
    const bool is_watched = compiler.options().check || compiler.options().trace;
    const bool is_copied =
        intrinsic.op() == IntrinsicOp::load_deref && is_only_written_back(intrinsic);
    compiler.define(result, load(compiler, place, result->shape(),
                                 is_watched ? kAllComponents : read, is_copied ? 0 : read));
  } else {
    const unsigned bits = intrinsic.src(value_source)->bits();
    const Regs values = compiler.words(intrinsic.src(value_source));
    if (result) {
      const int compare = intrinsic.info().find_source(SourceRole::compare);
      compiler.define(result,
                      atomic(compiler, place, intrinsic.atomic_op(), bits, values,
                             compare < 0 ? values : compiler.words(intrinsic.src(compare))));
    } else if (is_atomic && values.size() == words_for(bits)) {
      atomic(compiler, place, AtomicOp::xchg, bits, values, values);
    } else {
      store(compiler, place, bits, values, intrinsic.write_mask());
    }
  }
}

// Derefs

Place place_of(Compiler& compiler, const Pointer& pointer) {
  if (!pointer.type->is_value()) {
    fail(ErrorKind::unsupported, "the executor cannot load or store a {}",
         name_of(pointer.type->kind()));
  }
  return {pointer, pointer.layout == Layout::descriptors
                       ? 0
                       : compiler.pointers().component_stride(pointer)};
}

/// An index past its own array may still be inside the variable, where no access would notice it.
void check_indices(Compiler& compiler, const Deref* deref) {
  for (; deref && deref->deref_kind() != DerefKind::cast; deref = deref->parent()) {
    if (deref->deref_kind() == DerefKind::ptr_as_array) return;
    const uint32_t length = deref->array_index() ? deref->parent()->type()->length() : 0;
    if (length == 0) continue;
    compiler.emit({}, {compiler.word(deref->array_index())},
                  [length](Batch& batch, const Step& step) {
                    const Register index = batch.source(step, 0);
                    for (const uint32_t lane : batch.active) {
                      if (index[lane] < length) continue;
                      batch.report(step, FindingKind::out_of_bounds, lane,
                                   format("index {}, where the length is {}",
                                          static_cast<int32_t>(index[lane]), length));
                    }
                  });
  }
}

Pointer checked_pointer(Compiler& compiler, const Deref* deref) {
  if (compiler.options().check) check_indices(compiler, deref);
  return compiler.pointers()[deref];
}

/// The number of parts that Pointers::to_child takes. None for a scalar, a vector or an opaque
/// type.
std::optional<uint32_t> part_count(const Compiler& compiler, const Type* type) {
  if (type->kind() == TypeKind::cmat)
    return cmat_length(type->cmat(), compiler.options().subgroup_size);
  return type->is_aggregate() ? std::optional(type->length()) : std::nullopt;
}

void copy(Compiler& compiler, const Pointer& to, const Pointer& from) {
  const Type* type = to.type;
  const std::optional<uint32_t> parts = part_count(compiler, type);
  if (!parts) {
    const Place source = place_of(compiler, from);
    store(compiler, place_of(compiler, to), type->bits(),
          load(compiler, source, type->shape(), kAllComponents, 0));
    return;
  }
  for (uint32_t i = 0; i < *parts; ++i) {
    const Pointer part = compiler.pointers().to_child(from, i);
    copy(compiler, compiler.pointers().to_child(to, i), part);
  }
}

void copy_bytes(Compiler& compiler, const Intrinsic& intrinsic) {
  const Pointer to = checked_pointer(compiler, intrinsic.deref(0));
  const Pointer from = checked_pointer(compiler, intrinsic.deref(1));
  MemoryCopy copy{access_to_word({to}, 8, 0), access_to_word({from}, 8, 0)};
  copy.from.is_used = false;
  compiler.emit_function(
      {}, {to.base, to.offset, from.base, from.offset, compiler.word(intrinsic.src(2))}, run_copy,
      compiler.keep(copy));
}

/// From a 64-bit address to the end of its buffer.
Regs bytes_after(Compiler& compiler, const Regs& address) {
  Regs bytes = compiler.make_registers(2);
  compiler.emit(bytes, address, [](Batch& batch, const Step& step) {
    const ValueWriter result = batch.writer(step, 0, 64);
    for (const uint32_t lane : batch.active) {
      const uint64_t at = batch.read(step, 0, 64, lane);
      const AddressRange range = batch.range_at(at);
      result.set(lane,
                 range.bytes.size() - std::min<uint64_t>(at - range.address, range.bytes.size()));
    }
  });
  return bytes;
}

Regs array_length(Compiler& compiler, const Intrinsic& intrinsic) {
  const Pointer& array = compiler.pointers()[intrinsic.deref()];
  const Reg stride = compiler.constant(compiler.pointers().component_stride(array));
  if (array.access.space == Space::global) {
    const Regs bytes =
        bytes_after(compiler, compiler.pointers().encode(array, AddressFormat::global64));
    return compiler.compute(Op::udiv, 64, {bytes[0], bytes[1], stride, compiler.constant(0)});
  }
  const Reg start = compiler.pointers().whole_offset(array);
  const Reg bytes = compiler.compute(Op::usub_sat, {buffer_size(compiler, array.base), start});
  return {compiler.compute(Op::udiv, {bytes, stride})};
}

/// Stores the parts that are not zero.
void store_constant(Compiler& compiler, const Pointer& pointer, const Constant* value) {
  const Type* type = pointer.type;
  if (value->is_zero()) return;
  if (const std::optional<uint32_t> parts = part_count(compiler, type)) {
    // The one value of a cooperative matrix is each of its elements too.
    for (uint32_t i = 0; i < *parts; ++i) {
      store_constant(compiler, compiler.pointers().to_child(pointer, i), value->element(i));
    }
    return;
  }
  const Place place = place_of(compiler, pointer);
  store(compiler, place, type->bits(), compiler.constants(value->values(), type->bits()));
}

// Lowered access

Place lowered_place(Compiler& compiler, const Intrinsic& intrinsic, Space space) {
  const auto source = [&](SourceRole role) { return compiler.words(intrinsic.find(role)); };
  if (space == Space::global) {
    const Regs address = source(SourceRole::address);
    return {compiler.pointers().at(space, address[0],
                                   address.size() == 2 ? address[1] : compiler.constant(0))};
  }
  Pointer pointer = compiler.pointers().at(space, source(SourceRole::offset)[0]);
  if (space == Space::buffer) pointer.base = source(SourceRole::buffer)[0];
  if (intrinsic.has_index(Index::base)) pointer.access.displacement = intrinsic.base();
  if (space == Space::shared) pointer.access.end = compiler.shader().info().shared_size;
  if (space == Space::private_) pointer.access.end = compiler.shader().info().scratch_size;
  return {pointer};
}

Place interface_place(Compiler& compiler, Space space, const InterfaceWord& first) {
  Pointer pointer = compiler.pointers().at(space);
  pointer.access.displacement = offset_of(first);
  return {pointer, 4 * words_for(first.bit_size)};
}

Interpolation interpolation_of(const Intrinsic& intrinsic) {
  if (intrinsic.op() != IntrinsicOp::load_interpolated_input) return Interpolation::flat;
  const Intrinsic* barycentric = intrinsic.src(0)->as<Intrinsic>();
  if (!barycentric || !barycentric->has_index(Index::interp_mode)) {
    fail(ErrorKind::unsupported, "the executor needs barycentrics straight from their intrinsic");
  }
  return barycentric->interp_mode();
}

Place slot_place(Compiler& compiler, const Intrinsic& intrinsic, Space space) {
  if (intrinsic.has_index(Index::dual_source) && intrinsic.dual_source()) {
    fail(ErrorKind::unsupported, "the executor has no dual-source outputs");
  }
  const Def* value = intrinsic.def() ? intrinsic.def() : intrinsic.src(0);
  const AluType type = intrinsic.def() ? intrinsic.dest_type() : intrinsic.src_type();
  const bool is_builtin = intrinsic.builtin() != BuiltIn::none;
  const InterfaceWord first{
      .builtin = intrinsic.builtin(),
      .location = is_builtin ? 0 : std::min<uint32_t>(intrinsic.location(), kMaxLocations),
      .component = intrinsic.component(),
      .bit_size = value->bits(),
      .is_float = unsized(type) == AluType::float_,
      .interpolation = interpolation_of(intrinsic)};
  const Reg offset = compiler.word(intrinsic.srcs().back().def());
  const std::optional<uint32_t> known = compiler.value_of(offset);
  const uint32_t slots_for_each = (first.component + words_for(value->shape()) + 3) / 4;
  for (uint32_t slot = 0; slot < std::max(intrinsic.num_slots(), 1U); slot += slots_for_each) {
    InterfaceWord word = first;
    word.component += 4 * std::min(known.value_or(slot), kMaxLocations);
    compiler.pointers().declare(space, word, value->components());
    if (known) break;
  }
  Place place = interface_place(compiler, space, first);
  compiler.pointers().advance(place.pointer, {offset}, kLocationBytes);
  return place;
}

bool compile_system_value(Compiler& compiler, const Intrinsic& intrinsic) {
  if (intrinsic.op() == IntrinsicOp::load_base_workgroup_id) {  // A workgroup's ID includes it.
    compiler.define(intrinsic.def(), {});
    return true;
  }
  const BuiltIn builtin = intrinsic.info().system_value;
  if (intrinsic_of(builtin) != intrinsic.op()) return false;
  const Shape shape = intrinsic.def()->shape();
  if (is_computed(builtin, compiler.shader().stage())) {
    compiler.define(intrinsic.def(), compute_system_value(compiler, builtin, shape));
    return true;
  }
  const InterfaceWord first{.builtin = builtin, .bit_size = shape.bits, .is_float = false};
  compiler.pointers().declare(Space::input, first, shape.components);
  access(compiler, intrinsic, interface_place(compiler, Space::input, first));
  return true;
}

std::optional<Place> place_of(Compiler& compiler, const Intrinsic& intrinsic) {
  switch (intrinsic.op()) {
    case IntrinsicOp::load_deref:
    case IntrinsicOp::store_deref:
    case IntrinsicOp::deref_atomic:
    case IntrinsicOp::deref_atomic_swap:
    case IntrinsicOp::interp_deref_at_offset:
    // A pixel has one sample, at its centre.
    case IntrinsicOp::interp_deref_at_centroid:
    case IntrinsicOp::interp_deref_at_sample:
      return place_of(compiler, checked_pointer(compiler, intrinsic.deref()));
    case IntrinsicOp::load_ubo:
    case IntrinsicOp::load_ssbo:
    case IntrinsicOp::store_ssbo:
    case IntrinsicOp::ssbo_atomic:
    case IntrinsicOp::ssbo_atomic_swap: return lowered_place(compiler, intrinsic, Space::buffer);
    case IntrinsicOp::load_shared:
    case IntrinsicOp::store_shared:
    case IntrinsicOp::shared_atomic:
    case IntrinsicOp::shared_atomic_swap: return lowered_place(compiler, intrinsic, Space::shared);
    case IntrinsicOp::load_global:
    case IntrinsicOp::load_global_constant:
    case IntrinsicOp::store_global:
    case IntrinsicOp::global_atomic:
    case IntrinsicOp::global_atomic_swap: return lowered_place(compiler, intrinsic, Space::global);
    case IntrinsicOp::load_scratch:
    case IntrinsicOp::store_scratch: return lowered_place(compiler, intrinsic, Space::private_);
    case IntrinsicOp::load_constant: return lowered_place(compiler, intrinsic, Space::constant);
    case IntrinsicOp::load_kernel_input:
    case IntrinsicOp::load_push_constant:
      return lowered_place(compiler, intrinsic, Space::push_constant);
    case IntrinsicOp::load_input:
    case IntrinsicOp::load_interpolated_input: return slot_place(compiler, intrinsic, Space::input);
    case IntrinsicOp::load_output:
    case IntrinsicOp::store_output: return slot_place(compiler, intrinsic, Space::output);
    default: return std::nullopt;
  }
}

Reg test_mode(Compiler& compiler, const Intrinsic& intrinsic) {
  const Mode modes = intrinsic.memory_modes();
  const Deref* deref = intrinsic.src(0)->as<Deref>();
  if (deref && !has(deref->modes(), modes)) return compiler.constant(0);
  if (deref && has_only(deref->modes(), modes)) return compiler.constant(~0U);
  // A bit for each value of the tag.
  const uint32_t accepted = (has(modes, Mode::global) ? 0b1001 : 0) |
                            (has(modes, Mode::shared) ? 0b0010 : 0) |
                            (has(modes, Mode::shader_temp | Mode::function_temp) ? 0b0100 : 0);
  const Reg high_word = compiler.words(intrinsic.src(0)).back();
  const Reg tag = compiler.compute(Op::ushr, {high_word, compiler.constant(30)});
  const Reg shifted = compiler.compute(Op::ushr, {compiler.constant(accepted), tag});
  const Reg one = compiler.constant(1);
  return compiler.compute(Op::ieq, {compiler.compute(Op::iand, {shifted, one}), one});
}

/// What an intrinsic gives that is about a descriptor or a pointer, and not about its contents.
std::optional<Regs> describe_resource(Compiler& compiler, const Intrinsic& intrinsic) {
  Pointers& pointers = compiler.pointers();
  const bool is_uniform = intrinsic.has_index(Index::desc_type)
                              ? intrinsic.desc_type() == DescriptorType::ubo
                              : intrinsic.op() == IntrinsicOp::get_ubo_size;
  const AddressFormat format =
      compiler.shader().address_format(is_uniform ? Mode::ubo : Mode::ssbo);
  const auto handle = [&] { return Pointers::handle_in(compiler.words(intrinsic.src(0)), format); };
  const auto start_of = [&](Reg buffer) {
    // A resource index of more than one word is the pointer to the start of its buffer.
    if (words_for(intrinsic.def()->shape()) == 1) return Regs{buffer};
    return pointers.encode_buffer_pointer(buffer, compiler.constant(0), format);
  };
  switch (intrinsic.op()) {
    case IntrinsicOp::vulkan_resource_index:
      return start_of(pointers.handle({intrinsic.desc_set(), intrinsic.binding()},
                                      compiler.word(intrinsic.src(0))));
    case IntrinsicOp::vulkan_resource_reindex: {
      const Reg first = handle();
      return start_of(pointers.offset_handle(first, compiler.word(intrinsic.src(1))));
    }
    case IntrinsicOp::load_vulkan_descriptor: return start_of(handle());
    case IntrinsicOp::get_ssbo_size:
    case IntrinsicOp::get_ubo_size: return Regs{buffer_size(compiler, handle())};
    case IntrinsicOp::deref_buffer_array_length: return array_length(compiler, intrinsic);
    case IntrinsicOp::load_constant_base_ptr: return pointers.segment_start(Mode::constant);
    case IntrinsicOp::load_global_base_ptr: return pointers.segment_start(Mode::global);
    case IntrinsicOp::deref_mode_is:
    case IntrinsicOp::addr_mode_is: return Regs{test_mode(compiler, intrinsic)};
    default: return std::nullopt;
  }
}

/// A workgroup runs in lockstep on one thread, so only other workgroups and checks need anything.
void compile_barrier(Compiler& compiler, const Intrinsic& barrier) {
  if (barrier.memory_scope() > Scope::workgroup &&
      has(barrier.memory_modes(), Mode::ssbo | Mode::global | Mode::image)) {
    compiler.emit({}, {}, [](Batch& /*batch*/, const Step& /*step*/) {
      std::atomic_thread_fence(std::memory_order_seq_cst);
    });
  }
  if (compiler.options().check && has(barrier.memory_modes(), Mode::ssbo | Mode::global)) {
    compiler.emit({}, {},
                  [](Batch& batch, const Step& /*step*/) { batch.checker->memory_barrier(); });
  }
  if (compiler.options().check && barrier.execution_scope() >= Scope::subgroup) {
    compiler.emit({}, {}, [scope = barrier.execution_scope()](Batch& batch, const Step& step) {
      batch.checker->barrier(step, scope);
    });
  }
}

}  // namespace

Regs load_value(Compiler& compiler, const Pointer& pointer, bool is_used) {
  const Place place = place_of(compiler, pointer);
  return load(compiler, place, pointer.type->shape(), kAllComponents, is_used ? kAllComponents : 0);
}

void store_value(Compiler& compiler, const Pointer& pointer, const Regs& words) {
  const Place place = place_of(compiler, pointer);
  store(compiler, place, pointer.type->bits(), words);
}

Reg buffer_size(Compiler& compiler, Reg handle) {
  const Reg size = compiler.make_register();
  compiler.emit({size}, {handle}, [](Batch& batch, const Step& step) {
    const Register handles = batch.source(step, 0);
    const auto size_for = [&](uint32_t lane) {
      return std::min<size_t>(batch.descriptor(handles[lane]).buffer.size(), UINT32_MAX);
    };
    if (handles.is_uniform()) return batch.set_uniform(step, 0, size_for(0));
    for (const uint32_t lane : batch.active) batch.result(step, 0)[lane] = size_for(lane);
  });
  return size;
}

void initialize(Compiler& compiler, const Variable& variable) {
  if (compiler.pointers().is_in_segment(variable)) return;
  if (variable.pointer_initializer()) {
    const Pointer target = compiler.pointers().to_variable(*variable.pointer_initializer());
    const Place place = place_of(compiler, compiler.pointers().to_variable(variable));
    const AddressFormat format =
        compiler.shader().address_format(variable.pointer_initializer()->mode());
    Regs words = compiler.pointers().encode(target, format);
    words.resize(words_for(place.pointer.type->shape()), compiler.constant(0));
    store(compiler, place, place.pointer.type->bits(), words);
    return;
  }
  const Constant* value = variable.initializer();
  if (!value && !(variable.function() && compiler.options().check)) return;
  const Pointer pointer = compiler.pointers().to_variable(variable);
  // All memory starts as zero, but a function's variables may hold what an earlier call left.
  compiler.emit(
      {}, {},
      [range = pointer.access, has_value = value != nullptr](Batch& batch, const Step& /*step*/) {
        if (batch.checker) batch.checker->set_initialized(range, has_value);
        if (range.space != Space::private_ || !has_value) return;
        const size_t lanes = batch.shape.lanes();
        std::fill_n(batch.private_memory.words() + range.begin / 4 * lanes,
                    (range.end - range.begin + 3) / 4 * lanes, 0);
      });
  if (value) store_constant(compiler, pointer, value);
}

bool compile_memory_intrinsic(Compiler& compiler, const Intrinsic& intrinsic) {
  if (const std::optional<Place> place = place_of(compiler, intrinsic)) {
    if (interpolation_offset(intrinsic)) {
      compile_interpolation_at_offset(compiler, intrinsic, place->pointer);
    } else {
      access(compiler, intrinsic, *place);
    }
  } else if (std::optional<Regs> result = describe_resource(compiler, intrinsic)) {
    compiler.define(intrinsic.def(), std::move(*result));
  } else if (intrinsic.op() == IntrinsicOp::copy_deref) {
    const Pointer from = checked_pointer(compiler, intrinsic.deref(1));
    copy(compiler, checked_pointer(compiler, intrinsic.deref(0)), from);
  } else if (intrinsic.op() == IntrinsicOp::memcpy_deref) {
    copy_bytes(compiler, intrinsic);
  } else if (intrinsic.op() == IntrinsicOp::barrier) {
    compile_barrier(compiler, intrinsic);
  } else {
    return compile_system_value(compiler, intrinsic);
  }
  return true;
}

}  // namespace nirvana::exec
