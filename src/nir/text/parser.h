#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "nir/checked_builder.h"
#include "nir/text/scanner.h"

namespace nirvana::text {

/// Reads a shader. Its methods throw errors without a position, and parse() adds the scanner's.
class Parser {
 public:
  explicit Parser(Scanner& scanner) : in_(scanner) {}

  std::unique_ptr<Shader> read_shader();

 private:
  template <typename T>
  using ByName = std::unordered_map<std::string, T>;

  struct PointerInitializer {
    Variable* variable;
    std::string target;
    size_t offset;
    /// The relocation that waits for the target. Null for the variable's pointer initializer.
    Relocation* relocation = nullptr;
  };
  struct PhiSource {
    Phi* phi;
    std::string_view block;
    std::string_view value;
    size_t offset;
  };

  // parse_declarations.cpp
  void read_declaration();
  void read_header_line(std::string_view key);
  void read_spec_constant();
  void read_struct();
  Member read_member();
  const Type* read_type();
  const Type* read_element_type();
  const Type* read_cmat_type();
  void read_variable(Function* function);
  const Constant* read_constant(const Type* type);
  const Constant* read_composite(const Type* type);
  void read_relocations(Variable& variable);
  void resolve_pointer_initializers(size_t first);
  Variable* find_variable(const std::string& key) const;
  void read_signature();
  Shape read_shape();
  Control read_control();
  void read_attributes(std::span<const FieldInfo> fields, void* record);
  void read_field(const FieldInfo& field, void* record);
  void check_validity();

  // parse_body.cpp
  void read_body();
  bool read_statement();
  bool read_closing_brace();
  void resolve_phis();
  Instr* read_instr();
  Instr* read_operation(Shape shape);
  LocationId read_location();
  Def* read_value();
  Def* find_value(std::string_view name) const;
  void skip_shown_value();
  Instr* read_alu(Op op, Shape shape);
  Operand read_operand(unsigned components);
  Instr* read_deref(DerefKind kind, Shape shape);
  Deref* read_deref_step(DerefKind kind);
  Deref* read_cast();
  CastInfo read_cast_info();
  uint32_t read_member_index(const Type* type);
  IntrinsicOp read_intrinsic_op();
  Instr* read_intrinsic(Shape shape);
  uint32_t read_write_mask();
  Instr* read_tex(Shape shape);
  Instr* read_call(CallKind kind);
  Instr* read_phi(Shape shape);
  Instr* read_load_const(Shape shape);

  Scanner& in_;
  std::unique_ptr<Shader> shader_;
  ByName<const Type*> structs_;
  std::unordered_map<const Type*, std::unordered_map<std::string_view, uint32_t>> member_indices_;
  ByName<Variable*> globals_;
  ByName<Function*> functions_;
  std::unordered_map<uint64_t, std::pair<const Constant*, const Type*>> labelled_constants_;
  std::vector<PointerInitializer> pointer_initializers_;
  /// Where each instruction, if, variable and function stands, for the validator's findings.
  std::vector<std::pair<const void*, size_t>> offsets_;

  // Of the function that is being read.
  struct Body {
    explicit Body(Function& function) : builder(function) {}

    CheckedBuilder builder;
    ByName<Variable*> locals;
    std::unordered_map<std::string_view, Def*> values;
    std::unordered_map<std::string_view, uint32_t> labels;
    std::vector<PhiSource> phi_sources;
  };
  std::unique_ptr<Body> body_;
};

}  // namespace nirvana::text
