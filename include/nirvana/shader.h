// A shader and its functions.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "nirvana/arena.h"
#include "nirvana/control_flow.h"
#include "nirvana/records.h"
#include "nirvana/type.h"
#include "nirvana/variable.h"

namespace nirvana {

class Shader;

class NIRVANA_API Function : public ListNode<Function> {
  static Block* block_before(const Block& block) { return block.prev_block(); }
  static Instr* first_instr_from(const Block* block);
  static Instr* instr_after(const Instr& instr) {
    return instr.next() ? instr.next() : first_instr_from(instr.block()->next_block());
  }

 public:
  Shader& shader() const { return *shader_; }
  std::string_view name() const { return name_; }
  /// Unique in the shader, and below Shader::function_count().
  uint32_t index() const { return index_; }
  /// What load_param reads.
  std::span<const Shape> params() const { return params_; }

  /// Whether other modules may call it.
  bool is_exported() const { return is_exported_; }
  void set_exported(bool exported) { is_exported_ = exported; }
  Control control() const { return control_; }
  void set_control(Control control) { control_ = control; }

  /// Without a body it is only declared, and is linked in later.
  bool has_body() const { return !body_.empty(); }
  /// Gives it a body of one empty block.
  void add_body();
  CfList& body() const { return const_cast<CfList&>(body_); }
  Block* start_block() const { return body_.first_block(); }
  const List<Variable>& locals() const { return locals_; }
  Variable* add_local(const Type* type, std::string_view name = {});

  /// In the order of the text.
  BlockRange blocks() const { return {start_block(), nullptr}; }
  auto blocks_reversed() const { return Walk<Block, block_before>(body_.last_block()); }
  /// All instructions, in the order of the text. The loop's body may remove the current one, and
  /// insert code around it, control flow too. It does not meet that code.
  auto instrs() const { return Walk<Instr, instr_after>(first_instr_from(start_block())); }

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

/// A specialization constant that the module declared. The code holds only its final value.
struct SpecConstant {
  uint32_t id = 0;
  std::string_view name;
  BaseType type = BaseType::void_;
  uint64_t default_bits = 0;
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

  /// The shape of a deref into that memory.
  Shape pointer_shape(Mode modes) const {
    if (info_.kernel_pointer_bits) return {1, info_.kernel_pointer_bits};
    if (modes == Mode::ubo) return shape_of(info_.ubo_format);
    if (modes == Mode::ssbo) return shape_of(info_.ssbo_format);
    return {1, has(modes, Mode::global | Mode::constant) ? 64U : 32U};
  }
  static constexpr Shape shape_of(AddressFormat format) {
    switch (format) {
      case AddressFormat::index_offset32: return {2, 32};
      case AddressFormat::global64: return {1, 64};
      case AddressFormat::bounded_global64: return {4, 32};
      default: return {1, 32};
    }
  }

  /// The globals.
  const List<Variable>& variables() const { return variables_; }
  /// A function_temp variable needs its function. The name is copied.
  Variable* add_variable(Mode mode, const Type* type, std::string_view name = {},
                         Function* function = nullptr);
  /// Gives a variable another mode or function. The caller mends its derefs.
  void move_variable(Variable& variable, Mode mode, Function* function = nullptr);
  /// No deref may still name it.
  void remove_variable(Variable& variable);
  uint32_t variable_count() const { return variable_count_; }

  const List<Function>& functions() const { return functions_; }
  /// Declares a function. The name and the parameters are copied.
  Function* add_function(std::string_view name, std::span<const Shape> params = {});
  /// No call may still name it.
  void remove_function(Function& function);
  uint32_t function_count() const { return function_count_; }
  /// Null in a library of functions.
  Function* entry_point() const { return entry_point_; }
  void set_entry_point(Function* function) { entry_point_ = function; }

  /// The back end's options: whether the target lacks an ALU operation, so that optimization
  /// lowers it and never makes it.
  bool lacks(Op op) const {
    const auto bit = static_cast<unsigned>(op);
    return (lacked_ops_[bit / 64] >> (bit % 64)) & 1;
  }
  void set_lacks(Op op, bool lacked = true);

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
  std::span<const SpecConstant> spec_constants() const { return spec_constants_; }

 private:
  List<Variable>& list_of(const Variable& variable);

  Arena arena_;
  TypeTable types_{arena_};
  std::string_view name_;
  List<Variable> variables_;
  List<Function> functions_;
  Function* entry_point_ = nullptr;
  uint32_t variable_count_ = 0;
  uint32_t function_count_ = 0;
  ArenaVector<SourceLocation> source_locations_{arena_};
  ArenaVector<PrintfFormat> printf_formats_{arena_};
  ArenaVector<SpecConstant> spec_constants_{arena_};
  std::array<uint64_t, (kOpCount + 63) / 64> lacked_ops_{};
  ShaderInfo info_;
};

}  // namespace nirvana
