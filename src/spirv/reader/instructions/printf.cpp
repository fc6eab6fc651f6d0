// OpenCL's printf and DebugPrintf: the format goes to the shader, and the arguments to a struct.
#include <string>
#include <vector>

#include "spirv/reader/module/instruction_sets.h"
#include "spirv/reader/values/pointer.h"
#include "spirv/reader/values/values.h"

namespace nirvana::spirv {
namespace {

Def* emit_printf(Translator& t, std::string_view text, std::span<Def* const> arguments) {
  Builder& b = t.builder();
  t.expand(text.size() / 16);
  std::vector<Member> members;
  std::vector<uint32_t> sizes;
  int32_t offset = 0;
  for (const Def* argument : arguments) {
    const unsigned components = argument->components() == 3 ? 4 : argument->components();
    members.push_back({.type = Type::of_shape(argument->shape()), .offset = offset});
    sizes.push_back(components * argument->bits() / 8);
    offset += static_cast<int32_t>((sizes.back() + 3) & ~3U);
  }
  const Type* type = t.shader().types().structure("printf", members, {.packed = true});
  Deref* packed = b.deref_var(b.function().add_local(type, "packed_args"));
  for (uint32_t i = 0; i < arguments.size(); ++i) b.store(b.deref_struct(packed, i), arguments[i]);
  return b.printf(packed, {.fmt_idx = t.shader().add_printf_format({text, sizes})});
}

Def* printed_value(Translator& t, Id id) {
  const Value& value = t.value(id);
  require(
      value.type->kind == SpirvType::Kind::number || value.type->kind == SpirvType::Kind::pointer,
      "only numbers and pointers can be printed");
  Def* bits = encode(t, value);
  return bits->bits() == 1 ? t.builder().b2i32(bits) : bits;
}

/// The text that a pointer into a constant array of characters points to.
std::string constant_text(Translator& t, Id id) {
  const Pointer& pointer = pointer_operand(t, id);
  const Variable* variable =
      pointer.form == Pointer::Form::variable ? pointer.root->variable : nullptr;
  const Type* type = variable && variable->initializer() ? variable->type() : nullptr;
  bool is_known = type && type->is_array() && type->element()->shape() == Shape(1, 8);
  uint64_t position = 0;
  for (const Link* link = pointer.chain; link && is_known; link = link->previous) {
    if (!link->index) continue;
    is_known = link->index->constant() && link->type->shape() == Shape(1, 8);
    position += link->index->constant().value_or(0);
  }
  if (!is_known) unsupported("a string for printf that is not known to be one constant");

  std::string text;
  for (; position < type->length(); ++position) {
    const uint64_t character = variable->initializer()->element(position)->value(0);
    if (character == 0) break;
    text += static_cast<char>(character);
  }
  t.expand(text.size() / 16);
  return text;
}

/// Takes the next conversion from a format, and returns its letter, or zero at the end.
char next_conversion(std::string_view& format) {
  for (;;) {
    const size_t letter = format.find_first_of("%aAcdeEfFgGiopsuxX", format.find('%') + 1);
    if (format.find('%') == std::string_view::npos || letter == std::string_view::npos) return 0;
    const char found = format[letter];
    format.remove_prefix(letter + 1);
    if (found != '%') return found;
  }
}

}  // namespace

void translate_opencl_printf(Translator& t, const ExtendedInstruction& in) {
  const std::string pattern = constant_text(t, in.argument(0));
  std::string text = pattern;
  std::string_view rest = pattern;
  std::vector<Def*> arguments;
  for (const Id id : in.arguments.subspan(1)) {
    const char conversion = next_conversion(rest);
    if (conversion == 0) rest = {};
    if (conversion == 's') {
      // The string follows the format, and the argument is its place there.
      arguments.push_back(
          t.builder().imm(text.size() + 1, t.shader().pointer_shape(Mode::constant).bits));
      text += '\0' + constant_text(t, id);
    } else {
      arguments.push_back(printed_value(t, id));
    }
  }
  t.define(in, emit_printf(t, text, arguments));
}

void translate_debug_printf(Translator& t, const ExtendedInstruction& in) {
  if (!t.options.keep_debug_printf) return t.define_inert(in);
  if (in.number != 1) unsupported(format("NonSemantic.DebugPrintf instruction {}", in.number));
  const std::string_view pattern = t.ids.get<String>(in.argument(0), "is not a string").text;
  std::vector<Def*> arguments;
  for (const Id id : in.arguments.subspan(1)) arguments.push_back(printed_value(t, id));
  emit_printf(t, pattern, arguments);
  t.define_inert(in);
}

}  // namespace nirvana::spirv
