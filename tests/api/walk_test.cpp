#include "nirvana/walk.h"

#include <array>
#include <vector>

#include <gtest/gtest.h>

#include "api/owned.h"

namespace nirvana::api_tests {
namespace {

std::string_view view(nirvana_string text) { return {text.data, text.size}; }
std::string_view op_of(const nirvana_instr* instr) { return nirvana_instr_op(instr).text; }

/// A small back end on the C API alone: it runs a function, and returns what that stores.
class Interpreter {
 public:
  explicit Interpreter(const nirvana_function* function)
      : values_(nirvana_function_instr_count(function)) {
    const nirvana_node* from = nullptr;
    for (const nirvana_node* block = nirvana_function_body(function); block;) {
      const auto on_entry = values_;
      for (auto* instr = nirvana_block_first_instr(block); instr;
           instr = nirvana_instr_next(instr)) {
        const bool is_phi = nirvana_instr_kind_of(instr) == NIRVANA_INSTR_PHI;
        value(instr) = is_phi ? on_entry[nirvana_instr_index(phi_source(instr, from))] : run(instr);
      }
      const nirvana_node* next = nirvana_node_next(block);
      const bool takes_else = next && nirvana_node_kind_of(next) == NIRVANA_NODE_IF &&
                              !value(nirvana_if_condition(next))[0];
      from = std::exchange(block, nirvana_block_successor(block, takes_else));
    }
  }

  const std::vector<uint64_t>& stored() const { return stored_; }

 private:
  using Value = std::array<uint64_t, 4>;

  Value& value(const nirvana_instr* instr) { return values_[nirvana_instr_index(instr)]; }

  static const nirvana_instr* phi_source(const nirvana_instr* phi, const nirvana_node* from) {
    unsigned i = 0;
    while (nirvana_phi_predecessor(phi, i) != from) ++i;
    return nirvana_instr_source(phi, i);
  }

  Value run(const nirvana_instr* instr) {
    const nirvana_instr_kind kind = nirvana_instr_kind_of(instr);
    if (kind == NIRVANA_INSTR_INTRINSIC)
      stored_.push_back(value(nirvana_instr_source(instr, 0))[0]);
    Value result{};
    for (unsigned c = 0; c < nirvana_instr_shape(instr).components; ++c) {
      result[c] = kind == NIRVANA_INSTR_ALU ? compute(instr, c) : nirvana_load_const_bits(instr, c);
    }
    return result;
  }

  uint64_t compute(const nirvana_instr* alu, unsigned component) {
    const auto operand = [&](unsigned i) {
      return value(nirvana_instr_source(alu, i))[nirvana_alu_swizzle(alu, i, component)];
    };
    if (op_of(alu) == "iadd") return operand(0) + operand(1);
    if (op_of(alu) == "imul") return operand(0) * operand(1);
    return op_of(alu) == "ult" ? operand(0) < operand(1) : throw std::runtime_error("no such op");
  }

  std::vector<Value> values_;
  std::vector<uint64_t> stored_;
};

TEST(Walk, IsEnoughToRunALoop) {
  const OwnedShader shader = parsed(R"(
    decl_function main () (entrypoint)
    impl main {
      block b0:
      32x2 %start = load_const (1, 2)
      32x2 %limit = load_const (0, 50)
      32 %offset = load_const (0)
      loop {
        block b1:
        32x2 %pair = phi b0: %start, b4: %next
        1 %goes_on = ult %pair.x, %limit.y
        if %goes_on { block b2: } else { block b3: break }
        block b4:
        @store_shared (%pair, %offset) (align_mul=4)
        32x2 %scaled = imul %pair.yx, %start
        32x2 %next = iadd %scaled, %pair
      }
    })");
  // (x, y) becomes (x + y, 2x + y).
  EXPECT_EQ(Interpreter(nirvana_shader_entry_point(shader.get())).stored(),
            (std::vector<uint64_t>{1, 3, 7, 17, 41}));
}

TEST(Walk, ReadsVariablesTypesAndFields) {
  const OwnedShader shader = parsed(R"(
    shader: MESA_SHADER_COMPUTE
    workgroup_size: 8, 4, 2
    decl_type struct Data (block) { uint count (offset=0)  vec2[3, stride=16] items (offset=16) }
    decl_var ssbo Data data (binding=3, access=readonly|restrict)
    decl_var shader_temp uvec2[2] table = {{1, 2}, {3, 4}})");
  EXPECT_EQ(nirvana_shader_field(shader.get(), "workgroup_size", 1).value, 4);
  EXPECT_FALSE(nirvana_shader_field(shader.get(), "workgroup_size", 3).exists);
  EXPECT_FALSE(nirvana_shader_field(shader.get(), "colour", 0).exists);

  const nirvana_variable* data = nirvana_shader_first_variable(shader.get());
  EXPECT_EQ(view(nirvana_variable_name(data)), "data");
  EXPECT_STREQ(nirvana_variable_field(data, "mode").text, "ssbo");
  EXPECT_EQ(nirvana_variable_field(data, "binding").value, 3);
  EXPECT_EQ(nirvana_variable_field(data, "location").value, -1);
  EXPECT_TRUE(nirvana_field_has(nirvana_variable_field(data, "access"), "restrict"));
  EXPECT_FALSE(nirvana_field_has(nirvana_variable_field(data, "access"), "volatile"));
  EXPECT_EQ(nirvana_variable_initializer(data), nullptr);

  const nirvana_type* items = nirvana_type_child(nirvana_variable_type(data), 1);
  EXPECT_EQ(nirvana_type_member_offset(nirvana_variable_type(data), 1), 16);
  EXPECT_STREQ(nirvana_type_field(items, "kind").text, "array");
  EXPECT_EQ(nirvana_type_field(items, "stride").value, 16);
  EXPECT_STREQ(nirvana_type_field(nirvana_type_child(items, 0), "base").text, "float");

  const nirvana_variable* table = nirvana_variable_next(data);
  EXPECT_EQ(
      nirvana_constant_bits(nirvana_constant_element(nirvana_variable_initializer(table), 1), 0),
      3U);
  EXPECT_EQ(nirvana_variable_next(table), nullptr);
}

TEST(Walk, ReadsDerefsTexturesAndCalls) {
  const OwnedShader shader = parsed(R"(
    decl_var uniform sampler2D picture
    decl_function helper (32x4)
    decl_function main () (entrypoint)
    impl main {
      32 %picture = deref_var &picture
      32x2 %where = undefined
      32x4 %texel = (float32)tex %picture (texture_deref), %picture (sampler_deref), %where (coord), 2D
      call helper %texel
      loop { break }
    })");
  const nirvana_node* block = nirvana_function_body(nirvana_shader_entry_point(shader.get()));
  const nirvana_instr* deref = nirvana_block_first_instr(block);
  EXPECT_EQ(op_of(deref), "var");
  EXPECT_EQ(nirvana_deref_variable(deref), nirvana_shader_first_variable(shader.get()));
  EXPECT_STREQ(nirvana_instr_field(deref, "modes", 0).text, "uniform");

  const nirvana_instr* tex = nirvana_instr_next(nirvana_instr_next(deref));
  EXPECT_STREQ(nirvana_tex_source_role(tex, 2), "coord");
  EXPECT_STREQ(nirvana_instr_field(tex, "dim", 0).text, "2D");
  EXPECT_EQ(nirvana_instr_source(tex, 3), nullptr);

  const nirvana_function* helper = nirvana_call_callee(nirvana_instr_next(tex));
  EXPECT_EQ(view(nirvana_function_name(helper)), "helper");
  EXPECT_EQ(nirvana_function_body(helper), nullptr);
  EXPECT_EQ(nirvana_function_param(helper, 0).components, 4);
  EXPECT_EQ(nirvana_function_param(helper, 1).components, 0);

  const nirvana_node* loop = nirvana_node_next(block);
  EXPECT_EQ(nirvana_node_list(loop, 0), nirvana_block_following(block));
  EXPECT_EQ(nirvana_node_parent(nirvana_node_list(loop, 0)), loop);
  EXPECT_EQ(nirvana_node_list(loop, 1), nullptr);
}

TEST(Walk, ReadsNamesHintsFormatsAndSourceLocations) {
  const OwnedShader shader = parsed(R"(
    printf_format: "%d %f\x00", 4, 8
    decl_type struct Light (block) { vec3 colour (offset=16, access=readonly) }
    decl_var ssbo Light light
    decl_var shader_temp uint pointer = &zeros
    decl_var shader_temp uint[9] zeros = null
    decl_function main () (entrypoint)
    impl main {
      1 %some = @elect  at "a.glsl":12:3
      loop (control=expand) { if %some (control=keep) { break } }
    })");
  ASSERT_EQ(nirvana_shader_printf_count(shader.get()), 1U);
  EXPECT_EQ(view(nirvana_shader_printf_format(shader.get(), 1)), std::string_view("%d %f\0", 6));
  EXPECT_EQ(nirvana_shader_printf_argument_size(shader.get(), 1, 1), 8U);
  EXPECT_EQ(nirvana_shader_printf_argument_size(shader.get(), 1, 2), 0U);

  const nirvana_variable* light = nirvana_shader_first_variable(shader.get());
  const nirvana_type* type = nirvana_variable_type(light);
  EXPECT_EQ(view(nirvana_type_name(type)), "Light");
  EXPECT_EQ(view(nirvana_type_member_name(type, 0)), "colour");
  EXPECT_EQ(nirvana_type_field(type, "block").value, 1);
  EXPECT_EQ(nirvana_type_field(type, "packed").value, 0);
  EXPECT_EQ(nirvana_type_member_field(type, 0, "offset").value, 16);
  EXPECT_TRUE(nirvana_field_has(nirvana_type_member_field(type, 0, "access"), "readonly"));
  const nirvana_variable* zeros =
      nirvana_variable_pointer_initializer(nirvana_variable_next(light));
  EXPECT_TRUE(nirvana_constant_is_zero(nirvana_variable_initializer(zeros)));

  const nirvana_function* main = nirvana_shader_entry_point(shader.get());
  EXPECT_STREQ(nirvana_function_field(main, "control").text, "none");
  const nirvana_node* block = nirvana_function_body(main);
  const nirvana_source_location place =
      nirvana_instr_source_location(nirvana_block_first_instr(block));
  EXPECT_EQ(view(place.file), "a.glsl");
  EXPECT_EQ(place.line, 12U);
  EXPECT_EQ(place.column, 3U);
  const nirvana_node* loop = nirvana_node_next(block);
  const nirvana_node* branch = nirvana_node_next(nirvana_node_list(loop, 0));
  EXPECT_STREQ(nirvana_node_field(loop, "control").text, "expand");
  EXPECT_STREQ(nirvana_node_field(branch, "control").text, "keep");
  EXPECT_FALSE(nirvana_node_field(block, "control").exists);
  EXPECT_EQ(
      nirvana_instr_source_location(nirvana_block_first_instr(nirvana_node_list(branch, 0))).line,
      0U);
}

}  // namespace
}  // namespace nirvana::api_tests
