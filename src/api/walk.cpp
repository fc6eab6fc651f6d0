#include "nirvana/walk.h"

#include "api/handles.h"

namespace nirvana {
namespace {

static_assert(NIRVANA_INSTR_UNDEF == static_cast<int>(InstrKind::undef));
static_assert(NIRVANA_NODE_LOOP == static_cast<int>(CfKind::loop));

// A handle is the address of the thing itself.
#define NIRVANA_HANDLE(Handle, Thing)                                                       \
  const Handle* wrap(const Thing* thing) { return reinterpret_cast<const Handle*>(thing); } \
  const Thing& unwrap(const Handle* handle) { return *reinterpret_cast<const Thing*>(handle); }
NIRVANA_HANDLE(nirvana_constant, Constant)
NIRVANA_HANDLE(nirvana_function, Function)
NIRVANA_HANDLE(nirvana_instr, Instr)
NIRVANA_HANDLE(nirvana_node, CfNode)
NIRVANA_HANDLE(nirvana_type, Type)
NIRVANA_HANDLE(nirvana_variable, Variable)
#undef NIRVANA_HANDLE

nirvana_string wrap(std::string_view text) { return {text.data(), text.size()}; }
nirvana_shape wrap(Shape shape) { return {shape.components, shape.bits}; }

nirvana_field field_of(const EnumInfo* enumeration, uint64_t value) {
  // The tables' names are string literals, so they end with a zero.
  const char* text = enumeration ? enumeration->text_of(value).data() : nullptr;
  return {true, static_cast<int64_t>(value), text, enumeration};
}

template <typename T>
nirvana_field field_of(T value) {
  if constexpr (std::is_enum_v<T>) {
    return field_of(&enum_info(value), static_cast<uint64_t>(value));
  } else {
    return field_of(nullptr, value);
  }
}

nirvana_field pick(std::string_view name,
                   std::initializer_list<std::pair<std::string_view, nirvana_field>> fields) {
  for (const auto& [key, field] : fields) {
    if (key == name) return field;
  }
  return {};
}

template <typename Record>
nirvana_field record_field(const Record& record, std::string_view name, unsigned element = 0) {
  for (const FieldInfo& field : Record::fields()) {
    if (field.name != name || element >= field.count) continue;
    return field_of(field.type.enumeration, field.get(&record, element));
  }
  return {};
}

template <typename T>
nirvana_field op_field(const T& instr) {
  nirvana_field field = field_of(instr.op());
  field.text = instr.info().name.data();
  return field;
}

nirvana_field intrinsic_field(const Intrinsic& intrinsic, std::string_view name) {
  const std::span<const std::string_view> declared = intrinsic.info().declared_indices;
  for (size_t i = 0; i < declared.size(); ++i) {
    if (declared[i] == name) return field_of(intrinsic.index_values()[i]);
  }
  for (const Index index : intrinsic.info().indices) {
    const IndexInfo& info = info_of(index);
    if (info.name != name) continue;
    const uint32_t value = intrinsic.get(index);
    const bool is_signed = info.type.kind == ValueType::Kind::signed_;
    return field_of(info.type.enumeration, is_signed ? sign_extend(value, 32) : value);
  }
  return {};
}

nirvana_field deref_field(const Deref& deref, std::string_view name) {
  if (name == "member" && deref.deref_kind() == DerefKind::struct_) return field_of(deref.member());
  return pick(name, {{"modes", field_of(deref.modes())},
                     {"in_bounds", field_of(deref.is_in_bounds())},
                     {"ptr_stride", field_of(deref.cast().stride)},
                     {"align_mul", field_of(deref.cast().align_mul)},
                     {"align_offset", field_of(deref.cast().align_offset)}});
}

}  // namespace
}  // namespace nirvana

// The C functions must be global, and all that they name is the IR's.
using namespace nirvana;

bool nirvana_field_has(nirvana_field field, const char* flag) {
  const auto* enumeration = static_cast<const EnumInfo*>(field.enumeration);
  return enumeration && enumeration->is_flags() &&
         (field.value & enumeration->find(flag).value_or(0));
}

nirvana_field nirvana_shader_field(const nirvana_shader* shader, const char* name,
                                   unsigned element) {
  return record_field(shader->ir->info(), name, element);
}

nirvana_field nirvana_variable_field(const nirvana_variable* variable, const char* name) {
  const Variable& self = unwrap(variable);
  return std::string_view(name) == "mode" ? field_of(self.mode()) : record_field(self.data(), name);
}

nirvana_field nirvana_variable_member_field(const nirvana_variable* variable, uint32_t member,
                                            const char* name) {
  const std::span<const VariableData> members = unwrap(variable).members();
  return member < members.size() ? record_field(members[member], name) : nirvana_field{};
}

nirvana_field nirvana_type_field(const nirvana_type* type, const char* name) {
  const Type& self = unwrap(type);
  return pick(name, {{"kind", field_of(self.kind())},
                     {"base", field_of(self.base())},
                     {"components", field_of(self.components())},
                     {"length", field_of(self.length())},
                     {"stride", field_of(self.stride())},
                     {"row_major", field_of(self.row_major())},
                     {"size", field_of(self.size())},
                     {"block", field_of(self.struct_info().block)},
                     {"packed", field_of(self.struct_info().packed)},
                     {"dim", field_of(self.image().dim)},
                     {"is_array", field_of(self.image().is_array)},
                     {"sampled", field_of(self.image().sampled)},
                     {"rows", field_of(self.cmat().rows)},
                     {"columns", field_of(self.cmat().columns)},
                     {"scope", field_of(self.cmat().scope)},
                     {"use", field_of(self.cmat().use)}});
}

nirvana_field nirvana_instr_field(const nirvana_instr* instr, const char* name, unsigned element) {
  const Instr& self = unwrap(instr);
  if (const Alu* alu = self.as<Alu>()) return pick(name, {{"flags", field_of(alu->math_flags())}});
  if (const Deref* deref = self.as<Deref>()) return deref_field(*deref, name);
  if (const Tex* tex = self.as<Tex>()) return record_field(tex->info(), name, element);
  return self.is<Intrinsic>() ? intrinsic_field(*self.as<Intrinsic>(), name) : nirvana_field{};
}

const nirvana_variable* nirvana_shader_first_variable(const nirvana_shader* shader) {
  return wrap(shader->ir->variables().first());
}
const nirvana_variable* nirvana_variable_next(const nirvana_variable* variable) {
  return wrap(unwrap(variable).next());
}
nirvana_string nirvana_variable_name(const nirvana_variable* variable) {
  return wrap(unwrap(variable).name());
}
const nirvana_type* nirvana_variable_type(const nirvana_variable* variable) {
  return wrap(unwrap(variable).type());
}
const nirvana_constant* nirvana_variable_initializer(const nirvana_variable* variable) {
  return wrap(unwrap(variable).initializer());
}
const nirvana_variable* nirvana_variable_pointer_initializer(const nirvana_variable* variable) {
  return wrap(unwrap(variable).pointer_initializer());
}
bool nirvana_constant_is_zero(const nirvana_constant* constant) {
  return unwrap(constant).is_zero();
}
const nirvana_constant* nirvana_constant_element(const nirvana_constant* constant, uint32_t i) {
  return wrap(unwrap(constant).element(i));
}
uint64_t nirvana_constant_bits(const nirvana_constant* constant, unsigned component) {
  return unwrap(constant).value(component);
}
const nirvana_type* nirvana_type_child(const nirvana_type* type, uint32_t i) {
  return wrap(unwrap(type).child(i));
}
int32_t nirvana_type_member_offset(const nirvana_type* type, uint32_t i) {
  return unwrap(type).members()[i].offset;
}
nirvana_string nirvana_type_name(const nirvana_type* type) { return wrap(unwrap(type).name()); }
nirvana_string nirvana_type_member_name(const nirvana_type* type, uint32_t i) {
  return wrap(unwrap(type).members()[i].name);
}
nirvana_field nirvana_type_member_field(const nirvana_type* type, uint32_t i, const char* name) {
  const Member& member = unwrap(type).members()[i];
  return pick(name, {{"offset", field_of(member.offset)}, {"access", field_of(member.access)}});
}

uint32_t nirvana_shader_printf_count(const nirvana_shader* shader) {
  return static_cast<uint32_t>(shader->ir->printf_formats().size());
}
nirvana_string nirvana_shader_printf_format(const nirvana_shader* shader, uint32_t index) {
  return wrap(shader->ir->printf_formats()[index - 1].text);
}
uint32_t nirvana_shader_printf_argument_size(const nirvana_shader* shader, uint32_t index,
                                             size_t argument) {
  const std::span<const uint32_t> sizes = shader->ir->printf_formats()[index - 1].argument_sizes;
  return argument < sizes.size() ? sizes[argument] : 0;
}

const nirvana_function* nirvana_shader_entry_point(const nirvana_shader* shader) {
  return wrap(shader->ir->entry_point());
}
const nirvana_function* nirvana_shader_first_function(const nirvana_shader* shader) {
  return wrap(shader->ir->functions().first());
}
const nirvana_function* nirvana_function_next(const nirvana_function* function) {
  return wrap(unwrap(function).next());
}
nirvana_string nirvana_function_name(const nirvana_function* function) {
  return wrap(unwrap(function).name());
}
nirvana_field nirvana_function_field(const nirvana_function* function, const char* name) {
  const Function& self = unwrap(function);
  return pick(name,
              {{"exported", field_of(self.is_exported())}, {"control", field_of(self.control())}});
}
nirvana_shape nirvana_function_param(const nirvana_function* function, size_t i) {
  const std::span<const Shape> params = unwrap(function).params();
  return wrap(i < params.size() ? params[i] : Shape());
}
const nirvana_variable* nirvana_function_first_local(const nirvana_function* function) {
  return wrap(unwrap(function).locals().first());
}
const nirvana_node* nirvana_function_body(const nirvana_function* function) {
  return wrap(unwrap(function).start_block());
}
uint32_t nirvana_function_instr_count(const nirvana_function* function) {
  return unwrap(function).instr_count();
}
uint32_t nirvana_function_block_count(const nirvana_function* function) {
  return unwrap(function).block_count();
}

nirvana_node_kind nirvana_node_kind_of(const nirvana_node* node) {
  return static_cast<nirvana_node_kind>(unwrap(node).kind());
}
const nirvana_node* nirvana_node_next(const nirvana_node* node) {
  return wrap(unwrap(node).next());
}
const nirvana_node* nirvana_node_parent(const nirvana_node* node) {
  return wrap(unwrap(node).parent());
}
const nirvana_node* nirvana_node_list(const nirvana_node* node, unsigned which) {
  if (const If* branch = unwrap(node).as<If>()) {
    return wrap((which ? branch->else_list() : branch->then_list()).first_block());
  }
  const Loop* loop = unwrap(node).as<Loop>();
  return loop ? wrap((which ? loop->continue_list() : loop->body()).first_block()) : nullptr;
}
nirvana_field nirvana_node_field(const nirvana_node* node, const char* name) {
  const If* branch = unwrap(node).as<If>();
  const Loop* loop = unwrap(node).as<Loop>();
  if (!branch && !loop) return {};
  return pick(name, {{"control", field_of(branch ? branch->control() : loop->control())}});
}
const nirvana_instr* nirvana_if_condition(const nirvana_node* node) {
  return wrap(unwrap(node).as<If>()->condition().def()->instr());
}
uint32_t nirvana_block_index(const nirvana_node* block) {
  return unwrap(block).as<Block>()->index();
}
const nirvana_instr* nirvana_block_first_instr(const nirvana_node* block) {
  return wrap(unwrap(block).as<Block>()->instrs().first());
}
const nirvana_node* nirvana_block_following(const nirvana_node* block) {
  return wrap(unwrap(block).as<Block>()->next_block());
}
const nirvana_node* nirvana_block_successor(const nirvana_node* block, unsigned i) {
  return i < 2 ? wrap(unwrap(block).as<Block>()->successors()[i]) : nullptr;
}

nirvana_instr_kind nirvana_instr_kind_of(const nirvana_instr* instr) {
  return static_cast<nirvana_instr_kind>(unwrap(instr).kind());
}
const nirvana_instr* nirvana_instr_next(const nirvana_instr* instr) {
  return wrap(unwrap(instr).next());
}
const nirvana_node* nirvana_instr_block(const nirvana_instr* instr) {
  return wrap(unwrap(instr).block());
}
uint32_t nirvana_instr_index(const nirvana_instr* instr) { return unwrap(instr).index(); }
nirvana_shape nirvana_instr_shape(const nirvana_instr* instr) {
  const Def* value = unwrap(instr).def();
  return wrap(value ? value->shape() : Shape());
}
nirvana_field nirvana_instr_op(const nirvana_instr* instr) {
  const Instr& self = unwrap(instr);
  switch (self.kind()) {
    case InstrKind::alu: return op_field(*self.as<Alu>());
    case InstrKind::deref: return field_of(self.as<Deref>()->deref_kind());
    case InstrKind::intrinsic: return op_field(*self.as<Intrinsic>());
    case InstrKind::tex: return field_of(self.as<Tex>()->op());
    case InstrKind::call: return field_of(self.as<Call>()->call_kind());
    case InstrKind::jump: return field_of(self.as<Jump>()->jump_kind());
    default: return {};
  }
}
nirvana_source_location nirvana_instr_source_location(const nirvana_instr* instr) {
  const Instr& self = unwrap(instr);
  if (self.source_location() == LocationId::none) return {};
  const SourceLocation& place =
      self.block()->function()->shader().source_location(self.source_location());
  return {wrap(place.file), place.line, place.column};
}
const nirvana_instr* nirvana_instr_source(const nirvana_instr* instr, unsigned i) {
  return i < unwrap(instr).srcs().size() ? wrap(unwrap(instr).src(i)->instr()) : nullptr;
}
unsigned nirvana_alu_source_components(const nirvana_instr* alu, unsigned source) {
  return unwrap(alu).as<Alu>()->operand(source).components();
}
unsigned nirvana_alu_swizzle(const nirvana_instr* alu, unsigned source, unsigned component) {
  return unwrap(alu).srcs()[source].swizzle()[component];
}
const char* nirvana_tex_source_role(const nirvana_instr* tex, unsigned source) {
  return name_of(unwrap(tex).srcs()[source].role()).data();
}
const nirvana_node* nirvana_phi_predecessor(const nirvana_instr* phi, unsigned source) {
  return wrap(unwrap(phi).srcs()[source].predecessor());
}
uint64_t nirvana_load_const_bits(const nirvana_instr* load_const, unsigned component) {
  return unwrap(load_const).as<LoadConst>()->values()[component];
}
const nirvana_function* nirvana_call_callee(const nirvana_instr* call) {
  return wrap(unwrap(call).as<Call>()->callee());
}
const nirvana_type* nirvana_deref_type(const nirvana_instr* deref) {
  return wrap(unwrap(deref).as<Deref>()->type());
}
const nirvana_variable* nirvana_deref_variable(const nirvana_instr* deref) {
  return wrap(unwrap(deref).as<Deref>()->variable());
}
