#pragma once

#include <bit>

#include "spirv/grammar/mappings.h"
#include "spirv/writer/module.h"
#include "spirv/writer/number.h"

namespace nirvana::spirv::writer {

/// Which SPIR-V type stands for an aggregate. That depends on the memory that holds it.
enum class Layout : uint8_t {
  none,          ///< No offsets or strides, as in private memory and in inputs and outputs.
  declared,      ///< With the type's offsets and strides.
  block,         ///< The same, and a struct is a Block.
  buffer_block,  ///< The same, and a struct is a BufferBlock.
  wrapped,       ///< The same, as the only member of a Block.
};

/// Calls visit(decoration) for each qualifier that a variable or a member can be decorated with.
template <typename Visit>
void for_each_access_decoration(Access access, Visit visit) {
  access &= ~(Access::non_uniform | Access::relaxed_precision);
  for (const auto& [decoration, flag] : kAccessDecorations.rows()) {
    if (has(access, flag)) visit(decoration);
    access &= ~flag;
  }
}

/// Declares types and constants, each when it is first asked for.
///
/// A module may have physical pointers without Int64. NIR holds those as 64-bit integers, and so
/// without that capability a 64-bit integer is written as a vector of its two halves.
class Types {
 public:
  Types(const Shader& shader, Module& module, Arena& arena);

  /// A scalar or a vector. `number` is one reading, and one bit always makes a boolean.
  Id of(Number number, Shape shape) {
    if (shape.components - 1U >= kMostComponents) refuse_vector(shape);
    Id& known = slot_of(number, shape);
    return known ? known : known = declare_number(number, shape);
  }
  Id boolean(unsigned components = 1) { return of(Number::boolean, {components, 1}); }
  Id uint32(unsigned components = 1) { return of(Number::uint, {components, 32}); }
  Id float32(unsigned components = 1) { return of(Number::real, {components, 32}); }
  Id void_type() { return module_.intern(spv::Op::TypeVoid, 0); }
  /// `format` is that of the images in it.
  Id of(const Type& type, Layout layout = Layout::none, ImageFormat format = ImageFormat::none) {
    return type.is_value() ? of(number_of(type.base()), type.shape())
                           : of_other(type, layout, format);
  }
  Id matrix(Shape column, unsigned column_count);
  /// The OpTypeImage of a texture, a combined sampler or a storage image.
  Id image(const Type& type, ImageFormat format, bool is_tile = false);
  Id cmat(CmatInfo info);
  Id pointer(spv::StorageClass storage, Id pointee) {
    return module_.intern(spv::Op::TypePointer, 0, {word(storage), pointee});
  }
  Id untyped_pointer(spv::StorageClass storage) {
    return module_.intern(module_.features.use(spv::Op::TypeUntypedPointerKHR), 0, {word(storage)});
  }
  /// Unless the stride is zero, the type has it as its ArrayStride.
  Id physical_pointer(Id pointee, uint32_t stride);
  /// A struct without a layout, as instructions with two results have.
  Id pair(Id first, Id second) { return module_.intern(spv::Op::TypeStruct, 0, {first, second}); }
  /// A new array type. A length of zero makes a runtime array, and a stride of zero no layout.
  Id new_array(Id element, uint32_t length, uint32_t stride = 0);
  /// A new struct type, with the names of `type`, for the caller to decorate.
  Id new_struct(const Type& type, Layout layout);
  /// A new struct with one member of that type, which is laid out as `member` is.
  Id wrap(Id type, const Member& member);
  /// Gives a struct's member its offset, and the order and stride of the matrices in it.
  void lay_out_member(Id structure, uint32_t index, const Member& member);

  /// Whether instructions other than loads, stores and conversions may take such numbers. The
  /// storage capabilities allow 8- and 16-bit types for those three alone (SPV_KHR_16bit_storage).
  bool has_arithmetic(Number number, unsigned bits) const {
    return bits >= 32 || bits == 1 || has(bits == 8 ? narrow_8_ : narrow_16_, number);
  }
  bool has_int64() const { return has_int64_; }
  /// The readings that numbers of that width can be computed with, and cast to.
  Number usable(unsigned bits) const {
    const Number plain = Number::integer | Number::real | Number::boolean;
    const Number narrow = bits == 8 ? narrow_8_ : narrow_16_;
    return bits != 8 && bits != 16 ? plain : narrow == Number::none ? Number::uint : narrow;
  }
  bool is_declared(Number number, unsigned bits) { return slot_of(number, {1, bits}) != 0; }
  /// One of the readings, for a value whose maker does not care.
  Number pick(Number accepted, unsigned bits) const;

  Id constant(uint32_t value) {
    if (value >= std::size(small_)) return scalar(Number::uint, 32, value);
    return small_[value] ? small_[value] : small_[value] = scalar(Number::uint, 32, value);
  }
  /// The bits of each component are zero-extended.
  Id constant(Number number, unsigned bits, std::span<const uint64_t> values);
  /// The same bits in each component.
  Id splat(Number number, Shape shape, uint64_t value);
  Id splat_float(Shape shape, double value) {
    return splat(Number::real, shape, float_to_bits(value, shape.bits));
  }
  Id constant(const Type& type, const Constant& value);
  Id undef(Id type) { return module_.intern(spv::Op::Undef, type); }
  /// The operands of an OpConstant or an OpSpecConstant.
  static OperandList literal(Number number, unsigned bits, uint64_t value);

 private:
  static constexpr unsigned kMostComponents = 4;

  Id& slot_of(Number number, Shape shape) {
    return numbers_[std::countr_zero(word(number))][std::bit_width(word(shape.bits / 8))]
                   [shape.components - 1];
  }
  [[noreturn]] static void refuse_vector(Shape shape);
  Id declare_number(Number number, Shape shape);
  Id declare_scalar(Number number, unsigned bits);
  Id of_other(const Type& type, Layout layout, ImageFormat format);
  Id declare_aggregate(const Type& type, Layout layout);
  Id scalar(Number number, unsigned bits, uint64_t value);

  Module& module_;
  Arena& arena_;
  bool has_int64_;
  Number narrow_8_ = Number::none;
  Number narrow_16_ = Number::none;
  /// By reading, width and size.
  Id numbers_[7][5][kMostComponents] = {};
  Id small_[32] = {};
  /// By Type::index() and Layout.
  std::span<std::array<Id, 5>> aggregates_;
  struct StridedPointer {
    Id pointee;
    uint32_t stride;
    Id id;
  };
  ArenaVector<StridedPointer> strided_pointers_;
};

}  // namespace nirvana::spirv::writer
