// Most operations give the right low bits when their sources are extended as their types say. The
// few that depend on their width are first built from others.
#include <optional>
#include <vector>

#include "nir/passes/emulate/emulate.h"
#include "nir/passes/emulate/float_layout.h"
#include "nir/passes/resize_phi.h"
#include "nirvana/pass.h"
#include "util/error.h"

namespace nirvana {
namespace {

bool depends_on_width(Op op) {
  using enum Op;
  switch (op) {
    case iadd_sat:
    case isub_sat:
    case uadd_sat:
    case uadd_carry:
    case imul_high:
    case umul_high:
    case urol:
    case uror:
    case ufind_msb_rev:
    case bitfield_reverse:
    case bitfield_insert:
    case ibitfield_extract:
    case ubitfield_extract:
    case extract_i8:
    case extract_u8:
    case extract_i16:
    case extract_u16:
    case insert_u8:
    case insert_u16:
    case fisnormal: return true;
    default: return false;
  }
}

class Widening {
 public:
  Widening(Builder& b, const LowerBitSizeOptions& options) : b_(b), options_(options) {}

  Def* expand(Alu& alu) {
    return depends_on_width(alu.op()) && wider_type(alu) ? build_from_other_ops(b_, alu) : nullptr;
  }

  Def* widen(Alu& alu) {
    const std::optional<AluType> wider = wider_type(alu);
    if (!wider) return nullptr;
    const OpInfo& info = alu.info();
    Operand operands[kMaxComponents];
    for (unsigned i = 0; i < info.input_count; ++i) {
      const AluType type = info.inputs[i].type;
      operands[i] = bits_of(type) ? alu.operand(i) : resize(alu.operand(i), type, bits_of(*wider));
    }
    if (alu.op() == Op::ishl || alu.op() == Op::ishr || alu.op() == Op::ushr) {
      operands[1] = b_.iand_imm(operands[1], alu.def()->bits() - 1);
    }
    return resize(b_.alu(alu.op(), {operands, info.input_count}), info.output.type,
                  alu.def()->bits());
  }

  /// Takes the subgroup operations and derivatives that pass a value between invocations.
  Def* widen(Intrinsic& intrinsic) {
    const int place = intrinsic.info().find_source(SourceRole::value);
    if (!intrinsic.info().cross_lane || place < 0) return nullptr;
    const unsigned bits = intrinsic.src(place)->bits();
    const std::optional<AluType> wider = wider_type(type_of_value(intrinsic), bits);
    if (!wider) return nullptr;

    std::vector<Def*> sources;
    for (unsigned i = 0; i < intrinsic.srcs().size(); ++i) {
      const bool is_data = intrinsic.info().sources[i].components == IntrinsicInfo::kVariable;
      sources.push_back(is_data ? resize(intrinsic.src(i), *wider, bits_of(*wider))
                                : intrinsic.src(i));
    }
    const bool is_vote = intrinsic.info().result_bits != 0;
    const Shape shape(intrinsic.def()->components(),
                      is_vote ? intrinsic.def()->bits() : bits_of(*wider));
    Def* result = b_.intrinsic(intrinsic.op(), shape, sources, intrinsic.indices())->def();
    if (is_vote) return result;
    // The first invocation of an exclusive scan gets the identity, which must fit the narrow type.
    if (intrinsic.op() == IntrinsicOp::exclusive_scan) {
      const Op op = intrinsic.reduction_op();
      if (op == Op::imin) result = b_.imin(result, b_.imm(low_bits(bits - 1), shape.bits));
      if (op == Op::imax) result = b_.imax(result, b_.imm(~low_bits(bits - 1), shape.bits));
    }
    return resize(result, *wider, bits);
  }

  Rewrite widen(Phi& phi) {
    const unsigned bits = phi.def()->bits();
    const std::optional<AluType> wider = wider_type(AluType::uint, bits);
    if (!wider) return nullptr;
    resize_phi(
        b_, phi, bits_of(*wider), [&](Def* source) { return b_.u2u(source, bits_of(*wider)); },
        [&](Def* result) { return b_.u2u(result, bits); });
    return Rewrite::changed();
  }

 private:
  static AluType type_of_value(const Intrinsic& intrinsic) {
    if (intrinsic.has_index(Index::reduction_op))
      return info_of(intrinsic.reduction_op()).output.type;
    const bool is_float = intrinsic.info().kind == IntrinsicKind::derivative ||
                          intrinsic.op() == IntrinsicOp::vote_feq;
    return is_float ? AluType::float_ : AluType::uint;
  }

  /// Empty if the target has that type at that width.
  std::optional<AluType> wider_type(AluType type, unsigned bits) const {
    const unsigned least =
        type == AluType::float_ ? options_.min_float_bits : options_.min_int_bits;
    return bits != 1 && bits < least ? std::optional(sized(type, least)) : std::nullopt;
  }

  std::optional<AluType> wider_type(const Alu& alu) const {
    const OpInfo& info = alu.info();
    if (info.kind == AluKind::move || info.kind == AluKind::conversion) return std::nullopt;
    for (unsigned i = 0; i < info.input_count; ++i) {
      if (!bits_of(info.inputs[i].type)) return wider_type(info.inputs[i].type, alu.src(i)->bits());
    }
    return std::nullopt;
  }

  Def* resize(const Operand& value, AluType type, unsigned bits) {
    return value.bits() == bits ? b_.value(value) : b_.convert(value, type, sized(type, bits));
  }

  Builder& b_;
  const LowerBitSizeOptions& options_;
};

void check(const Shader& shader, const LowerBitSizeOptions& options) {
  if (options.min_int_bits != 8 && options.min_int_bits != 16 && options.min_int_bits != 32) {
    fail(ErrorKind::unsupported, "integers of at least {} bits: it must be 8, 16 or 32",
         options.min_int_bits);
  }
  if (options.min_float_bits != 16 && options.min_float_bits != 32) {
    fail(ErrorKind::unsupported, "floats of at least {} bits: it must be 16 or 32",
         options.min_float_bits);
  }
  // A sum that has been rounded to the nearest float can no longer be rounded toward zero.
  if (options.min_float_bits == 32 && FloatLayout(16).rounds_toward_zero(shader.info()) &&
      !FloatLayout(32).rounds_toward_zero(shader.info())) {
    fail(ErrorKind::unsupported, "widening halves that round toward zero to floats that do not");
  }
}

}  // namespace

bool lower_bit_size(Shader& shader, const LowerBitSizeOptions& options) {
  check(shader, options);
  bool progress = false;
  const auto expand = [&](Builder& b, Alu& alu) { return Widening(b, options).expand(alu); };
  while (rewrite<Alu>(shader, options.filter, expand)) progress = true;
  progress |= rewrite<Instr>(shader, options.filter, [&](Builder& b, Instr& instr) -> Rewrite {
    Widening widening(b, options);
    if (Alu* alu = instr.as<Alu>()) return widening.widen(*alu);
    if (Phi* phi = instr.as<Phi>()) return widening.widen(*phi);
    return instr.is<Intrinsic>() ? widening.widen(*instr.as<Intrinsic>()) : nullptr;
  });
  return progress;
}

}  // namespace nirvana
