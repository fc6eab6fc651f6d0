// What an id can stand for: a type, a value, a function and so on. All of it lives in the
// translator's scratch arena, and a tag tells the kinds apart.
//
// NIR's SSA values are only scalars and vectors, which this code calls leaves. SPIR-V's values may
// also be aggregates, pointers and images, so a Value here is a description that leads to SSA
// values only when an instruction needs them. An aggregate is a tree of Values, and taking it apart
// or putting it together emits nothing. pointer.h describes pointers in the same spirit.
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
    inert,  ///< A result that is no value, such as that of a debug instruction.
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

/// What the components of a scalar or a vector are. Signedness is not part of it, since SPIR-V's
/// instructions, and not their operands' types, say how integers are read.
enum class Number : uint8_t {
  none,  ///< The type is neither a scalar nor a vector.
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

  /// Whether a value of this type is just one SSA value.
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
  /// The shape of the SSA value that carries a value of this type through phis and calls. It is
  /// empty for an aggregate.
  Shape shape;
  bool is_block = false;
  bool is_buffer_block = false;
  /// Whether OpTypeForwardPointer declared it, and its OpTypePointer is yet to come.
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
  /// The number of components, columns, elements, members or parameters. It is zero for a scalar
  /// and for a runtime array.
  uint32_t length = 0;
  /// Of an array, as in a NIR Member.
  uint8_t spec_dimensions = 0;
  uint32_t length_spec_id = 0;
  /// The ArrayStride of an array or a pointer.
  uint32_t stride = 0;
  /// The number of nodes in the tree of a value of this type, which bounds the work on such a
  /// value. It stops at UINT32_MAX.
  uint32_t part_count = 1;
  /// The component, column, element, pointee, image or return type. Null for an untyped pointer.
  const SpirvType* element = nullptr;
  /// The members of a struct, or the parameters of a function.
  std::span<const Member> members;
  /// What an array holds below all its dimensions. For any other type, this is the type itself.
  const SpirvType* innermost = this;
  spv::StorageClass storage{};

  // Of an image:
  ImageInfo image;
  ImageFormat format = ImageFormat::none;
  Access access = Access::none;
  bool is_storage = false;
  bool is_depth = false;
  CmatInfo cmat;

  /// The NIR type for each Layout, once nir_type() has made it.
  mutable const Type* nir[4] = {};
};

/// The type of the indices and flags that the translator makes up itself.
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

/// A constant or undefined scalar or vector. It is emitted once in each function that needs it.
struct ConstantLeaf : Value {
  static constexpr Tag kTag = Tag::constant;
  /// The bits of each component, or null if the value is undefined.
  const uint64_t* bits;
  /// The function that it was last emitted into, and its SSA value there.
  mutable const Function* function = nullptr;
  mutable Operand operand;
};

/// A matrix, an array or a struct, as a list of its elements.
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

/// The result of OpImageTexelPointer, which only atomic instructions can use.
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
