#include "spirv/reader/module/arguments.h"

#include "spirv/reader/values/types.h"
#include "spirv/reader/values/values.h"

namespace nirvana::spirv {
namespace {

bool is_named_by_callee(const Pointer& pointer) {
  return pointer.form == Pointer::Form::members ||
         (pointer.mode == Mode::system_value && pointer.form == Pointer::Form::variable &&
          !pointer.chain);
}

PointerTraits traits_of_pointer(Translator& t, const Pointer& pointer, const SpirvType& parameter) {
  const SpirvType* element = parameter.element;
  const Mode mode = mode_of(t, parameter.storage, element);
  const bool is_named = is_named_by_callee(pointer);
  // Where the parameter names another pointee, or none, the callee sees the memory as that.
  const bool keeps_pointee =
      pointer.pointee && (element ? t.matches(*pointer.pointee, *element) : pointer.at_descriptor);
  require(keeps_pointee || !is_named, "the argument must point to the parameter's type");
  const PointerTraits traits{
      .mode = pointer.mode,
      .access = pointer.access,
      .at_descriptor = pointer.at_descriptor,
      .storage = pointer.type->storage,
      .pointee = keeps_pointee ? pointer.pointee : element,
      .layout = keeps_pointee ? pointer.layout : layout_in(t, pointer.mode, element),
      .named = is_named ? pointer.root : nullptr};
  const bool is_plain = traits.mode == mode && traits.storage == parameter.storage &&
                        traits.access == Access::none && !is_named &&
                        traits.at_descriptor == is_descriptor(mode, element) &&
                        traits.layout == layout_in(t, mode, element);
  return is_plain ? PointerTraits{} : traits;
}

ArgumentTraits traits_of_handle(const Handle& handle) {
  const auto is_plain = [](const Pointer* part) {
    return !part || (part->access == Access::none && has(part->mode, Mode::uniform | Mode::image));
  };
  const auto traits = [](const Pointer* part) {
    return part ? PointerTraits{.mode = part->mode, .access = part->access} : PointerTraits{};
  };
  if (is_plain(handle.image) && is_plain(handle.sampler)) return {};
  return {traits(handle.image), traits(handle.sampler)};
}

const Pointer& receive_pointer(Translator& t, const SpirvType& parameter,
                               const PointerTraits& traits, Def* value) {
  Pointer& pointer =
      *t.make<Pointer>(traits.storage == parameter.storage
                           ? parameter
                           : corrected_type(t, parameter, traits.storage, parameter.element));
  pointer.mode = traits.mode;
  pointer.access = traits.access;
  pointer.at_descriptor = traits.at_descriptor;
  pointer.pointee = traits.pointee;
  pointer.layout = traits.layout;
  if (traits.named) {
    pointer.form = traits.named->variable ? Pointer::Form::variable : Pointer::Form::members;
    pointer.root = traits.named;
  } else {
    point_at(t, pointer, value);
  }
  return pointer;
}

}  // namespace

ArgumentTraits traits_of(Translator& t, const Value& argument, const SpirvType& parameter) {
  if (const auto* handle = argument.as<Handle>()) return traits_of_handle(*handle);
  const auto* pointer = argument.as<Pointer>();
  if (!pointer) return {};
  // Nearly every pointer argument is to a local variable.
  if (pointer->type == &parameter && pointer->mode == Mode::function_temp &&
      pointer->access == Access::none) {
    return {};
  }
  return {.pointer = traits_of_pointer(t, *pointer, parameter)};
}

Shape shape_of(Translator& t, const SpirvType& parameter, const ArgumentTraits& traits) {
  if (parameter.is_handle()) return parameter.shape;
  return value_shape(t, traits.pointer.mode, traits.pointer.at_descriptor);
}

Def* pass_argument(Translator& t, const Value& argument) {
  if (const auto* handle = argument.as<Handle>()) return encode_handle(t, *handle);
  const Pointer& pointer = *argument.as<Pointer>();
  if (!is_named_by_callee(pointer)) return value_of(t, pointer);
  return t.builder().undef(value_shape(t, pointer.mode, false));
}

const Value& receive_argument(Translator& t, const SpirvType& parameter,
                              const ArgumentTraits& traits, Def* value) {
  if (!parameter.is_handle()) return receive_pointer(t, parameter, traits.pointer, value);
  return decode_handle(t, parameter, value, [&](const SpirvType& pointee, Def* def, bool is_image) {
    const PointerTraits& known = is_image ? traits.pointer : traits.sampler;
    Pointer& part = cast_pointer(t, known.mode, pointee, def);
    part.access = known.access;
    return &part;
  });
}

}  // namespace nirvana::spirv
