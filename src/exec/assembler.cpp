#include "exec/assembler.h"

#include <algorithm>
#include <utility>

#include "util/error.h"

namespace nirvana::exec {
namespace {

constexpr uint32_t kMaxRegisters = 1U << 22;
constexpr uint32_t kMaxSteps = 1U << 22;

}  // namespace

Assembler::Assembler(Code& code) : code_(code), loops_(1) {}

Reg Assembler::make_register() {
  if (registers_.size() == kMaxRegisters) {
    fail(ErrorKind::limit, "the shader needs more than {} registers to run", kMaxRegisters);
  }
  registers_.push_back({.loop = loop_});
  return static_cast<Reg>(registers_.size() - 1);
}

Regs Assembler::make_registers(uint32_t count) {
  Regs regs;
  for (uint32_t i = 0; i < count; ++i) regs.push_back(make_register());
  return regs;
}

Regs Assembler::make_function_registers(uint32_t count) {
  Regs regs = make_registers(count);
  for (const Reg reg : regs) info(reg).loop = kNoLoop;
  return regs;
}

Reg Assembler::constant(uint32_t value) {
  const auto [entry, is_new] = constants_.try_emplace(value);
  if (is_new) {
    entry->second = make_register();
    info(entry->second) = {.constant = value};
  }
  return entry->second;
}

Reg Assembler::reach(Reg reg) {
  while (loops_[info(reg).loop].last_step != kOpen) {
    reg = info(reg).after_loop ? *info(reg).after_loop : copy_at_exits(reg);
  }
  return reg;
}

Reg Assembler::copy_at_exits(Reg reg) {
  const Reg copy = make_register();
  const LoopInfo& loop = loops_[info(reg).loop];
  info(copy).loop = loop.parent;
  info(reg).after_loop = copy;
  for (const uint32_t exit : loop.exits) {
    drafts_[exit].results.push_back(copy);
    drafts_[exit].sources.push_back(reg);
  }
  return copy;
}

uint32_t Assembler::emit_function(Regs results, Regs sources, Step::Function run,
                                  const void* closure) {
  if (step_count() == kMaxSteps) {
    fail(ErrorKind::limit, "the shader needs more than {} steps of code to run", kMaxSteps);
  }
  for (Reg& source : sources) source = reach(source);
  code_.steps.push_back({.run = run, .closure = closure, .resume = resume_, .origin = origin_});
  drafts_.push_back({std::move(results), std::move(sources)});
  loop_of_step_.push_back(loop_);
  return step_count() - 1;
}

Label Assembler::make_label() {
  code_.labels.push_back(0);
  aliases_.emplace_back();
  return static_cast<Label>(code_.labels.size() - 1);
}

void Assembler::begin_loop() {
  loops_.push_back({.parent = loop_, .first_step = step_count()});
  loop_ = static_cast<uint32_t>(loops_.size() - 1);
}

void Assembler::end_loop() {
  loops_[loop_].last_step = step_count() - 1;
  loop_ = loops_[loop_].parent;
}

void Assembler::extend_over_loops(Lifetime& lifetime) const {
  const Lifetime inner = lifetime;
  for (uint32_t loop = loop_of_step_[inner.first_step]; loops_[loop].last_step < inner.last_step;
       loop = loops_[loop].parent) {
    lifetime.first_step = loops_[loop].first_step;
  }
  for (uint32_t loop = loop_of_step_[inner.last_step]; loops_[loop].first_step > inner.first_step;
       loop = loops_[loop].parent) {
    lifetime.last_step = loops_[loop].last_step;
  }
}

std::vector<Assembler::Lifetime> Assembler::find_lifetimes() const {
  std::vector<Lifetime> lifetimes(registers_.size());
  for (uint32_t step = 0; step < step_count(); ++step) {
    for (const Regs* operands : {&drafts_[step].results, &drafts_[step].sources}) {
      for (const Reg reg : *operands) {
        Lifetime& lifetime = lifetimes[static_cast<uint32_t>(reg)];
        lifetime = {std::min(lifetime.first_step, step), step};
      }
    }
  }
  for (Lifetime& lifetime : lifetimes) {
    if (lifetime.first_step <= lifetime.last_step) extend_over_loops(lifetime);
  }
  return lifetimes;
}

// Both sides of a branch run, one after the other, so a linear scan sees the true lifetimes.
Regs Assembler::allocate_registers() {
  const std::vector<Lifetime> lifetimes = find_lifetimes();
  Regs assigned(registers_.size());
  // The time, and the register. At a step, lifetimes start before any end.
  std::vector<std::pair<uint32_t, uint32_t>> events;
  for (uint32_t reg = 0; reg < registers_.size(); ++reg) {
    if (lifetimes[reg].first_step > lifetimes[reg].last_step) continue;
    if (const std::optional<uint32_t> value = registers_[reg].constant) {
      assigned[reg] = static_cast<Reg>(code_.register_count++);
      code_.constants.push_back(*value);
    } else {
      events.emplace_back(2 * lifetimes[reg].first_step, reg);
      events.emplace_back(2 * lifetimes[reg].last_step + 1, reg);
    }
  }
  std::sort(events.begin(), events.end());

  Regs free;
  auto next_function = code_.functions.begin();
  for (const auto& [time, reg] : events) {
    // A caller's values live through the call, so functions share no registers.
    for (; next_function != code_.functions.end() && *next_function <= time / 2; ++next_function) {
      free.clear();
    }
    if (time % 2 == 1) {
      free.push_back(assigned[reg]);
    } else if (free.empty()) {
      assigned[reg] = static_cast<Reg>(code_.register_count++);
    } else {
      assigned[reg] = free.back();
      free.pop_back();
    }
  }
  return assigned;
}

void Assembler::finish() {
  for (size_t label = 0; label < aliases_.size(); ++label) {
    if (const std::optional<Label> earlier = aliases_[label]) {
      code_.labels[label] = code_.labels[static_cast<uint32_t>(*earlier)];
    }
  }
  const Regs assigned = allocate_registers();
  for (uint32_t index = 0; index < step_count(); ++index) {
    const Draft& draft = drafts_[index];
    Step& step = code_.steps[index];
    step.result_count = static_cast<uint32_t>(draft.results.size());
    step.source_count = static_cast<uint32_t>(draft.sources.size());
    Reg* operand = code_.arena.uninitialized<Reg>(step.result_count + step.source_count);
    step.operands = operand;
    for (const Reg reg : draft.results) *operand++ = assigned[static_cast<uint32_t>(reg)];
    for (const Reg reg : draft.sources) *operand++ = assigned[static_cast<uint32_t>(reg)];
  }
}

}  // namespace nirvana::exec
