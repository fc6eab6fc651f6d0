// The state of one translation, and the checked access to operands that all handlers share.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <span>

#include "nirvana/builder.h"
#include "nirvana/spirv.h"
#include "spirv/reader/module/id_table.h"

namespace nirvana::spirv {

struct EntryPointDeclaration {
  std::string_view name;
  Stage stage;
  bool is_nv;
  Id function;
  Words interface;
};

/// A global variable whose first value takes code to compute.
struct LateInitializer {
  const Pointer* variable;
  Id value;
  const uint32_t* declaration;
};

/// What the module's head says about all of it.
struct ModuleFacts {
  explicit ModuleFacts(Arena& arena)
      : entry_points(arena), execution_modes(arena), library_functions(arena) {}

  ArenaVector<EntryPointDeclaration> entry_points;
  /// Null in a library.
  const EntryPointDeclaration* entry = nullptr;
  /// Those of that entry point. They may name constants, so they are applied after all of those.
  ArenaVector<const uint32_t*> execution_modes;
  /// Those of OpenCL C's that are called.
  ArenaVector<Function*> library_functions;
  Variable* primitive_indices = nullptr;
  /// The built-in WorkgroupSize: its value, or its three parts if one is an open constant.
  const ConstantLeaf* workgroup_size = nullptr;
  Words workgroup_size_ids;
  uint32_t push_constant_size = 0;
  /// As the options say, unless the entry point has 64-bit indexing.
  Buffers buffers = Buffers::offsets;
  bool has_memory_model = false;
  bool is_kernel = false;
  bool has_linkage = false;
  bool has_descriptor_heaps = false;
  bool has_float_controls2 = false;
  bool has_gather_lod = false;
  bool has_demote = false;
  bool has_untyped_pointers = false;
  bool has_64_bit_integers = false;
  /// For floats of 16, 32 and 64 bits, where no decoration says otherwise.
  std::array<MathFlags, 3> float_rules{};
};

/// The function that is being translated.
struct FunctionState {
  const SpirvFunction* source = nullptr;
  /// The pointer through which it returns a value, or null.
  const Pointer* result = nullptr;
  /// Whether the code being emitted runs on one edge from the current block, and not in it.
  bool is_on_edge = false;
};

struct CallEdge {
  const Function* caller;
  const Function* callee;
};

class Translator {
 public:
  Translator(Words module_words, const Options& chosen);
  Translator(const Translator&) = delete;
  Translator& operator=(const Translator&) = delete;

  Shader& shader() { return *shader_; }
  std::unique_ptr<Shader> take_shader() { return std::move(shader_); }
  Stage stage() const { return shader_->stage(); }

  /// Emits into that function from now on.
  void start_emitting(Function& target);
  Builder& builder() { return *builder_; }

  // Instructions

  /// Notes which instruction an error is about.
  [[gnu::always_inline]] Instruction read(const uint32_t* at) {
    position_ = at;
    return Instruction(at);
  }
  const uint32_t* position() const { return position_; }
  void point_errors_at(const uint32_t* at) { position_ = at; }
  /// The instruction after that one, which is thereby known to lie inside the module.
  const uint32_t* skip(const uint32_t* at, const uint32_t* end) {
    const size_t length = length_at(at);
    if (length - 1 >= static_cast<size_t>(end - at)) [[unlikely]] {
      refuse_length(at);
    }
    return at + length;
  }
  [[noreturn, gnu::cold]] static void refuse_place(const Instruction& in);
  /// Where errors are, and new instructions come from. An empty file and line 0 mean nowhere.
  void set_source_location(const SourceLocation& location);
  void leave_source_location() {
    if (source_location_.line) set_source_location({});
  }
  /// The error, with the current instruction and its position.
  Error locate(const Error& error) const;

  // Types

  const SpirvType& type(Id id) { return ids.get<SpirvType>(id, "is not a type"); }
  /// One that values can have.
  const SpirvType& value_type(Id id) {
    const SpirvType& found = type(id);
    if (!found.has_values) [[unlikely]] {
      IdTable::refuse(id, "is not a type that a value can have");
    }
    return found;
  }
  const SpirvType& result_type(const op::Head& in) { return value_type(in.result_type); }
  /// It must be a scalar or a vector of that kind.
  const SpirvType& result_type(const op::Head& in, Number number) {
    const SpirvType& found = type(in.result_type);
    if (found.number != number) [[unlikely]] {
      refuse_number("the result type", number);
    }
    return found;
  }

  // Operands

  [[gnu::always_inline]] const Value& value(Id id) {
    const Definition& found = ids.get(id);
    return found.is_value() ? static_cast<const Value&>(found) : deferred_value(id, found);
  }
  /// It must match the type.
  const Value& value(Id id, const SpirvType& type) {
    const Value& found = value(id);
    if (found.type != &type) [[unlikely]] {
      if (!matches(*found.type, type)) IdTable::refuse(id, "has the wrong type");
    }
    return found;
  }
  /// Of a value whose type is a leaf.
  const Operand& operand(const Value& value) {
    if (value.tag == Leaf::kTag) [[likely]] {
      return static_cast<const Leaf&>(value).operand;
    }
    const auto* known = value.as<ConstantLeaf>();
    return known && known->function == &builder_->function() ? known->operand
                                                             : emit_constant(value);
  }
  const Operand& operand(Id id, const SpirvType& type) { return operand(value(id, type)); }
  /// A scalar or a vector of that kind.
  const Value& number(Id id, Number kind) {
    const Value& found = value(id);
    if (found.type->number != kind) [[unlikely]] {
      refuse_number(id, kind);
    }
    return found;
  }
  const Operand& operand(Id id, Number kind) { return operand(number(id, kind)); }
  const Operand& operand(Id id, Number kind, unsigned components);
  /// A scalar or a vector of any kind.
  const Operand& any_number(Id id);
  /// The operand as a value of its own, for an instruction that takes no swizzles.
  Def* def(const Operand& operand) {
    return operand.is_whole() ? operand.def() : emit_swizzle(operand);
  }
  Def* condition(Id id) { return def(operand(id, Number::boolean, 1)); }
  /// Converted to 32 bits: an integer as an unsigned one.
  Def* uint32(Id id, unsigned components = 1);
  Def* float32(Id id, unsigned components = 1);

  /// A constant integer scalar, zero-extended.
  uint64_t constant(Id id);
  [[gnu::noinline]] uint32_t constant32(Id id);
  Scope scope(Id id);

  // Results

  template <typename T, typename... Fields>
  T* make(const SpirvType& type, Fields&&... fields) {
    return new (scratch.allocate(sizeof(T)))
        T{{{T::kTag}, &type}, static_cast<Fields&&>(fields)...};
  }
  const Leaf* leaf(const SpirvType& type, const Operand& operand) {
    require(operand.shape() == type.shape && type.is_leaf(),
            "the result type does not suit the operands");
    return make<Leaf>(type, operand);
  }
  void define(const op::Head& in, const SpirvType& type, const Operand& operand) {
    ids.define(in.result, leaf(type, operand));
  }
  void define(const op::Head& in, const Operand& operand) { define(in, result_type(in), operand); }
  /// A pointer, an image or a sampler takes on the result's decorations.
  void define(const op::Head& in, const Value& value) {
    const Id id = in.result;
    if (!ids.annotations(id).empty()) [[unlikely]] {
      if (value.tag >= Definition::Tag::pointer) return ids.define(id, &decorated(id, value));
    }
    ids.define(id, &value);
  }

  /// A result that no instruction with a meaning may use.
  void define_inert(const op::Head& in) {
    static constexpr Definition kInert{Definition::Tag::inert};
    ids.define(in.result, &kInert);
  }
  /// Leaves a global instruction to be translated when its result is used.
  Deferred& defer(const op::Head& in) {
    auto* deferred = scratch.make<Deferred>(Deferred{{Deferred::kTag}, position_});
    ids.define(in.result, deferred);
    return *deferred;
  }

  /// Gives the builder the flags that hold for this instruction, on floats of that width.
  void follow_float_rules(const op::Head& in, unsigned bits) {
    const MathFlags usual = module.float_rules[bits / 32];
    const MathFlags rules =
        ids.has_fast_math_mode(in.result) ? fast_math_rules(in.result, usual) : usual;
    builder_->set_math_flags(rules | (ids.math_flags(in.result) & ~kWrapFlags));
  }
  void follow_integer_rules(const op::Head& in) {
    builder_->set_math_flags(ids.math_flags(in.result) & kMathPermissions);
  }
  /// One of those two, if the type is of floats or of integers.
  void follow_rules(const op::Head& in, const SpirvType& type) {
    if (type.number == Number::real) follow_float_rules(in, type.shape.bits);
    if (type.number == Number::integer) follow_integer_rules(in);
  }

  /// Whether a value of one type can stand for one of the other. Names and layouts don't count.
  [[gnu::noinline]] bool matches(const SpirvType& a, const SpirvType& b);
  /// Counts work on that many parts of aggregates against the limit.
  void expand(uint64_t part_count);

  // What each instruction needs comes first, where the code to reach it is shortest.
  Arena scratch;
  IdTable ids;
  const Words words;
  const Options& options;
  ModuleFacts module{scratch};
  FunctionState function;
  /// The functions that are needed, in the order in which they are translated.
  ArenaVector<SpirvFunction*> needed_functions{scratch};
  ArenaVector<CallEdge> calls{scratch};
  ArenaVector<LateInitializer> late_initializers{scratch};
  /// By the id of a type. It outlasts a reading of the module.
  std::map<Id, MergedTraits> merged_traits;
  /// Whether code was emitted with traits that have grown since.
  bool must_read_again = false;

 private:
  static constexpr MathFlags kWrapFlags = MathFlags::no_signed_wrap | MathFlags::no_unsigned_wrap;

  [[noreturn, gnu::cold]] void refuse_length(const uint32_t* at);
  [[noreturn, gnu::cold]] static void refuse_number(Id id, Number wanted);
  [[noreturn, gnu::cold]] static void refuse_number(std::string_view what, Number wanted);
  [[gnu::noinline]] const Value& deferred_value(Id id, const Definition& definition);
  [[gnu::noinline]] const Operand& emit_constant(const Value& value);
  [[gnu::noinline]] Def* emit_swizzle(const Operand& operand);
  [[gnu::noinline]] const Value& decorated(Id id, const Value& value);
  [[gnu::noinline]] MathFlags fast_math_rules(Id id, MathFlags usual) const;

  std::unique_ptr<Shader> shader_;
  std::optional<Builder> builder_;
  const uint32_t* position_ = nullptr;
  SourceLocation source_location_;
  uint64_t expansion_ = 0;
  unsigned deferred_depth_ = 0;
  // Most modules need no more scratch memory than this.
  alignas(Arena::kAlignment) std::byte first_scratch_[24 << 10];
};

/// Whether an instruction that ends a block only demotes the invocation, which then runs on.
inline bool exit_demotes(const Translator& t, spv::Op exit) {
  return (exit == spv::Op::Kill && t.options.demotion != Demotion::never) ||
         (exit == spv::Op::TerminateInvocation &&
          t.options.demotion == Demotion::kill_and_terminate);
}

/// What an FPFastMathMode mask leaves to be kept.
MathFlags float_rules_of(uint32_t fast_math_mode);

}  // namespace nirvana::spirv
