// Moves constant tables into the shader's constant data, which is the memory of its variables of
// the mode `constant`, and reads them with load_constant.
#include <algorithm>
#include <vector>

#include "nir/layout.h"
#include "nir/passes/optimize/constant_tables.h"
#include "nir/passes/optimize/rules.h"
#include "nir/passes/optimize/whole_arrays.h"
#include "nir/passes/variables/elements.h"
#include "nir/scratch.h"
#include "nirvana/passes/lower_memory.h"
#include "nirvana/passes/optimize.h"

namespace nirvana {
namespace {

constexpr uint64_t kMostConstantBytes = INT32_MAX;

bool is_in_constant_data(const Variable& variable) {
  return variable.mode() == Mode::constant && variable.data().offset >= 0 &&
         variable.type()->has_layout();
}

uint64_t constant_data_size(const Shader& shader) {
  uint64_t size = 0;
  for (const Variable& variable : shader.variables()) {
    if (!is_in_constant_data(variable)) continue;
    size = std::max(size, variable.data().offset + variable.type()->size());
  }
  return size;
}

uint64_t offset_of_child(const Type& type, uint32_t child) {
  return type.is_struct() ? type.members()[child].offset : uint64_t{child} * type.element_stride();
}

void write_constant(const Type& type, const Constant& value, std::byte* to) {
  if (value.is_zero()) return;
  if (!type.is_value()) {
    for (uint32_t i = 0; i < type.length(); ++i) {
      write_constant(*type.child(i), *value.element(i), to + offset_of_child(type, i));
    }
    return;
  }
  const unsigned bytes = bytes_of(type.base());
  const unsigned stride = type.stride() != 0 ? type.stride() : bytes;
  for (unsigned i = 0; i < type.components(); ++i, to += stride) {
    for (unsigned k = 0; k < bytes; ++k) to[k] = static_cast<std::byte>(value.value(i) >> (8 * k));
  }
}

/// A part of a table, with the type that it has in the constant data.
struct PlacedPart {
  const Type* type;
  ByteOffset offset;
};

PlacedPart place_of(Builder& b, Deref& deref, const Type* table_type) {
  if (deref.variable()) return {table_type, {}};
  PlacedPart part = place_of(b, *deref.parent(), table_type);
  if (const std::optional<uint32_t> child = selected_child(deref)) {
    part.offset.add(static_cast<int64_t>(offset_of_child(*part.type, *child)));
    return {part.type->child(*child), part.offset};
  }
  part.offset.add_scaled(b, deref.array_index(), part.type->element_stride());
  return {part.type->element(), part.offset};
}

void lower_table_load(Intrinsic& load, const Type* table_type, uint32_t start) {
  Builder b(Cursor::before(load));
  b.set_source_location(load.source_location());
  if (fold_constants(b, load).apply(load)) return;
  const auto [type, offset] = place_of(b, *load.deref(), table_type);
  load.replace_with(load_laid_out(b, *type, offset, [&](Shape shape, const ByteOffset& at) {
    Indices indices = at.alignment(shape.bits / 8);
    indices.base = static_cast<int32_t>(start);
    indices.range = static_cast<uint32_t>(table_type->size());
    return b.load_constant(shape, at.emit(b), indices);
  }));
}

class TablePlacer {
 public:
  TablePlacer(Shader& shader, const OptLargeConstantsOptions& options) : shader_(shader) {
    find_variables(shader, Mode::shader_temp, tables_, [&](const Variable& variable) {
      return is_constant_table(variable) && laid_out(variable)->size() >= options.min_bytes;
    });
  }

  bool run() {
    if (tables_.empty()) return false;
    // A kernel's own constant variables come first.
    bool progress = lower_vars_to_explicit_types(shader_, {.modes = Mode::constant});
    end_ = constant_data_size(shader_);
    progress |= lower_copies();
    const VariableUses uses(shader_, Mode::shader_temp, scratch_);
    for (Variable* table : tables_) progress |= place(*table, uses.of(*table));
    return progress;
  }

 private:
  const Type* laid_out(const Variable& table) {
    return shader_.types().with_layout(table.type(), LayoutRule::vector);
  }

  /// Empty unless the table is only read, as it promises.
  static std::vector<Intrinsic*> reads_of(const VariableUses::Uses& uses) {
    std::optional<VariableAccesses> accesses = VariableAccesses::of(uses);
    if (!accesses || !accesses->writes.empty()) return {};
    return std::move(accesses->reads);
  }

  bool lower_copies() {
    const VariableUses uses(shader_, Mode::shader_temp, scratch_);
    bool progress = false;
    for (const Variable* table : tables_) {
      for (Intrinsic* read : reads_of(uses.of(*table))) {
        if (read->op() != IntrinsicOp::copy_deref) continue;
        lower_copy(*read);
        progress = true;
      }
    }
    return progress;
  }

  bool place(Variable& table, const VariableUses::Uses& uses) {
    constexpr uint64_t kAlignment = ByteOffset::kBufferAlignment;
    const std::vector<Intrinsic*> loads = reads_of(uses);
    const Type* type = laid_out(table);
    const uint64_t start = (end_ + kAlignment - 1) / kAlignment * kAlignment;
    if (loads.empty() || start + type->size() > kMostConstantBytes) return false;

    for (Intrinsic* load : loads) lower_table_load(*load, type, static_cast<uint32_t>(start));
    for (const auto* link = uses.derefs; link; link = link->next) link->deref->remove();
    shader_.move_variable(table, Mode::constant);
    table.set_type(type);
    table.data().offset = static_cast<int32_t>(start);
    table.data().driver_location = static_cast<uint32_t>(start);
    end_ = start + type->size();
    return true;
  }

  Shader& shader_;
  Scratch scratch_;
  ArenaVector<Variable*> tables_{scratch_};
  uint64_t end_ = 0;
};

}  // namespace

bool opt_large_constants(Shader& shader, const OptLargeConstantsOptions& options) {
  bool progress = move_initializers_to_tables(shader);
  progress |= find_constant_tables(shader);
  return TablePlacer(shader, options).run() || progress;
}

std::vector<std::byte> constant_data(const Shader& shader) {
  std::vector<std::byte> data(constant_data_size(shader));
  for (const Variable& variable : shader.variables()) {
    if (!is_in_constant_data(variable) || !variable.initializer()) continue;
    write_constant(*variable.type(), *variable.initializer(), data.data() + variable.data().offset);
  }
  return data;
}

}  // namespace nirvana
