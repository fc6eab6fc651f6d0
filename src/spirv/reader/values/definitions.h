// What an id can stand for. All of it lives in the translator's scratch arena.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "nirvana/shader.h"
#include "spirv/reader/instruction.h"

namespace nirvana::spirv {

struct Definition {
  enum class Tag : uint8_t {
    type,
    string,
    instruction_set,
    function,
    label,
    group,
    inert,
    deferred,
    // The values:
    leaf,
    constant,
    composite,
    filled,
    edited,
    pointer,
    handle,
    texel_pointer,
    cmat,
  };

  template <typename T>
  const T* as() const {
    return tag == T::kTag ? static_cast<const T*>(this) : nullptr;
  }
  bool is_value() const { return tag >= Tag::leaf; }
  /// Whether it is a pointer, an image or a sampler.
  bool is_reference() const { return tag >= Tag::pointer && tag <= Tag::texel_pointer; }

  Tag tag;
};

/// An OpString, or a source file of the debug information.
struct String : Definition {
  static constexpr Tag kTag = Tag::string;
  std::string_view text() const { return string_in(words); }

  /// They end with a zero byte. Most strings are never read, and one may hold a whole source file.
  Words words;
};

struct InstructionSet : Definition {
  static constexpr Tag kTag = Tag::instruction_set;
  void (*handler)(Translator&, const ExtendedInstruction&);
  /// Whether its instructions emit code, and so must stand in a block.
  bool is_semantic;
};

struct BlockScope;
struct Value;

/// A global instruction that is translated only when its result is used: a variable that the entry
/// point may not need, or a constant that takes code to compute.
struct Deferred : Definition {
  static constexpr Tag kTag = Tag::deferred;
  static constexpr uint32_t kNone = UINT32_MAX;

  bool is_variable() const {
    return opcode_at(at) == spv::Op::Variable || opcode_at(at) == spv::Op::UntypedVariableKHR;
  }

  bool is_descriptor_size() const { return opcode_at(at) == spv::Op::ConstantSizeOfEXT; }

  const uint32_t* at;
  /// The spec_idx of an open specialization constant that this one is, or else depends on.
  uint32_t open_constant = kNone;
  bool is_open_constant = false;
  /// A constant's latest value, and the block that computes it.
  mutable const Value* value = nullptr;
  mutable const BlockScope* computed_in = nullptr;
};

/// Which NIR type stands for a SPIR-V type. That depends on the memory that holds it.
enum class Layout : uint8_t {
  none,      ///< No offsets or strides. An image or a sampler is the value of a pointer to it.
  uniform,   ///< As `none`, but images and samplers are themselves.
  declared,  ///< With the module's offsets and strides.
  opencl,    ///< As `none`, then laid out as OpenCL C does.
};

enum class Number : uint8_t {
  none,
  boolean,
  integer,
  real,
  narrow_real,  ///< bfloat16 and the 8-bit floats, which have no arithmetic.
};

struct SpirvType : Definition {
  static constexpr Tag kTag = Tag::type;

  enum class Kind : uint8_t {
    number,  ///< A scalar or a vector.
    acceleration_structure,
    event,
    pointer,
    image,
    sampler,
    sampled_image,
    cmat,
    matrix,
    array,
    structure,
    // No value has one of these types:
    void_,
    function,
    ray_query,
    buffer_descriptor,
    opaque,
  };

  struct Member {
    const SpirvType* type = nullptr;
    Access access = Access::none;
  };

  /// Whether its value is one SSA value, with no more to it.
  bool is_leaf() const { return kind <= Kind::event; }
  bool is_handle() const { return kind >= Kind::image && kind <= Kind::sampled_image; }
  bool is_aggregate() const { return kind >= Kind::matrix && kind <= Kind::structure; }
  bool is_vector() const { return kind == Kind::number && shape.components > 1; }
  bool is_scalar(Number wanted) const { return number == wanted && shape.components == 1; }
  /// Whether both are integers, or both floats, of one shape. Signedness does not count.
  bool has_same_numbers(const SpirvType& other) const {
    return number == other.number && shape == other.shape &&
           (number == Number::integer || number == Number::real);
  }
  const SpirvType& child(uint32_t i) const { return members.empty() ? *element : *members[i].type; }

  Kind kind;
  Number number = Number::none;
  BaseType base = BaseType::void_;
  /// Of a type that is not an aggregate: the SSA value that carries it through phis and calls.
  Shape shape;
  bool is_block = false;
  bool is_buffer_block = false;
  /// A pointer whose pointee is yet to come.
  bool is_forward = false;
  /// Whether values of it can exist: it has no part that is unsized or of a type without values.
  bool has_values = true;
  bool has_cmat = false;
  /// Whether it is or holds a pointer, an image or a sampler.
  bool has_reference = false;
  /// For merged_pointers.cpp: whether a value of it has been made from a plain SSA value, and
  /// whether one with no matrix layout of its own has become such a value.
  mutable bool was_decoded = false;
  mutable bool was_encoded_plain = false;
  /// Whether a null constant of it is all zero bits.
  bool null_is_zero = true;
  uint16_t depth = 0;
  Id id = 0;
  /// Components, columns, elements, members or parameters. Zero for a runtime array.
  uint32_t length = 0;
  /// Of an array, as in a NIR Member.
  uint8_t spec_dimensions = 0;
  uint32_t length_spec_id = 0;
  /// The ArrayStride of an array or a pointer.
  uint32_t stride = 0;
  /// Itself and its parts at any depth, which bounds the work on a value of it. It saturates.
  uint32_t part_count = 1;
  /// The component, column, element, pointee, image or return type. Null for an untyped pointer.
  const SpirvType* element = nullptr;
  /// Of a struct, or the parameters of a function.
  std::span<const Member> members;
  /// What an array holds, below all its dimensions. Otherwise the type itself.
  const SpirvType* innermost = this;
  spv::StorageClass storage{};

  // Of an image:
  ImageInfo image;
  ImageFormat format = ImageFormat::none;
  Access access = Access::none;
  bool is_storage = false;
  bool is_depth = false;
  CmatInfo cmat;

  /// By Layout, once nir_type() has made them.
  mutable const Type* nir[4] = {};
};

/// For the translator's own indices and flags.
inline constexpr SpirvType kUint32Type{
    {SpirvType::kTag}, SpirvType::Kind::number, Number::integer, BaseType::uint32, {1, 32}};

/// Values are immutable, so ids and composites share them freely.
struct Value : Definition {
  const SpirvType* type;
};

/// A scalar or a vector. A swizzle or an extraction makes another, and emits nothing.
struct Leaf : Value {
  static constexpr Tag kTag = Tag::leaf;
  Operand operand;
};

/// A leaf that is emitted once in each function that needs it.
struct ConstantLeaf : Value {
  static constexpr Tag kTag = Tag::constant;
  /// Null if it is undefined.
  const uint64_t* bits;
  mutable const Function* function = nullptr;
  mutable Operand operand;
};

struct Composite : Value {
  static constexpr Tag kTag = Tag::composite;
  std::span<const Value* const> elements;
};

/// A value that is the same throughout, and so takes no room however large its type is. Null and
/// undefined pointers, images and cooperative matrices are of this kind too.
struct Filled : Value {
  static constexpr Tag kTag = Tag::filled;
  enum class With : uint8_t { null, undefined, element };
  With with;
  const Value* element = nullptr;
};

/// A long aggregate in which some elements have been replaced. They are kept in a trie by index, of
/// which an insertion copies only one path, so a row of insertions takes O(n log n) and not O(n^2).
struct Edited : Value {
  static constexpr Tag kTag = Tag::edited;
  static constexpr unsigned kBitsPerLevel = 3;
  static constexpr uint32_t kFanOut = 1 << kBitsPerLevel;

  /// The lowest level holds elements, and the others hold nodes. Null stands for no replacement.
  struct Node {
    union Slot {
      const Node* node;
      const Value* element;
    };
    Slot slots[kFanOut];
  };

  /// The aggregate that has the other elements. It is never itself Edited.
  const Value* original;
  const Node* root;
};

struct Pointer;

/// An image, a sampler or both. They stay pointers until an instruction uses them.
struct Handle : Value {
  static constexpr Tag kTag = Tag::handle;
  const Pointer* image;
  const Pointer* sampler;
};

struct TexelPointer : Value {
  static constexpr Tag kTag = Tag::texel_pointer;
  const Handle* image;
  Operand coordinate;
  Operand sample;
  Access access;
};

/// A cooperative matrix: a variable that only the instruction that made the value writes.
struct CmatValue : Value {
  static constexpr Tag kTag = Tag::cmat;
  Variable* variable;
};

}  // namespace nirvana::spirv
