// A shader and its functions.
#pragma once

#include <bitset>
#include <cstdint>
#include <span>
#include <string_view>

#include "nirvana/address_format.h"
#include "nirvana/arena.h"
#include "nirvana/control_flow.h"
#include "nirvana/records.h"
#include "nirvana/type.h"
#include "nirvana/variable.h"

namespace nirvana {

class Shader;
struct AluDeclaration;
struct IntrinsicDeclaration;

constexpr bool is_ray_tracing(Stage stage) {
  return stage == Stage::raygen || stage == Stage::any_hit || stage == Stage::closest_hit ||
         stage == Stage::miss || stage == Stage::intersection || stage == Stage::callable;
}

class NIRVANA_API Function : public ListNode<Function> {
  static const Block* block_before(const Block& block) { return block.prev_block(); }
  static const Instr* first_instr_from(const Block* block);
  static const Instr* instr_after(const Instr& instr) {
    return instr.next() ? instr.next() : first_instr_from(instr.block()->next_block());
  }

 public:
  Shader& shader() { return *shader_; }
  const Shader& shader() const { return *shader_; }
  std::string_view name() const { return name_; }
  /// Unique in the shader, and below Shader::function_count().
  uint32_t index() const { return index_; }
  /// What load_param reads.
  std::span<const Shape> params() const { return params_; }

  /// Whether other modules may call it.
  bool is_exported() const { return is_exported_; }
  void set_exported(bool exported) { is_exported_ = exported; }
  /// Whether Shader::remove_function() has taken it out, and with it its instructions.
  bool is_removed() const { return is_removed_; }
  Control control() const { return control_; }
  void set_control(Control control) { control_ = control; }

  /// Without a body it is only declared, and is linked in later.
  bool has_body() const { return !body_.empty(); }
  /// Gives it a body of one empty block.
  void add_body();
  CfList& body() { return body_; }
  const CfList& body() const { return body_; }
  Block* start_block() { return body_.first_block(); }
  const Block* start_block() const { return body_.first_block(); }
  ListView<Variable> locals() { return locals_.view(); }
  ListView<const Variable> locals() const { return locals_.view(); }
  Variable* add_local(const Type* type, std::string_view name = {});

  /// In the order of the text.
  BlockRange<Block> blocks() { return {start_block(), nullptr}; }
  BlockRange<const Block> blocks() const { return {start_block(), nullptr}; }
  auto blocks_reversed() { return Walk<Block, block_before>(body_.last_block()); }
  auto blocks_reversed() const { return Walk<const Block, block_before>(body_.last_block()); }
  /// All instructions, in the order of the text. The loop's body may remove the current one, and
  /// insert code around it, control flow too. It does not meet that code.
  auto instrs() { return Walk<Instr, instr_after>(unconst(first_instr_from(start_block()))); }
  auto instrs() const { return Walk<const Instr, instr_after>(first_instr_from(start_block())); }

  /// An analysis takes a const function, and so its answers are const. Whoever may change the
  /// function gets one of its blocks, instructions or values back for changing with this.
  template <typename Part>
  Part* edit(const Part* part) {
    return unconst(part);
  }

  /// The sizes for side tables by index.
  uint32_t instr_count() const { return instr_count_; }
  uint32_t block_count() const { return block_count_; }
  /// Numbers instructions and blocks in the order of the text, without gaps.
  void renumber();

 private:
  friend class Builder;
  friend class ControlFlowEditor;
  friend class Shader;
  Function() = default;

  Shader* shader_ = nullptr;
  std::string_view name_;
  std::span<const Shape> params_;
  CfList body_{nullptr};
  List<Variable> locals_;
  uint32_t index_ = 0;
  uint32_t instr_count_ = 0;
  uint32_t block_count_ = 0;
  bool is_exported_ = false;
  bool is_removed_ = false;
  Control control_ = Control::none;
};

struct SourceLocation {
  std::string_view file;
  uint32_t line = 0;
  uint32_t column = 0;

  bool operator==(const SourceLocation&) const = default;
};

/// The format of a printf intrinsic. Strings that it prints follow the format, each after a zero.
struct PrintfFormat {
  std::string_view text;
  std::span<const uint32_t> argument_sizes;
};

/// A specialization constant that the module declared.
struct SpecConstant {
  uint32_t id = 0;
  std::string_view name;
  BaseType type = BaseType::void_;
  uint64_t default_bits = 0;
  /// An `open` constant is read by load_spec_constant, whose spec_idx is its place in the shader's
  /// list. The code holds the value of any other: the one that the caller has `set`, or the default
  /// that the translator has `assumed` without being told to.
  SpecState state = SpecState::assumed;
};

/// Owns all that is in it. Separate shaders share nothing, and are safe on separate threads.
class NIRVANA_API Shader {
 public:
  /// expected_bytes is a guess at the memory that it will need.
  explicit Shader(Stage stage, size_t expected_bytes = 0);
  Shader(const Shader&) = delete;
  Shader& operator=(const Shader&) = delete;

  Stage stage() const { return info_.stage; }
  ShaderInfo& info() { return info_; }
  const ShaderInfo& info() const { return info_; }
  std::string_view name() const { return name_; }
  void set_name(std::string_view name) { name_ = arena_.copy(name); }
  Arena& arena() { return arena_; }
  const Arena& arena() const { return arena_; }
  TypeTable& types() { return types_; }
  const TypeTable& types() const { return types_; }

  /// What a pointer into that memory is, as a value.
  AddressFormat address_format(Mode modes) const {
    if (info_.kernel_pointer_bits) [[unlikely]] {
      return kernel_address_format(modes);
    }
    switch (modes) {
      case Mode::ubo: return info_.ubo_format;
      case Mode::ssbo: return info_.ssbo_format;
      case Mode::constant: return info_.constant_format;
      case Mode::push_const: return info_.push_const_format;
      case Mode::shared: return info_.shared_format;
      case Mode::task_payload: return info_.task_payload_format;
      case Mode::shader_temp:
      case Mode::function_temp: return info_.temp_format;
      default: break;
    }
    return has(modes, Mode::global | Mode::constant) ? info_.global_format
                                                     : AddressFormat::offset32;
  }
  /// The shape of a deref into that memory.
  Shape pointer_shape(Mode modes) const { return shape_of(address_format(modes)); }
  static constexpr Shape shape_of(AddressFormat format) {
    return kPointerShapes[static_cast<unsigned>(format)];
  }
  /// The shape of vulkan_resource_index for a descriptor of that type.
  Shape resource_index_shape(DescriptorType type) const {
    if (type == DescriptorType::acceleration_structure) return {1, 32};
    return nirvana::info_of(type == DescriptorType::ubo ? info_.ubo_format : info_.ssbo_format)
        .resource_index;
  }

  /// The globals.
  ListView<Variable> variables() { return variables_.view(); }
  ListView<const Variable> variables() const { return variables_.view(); }
  /// A function_temp variable needs its function. The name is copied.
  Variable* add_variable(Mode mode, const Type* type, std::string_view name = {},
                         Function* function = nullptr);
  /// Gives a variable another mode or function. The caller mends its derefs.
  void move_variable(Variable& variable, Mode mode, Function* function = nullptr);
  /// No deref may still name it.
  void remove_variable(Variable& variable);
  uint32_t variable_count() const { return variable_count_; }

  ListView<Function> functions() { return functions_.view(); }
  ListView<const Function> functions() const { return functions_.view(); }
  /// Declares a function. The name and the parameters are copied.
  Function* add_function(std::string_view name, std::span<const Shape> params = {});
  /// No call may still name it.
  void remove_function(Function& function);
  uint32_t function_count() const { return function_count_; }
  /// The calls in all functions, in the order in which they were made. It takes no walk over the
  /// code.
  std::span<Call* const> calls();
  /// False if no copy_deref has ever been made in it.
  bool may_have_copies() const { return may_have_copies_; }
  /// Null in a library of functions.
  Function* entry_point() { return entry_point_; }
  const Function* entry_point() const { return entry_point_; }
  void set_entry_point(Function* function) { entry_point_ = function; }

  /// Whether the target lacks an ALU operation. See lower_lacked_ops in passes/emulate.h.
  bool lacks(Op op) const { return !is_declared(op) && lacked_ops_[static_cast<size_t>(op)]; }
  bool lacks_any() const { return lacked_ops_.any(); }
  /// A target that lacks ffma also lacks ffma_weak.
  void set_lacks(Op op, bool lacked = true);
  const std::bitset<kOpCount>& lacked_ops() const { return lacked_ops_; }
  void set_lacked_ops(const std::bitset<kOpCount>& ops) { lacked_ops_ = ops; }

  /// Adds an operation of the back end's own, as declared_ops.h describes.
  Op declare(const AluDeclaration& declaration);
  IntrinsicOp declare(const IntrinsicDeclaration& declaration);
  /// In the order of their numbers, which follow those of the built-in operations.
  std::span<const OpInfo* const> declared_alu_ops() const { return declared_alu_ops_; }
  std::span<const IntrinsicInfo* const> declared_intrinsics() const { return declared_intrinsics_; }
  /// These describe any operation, built in or declared.
  const OpInfo& info_of(Op op) const {
    return is_declared(op) ? *declared_alu_ops_[static_cast<size_t>(op) - kOpCount]
                           : nirvana::info_of(op);
  }
  const IntrinsicInfo& info_of(IntrinsicOp op) const {
    return is_declared(op) ? *declared_intrinsics_[static_cast<size_t>(op) - kIntrinsicCount]
                           : nirvana::info_of(op);
  }

  /// The file's name is copied, unless it is that of the last location.
  LocationId add_source_location(SourceLocation location);
  const SourceLocation& source_location(LocationId id) const {
    return source_locations_[static_cast<uint32_t>(id) - 1];
  }
  /// The location with the id 1 comes first.
  std::span<const SourceLocation> source_locations() const { return source_locations_; }

  /// Copies the format. Returns its fmt_idx, which counts from one.
  uint32_t add_printf_format(PrintfFormat format);
  std::span<const PrintfFormat> printf_formats() const { return printf_formats_; }

  /// Copies the name.
  void add_spec_constant(SpecConstant constant);
  std::span<SpecConstant> spec_constants() { return spec_constants_; }
  std::span<const SpecConstant> spec_constants() const { return spec_constants_; }

  /// What the SPIR-V module declared, which is all that a module written from this shader may use.
  /// Capabilities go by SPIR-V's numbers. An extension's name is copied.
  void add_spirv_capability(uint32_t capability) { spirv_capabilities_.push_back(capability); }
  std::span<const uint32_t> spirv_capabilities() const { return spirv_capabilities_; }
  void add_spirv_extension(std::string_view name) {
    spirv_extensions_.push_back(arena_.copy(name));
  }
  std::span<const std::string_view> spirv_extensions() const { return spirv_extensions_; }

 private:
  friend class Builder;

  AddressFormat kernel_address_format(Mode modes) const;
  List<Variable>& list_of(const Variable& variable);

  Arena arena_;
  TypeTable types_{arena_};
  std::string_view name_;
  List<Variable> variables_;
  List<Function> functions_;
  Function* entry_point_ = nullptr;
  uint32_t variable_count_ = 0;
  uint32_t function_count_ = 0;
  /// It keeps those that were removed until calls() is next asked.
  ArenaVector<Call*> calls_{arena_};
  bool may_have_copies_ = false;
  ArenaVector<SourceLocation> source_locations_{arena_};
  ArenaVector<PrintfFormat> printf_formats_{arena_};
  ArenaVector<SpecConstant> spec_constants_{arena_};
  ArenaVector<uint32_t> spirv_capabilities_{arena_};
  ArenaVector<std::string_view> spirv_extensions_{arena_};
  ArenaVector<const OpInfo*> declared_alu_ops_{arena_};
  ArenaVector<const IntrinsicInfo*> declared_intrinsics_{arena_};
  std::bitset<kOpCount> lacked_ops_;
  ShaderInfo info_;
};

/// Whether the instruction is part of its shader: neither it nor its function has been removed.
inline bool is_in_shader(const Instr& instr) {
  return instr.block() && !instr.block()->function()->is_removed();
}

template <typename Visit>
void Variable::for_each_deref(Visit visit) {
  for (Deref* next = last_deref_; next;) {
    Deref& deref = *next;
    next = deref.variable_link().earlier;
    if (is_in_shader(deref)) {
      visit(deref);
    } else {
      deref.unlink_from_variable();
    }
  }
}

}  // namespace nirvana
