#include "nir-run/kernel_launch.h"

#include <algorithm>

#include "nirvana/shader.h"

namespace nirvana::script {
namespace {

/// A 32-bit pointer can reach the buffers here, and its tag says that they are global.
constexpr uint64_t kFirstBufferAddress = 0xc000'0000;
/// An access that runs past one buffer finds a gap, and not the next.
constexpr uint64_t kBufferGap = 1 << 16;
/// That of OpenCL's widest type, long16.
constexpr uint64_t kLocalAlignment = 128;

uint64_t round_up(uint64_t value, uint64_t unit) { return (value + unit - 1) / unit * unit; }

std::vector<std::byte> pointer_bytes(uint64_t address, unsigned bits) {
  const std::span<const std::byte> bytes = std::as_bytes(std::span(&address, 1)).first(bits / 8);
  return {bytes.begin(), bytes.end()};
}

}  // namespace

void prepare_kernel(nirvana::Shader& shader, const Pipeline& pipeline) {
  if (shader.stage() != Stage::kernel) {
    if (pipeline.arguments.empty() && !pipeline.local_size) return;
    fail(ErrorKind::invalid, "--arg and --local-size are for kernels, and this is none");
  }
  size_t count = 0;
  for (const Variable& variable : shader.variables()) {
    if (!has(variable.mode(), Mode::uniform | Mode::image) || variable.data().inline_sampler)
      continue;
    if (variable.data().location < 0 || shader.info().kernel_pointer_bits == 0) {
      fail(ErrorKind::invalid,
           "a kernel with arguments needs their locations, and kernel_pointer_bits");
    }
    count = std::max<size_t>(count, size_t{1} + variable.data().location);
    if (!variable.type()->is_value() && !variable.type()->is_aggregate()) {
      fail(ErrorKind::unsupported, "argument {} is an image or a sampler, which --arg cannot give",
           variable.data().location);
    }
  }
  if (count != pipeline.arguments.size()) {
    fail(ErrorKind::invalid, "the kernel takes {} arguments, and --arg gives {}", count,
         pipeline.arguments.size());
  }
  ShaderInfo& info = shader.info();
  if (info.workgroup_size[0] == 0) {
    info.workgroup_size = pipeline.local_size.value_or(exec::Uint3{1, 1, 1});
    info.workgroup_size_variable = false;
  } else if (pipeline.local_size && *pipeline.local_size != info.workgroup_size) {
    const auto [x, y, z] = info.workgroup_size;
    fail(ErrorKind::invalid, "the kernel requires the local size {},{},{}", x, y, z);
  }
}

std::vector<uint32_t> add_local_memory(nirvana::Shader& shader, const Pipeline& pipeline) {
  std::vector<uint32_t> offsets(pipeline.arguments.size());
  uint32_t& total = shader.info().shared_size;
  for (size_t i = 0; i < offsets.size(); ++i) {
    const auto* local = std::get_if<LocalArgument>(&pipeline.arguments[i]);
    if (!local) continue;
    const uint64_t start = round_up(total, kLocalAlignment);
    if (start + local->bytes > exec::kMaxSharedBytes) {
      fail(ErrorKind::limit, "the kernel needs more than {} bytes of local memory",
           exec::kMaxSharedBytes);
    }
    offsets[i] = static_cast<uint32_t>(start);
    total = offsets[i] + local->bytes;
  }
  return offsets;
}

std::vector<std::byte> pack_arguments(const exec::Program& program, Script& script,
                                      const Pipeline& pipeline,
                                      const std::vector<uint32_t>& local_offsets,
                                      exec::Resources& resources) {
  const unsigned pointer_bits = program.info().kernel_pointer_bits;
  std::vector<std::byte> packed;
  uint64_t address = kFirstBufferAddress;
  for (const auto& [position, offset, size] : program.arguments()) {
    const Argument& argument = pipeline.arguments.at(position);
    std::vector<std::byte> value;
    if (const auto* global = std::get_if<BufferArgument>(&argument)) {
      std::vector<std::byte>& bytes = script.buffers[global->buffer].bytes;
      resources.addressable[address] = bytes;
      value = pointer_bytes(address, pointer_bits);
      address = round_up(address + bytes.size(), kBufferGap) + kBufferGap;
    } else if (std::holds_alternative<LocalArgument>(argument)) {
      value =
          pointer_bytes(exec::local_pointer(program.info(), local_offsets[position]), pointer_bits);
    } else {
      value = std::get<std::vector<std::byte>>(argument);
    }
    if (value.size() != size) {
      fail(ErrorKind::invalid, "argument {} takes {} bytes, and --arg gives {}", position, size,
           value.size());
    }
    packed.resize(std::max<size_t>(packed.size(), offset + size));
    std::ranges::copy(value, packed.begin() + offset);
  }
  return packed;
}

}  // namespace nirvana::script
