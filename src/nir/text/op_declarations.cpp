#include "nir/text/op_declarations.h"

#include <functional>

#include "nir/text/spelling.h"
#include "nirvana/declared_ops.h"
#include "util/error.h"

namespace nirvana::text {
namespace {

struct Trait {
  std::string_view name;
  bool IntrinsicDeclaration::* is_set;
};
constexpr Trait kTraits[] = {{"can_eliminate", &IntrinsicDeclaration::can_eliminate},
                             {"can_reorder", &IntrinsicDeclaration::can_reorder},
                             {"cross_lane", &IntrinsicDeclaration::cross_lane}};

template <typename Items, typename Spell>
std::string comma_list(const Items& items, Spell spell_item) {
  std::string text;
  for (const auto& item : items) {
    const std::string word(spell_item(item));
    if (!word.empty()) text += (text.empty() ? "" : ", ") + word;
  }
  return text;
}

std::string spell_count(int count) {
  if (count == IntrinsicInfo::kAny) return "any";
  return count == IntrinsicInfo::kVariable ? "n" : std::to_string(count);
}

std::string spell_port(OpInfo::Port port) {
  return spell(port.type) + (port.components ? ':' + spell_count(port.components) : "");
}

std::string spell_declaration(const AluDeclaration& op) {
  return format("decl_alu {} ({}) -> {}{}", op.name, comma_list(op.inputs, spell_port),
                spell_port(op.output), op.commutative ? " (commutative)" : "");
}

std::string spell_declaration(const IntrinsicDeclaration& op) {
  const std::string sources = comma_list(op.sources, [](const auto& source) {
    return format("{}{}{}", source.is_deref ? "&" : "", source.name,
                  source.components == 1 ? "" : ':' + spell_count(source.components));
  });
  std::string text = format("decl_intrinsic {} ({})", op.name, sources);
  if (op.result) {
    text += format(" -> {}:{}", op.result->bits ? std::to_string(op.result->bits) : "any",
                   spell_count(op.result->components));
  }
  if (!op.indices.empty()) text += format(" [{}]", comma_list(op.indices, std::identity()));
  const std::string traits =
      comma_list(kTraits, [&](const Trait& trait) { return op.*trait.is_set ? trait.name : ""; });
  return traits.empty() ? text : format("{} ({})", text, traits);
}

/// Reads a colon and a number of components, if they follow.
int8_t read_count(Scanner& in, int8_t absent) {
  if (!in.accept(":")) return absent;
  if (in.accept_word("any")) return IntrinsicInfo::kAny;
  if (in.accept_word("n")) return IntrinsicInfo::kVariable;
  return static_cast<int8_t>(in.unsigned_number(5));
}

OpInfo::Port read_port(Scanner& in) {
  return {in.enumerator<AluType>(), static_cast<uint8_t>(read_count(in, 0))};
}

void read_alu_declaration(Scanner& in, Shader& shader) {
  const std::string name = in.name("the operation's name").text;
  AluDeclaration op{name};
  in.expect("(");
  in.list(")", [&] { op.inputs.push_back(read_port(in)); });
  in.expect("->");
  op.output = read_port(in);
  if (in.accept("(")) {
    op.commutative = in.accept_word("commutative");
    in.expect(")");
  }
  shader.declare(op);
}

void read_intrinsic_declaration(Scanner& in, Shader& shader) {
  const std::string name = in.name("the intrinsic's name").text;
  IntrinsicDeclaration op{name};
  in.expect("(");
  in.list(")", [&] {
    const bool is_deref = in.accept("&");
    op.sources.push_back({in.word("a source's name"), read_count(in, 1), is_deref});
  });
  if (in.accept("->")) {
    const auto bits = static_cast<uint8_t>(in.accept_word("any") ? 0 : in.unsigned_number(7));
    op.result = {static_cast<uint8_t>(read_count(in, 1)), bits};
  }
  if (in.accept("[")) in.list("]", [&] { op.indices.push_back(in.word("an index's name")); });
  if (in.accept("(")) {
    in.list(")", [&] {
      const std::string_view word = in.word("a trait");
      const Trait* trait = std::ranges::find(kTraits, word, &Trait::name);
      if (trait == std::end(kTraits)) fail(ErrorKind::invalid, "unknown trait '{}'", word);
      op.*trait->is_set = true;
    });
  }
  shader.declare(op);
}

}  // namespace

std::vector<std::string> spell_op_declarations(const Shader& shader) {
  std::vector<std::string> lines;
  for (const OpInfo* op : shader.declared_alu_ops()) {
    lines.push_back(spell_declaration(declaration_of(*op)));
  }
  for (const IntrinsicInfo* op : shader.declared_intrinsics()) {
    lines.push_back(spell_declaration(declaration_of(*op)));
  }
  return lines;
}

bool read_op_declaration(std::string_view keyword, Scanner& in, Shader& shader) {
  if (keyword == "decl_alu") {
    read_alu_declaration(in, shader);
  } else if (keyword == "decl_intrinsic") {
    read_intrinsic_declaration(in, shader);
  } else {
    return false;
  }
  return true;
}

}  // namespace nirvana::text
