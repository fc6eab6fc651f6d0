#include "spirv/reader/values/tables.h"

#include "nir/constant_table.h"
#include "spirv/reader/values/pointer.h"
#include "spirv/reader/values/values.h"

namespace nirvana::spirv {
namespace {

bool is_constant_throughout(Translator& t, const Value& value) {
  if (!value.type->is_aggregate()) return value.as<ConstantLeaf>() != nullptr;
  for (uint32_t i = 0; i < value.type->length; ++i) {
    if (!is_constant_throughout(t, element_of(t, value, i))) return false;
  }
  return true;
}

bool is_large_array(const Value& value) {
  return value.type->kind == SpirvType::Kind::array && !value.as<Filled>() &&
         value.type->part_count >= kFewestLeavesOfTable;
}

}  // namespace

const Constant* shared_initializer_of(Translator& t, const Value& value) {
  if (!is_large_array(value)) return initializer_of(t, value);
  const Constant*& contents = t.globals().constant_arrays[&value].contents;
  if (!contents) contents = initializer_of(t, value);
  return contents;
}

Variable* table_for_store(Translator& t, const Pointer& pointer, const Value& value) {
  if (!is_large_array(value) || t.is_kernel() ||
      !has_only(pointer.mode, Mode::function_temp | Mode::shader_temp)) {
    return nullptr;
  }
  const auto known = t.globals().constant_arrays.find(&value);
  if (known != t.globals().constant_arrays.end() && known->second.table) {
    return known->second.table->type() == pointer.layout ? known->second.table : nullptr;
  }
  if (!deserves_table(*pointer.layout) || !is_constant_throughout(t, value)) return nullptr;
  const Constant* contents = shared_initializer_of(t, value);
  return t.globals().constant_arrays[&value].table =
             add_constant_table(t.shader(), pointer.layout, contents);
}

}  // namespace nirvana::spirv
