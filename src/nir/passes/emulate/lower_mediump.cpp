// RelaxedPrecision lets a 32-bit float have the range and the precision of a half (SPIR-V, section
// 2.14). Each narrowed operation is followed by a conversion back to 32 bits. Its narrowed users
// read through that conversion, so it stays only where a full-precision user needs it.
#include <algorithm>
#include <cmath>
#include <vector>

#include "nir/analysis/io_slots.h"
#include "nir/passes/emulate/emulate.h"
#include "nir/passes/lower/deref_rewrites.h"
#include "nir/passes/resize_phi.h"
#include "nir/passes/variables/variable_uses.h"
#include "nir/scratch.h"
#include "nirvana/passes/variables.h"

namespace nirvana {
namespace {

Alu* as_widened_half(Def* value) {
  Alu* conversion = value->as<Alu>();
  return conversion && conversion->op() == Op::f2f32 && conversion->src(0)->bits() == 16
             ? conversion
             : nullptr;
}

uint64_t half_of(uint64_t single) { return float_to_bits(float_from_bits(single, 32), 16); }

/// Whether it is a constant that a normal half, or zero, holds to the bit.
bool is_exact_half(const Operand& value) {
  for (unsigned i = 0; i < value.components(); ++i) {
    const std::optional<uint64_t> bits = value.constant(i);
    if (!bits) return false;
    const double half = float_from_bits(half_of(*bits), 16);
    if (float_to_bits(half, 32) != *bits || (half != 0 && !(std::fabs(half) >= 0x1p-14)))
      return false;
  }
  return true;
}

Operand narrowed(Builder& b, const Operand& value) {
  if (Alu* widening = as_widened_half(value.def())) {
    return widening->operand(0).swizzled(value.swizzle(), value.components());
  }
  if (!value.constant()) return b.f2f16(value);
  uint64_t halves[kMaxComponents];
  for (unsigned i = 0; i < value.components(); ++i)
    halves[i] = half_of(value.constant(i).value_or(0));
  return b.constant({halves, value.components()}, 16);
}

/// Whether values that are only passed on lose nothing as halves, and some are halves already.
bool are_halves(const std::vector<Operand>& values) {
  const auto is_widened = [](const Operand& value) {
    return as_widened_half(value.def()) != nullptr;
  };
  return std::ranges::any_of(values, is_widened) &&
         std::ranges::all_of(values, [&](const Operand& value) {
           return is_widened(value) || is_exact_half(value);
         });
}

bool is_relaxed_arithmetic(const Alu& alu) {
  const OpInfo& info = alu.info();
  const auto is_any_float = [](const OpInfo::Port& port) { return port.type == AluType::float_; };
  // The significand of a float that overflows a half is not near the right one.
  return has(alu.math_flags(), MathFlags::relaxed_precision) && is_any_float(info.output) &&
         alu.def()->bits() == 32 && alu.op() != Op::frexp_sig &&
         std::all_of(info.inputs, info.inputs + info.input_count, is_any_float);
}

Def* narrow_alu(Builder& b, Alu& alu) {
  const AluKind kind = alu.info().kind;
  const unsigned first = kind == AluKind::select ? 1 : 0;
  std::vector<Operand> operands;
  for (unsigned i = first; i < alu.srcs().size(); ++i) operands.push_back(alu.operand(i));
  const bool only_moves = kind == AluKind::move || kind == AluKind::select;
  if (only_moves ? alu.def()->bits() != 32 || !are_halves(operands) : !is_relaxed_arithmetic(alu)) {
    return nullptr;
  }
  for (Operand& operand : operands) operand = narrowed(b, operand);
  if (first != 0) operands.insert(operands.begin(), alu.operand(0));
  return b.f2f32(b.alu(alu.op(), operands));
}

Rewrite narrow_phi(Builder& b, Phi& phi) {
  std::vector<Operand> sources;
  for (Src& source : phi.srcs()) sources.emplace_back(source.def());
  if (phi.def()->bits() != 32 || !are_halves(sources)) return nullptr;
  resize_phi(
      b, phi, 16, [&](Def* source) { return b.value(narrowed(b, source)); },
      [&](Def* result) { return b.f2f32(result); });
  return Rewrite::changed();
}

/// Removes the conversions to half that undo a widening, which a narrowed phi leaves.
Def* cancel_round_trip(Builder& b, Alu& alu) {
  if (alu.op() != Op::f2f16 || !as_widened_half(alu.src(0))) return nullptr;
  return b.value(narrowed(b, alu.operand(0)));
}

const Type* with_halves(TypeTable& types, const Type* type) {
  if (type->is_array()) return types.array(with_halves(types, type->element()), type->length());
  if (type->is_matrix()) return types.matrix(BaseType::float16, type->components(), type->length());
  return Type::vector(BaseType::float16, type->components());
}

bool is_relaxed_varying(const Variable& variable, Stage stage) {
  const VariableData& data = variable.data();
  const Type* element = variable.type()->without_arrays();
  return is_varying(variable.mode(), stage) && data.medium_precision &&
         data.builtin == BuiltIn::none && data.offset < 0 &&
         (element->is_value() || element->is_matrix()) && element->base() == BaseType::float32;
}

/// Takes a load, an interpolation or a store whose deref has become one of halves.
void narrow_access(Intrinsic& access) {
  Builder b(Cursor::before(access));
  b.set_source_location(access.source_location());
  if (!access.def()) return access.set_src(1, b.value(narrowed(b, access.src(1))));
  Def* halves = b.copy(access)->def();
  halves->set_shape({halves->components(), 16});
  access.replace_with(b.f2f32(halves));
}

}  // namespace

bool lower_mediump_alu(Shader& shader, const FilterOptions& options) {
  if (!rewrite<Instr>(shader, options.filter, [](Builder& b, Instr& instr) -> Rewrite {
        if (Phi* phi = instr.as<Phi>()) return narrow_phi(b, *phi);
        return instr.is<Alu>() ? narrow_alu(b, *instr.as<Alu>()) : nullptr;
      })) {
    return false;
  }
  // What reaches a loop's header from its end has only now been narrowed.
  if (rewrite<Phi>(shader, options.filter, narrow_phi)) rewrite<Alu>(shader, cancel_round_trip);
  return true;
}

bool lower_mediump_io(Shader& shader, const LowerMediumpIoOptions& options) {
  const Mode modes = options.modes & kInterfaceModes;
  Scratch scratch;
  ArenaVector<Variable*> variables(scratch);
  find_variables(shader, modes, variables, [&](const Variable& variable) {
    return is_relaxed_varying(variable, shader.stage());
  });
  if (variables.empty()) return false;
  lower_variable_initializers(shader, {.modes = modes & Mode::shader_out});
  lower_copies_of(shader, modes);
  require_traceable_io(shader, modes, "lower_mediump_io");

  const VariableUses all_uses(shader, modes, scratch);
  for (Variable* variable : variables) {
    variable->set_type(with_halves(shader.types(), variable->type()));
    for (auto* link = all_uses.of(*variable).derefs; link; link = link->next) {
      Deref& deref = *link->deref;
      deref.set_type(with_halves(shader.types(), deref.type()));
      std::vector<Intrinsic*> accesses;
      for (Src& use : deref.def()->uses()) {
        if (Intrinsic* access = use.user()->as<Intrinsic>()) accesses.push_back(access);
      }
      for (Intrinsic* access : accesses) narrow_access(*access);
    }
  }
  return true;
}

}  // namespace nirvana
