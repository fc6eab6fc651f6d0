// Parses what stands outside of functions' bodies.

#include <algorithm>

#include "nir/text/op_declarations.h"
#include "nir/text/parser.h"
#include "nir/text/spelling.h"
#include "nir/validate/violation.h"
#include "nirvana/text.h"
#include "util/error.h"
#include "util/saved_text.h"

namespace nirvana {
namespace text {
namespace {

const FieldInfo& find_field(std::span<const FieldInfo> fields, std::string_view name) {
  for (const FieldInfo& field : fields) {
    if (field.name == name) return field;
  }
  fail(ErrorKind::invalid, "unknown word '{}'", name);
}

template <typename T>
void declare(std::unordered_map<std::string, T>& names, const Name& name, T thing) {
  if (!names.emplace(name.key(), thing).second) {
    fail(ErrorKind::invalid, "{} is declared twice", name.key());
  }
}

void refuse_spirv(std::string_view text) {
  if (text.starts_with("\x03\x02\x23\x07") || text.starts_with("\x07\x23\x02\x03")) {
    fail(ErrorKind::invalid, "this is a SPIR-V module, and not NIR text");
  }
}

}  // namespace

std::unique_ptr<Shader> Parser::read_shader() {
  shader_ = std::make_unique<Shader>(Stage::compute);
  in_.skip_lines();
  if (in_.at_end()) fail(ErrorKind::invalid, "the text is empty");
  for (; !in_.at_end(); in_.skip_lines()) read_declaration();
  resolve_pointer_initializers(0);
  check_validity();
  return std::move(shader_);
}

void Parser::check_validity() {
  const std::optional<Violation> violation = find_violation(*shader_, Origin::checked_builder);
  if (!violation) return;
  const auto found = std::find_if(offsets_.begin(), offsets_.end(),
                                  [&](auto& entry) { return entry.first == violation->subject(); });
  in_.set_mark(found == offsets_.end() ? 0 : found->second);
  fail(ErrorKind::invalid, "{}", violation->rule);
}

void Parser::read_declaration() {
  const std::string_view key = in_.word("a declaration");
  if (key == "decl_type") return read_struct();
  if (key == "decl_var") return read_variable(nullptr);
  if (key == "decl_function") return read_signature();
  if (read_op_declaration(key, in_, *shader_)) return;
  if (key == "impl") return read_body();
  if (!in_.accept(":")) fail(ErrorKind::invalid, "'{}' starts no declaration", key);
  read_header_line(key);
}

void Parser::read_header_line(std::string_view key) {
  if (key == "name") {
    shader_->set_name(in_.name("a name").text);
  } else if (key == "lacks") {
    do {
      shader_->set_lacks(in_.enumerator<Op>());
    } while (in_.accept_comma());
  } else if (key == "spirv_capabilities") {
    do {
      shader_->add_spirv_capability(in_.unsigned_number());
    } while (in_.accept_comma());
  } else if (key == "spirv_extensions") {
    do {
      shader_->add_spirv_extension(in_.name("an extension").text);
    } while (in_.accept_comma());
  } else if (key == "spec_constant") {
    read_spec_constant();
  } else if (key == "printf_format") {
    const std::string text = in_.string();
    std::vector<uint32_t> sizes;
    while (in_.accept_comma()) sizes.push_back(in_.unsigned_number());
    shader_->add_printf_format({text, sizes});
  } else {
    read_field(find_field(ShaderInfo::fields(), key == "shader" ? "stage" : key), &shader_->info());
  }
}

void Parser::read_spec_constant() {
  const uint32_t id = in_.unsigned_number();
  in_.expect(",");
  const Type* type = read_type();
  if (!type->is_scalar()) fail(ErrorKind::invalid, "a specialization constant is a scalar");
  in_.expect(",");
  const std::string name = in_.string();
  in_.expect("=");
  SpecConstant constant{id, name, type->base(), read_composite(type)->value(0)};
  if (in_.accept("(")) in_.list(")", [&] { constant.state = in_.enumerator<SpecState>(); });
  shader_->add_spec_constant(constant);
}

void Parser::read_field(const FieldInfo& field, void* record) {
  for (unsigned i = 0; i < field.count; ++i) {
    if (i) in_.expect(",");
    field.set(record, i, in_.value(field.type, 8U * field.bytes));
  }
}

void Parser::read_attributes(std::span<const FieldInfo> fields, void* record) {
  if (!in_.accept("(")) return;
  in_.list(")", [&] {
    const FieldInfo& field = find_field(fields, in_.word("an attribute"));
    if (field.type.kind == ValueType::Kind::boolean && in_.peek() != '=') {
      return field.set(record, 0, 1);
    }
    in_.expect("=");
    if (field.count > 1) in_.expect("[");
    read_field(field, record);
    if (field.count > 1) in_.expect("]");
  });
}

void Parser::read_struct() {
  if (!in_.accept_word("struct")) in_.fail_expecting("'struct'");
  const Name name = in_.name("the struct's name");
  const size_t name_offset = in_.mark();
  StructInfo info;
  if (in_.accept("(")) {
    in_.list(")", [&] {
      const bool is_block = in_.accept_word("block");
      if (!is_block && !in_.accept_word("packed")) in_.fail_expecting("'block' or 'packed'");
      (is_block ? info.block : info.packed) = true;
    });
  }
  in_.expect("{");
  std::vector<Member> members;
  for (in_.skip_lines(); !in_.accept("}"); in_.skip_lines()) members.push_back(read_member());
  in_.set_mark(name_offset);
  const Type* type = shader_->types().structure(name.text, members, info);
  declare(structs_, name, type);
  auto& indices = member_indices_[type];
  for (uint32_t i = 0; i < type->length(); ++i) indices.emplace(type->members()[i].name, i);
}

Member Parser::read_member() {
  Member member;
  member.type = read_type();
  member.name = shader_->arena().copy(in_.name("the member's name").text);
  if (!in_.accept("(")) return member;
  in_.list(")", [&] {
    if (in_.accept_words("offset", "=")) {
      member.offset = static_cast<int32_t>(in_.unsigned_number(31));
    } else if (in_.accept_words("access", "=")) {
      member.access = in_.enumerator<Access>();
    } else if (in_.accept_words("spec_dimensions", "=")) {
      member.spec_dimensions = static_cast<uint8_t>(in_.unsigned_number(8));
    } else if (in_.accept_words("length_spec_id", "=")) {
      member.length_spec_id = static_cast<uint32_t>(in_.unsigned_number());
    } else {
      in_.fail_expecting("'offset' or 'access'");
    }
  });
  return member;
}

const Type* Parser::read_type() {
  const Type* type = read_element_type();
  struct Dimension {
    uint32_t length = 0;
    uint32_t stride = 0;
  };
  std::vector<Dimension> dimensions;
  while (in_.accept("[")) {
    Dimension& dimension = dimensions.emplace_back();
    in_.list("]", [&] {
      const bool is_stride = in_.accept_word("stride");
      if (is_stride) in_.expect("=");
      (is_stride ? dimension.stride : dimension.length) = in_.unsigned_number();
    });
  }
  for (; !dimensions.empty(); dimensions.pop_back()) {
    type = shader_->types().array(type, dimensions.back().length, dimensions.back().stride);
  }
  return type;
}

const Type* Parser::read_element_type() {
  const Name name = in_.name("a type");
  const bool is_word = !name.is_quoted && !name.number;
  if (is_word && name.text == kCmatKeyword) return read_cmat_type();
  const std::optional<TypeWord> word = is_word ? find_type_word(name.text) : std::nullopt;
  if (!word) {
    const auto found = structs_.find(name.key());
    if (found == structs_.end()) fail(ErrorKind::invalid, "unknown type {}", name.key());
    return found->second;
  }
  TypeTable& types = shader_->types();
  if (word->base == BaseType::void_) {
    const bool has_image = word->kind >= TypeKind::texture && word->kind <= TypeKind::image;
    return has_image ? types.image(word->kind, word->image) : Type::simple(word->kind);
  }
  uint32_t stride = 0;
  bool row_major = false;
  if (in_.accept("<")) {
    in_.list(">", [&] {
      if (in_.accept_word("row_major")) {
        row_major = true;
        return;
      }
      if (!in_.accept_word("stride")) in_.fail_expecting("'stride' or 'row_major'");
      in_.expect("=");
      stride = in_.unsigned_number();
    });
  }
  return checked_numeric(types, word->base, word->rows, word->columns, stride, row_major);
}

const Type* Parser::read_cmat_type() {
  CmatInfo info;
  in_.expect("<");
  info.element = in_.enumerator<BaseType>();
  in_.expect(",");
  info.scope = in_.enumerator<Scope>();
  in_.expect(",");
  info.rows = in_.unsigned_number(16);
  in_.expect(",");
  info.columns = in_.unsigned_number(16);
  in_.expect(",");
  info.use = in_.enumerator<CmatUse>();
  in_.expect(">");
  return checked_cmat(shader_->types(), info);
}

void Parser::read_variable(Function* function) {
  const size_t start = in_.mark();
  const Mode mode = in_.enumerator<Mode>();
  const Type* type = read_type();
  const Name name = in_.name("the variable's name");
  Variable* variable = checked_variable(*shader_, mode, type, name.text, function);
  declare(function ? body_->locals : globals_, name, variable);
  offsets_.emplace_back(variable, start);

  read_attributes(VariableData::fields(), &variable->data());
  if (in_.accept_word("members")) {
    std::vector<VariableData> members;
    in_.expect("(");
    in_.list(")", [&] {
      if (in_.peek() != '(') in_.fail_expecting("'('");
      read_attributes(VariableData::fields(), &members.emplace_back());
    });
    variable->set_members(shader_->arena().copy(std::span(members)));
  }
  if (!in_.accept("=")) return;
  if (in_.accept("&")) {
    std::string target = in_.name("a variable").key();
    pointer_initializers_.push_back({variable, std::move(target), in_.mark()});
  } else {
    variable->set_initializer(read_constant(type));
    if (in_.accept_word("relocations")) read_relocations(*variable);
  }
}

void Parser::read_relocations(Variable& variable) {
  std::vector<Relocation> relocations;
  const size_t first = pointer_initializers_.size();
  in_.expect("(");
  in_.list(")", [&] {
    Relocation& relocation = relocations.emplace_back();
    relocation.offset = static_cast<uint32_t>(in_.unsigned_number());
    in_.expect("=");
    in_.expect("&");
    std::string target = in_.name("a variable").key();
    pointer_initializers_.push_back({&variable, std::move(target), in_.mark()});
    if (in_.accept("+")) relocation.addend = static_cast<int64_t>(in_.signed_number(64));
  });
  variable.set_relocations(shader_->arena().copy(std::span(relocations)));
  for (size_t i = 0; i < relocations.size(); ++i) {
    pointer_initializers_[first + i].relocation = &variable.relocations()[i];
  }
}

const Constant* Parser::read_constant(const Type* type) {
  if (in_.accept_word("null")) return Constant::zero();
  if (!in_.accept("$")) return read_composite(type);
  const uint64_t label = in_.unsigned_number();
  if (in_.peek() == '{') {
    const Constant* constant = read_composite(type);
    labelled_constants_[label] = {constant, type};
    return constant;
  }
  const auto [constant, its_type] = labelled_constants_[label];
  if (its_type != type) fail(ErrorKind::invalid, "${} is no constant of this type", label);
  return constant;
}

const Constant* Parser::read_composite(const Type* type) {
  const auto read_scalar = [&] {
    return in_.literal(type->bits(), unsized(alu_type_of(type->base())) == AluType::float_);
  };
  if (type->is_scalar() || type->kind() == TypeKind::cmat) {
    const uint64_t value = read_scalar();
    return Constant::of_values(shader_->arena(), {&value, 1});
  }
  if (!type->is_vector() && !type->is_aggregate()) in_.fail_expecting("'null'");
  std::vector<uint64_t> values;
  std::vector<const Constant*> elements;
  in_.expect("{");
  for (uint32_t i = 0; i < type->length(); ++i) {
    if (i) in_.expect(",");
    in_.skip_lines();
    if (type->is_vector()) {
      values.push_back(read_scalar());
    } else {
      elements.push_back(read_constant(type->child(i)));
    }
    in_.skip_lines();
  }
  in_.expect("}");
  return type->is_vector() ? Constant::of_values(shader_->arena(), values)
                           : Constant::of_elements(shader_->arena(), elements);
}

void Parser::resolve_pointer_initializers(size_t first) {
  for (const PointerInitializer& pending : std::span(pointer_initializers_).subspan(first)) {
    in_.set_mark(pending.offset);
    Variable* target = find_variable(pending.target);
    if (pending.relocation) {
      pending.relocation->target = target;
    } else {
      pending.variable->set_pointer_initializer(target);
    }
  }
  pointer_initializers_.resize(first);
}

Variable* Parser::find_variable(const std::string& key) const {
  if (body_) {
    if (const auto local = body_->locals.find(key); local != body_->locals.end()) {
      return local->second;
    }
  }
  const auto global = globals_.find(key);
  if (global == globals_.end()) fail(ErrorKind::invalid, "unknown variable {}", key);
  return global->second;
}

void Parser::read_signature() {
  const Name name = in_.name("the function's name");
  const size_t name_offset = in_.mark();
  std::vector<Shape> params;
  in_.expect("(");
  in_.list(")", [&] { params.push_back(read_shape()); });
  in_.set_mark(name_offset);
  Function* function = shader_->add_function(name.text, params);
  declare(functions_, name, function);
  offsets_.emplace_back(function, name_offset);
  if (!in_.accept("(")) return;
  in_.list(")", [&] {
    if (in_.accept_word("entrypoint")) {
      if (shader_->entry_point()) fail(ErrorKind::invalid, "there are two entry points");
      shader_->set_entry_point(function);
    } else if (in_.accept_word("exported")) {
      function->set_exported(true);
    } else {
      function->set_control(read_control());
    }
  });
}

Control Parser::read_control() {
  if (!in_.accept_word("control")) in_.fail_expecting("an attribute such as 'control'");
  in_.expect("=");
  return in_.enumerator<Control>();
}

Shape Parser::read_shape() {
  const std::string_view word = in_.word("a shape such as 32x4");
  const size_t cross = word.find('x');
  const auto small_number = [](std::string_view digits) {
    const bool is_small = digits.size() <= 2 && std::all_of(digits.begin(), digits.end(), is_digit);
    unsigned number = 0;
    for (const char digit : is_small ? digits : "") number = 10 * number + (digit - '0');
    return number;
  };
  return checked_shape(cross == std::string_view::npos ? 1 : small_number(word.substr(cross + 1)),
                       small_number(word.substr(0, cross)));
}

}  // namespace text

std::unique_ptr<Shader> parse(std::string_view text) {
  text::refuse_spirv(text);
  text::Scanner scanner(saved_text(text));
  try {
    return text::Parser(scanner).read_shader();
  } catch (const Error& error) {
    const ErrorPosition at = scanner.position_of_mark();
    throw Error(error.kind(), format("line {}, column {}: {}", at.line, at.column, error.what()),
                at);
  }
}

}  // namespace nirvana
