// The stages that the executor cannot run. tests/scripts/passes/varyings.amber runs the other two.
#include "nirvana/passes/link.h"

#include <gmock/gmock.h>

#include "nirvana/error.h"
#include "nirvana/text.h"
#include "nirvana/validate.h"
#include "util/format.h"

namespace nirvana {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Each input and output as `name@location.component`.
std::vector<std::string> interface_of(const Shader& shader) {
  std::vector<std::string> entries;
  for (const Variable& variable : shader.variables()) {
    const VariableData& data = variable.data();
    entries.push_back(format("{}@{}.{}", variable.name(), data.location, unsigned{data.component}));
  }
  return entries;
}

TEST(LinkStages, KeepsWhatTheInvocationsOfAControlShaderReadFromEachOther) {
  const std::unique_ptr<Shader> control = parse(R"(
      shader: MESA_SHADER_TESS_CTRL
      decl_var shader_out vec2[3] passed (location=4)
      decl_var shader_out float[3] shared (location=5)
      decl_var shader_out float[3] dropped (location=6)
      decl_var shader_out float whole (location=4, patch)
      impl main {
        32 %id = @load_invocation_id
        32 %zero = load_const (0)
        32x2 %pair = mov %id.xx
        32 %passed = deref_var &passed
        32 %own_passed = deref_array &(*%passed)[%id]
        @store_deref (%own_passed, %pair)
        32 %shared = deref_var &shared
        32 %own_shared = deref_array &(*%shared)[%id]
        @store_deref (%own_shared, %id)
        32 %dropped = deref_var &dropped
        32 %own_dropped = deref_array &(*%dropped)[%id]
        @store_deref (%own_dropped, %id)
        32 %first_shared = deref_array &(*%shared)[%zero]
        32 %other = @load_deref (%first_shared)
        32 %whole = deref_var &whole
        @store_deref (%whole, %other)
      })");
  const std::unique_ptr<Shader> evaluation = parse(R"(
      shader: MESA_SHADER_TESS_EVAL
      decl_var shader_in vec2[32] passed (location=4)
      decl_var shader_in float whole (location=4, patch)
      impl main {
        32 %two = load_const (2)
        32 %passed = deref_var &passed
        32 %last = deref_array &(*%passed)[%two]
        32x2 %pair = @load_deref (%last)
        32 %whole = deref_var &whole
        32 %value = @load_deref (%whole)
        32 %sum = fadd %pair.y, %value
        @store_scratch (%sum, %two) (align_mul=2)
      })");
  EXPECT_TRUE(link_stages(*control, *evaluation));
  validate(*control);
  validate(*evaluation);
  EXPECT_THAT(interface_of(*control), ElementsAre("whole@0.0", "passed.y@1.0", "shared@1.1"));
  EXPECT_THAT(interface_of(*evaluation), ElementsAre("whole@0.0", "passed.y@1.0"));
  EXPECT_THAT(print(*evaluation), HasSubstr("float[32] passed.y"));
}

TEST(LinkStages, KeepsWhatTransformFeedbackCapturesAndPartsInterpolations) {
  const std::unique_ptr<Shader> vertex = parse(R"(
      shader: MESA_SHADER_VERTEX
      decl_var shader_out float smooth (location=2)
      decl_var shader_out float flat (location=3)
      decl_var shader_out vec2 captured (location=7, xfb_buffer=0, offset=0)
      impl main {
        32 %id = @load_vertex_id
        32 %smooth = deref_var &smooth
        @store_deref (%smooth, %id)
        32 %flat = deref_var &flat
        @store_deref (%flat, %id)
      })");
  const std::unique_ptr<Shader> fragment = parse(R"(
      shader: MESA_SHADER_FRAGMENT
      decl_var shader_in float smooth (location=2)
      decl_var shader_in float flat (location=3, interpolation=flat)
      impl main {
        32 %smooth = deref_var &smooth
        32 %a = @load_deref (%smooth)
        32 %flat = deref_var &flat
        32 %b = @load_deref (%flat)
        @store_scratch (%a, %b) (align_mul=4)
      })");
  link_stages(*vertex, *fragment);
  EXPECT_THAT(interface_of(*vertex), ElementsAre("captured@0.0", "smooth@1.0", "flat@2.0"));
  EXPECT_THAT(interface_of(*fragment), ElementsAre("smooth@1.0", "flat@2.0"));
}

TEST(LinkStages, RefusesAPointerThatItCannotFollow) {
  const std::unique_ptr<Shader> vertex = parse(R"(
      shader: MESA_SHADER_VERTEX
      decl_var shader_out float passed (location=0)
      impl main {
        32 %passed = deref_var &passed
        @store_scratch (%passed, %passed) (align_mul=4)
      })");
  EXPECT_THAT([&] { link_stages(*vertex, *parse("shader: MESA_SHADER_GEOMETRY\nimpl main {}")); },
              testing::ThrowsMessage<Error>(HasSubstr("cannot follow a pointer")));
}

}  // namespace
}  // namespace nirvana
