// The context that each handler gets.
//
// A Translator owns the shader in the making and the parts that remember what has been read. Each
// part has a header of its own. The Translator itself knows which instruction is being read, looks
// up operands and defines results. A lookup checks the id's kind, type and scope, and refuses the
// module if one is wrong, so a handler need not check these again.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "nirvana/builder.h"
#include "nirvana/spirv.h"
#include "spirv/reader/module/call_graph.h"
#include "spirv/reader/module/globals.h"
#include "spirv/reader/module/id_table.h"
#include "spirv/reader/module/preamble.h"

namespace nirvana::spirv {

struct MergedPointers;

/// The function that is being translated.
struct FunctionState {
  const SpirvFunction* source = nullptr;
  /// The pointer through which it returns a value, or null.
  const Pointer* result = nullptr;
  /// Whether the code being emitted runs on one edge from the current block, and not in it.
  bool is_on_edge = false;
};

class Translator {
 public:
  Translator(Words module, const Options& options, MergedPointers& merged_pointers);
  Translator(const Translator&) = delete;
  Translator& operator=(const Translator&) = delete;

  // The parts

  Words words() const { return words_; }
  const Options& options() const { return options_; }
  /// Memory that lasts until the translation ends.
  Arena& scratch() { return scratch_; }
  Preamble& preamble() { return preamble_; }
  const Preamble& preamble() const { return preamble_; }
  IdTable& ids() { return ids_; }
  const IdTable& ids() const { return ids_; }
  Globals& globals() { return globals_; }
  CallGraph& call_graph() { return call_graph_; }
  FunctionState& function() { return function_; }
  MergedPointers& merged_pointers() { return merged_pointers_; }

  // The output

  Shader& shader() { return *shader_; }
  std::unique_ptr<Shader> take_shader() { return std::move(shader_); }
  Stage stage() const { return shader_->stage(); }
  bool is_kernel() const { return stage() == Stage::kernel; }
  /// As the options say, unless an execution mode has overridden that.
  Buffers buffers() const { return buffers_; }
  void reach_buffers_through_derefs() { buffers_ = Buffers::derefs; }

  /// Emits into that function from now on.
  void start_emitting(Function& target);
  Builder& builder() { return *builder_; }

  // Instructions

  /// Calls the handler of the instruction at that word. Errors are then about that instruction.
  void translate(const uint32_t* at, const Handling& handling) {
    position_ = at;
    handling.dispatch(*this, at, handling);
  }
  /// The operands of an instruction that has no handler of its own. Errors are then about it.
  template <typename Form>
  Form read(const uint32_t* at) {
    position_ = at;
    return op::decode<Form>(at);
  }
  op::Head read_head(const uint32_t* at) {
    position_ = at;
    return head_of(at);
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
  [[noreturn, gnu::cold]] void refuse_place(const uint32_t* at);
  /// Takes the OpLine or DebugLine that tells where the following code comes from, or null. It is
  /// read only if the options ask for locations, or when an error needs one.
  void set_line(const uint32_t* at) {
    line_ = at;
    if (options_.keep_source_locations) follow_line();
  }
  void leave_source_location() {
    if (line_) set_line(nullptr);
  }
  /// The error, with the current instruction and its position.
  Error locate(const Error& error);

  // Types

  const SpirvType& type(Id id) { return ids_.get<SpirvType>(id, "is not a type"); }
  /// A type that values can have.
  const SpirvType& value_type(Id id) {
    const SpirvType& found = type(id);
    if (!found.has_values) [[unlikely]] {
      IdTable::refuse(id, "is not a type that a value can have");
    }
    return found;
  }
  const SpirvType& result_type(const op::Head& in) { return value_type(in.result_type); }
  /// The result type, which must be a scalar or a vector of that kind of number.
  const SpirvType& result_type(const op::Head& in, Number number) {
    const SpirvType& found = type(in.result_type);
    if (found.number != number) [[unlikely]] {
      refuse_number("the result type", number);
    }
    return found;
  }

  // Operands

  [[gnu::always_inline]] const Value& value(Id id) {
    const Definition& found = ids_.get(id);
    return found.is_value() ? static_cast<const Value&>(found) : deferred_value(id, found);
  }
  /// A value that must match the type.
  const Value& value(Id id, const SpirvType& type) {
    const Value& found = value(id);
    if (found.type != &type && !found.type->has_same_numbers(type)) [[unlikely]] {
      if (!matches(*found.type, type)) IdTable::refuse(id, "has the wrong type");
    }
    return found;
  }
  /// What an ALU instruction reads of a value whose type is a leaf. A constant is emitted here.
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
  /// An operand that is converted to 32 bits. An integer counts as unsigned.
  Def* uint32(Id id, unsigned components = 1);
  Def* float32(Id id, unsigned components = 1);

  /// A constant integer scalar, zero-extended.
  uint64_t constant(Id id);
  [[gnu::noinline]] uint32_t constant32(Id id);
  Scope scope(Id id);

  // Results

  template <typename T, typename... Fields>
  T* make(const SpirvType& type, Fields&&... fields) {
    return new (scratch_.allocate(sizeof(T)))
        T{{{T::kTag}, &type}, static_cast<Fields&&>(fields)...};
  }
  const Leaf* leaf(const SpirvType& type, const Operand& operand) {
    require(operand.shape() == type.shape && type.is_leaf(),
            "the result type does not suit the operands");
    return make<Leaf>(type, operand);
  }
  void define(const op::Head& in, const SpirvType& type, const Operand& operand) {
    ids_.define(in.result, leaf(type, operand));
  }
  void define(const op::Head& in, const Operand& operand) { define(in, result_type(in), operand); }
  /// A pointer, an image or a sampler takes on the result's decorations.
  void define(const op::Head& in, const Value& value) {
    const Id id = in.result;
    const bool is_decorated = value.is_reference() && !ids_.annotations(id).empty();
    ids_.define(id, is_decorated ? &decorated(id, value) : &value);
  }

  /// Defines a result that is no value, such as that of a call to a void function.
  void define_inert(const op::Head& in) {
    static constexpr Definition kInert{Definition::Tag::inert};
    ids_.define(in.result, &kInert);
  }
  /// Leaves a global instruction to be translated when its result is used.
  Deferred& defer(const op::Head& in) {
    auto* deferred = scratch_.make<Deferred>(Deferred{{Deferred::kTag}, position_});
    ids_.define(in.result, deferred);
    return *deferred;
  }

  /// Whether a value of one type can stand for one of the other. Names and layouts don't count.
  [[gnu::noinline]] bool matches(const SpirvType& a, const SpirvType& b);
  /// Counts that many steps against kMaxExpansion. Any work that is not in proportion to the
  /// instruction's own length must be counted, or a small module could take very long.
  void expand(uint64_t part_count);

 private:
  [[noreturn, gnu::cold]] void refuse_length(const uint32_t* at);
  [[noreturn, gnu::cold]] static void refuse_number(Id id, Number wanted);
  [[noreturn, gnu::cold]] static void refuse_number(std::string_view what, Number wanted);
  [[gnu::cold]] void follow_line();
  [[gnu::noinline]] const Value& deferred_value(Id id, const Definition& definition);
  [[gnu::noinline]] const Operand& emit_constant(const Value& value);
  [[gnu::noinline]] Def* emit_swizzle(const Operand& operand);
  [[gnu::noinline]] const Value& decorated(Id id, const Value& value);

  // What each instruction needs comes first, where the code to reach it is shortest.
  Arena scratch_;
  const Words words_;
  const Options& options_;
  Preamble preamble_;
  IdTable ids_;
  Globals globals_{scratch_};
  CallGraph call_graph_{scratch_};
  FunctionState function_;
  MergedPointers& merged_pointers_;
  Buffers buffers_;
  std::unique_ptr<Shader> shader_;
  std::optional<Builder> builder_;
  const uint32_t* position_ = nullptr;
  const uint32_t* line_ = nullptr;
  uint64_t expansion_ = 0;
  unsigned deferred_depth_ = 0;
  // Most modules need no more scratch memory than this.
  alignas(Arena::kAlignment) std::byte first_scratch_[24 << 10];
};

/// Whether an instruction that ends a block only demotes the invocation, which then runs on.
inline bool exit_demotes(const Translator& t, spv::Op exit) {
  return (exit == spv::Op::Kill && t.options().demotion != Demotion::never) ||
         (exit == spv::Op::TerminateInvocation &&
          t.options().demotion == Demotion::kill_and_terminate);
}

}  // namespace nirvana::spirv
