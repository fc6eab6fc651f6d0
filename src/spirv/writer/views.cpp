// From byte offsets back to derefs. SPIR-V has no access by offset, and an offset that optimization
// has rearranged no longer tells which member it meant. But Vulkan lets several variables share one
// binding. So each buffer gets a view, a block that is one array of the numbers that are accessed:
//
//   load_ssbo(buffer, offset)   =>   view.elements[offset / 4]
//
// The declared variables stay, for their bindings and their layouts.
#include <map>
#include <vector>

#include "nir/offset_access.h"
#include "nirvana/passes/lower_memory.h"
#include "nirvana/passes/optimize.h"
#include "spirv/writer/buffer_indices.h"
#include "spirv/writer/preparation.h"
#include "spirv/writer/refusal.h"

namespace nirvana::spirv::writer {
namespace {

/// What the declared variables of one Memory come to.
struct Extent {
  bool is_array = false;
  /// Of an array of buffers. Zero if that is a runtime array.
  uint32_t count = 0;
  uint64_t first_byte = UINT32_MAX;
  uint64_t end_byte = 0;
  /// The strides and the starts of its runtime arrays, joined.
  uint32_t runtime_steps = 0;
  Access access = Access::none;
  bool may_be_written = false;
  /// Whether the source says that it may share memory with another binding.
  bool is_aliased = false;
  /// The declared 16-bit numbers.
  bool has_halves = false;
  bool has_shorts = false;
  std::vector<Variable*> views;
};

void note_numbers(const Type& type, Extent& extent, std::vector<bool>& is_seen) {
  const Type& inner = *type.without_arrays();
  extent.has_halves |= inner.base() == BaseType::float16;
  extent.has_shorts |= is_integer(inner.base()) && inner.bits() == 16;
  if (!inner.is_struct() || is_seen[inner.index()]) return;
  is_seen[inner.index()] = true;
  for (const Member& member : inner.members()) {
    extent.access |= member.access & (Access::coherent | Access::volatile_);
    note_numbers(*member.type, extent, is_seen);
  }
}

class Views {
 public:
  Views(Shader& shader, Mode modes) : shader_(shader), modes_(modes), indices_(modes) {
    for (const Variable& variable : shader.variables()) {
      if (has(variable.mode(), modes & ~Mode::shared)) note(variable);
    }
  }

  void run() {
    rewrite<Intrinsic>(shader_, [&](Builder&, Intrinsic& intrinsic) {
      if (const std::optional<Memory> memory = indices_.note(intrinsic)) {
        extents_[*memory].is_array |= intrinsic.src(0)->constant() != uint64_t{0};
      }
      const std::optional<OffsetAccess> access = OffsetAccess::of(intrinsic);
      if (access && access->mode() == Mode::ssbo) access_steps_ |= access->value()->bits() / 8;
      return nullptr;
    });
    rewrite<Intrinsic>(shader_, [&](Builder& b, Intrinsic& access) { return visit(b, access); });
    indices_.turn_into_numbers(shader_);
    for (auto& [memory, extent] : extents_) finish(memory, extent);
  }

 private:
  static constexpr Mode kBuffers = Mode::ubo | Mode::ssbo;

  bool declares(spv::Capability capability) const {
    return std::ranges::count(shader_.spirv_capabilities(), word(capability)) != 0;
  }

  void note(const Variable& variable) {
    const VariableData& data = variable.data();
    const Mode mode = variable.mode();
    Extent& extent = extents_[has(mode, kBuffers) ? Memory{mode, data.descriptor_set, data.binding}
                                                  : Memory{mode}];
    uint32_t count = 1;
    const Type* block = variable.type();
    for (; block->is_array(); block = block->element()) count *= block->length();
    if (block != variable.type()) {
      const bool is_unsized = count == 0 || (extent.is_array && extent.count == 0);
      extent.count = is_unsized ? 0 : std::max(extent.count, count);
      extent.is_array = true;
    }
    extent.access |= data.access & (Access::coherent | Access::volatile_);
    extent.is_aliased |= data.aliased || has(data.access, Access::aliased);
    std::vector<bool> is_seen(shader_.types().count());
    note_numbers(*block, extent, is_seen);
    extent.end_byte = std::max(extent.end_byte, block->size());
    for (const Member& member : block->members()) {
      extent.first_byte = std::min<uint64_t>(extent.first_byte, word(member.offset));
      if (!member.type->is_array() || member.type->length() != 0) continue;
      extent.runtime_steps |= word(member.offset) | member.type->stride();
      extent.end_byte = UINT32_MAX;
    }
    if (!block->members().empty()) return;
    extent.first_byte = 0;
    extent.end_byte = UINT32_MAX;
  }

  // Views

  /// Whether its only view is of words, since it can't have two or their stride is not free.
  bool has_only_words(Mode mode) const {
    return mode == Mode::shared ? !shader_.info().shared_memory_explicit_layout
                                : mode != Mode::ssbo;
  }

  const Type* array_type(const Memory& memory, const Extent& extent, const Type* element) {
    // These are what any device allows at most, for a variable that does not say.
    constexpr uint64_t kLargestUniformBuffer = 65536;
    constexpr uint64_t kLargestPushConstants = 256;
    const uint64_t stride = element->size();
    uint64_t bytes = 0;
    if (memory.mode == Mode::shared) {
      bytes = std::max(shader_.info().shared_size, 1U);
    } else if (memory.mode == Mode::ubo) {
      bytes = extent.end_byte ? std::min(extent.end_byte, kLargestUniformBuffer)
                              : kLargestUniformBuffer;
    } else if (memory.mode == Mode::push_const) {
      const bool is_known = extent.end_byte != 0 && extent.end_byte < UINT32_MAX;
      bytes = (is_known ? extent.end_byte : kLargestPushConstants) - start_of(memory, extent);
    }
    return shader_.types().array(element, word((bytes + stride - 1) / stride), word(stride));
  }

  /// Push constants need not start at zero, and a view must stay inside the pipeline's range.
  static uint32_t start_of(const Memory& memory, const Extent& extent) {
    const bool starts_late = memory.mode == Mode::push_const && extent.end_byte != 0;
    return starts_late ? word(extent.first_byte) & ~3U : 0;
  }

  const Type* view_type(const Memory& memory, const Type* element) {
    const Extent& extent = extents_[memory];
    const Type* type = array_type(memory, extent, element);
    if (memory.mode != Mode::shared || !has_only_words(memory.mode)) {
      const Member member{type, "elements", static_cast<int32_t>(start_of(memory, extent))};
      type = shader_.types().structure("View", {&member, 1}, {.block = true});
    }
    return extent.is_array ? shader_.types().array(type, extent.count) : type;
  }

  Variable& view_of(const Memory& memory, const Type* element) {
    Extent& extent = extents_[memory];
    const Type* type = view_type(memory, element);
    for (Variable* view : extent.views) {
      if (view->type() == type) return *view;
    }
    if (element->bits() < 32 && memory.mode == Mode::ssbo) grant_storage(element->bits());
    Variable& view = *shader_.add_variable(memory.mode, type, "view");
    view.data().descriptor_set = memory.set;
    view.data().binding = memory.binding;
    return *extent.views.emplace_back(&view);
  }

  void grant_storage(unsigned bits) {
    // Only a lowering makes such an access to a buffer that declares no such number.
    if (declares(spv::Capability::RawAccessChainsNV) ||
        declares(spv::Capability::UntypedPointersKHR))
      return;
    grant(shader_, bits == 8 ? spv::Capability::StorageBuffer8BitAccess
                             : spv::Capability::StorageBuffer16BitAccess);
    if (shader_.info().spirv_version[1] < 3) {
      grant(shader_, spv::Extension::SPV_KHR_storage_buffer_storage_class);
    }
  }

  void finish(const Memory& memory, const Extent& extent) {
    for (Variable* view : extent.views) {
      VariableData& data = view->data();
      if (memory.mode == Mode::shared) data.aliased = extent.views.size() > 1;
      if (memory.mode != Mode::ssbo) continue;
      if (!shader_.info().vulkan_memory_model) data.access = extent.access;
      data.aliased = extent.views.size() > 1 || extent.is_aliased;
      if (!extent.may_be_written) data.access |= Access::non_writeable;
    }
  }

  Deref* elements_of(Builder& b, const Buffer& buffer, const Type* element) {
    if (buffer.descriptor) {
      Def* start = b.copy(*buffer.descriptor)->def();
      return b.deref_struct(
          b.deref_cast(start, buffer.memory.mode, view_type(buffer.memory, element)), 0);
    }
    Deref* deref = b.deref_var(&view_of(buffer.memory, element));
    if (extents_[buffer.memory].is_array) deref = b.deref_array(deref, buffer.element);
    return deref->type()->is_struct() ? b.deref_struct(deref, 0) : deref;
  }

  /// The element that starts at the offset, or the word that holds it.
  Deref* element_at(Builder& b, const Buffer& buffer, const Type* element, Def* offset) {
    const Memory& memory = buffer.memory;
    offset = b.iadd_imm(offset, -uint64_t{start_of(memory, extents_[memory])});
    const auto count_of = [&](uint64_t bytes) {
      return b.ushr(offset, b.imm(std::countr_zero(bytes)));
    };
    if (memory.mode != Mode::ubo) {
      Deref* elements = elements_of(b, buffer, element);
      return b.deref_array(elements, count_of(element->size()));
    }
    // An array in a uniform buffer has a stride of 16 bytes at the least.
    Deref* rows = elements_of(b, buffer, Type::vector(BaseType::uint32, 4));
    Deref* row = b.deref_array(rows, count_of(16));
    return element->is_vector() ? row : b.deref_array(row, b.iand_imm(count_of(4), 3));
  }

  // Accesses

  /// Whether 16-bit numbers are to be taken as floats. A module that only stores them can't
  /// bitcast.
  bool are_halves(const Memory& memory, const OffsetAccess& access) {
    const Extent& extent = extents_[memory];
    if (extent.has_halves != extent.has_shorts) return extent.has_halves;
    const bool has_float16 = declares(spv::Capability::Float16);
    if (has_float16 != declares(spv::Capability::Int16) && !extent.has_halves) return has_float16;
    const Def* value = access.value();
    if (access.is_store()) {
      const Alu* maker = value->as<Alu>();
      return maker && unsized(maker->info().output.type) == AluType::float_;
    }
    for (const Src& use : value->uses()) {
      const Alu* user = use.user() ? use.user()->as<Alu>() : nullptr;
      if (user && unsized(user->info().inputs[0].type) == AluType::float_) return true;
    }
    return false;
  }

  /// The elements that an access is made of: as many components as its alignment allows.
  const Type* element_for(const Memory& memory, const OffsetAccess& access, bool is_whole) {
    const Shape shape = access.value()->shape();
    const unsigned bytes = shape.components * shape.bits / 8U;
    const bool is_aligned =
        is_whole && std::has_single_bit(bytes) && bytes <= 16 && access.alignment_at(0) >= bytes;
    if (has(qualifiers_of(access.intrinsic()), Access::atomic) && shape.bits == 64) {
      if (has_only_words(memory.mode))
        refuse("this atomic on shared memory through a variable pointer");
      return Type::scalar(declares(spv::Capability::Int64Atomics) ? BaseType::uint64
                                                                  : BaseType::float64);
    }
    if (has_only_words(memory.mode)) {
      const bool is_row = memory.mode == Mode::ubo && is_aligned && bytes == 16 && shape.bits >= 32;
      return Type::vector(BaseType::uint32, is_row ? 4 : 1);
    }
    if (shape.bits >= 32) {
      return Type::vector(BaseType::uint32, is_aligned ? bytes / 4 : 1);
    }
    const BaseType base = shape.bits == 8              ? BaseType::uint8
                          : are_halves(memory, access) ? BaseType::float16
                                                       : BaseType::uint16;
    return Type::vector(base, is_aligned && shape.components <= 4 ? shape.components : 1);
  }

  static Def* offset_of(Builder& b, const OffsetAccess& access, unsigned bytes) {
    const Intrinsic& intrinsic = access.intrinsic();
    const int64_t base = intrinsic.has_index(Index::base) ? intrinsic.base() : 0;
    return b.iadd_imm(access.position(), static_cast<uint64_t>(base + bytes));
  }

  static Access qualifiers_of(const Intrinsic& intrinsic) {
    return intrinsic.has_index(Index::access) ? intrinsic.access() : Access::none;
  }

  Def* load_from_words(Builder& b, const Buffer& buffer, const OffsetAccess& access, Def* offset) {
    Deref* at = element_at(b, buffer, Type::scalar(BaseType::uint32), offset);
    Def* word = b.load(at, qualifiers_of(access.intrinsic()));
    Def* low = b.ushr(word, b.imul_imm(b.iand_imm(offset, 3), 8));
    if (access.value()->bits() == 16 && are_halves(buffer.memory, access)) {
      return b.f2f16(channel(b.unpack_half_2x16(low), 0));
    }
    return b.u2u(low, access.value()->bits());
  }

  Def* load(Builder& b, const Buffer& buffer, const OffsetAccess& access) {
    const Shape shape = access.value()->shape();
    const Type* element = element_for(buffer.memory, access, true);
    const bool is_in_words = shape.bits < element->bits();
    const unsigned step = is_in_words ? shape.bits / 8U : word(element->size());
    const unsigned steps_per_part = std::max(shape.bits / 8U / step, 1U);
    const Access qualifiers = qualifiers_of(access.intrinsic());
    Operand parts[kMaxComponents];
    unsigned count = 0;
    for (unsigned at = 0; at < shape.components * shape.bits / 8U;) {
      Operand pieces[2];
      for (unsigned i = 0; i < steps_per_part; ++i, at += step) {
        Def* offset = offset_of(b, access, at);
        pieces[i] = is_in_words ? load_from_words(b, buffer, access, offset)
                                : b.load(element_at(b, buffer, element, offset), qualifiers);
      }
      parts[count++] = b.bitcast(b.vec({pieces, steps_per_part}), shape.bits);
    }
    return b.vec({parts, count});
  }

  void store(Builder& b, const Buffer& buffer, const OffsetAccess& access) {
    Def* value = access.value();
    const uint32_t mask = access.intrinsic().write_mask();
    const Type* element = element_for(buffer.memory, access, mask == low_bits(value->components()));
    const unsigned size = word(element->size());
    const unsigned step = std::max(size * 8 / value->bits(), 1U);
    for (unsigned first = 0; first < value->components(); first += step) {
      if (!(mask & (1U << first))) continue;
      const Operand bits = b.bitcast(channels(value, first, step), element->bits());
      for (unsigned i = 0; i < bits.components(); i += element->components()) {
        Def* offset = offset_of(b, access, (first * value->bits() + i * element->bits()) / 8);
        Deref* target = element_at(b, buffer, element, offset);
        b.store(target, b.value(bits.channels(i, element->components())),
                access.intrinsic().access());
      }
    }
  }

  Def* atomic(Builder& b, const Buffer& buffer, const OffsetAccess& access) {
    Intrinsic& intrinsic = access.intrinsic();
    const Shape shape = access.value()->shape();
    const std::optional<Op> arithmetic = arithmetic_of(intrinsic.atomic_op());
    const bool is_real =
        arithmetic ? info_of(*arithmetic).output.type == AluType::float_ : shape.bits == 16;
    const Type* element =
        Type::vector(base_type_of(sized(is_real ? AluType::float_ : AluType::uint, shape.bits)),
                     shape.components);
    if (has_only_words(buffer.memory.mode) && element != Type::scalar(BaseType::uint32)) {
      refuse("this atomic on shared memory through a variable pointer");
    }
    Deref* at = element_at(b, buffer, element, offset_of(b, access, 0));
    Def* value = intrinsic.find(SourceRole::value);
    const Indices indices{.access = intrinsic.access(), .atomic_op = intrinsic.atomic_op()};
    if (Def* compare = intrinsic.find(SourceRole::compare)) {
      return b.deref_atomic_swap(at, compare, value, indices);
    }
    return b.deref_atomic(at, value, indices);
  }

  /// The size is rounded down to a unit that each runtime array and each access is made of.
  Def* size_of(Builder& b, const Buffer& buffer, Access access) {
    const Extent& extent = extents_[buffer.memory];
    if (buffer.memory.mode != Mode::ssbo) refuse("the size of a uniform buffer");
    const uint32_t steps = extent.runtime_steps | access_steps_;
    const BaseType base = steps % 4 == 0                       ? BaseType::uint32
                          : steps % 2                          ? BaseType::uint8
                          : declares(spv::Capability::Float16) ? BaseType::float16
                                                               : BaseType::uint16;
    Deref* elements = elements_of(b, buffer, Type::scalar(base));
    return b.imul_imm(b.deref_buffer_array_length(elements, {.access = access}), bytes_of(base));
  }

  /// A matrix's stride counts what its pointer points to, and a view has that pointee's scalars.
  Rewrite move_matrix_access(Builder& b, Intrinsic& access, unsigned place) {
    Deref* cast = access.deref(place);
    const Mode mode = cast->modes();
    if (!has(mode, modes_)) return nullptr;
    const Type& pointee = *cast->type();
    if (!pointee.is_value()) refuse("a cooperative matrix at a pointer to an aggregate");
    const Type* element = Type::scalar(pointee.base());
    if (has_only_words(mode) && element->bits() != 32) {
      refuse("a cooperative matrix in {} memory through a variable pointer", name_of(mode));
    }
    if (has_only_words(mode)) element = Type::scalar(BaseType::uint32);
    const Operand pointer = cast->src(0);
    const Operand index = has(mode, kBuffers) ? pointer.channel(0) : Operand();
    Def* offset = b.value(pointer.channel(pointer.components() - 1));
    Def* stride = b.imul_imm(access.src(2), pointee.components());
    indices_.at_buffer(b, mode, index, [&](const Buffer& buffer) -> Def* {
      extents_[buffer.memory].may_be_written |= place == 0;
      Def* at = element_at(b, buffer, element, offset)->def();
      Instr* copy = b.copy(access);
      copy->set_src(place, at);
      copy->set_src(2, stride);
      return nullptr;
    });
    return Rewrite::removed();
  }

  Rewrite visit(Builder& b, Intrinsic& intrinsic) {
    using enum IntrinsicOp;
    const IntrinsicOp op = intrinsic.op();
    if (op == cmat_load || op == cmat_store) {
      return move_matrix_access(b, intrinsic, op == cmat_load ? 1 : 0);
    }
    Def* source = intrinsic.find(SourceRole::buffer);
    const Operand index = source ? channel(source, 0) : Operand();
    if (op == get_ssbo_size || op == get_ubo_size) {
      return indices_.at_buffer(
          b, op == get_ssbo_size ? Mode::ssbo : Mode::ubo, index,
          [&](const Buffer& buffer) { return size_of(b, buffer, intrinsic.access()); });
    }
    const std::optional<OffsetAccess> access = OffsetAccess::of(intrinsic);
    if (!access || !has(access->mode(), modes_)) return nullptr;
    if (access->mode() == Mode::ssbo && has(qualifiers_of(intrinsic), Access::padded)) {
      // SPIR-V has no word that lies only partly in its buffer.
      refuse("a widened access that may end past its buffer");
    }
    return replaced_by(
        indices_.at_buffer(b, access->mode(), index, [&](const Buffer& buffer) -> Def* {
          extents_[buffer.memory].may_be_written |= access->is_store() || access->is_atomic();
          if (access->is_atomic()) return atomic(b, buffer, *access);
          if (!access->is_store()) return load(b, buffer, *access);
          store(b, buffer, *access);
          return nullptr;
        }));
  }

  Shader& shader_;
  Mode modes_;
  BufferIndices indices_;
  /// The bytes in the components of all accesses to storage buffers, joined.
  uint32_t access_steps_ = 0;
  std::map<Memory, Extent> extents_;
};

}  // namespace

void lower_to_views(Shader& shader, Mode modes) {
  for (const Mode mode : {Mode::ubo, Mode::ssbo}) {
    if (has(modes, mode) && shader.address_format(mode) != AddressFormat::index_offset32) {
      refuse("a variable pointer in the format {}", name_of(shader.address_format(mode)));
    }
  }
  lower_explicit_io(shader, {.modes = modes});
  if (has(modes, Mode::shared) && !shader.info().shared_memory_explicit_layout) {
    // Its one view is of words, so a narrower store changes its word by atomics.
    lower_mem_access_bit_sizes(shader, {.modes = Mode::shared, .min_bits = 32, .max_bits = 64});
  }
  opt_copy_prop(shader);
  opt_dce(shader);
  Views(shader, modes).run();
  opt_constant_folding(shader);
  opt_algebraic(shader);
  opt_cse(shader);
}

}  // namespace nirvana::spirv::writer
