#include "nir-opt/names.h"

#include <map>

#include "nirvana/shader.h"
#include "util/format.h"

namespace nirvana {
namespace {

class NameList {
 public:
  std::string write() {
    add_operations();
    add_intrinsics();
    add_fields("shader", ShaderInfo::fields());
    add_fields("variable", VariableData::fields());
    add_fields("tex", TexInfo::fields());
    use(BaseType{}, TypeKind{}, Mode{}, MathFlags{}, DerefKind{}, CallKind{}, JumpKind{}, TexSrc{},
        Control{}, CmatUse{}, SpecState{});
    for (const auto& [name, info] : enumerations_) add_values(*info);
    return std::move(lines_);
  }

 private:
  template <typename... Enums>
  void use(Enums... values) {
    (enumerations_.emplace(enum_info(values).name(), &enum_info(values)), ...);
  }

  std::string_view use_type(const ValueType& type) {
    if (!type.enumeration) return type.kind == ValueType::Kind::boolean ? "bool" : "number";
    return enumerations_.emplace(type.enumeration->name(), type.enumeration).first->first;
  }

  static std::string port_text(OpInfo::Port port) {
    return format("{}{}", name_of(port.type),
                  port.components ? format("x{}", port.components) : "");
  }

  void add_operations() {
    for (const OpInfo& info : kOpInfos) {
      lines_ += format("alu {}", info.name);
      for (unsigned i = 0; i < info.input_count; ++i)
        lines_ += format(" {}", port_text(info.inputs[i]));
      lines_ += format(" -> {}\n", port_text(info.output));
    }
  }

  void add_intrinsics() {
    for (const IntrinsicInfo& info : kIntrinsicInfos) {
      lines_ += format("intrinsic {}", info.name);
      for (const IntrinsicInfo::Source& source : info.sources) lines_ += format(" {}", source.name);
      lines_ += info.has_result ? " -> value\n" : "\n";
      for (const Index index : info.indices) {
        lines_ += format("index {} {} {}\n", info.name, info_of(index).name,
                         use_type(info_of(index).type));
      }
    }
  }

  void add_fields(std::string_view owner, std::span<const FieldInfo> fields) {
    for (const FieldInfo& field : fields) {
      lines_ += format("field {} {} {}\n", owner, field.name, use_type(field.type));
    }
  }

  void add_values(const EnumInfo& info) {
    // These are also stored by number: in the masks of built-ins, and in a cmat_desc.
    const bool has_fixed_numbers = &info == &enum_info(BuiltIn{}) ||
                                   &info == &enum_info(BaseType{}) ||
                                   &info == &enum_info(Scope{}) || &info == &enum_info(CmatUse{});
    for (const EnumInfo::Entry& entry : info.entries()) {
      lines_ += format("value {} {}{}\n", info.name(), entry.text,
                       has_fixed_numbers ? format(" = {}", entry.value) : "");
    }
  }

  std::string lines_;
  std::map<std::string_view, const EnumInfo*> enumerations_;
};

}  // namespace

std::string list_names() { return NameList().write(); }

}  // namespace nirvana
