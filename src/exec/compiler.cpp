#include "exec/compiler.h"

#include "exec/batch.h"
#include "exec/graphics/image_steps.h"
#include "exec/steps.h"
#include "nir/text/listing.h"
#include "util/error.h"

namespace nirvana::exec {

Compiler::Compiler(const Shader& shader, Code& code)
    : Assembler(code), shader_(shader), code_(code), pointers_(*this, shader, code) {
  if (code.options.check || code.options.trace) listing_ = std::make_unique<Listing>(shader);
}

Compiler::~Compiler() = default;

void Compiler::compile_shader() {
  functions_.push_back(shader_.entry_point());
  function_indices_[shader_.entry_point()] = 0;
  while (code_.functions.size() < functions_.size()) {
    compile_function(*functions_[code_.functions.size()]);
  }
  pointers_.finish();
  if (code_.shared_bytes != 0) align_workgroups(kChunkLanes);
  finish();
}

// Functions. Each has registers and variables of its own, which is enough without recursion.

void Compiler::compile_function(const Function& function) {
  const auto index = static_cast<uint32_t>(code_.functions.size());
  begin_function();
  values_.assign(function.instr_count(), {});
  parameters_.clear();
  if (listing_) name_origin("an initializer");
  Regs all_parameters;
  for (const Shape shape : function.params()) {
    append(all_parameters, parameters_.emplace_back(make_registers(words_for(shape))));
  }
  entry_step_ = emit(all_parameters, {}, [index](Batch& batch, const Step& step) {
    const Step* call = batch.caller_of(index);
    const uint32_t arguments = call ? call->source_count : 0;
    for (uint32_t i = 0; i < arguments; ++i) {
      batch.kernels.copy(batch[step.operands[i]], batch.source(*call, i), batch.active);
    }
    for (uint32_t i = arguments; i < step.result_count; ++i) batch.set_uniform(step, i, 0);
  });
  if (index == 0) {
    for (const Variable& variable : shader_.variables()) initialize(*this, variable);
  }
  for (const Variable& variable : function.locals()) initialize(*this, variable);

  compile_body(*this, function);
  emit({}, {}, [index](Batch& batch, const Step& /*step*/) {
    const Step* call = std::exchange(batch.caller_of(index), nullptr);
    batch.next = call ? call + 1 : nullptr;
    if (call && batch.active.empty()) batch.go_to(call->resume);
  });
}

void Compiler::compile_call(const Call& call) {
  if (!call.is_plain()) fail(ErrorKind::unsupported, "{} cannot run", name_of(call.call_kind()));
  const Function* callee = call.callee();
  if (!callee->has_body()) {
    fail(ErrorKind::unsupported, "the function {} is only declared, so it cannot run",
         callee->name());
  }
  const auto [entry, is_new] = function_indices_.try_emplace(callee, functions_.size());
  if (is_new) functions_.push_back(callee);
  Regs arguments;
  for (const Src& source : call.srcs()) append(arguments, words(source.def()));
  emit({}, arguments, [index = entry->second](Batch& batch, const Step& step) {
    if (index == 0 || std::exchange(batch.caller_of(index), &step)) {
      fail(ErrorKind::unsupported, "the executor cannot run recursion");
    }
    batch.next = &batch.code.steps[batch.code.functions[index]];
  });
}

// Values

Regs Compiler::constants(std::span<const uint64_t> values, unsigned bits) {
  Regs regs;
  for (const uint64_t value : values) {
    regs.push_back(constant(static_cast<uint32_t>(bits == 1 ? -value : value)));
    if (bits == 64) regs.push_back(constant(value >> 32));
  }
  return regs;
}

Regs Compiler::define(const Def* value) {
  Regs& regs = values_[value->index()];
  if (regs.empty()) regs = make_registers(words_for(value->shape()));
  return regs;
}

void Compiler::define(const Def* value, Regs regs) {
  regs.resize(words_for(value->shape()), constant(0));
  values_[value->index()] = std::move(regs);
}

Regs Compiler::words(const Def* value) {
  const Deref* deref = value->as<Deref>();
  Regs regs = deref ? pointers_.encode(pointers_[deref], shader_.address_format(deref->modes()))
                    : define(value);
  for (Reg& reg : regs) reg = reach(reg);
  return regs;
}

Regs Compiler::operand_words(const ConstOperand& value) {
  const Def* def = value.def();
  const Regs whole = def->as<Deref>() ? words(def) : define(def);
  const uint32_t width = words_for(value.bits());
  Regs regs;
  for (unsigned i = 0; i < value.components() * width; ++i) {
    regs.push_back(reach(whole[value.swizzle()[i / width] * width + i % width]));
  }
  return regs;
}

// Instructions

void Compiler::name_origin(std::string text) {
  set_origin(code_.origins.size());
  code_.origins.push_back(std::move(text));
}

void Compiler::compile(const Instr& instr) {
  if (listing_) name_origin(listing_->line_of(instr));
  const Def* value = instr.def();
  if (!value && options().trace) emit_trace(*this, instr);
  switch (instr.kind()) {
    case InstrKind::alu: compile_alu(*this, *instr.as<Alu>()); break;
    case InstrKind::deref: pointers_.compile(*instr.as<Deref>()); break;
    case InstrKind::intrinsic: compile_intrinsic(*instr.as<Intrinsic>()); break;
    case InstrKind::tex: compile_tex(*this, *instr.as<Tex>()); break;
    case InstrKind::call: compile_call(*instr.as<Call>()); break;
    case InstrKind::load_const:
      define(value, constants(instr.as<LoadConst>()->values(), value->bits()));
      break;
    case InstrKind::undef: define(value, {}); break;
    case InstrKind::phi:
      for (const Reg reg : define(value)) adopt(reg);
      break;
    case InstrKind::jump: break;
  }
  if (value && options().trace) emit_trace(*this, instr);
}

void Compiler::compile_intrinsic(const Intrinsic& intrinsic) {
  const IntrinsicOp op = intrinsic.op();
  if (op == IntrinsicOp::nop || op == IntrinsicOp::debug_break) return;
  if (op == IntrinsicOp::load_param) {
    define(intrinsic.def(), parameters_[intrinsic.param_idx()]);
  } else if (op == IntrinsicOp::load_spec_constant) {
    const uint64_t value = shader_.spec_constants()[intrinsic.spec_idx()].default_bits;
    define(intrinsic.def(), constants({&value, 1}, intrinsic.def()->bits()));
  } else if (op == IntrinsicOp::convert_alu_types) {
    compile_conversion(*this, intrinsic);
  } else if (!compile_register_access(intrinsic) && !compile_subgroup_intrinsic(*this, intrinsic) &&
             !compile_fragment_intrinsic(*this, intrinsic) &&
             !compile_host_intrinsic(*this, intrinsic) &&
             !compile_cmat_intrinsic(*this, intrinsic) &&
             !compile_memory_intrinsic(*this, intrinsic) &&
             !compile_image_intrinsic(*this, intrinsic)) {
    fail(ErrorKind::unsupported, "the executor cannot run the intrinsic {}", intrinsic.info().name);
  }
}

bool Compiler::compile_register_access(const Intrinsic& intrinsic) {
  if (intrinsic.op() == IntrinsicOp::decl_reg) {
    const uint32_t words = words_for(Shape(intrinsic.num_components(), intrinsic.bit_size()));
    Regs& regs = declared_[intrinsic.def()];
    for (uint32_t i = 0; i < std::max(intrinsic.num_array_elems(), 1U); ++i) {
      append(regs, make_function_registers(words));
    }
    for (const Reg reg : regs) add_result(entry_step_, reg);
    define(intrinsic.def(), {});
    return true;
  }
  const bool is_load = intrinsic.op() == IntrinsicOp::load_reg;
  if (!is_load && intrinsic.op() != IntrinsicOp::store_reg) return false;

  const Def* value = is_load ? intrinsic.def() : intrinsic.src(0);
  const Regs& declared = declared_[intrinsic.src(is_load ? 0 : 1)];
  const uint32_t count = words_for(value->shape());
  const uint64_t first = uint64_t{static_cast<uint32_t>(intrinsic.base())} * count;
  if (first + count > declared.size()) {
    fail(ErrorKind::invalid, "{} is outside its register", intrinsic.info().name);
  }
  const Regs element(&declared[first], &declared[first] + count);
  if (is_load) {
    emit_copy(*this, define(value), element);
    return true;
  }
  const Regs sources = words(value);
  for (uint32_t i = 0; i < count; ++i) {
    if (((intrinsic.write_mask() >> (i / words_for(value->bits()))) & 1) == 0) continue;
    emit({element[i]}, {sources[i]}, [](Batch& batch, const Step& step) {
      batch.kernels.merge(batch[step.operands[0]], batch.source(step, 0), batch.active,
                          batch.launched.chunks());
    });
  }
  return true;
}

}  // namespace nirvana::exec
