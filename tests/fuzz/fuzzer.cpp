#include <cstddef>

#include "fuzz/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  nirvana::fuzz::NIRVANA_FUZZ_TARGET({data, size});
  return 0;
}
