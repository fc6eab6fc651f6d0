#include <gmock/gmock.h>

#include "api/owned.h"
#include "nirvana/reflect.h"

namespace nirvana::api_tests {
namespace {

using OwnedReflection = Result<nirvana_reflection, nirvana_reflection_free>;

OwnedReflection reflection_of(const std::string& text) {
  OwnedShader shader;
  must(nirvana_parse, text.data(), text.size(), shader.out());
  OwnedReflection reflection;
  must(nirvana_reflect, shader.get(), reflection.out());
  return reflection;
}

TEST(Reflection, MembersNestAndStructsShareTheirLists) {
  const OwnedReflection reflection = reflection_of(R"(shader: MESA_SHADER_VERTEX
      decl_type struct Inner {
          mat2<stride=16, row_major> turn (offset=8)
      }
      decl_type struct Block (block) {
          Inner one (offset=0)
          Inner[3, stride=48] many (offset=48, spec_dimensions=1, length_spec_id=6)
      }
      decl_var ubo Block block
      decl_var shader_in Inner corner (location=1))");
  const nirvana_resource* block = nirvana_reflection_binding(reflection.get(), 0);
  const nirvana_member* many = nirvana_resource_member(block, 1);
  ASSERT_EQ(many->dimension_count, 1U);
  const nirvana_dimension& array = many->dimensions[0];
  EXPECT_EQ(std::tuple(array.length, array.stride, array.is_specialized, array.spec_id),
            std::tuple(3, 48, true, 5));
  const nirvana_member* turn = nirvana_member_member(many, 0);
  EXPECT_EQ(std::tuple(turn->offset, turn->matrix_stride, turn->row_major),
            std::tuple(8, 16, true));
  EXPECT_EQ(turn, nirvana_member_member(nirvana_resource_member(block, 0), 0));
  EXPECT_EQ(turn, nirvana_varying_member(nirvana_reflection_input(reflection.get(), 0), 0));
  EXPECT_EQ(nirvana_member_member(many, 1), nullptr);
  EXPECT_EQ(nirvana_reflection_workgroup_dimension(reflection.get(), 2)->spec_id, -1);
  EXPECT_EQ(nirvana_reflection_workgroup_dimension(reflection.get(), 3), nullptr);
}

TEST(Reflection, OnlyAliasedBlocksShareTheirMemory) {
  const OwnedReflection reflection = reflection_of(R"(shared_memory_explicit_layout: true
      decl_type struct Cell (block) {
          uint word (offset=4)
      }
      decl_var shared Cell own
      decl_var shared Cell first (aliased)
      decl_var shared Cell second (aliased))");
  EXPECT_EQ(nirvana_reflection_shared_size(reflection.get()), 16U);
}

TEST(Reflection, AMergedPipelineOutlivesItsStages) {
  constexpr uint32_t kVertex = 1 << NIRVANA_STAGE_VERTEX;
  constexpr uint32_t kFragment = 1 << NIRVANA_STAGE_FRAGMENT;
  OwnedReflection merged;
  {
    const OwnedReflection vertex = reflection_of(R"(shader: MESA_SHADER_VERTEX
        decl_type struct Short (block) {
            uint a (offset=0, access=readonly)
        }
        decl_var ssbo Short[4] few (binding=1)
        decl_var uniform texture2D[] textures (binding=2)
        decl_var uniform sampler other_kind (binding=1)
        decl_var push_const Short pushed
        decl_var shader_in vec4 position (location=0)
        decl_var shader_out vec4 between (location=0))");
    const OwnedReflection fragment = reflection_of(R"(shader: MESA_SHADER_FRAGMENT
        decl_type struct Long (block) {
            uint a (offset=0, access=coherent)
            uint b (offset=4, access=coherent)
        }
        decl_type struct Word (block) {
            float a (offset=0)
        }
        decl_var ssbo Long[2] more (binding=1)
        decl_var uniform sampler2D combined (binding=2)
        decl_var push_const Word pushed
        decl_var shader_in vec4 between (location=0)
        decl_var shader_out vec4 color (location=0))");
    const nirvana_reflection* const stages[] = {vertex.get(), fragment.get()};
    must(nirvana_reflection_merge, stages, 2, merged.out());
  }
  const auto binding = [&](size_t i) {
    const nirvana_resource& found = *nirvana_reflection_binding(merged.get(), i);
    return std::tuple(found.binding, found.kind, found.count, found.size, found.stages);
  };
  EXPECT_EQ(binding(0), std::tuple(1, NIRVANA_RESOURCE_SAMPLER, 1, 0, kVertex));
  EXPECT_EQ(binding(1), std::tuple(1, NIRVANA_RESOURCE_STORAGE_BUFFER, 4, 8, kVertex | kFragment));
  EXPECT_EQ(binding(2),
            std::tuple(2, NIRVANA_RESOURCE_COMBINED_IMAGE_SAMPLER, 0, 0, kVertex | kFragment));
  EXPECT_EQ(nirvana_reflection_binding(merged.get(), 3), nullptr);
  const nirvana_resource* buffer = nirvana_reflection_binding(merged.get(), 1);
  EXPECT_EQ(buffer->qualifiers, NIRVANA_QUALIFIER_COHERENT);
  EXPECT_STREQ(nirvana_resource_member(buffer, 1)->name, "b");
  EXPECT_EQ(nirvana_reflection_push_constants(merged.get(), 0)->stages, kVertex | kFragment);
  EXPECT_EQ(nirvana_reflection_push_constants(merged.get(), 1), nullptr);
  EXPECT_STREQ(nirvana_reflection_input(merged.get(), 0)->name, "position");
  EXPECT_STREQ(nirvana_reflection_output(merged.get(), 0)->name, "color");
}

TEST(Reflection, MergingNeedsAStage) {
  OwnedReflection merged;
  const nirvana_reflection* const missing[] = {nullptr};
  EXPECT_EQ(nirvana_reflection_merge(missing, 0, merged.out(), nullptr), NIRVANA_ERROR_INVALID);
  EXPECT_EQ(nirvana_reflection_merge(missing, 1, merged.out(), nullptr), NIRVANA_ERROR_INVALID);
}

}  // namespace
}  // namespace nirvana::api_tests
