#include "exec/pointers.h"

#include "exec/compiler.h"
#include "exec/steps.h"
#include "util/error.h"

namespace nirvana::exec {
namespace {

Space space_of(Mode modes) {
  if (has_only(modes, Mode::shader_temp | Mode::function_temp)) return Space::private_;
  if (has_only(modes, Mode::shader_in | Mode::system_value)) return Space::input;
  if (has_only(modes, Mode::ubo | Mode::ssbo)) return Space::buffer;
  if (has_only(modes, Mode::global | Mode::constant)) return Space::global;
  if (has_only(modes, Mode::uniform | Mode::image)) return Space::descriptors;
  if (modes == Mode::shader_out) return Space::output;
  if (modes == Mode::shared) return Space::shared;
  if (modes == Mode::push_const) return Space::push_constant;
  if (has_only(modes, Mode::generic)) return Space::generic;
  const std::string_view name = name_of(modes);
  fail(ErrorKind::unsupported, "the executor cannot reach {} memory",
       name.empty() ? "mixed" : name);
}

constexpr uint32_t kUntagged = ~0U >> 2;

bool is_argument(const Shader& shader, const Variable& variable) {
  const Type* type = variable.type();
  return shader.stage() == Stage::kernel && variable.mode() == Mode::uniform &&
         (type->is_value() || type->is_aggregate());
}

/// Returns where the new bytes start.
uint32_t grow(uint32_t& total, uint32_t bytes, Space space) {
  const uint32_t limit = space == Space::shared ? kMaxSharedBytes : kMaxPrivateBytes;
  if (bytes > limit - total) {
    fail(ErrorKind::limit, "the shader needs more than {} bytes of {} memory", limit,
         space == Space::shared ? "shared" : "private");
  }
  return std::exchange(total, total + (bytes + 3) / 4 * 4);
}

}  // namespace

Pointers::Pointers(Compiler& compiler, const Shader& shader, Code& code)
    : compiler_(compiler),
      shader_(shader),
      code_(code),
      layouts_(code.options.subgroup_size),
      segments_(shader, code, layouts_) {
  grow(code.private_bytes, shader.info().scratch_size, Space::private_);
  grow(code.shared_bytes, shader.info().shared_size, Space::shared);
  for (const Variable& variable : shader.variables()) {
    if (variable.mode() != Mode::shared || !variable.data().aliased) continue;
    aliased_bytes_ = std::max(aliased_bytes_, layouts_.size(variable.type(), Layout::bytes));
  }
  aliased_offset_ = grow(code.shared_bytes, aliased_bytes_, Space::shared);
  place_arguments();
}

void Pointers::place_arguments() {
  uint64_t end = 0;
  for (const Variable& variable : shader_.variables()) {
    if (!is_argument(shader_, variable)) continue;
    const VariableData& data = variable.data();
    const uint32_t size = layouts_.size(variable.type(), Layout::bytes);
    const auto offset = static_cast<uint32_t>(data.offset >= 0 ? data.offset : end);
    end = std::max(end, uint64_t{offset} + size);
    if (end > kMaxArgumentBytes) {
      fail(ErrorKind::limit, "the kernel's arguments take more than {} bytes", kMaxArgumentBytes);
    }
    variable_offsets_[&variable] = offset;
    code_.arguments.push_back({static_cast<uint32_t>(data.location), offset, size});
  }
}

void Pointers::finish() {
  for (const auto& [offset, word] : inputs_) code_.inputs.push_back(word);
  for (const auto& [offset, word] : outputs_) code_.outputs.push_back(word);
}

// Variables

Pointer Pointers::at(Space space, std::optional<Reg> offset, std::optional<Reg> base) {
  const Reg zero = compiler_.constant(0);
  code_.uses_push_constants |= space == Space::push_constant;
  return {.access = {.space = space}, .base = base.value_or(zero), .offset = offset.value_or(zero)};
}

Pointer Pointers::allocate(const Variable& variable, Space space) {
  const bool is_aliased = space == Space::shared && variable.data().aliased;
  const uint32_t size = is_aliased ? aliased_bytes_ : layouts_.size(variable.type(), Layout::bytes);
  // A variable that a pass has placed is the same memory as lowered accesses reach there.
  const int64_t given = variable.data().offset;
  const ShaderInfo& info = shader_.info();
  const bool is_placed =
      given >= 0 && given % 4 == 0 &&
      given + size <= (space == Space::shared ? info.shared_size : info.scratch_size);
  const auto [entry, is_new] =
      variable_offsets_.try_emplace(&variable, is_placed ? given : aliased_offset_);
  if (is_new && !is_placed && !is_aliased) {
    entry->second =
        grow(space == Space::shared ? code_.shared_bytes : code_.private_bytes, size, space);
  }
  Pointer pointer = at(space);
  pointer.access.displacement = pointer.access.begin = entry->second;
  pointer.access.end = entry->second + size;
  return pointer;
}

Regs Pointers::segment_start(Mode mode) {
  const uint64_t address = segment_address(shader_.info(), mode);
  return compiler_.constants({&address, 1}, 64);
}

/// The memory of a variable, or just its space if that has no offsets of its own.
Pointer Pointers::locate(const Variable& variable) {
  const auto within = [&](Space space, uint32_t offset) {
    Pointer pointer = at(space);
    pointer.access.displacement = pointer.access.begin = offset;
    pointer.access.end = offset + layouts_.size(variable.type(), Layout::bytes);
    return pointer;
  };
  if (const std::optional<uint32_t> offset = segments_.offset_of(variable)) {
    if (variable.mode() != Mode::global) return within(Space::constant, *offset);
    const Regs start = segment_start(Mode::global);
    Pointer pointer = at(Space::global, start[0], start[1]);
    pointer.access.displacement = *offset;
    return pointer;
  }
  if (is_argument(shader_, variable))
    return within(Space::push_constant, variable_offsets_.at(&variable));
  if (variable.data().inline_sampler) {
    fail(ErrorKind::unsupported, "the executor has no constant samplers");
  }
  const Space space = space_of(variable.mode());
  if (space == Space::private_ || space == Space::shared) return allocate(variable, space);
  const bool is_value =
      space == Space::input && is_computed(variable.data().builtin, shader_.stage());
  return at(is_value ? Space::system_value : space);
}

Pointer Pointers::to_variable(const Variable& variable) {
  const VariableData& data = variable.data();
  Pointer pointer = locate(variable);
  const Space space = pointer.access.space;
  pointer.type = variable.type();
  pointer.variable = &variable;
  if (space == Space::descriptors || space == Space::buffer) {
    pointer.access.space = Space::descriptors;
    pointer.layout = Layout::descriptors;
    const uint32_t binding = shader_.stage() == Stage::kernel ? data.location : data.binding;
    pointer.base = handle({data.descriptor_set, binding}, compiler_.constant(0));
    enter_block(pointer);
  } else if (space == Space::input || space == Space::output) {
    pointer.layout = Layout::locations;
    if (variable.members().empty()) place_in_interface(pointer, data, data.location);
  }
  pointer.stride = layouts_.size(pointer.type, pointer.layout);
  return pointer;
}

/// Once a buffer variable's arrays have picked a descriptor, offsets are bytes in its buffer.
void Pointers::enter_block(Pointer& pointer) {
  if (pointer.access.space != Space::descriptors || pointer.type->is_array() || !pointer.variable ||
      space_of(pointer.variable->mode()) != Space::buffer) {
    return;
  }
  const Type* type = pointer.type;
  pointer = at(Space::buffer, {}, offset_handle(pointer.base, whole_offset(pointer)));
  pointer.type = type;
}

// Inputs and outputs

void Pointers::place_in_interface(Pointer& pointer, const VariableData& data, uint32_t location) {
  if (data.index != 0) fail(ErrorKind::unsupported, "the executor has no dual-source outputs");
  if (data.per_vertex) fail(ErrorKind::unsupported, "the executor has no per-vertex inputs");
  InterfaceWord start{.builtin = data.builtin, .interpolation = data.interpolation};
  if (data.builtin == BuiltIn::none) {
    start.location = std::min(location, kMaxLocations);
    start.component = data.component;
  }
  if (data.builtin != BuiltIn::none || data.compact) pointer.layout = Layout::bytes;
  pointer.variable = nullptr;
  // Each element of an array of blocks has its own locations.
  pointer.access.displacement += offset_of(start);
  declare_parts(pointer, start);
}

void Pointers::declare_parts(const Pointer& pointer, const InterfaceWord& start) {
  const Type* type = pointer.type;
  if (!type->is_value()) {
    if (layouts_.size(type, pointer.layout) == 0) return;
    for (uint32_t i = 0; i < type->length(); ++i) declare_parts(to_child(pointer, i), start);
    return;
  }
  InterfaceWord first = start;
  first.component += (pointer.access.displacement - offset_of(start)) / 4;
  first.bit_size = type->bits();
  first.is_float = is_float(type->base());
  declare(pointer.access.space, first, type->components());
}

void Pointers::declare(Space space, InterfaceWord first, uint32_t components) {
  if (shader_.stage() != Stage::vertex && shader_.stage() != Stage::fragment) {
    fail(ErrorKind::unsupported, "a compute shader has no input or output {}",
         first.builtin == BuiltIn::none ? "locations" : name_of(first.builtin));
  }
  for (uint32_t i = 0; i < components * words_for(first.bit_size); ++i) {
    InterfaceWord word = first;
    word.component += i;
    if (word.builtin == BuiltIn::none) {
      word.location += word.component / 4;
      word.component %= 4;
    }
    if (word.location >= kMaxLocations || word.component >= kBuiltInBytes / 4) {
      fail(ErrorKind::limit, "the executor has {} locations, and {} words for each built-in",
           kMaxLocations, kBuiltInBytes / 4);
    }
    (space == Space::input ? inputs_ : outputs_).emplace(offset_of(word), word);
  }
}

// Descriptors

Reg Pointers::handle(BindingPoint point, Reg element) {
  const auto [entry, is_new] = binding_indices_.try_emplace(point, code_.bindings.size());
  if (is_new) code_.bindings.push_back(point);
  if (code_.bindings.size() > kMaxBindings) {
    fail(ErrorKind::limit, "the shader uses more than {} bindings", kMaxBindings);
  }
  return offset_handle(compiler_.constant(kHandleBit | entry->second << kHandleElementBits),
                       element);
}

Reg Pointers::offset_handle(Reg first, Reg element) {
  // The last element is always empty, and stands for all that are out of range.
  const Reg last = compiler_.constant(kMaxDescriptorCount);
  if (compiler_.value_of(element) == 0) return first;
  const Reg sum =
      compiler_.compute(Op::iadd, {compiler_.compute(Op::iand, {first, last}), element});
  return compiler_.compute(Op::bitfield_select,
                           {last, compiler_.compute(Op::umin, {sum, last}), first});
}

Regs Pointers::encode_buffer_pointer(Reg buffer, Reg offset, AddressFormat format) {
  const Reg zero = compiler_.constant(0);
  switch (format) {
    case AddressFormat::index_offset32: return {buffer, offset};
    case AddressFormat::vec2_index_offset32: return {buffer, zero, offset};
    case AddressFormat::index_offset32_pack64:
    case AddressFormat::global64:
    case AddressFormat::global2x32: return {offset, buffer};
    case AddressFormat::global64_offset32:
    case AddressFormat::bounded_global64:
      return {zero, buffer, buffer_size(compiler_, buffer), offset};
    default:
      fail(ErrorKind::unsupported, "the executor has no buffer pointers in the format {}",
           name_of(format));
  }
}

Reg Pointers::handle_in(const Regs& value, AddressFormat format) {
  const bool is_first = value.size() == 1 || format == AddressFormat::index_offset32 ||
                        format == AddressFormat::vec2_index_offset32;
  return value[is_first ? 0 : 1];
}

// Chains

void Pointers::advance(Pointer& pointer, const Regs& index, uint32_t stride) {
  const std::optional<uint32_t> known = compiler_.value_of(index[0]);
  if (!is_addressed(pointer.access.space)) {
    if (known) {
      pointer.access.displacement += *known * stride;
    } else {
      pointer.offset = compiler_.multiply_add(index[0], stride, pointer.offset);
    }
    return;
  }
  // An address's displacement is unsigned and must not wrap, so it takes only small steps.
  const Regs wide = index.size() == 2 ? index : compiler_.compute(Op::i2i64, 32, index);
  if (known && compiler_.value_of(wide[1]) == 0 &&
      uint64_t{*known} * stride + pointer.access.displacement <= INT32_MAX) {
    pointer.access.displacement += *known * stride;
    return;
  }
  const Regs distance = compiler_.compute(
      Op::imul, 64, {wide[0], wide[1], compiler_.constant(stride), compiler_.constant(0)});
  const Regs address =
      compiler_.compute(Op::iadd, 64, {pointer.offset, pointer.base, distance[0], distance[1]});
  pointer.offset = address[0];
  pointer.base = address[1];
}

Pointer Pointers::to_element(Pointer pointer, const Regs& index) {
  pointer.stride = layouts_.stride(pointer.type, pointer.layout);
  advance(pointer, index, pointer.stride);
  const Type* whole = pointer.type;
  pointer.type =
      whole->kind() == TypeKind::cmat ? Type::scalar(whole->cmat().element) : whole->element();
  enter_block(pointer);
  return pointer;
}

Pointer Pointers::to_child(Pointer pointer, uint32_t index) {
  // Nested arrays of empty structs have any number of parts, and take neither memory nor steps.
  constexpr uint32_t kMaxParts = 1U << 22;
  if (++parts_visited_ > kMaxParts) {
    fail(ErrorKind::limit, "the shader reaches more than {} parts of its variables", kMaxParts);
  }
  const Type* parent = pointer.type;
  if (!parent->is_struct()) return to_element(pointer, {compiler_.constant(index)});
  const uint32_t offset = layouts_.member_offset(parent, pointer.layout, index);
  pointer.type = parent->child(index);
  if (const Variable* block = pointer.variable; block && !block->members().empty()) {
    const VariableData& member = block->members()[index];
    place_in_interface(
        pointer, member,
        member.location >= 0 ? member.location : block->data().location + offset / kLocationBytes);
  } else {
    advance(pointer, {compiler_.constant(1)}, offset);
  }
  pointer.stride = layouts_.size(pointer.type, pointer.layout);
  return pointer;
}

/// A pointer of 32 bits is widened, so that its tag is in a high word.
Pointer Pointers::decode_generic(const Regs& value) {
  if (value.size() == 2) return at(Space::generic, value[0], value[1]);
  const Reg tag = compiler_.compute(Op::iand, {value[0], compiler_.constant(~kUntagged)});
  const Reg is_global = compiler_.compute(Op::ieq, {tag, compiler_.constant(~kUntagged)});
  const Reg high_word = compiler_.compute(Op::bcsel, {is_global, compiler_.constant(0), tag});
  return at(Space::generic, compiler_.compute(Op::ixor, {value[0], high_word}), high_word);
}

Pointer Pointers::decode(const Regs& value, Mode modes) {
  const Space space = space_of(modes);
  if (space == Space::descriptors) {
    Pointer pointer = at(space, {}, value[0]);
    pointer.layout = Layout::descriptors;
    return pointer;
  }
  if (space == Space::generic) return decode_generic(value);
  if (space != Space::buffer && space != Space::global) {
    Pointer pointer = at(space, value[0]);
    if (shader_.info().kernel_pointer_bits == 32) {
      pointer.offset = compiler_.compute(Op::iand, {value[0], compiler_.constant(kUntagged)});
    }
    if (space == Space::input || space == Space::output) pointer.layout = Layout::locations;
    return pointer;
  }
  const AddressFormat format = shader_.address_format(modes);
  if (info_of(format).base == AddressBase::index) {
    const bool is_packed = format == AddressFormat::index_offset32_pack64;
    return at(Space::buffer, is_packed ? value.front() : value.back(), handle_in(value, format));
  }
  if (value.size() == 1) return at(Space::global, value[0]);
  Pointer pointer = at(Space::global, value[0], value[1]);
  if (value.size() == 4) advance(pointer, {value[3], compiler_.constant(0)}, 1);
  return pointer;
}

Pointer Pointers::cast(const Deref& deref) {
  const Deref* parent = deref.parent();
  const Space space = space_of(deref.modes());
  Pointer pointer = parent && (space == Space::generic || space == space_of(parent->modes()))
                        ? derefs_.at(parent)
                        : decode(compiler_.words(deref.src(0)), deref.modes());
  pointer.type = deref.type();
  const bool is_strided = deref.cast().stride != 0 && pointer.layout == Layout::bytes;
  pointer.stride = is_strided ? deref.cast().stride : layouts_.size(pointer.type, pointer.layout);
  return pointer;
}

void Pointers::compile(const Deref& deref) {
  Pointer pointer;
  switch (deref.deref_kind()) {
    case DerefKind::var: pointer = to_variable(*deref.variable()); break;
    case DerefKind::cast: pointer = cast(deref); break;
    case DerefKind::struct_: pointer = to_child(derefs_.at(deref.parent()), deref.member()); break;
    case DerefKind::array:
      pointer = to_element(derefs_.at(deref.parent()), compiler_.words(deref.array_index()));
      break;
    case DerefKind::ptr_as_array:
      pointer = derefs_.at(deref.parent());
      advance(pointer, compiler_.words(deref.array_index()), pointer.stride);
      break;
  }
  derefs_.emplace(&deref, pointer);
}

Reg Pointers::whole_offset(const Pointer& pointer) {
  return compiler_.multiply_add(pointer.offset, 1, compiler_.constant(pointer.access.displacement));
}

/// A kernel's pointer into private or shared memory.
Regs Pointers::encode_tagged(const Pointer& pointer) {
  const PointerTag tag =
      pointer.access.space == Space::shared ? PointerTag::shared : PointerTag::private_;
  const Reg high_word = compiler_.constant(tagged_pointer(tag, 0, 32));
  if (shader_.info().kernel_pointer_bits == 64) return {whole_offset(pointer), high_word};
  return {compiler_.multiply_add(whole_offset(pointer), 1, high_word)};
}

Regs Pointers::encode(const Pointer& pointer, AddressFormat format) {
  const Shape shape = info_of(format).pointer;
  const Reg zero = compiler_.constant(0);
  Regs value;
  if (pointer.access.space == Space::buffer) {
    value = encode_buffer_pointer(pointer.base, whole_offset(pointer), format);
  } else if (pointer.access.space == Space::descriptors) {
    value = {offset_handle(pointer.base, whole_offset(pointer))};
  } else if (pointer.access.space == Space::constant) {
    value = segment_start(Mode::constant);
    value[0] = compiler_.multiply_add(whole_offset(pointer), 1, value[0]);
    if (shape.components == 4) value = {zero, value[1], compiler_.constant(~0U), value[0]};
  } else if (shader_.info().kernel_pointer_bits != 0 &&
             (pointer.access.space == Space::private_ || pointer.access.space == Space::shared)) {
    value = encode_tagged(pointer);
  } else if (is_addressed(pointer.access.space)) {
    const Reg displacement = compiler_.constant(pointer.access.displacement);
    value = compiler_.compute(Op::iadd, 64, {pointer.offset, pointer.base, displacement, zero});
    if (pointer.access.space == Space::generic && shape.bits == 32) {
      value = {compiler_.compute(Op::ior, value)};
    } else if (shape.components == 4) {
      value = encode_buffer_pointer(value[1], value[0], format);
    }
  } else if (pointer.access.space == Space::system_value) {
    fail(ErrorKind::unsupported, "the executor cannot pass on a pointer to a system value");
  } else {
    value = {whole_offset(pointer)};
  }
  value.resize(words_for(shape), zero);
  return value;
}

}  // namespace nirvana::exec
