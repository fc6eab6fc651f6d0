// Calls to OpenCL C's built-in functions, under the names that libclc gives them.
#include <algorithm>
#include <bit>
#include <string>
#include <vector>

#include "spirv/reader/module/functions.h"
#include "spirv/reader/module/instruction_sets.h"
#include "spirv/reader/values/pointer.h"
#include "spirv/reader/values/types.h"

namespace nirvana::spirv {
namespace {

/// A function's name with its parameters' types, as the Itanium C++ ABI spells them.
class MangledName {
 public:
  MangledName(std::string_view name, bool has_signed_integers)
      : text_(format("_Z{}{}", name.size(), name)), is_signed_(has_signed_integers) {}

  /// `implied` is what the parameter points to, if it is an untyped pointer.
  void add(const SpirvType& type, const SpirvType& implied) {
    if (type.kind != SpirvType::Kind::pointer) return add_number(type);
    text_ += 'P';
    if (const unsigned space = address_space(type.storage)) text_ += format("U3AS{}", space);
    add_number(type.element ? *type.element : implied);
  }
  const std::string& text() const { return text_; }

 private:
  /// The numbers of SPIR, which libclc is compiled for.
  static unsigned address_space(spv::StorageClass storage) {
    switch (storage) {
      case spv::StorageClass::CrossWorkgroup: return 1;
      case spv::StorageClass::UniformConstant: return 2;
      case spv::StorageClass::Workgroup: return 3;
      case spv::StorageClass::Generic: return 4;
      default: return 0;
    }
  }

  std::string_view scalar_code(const SpirvType& type) const {
    const unsigned bits = type.shape.bits;
    if (type.number == Number::real) return bits == 16 ? "Dh" : bits == 32 ? "f" : "d";
    require(type.number == Number::integer, "the operands must be of integers or floats");
    const size_t place = std::countr_zero(bits / 8);
    return std::string_view(is_signed_ ? "csil" : "htjm").substr(place, 1);
  }

  /// A vector type that was spelled before becomes a substitution: S_, S0_ and so on. Pointer types
  /// would be numbered too, but they are always the last parameter.
  void add_number(const SpirvType& type) {
    if (!type.is_vector()) {
      text_ += scalar_code(type);
      return;
    }
    const std::string code = format("Dv{}_{}", type.length, scalar_code(type));
    const auto place = std::ranges::find(vectors_, code) - vectors_.begin();
    if (place == std::ssize(vectors_)) {
      text_ += vectors_.emplace_back(code);
    } else {
      text_ += place == 0 ? "S_" : format("S{}_", place - 1);
    }
  }

  std::string text_;
  std::vector<std::string> vectors_;
  bool is_signed_;
};

Function& declared_function(Translator& t, const std::string& name, std::span<const Shape> shapes) {
  ArenaVector<Function*>& known = t.globals().library_functions;
  t.expand(known.size() / 16);
  const auto* found = std::ranges::find(known, name, &Function::name);
  return found != known.end() ? **found : *known.push_back(t.shader().add_function(name, shapes));
}

}  // namespace

void call_opencl_library(Translator& t, spv::OpenCl function, const ExtendedInstruction& in) {
  constexpr size_t kMostOperands = 3;
  const std::span<const spv::Name> names = names_of(function);
  const auto entry = std::ranges::find(names, static_cast<uint32_t>(function), &spv::Name::number);
  if (entry == names.end()) unsupported("OpenCL.std instruction", function);
  require(in.arguments.size() >= 1 && in.arguments.size() <= kMostOperands,
          "the instruction must have 1 to 3 operands");

  std::string_view name = entry->text;
  const bool is_unsigned = name.starts_with("u_");
  if (name.starts_with("u_") || name.starts_with("s_")) name.remove_prefix(2);
  // libclc has the functions with full precision, which serve for those with less.
  if (name.starts_with("half_")) name.remove_prefix(name.find('_') + 1);
  MangledName mangled(name, !is_unsigned);
  const SpirvType& result = t.result_type(in);
  const bool gives_integers = function == spv::OpenCl::frexp || function == spv::OpenCl::remquo ||
                              function == spv::OpenCl::lgamma_r;
  require(result.kind == SpirvType::Kind::number, "the result must be a scalar or a vector");
  const SpirvType& second_result =
      gives_integers ? implied_type(t, BaseType::int32, result.shape.components) : result;
  const Value* arguments[kMostOperands];
  Shape shapes[1 + kMostOperands] = {t.shader().pointer_shape(Mode::function_temp)};
  for (size_t i = 0; i < in.arguments.size(); ++i) {
    arguments[i] = &t.value(in.argument(i));
    mangled.add(*arguments[i]->type, second_result);
    shapes[1 + i] = arguments[i]->type->shape;
  }
  Function& callee = declared_function(t, mangled.text(), {shapes, 1 + in.arguments.size()});
  require(std::ranges::equal(callee.params(), std::span(shapes, 1 + in.arguments.size())),
          "the pointer does not suit the function");
  t.define(in, *call_function(t, callee, result, {arguments, in.arguments.size()}));
}

}  // namespace nirvana::spirv
