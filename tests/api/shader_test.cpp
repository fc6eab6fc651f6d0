#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "api/owned.h"
#include "common/files.h"
#include "common/spirv_input.h"
#include "nirvana/reflect.h"

namespace nirvana::api_tests {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Api : public ::testing::Test {
 protected:
  Api() {
    nirvana_options_create(options_.out());
    nirvana_options_set_entry_point(options(), "sum");
  }

  nirvana_options* options() const { return options_.get(); }
  std::string text() const { return text_of(translated(words_, options())); }
  std::string message() const { return nirvana_error_message(error_.get()); }

  nirvana_status try_to_translate(const nirvana_options* with) {
    OwnedShader shader;
    const nirvana_status status =
        nirvana_translate(words_.data(), words_.size(), with, shader.out(), error_.out());
    EXPECT_EQ(shader.get() != nullptr, status == NIRVANA_SUCCESS);
    EXPECT_EQ(error_.get() ? nirvana_error_status(error_.get()) : NIRVANA_SUCCESS, status);
    return status;
  }

  std::vector<uint32_t> words_ = assemble(read_file("tests/api/two_entries.spvasm"));
  OwnedOptions options_;
  OwnedError error_;
};

TEST_F(Api, ListsEntryPointsInEitherByteOrder) {
  for (int pass = 0; pass < 2; ++pass) {
    Result<nirvana_entry_points, nirvana_entry_points_free> list;
    must(nirvana_list_entry_points, words_.data(), words_.size(), list.out());
    ASSERT_EQ(nirvana_entry_points_count(list.get()), 2U);
    EXPECT_STREQ(nirvana_entry_points_name(list.get(), 0), "sum");
    EXPECT_EQ(nirvana_entry_points_stage(list.get(), 0), NIRVANA_STAGE_COMPUTE);
    EXPECT_STREQ(nirvana_entry_points_name(list.get(), 1), "shade");
    EXPECT_EQ(nirvana_entry_points_stage(list.get(), 1), NIRVANA_STAGE_FRAGMENT);
    for (uint32_t& word : words_) word = __builtin_bswap32(word);
  }
}

TEST_F(Api, NeedsAStageOrANameAmongSeveralEntryPoints) {
  EXPECT_EQ(try_to_translate(nullptr), NIRVANA_ERROR_INVALID);
  EXPECT_THAT(message(), AllOf(HasSubstr("sum"), HasSubstr("shade")));
  OwnedOptions by_stage;
  nirvana_options_create(by_stage.out());
  nirvana_options_set_stage(by_stage.get(), NIRVANA_STAGE_FRAGMENT);
  EXPECT_EQ(nirvana_shader_stage(translated(words_, by_stage.get()).get()), NIRVANA_STAGE_FRAGMENT);
  EXPECT_EQ(nirvana_shader_stage(translated(words_, options()).get()), NIRVANA_STAGE_COMPUTE);
}

TEST_F(Api, AnErrorGivesThePlaceInTheModule) {
  constexpr uint32_t kOpFMul = 133;
  const auto multiply = std::find(words_.begin(), words_.end(), 5 << 16 | kOpFMul);
  multiply[3] = 0;
  EXPECT_EQ(try_to_translate(options()), NIRVANA_ERROR_INVALID);
  EXPECT_EQ(nirvana_error_word_offset(error_.get()), multiply - words_.begin());
  EXPECT_EQ(nirvana_error_opcode(error_.get()), kOpFMul);
  EXPECT_THAT(message(), HasSubstr("OpFMul"));

  nirvana_options_set_switch(options(), NIRVANA_SOURCE_LOCATIONS, true);
  try_to_translate(options());
  EXPECT_THAT(message(), AllOf(HasSubstr("sum.comp"), HasSubstr(":12")));
}

TEST_F(Api, AnErrorGivesThePlaceInAText) {
  const std::string_view wrong = "impl main {\n  32 %0 = nothing\n}";
  OwnedShader shader;
  EXPECT_EQ(nirvana_parse(wrong.data(), wrong.size(), shader.out(), error_.out()),
            NIRVANA_ERROR_INVALID);
  EXPECT_EQ(nirvana_error_line(error_.get()), 2U);
  EXPECT_EQ(nirvana_error_column(error_.get()), 11U);
}

TEST_F(Api, RefusesWhatTheDeviceLacksByName) {
  constexpr uint32_t kShaderAndInt64[] = {1, 11};
  nirvana_options_set_capabilities(options(), kShaderAndInt64, 1);
  EXPECT_EQ(try_to_translate(options()), NIRVANA_ERROR_UNSUPPORTED);
  EXPECT_THAT(message(), HasSubstr("Int64"));
  nirvana_options_set_capabilities(options(), kShaderAndInt64, 2);
  EXPECT_EQ(try_to_translate(options()), NIRVANA_SUCCESS);
}

TEST_F(Api, StopsAtTheMemoryLimit) {
  nirvana_options_set_memory_limit(options(), 100);
  EXPECT_EQ(try_to_translate(options()), NIRVANA_ERROR_LIMIT);
}

TEST_F(Api, SpecializesWithTheLastValueGiven) {
  EXPECT_THAT(text(), HasSubstr("load_const (0x3fc00000"));
  for (const float value : {3.0F, 2.0F})
    nirvana_options_specialize(options(), 7, &value, sizeof value);
  EXPECT_THAT(text(), HasSubstr("load_const (0x40000000"));
}

TEST_F(Api, OptionsShapeTheNir) {
  EXPECT_THAT(text(), AllOf(HasSubstr("@load_ssbo"), Not(HasSubstr("sum.comp"))));
  nirvana_options_set_switch(options(), NIRVANA_BUFFER_DEREFS, true);
  nirvana_options_set_switch(options(), NIRVANA_SOURCE_LOCATIONS, true);
  nirvana_options_set_address_formats(options(), NIRVANA_ADDRESS_GLOBAL64,
                                      NIRVANA_ADDRESS_BOUNDED_GLOBAL64);
  nirvana_options_set_subgroup_size(options(), 16);
  OwnedOptions copy;
  nirvana_options_clone(options(), copy.out());
  options_.out();
  EXPECT_THAT(text_of(translated(words_, copy.get())),
              AllOf(HasSubstr("@load_deref"), HasSubstr("at \"sum.comp\":12:3"),
                    HasSubstr("ssbo_format: bounded_global64"), HasSubstr("subgroup_size: 16")));
}

TEST_F(Api, EachMemoryTakesTheAddressFormatsThatSuitIt) {
  const auto set = [&](nirvana_memory memory, nirvana_address_format format) {
    return nirvana_options_set_address_format(options(), memory, format);
  };
  nirvana_options_set_switch(options(), NIRVANA_BUFFER_DEREFS, true);
  EXPECT_EQ(set(NIRVANA_MEMORY_SSBO, NIRVANA_ADDRESS_VEC2_INDEX_OFFSET32), NIRVANA_SUCCESS);
  EXPECT_EQ(set(NIRVANA_MEMORY_GLOBAL, NIRVANA_ADDRESS_GLOBAL2X32), NIRVANA_SUCCESS);
  EXPECT_EQ(set(NIRVANA_MEMORY_SSBO, NIRVANA_ADDRESS_OFFSET32), NIRVANA_ERROR_INVALID);
  EXPECT_EQ(set(NIRVANA_MEMORY_SHARED, NIRVANA_ADDRESS_GLOBAL64), NIRVANA_ERROR_INVALID);
  EXPECT_THAT(text(), AllOf(HasSubstr("ssbo_format: vec2_index_32bit_offset"),
                            HasSubstr("global_format: 2x32bit_global")));
}

TEST_F(Api, OptimizationLowersWhatTheBackEndLacks) {
  nirvana_options_set_lacked_ops(options(), "fdiv,fsub");
  nirvana_options_set_switch(options(), NIRVANA_VALIDATE, true);
  const OwnedShader shader = translated(words_, options());
  must(nirvana_run_passes, shader.get(), "optimize");
  EXPECT_THAT(text_of(shader), AllOf(HasSubstr("= fneg"), Not(HasSubstr("= fsub"))));
}

TEST_F(Api, ASetterThatFailsChangesNothing) {
  const std::string before = text();
  const uint32_t word = 0;
  for (const nirvana_status status : {
           nirvana_options_set_stage(options(), static_cast<nirvana_stage>(99)),
           nirvana_options_set_switch(options(), static_cast<nirvana_switch>(99), true),
           nirvana_options_set_address_formats(options(), NIRVANA_ADDRESS_GLOBAL64,
                                               static_cast<nirvana_address_format>(99)),
           nirvana_options_set_entry_point(options(), nullptr),
           nirvana_options_specialize(options(), 7, &word, 3),
           nirvana_options_set_capabilities(options(), nullptr, 1),
           nirvana_options_set_descriptor_sizes(options(), 0, 64, 64),
           nirvana_options_set_lacked_ops(options(), "fsub,fnothing"),
           nirvana_options_set_subgroup_size(options(), 12),
           nirvana_options_set_subgroup_size(nullptr, 8),
       }) {
    EXPECT_EQ(status, NIRVANA_ERROR_INVALID);
  }
  EXPECT_EQ(text(), before);
}

TEST_F(Api, AnUnknownPassLeavesTheShaderAsItWas) {
  const OwnedShader shader = translated(words_, options());
  const std::string before = text_of(shader);
  EXPECT_EQ(nirvana_run_passes(shader.get(), "optimize,polish", error_.out()),
            NIRVANA_ERROR_INVALID);
  EXPECT_THAT(message(), HasSubstr("polish"));
  EXPECT_EQ(text_of(shader), before);
}

TEST_F(Api, NullArgumentsAreRefused) {
  OwnedShader shader;
  OwnedText printed;
  for (const nirvana_status status : {
           nirvana_translate(nullptr, 5, nullptr, shader.out(), nullptr),
           nirvana_translate(nullptr, 0, nullptr, shader.out(), nullptr),
           nirvana_translate(words_.data(), words_.size(), options(), nullptr, nullptr),
           nirvana_run_passes(nullptr, "optimize", nullptr),
           nirvana_run_passes(translated(words_, options()).get(), nullptr, nullptr),
           nirvana_print(nullptr, printed.out(), nullptr),
           nirvana_parse(nullptr, 0, shader.out(), nullptr),
           nirvana_deserialize(nullptr, 0, shader.out(), nullptr),
       }) {
    EXPECT_EQ(status, NIRVANA_ERROR_INVALID);
  }
}

TEST(Link, PassesAConstantAcrossAndRefusesOtherPairs) {
  const char* vertex_text = R"(
    shader: MESA_SHADER_VERTEX
    decl_var shader_out float shade (location=3)
    impl main {
      32 %half = load_const (0x3f000000)
      32 %shade = deref_var &shade
      @store_deref (%shade, %half)
    })";
  const OwnedShader vertex = parsed(vertex_text);
  const OwnedShader fragment = parsed(R"(
    shader: MESA_SHADER_FRAGMENT
    decl_var shader_in float shade (location=3)
    decl_var shader_out float colour (location=0)
    impl main {
      32 %shade = deref_var &shade
      32 %value = @load_deref (%shade)
      32 %colour = deref_var &colour
      @store_deref (%colour, %value)
    })");
  must(nirvana_link, vertex.get(), fragment.get());
  EXPECT_EQ((text_of(vertex) + text_of(fragment)).find("shade "), std::string::npos);
  EXPECT_NE(text_of(fragment).find("0x3f000000"), std::string::npos);

  EXPECT_EQ(nirvana_link(vertex.get(), nullptr, nullptr), NIRVANA_ERROR_INVALID);
  const OwnedShader lowered = parsed(vertex_text);
  must(nirvana_run_passes, lowered.get(), "lower");
  EXPECT_EQ(nirvana_link(lowered.get(), parsed(text_of(fragment)).get(), nullptr),
            NIRVANA_ERROR_INVALID);
  EXPECT_EQ(nirvana_link(fragment.get(), vertex.get(), nullptr), NIRVANA_ERROR_INVALID);
}

TEST_F(Api, ACloneIsEqualAndIndependent) {
  OwnedShader original = translated(words_, options());
  const std::string before = text_of(original);
  OwnedShader copy;
  must(nirvana_clone, original.get(), copy.out());
  must(nirvana_run_passes, original.get(), "optimize");
  original.out();
  must(nirvana_validate, copy.get());
  EXPECT_EQ(text_of(copy), before);
}

TEST_F(Api, AReflectionOutlivesItsShader) {
  Result<nirvana_reflection, nirvana_reflection_free> reflection;
  must(nirvana_reflect, translated(words_, options()).get(), reflection.out());
  const nirvana_resource* data = nirvana_reflection_binding(reflection.get(), 0);
  ASSERT_NE(data, nullptr);
  EXPECT_STREQ(data->name, "data");
  EXPECT_EQ(std::tuple(data->kind, data->set, data->binding, data->size),
            std::tuple(NIRVANA_RESOURCE_STORAGE_BUFFER, 2, 5, 20));
  EXPECT_EQ(data->use, NIRVANA_USE_REFERENCED | NIRVANA_USE_READ | NIRVANA_USE_WRITTEN);
  EXPECT_STREQ(nirvana_resource_member(data, 0)->name, "value");
  EXPECT_STREQ(nirvana_reflection_spec_constant(reflection.get(), 0)->name, "scale");
  EXPECT_EQ(nirvana_reflection_workgroup_size(reflection.get(), 1), 4U);
  EXPECT_EQ(nirvana_resource_member(data, 1), nullptr);
  EXPECT_EQ(nirvana_reflection_binding(reflection.get(), 1), nullptr);
  EXPECT_EQ(nirvana_reflection_push_constants(reflection.get(), 0), nullptr);
  EXPECT_EQ(nirvana_reflection_input(reflection.get(), 0), nullptr);
}

TEST(ConstantData, HoldsTheTableThatLowerLeaves) {
  const OwnedShader shader = parsed(R"(
      decl_var shader_temp uint[4] table (access=readonly) = {2, 3, 5, 7}
      impl main {
        32 %i = @load_subgroup_invocation
        32 %table = deref_var &table
        32 %element = deref_array &(*%table)[%i]
        32 %prime = @load_deref (%element)
        @store_shared (%prime, %i) (align_mul=4)
      })");
  must(nirvana_run_passes, shader.get(), "lower");
  void* data = nullptr;
  size_t size = 0;
  must(nirvana_constant_data, shader.get(), &data, &size);
  const auto* words = static_cast<const uint32_t*>(data);
  EXPECT_THAT(std::vector(words, words + size / 4), ::testing::ElementsAre(2, 3, 5, 7));
  nirvana_free(data);
}

}  // namespace
}  // namespace nirvana::api_tests
