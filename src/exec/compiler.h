#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <unordered_map>
#include <vector>

#include "exec/assembler.h"
#include "exec/pointers.h"
#include "nirvana/shader.h"

namespace nirvana {
class Listing;
}

namespace nirvana::exec {

constexpr uint32_t words_for(unsigned bits) { return bits == 64 ? 2 : 1; }
constexpr uint32_t words_for(Shape shape) { return shape.components * words_for(shape.bits); }

/// Turns a shader into code. The files named *_steps.cpp each add a family of instructions.
class Compiler : public Assembler {
 public:
  Compiler(const Shader& shader, Code& code);
  ~Compiler();

  void compile_shader();
  /// What phis and jumps do is left to the edges, which compile_body emits.
  void compile(const Instr& instr);

  const Shader& shader() const { return shader_; }
  const CompileOptions& options() const { return code_.options; }
  /// Keeps each workgroup from sharing a run of so many lanes with another.
  void align_workgroups(uint32_t lanes) {
    code_.workgroup_alignment = std::max(code_.workgroup_alignment, lanes);
  }
  void separate_workgroups() { code_.separates_workgroups = true; }
  void note_print() { code_.prints = true; }
  /// What lives as long as the code.
  Arena& arena() { return code_.arena; }
  Pointers& pointers() { return pointers_; }

  /// The registers of each component in turn. Those of an image or sampler deref hold a handle
  /// for Batch::descriptor.
  Regs words(const Def* value);
  Regs operand_words(const ConstOperand& value);
  Reg word(const Def* value) { return words(value).front(); }
  Regs constants(std::span<const uint64_t> values, unsigned bits);
  /// Makes the registers for a step to write the value to, unless it has them.
  Regs define(const Def* value);
  /// Lets the value be these registers, without a copy. Words that they lack are zero.
  void define(const Def* value, Regs regs);

  /// Emits one component of an ALU operation, or all of one with fixed sizes.
  Regs compute(Op op, unsigned bits, Regs sources);
  Reg compute(Op op, Regs sources) { return compute(op, 32, std::move(sources)).front(); }
  Reg multiply_add(Reg value, uint32_t factor, Reg addend);

 private:
  void name_origin(std::string text);
  void compile_function(const Function& function);
  void compile_intrinsic(const Intrinsic& intrinsic);
  bool compile_register_access(const Intrinsic& intrinsic);
  void compile_call(const Call& call);

  const Shader& shader_;
  Code& code_;
  Pointers pointers_;
  /// Null unless the options ask for checks or traces.
  std::unique_ptr<Listing> listing_;
  /// Those that are called, in the order of Code::functions.
  std::vector<const Function*> functions_;
  std::unordered_map<const Function*, uint32_t> function_indices_;

  // Of the current function.
  std::vector<Regs> values_;
  std::vector<Regs> parameters_;
  /// The words of each decl_reg.
  std::unordered_map<const Def*, Regs> declared_;
  uint32_t entry_step_ = 0;
};

}  // namespace nirvana::exec
