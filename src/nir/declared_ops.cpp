#include "nirvana/declared_ops.h"

#include <algorithm>

#include "nir/identifier.h"
#include "nirvana/shader.h"
#include "util/error.h"

namespace nirvana {
namespace {

/// Finding a declaration by its name is a linear search, so their number needs a bound.
constexpr size_t kMostDeclarations = 1024;

void require_of(std::string_view name, bool holds, const char* rule) {
  if (!holds) fail(ErrorKind::invalid, "in the declaration of {}, {}", name, rule);
}

bool is_component_count(int count) { return count == 0 || is_valid_component_count(count); }

void check_name(std::string_view name) {
  const size_t dot = name.find('.');
  if (dot == std::string_view::npos || !is_identifier(name.substr(0, dot)) ||
      !is_identifier(name.substr(dot + 1))) {
    fail(ErrorKind::invalid, "a declared operation is named by two identifiers around a dot");
  }
}

void check(const AluDeclaration& op) {
  check_name(op.name);
  require_of(op.name, !op.inputs.empty() && op.inputs.size() <= kMaxComponents,
             "there must be 1 to 16 inputs");
  const auto is_port = [](OpInfo::Port port) {
    return port.type != AluType::invalid && !name_of(port.type).empty() &&
           is_component_count(port.components);
  };
  require_of(op.name, is_port(op.output) && std::ranges::all_of(op.inputs, is_port),
             "each operand needs a type, and a number of components that a value can have");
  require_of(op.name, !op.commutative || (op.inputs.size() >= 2 && op.inputs[0] == op.inputs[1]),
             "the inputs that commute must be alike");
}

void check(const IntrinsicDeclaration& op) {
  check_name(op.name);
  require_of(op.name,
             op.sources.size() <= kMaxComponents &&
                 op.indices.size() <= IntrinsicInfo::kMaxDeclaredIndices,
             "there may be up to 16 sources and 16 indices");
  for (const IntrinsicDeclaration::Source& source : op.sources) {
    require_of(op.name,
               is_identifier(source.name) && (source.components == IntrinsicInfo::kAny ||
                                              is_component_count(source.components)),
               "a source needs a name, and a number of components that a value can have");
  }
  for (const std::string_view index : op.indices) {
    require_of(op.name, is_identifier(index) && std::ranges::count(op.indices, index) == 1,
               "each index needs a name of its own");
  }
  require_of(op.name,
             !op.result || (is_component_count(op.result->components) &&
                            (op.result->bits == 0 || is_valid_bit_count(op.result->bits))),
             "the result needs a shape that a value can have");
  require_of(op.name, !op.can_reorder || (op.can_eliminate && !op.cross_lane),
             "what can be reordered must have no effect, and must not cross lanes");
}

/// The C API hands names out as C strings.
std::string_view copy_with_zero(Arena& arena, std::string_view name) {
  const std::span<char> copy = arena.array<char>(name.size() + 1);
  std::ranges::copy(name, copy.begin());
  return {copy.data(), name.size()};
}

/// Returns the place of an earlier declaration of that name, which must be the same.
template <typename Info, typename Declaration>
std::optional<size_t> find_declared(const ArenaVector<const Info*>& known, const Declaration& op) {
  for (size_t i = 0; i < known.size(); ++i) {
    if (known[i]->name != op.name) continue;
    require_of(op.name, declaration_of(*known[i]) == op, "an earlier one of that name differs");
    return i;
  }
  if (known.size() == kMostDeclarations) {
    fail(ErrorKind::limit, "a shader declares over {} operations of one kind", kMostDeclarations);
  }
  return std::nullopt;
}

}  // namespace

Op Shader::declare(const AluDeclaration& declaration) {
  check(declaration);
  const std::optional<size_t> earlier = find_declared(declared_alu_ops_, declaration);
  const auto op = static_cast<Op>(kOpCount + earlier.value_or(declared_alu_ops_.size()));
  if (earlier) return op;

  auto* info = arena_.make<OpInfo>();
  info->name = copy_with_zero(arena_, declaration.name);
  info->output = declaration.output;
  info->input_count = static_cast<uint8_t>(declaration.inputs.size());
  info->commutative = declaration.commutative;
  info->bool32_form = op;
  std::ranges::copy(declaration.inputs, info->inputs);
  declared_alu_ops_.push_back(info);
  return op;
}

IntrinsicOp Shader::declare(const IntrinsicDeclaration& declaration) {
  check(declaration);
  const std::optional<size_t> earlier = find_declared(declared_intrinsics_, declaration);
  const auto op =
      static_cast<IntrinsicOp>(kIntrinsicCount + earlier.value_or(declared_intrinsics_.size()));
  if (earlier) return op;

  const auto sources = arena_.array<IntrinsicInfo::Source>(declaration.sources.size());
  std::ranges::transform(declaration.sources, sources.begin(), [&](const auto& source) {
    return IntrinsicInfo::Source{.name = arena_.copy(source.name),
                                 .components = source.components,
                                 .is_deref = source.is_deref,
                                 .is_place = source.is_deref,
                                 .is_read = source.is_deref,
                                 .is_written = source.is_deref && !declaration.can_eliminate};
  });
  const auto indices = arena_.array<std::string_view>(declaration.indices.size());
  std::ranges::transform(declaration.indices, indices.begin(),
                         [&](std::string_view name) { return arena_.copy(name); });

  auto* info = arena_.make<IntrinsicInfo>();
  info->name = copy_with_zero(arena_, declaration.name);
  info->sources = sources;
  info->declared_indices = indices;
  info->has_result = declaration.result.has_value();
  info->result_components = declaration.result ? declaration.result->components : 0;
  info->result_bits = declaration.result ? declaration.result->bits : 0;
  info->can_eliminate = declaration.can_eliminate;
  info->can_reorder = declaration.can_reorder;
  info->cross_lane = declaration.cross_lane;
  std::ranges::fill(info->slot_of, -1);
  declared_intrinsics_.push_back(info);
  return op;
}

const OpInfo& Alu::declared_info() const { return block()->function()->shader().info_of(op()); }

const IntrinsicInfo& Intrinsic::declared_info() const {
  return block()->function()->shader().info_of(op());
}

AluDeclaration declaration_of(const OpInfo& declared) {
  return {declared.name,
          {declared.inputs, declared.inputs + declared.input_count},
          declared.output,
          declared.commutative};
}

IntrinsicDeclaration declaration_of(const IntrinsicInfo& declared) {
  IntrinsicDeclaration declaration{
      .name = declared.name,
      .indices = {declared.declared_indices.begin(), declared.declared_indices.end()},
      .can_eliminate = declared.can_eliminate,
      .can_reorder = declared.can_reorder,
      .cross_lane = declared.cross_lane};
  for (const IntrinsicInfo::Source& source : declared.sources) {
    declaration.sources.push_back({source.name, source.components, source.is_deref});
  }
  if (declared.has_result) declaration.result = {declared.result_components, declared.result_bits};
  return declaration;
}

}  // namespace nirvana
