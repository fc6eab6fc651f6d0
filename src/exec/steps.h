// The families of instructions. A function that returns bool says whether the intrinsic is its own.
#pragma once

#include "exec/assembler.h"
#include "nirvana/shader.h"

namespace nirvana::exec {

class Compiler;
struct Pointer;

// control_steps.cpp
/// Emits a function's body, up to where its lanes have all met again.
void compile_body(Compiler& compiler, const Function& function);
/// Emits a copy of each source to its result, for the active lanes and maybe others.
void emit_copy(Compiler& compiler, Regs results, Regs sources);

// alu_steps.cpp
void compile_alu(Compiler& compiler, const Alu& alu);
void compile_conversion(Compiler& compiler, const Intrinsic& intrinsic);

// cmat_steps.cpp
bool compile_cmat_intrinsic(Compiler& compiler, const Intrinsic& intrinsic);

// host_steps.cpp
bool compile_host_intrinsic(Compiler& compiler, const Intrinsic& intrinsic);

// memory_steps.cpp
bool compile_memory_intrinsic(Compiler& compiler, const Intrinsic& intrinsic);
/// Gives a variable its first value, or for a check marks it as having none.
void initialize(Compiler& compiler, const Variable& variable);
/// These take a pointer to a scalar or a vector. A check lets a value that is not used be
/// undefined.
Regs load_value(Compiler& compiler, const Pointer& pointer, bool is_used = true);
void store_value(Compiler& compiler, const Pointer& pointer, const Regs& words);
Reg buffer_size(Compiler& compiler, Reg handle);

// subgroup_steps.cpp
bool compile_subgroup_intrinsic(Compiler& compiler, const Intrinsic& intrinsic);

// fragment_steps.cpp
bool compile_fragment_intrinsic(Compiler& compiler, const Intrinsic& intrinsic);

// system_value_steps.cpp
/// Whether the executor works a system value out, rather than take it as an input.
bool is_computed(BuiltIn builtin, Stage stage);
Regs compute_system_value(Compiler& compiler, BuiltIn builtin, Shape shape);

// trace_steps.cpp
void emit_trace(Compiler& compiler, const Instr& instr);

}  // namespace nirvana::exec
