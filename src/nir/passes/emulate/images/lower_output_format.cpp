// For a device that lacks a render target's format, this pass swizzles and converts one location of
// a fragment shader's outputs. It runs before lower_io, and after `inline` if an output is passed
// to a function. It keeps control flow.
//
// The shader may write its output in parts and read it back, so the variables of that location
// become temporaries, from which new outputs are written wherever the shader ends.

#include <algorithm>
#include <vector>

#include "nir/passes/emulate/images/format_emulation.h"
#include "nir/passes/emulate/images/image_access.h"
#include "nir/passes/variables/elements.h"
#include "nirvana/pass.h"
#include "util/error.h"

namespace nirvana {
namespace {

class OutputLowering {
 public:
  OutputLowering(Shader& shader, uint32_t location, const FormatEmulation& format)
      : shader_(shader), location_(location), format_(format) {}

  bool run() {
    for (Variable& variable : shader_.variables()) {
      if (covers_location(variable)) sources_.push_back(&variable);
    }
    if (sources_.empty()) return false;
    const BaseType visible = sources_[0]->type()->without_arrays()->base();
    check_format_emulation(format_, *sources_[0], visible);
    const std::vector<Deref*> derefs = find_derefs();

    target_ = add_output(*sources_[0], Type::vector(stored_type(format_, visible), 4), location_);
    target_->data().component = 0;
    for (Variable* variable : sources_) make_temporary(*variable);
    for (Deref* deref : derefs) remake_deref(*deref, deref->root_variable());
    write_outputs_at_each_end();
    return true;
  }

 private:
  /// One location of a variable that has become a temporary.
  struct Element {
    Variable* temporary;
    uint32_t index;
    uint32_t first_component;
    Variable* output;  ///< Null at the location that is converted.
  };

  bool covers_location(const Variable& variable) const {
    const VariableData& data = variable.data();
    return variable.mode() == Mode::shader_out && data.builtin == BuiltIn::none &&
           data.index == 0 && data.location >= 0 &&
           static_cast<uint32_t>(data.location) <= location_ &&
           location_ - data.location < variable.type()->leaf_count();
  }

  /// Returns the derefs of the variables at the location, and refuses what the pass cannot handle.
  std::vector<Deref*> find_derefs() const {
    constexpr uint32_t kMaxLocations = 64;
    for (const Variable* variable : sources_) {
      const Type* element = variable->type()->without_arrays();
      if (!element->is_value() || element->bits() > 32 ||
          variable->type()->leaf_count() > kMaxLocations ||
          element->base() != sources_[0]->type()->without_arrays()->base() ||
          variable->data().component + element->components() > 4) {
        fail(ErrorKind::unsupported, "lower_output_format on the type of '{}'", variable->name());
      }
    }
    std::vector<Deref*> derefs;
    rewrite<Instr>(shader_, [&](Builder&, Instr& instr) -> Def* {
      const Intrinsic* intrinsic = instr.as<Intrinsic>();
      if (intrinsic && intrinsic->op() == IntrinsicOp::store_output) {
        fail(ErrorKind::unsupported, "lower_output_format after lower_io");
      }
      Deref* deref = instr.as<Deref>();
      if (!deref || deref->modes() != Mode::shader_out) return nullptr;
      if (!deref->root_variable()) {
        fail(ErrorKind::unsupported,
             "lower_output_format cannot follow an output through a call; run 'inline' first");
      }
      if (covers_location(*deref->root_variable())) derefs.push_back(deref);
      return nullptr;
    });
    return derefs;
  }

  Variable* add_output(const Variable& model, const Type* type, uint32_t location) {
    Variable* output = shader_.add_variable(Mode::shader_out, type, model.name());
    output->data() = model.data();
    output->data().location = static_cast<int32_t>(location);
    return output;
  }

  void make_temporary(Variable& variable) {
    for (uint32_t i = 0; i < variable.type()->leaf_count(); ++i) {
      const uint32_t location = variable.data().location + i;
      Variable* output = location == location_
                             ? nullptr
                             : add_output(variable, variable.type()->without_arrays(), location);
      elements_.push_back({&variable, i, variable.data().component, output});
    }
    variable.data() = {};
    shader_.move_variable(variable, Mode::shader_temp);
  }

  static Def* load_element(Builder& b, const Element& element) {
    Deref* deref = b.deref_var(element.temporary);
    for (uint32_t index = element.index; deref->type()->is_array();) {
      const uint32_t step = deref->type()->element()->leaf_count();
      deref = b.deref_child(deref, index / step);
      index %= step;
    }
    return b.load(deref);
  }

  void write_outputs(Builder& b) const {
    std::array<Operand, 4> components;
    components.fill(b.imm(0, target_->type()->bits()));
    for (const Element& element : elements_) {
      Def* value = load_element(b, element);
      if (element.output) {
        b.store(b.deref_var(element.output), value);
        continue;
      }
      for (unsigned i = 0; i < value->components(); ++i) {
        components[element.first_component + i] = channel(value, i);
      }
    }
    Def* texel = build_emulated_write(b, format_, b.vec(components));
    b.store(b.deref_var(target_), texel);
  }

  void write_outputs_at_each_end() const {
    Function& entry = *shader_.entry_point();
    rewrite<Jump>(shader_, [&](Builder& b, Jump& jump) -> Def* {
      if (jump.jump_kind() == JumpKind::halt ||
          (jump.jump_kind() == JumpKind::return_ && &b.function() == &entry)) {
        write_outputs(b);
      }
      return nullptr;
    });
    if (entry.body().last_block()->jump()) return;
    Builder b(entry);
    write_outputs(b);
  }

  Shader& shader_;
  uint32_t location_;
  const FormatEmulation& format_;
  std::vector<Variable*> sources_;
  std::vector<Element> elements_;
  Variable* target_ = nullptr;
};

}  // namespace

bool lower_output_format(Shader& shader, const LowerOutputFormatOptions& options) {
  if (shader.stage() != Stage::fragment || !shader.entry_point()) return false;
  return OutputLowering(shader, options.location, options.format).run();
}

}  // namespace nirvana
