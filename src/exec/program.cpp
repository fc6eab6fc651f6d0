#include "exec/program.h"

#include <algorithm>
#include <bit>

#include "exec/compiler.h"
#include "exec/kernels.h"
#include "util/error.h"

namespace nirvana::exec {
namespace {

void check_workgroup(const ShaderInfo& info) {
  const auto [x, y, z] = info.workgroup_size;
  if (x == 0 || y == 0 || z == 0) {
    fail(ErrorKind::unsupported, "the executor needs the shader to state its workgroup size");
  }
  if (uint64_t{x} * y > kMaxWorkgroupInvocations / z) {
    fail(ErrorKind::limit, "a workgroup of {} x {} x {} has more than {} invocations", x, y, z,
         kMaxWorkgroupInvocations);
  }
  if (info.derivative_group == DerivativeGroup::quads && (x % 2 != 0 || y % 2 != 0)) {
    fail(ErrorKind::invalid, "a workgroup of {} x {} x {} does not divide into quads", x, y, z);
  }
}

void check_runnable(const Shader& shader, const CompileOptions& options) {
  const uint32_t size = options.subgroup_size;
  if (!std::has_single_bit(size) || size < kMinSubgroupSize || size > kMaxSubgroupSize) {
    fail(ErrorKind::unsupported, "subgroups of {}: the size must be a power of two from {} to {}",
         size, kMinSubgroupSize, kMaxSubgroupSize);
  }
  const Function* entry = shader.entry_point();
  if (!entry || !entry->has_body())
    fail(ErrorKind::invalid, "the shader has no entry point to run");
  if (!entry->params().empty()) {
    fail(ErrorKind::unsupported, "the executor cannot pass parameters to an entry point");
  }
  if (shader.stage() == Stage::compute || shader.stage() == Stage::kernel) {
    check_workgroup(shader.info());
  } else if (shader.stage() != Stage::vertex && shader.stage() != Stage::fragment) {
    fail(ErrorKind::unsupported, "the executor cannot run the stage {}", name_of(shader.stage()));
  }
}

}  // namespace

Program::Program(const Shader& shader, const CompileOptions& options) {
  auto code = std::make_unique<Code>();
  code->info = shader.info();
  code->options = options;
  code->options.instruction_set = std::min(options.instruction_set, widest_instruction_set());
  if (shader.info().subgroup_size != 0) code->options.subgroup_size = shader.info().subgroup_size;
  check_runnable(shader, code->options);
  Compiler(shader, *code).compile_shader();
  code_ = std::move(code);
}

Program::Program(Program&& other) noexcept = default;
Program& Program::operator=(Program&& other) noexcept = default;
Program::~Program() = default;

const ShaderInfo& Program::info() const { return code_->info; }
std::span<const BindingPoint> Program::bindings() const { return code_->bindings; }
bool Program::uses_push_constants() const { return code_->uses_push_constants; }
std::span<const KernelArgument> Program::arguments() const { return code_->arguments; }
std::span<const InterfaceWord> Program::inputs() const { return code_->inputs; }
std::span<const InterfaceWord> Program::outputs() const { return code_->outputs; }

}  // namespace nirvana::exec
