#include <cmath>

#include "exec/batch.h"
#include "exec/compiler.h"
#include "exec/steps.h"
#include "util/format.h"

namespace nirvana::exec {
namespace {

/// How the instruction's result is meant, or invalid if only its bits are known.
AluType meaning_of(const Instr& instr) {
  if (const Alu* alu = instr.as<Alu>()) {
    const bool only_moves = alu->op() == Op::mov || is_vec(alu->op()) || alu->op() == Op::bcsel ||
                            alu->op() == Op::b32csel;
    return only_moves ? AluType::invalid : unsized(alu->info().output.type);
  }
  if (const Tex* tex = instr.as<Tex>()) return unsized(tex->info().dest_type);
  const Intrinsic* intrinsic = instr.as<Intrinsic>();
  if (intrinsic && intrinsic->op() == IntrinsicOp::load_deref) {
    return unsized(alu_type_of(intrinsic->deref()->type()->base()));
  }
  return AluType::invalid;
}

std::string spell_float(uint64_t value, unsigned bits) {
  const double number = float_from_bits(value, bits);
  std::string text = bits == 64 ? format("{}", number) : format("{}", static_cast<float>(number));
  return text.find_first_not_of("-0123456789") == std::string::npos ? text + ".0" : text;
}

std::string spell(uint64_t value, unsigned bits, AluType meaning) {
  if (bits == 1 || meaning == AluType::bool_) return value != 0 ? "true" : "false";
  if (meaning == AluType::float_) return spell_float(value, bits);
  if (meaning == AluType::int_) return format("{}", sign_extend(value, bits));
  if (meaning == AluType::uint || value <= UINT16_MAX) return format("{}", value);
  const double magnitude = std::fabs(float_from_bits(value, bits));
  const bool looks_like_float = magnitude > 1e-12 && magnitude < 1e12;
  return format("{:#x} = {}", value,
                looks_like_float ? spell_float(value, bits) : spell(value, bits, AluType::int_));
}

}  // namespace

void emit_trace(Compiler& compiler, const Instr& instr) {
  // A deref has no value that a reader could use, and a constant shows its own.
  const Def* value = instr.is<Deref>() || instr.is<LoadConst>() ? nullptr : instr.def();
  const unsigned bits = value ? value->bits() : 0;
  const AluType meaning = meaning_of(instr);
  compiler.emit({}, value ? compiler.words(value) : Regs(), [=](Batch& batch, const Step& step) {
    if (!batch.traced_lane || !batch.active.contains(*batch.traced_lane)) return;
    std::string& trace = batch.options.report->trace;
    if (trace.size() >= kMaxTraceBytes) return;
    trace += batch.code.origins[step.origin];
    for (uint32_t word = 0; word < step.source_count; word += words_for(bits)) {
      trace += word == 0 ? "  => " : ", ";
      trace += spell(batch.read(step, word, bits, *batch.traced_lane), bits, meaning);
    }
    trace += '\n';
    if (trace.size() >= kMaxTraceBytes) trace += "The trace ends here, at its size limit.\n";
  });
}

}  // namespace nirvana::exec
