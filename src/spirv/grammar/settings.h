// The execution modes and decorations that stand for fields of NIR's records.
#pragma once

#include <cstdint>
#include <span>

#include "nirvana/records.h"
#include "spirv/grammar/grammar.h"
#include "spirv/grammar/mapping.h"

namespace nirvana::spirv {

/// How one execution mode or decoration, with its literal operands, shows in a record.
template <typename Record>
struct Setting {
  static constexpr unsigned kMostOperands = 3;

  unsigned operand_count;
  /// Notes it in the record. Returns false if the record can't hold such operands.
  bool (*apply)(Record& record, const uint32_t* operands);
  /// Returns whether the record calls for it, and if so gives its operands.
  bool (*extract)(const Record& record, uint32_t* operands);
};

using ExecutionModeRow = MappingRow<spv::ExecutionMode, Setting<ShaderInfo>>;
using DecorationRow = MappingRow<spv::Decoration, Setting<VariableData>>;

/// The execution modes whose operands are literals, and which ShaderInfo has a field for. The
/// record's stage must be set.
std::span<const ExecutionModeRow> execution_mode_settings();
/// The decorations of inputs and outputs, and of their members, but for BuiltIn.
std::span<const DecorationRow> interface_settings();
/// The decorations that any variable may have, but for those in kAccessDecorations. DescriptorSet
/// and Binding are extracted from every record, so write them only for resources.
std::span<const DecorationRow> variable_settings();

// Each of these looks in one of the three tables, and gives null if it has no such row.

const Setting<ShaderInfo>* execution_mode_setting(spv::ExecutionMode mode);
const Setting<VariableData>* interface_setting(spv::Decoration decoration);
const Setting<VariableData>* variable_setting(spv::Decoration decoration);

/// Calls visit(mode or decoration, span of operands) for each row that the record calls for.
template <typename Key, typename Record, typename Visit>
void for_each_setting(std::span<const MappingRow<Key, Setting<Record>>> rows, const Record& record,
                      Visit visit) {
  for (const auto& [key, setting] : rows) {
    uint32_t operands[Setting<Record>::kMostOperands];
    if (setting.extract(record, operands)) {
      visit(key, std::span<const uint32_t>(operands, setting.operand_count));
    }
  }
}

}  // namespace nirvana::spirv
