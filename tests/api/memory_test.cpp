// Makes each allocation of each call fail in turn.

#include <cstdlib>
#include <new>

#include <gtest/gtest.h>

#include "api/owned.h"
#include "common/files.h"
#include "common/spirv_input.h"
#include "nirvana/reflect.h"
#include "random/program.h"

namespace {

/// Once it reaches zero, every allocation fails. Below zero none does.
long allocations_left = -1;
long live_allocations = 0;

}  // namespace

void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept {
  if (allocations_left == 0) return nullptr;
  --allocations_left;
  ++live_allocations;
  return std::malloc(size);
}

void* operator new(size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
  live_allocations -= memory != nullptr;
  std::free(memory);
}

void operator delete(void* memory, size_t /*size*/) noexcept { operator delete(memory); }

namespace nirvana::api_tests {
namespace {

/// `call` takes the place for an error, and frees all else that it makes.
template <typename Call>
void expect_clean_failures(Call call) {
  for (long allowed = 0;; ++allowed) {
    const long live_before = live_allocations;
    OwnedError error;
    allocations_left = allowed;
    const nirvana_status status = call(error.out());
    allocations_left = -1;
    const bool is_described = error.get() && nirvana_error_status(error.get()) == status;
    error.out();
    const long leaked = live_allocations - live_before;
    ASSERT_EQ(leaked, 0) << "after " << allowed << " allocations";
    if (status == NIRVANA_SUCCESS) {
      EXPECT_GT(allowed, 0);
      return;
    }
    ASSERT_EQ(status, NIRVANA_ERROR_OUT_OF_MEMORY);
    ASSERT_TRUE(is_described);
  }
}

TEST(OutOfMemory, InTranslationAndPasses) {
  for (const random::Program& program :
       {random::random_shader(1), random::random_kernel(1, 0x1000)}) {
    expect_clean_failures([&](nirvana_error** error) {
      OwnedShader shader;
      const nirvana_status status = nirvana_translate(program.spirv.data(), program.spirv.size(),
                                                      nullptr, shader.out(), error);
      return status ? status : nirvana_run_passes(shader.get(), "optimize", error);
    });
  }
}

TEST(OutOfMemory, InTheStoredFormsAndReflection) {
  const OwnedShader shader = translated(assemble(read_file("examples/square.spvasm")));
  const std::string text = text_of(shader);
  const std::string bytes = bytes_of(shader);
  size_t size = 0;
  using Reflection = Result<nirvana_reflection, nirvana_reflection_free>;
  expect_clean_failures(
      [&](auto error) { return nirvana_print(shader.get(), OwnedText().out(), error); });
  expect_clean_failures([&](auto error) {
    return nirvana_parse(text.data(), text.size(), OwnedShader().out(), error);
  });
  expect_clean_failures([&](auto error) {
    return nirvana_serialize(shader.get(), OwnedBytes().out(), &size, error);
  });
  expect_clean_failures([&](auto error) {
    return nirvana_deserialize(bytes.data(), bytes.size(), OwnedShader().out(), error);
  });
  expect_clean_failures(
      [&](auto error) { return nirvana_clone(shader.get(), OwnedShader().out(), error); });
  expect_clean_failures([&](auto error) { return nirvana_validate(shader.get(), error); });
  expect_clean_failures(
      [&](auto error) { return nirvana_reflect(shader.get(), Reflection().out(), error); });
}

TEST(OutOfMemory, AShaderThatAPassLeftHalfDoneIsRefused) {
  const OwnedShader shader = translated(random::random_shader(1).spirv);
  // Parsing the list takes two.
  allocations_left = 3;
  const nirvana_status status = nirvana_run_passes(shader.get(), "optimize", nullptr);
  allocations_left = -1;
  ASSERT_EQ(status, NIRVANA_ERROR_OUT_OF_MEMORY);
  EXPECT_EQ(nirvana_print(shader.get(), OwnedText().out(), nullptr), NIRVANA_ERROR_INVALID);
}

}  // namespace
}  // namespace nirvana::api_tests
