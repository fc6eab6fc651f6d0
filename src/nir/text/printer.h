#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "nir/text/listing.h"
#include "nirvana/dominance.h"

namespace nirvana::text {

/// Writes a shader. Its control flow must be sound, but its instructions need not be valid, so
/// that the validator can show them.
class Printer {
 public:
  /// A few words of SPIR-V can stand for any amount of text, through long names and deep types.
  static constexpr size_t kMaxBytes = size_t{112} << 20;

  explicit Printer(const Shader& shader);

  std::string take_text() { return std::move(out_); }
  std::vector<std::vector<Listing::Range>> take_ranges() { return std::move(ranges_); }

 private:
  /// Tells apart the things of one kind that have the same name, or none.
  class Namespace {
   public:
    std::string add(std::string_view name, std::string spelled);

   private:
    std::unordered_map<std::string_view, uint32_t> counts_;
  };

  struct StructNames {
    std::string type;
    std::vector<std::string> members;
  };

  template <typename... Parts>
  void put(const Parts&... parts) {
    ((out_ += parts), ...);
  }
  void put_number(uint64_t number) { out_ += std::to_string(number); }
  void start_line();
  void check_size() const;

  // print_declarations.cpp
  void print_header();
  void name_all();
  void declare_structs();
  void declare_structs_in(const Type* type);
  void print_type(const Type* type);
  void print_variable(const Variable& variable);
  void print_constant(const Constant* constant, const Type* type);
  void print_scalar(uint64_t value, BaseType base);
  void print_signature(const Function& function);
  /// "(name=value, flag)" for the fields that differ between the two records, if any do.
  static std::string attributes(std::span<const FieldInfo> fields, const void* record,
                                const void* defaults);

  // print_body.cpp
  void print_body(const Function& function);
  void number_values(const Function& function);
  void print_block(const Block& block);
  void print_between(const Block& block);
  void print_control(Control control);
  void print_instr(const Instr& instr);
  void print_value(const Def* value, bool as_float = false);
  void print_values(std::span<const Src> sources);
  void print_alu(const Alu& alu);
  void print_deref(const Deref& deref);
  void print_intrinsic(const Intrinsic& intrinsic);
  void print_tex(const Tex& tex);
  void print_phi(const Phi& phi);
  void print_load_const(const LoadConst& load);

  const Shader& shader_;
  std::string out_;
  std::vector<std::vector<Listing::Range>> ranges_;
  unsigned depth_ = 0;

  // Each of these is by index.
  std::vector<std::string> variable_names_;
  std::vector<std::string> function_names_;
  std::vector<StructNames> struct_names_;
  Namespace struct_namespace_;
  std::map<std::pair<const Constant*, const Type*>, size_t> constant_labels_;

  // Of the function that is being written.
  const Function* function_ = nullptr;
  const ControlFlowGraph* graph_ = nullptr;
  std::vector<uint32_t> value_numbers_;
  size_t number_width_ = 0;
};

}  // namespace nirvana::text
