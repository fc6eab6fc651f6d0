#include "nirvana/shader.h"

#include <algorithm>

#include "nir/control_flow_editor.h"
#include "util/error.h"

namespace nirvana {

const Constant* Constant::zero() {
  static constexpr Constant kZero;
  return &kZero;
}

const Constant* Constant::of_values(Arena& arena, std::span<const uint64_t> values) {
  auto* constant = arena.make<Constant>();
  constant->values_ = arena.copy(values);
  return constant;
}

const Constant* Constant::of_elements(Arena& arena, std::span<const Constant* const> elements) {
  auto* constant = arena.make<Constant>();
  constant->elements_ = arena.copy(elements);
  return constant;
}

const Instr* Function::first_instr_from(const Block* block) {
  while (block && block->empty()) block = block->next_block();
  return block ? block->instrs().first() : nullptr;
}

void Function::add_body() { ControlFlowEditor::add_first_block(*this, body_); }

Variable* Function::add_local(const Type* type, std::string_view name) {
  return shader_->add_variable(Mode::function_temp, type, name, this);
}

void Function::renumber() { ControlFlowEditor::renumber(*this); }

Shader::Shader(Stage stage, size_t expected_bytes) : arena_(expected_bytes) { info_.stage = stage; }

List<Variable>& Shader::list_of(const Variable& variable) {
  assert((variable.mode_ == Mode::function_temp) == (variable.function_ != nullptr));
  return variable.function_ ? variable.function_->locals_ : variables_;
}

Variable* Shader::add_variable(Mode mode, const Type* type, std::string_view name,
                               Function* function) {
  auto* variable = new (arena_.allocate(sizeof(Variable))) Variable;
  variable->name_ = arena_.copy(name);
  variable->type_ = type;
  variable->mode_ = mode;
  variable->function_ = function;
  variable->index_ = variable_count_++;
  list_of(*variable).push_back(variable);
  return variable;
}

void Shader::move_variable(Variable& variable, Mode mode, Function* function) {
  remove_variable(variable);
  variable.mode_ = mode;
  variable.function_ = function;
  list_of(variable).push_back(&variable);
}

void Shader::remove_variable(Variable& variable) { list_of(variable).remove(&variable); }

Function* Shader::add_function(std::string_view name, std::span<const Shape> params) {
  auto* function = new (arena_.allocate(sizeof(Function))) Function;
  function->shader_ = this;
  function->name_ = arena_.copy(name);
  function->params_ = arena_.copy(params);
  function->index_ = function_count_++;
  functions_.push_back(function);
  return function;
}

void Shader::remove_function(Function& function) {
  functions_.remove(&function);
  function.is_removed_ = true;
  if (entry_point_ == &function) entry_point_ = nullptr;
}

std::span<Call* const> Shader::calls() {
  const auto removed =
      std::ranges::remove_if(calls_, [](Call* call) { return !is_in_shader(*call); });
  for (size_t count = removed.size(); count != 0; --count) calls_.pop_back();
  return calls_;
}

void Shader::set_lacks(Op op, bool lacked) {
  lacked_ops_.set(static_cast<size_t>(op), lacked);
  if (op == Op::ffma && lacked) set_lacks(Op::ffma_weak);
}

LocationId Shader::add_source_location(SourceLocation location) {
  const SourceLocation* last = source_locations_.empty() ? nullptr : &source_locations_.back();
  if (!last || *last != location) {
    if (constexpr size_t kMost = low_bits(Instr::kLocationBits);
        source_locations_.size() == kMost) {
      fail(ErrorKind::limit, "the shader has over {} source locations", kMost);
    }
    location.file = last && last->file == location.file ? last->file : arena_.copy(location.file);
    source_locations_.push_back(location);
  }
  return static_cast<LocationId>(source_locations_.size());
}

/// Each pointer of a kernel is one address, so that a generic one can lead into any memory.
AddressFormat Shader::kernel_address_format(Mode modes) const {
  const bool is_global = has(modes, Mode::global | Mode::constant | Mode::ubo | Mode::ssbo);
  if (info_.kernel_pointer_bits == 32)
    return is_global ? AddressFormat::global32 : AddressFormat::offset32;
  return is_global ? AddressFormat::global64 : AddressFormat::offset32_as_64;
}

void Shader::add_spec_constant(SpecConstant constant) {
  constant.name = arena_.copy(constant.name);
  spec_constants_.push_back(constant);
}

uint32_t Shader::add_printf_format(PrintfFormat format) {
  printf_formats_.push_back({arena_.copy(format.text), arena_.copy(format.argument_sizes)});
  return static_cast<uint32_t>(printf_formats_.size());
}

}  // namespace nirvana
