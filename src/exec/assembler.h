#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "exec/code.h"

namespace nirvana::exec {

using Regs = std::vector<Reg>;

inline void append(Regs& regs, const Regs& more) {
  regs.insert(regs.end(), more.begin(), more.end());
}

/// Lays out steps over any number of registers, and at the end packs those into few.
///
/// A step overwrites its results in all lanes, also in those that have left a loop. So a value that
/// is used after its loop is copied at each break, for the lanes that leave there; reach() does it.
class Assembler {
 public:
  explicit Assembler(Code& code);

  Reg make_register();
  Regs make_registers(uint32_t count);
  /// Registers that belong to no loop, for steps that write only the active lanes.
  Regs make_function_registers(uint32_t count);
  Reg constant(uint32_t value);
  std::optional<uint32_t> value_of(Reg reg) const { return info(reg).constant; }
  /// The register that has this one's value at the current place.
  Reg reach(Reg reg);
  /// Says that a register which was made ahead of its place belongs to the current loop.
  void adopt(Reg reg) { info(reg).loop = loop_; }
  bool is_of_current_loop(Reg reg) const { return info(reg).loop == loop_; }

  /// Appends a step, and returns its index. `body` takes (Batch&, const Step&), and holds plain
  /// data.
  template <typename Body>
  uint32_t emit(Regs results, Regs sources, const Body& body) {
    const auto run = [](Batch& batch, const Step& step) {
      (*static_cast<const Body*>(step.closure))(batch, step);
    };
    return emit_function(std::move(results), std::move(sources), run, keep(body));
  }
  uint32_t emit_function(Regs results, Regs sources, Step::Function run,
                         const void* closure = nullptr);
  template <typename T>
  const T* keep(const T& data) {
    return code_.arena.make<T>(data);
  }
  void add_result(uint32_t step, Reg reg) { drafts_[step].results.push_back(reg); }
  uint32_t step_count() const { return static_cast<uint32_t>(drafts_.size()); }
  /// For the steps that follow.
  void set_origin(uint32_t origin) { origin_ = origin; }
  void set_resume(Label label) { resume_ = label; }

  Label make_label();
  /// Gives the label to the next step.
  void place(Label label) { code_.labels[static_cast<uint32_t>(label)] = step_count(); }
  /// Gives the label the place of one that was made before it.
  void alias(Label label, Label earlier) { aliases_[static_cast<uint32_t>(label)] = earlier; }

  void begin_function() { code_.functions.push_back(step_count()); }
  void begin_loop();
  /// Names a step that copies each source to its result as lanes leave the current loop.
  void add_exit(uint32_t step) { loops_[loop_].exits.push_back(step); }
  void end_loop();

  void finish();

 private:
  static constexpr uint32_t kNoLoop = 0;
  static constexpr uint32_t kOpen = UINT32_MAX;

  struct Draft {
    Regs results;
    Regs sources;
  };
  struct RegisterInfo {
    uint32_t loop = kNoLoop;
    std::optional<uint32_t> constant;
    std::optional<Reg> after_loop;
  };
  struct LoopInfo {
    uint32_t parent = kNoLoop;
    uint32_t first_step = 0;
    uint32_t last_step = kOpen;
    std::vector<uint32_t> exits;
  };
  struct Lifetime {
    uint32_t first_step = UINT32_MAX;
    uint32_t last_step = 0;
  };

  RegisterInfo& info(Reg reg) { return registers_[static_cast<uint32_t>(reg)]; }
  const RegisterInfo& info(Reg reg) const { return registers_[static_cast<uint32_t>(reg)]; }
  Reg copy_at_exits(Reg reg);
  std::vector<Lifetime> find_lifetimes() const;
  void extend_over_loops(Lifetime& lifetime) const;
  Regs allocate_registers();

  Code& code_;
  std::vector<Draft> drafts_;
  std::vector<uint32_t> loop_of_step_;
  std::vector<RegisterInfo> registers_;
  std::unordered_map<uint32_t, Reg> constants_;
  std::vector<LoopInfo> loops_;
  std::vector<std::optional<Label>> aliases_;
  uint32_t loop_ = kNoLoop;
  uint32_t origin_ = 0;
  Label resume_{};
};

}  // namespace nirvana::exec
