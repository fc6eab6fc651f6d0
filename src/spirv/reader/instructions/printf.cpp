// OpenCL's printf and DebugPrintf: the format goes to the shader, and the arguments to a struct.
#include <set>
#include <string>
#include <utility>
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

/// The string literals that a pointer may lead to. Optimizers merge calls of printf, so that even
/// its format may come from selects and phis.
class Literals {
 public:
  Literals(Translator& t, Id id) : t_(t) {
    const Pointer& pointer = pointer_operand(t, id);
    Deref* deref = emit_deref(t, pointer);
    address_ = deref->def();
    reach(address_, 0);
    while (!pending_.empty()) {
      const auto [value, position] = pending_.back();
      pending_.pop_back();
      trace(*value->instr(), position);
    }
    // A pointer that names its variable needs no code.
    while (deref && pointer.form == Pointer::Form::variable) {
      std::exchange(deref, deref->parent())->remove();
    }
  }

  size_t count() const { return literals_.size(); }

  std::string text(size_t i) const {
    const auto [variable, start] = literals_[i];
    std::string text;
    for (uint64_t position = start; position < variable->type()->length(); ++position) {
      const uint64_t character = variable->initializer()->element(position)->value(0);
      if (character == 0) break;
      text += static_cast<char>(character);
    }
    t_.expand(text.size() / 16);
    return text;
  }

  /// Whether the pointer leads to that one.
  Def* emit_test(size_t i) const {
    Builder& b = t_.builder();
    const auto [variable, start] = literals_[i];
    Deref* whole = b.deref_var(variable);
    return b.ieq(address_, b.deref_array(whole, b.imm(start, address_->bits()))->def());
  }

 private:
  [[noreturn]] static void refuse() {
    unsupported("a string for printf that is not a literal or a choice among literals");
  }

  void reach(Def* value, uint64_t position) {
    t_.expand(1);
    if (seen_.emplace(value->index(), position).second) pending_.emplace_back(value, position);
  }

  void trace(Instr& instr, uint64_t position) {
    const Alu* alu = instr.as<Alu>();
    if (Deref* deref = instr.as<Deref>()) {
      trace_deref(*deref, position);
    } else if (alu && alu->op() == Op::bcsel && instr.def()->components() == 1) {
      reach(instr.src(1), position);
      reach(instr.src(2), position);
    } else if (instr.is<Phi>() && !is_loop_header(*instr.block())) {
      for (unsigned i = 0; i < instr.srcs().size(); ++i) reach(instr.src(i), position);
    } else {
      refuse();
    }
  }

  /// A loop's phi may still lack the value from its back edge.
  static bool is_loop_header(const Block& block) {
    const Loop* loop = block.parent() ? block.parent()->as<Loop>() : nullptr;
    return loop && loop->header() == &block;
  }

  void trace_deref(Deref& deref, uint64_t position) {
    if (Variable* variable = deref.variable()) {
      const Type& type = *variable->type();
      if (!variable->initializer() || !type.is_array() || type.element()->shape() != Shape(1, 8)) {
        refuse();
      }
      literals_.emplace_back(variable, position);
      return;
    }
    if (const Def* index = deref.array_index()) {
      if (!index->constant() || deref.type()->shape() != Shape(1, 8)) refuse();
      position = (position + *index->constant()) & low_bits(index->bits());
    }
    reach(deref.src(0), position);
  }

  Translator& t_;
  Def* address_ = nullptr;
  std::vector<std::pair<Variable*, uint64_t>> literals_;
  std::vector<std::pair<Def*, uint64_t>> pending_;
  std::set<std::pair<uint32_t, uint64_t>> seen_;
};

/// Appends a string argument's literals to the format, and returns the place of the one meant.
Def* append_strings(Translator& t, Id id, std::string& text) {
  Builder& b = t.builder();
  const Literals literals(t, id);
  Def* chosen = nullptr;
  for (size_t i = 0; i < literals.count(); ++i) {
    Def* place = b.imm(text.size() + 1, t.shader().pointer_shape(Mode::constant).bits);
    chosen = chosen ? b.bcsel(literals.emit_test(i), place, chosen) : place;
    text += '\0' + literals.text(i);
  }
  return chosen;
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

Def* print_with_format(Translator& t, const std::string& pattern, Words operands) {
  t.expand(operands.size());
  std::string text = pattern;
  std::string_view rest = pattern;
  std::vector<Def*> arguments;
  for (const Id id : operands) {
    const char conversion = next_conversion(rest);
    if (conversion == 0) rest = {};
    arguments.push_back(conversion == 's' ? append_strings(t, id, text) : printed_value(t, id));
  }
  return emit_printf(t, text, arguments);
}

}  // namespace

void translate_opencl_printf(Translator& t, const ExtendedInstruction& in) {
  Builder& b = t.builder();
  const Literals formats(t, in.argument(0));
  const Words operands = in.arguments.subspan(1);
  if (formats.count() == 1) return t.define(in, print_with_format(t, formats.text(0), operands));

  // A constant that takes code must not be computed first inside one of the branches.
  for (const Id id : operands) t.value(id);
  Def* result = b.undef({1, 32});
  for (size_t i = 0; i < formats.count(); ++i) {
    If* branch = b.push_if(formats.emit_test(i));
    Def* printed = print_with_format(t, formats.text(i), operands);
    b.pop(branch);
    result = b.if_phi(branch, printed, result);
  }
  t.define(in, result);
}

void translate_debug_printf(Translator& t, const ExtendedInstruction& in) {
  if (!t.options().keep_debug_printf) return t.define_inert(in);
  if (in.number != 1) unsupported(format("NonSemantic.DebugPrintf instruction {}", in.number));
  const std::string_view pattern = t.ids().get<String>(in.argument(0), "is not a string").text();
  std::vector<Def*> arguments;
  for (const Id id : in.arguments.subspan(1)) arguments.push_back(printed_value(t, id));
  emit_printf(t, pattern, arguments);
  t.define_inert(in);
}

}  // namespace nirvana::spirv
