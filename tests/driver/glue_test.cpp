// nirvana/vulkan.h, without a device: the executor runs what it makes.

#include <map>

#include <gmock/gmock.h>

#include "driver/workloads.h"
#include "exec/graphics/image.h"
#include "exec/run.h"
#include "nirvana/pass.h"
#include "nirvana/text.h"
#include "nirvana/vulkan.h"

namespace nirvana {
namespace {

using client::Words;
using ::testing::HasSubstr;
using ::testing::Not;

using Layout = std::map<std::pair<uint32_t, uint32_t>, uint32_t>;

/// The descriptor with the index n holds 10 n. The odd ones' samplers give a border of 1.
struct NumberedDescriptors {
  explicit NumberedDescriptors(uint32_t count) : values(count), images(count) {
    for (uint32_t n = 0; n < count; ++n) {
      values[n] = 10 * n;
      images[n] = {find_texel_format("R32_UINT"), std::as_writable_bytes(std::span(&values[n], 1))};
      table.push_back({images[n].memory, &images[n], &samplers[n % 2]});
    }
  }

  Words values;
  std::vector<exec::ImageView> images;
  exec::Sampler samplers[2] = {{},
                               {.address_modes = {exec::AddressMode::clamp_to_border},
                                .border_color = exec::BorderColor::opaque_white}};
  std::vector<exec::Descriptor> table;
};

class Glue : public ::testing::Test {
 protected:
  Glue() {
    nirvana_options_create(&options_);
    nirvana_options_set_switch(options_, NIRVANA_VALIDATE, true);
  }
  ~Glue() override {
    nirvana_shader_free(shader_);
    nirvana_options_free(options_);
  }

  // These return the error's message, if there is one.

  std::string translate(const Words& words) {
    nirvana_shader_free(shader_);
    nirvana_error* error = nullptr;
    nirvana_vk_translate(&stage_, words.empty() ? nullptr : words.data(), words.size(), options_,
                         &shader_, &error);
    return message_of(error);
  }

  std::string apply(Layout layout) {
    const nirvana_vk_find_binding find = [](void* data, uint32_t set, uint32_t binding,
                                            uint32_t* first) {
      // Each binding is asked for only once.
      const auto entry = static_cast<Layout*>(data)->extract({set, binding});
      if (entry) *first = entry.mapped();
      return !entry.empty();
    };
    nirvana_error* error = nullptr;
    nirvana_vk_apply_layout(shader_, find, &layout, &error);
    return message_of(error);
  }

  /// Notes what the callback is told. Bindings that `placements` lacks keep the defaults.
  std::string place(std::map<uint32_t, nirvana_vk_placement> placements) {
    auto answer = [&](const nirvana_vk_binding& binding, nirvana_vk_placement& placement) {
      asked_.emplace_back(binding.binding, binding.type, binding.count);
      if (placements.contains(binding.binding)) placement = placements[binding.binding];
    };
    const nirvana_vk_place_binding callback = [](void* data, const nirvana_vk_binding* binding,
                                                 nirvana_vk_placement* placement) {
      (*static_cast<decltype(answer)*>(data))(*binding, *placement);
      return true;
    };
    asked_.clear();
    nirvana_error* error = nullptr;
    nirvana_vk_place_bindings(shader_, callback, &answer, &error);
    return message_of(error);
  }

  /// The result is the buffer with the index 0.
  Words run(uint32_t count, std::vector<exec::Descriptor> table = {{}}) {
    Words result(count);
    table[0].buffer = std::as_writable_bytes(std::span(result));
    exec::dispatch(exec::Program(shader_of(shader_)), {.indexed = table}, {});
    return result;
  }

  std::string text() const { return print(shader_of(shader_)); }

  VkPipelineShaderStageCreateInfo stage_ = {.stage = VK_SHADER_STAGE_COMPUTE_BIT, .pName = "main"};
  std::vector<std::tuple<uint32_t, VkDescriptorType, uint32_t>> asked_;
  nirvana_options* options_ = nullptr;
  nirvana_shader* shader_ = nullptr;

 private:
  static std::string message_of(nirvana_error* error) {
    std::string message = error ? nirvana_error_message(error) : "";
    nirvana_error_free(error);
    return message;
  }
};

const Words& specializable() {
  static const Words kWords = client::compile_glsl(R"(
      #extension GL_KHR_shader_subgroup_basic : enable
      #extension GL_EXT_shader_explicit_arithmetic_types : enable
      layout(constant_id = 1) const uint16_t narrow = 1us;
      layout(constant_id = 2) const uint64_t wide = 1;
      layout(constant_id = 3) const bool flag = false;
      layout(constant_id = 4) const uint other = 1;
      layout(binding = 0) buffer Result { uint result[5]; };
      void main() {
        result = uint[](narrow, uint(wide >> 32), uint(flag), other, gl_SubgroupSize);
      })");
  return kWords;
}

TEST_F(Glue, TakesConstantsTheSubgroupSizeAndCodeFromTheStage) {
  const uint32_t data[] = {0x00070000, 0, 8, VK_TRUE};
  const VkSpecializationMapEntry entries[] = {{1, 2, 2}, {2, 4, 8}, {3, 12, 4}, {50, 0, 16}};
  const VkSpecializationInfo constants = {4, entries, sizeof(data), data};
  VkShaderModuleCreateInfo module = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0,
                                     specializable().size() * 4, specializable().data()};
  const VkPipelineShaderStageRequiredSubgroupSizeCreateInfo subgroups = {
      VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO, &module, 16};
  stage_.pNext = &subgroups;
  stage_.pSpecializationInfo = &constants;
  const uint32_t nine = 9;
  for (const uint32_t id : {1, 4}) nirvana_options_specialize(options_, id, &nine, sizeof(nine));

  ASSERT_EQ(translate({}), "");
  ASSERT_EQ(apply({{{0, 0}, 0}}), "");
  EXPECT_EQ(run(5), (Words{7, 8, 1, 9, 16}));
}

TEST_F(Glue, RefusesAWrongStage) {
  EXPECT_THAT(translate({}), HasSubstr("the words are NULL"));
  const VkSpecializationMapEntry entry = {4, 1, 4};
  const VkSpecializationInfo constants = {1, &entry, 4, "abc"};
  stage_.pSpecializationInfo = &constants;
  EXPECT_THAT(translate(specializable()), HasSubstr("constant 4 lies outside"));
  stage_ = {.stage = VK_SHADER_STAGE_FRAGMENT_BIT, .pName = "main"};
  EXPECT_THAT(translate(specializable()), HasSubstr("entry point"));
  stage_.stage = VK_SHADER_STAGE_ALL_GRAPHICS;
  EXPECT_THAT(translate(specializable()), HasSubstr("unsupported"));
  EXPECT_EQ(shader_, nullptr);
}

TEST_F(Glue, NumbersEachKindOfResourceAtAnyPhase) {
  const Words words = client::compile_glsl(R"(
      layout(local_size_x = 2) in;
      layout(binding = 0) buffer Result { uint result[2][6]; };
      layout(binding = 1) uniform Block { uint x; } blocks[2];
      layout(set = 1, binding = 0) uniform usampler1D combined[2];
      layout(set = 1, binding = 1) uniform utexture1D textures[2];
      layout(set = 1, binding = 2) uniform sampler samplers[2];
      layout(set = 3, binding = 7, r32ui) uniform uimage1D images[2];
      layout(set = 4, binding = 0) uniform sampler unused;
      uint read(usampler1D array[2], uint i) { return textureLod(array[i], 1.5, 0).x; }
      uint read(utexture1D t, sampler s) { return textureLod(usampler1D(t, s), 1.5, 0).x; }
      void main() {
        uint i = gl_LocalInvocationID.x;
        result[i] = uint[](blocks[i].x, read(combined, i), textureLod(combined[1 - i], 1.5, 0).x,
                           read(textures[i], samplers[0]), read(textures[1], samplers[i]),
                           imageAtomicAdd(images[i], 0, 0) + imageLoad(images[1], 0).x);
      })");
  NumberedDescriptors descriptors(11);

  for (const bool has_derefs : {false, true}) {
    for (const char* passes : {"", "inline", "optimize"}) {
      SCOPED_TRACE(passes);
      nirvana_options_set_switch(options_, NIRVANA_BUFFER_DEREFS, has_derefs);
      ASSERT_EQ(translate(words), "");
      ASSERT_EQ(nirvana_run_passes(shader_, passes, nullptr), NIRVANA_SUCCESS);
      ASSERT_EQ(
          apply({{{0, 0}, 0}, {{0, 1}, 9}, {{1, 0}, 1}, {{1, 1}, 5}, {{1, 2}, 3}, {{3, 7}, 7}}),
          "");
      EXPECT_THAT(text(), Not(::testing::ContainsRegex("vulkan_|image_deref|texture_deref")));
      const Words expected = {90, 1, 20, 1, 1, 150, 100, 20, 1, 1, 60, 160};
      EXPECT_EQ(run(12, descriptors.table), expected);
      ASSERT_EQ(nirvana_run_passes(shader_, "optimize", nullptr), NIRVANA_SUCCESS);
      EXPECT_EQ(run(12, descriptors.table), expected);
    }
  }
}

TEST_F(Glue, AppliesStridesSamplerIndicesAndDynamicOffsets) {
  const Words words = client::compile_glsl(R"(
      #extension GL_EXT_nonuniform_qualifier : require
      layout(local_size_x = 2) in;
      layout(binding = 0) buffer Result { uint result[2][6]; };
      layout(binding = 1) uniform Block { uint x; } blocks[2];
      layout(binding = 2) uniform usampler1D first[2];
      layout(binding = 3) uniform usampler1D second[2];
      layout(binding = 4, r32ui) uniform uimage1D images[];
      uint read(usampler1D array[2], uint i) { return textureLod(array[i], 1.5, 0).x; }
      void main() {
        uint i = gl_LocalInvocationID.x;
        result[i] = uint[](blocks[i].x, blocks[1].x, read(first, i), read(second, i),
                           textureLod(first[1], 1.5, 0).x, imageLoad(images[i], 0).x);
      })");
  NumberedDescriptors descriptors(12);

  constexpr uint32_t kNone = NIRVANA_VK_NO_INDEX;
  for (const bool has_derefs : {false, true}) {
    for (const char* passes : {"", "optimize"}) {
      SCOPED_TRACE(passes);
      nirvana_options_set_switch(options_, NIRVANA_BUFFER_DEREFS, has_derefs);
      ASSERT_EQ(translate(words), "");
      ASSERT_EQ(nirvana_run_passes(shader_, passes, nullptr), NIRVANA_SUCCESS);
      ASSERT_EQ(place({{1, {1, 2, kNone, 1, 4}},
                       {2, {5, 2, 0, 4, kNone}},
                       {3, {6, 2, 2, 1, kNone}},
                       {4, {9, 2, kNone, 1, kNone}}}),
                "");
      EXPECT_EQ(asked_, (decltype(asked_){{0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1},
                                          {1, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 2},
                                          {2, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 2},
                                          {3, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 2},
                                          {4, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, 0}}));
      // This back end adds the index of the dynamic offset to what a uniform buffer holds.
      rewrite<Intrinsic>(shader_of(shader_), [](Builder& b, Intrinsic& load) -> Def* {
        if (load.op() != IntrinsicOp::load_ubo || load.src(0)->components() != 2) return nullptr;
        Def* index = b.value(channel(load.src(0), 0));
        return b.iadd(b.load_ubo({1, 32}, index, load.src(1), load.indices()),
                      channel(load.src(0), 1));
      });
      EXPECT_EQ(run(12, descriptors.table),
                (Words{14, 35, 50, 60, 70, 90, 35, 35, 70, 1, 70, 110}));
    }
  }
}

TEST_F(Glue, FollowsABufferThatIsChosenAtRunTime) {
  const std::string text = R"(
      decl_var uniform texture2D picture (binding=2)
      decl_var uniform sampler filter (binding=2)
      decl_var uniform texture2D either (binding=3)
      decl_var image image2D or (binding=3)
      workgroup_size: 2, 1, 1
      impl main {
        32 %picture = deref_var &picture
        32 %either = deref_var &either
        32 %zero = load_const (0)
        32 %one = load_const (1)
        32 %id = @load_local_invocation_index
        32 %plain = @vulkan_resource_index (%zero) (binding=0, desc_type=SSBO)
        32 %dynamic = @vulkan_resource_index (%one) (binding=1, desc_type=SSBO)
        1 %is_first = ieq %id, %zero
        32 %chosen = bcsel %is_first, %plain, %dynamic
        32 %next = @vulkan_resource_reindex (%chosen, %one) (desc_type=SSBO)
        32 %size = @get_ssbo_size (%next)
        32 %eight = load_const (8)
        32 %offset = imul %id, %eight
        @store_ssbo (%size, %plain, %offset) (align_mul=8)
      })";
  ASSERT_EQ(nirvana_parse(text.data(), text.size(), &shader_, nullptr), NIRVANA_SUCCESS);
  constexpr uint32_t kNone = NIRVANA_VK_NO_INDEX;
  ASSERT_EQ(place({{0, {0, 16, kNone, 1, kNone}}, {1, {100, 32, kNone, 1, 7}}}), "");
  EXPECT_EQ(std::get<1>(asked_[2]), VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER);
  EXPECT_EQ(std::get<1>(asked_[3]), VK_DESCRIPTOR_TYPE_MUTABLE_EXT);
  // Each invocation stores the index and the dynamic offset's index that its query has got.
  rewrite<Intrinsic>(shader_of(shader_), [](Builder& b, Intrinsic& store) -> Rewrite {
    if (store.op() != IntrinsicOp::store_ssbo) return nullptr;
    b.store_ssbo(store.src(0)->instr()->src(0), store.src(1), store.src(2), {.align_mul = 8});
    return Rewrite::removed();
  });
  ASSERT_EQ(nirvana_run_passes(shader_, "opt_dce", nullptr), NIRVANA_SUCCESS);
  EXPECT_EQ(run(4), (Words{16, kNone, 164, 9}));
}

TEST_F(Glue, ChangesNothingIfTheLayoutLacksABinding) {
  ASSERT_EQ(translate(specializable()), "");
  const std::string before = text();
  EXPECT_THAT(apply({{{0, 1}, 0}}), HasSubstr("set 0, binding 0"));
  EXPECT_EQ(text(), before);
  EXPECT_EQ(apply({{{0, 0}, 0}}), "");
}

}  // namespace
}  // namespace nirvana
