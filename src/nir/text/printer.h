#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "nir/changed_fields.h"
#include "nir/text/listing.h"
#include "nir/text/text_buffer.h"
#include "nirvana/dominance.h"

namespace nirvana::text {

/// Writes a shader. Its control flow must be sound, but its instructions need not be valid, so
/// that the validator can show them.
class Printer {
 public:
  /// A few words of SPIR-V can stand for any amount of text, through long names and deep types.
  static constexpr size_t kMaxBytes = size_t{112} << 20;

  /// `ranges`, if given, gets the place of each instruction in the text.
  explicit Printer(const Shader& shader, Listing::Ranges* ranges = nullptr);

  std::string take_text() { return out_.take(); }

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
    (out_.add(parts), ...);
  }
  void put_value(const ValueType& type, uint64_t value);
  template <typename Enum>
  void put_enum(Enum value) {
    put_value({ValueType::Kind::enumeration, &enum_info(value)}, static_cast<uint64_t>(value));
  }
  void start_line();
  void check_size() const;

  // print_declarations.cpp
  void print_header();
  void name_all();
  void declare_structs();
  void declare_structs_in(const Type* type);
  void print_type(const Type* type);
  void print_new_type(const Type* type);
  void print_variable(const Variable& variable);
  void print_constant(const Constant* constant, const Type* type);
  void print_scalar(uint64_t value, BaseType base);
  void print_signature(const Function& function);
  void print_field(const FieldInfo& field, const void* record);
  /// Prints "name=value, flag" for the fields that differ between the two records, with `opening`
  /// before the first. Returns whether there was one.
  template <typename Record>
  bool print_attributes(std::string_view opening, const Record& record,
                        const Record& defaults = {}) {
    bool any = false;
    for_each_changed_field(record, defaults, [&](const FieldInfo& field) {
      put(std::exchange(any, true) ? ", " : opening, field.name);
      if (field.type.kind == ValueType::Kind::boolean) return;
      put(std::string_view(field.count == 1 ? "=" : "=["));
      print_field(field, &record);
      if (field.count != 1) put(']');
    });
    return any;
  }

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
  template <typename Show>
  void print_components(const LoadConst& load, Show show);
  void print_load_const(const LoadConst& load);

  const Shader& shader_;
  TextBuffer out_;
  Listing::Ranges* ranges_;
  unsigned depth_ = 0;

  // Each of these is by index.
  std::vector<std::string> variable_names_;
  std::vector<std::string> function_names_;
  std::vector<StructNames> struct_names_;
  /// The text of each type that has been printed.
  std::vector<std::string> type_texts_;
  Namespace struct_namespace_;
  std::map<std::pair<const Constant*, const Type*>, size_t> constant_labels_;

  // Of the function that is being written.
  const Function* function_ = nullptr;
  const ControlFlowGraph* graph_ = nullptr;
  std::vector<uint32_t> value_numbers_;
  size_t number_width_ = 0;
};

}  // namespace nirvana::text
