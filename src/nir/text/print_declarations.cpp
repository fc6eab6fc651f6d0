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

bool differs(const FieldInfo& field, const void* record, const void* defaults) {
  for (unsigned i = 0; i < field.count; ++i) {
    if (field.get(record, i) != field.get(defaults, i)) return true;
  }
  return false;
}

std::string field_values(const FieldInfo& field, const void* record) {
  std::string text;
  for (unsigned i = 0; i < field.count; ++i) {
    const uint64_t value = field.get(record, i);
    const bool is_mask = field.bytes == sizeof(uint64_t);
    text += i ? ", " : "";
    text += is_mask ? format("{:#x}", value) : spell(field.type, value);
  }
  return text;
}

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
  std::unordered_map<std::string_view, uint32_t> counts;
  for (const Member& member : type.members()) ++counts[member.name];
  std::vector<std::string> names;
  for (const Member& member : type.members()) {
    const bool is_unique = !member.name.empty() && counts[member.name] == 1;
    names.push_back(spell_name(member.name) + (is_unique ? "" : format("#{}", names.size())));
  }
  return names;
}

}  // namespace

std::string Printer::Namespace::add(std::string_view name, std::string spelled) {
  const uint32_t earlier = counts_[name]++;
  if (earlier || name.empty()) spelled += format("#{}", earlier);
  return spelled;
}

Printer::Printer(const Shader& shader) : shader_(shader), ranges_(shader.function_count()) {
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
  out_.append(size_t{4} * std::min(depth_, kDeepestIndent), ' ');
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
  const ShaderInfo defaults{.stage = shader_.stage()};
  for (const FieldInfo& field : ShaderInfo::fields()) {
    if (!differs(field, &shader_.info(), &defaults)) continue;
    put(field.name, ": ", field_values(field, &shader_.info()), '\n');
  }
  const auto print_list = [&](std::string_view key, const auto& items, auto spell_item) {
    for (const auto& item : items) put(&item == items.data() ? key : ", ", spell_item(item));
    if (!items.empty()) put('\n');
  };
  print_list("spirv_capabilities: ", shader_.spirv_capabilities(),
             [](uint32_t number) { return std::to_string(number); });
  print_list("spirv_extensions: ", shader_.spirv_extensions(), spell_name);
  bool lacks_any = false;
  for (unsigned i = 0; i < kOpCount; ++i) {
    if (!shader_.lacks(static_cast<Op>(i))) continue;
    put(std::exchange(lacks_any, true) ? ", " : "lacks: ", kOpInfos[i].name);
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
    for (const uint32_t size : printf_format.argument_sizes) put(", ", std::to_string(size));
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
      if (const Deref* deref = instr.as<Deref>()) declare_structs_in(deref->type());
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
    put(' ', names.members[i],
        optional_list({{member.offset != -1, format("offset={}", member.offset)},
                       {member.access != Access::none, "access=" + spell(member.access)}}),
        '\n');
  }
  put("}\n");
}

void Printer::print_type(const Type* type) {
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
    if (type->length()) put_number(type->length());
    if (type->stride()) put(type->length() ? ", " : "", "stride=", std::to_string(type->stride()));
    put(']');
  }
}

std::string Printer::attributes(std::span<const FieldInfo> fields, const void* record,
                                const void* defaults) {
  std::string text;
  for (const FieldInfo& field : fields) {
    if (!differs(field, record, defaults)) continue;
    text += text.empty() ? "(" : ", ";
    text += field.name;
    if (field.type.kind == ValueType::Kind::boolean) continue;
    const std::string values = field_values(field, record);
    text += field.count == 1 ? format("={}", values) : format("=[{}]", values);
  }
  return text.empty() ? text : text + ')';
}

void Printer::print_variable(const Variable& variable) {
  const VariableData defaults;
  start_line();
  put("decl_var ", spell(variable.mode()), ' ');
  print_type(variable.type());
  put(' ', variable_names_[variable.index()]);
  const std::string own = attributes(VariableData::fields(), &variable.data(), &defaults);
  if (!own.empty()) put(' ', own);
  const char* separator = " members (";
  for (const VariableData& member : variable.members()) {
    const std::string text = attributes(VariableData::fields(), &member, &defaults);
    put(std::exchange(separator, ", "), text.empty() ? "()" : text);
  }
  if (!variable.members().empty()) put(')');
  if (variable.initializer()) {
    put(" = ");
    print_constant(variable.initializer(), variable.type());
  } else if (variable.pointer_initializer()) {
    put(" = &", variable_names_[variable.pointer_initializer()->index()]);
  }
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
    put('$', std::to_string(label->second));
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
    case AluType::int_: return put(std::to_string(sign_extend(value, bits_of(base))));
    case AluType::float_: return put(spell_float_exactly(value, bits_of(base)));
    default: return is_float(base) ? put(format("{:#x}", value)) : put_number(value);
  }
}

void Printer::print_signature(const Function& function) {
  start_line();
  put("decl_function ", function_names_[function.index()], " (");
  const char* separator = "";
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

Listing::Listing(const Shader& shader) {
  text::Printer printer(shader);
  text_ = printer.take_text();
  ranges_ = printer.take_ranges();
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
