// The tables between SPIR-V and NIR, read in the direction that the reader's tests do not take.
#include <map>
#include <vector>

#include <gtest/gtest.h>

#include "spirv/grammar/mappings.h"
#include "spirv/grammar/requirements.h"
#include "spirv/grammar/settings.h"

namespace nirvana::spirv {
namespace {

TEST(Grammar, EachImageFormatAndStageComesBack) {
  for (const EnumInfo::Entry& entry : enum_info(ImageFormat{}).entries()) {
    const auto format = static_cast<ImageFormat>(entry.value);
    EXPECT_EQ(kImageFormats.to_spirv(format), static_cast<spv::ImageFormat>(entry.value));
  }
  for (const EnumInfo::Entry& entry : enum_info(Stage{}).entries()) {
    const auto stage = static_cast<Stage>(entry.value);
    EXPECT_EQ(kStages.to_nir(kStages.to_spirv(stage).value()), stage);
  }
}

TEST(Grammar, TheFirstRowWinsBothWays) {
  EXPECT_EQ(kStages.to_spirv(Stage::mesh), spv::ExecutionModel::MeshEXT);
  EXPECT_EQ(kStorageClasses.to_nir(spv::StorageClass::Uniform), Mode::ubo);
  EXPECT_EQ(kSystemValues.to_nir(spv::BuiltIn::BaseVertex), BuiltIn::first_vertex);
  EXPECT_EQ(kGlslOperations.to_spirv(Op::fround_even), spv::Glsl::RoundEven);
  EXPECT_EQ(kGlslOperations.to_spirv(Op::fadd), std::nullopt);
}

TEST(Grammar, MasksComeFromFlags) {
  // The numbers are those of the specification's table of Memory Semantics.
  EXPECT_EQ(kOrderings.mask_for(Semantics::acquire), 0x2U);
  EXPECT_EQ(kOrderings.mask_for(Semantics::acquire | Semantics::release | Semantics::make_visible),
            0x4008U);
  EXPECT_EQ(kOrderedMemory.mask_for(Mode::ssbo | Mode::shared), 0x140U);
  EXPECT_EQ(kOrderings.flags_in(0x10), Semantics::acquire | Semantics::release);
}

TEST(Grammar, RequirementsNameCapabilityExtensionAndVersion) {
  const spv::Requirement terminate = requirement_of(spv::Op::TerminateInvocation);
  EXPECT_EQ(terminate.version, spv::version_word(1, 6));
  ASSERT_EQ(terminate.extensions.size(), 1U);
  EXPECT_EQ(spv::spell(terminate.extensions[0]), "SPV_KHR_terminate_invocation");
  ASSERT_EQ(terminate.capabilities.size(), 1U);
  EXPECT_EQ(terminate.capabilities[0], spv::Capability::Shader);

  EXPECT_EQ(requirement_of(spv::Op::FAdd).version, spv::version_word(1, 0));
  EXPECT_TRUE(requirement_of(spv::Op::FAdd).capabilities.empty());
  EXPECT_EQ(requirement_of(spv::Capability::FMAKHR).version, spv::Requirement::kNoVersion);
  EXPECT_EQ(requirement_of(static_cast<spv::BuiltIn>(2)).version, spv::Requirement::kNoVersion);
}

/// What one row sets must call for that row again, with the same operands.
template <typename Key, typename Record>
void expect_round_trips(std::span<const MappingRow<Key, Setting<Record>>> rows, Record start) {
  for (const auto& [key, setting] : rows) {
    const std::vector<uint32_t> operands(setting.operand_count, 32);
    Record record = start;
    ASSERT_TRUE(setting.apply(record, operands.data())) << spv::spell(key);
    std::map<Key, std::vector<uint32_t>> found;
    for_each_setting(rows, record, [&](Key found_key, std::span<const uint32_t> words) {
      found[found_key].assign(words.begin(), words.end());
    });
    ASSERT_TRUE(found.contains(key)) << spv::spell(key);
    EXPECT_EQ(found[key], operands) << spv::spell(key);
  }
}

TEST(Grammar, SettingsComeBack) {
  ShaderInfo info;
  info.stage = Stage::fragment;
  expect_round_trips(execution_mode_settings(), info);
  expect_round_trips(interface_settings(), VariableData());
  expect_round_trips(variable_settings(), VariableData());
}

TEST(Grammar, AnUndecoratedInputHasNoInterfaceDecorations) {
  for_each_setting(interface_settings(), VariableData(),
                   [](spv::Decoration found, auto) { ADD_FAILURE() << spv::spell(found); });
}

}  // namespace
}  // namespace nirvana::spirv
