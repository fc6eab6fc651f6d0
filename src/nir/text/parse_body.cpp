// Parses control flow and instructions.

#include <algorithm>

#include "nir/text/parser.h"
#include "nir/text/spelling.h"
#include "util/error.h"

namespace nirvana::text {
namespace {

/// Reads the rest of a declared operation's name, after its dot. Returns the operation's place.
template <typename Info>
size_t read_declared(Scanner& in, std::string_view prefix, std::span<const Info* const> declared) {
  const std::string name = format("{}.{}", prefix, in.word("the rest of the name"));
  const auto found = std::ranges::find(declared, name, &Info::name);
  if (found == declared.end()) fail(ErrorKind::invalid, "{} is not declared", name);
  return found - declared.begin();
}

}  // namespace

void Parser::read_body() {
  const Name name = in_.name("the function's name");
  Function*& function = functions_[name.key()];
  if (!function) {
    function = shader_->add_function(name.text);
    if (name.text == "main" && !shader_->entry_point()) shader_->set_entry_point(function);
  }
  if (function->has_body()) fail(ErrorKind::invalid, "{} has two bodies", name.key());
  in_.expect("{");
  body_ = std::make_unique<Body>(*function);
  const size_t first_initializer = pointer_initializers_.size();
  while (read_statement()) {
  }
  resolve_phis();
  resolve_pointer_initializers(first_initializer);
  body_.reset();
}

/// False at the function's end.
bool Parser::read_statement() {
  CheckedBuilder& builder = body_->builder;
  const auto read_opening = [&] {
    Control control = Control::none;
    if (in_.accept("(")) in_.list(")", [&] { control = read_control(); });
    in_.expect("{");
    return control;
  };

  in_.skip_lines();
  const size_t start = in_.mark_next();
  if (in_.accept("}")) return read_closing_brace();
  if (in_.accept_word("decl_var")) {
    read_variable(&builder.function());
  } else if (in_.accept_word("block")) {
    const std::string_view label = in_.word("the block's label");
    if (!body_->labels.emplace(label, builder.block_position()).second) {
      fail(ErrorKind::invalid, "two blocks have the label {}", label);
    }
    in_.expect(":");
  } else if (in_.accept_word("if")) {
    If* node = builder.begin_if(read_value());
    node->set_control(read_opening());
    offsets_.emplace_back(node, start);
  } else if (in_.accept_word("loop")) {
    Loop* node = builder.begin_loop();
    node->set_control(read_opening());
  } else {
    offsets_.emplace_back(read_instr(), start);
  }
  return true;
}

bool Parser::read_closing_brace() {
  CheckedBuilder& builder = body_->builder;
  if (builder.is_at_top()) return false;
  in_.skip_lines();
  const bool is_continue = in_.accept_words("continue", "{");
  if (is_continue || in_.accept_words("else", "{")) {
    builder.begin_second_list(is_continue ? CfKind::loop : CfKind::if_);
  } else {
    builder.end_node();
  }
  return true;
}

void Parser::resolve_phis() {
  for (const PhiSource& source : body_->phi_sources) {
    in_.set_mark(source.offset);
    const auto label = body_->labels.find(source.block);
    if (label == body_->labels.end()) fail(ErrorKind::invalid, "unknown block {}", source.block);
    body_->builder.add_phi_source(*source.phi, label->second, find_value(source.value));
  }
}

Instr* Parser::read_instr() {
  Shape shape;
  Def** named = nullptr;
  if (in_.peek() == '%') in_.fail_expecting("the value's shape, such as 32x4");
  std::string_view name;
  if (is_digit(in_.peek())) {
    shape = read_shape();
    in_.expect("%");
    name = in_.word("the value's name");
    named = &body_->values[name];
    if (*named) fail(ErrorKind::invalid, "%{} is defined twice", name);
    in_.expect("=");
  }
  const size_t start = in_.mark_next();
  Instr* instr = read_operation(shape);
  if (named && !instr->def()) {
    in_.set_mark(start);
    fail(ErrorKind::invalid, "this instruction makes no value");
  }
  if (named) *named = instr->def();
  instr->set_source_location(read_location());
  return instr;
}

Instr* Parser::read_operation(Shape shape) {
  constexpr std::string_view kDeref = "deref_";
  if (in_.accept("@")) return read_intrinsic(shape);
  const bool is_tex = in_.accept("(");
  const std::string_view word = is_tex ? "" : in_.word("an instruction");
  std::optional<Op> op = find_by_name<Op>(word);
  if (!is_tex && in_.accept(".")) {
    op = static_cast<Op>(kOpCount + read_declared(in_, word, shader_->declared_alu_ops()));
  } else if (const auto call_kind = find_by_name<CallKind>(word)) {
    return read_call(*call_kind);
  } else if (const auto jump_kind = find_by_name<JumpKind>(word)) {
    return body_->builder->jump(*jump_kind);
  }

  const auto deref_kind =
      word.starts_with(kDeref) ? find_by_name<DerefKind>(word.substr(kDeref.size())) : std::nullopt;
  const bool is_other = word == "phi" || word == "load_const" || word == "undefined";
  if (!is_tex && !op && !deref_kind && !is_other) {
    fail(ErrorKind::invalid, "unknown instruction '{}'", word);
  }
  if (!shape.components) fail(ErrorKind::invalid, "this instruction must define a value");
  if (is_tex) return read_tex(shape);
  if (op) return read_alu(*op, shape);
  if (deref_kind) return read_deref(*deref_kind, shape);
  if (word == "phi") return read_phi(shape);
  return word == "load_const" ? read_load_const(shape) : body_->builder->undef(shape)->instr();
}

LocationId Parser::read_location() {
  if (!in_.accept_word("at")) return LocationId::none;
  const std::string file = in_.string();
  SourceLocation location{file};
  in_.expect(":");
  location.line = in_.unsigned_number();
  if (in_.accept(":")) location.column = in_.unsigned_number();
  return shader_->add_source_location(location);
}

Def* Parser::read_value() {
  if (!in_.accept("%")) in_.fail_expecting("a value");
  Def* value = find_value(in_.word("a value's name"));
  skip_shown_value();
  return value;
}

Def* Parser::find_value(std::string_view name) const {
  const auto found = body_->values.find(name);
  if (found == body_->values.end() || !found->second) {
    fail(ErrorKind::invalid, "%{} is not defined before this use", name);
  }
  return found->second;
}

void Parser::skip_shown_value() {
  if (in_.sees_shown_value()) in_.skip_past(')');
}

Instr* Parser::read_alu(Op op, Shape shape) {
  const OpInfo& info = shader_->info_of(op);
  MathFlags flags = in_.accept("!") ? MathFlags::exact : MathFlags::none;
  Operand operands[kMaxComponents];
  for (unsigned i = 0; i < info.input_count; ++i) {
    if (i && !in_.accept_comma()) {
      in_.fail_expecting(format("{} operands for {}", info.input_count, info.name));
    }
    const unsigned fixed = info.inputs[i].components;
    operands[i] = read_operand(fixed ? fixed : shape.components);
  }
  if (in_.accept("(")) {
    if (!in_.accept_words("flags", "=")) in_.fail_expecting("'flags='");
    flags |= in_.enumerator<MathFlags>();
    in_.expect(")");
  }
  Alu* alu = body_->builder->alu(op, shape, {operands, info.input_count})->as<Alu>();
  alu->set_math_flags(flags);
  return alu;
}

Operand Parser::read_operand(unsigned components) {
  const Operand whole = read_value();
  if (!in_.accept(".")) {
    if (whole.components() == 1) return whole.splat(components);
    if (whole.components() == components) return whole;
    fail(ErrorKind::invalid, "the operand must have {} components, or a swizzle", components);
  }
  const std::string_view letters = in_.word("a swizzle");
  if (letters.size() != components) {
    fail(ErrorKind::invalid, "the swizzle must have {} letters", components);
  }
  Swizzle swizzle;
  for (unsigned i = 0; i < components; ++i) {
    const unsigned component = component_of(letters[i]).value_or(kMaxComponents);
    if (component >= whole.components()) {
      fail(ErrorKind::invalid, "the value has no component '{}'", letters[i]);
    }
    swizzle.set(i, component);
  }
  return {whole.def(), swizzle, components};
}

Instr* Parser::read_deref(DerefKind kind, Shape shape) {
  Deref* deref = kind == DerefKind::cast ? read_cast() : read_deref_step(kind);
  deref->def()->set_shape(shape);
  if (kind == DerefKind::cast || in_.peek() == '(') {
    in_.expect("(");
    deref->set_modes(in_.enumerator<Mode>());
    if (read_type() != deref->type()) fail(ErrorKind::invalid, "the deref has another type");
    in_.expect(")");
  }
  deref->set_in_bounds(in_.accept_word("in_bounds"));
  if (kind == DerefKind::cast && in_.accept("(")) deref->set_cast(read_cast_info());
  return deref;
}

Deref* Parser::read_deref_step(DerefKind kind) {
  CheckedBuilder& builder = body_->builder;
  in_.expect("&");
  if (kind == DerefKind::var)
    return builder->deref_var(find_variable(in_.name("a variable").key()));
  if (kind == DerefKind::struct_) {
    Deref* parent = CheckedBuilder::as_deref(read_value());
    in_.expect("->");
    return builder.deref_struct(parent, read_member_index(parent->type()));
  }
  in_.expect(kind == DerefKind::array ? "(*" : "(");
  Deref* parent = CheckedBuilder::as_deref(read_value());
  in_.expect(")[");
  const unsigned bits = parent->def()->bits();
  Def* index = in_.peek() == '%' ? read_value() : builder->imm(in_.literal(bits), bits);
  in_.expect("]");
  return builder.deref_indexed(kind, parent, index);
}

Deref* Parser::read_cast() {
  in_.expect("(");
  const Type* type = read_type();
  in_.expect("*)");
  return body_->builder->deref_cast(read_value(), Mode::none, type);
}

CastInfo Parser::read_cast_info() {
  CastInfo info;
  in_.list(")", [&] {
    uint32_t* field = in_.accept_words("ptr_stride", "=")     ? &info.stride
                      : in_.accept_words("align_mul", "=")    ? &info.align_mul
                      : in_.accept_words("align_offset", "=") ? &info.align_offset
                                                              : nullptr;
    if (!field) in_.fail_expecting("'ptr_stride=', 'align_mul=' or 'align_offset='");
    *field = in_.unsigned_number();
  });
  return info;
}

uint32_t Parser::read_member_index(const Type* type) {
  const Name name = in_.name("a member");
  if (name.number) return *name.number;
  const auto& indices = member_indices_[type];
  const auto found = indices.find(name.text);
  if (found == indices.end()) fail(ErrorKind::invalid, "there is no member {}", name.key());
  return found->second;
}

IntrinsicOp Parser::read_intrinsic_op() {
  const std::string_view word = in_.word("an intrinsic");
  const size_t start = in_.mark();
  if (in_.accept(".")) {
    return static_cast<IntrinsicOp>(kIntrinsicCount +
                                    read_declared(in_, word, shader_->declared_intrinsics()));
  }
  in_.set_mark(start);
  const std::optional<IntrinsicOp> op = find_by_name<IntrinsicOp>(word);
  if (!op) fail(ErrorKind::invalid, "unknown intrinsic '{}'", word);
  return *op;
}

Instr* Parser::read_intrinsic(Shape shape) {
  const IntrinsicOp op = read_intrinsic_op();
  const size_t start = in_.mark();
  const IntrinsicInfo& info = shader_->info_of(op);
  std::vector<Def*> sources;
  if (!in_.sees_attributes() && in_.accept("(")) {
    in_.list(")", [&] { sources.push_back(read_value()); });
  }
  in_.set_mark(start);
  Intrinsic* intrinsic = body_->builder.intrinsic(op, shape, sources);
  if (!in_.accept("(")) return intrinsic;
  in_.list(")", [&] {
    const std::string_view name = in_.word("an index");
    if (const auto own = std::ranges::find(info.declared_indices, name);
        own != info.declared_indices.end()) {
      in_.expect("=");
      intrinsic->index_values()[own - info.declared_indices.begin()] = in_.unsigned_number();
      return;
    }
    const auto index = std::find_if(info.indices.begin(), info.indices.end(),
                                    [&](Index other) { return info_of(other).name == name; });
    if (index == info.indices.end()) fail(ErrorKind::invalid, "{} has no '{}'", info.name, name);
    in_.expect("=");
    intrinsic->set(
        *index, *index == Index::write_mask ? read_write_mask() : in_.value(info_of(*index).type));
  });
  return intrinsic;
}

uint32_t Parser::read_write_mask() {
  uint32_t mask = 0;
  for (const char letter : in_.word("components such as xyz")) {
    const std::optional<unsigned> component = component_of(letter);
    if (!component) fail(ErrorKind::invalid, "'{}' is no component", letter);
    mask |= 1U << *component;
  }
  return mask;
}

Instr* Parser::read_tex(Shape shape) {
  TexInfo info;
  info.dest_type = in_.enumerator<AluType>();
  in_.expect(")");
  info.op = in_.enumerator<TexOp>();
  std::vector<TexOperand> operands;
  while (in_.peek() == '%') {
    Def* value = read_value();
    in_.expect("(");
    operands.push_back({in_.enumerator<TexSrc>(), value});
    in_.expect(")");
    if (!in_.accept_comma()) in_.fail_expecting("',' and a dimension such as 2D");
  }
  info.dim = in_.enumerator<ImageDim>();
  read_attributes(TexInfo::fields(), &info);
  return body_->builder.tex(info, shape, operands);
}

Instr* Parser::read_call(CallKind kind) {
  const std::string key = in_.name("a function").key();
  const auto callee = functions_.find(key);
  if (callee == functions_.end()) fail(ErrorKind::invalid, "unknown function {}", key);
  std::vector<Def*> arguments;
  for (bool more = in_.peek() == '%'; more; more = in_.accept_comma()) {
    arguments.push_back(read_value());
  }
  return body_->builder->call(callee->second, arguments, kind);
}

Instr* Parser::read_phi(Shape shape) {
  Phi* phi = body_->builder.phi(shape);
  for (bool more = in_.sees_label(); more; more = in_.accept_comma()) {
    const std::string_view block = in_.word("a block");
    const size_t offset = in_.mark();
    in_.expect(":");
    in_.expect("%");
    body_->phi_sources.push_back({phi, block, in_.word("a value's name"), offset});
    skip_shown_value();
  }
  return phi;
}

Instr* Parser::read_load_const(Shape shape) {
  uint64_t values[kMaxComponents] = {};
  in_.expect("(");
  for (unsigned i = 0; i < shape.components; ++i) {
    if (i && !in_.accept_comma()) in_.fail_expecting(format("{} numbers", shape.components));
    values[i] = in_.literal(shape.bits);
    while (in_.accept("=")) in_.number_text();
  }
  in_.expect(")");
  while (in_.accept("=")) in_.skip_past(')');
  return body_->builder->constant({values, shape.components}, shape.bits)->instr();
}

}  // namespace nirvana::text
