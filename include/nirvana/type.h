// The types of variables and derefs.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "nirvana/arena.h"
#include "nirvana/opcode_info.h"
#include "nirvana/shape.h"

namespace nirvana {

class Type;

inline constexpr uint8_t kBitsOfBaseType[] = {0,  1,  8,  8,  16, 16, 32, 32,
                                              64, 64, 16, 32, 64, 16, 8,  8};
/// 1 for a boolean, and 0 for void.
constexpr unsigned bits_of(BaseType base) { return kBitsOfBaseType[static_cast<unsigned>(base)]; }
/// The size in memory, where a boolean takes 32 bits.
constexpr unsigned bytes_of(BaseType base) {
  return base == BaseType::bool_ ? 4 : bits_of(base) / 8;
}
constexpr bool is_integer(BaseType base) {
  return base >= BaseType::int8 && base <= BaseType::uint64;
}
constexpr bool is_float(BaseType base) { return base >= BaseType::float16; }
/// Floats that the ALU has no arithmetic for count as unsigned integers.
NIRVANA_API AluType alu_type_of(BaseType base);
NIRVANA_API BaseType base_type_of(AluType sized_type);

/// The components of a coordinate, without the array layer.
constexpr unsigned coordinate_count(ImageDim dim) {
  if (dim == ImageDim::d1 || dim == ImageDim::buffer) return 1;
  return dim == ImageDim::d3 || dim == ImageDim::cube ? 3 : 2;
}

/// An input attachment is read at the fragment's own position, which no operand shows.
constexpr bool is_input_attachment(ImageDim dim) {
  return dim == ImageDim::subpass || dim == ImageDim::subpass_ms;
}

struct Member {
  const Type* type = nullptr;
  std::string_view name;
  int32_t offset = -1;  ///< In bytes, or -1 where the struct has no layout.
  Access access = Access::none;
  /// For reflection: a bit for each of its arrays, from the outermost, whose length depends on a
  /// specialization constant.
  uint8_t spec_dimensions = 0;
  /// The SpecId of the first such length plus one. Zero if that is computed from constants.
  uint32_t length_spec_id = 0;

  bool operator==(const Member&) const = default;
};

struct StructInfo {
  bool block = false;  ///< An interface block.
  bool packed = false;

  bool operator==(const StructInfo&) const = default;
};

struct ImageInfo {
  ImageDim dim = ImageDim::d1;
  bool is_array = false;
  BaseType sampled = BaseType::void_;

  bool operator==(const ImageInfo&) const = default;
};

struct CmatInfo {
  BaseType element = BaseType::void_;
  Scope scope = Scope::none;
  CmatUse use = CmatUse::a;
  uint16_t rows = 0;  ///< Below 2048, as is the next.
  uint16_t columns = 0;

  bool operator==(const CmatInfo&) const = default;
  /// As the index cmat_desc holds it.
  NIRVANA_API uint32_t pack() const;
  NIRVANA_API static CmatInfo unpack(uint32_t packed);
};

/// Types are immutable and interned, so two of one shader are equal if their addresses are.
/// A layout (strides, offsets, row order) is part of the type.
class NIRVANA_API Type {
 public:
  /// Types nest no deeper, so code may recurse over them.
  static constexpr unsigned kMaxDepth = 512;

  /// These belong to no shader. One component gives the scalar.
  static const Type* vector(BaseType base, unsigned components);
  static const Type* scalar(BaseType base) { return vector(base, 1); }
  /// The unsigned, or for one bit boolean, type of a value.
  static const Type* of_shape(Shape shape);
  /// void_, sampler, atomic_counter, acceleration_structure or ray_query.
  static const Type* simple(TypeKind kind);

  TypeKind kind() const { return kind_; }
  bool is_scalar() const { return kind_ == TypeKind::scalar; }
  bool is_vector() const { return kind_ == TypeKind::vector; }
  bool is_matrix() const { return kind_ == TypeKind::matrix; }
  bool is_array() const { return kind_ == TypeKind::array; }
  bool is_struct() const { return kind_ == TypeKind::structure; }
  /// A scalar or a vector: what one SSA value holds.
  bool is_value() const { return is_scalar() || is_vector(); }
  /// A matrix, an array or a struct.
  bool is_aggregate() const { return kind_ >= TypeKind::matrix && kind_ <= TypeKind::structure; }
  /// A texture, a combined sampler or an image.
  bool has_image() const { return kind_ >= TypeKind::texture && kind_ <= TypeKind::image; }

  /// Of a scalar, a vector, a matrix or a cooperative matrix.
  BaseType base() const { return base_; }
  unsigned bits() const { return bits_of(base_); }
  /// Of a scalar or a vector, or of one column of a matrix.
  unsigned components() const { return components_; }
  Shape shape() const { return {components_, bits()}; }

  /// The number of components, columns, elements or members. Zero for an unsized array.
  uint32_t length() const { return length_; }
  /// The component, column or element. A row-major matrix's column is a vector with a stride.
  const Type* element() const { return element_; }
  std::span<const Member> members() const { return {members_, members_ ? length_ : 0}; }
  const Type* child(uint32_t i) const { return members_ ? members_[i].type : element_; }
  const Type* without_arrays() const;

  std::string_view name() const { return name_; }
  StructInfo struct_info() const { return struct_; }
  ImageInfo image() const { return image_; }
  CmatInfo cmat() const { return cmat_; }

  /// The stride as declared, or zero: between an array's elements, a matrix's columns (its rows,
  /// if it is row-major), or the components of a row-major matrix's column.
  uint32_t stride() const { return stride_; }
  bool row_major() const { return row_major_; }
  /// Whether every part of it has a place in memory.
  bool has_layout() const { return has_layout_; }
  /// With a layout: the bytes from one element() to the next.
  uint32_t element_stride() const {
    return row_major_ || (is_vector() && stride_ == 0) ? bytes_of(base_) : stride_;
  }
  /// With a layout: where its last byte ends. An unsized array counts as empty.
  uint64_t size() const { return size_; }

  /// The scalars, vectors, opaque objects and empty structs in it. It saturates at UINT32_MAX.
  uint32_t leaf_count() const { return leaf_count_; }
  /// Unique in its shader, and below TypeTable::count().
  uint32_t index() const { return index_; }

 private:
  friend class TypeTable;
  struct Shared;
  constexpr Type() = default;

  TypeKind kind_ = TypeKind::void_;
  BaseType base_ = BaseType::void_;
  uint8_t components_ = 0;
  bool row_major_ = false;
  bool has_layout_ = false;
  StructInfo struct_;
  ImageInfo image_;
  CmatInfo cmat_;
  uint16_t depth_ = 0;
  uint32_t length_ = 0;
  uint32_t stride_ = 0;
  uint32_t leaf_count_ = 1;
  uint32_t index_ = 0;
  uint32_t hash_ = 0;
  uint64_t size_ = 0;
  const Type* element_ = nullptr;
  const Member* members_ = nullptr;
  std::string_view name_;
  Type* next_in_bucket_ = nullptr;
  /// What without_layout() gave, once it has been asked.
  const Type* bare_ = nullptr;
};

/// A way to give a layout to a type that has none.
enum class LayoutRule : uint8_t {
  scalar,  ///< All is aligned to its component, and packed tightly.
  vector,  ///< As std430: a vector is aligned to its size, and three components to four.
  opencl,  ///< As `vector`, and three components also take the room of four.
};

struct SizeAndAlignment {
  uint64_t size = 0;  ///< With padding at the end.
  uint32_t alignment = 1;
};

/// Makes and interns the types of one shader. Names and members are copied.
class NIRVANA_API TypeTable {
 public:
  explicit TypeTable(Arena& arena);

  const Type* strided_vector(BaseType base, unsigned components, uint32_t stride);
  const Type* matrix(BaseType base, unsigned rows, unsigned columns, uint32_t stride = 0,
                     bool row_major = false);
  /// A length of zero makes an unsized array.
  const Type* array(const Type* element, uint32_t length, uint32_t stride = 0);
  const Type* structure(std::string_view name, std::span<const Member> members,
                        StructInfo info = {});
  /// kind is texture, combined_sampler or image.
  const Type* image(TypeKind kind, ImageInfo info);
  const Type* cmat(CmatInfo info);

  const Type* without_layout(const Type* type);
  /// Replaces any layout that the type has. Opaque objects take eight bytes.
  const Type* with_layout(const Type* type, LayoutRule rule, SizeAndAlignment* extent = nullptr);

  uint32_t count() const { return count_; }

 private:
  const Type* intern(Type& wanted);
  const Type* add(const Type& wanted);
  void grow();

  Arena& arena_;
  std::span<Type*> buckets_;
  uint32_t count_;
};

}  // namespace nirvana
