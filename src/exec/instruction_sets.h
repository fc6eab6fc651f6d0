// `Set::run<function>` is a copy of the function, with all that it calls, for an instruction set.
// No file is compiled with other flags, so the linker cannot pick a wide copy of a shared function.
#pragma once

#include "exec/program.h"

#define NIRVANA_AVX2 gnu::target("avx2,fma,bmi,bmi2")
#define NIRVANA_AVX512 gnu::target("avx512f,avx512dq,avx512vl,avx512bw,fma,bmi,bmi2")

namespace nirvana::exec {

struct Baseline {
  template <auto kBody, typename Result = void, typename... Arguments>
  [[gnu::flatten]] static Result run(Arguments... arguments) {
    return kBody(arguments...);
  }
};

#ifdef __x86_64__
struct Avx2 {
  template <auto kBody, typename Result = void, typename... Arguments>
  [[gnu::flatten, NIRVANA_AVX2]] static Result run(Arguments... arguments) {
    return kBody(arguments...);
  }
};

struct Avx512 {
  template <auto kBody, typename Result = void, typename... Arguments>
  [[gnu::flatten, NIRVANA_AVX512]] static Result run(Arguments... arguments) {
    return kBody(arguments...);
  }
};
#else
using Avx2 = Baseline;
using Avx512 = Baseline;
#endif

/// Calls `visit` with one of the types above.
template <typename Visit>
decltype(auto) with_instruction_set(InstructionSet set, Visit visit) {
  if (set == InstructionSet::avx512) return visit(Avx512());
  return set == InstructionSet::avx2 ? visit(Avx2()) : visit(Baseline());
}

}  // namespace nirvana::exec
