#include "exec/segments.h"

#include <algorithm>
#include <cstring>

#include "util/error.h"

namespace nirvana::exec {
namespace {

constexpr Mode kSegmentModes = Mode::constant | Mode::global;

bool is_only_loaded_through(const Deref& deref) {
  for (const Src& use : deref.def()->uses()) {
    const Instr* user = use.user();
    const Deref* child = user ? user->as<Deref>() : nullptr;
    const Intrinsic* load = user ? user->as<Intrinsic>() : nullptr;
    const bool is_step = child && child->deref_kind() != DerefKind::cast;
    if (!is_step && !(load && load->op() == IntrinsicOp::load_deref)) return false;
  }
  return true;
}

std::vector<const Variable*> all_variables(const Shader& shader) {
  std::vector<const Variable*> variables;
  for (const Variable& variable : shader.variables()) variables.push_back(&variable);
  for (const Function& function : shader.functions()) {
    for (const Variable& variable : function.locals()) variables.push_back(&variable);
  }
  return variables;
}

/// By Variable::index(): whether anything but a load may reach the variable.
std::vector<bool> find_escaping(const Shader& shader, std::span<const Variable* const> variables) {
  std::vector<bool> escapes(shader.variable_count());
  for (const Variable* variable : variables) {
    if (const Variable* target = variable->pointer_initializer()) escapes[target->index()] = true;
  }
  for (const Function& function : shader.functions()) {
    if (!function.has_body()) continue;
    for (const Instr& instr : function.instrs()) {
      const Deref* deref = instr.as<Deref>();
      if (!deref || is_only_loaded_through(*deref)) continue;
      if (const Variable* root = deref->root_variable()) escapes[root->index()] = true;
    }
  }
  return escapes;
}

}  // namespace

Segments::Segments(const Shader& shader, Code& code, Layouts& layouts)
    : code_(code), layouts_(layouts) {
  std::vector<const Variable*> variables = all_variables(shader);
  const std::vector<bool> escapes = find_escaping(shader, variables);
  std::erase_if(variables, [&](const Variable* variable) {
    const bool is_table = has(Mode::shader_temp | Mode::function_temp, variable->mode()) &&
                          variable->initializer() && variable->type()->is_aggregate() &&
                          variable->data().offset < 0 && !escapes[variable->index()];
    return !is_table && !has(kSegmentModes, variable->mode());
  });
  // Lowered code counts on the places that a pass has given, so the other variables follow those.
  std::stable_partition(variables.begin(), variables.end(),
                        [](const Variable* variable) { return variable->data().offset >= 0; });
  for (const Variable* variable : variables) place(*variable);
  for (const Variable* variable : variables) write_initializer(*variable);
}

std::optional<uint32_t> Segments::offset_of(const Variable& variable) const {
  const auto found = offsets_.find(&variable);
  return found == offsets_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::byte>& Segments::segment_of(const Variable& variable) {
  return variable.mode() == Mode::global ? code_.global_data : code_.constant_data;
}

void Segments::place(const Variable& variable) {
  std::vector<std::byte>& segment = segment_of(variable);
  const uint64_t alignment = std::max<uint64_t>(variable.data().alignment, sizeof(uint64_t));
  const uint64_t start = variable.data().offset >= 0
                             ? variable.data().offset
                             : (segment.size() + alignment - 1) / alignment * alignment;
  const uint64_t end = start + layouts_.size(variable.type(), Layout::bytes);
  if (end > kMaxSegmentBytes) {
    fail(ErrorKind::limit, "the shader needs more than {} bytes of {} memory", kMaxSegmentBytes,
         variable.mode() == Mode::global ? "global" : "constant");
  }
  segment.resize(std::max<size_t>(segment.size(), end));
  offsets_[&variable] = static_cast<uint32_t>(start);
}

void Segments::write_initializer(const Variable& variable) {
  const std::span<std::byte> target =
      std::span(segment_of(variable))
          .subspan(offsets_.at(&variable), layouts_.size(variable.type(), Layout::bytes));
  if (variable.initializer()) write(target, variable.type(), variable.initializer());
  const auto write_address = [&](uint32_t offset, const Variable& pointee, int64_t addend) {
    if (!has(kSegmentModes, pointee.mode())) {
      fail(ErrorKind::unsupported, "a {} variable that starts as a pointer to {} memory",
           name_of(variable.mode()), name_of(pointee.mode()));
    }
    const uint64_t address =
        segment_address(code_.info, pointee.mode()) + offsets_.at(&pointee) + addend;
    const size_t size = code_.info.kernel_pointer_bits == 32 ? 4 : 8;
    const std::span<std::byte> place = target.subspan(std::min<size_t>(offset, target.size()));
    std::memcpy(place.data(), &address, std::min(place.size(), size));
  };
  if (const Variable* pointee = variable.pointer_initializer()) write_address(0, *pointee, 0);
  for (const Relocation& relocation : variable.relocations()) {
    write_address(relocation.offset, *relocation.target, relocation.addend);
  }
}

/// It recurses as deep as the type, which the validator limits.
void Segments::write(std::span<std::byte> target, const Type* type, const Constant* value) {
  if (value->is_zero() || layouts_.size(type, Layout::bytes) == 0) return;
  // Constants share their parts and members may overlap, so a segment's size does not bound the
  // work.
  if (++parts_written_ > kMaxSegmentBytes) {
    fail(ErrorKind::limit, "the shader's initializers have more than {} parts", kMaxSegmentBytes);
  }
  if (!type->is_value() && !type->is_aggregate()) {
    fail(ErrorKind::unsupported, "the executor cannot load or store a {}", name_of(type->kind()));
  }
  const auto from = [&](uint64_t offset) {
    return target.subspan(std::min<uint64_t>(offset, target.size()));
  };
  if (type->is_struct()) {
    for (uint32_t i = 0; i < type->length(); ++i) {
      write(from(layouts_.member_offset(type, Layout::bytes, i)), type->child(i),
            value->element(i));
    }
    return;
  }
  const uint64_t stride = layouts_.stride(type, Layout::bytes);
  for (uint32_t i = 0; i < (type->is_value() ? type->components() : type->length()); ++i) {
    const std::span<std::byte> part = from(i * stride);
    if (type->is_value()) {
      const uint64_t bits = value->value(i);
      std::copy_n(reinterpret_cast<const std::byte*>(&bits),
                  std::min<size_t>(part.size(), bytes_of(type->base())), part.begin());
    } else {
      write(part, type->element(), value->element(i));
    }
  }
}

}  // namespace nirvana::exec
