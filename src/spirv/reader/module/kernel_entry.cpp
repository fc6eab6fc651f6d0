// A kernel's arguments are variables, whose locations are their places in the list.
#include "spirv/reader/module/functions.h"
#include "spirv/reader/values/memory.h"
#include "spirv/reader/values/types.h"
#include "spirv/reader/values/values.h"

namespace nirvana::spirv {
namespace {

const Value& read_argument(Translator& t, const op::Head& parameter, int32_t position) {
  const SpirvType& type = t.result_type(parameter);
  const bool by_value = is_by_value(t, parameter) && type.storage == spv::StorageClass::Function;
  const SpirvType& held = by_value ? *type.element : type;
  const Mode mode = held.is_handle() ? mode_of_handle(held) : Mode::uniform;
  const Type* layout = nir_type(t, held, held.is_handle() ? Layout::uniform : Layout::opencl);
  Variable* variable = t.shader().add_variable(mode, layout, t.ids().name(parameter.result));
  variable->data().location = position;
  variable->data().image_format = held.format;
  variable->data().access = held.access;

  const Value& value = load(t, pointer_to(t, &type, &held, variable));
  if (!by_value) return value;
  Pointer& copy = temporary(t, held, "argument");
  copy.type = &type;
  store(t, copy, value);
  return copy;
}

}  // namespace

Function* wrap_kernel(Translator& t, const SpirvFunction& kernel) {
  Function* wrapper = t.shader().add_function(format("__wrapped_{}", kernel.nir->name()));
  t.start_emitting(*wrapper);
  ArenaVector<const Value*> arguments(t.scratch());
  for_each_parameter(t, kernel, [&](const op::Head& parameter) {
    arguments.push_back(&read_argument(t, parameter, static_cast<int32_t>(arguments.size())));
  });
  call_function(t, *kernel.nir, *kernel.type->element, arguments);
  return wrapper;
}

}  // namespace nirvana::spirv
