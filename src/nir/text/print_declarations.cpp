// Prints what stands outside of functions' bodies.

#include <algorithm>

#include "nir/text/op_declarations.h"
#include "nir/text/printer.h"
#include "nir/text/spelling.h"
#include "nirvana/text.h"
#include "util/error.h"

namespace nirvana {
namespace text {
namespace {

/// A constant with more leaves gets a label, so that sharing it does not multiply its text.
constexpr uint32_t kMostLeavesWithoutLabel = 64;
/// Deeper code is indented no further, which keeps the text's size linear.
constexpr unsigned kDeepestIndent = 32;

/// Gives " (a, b)" for the items that apply, or nothing.
std::string optional_list(std::initializer_list<std::pair<bool, std::string>> items) {
  std::string text;
  for (const auto& [applies, item] : items) {
    if (applies) text += (text.empty() ? " (" : ", ") + item;
  }
  return text.empty() ? text : text + ')';
}

/// A member whose name does not single it out also gets its index.
std::vector<std::string> member_names(const Type& type) {
  std::vector<std::string_view> sorted(type.length());
  std::ranges::transform(type.members(), sorted.begin(), &Member::name);
  std::ranges::sort(sorted);
  std::vector<std::string> names;
  names.reserve(type.length());
  for (const Member& member : type.members()) {
    const bool is_unique =
        !member.name.empty() && std::ranges::equal_range(sorted, member.name).size() == 1;
    names.push_back(spell_name(member.name));
    if (!is_unique) names.back() += '#' + std::to_string(names.size() - 1);
  }
  return names;
}

}  // namespace

std::string Printer::Namespace::add(std::string_view name, std::string spelled) {
  const uint32_t earlier = counts_[name]++;
  if (earlier || name.empty()) spelled += '#' + std::to_string(earlier);
  return spelled;
}

Printer::Printer(const Shader& shader, Listing::Ranges* ranges)
    : shader_(shader), ranges_(ranges), type_texts_(shader.types().count()) {
  name_all();
  print_header();
  for (const std::string& line : spell_op_declarations(shader)) put(line, '\n');
  declare_structs();
  for (const Variable& variable : shader.variables()) print_variable(variable);
  for (const Function& function : shader.functions()) print_signature(function);
  for (const Function& function : shader.functions()) {
    if (function.has_body()) print_body(function);
  }
}

void Printer::start_line() {
  check_size();
  put(Spaces{size_t{4} * std::min(depth_, kDeepestIndent)});
}

void Printer::check_size() const {
  if (out_.size() > kMaxBytes) {
    fail(ErrorKind::limit, "the shader's text is longer than {} MiB", kMaxBytes >> 20);
  }
}

void Printer::name_all() {
  Namespace variables;
  Namespace functions;
  variable_names_.resize(shader_.variable_count());
  function_names_.resize(shader_.function_count());
  const auto name_variables = [&](ListView<const Variable> list) {
    for (const Variable& variable : list) {
      variable_names_[variable.index()] =
          variables.add(variable.name(), spell_name(variable.name()));
    }
  };
  name_variables(shader_.variables());
  for (const Function& function : shader_.functions()) {
    function_names_[function.index()] = functions.add(function.name(), spell_name(function.name()));
    name_variables(function.locals());
  }
}

void Printer::print_header() {
  put("shader: ", name_of(shader_.stage()), '\n');
  if (!shader_.name().empty()) put("name: ", spell_name(shader_.name()), '\n');
  for_each_changed_field(shader_.info(), {.stage = shader_.stage()}, [&](const FieldInfo& field) {
    put(field.name, ": ");
    print_field(field, &shader_.info());
    put('\n');
  });
  const auto print_list = [&](std::string_view key, const auto& items, auto spell_item) {
    for (const auto& item : items) put(&item == items.data() ? key : ", ", spell_item(item));
    if (!items.empty()) put('\n');
  };
  print_list("spirv_capabilities: ", shader_.spirv_capabilities(),
             [](uint32_t number) { return std::to_string(number); });
  print_list("spirv_extensions: ", shader_.spirv_extensions(), spell_name);
  bool lacks_any = false;
  for (unsigned i = 0, count = shader_.lacks_any() ? kOpCount : 0; i < count; ++i) {
    if (!shader_.lacks(static_cast<Op>(i))) continue;
    put(std::string_view(std::exchange(lacks_any, true) ? ", " : "lacks: "), kOpInfos[i].name);
  }
  if (lacks_any) put('\n');
  for (const SpecConstant& constant : shader_.spec_constants()) {
    start_line();
    put(format("spec_constant: {}, {}, {} = ", constant.id, name_of(constant.type),
               quoted(constant.name)));
    print_scalar(constant.default_bits, constant.type);
    if (constant.state != SpecState::assumed) put(" (", name_of(constant.state), ')');
    put('\n');
  }
  for (const PrintfFormat& printf_format : shader_.printf_formats()) {
    start_line();
    put("printf_format: ", quoted(printf_format.text));
    for (const uint32_t size : printf_format.argument_sizes) put(", ", size);
    put('\n');
  }
}

void Printer::declare_structs() {
  struct_names_.resize(shader_.types().count());
  for (const Variable& variable : shader_.variables()) declare_structs_in(variable.type());
  for (const Function& function : shader_.functions()) {
    if (!function.has_body()) continue;
    for (const Variable& variable : function.locals()) declare_structs_in(variable.type());
    for (const Instr& instr : function.instrs()) {
      const Deref* deref = instr.as<Deref>();
      if (deref && !deref->type()->is_value()) declare_structs_in(deref->type());
    }
  }
}

void Printer::declare_structs_in(const Type* type) {
  type = type->without_arrays();
  if (!type->is_struct() || !struct_names_[type->index()].type.empty()) return;
  for (const Member& member : type->members()) declare_structs_in(member.type);

  const std::string_view name = type->name();
  const bool is_reserved = name == kCmatKeyword || find_type_word(name);
  StructNames& names = struct_names_[type->index()];
  names.type = struct_namespace_.add(name, is_reserved ? quoted(name) : spell_name(name));
  names.members = member_names(*type);
  const StructInfo info = type->struct_info();
  put("decl_type struct ", names.type,
      optional_list({{info.block, "block"}, {info.packed, "packed"}}), " {\n");
  for (uint32_t i = 0; i < type->length(); ++i) {
    const Member& member = type->members()[i];
    check_size();
    put("    ");
    print_type(member.type);
    put(' ', names.members[i]);
    bool has_list = false;
    const auto attribute = [&](std::string_view key, const auto& value) {
      put(std::string_view(std::exchange(has_list, true) ? ", " : " ("), key, '=', value);
    };
    if (member.offset != -1) attribute("offset", member.offset);
    if (member.access != Access::none) attribute("access", spell(member.access));
    if (member.spec_dimensions) attribute("spec_dimensions", uint32_t{member.spec_dimensions});
    if (member.length_spec_id) attribute("length_spec_id", member.length_spec_id);
    put(std::string_view(has_list ? ")\n" : "\n"));
  }
  put("}\n");
}

void Printer::print_type(const Type* type) {
  std::string& known = type_texts_[type->index()];
  if (!known.empty()) return put(known);
  const size_t start = out_.size();
  print_new_type(type);
  known = out_.from(start);
}

void Printer::print_new_type(const Type* type) {
  const Type& inner = *type->without_arrays();
  if (inner.is_struct()) {
    put(struct_names_[inner.index()].type);
  } else if (inner.kind() == TypeKind::cmat) {
    const CmatInfo cmat = inner.cmat();
    put(format("{}<{}, {}, {}, {}, {}>", kCmatKeyword, name_of(cmat.element), name_of(cmat.scope),
               cmat.rows, cmat.columns, name_of(cmat.use)));
  } else {
    put(type_word(inner));
    if (inner.stride() || inner.row_major()) {
      put(format("<stride={}{}>", inner.stride(), inner.row_major() ? ", row_major" : ""));
    }
  }
  for (; type->is_array(); type = type->element()) {
    put('[');
    if (type->length()) put(type->length());
    if (type->stride())
      put(std::string_view(type->length() ? ", " : ""), "stride=", type->stride());
    put(']');
  }
}

void Printer::put_value(const ValueType& type, uint64_t value) {
  if (type.kind == ValueType::Kind::unsigned_) return put(value);
  const std::string_view word = type.enumeration ? type.enumeration->text_of(value) : "";
  word.empty() ? put(spell(type, value)) : put(word);
}

void Printer::print_field(const FieldInfo& field, const void* record) {
  const bool is_mask = field.bytes == sizeof(uint64_t);
  for (unsigned i = 0; i < field.count; ++i) {
    if (i) put(", ");
    is_mask ? put(Hex{field.get(record, i)}) : put_value(field.type, field.get(record, i));
  }
}

void Printer::print_variable(const Variable& variable) {
  start_line();
  put("decl_var ", name_of(variable.mode()), ' ');
  print_type(variable.type());
  put(' ', variable_names_[variable.index()]);
  if (print_attributes(" (", variable.data())) put(')');
  std::string_view separator = " members (";
  for (const VariableData& member : variable.members()) {
    put(std::exchange(separator, ", "), '(');
    print_attributes("", member);
    put(')');
  }
  if (!variable.members().empty()) put(')');
  if (variable.initializer()) {
    put(" = ");
    print_constant(variable.initializer(), variable.type());
  } else if (variable.pointer_initializer()) {
    put(" = &", variable_names_[variable.pointer_initializer()->index()]);
  }
  for (const Relocation& relocation : variable.relocations()) {
    check_size();
    put(&relocation == variable.relocations().data() ? " relocations (" : ", ",
        std::to_string(relocation.offset), " = &", variable_names_[relocation.target->index()]);
    if (relocation.addend) put(" + ", std::to_string(relocation.addend));
  }
  if (!variable.relocations().empty()) put(')');
  put('\n');
}

void Printer::print_constant(const Constant* constant, const Type* type) {
  check_size();
  if (constant->is_zero()) return put("null");
  if (!type->is_vector() && !type->is_aggregate()) {
    return print_scalar(constant->value(0), type->base());
  }
  if (type->leaf_count() > kMostLeavesWithoutLabel) {
    const auto [label, is_new] =
        constant_labels_.insert({{constant, type}, constant_labels_.size()});
    put('$', label->second);
    if (!is_new) return;
    put(' ');
  }
  for (uint32_t i = 0; i < type->length(); ++i) {
    put(i ? ", " : "{");
    if (type->is_vector()) {
      print_scalar(constant->value(i), type->base());
    } else {
      print_constant(constant->element(i), type->child(i));
    }
  }
  put('}');
}

void Printer::print_scalar(uint64_t value, BaseType base) {
  switch (unsized(alu_type_of(base))) {
    case AluType::bool_: return put(value ? "true" : "false");
    case AluType::int_: return put(sign_extend(value, bits_of(base)));
    case AluType::float_: return put(spell_float_exactly(value, bits_of(base)));
    default: return is_float(base) ? put(Hex{value}) : put(value);
  }
}

void Printer::print_signature(const Function& function) {
  start_line();
  put("decl_function ", function_names_[function.index()], " (");
  std::string_view separator = "";
  for (const Shape param : function.params()) put(std::exchange(separator, ", "), spell(param));
  put(')',
      optional_list(
          {{&function == shader_.entry_point(), "entrypoint"},
           {function.is_exported(), "exported"},
           {function.control() != Control::none, "control=" + spell(function.control())}}),
      '\n');
}

}  // namespace text

std::string print(const Shader& shader) { return text::Printer(shader).take_text(); }

Listing::Listing(const Shader& shader) : ranges_(shader.function_count()) {
  text_ = text::Printer(shader, &ranges_).take_text();
}

std::string Listing::line_of(const Instr& instr) const {
  const Range range = ranges_[instr.block()->function()->index()][instr.index()];
  std::string line = text_.substr(range.begin, range.end - range.begin);
  if (instr.def()) {
    const size_t padding = line.find(' ');
    line.replace(padding, line.find('%') - padding, 1, ' ');
  }
  return line;
}

std::string Listing::name_of_value(const Instr& instr) const {
  const size_t start =
      text_.find('%', ranges_[instr.block()->function()->index()][instr.index()].begin);
  return text_.substr(start, text_.find(' ', start) - start);
}

}  // namespace nirvana
