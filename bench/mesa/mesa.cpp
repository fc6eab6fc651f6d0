#include "mesa.h"

#include <array>
#include <bit>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include <dlfcn.h>
#include <elf.h>
#include <link.h>

namespace nirvana::bench {
namespace {

constexpr uint32_t kFunctionTemp = 0x800000;

std::map<std::string, uintptr_t> load_symbols(const std::string& library) {
  void* handle = dlopen(library.c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (!handle) throw std::runtime_error(dlerror());
  link_map* loaded = nullptr;
  dlinfo(handle, RTLD_DI_LINKMAP, static_cast<void*>(&loaded));

  const std::string image = read_bytes(library);
  const auto* header = reinterpret_cast<const Elf64_Ehdr*>(image.data());
  const std::span sections(reinterpret_cast<const Elf64_Shdr*>(&image[header->e_shoff]),
                           header->e_shnum);
  std::map<std::string, uintptr_t> symbols;
  for (const Elf64_Shdr& section : sections) {
    if (section.sh_type != SHT_SYMTAB) continue;
    const char* names = &image[sections[section.sh_link].sh_offset];
    const auto* first = reinterpret_cast<const Elf64_Sym*>(&image[section.sh_offset]);
    for (const Elf64_Sym& symbol : std::span(first, section.sh_size / sizeof(Elf64_Sym))) {
      symbols[names + symbol.st_name] = loaded->l_addr + symbol.st_value;
    }
  }
  return symbols;
}

/// Mesa's spirv_to_nir_options, as words. Without a list of capabilities, it takes all.
constexpr std::array<uint32_t, 64> vulkan_options() {
  enum Field : uint8_t {
    amd = 3,
    more_amd,
    ubo = 8,
    ssbo,
    physical,
    push,
    shared,
    task_payload,
    global,
    temp,
    constant
  };
  enum Format : uint8_t { global64 = 1, index_offset = 5, offset32 = 9, logical = 11 };
  std::array<uint32_t, 64> options{};
  options[amd] = 0x01010000;
  options[more_amd] = 0x00010101;
  options[ubo] = options[ssbo] = index_offset;
  options[physical] = options[global] = options[constant] = global64;
  options[push] = logical;
  options[shared] = options[task_payload] = options[temp] = offset32;
  return options;
}

int mesa_stage(uint32_t execution_model) {
  static const std::map<uint32_t, int> kLaterStages = {
      {5267, 6}, {5364, 6},  {5268, 7},  {5365, 7},  {5313, 8},
      {5315, 9}, {5316, 10}, {5317, 11}, {5314, 12}, {5318, 13}};
  return execution_model <= 5 ? static_cast<int>(execution_model)
                              : kLaterStages.at(execution_model);
}

}  // namespace

std::string read_bytes(const std::string& path) {
  std::string bytes(std::filesystem::file_size(path), '\0');
  std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes));
  return bytes;
}

template <typename Function>
Function* Mesa::find(const std::string& name) const {
  const auto found = symbols_.find(name);
  if (found == symbols_.end()) throw std::runtime_error("this lavapipe has no symbol " + name);
  return std::bit_cast<Function*>(found->second);
}

Mesa::Pass Mesa::pass(const std::string& name, uint32_t argument) const {
  return {find<bool(MesaShader*, uint32_t, void*)>("nir_" + name), argument};
}

Mesa::Mesa(const std::string& library)
    : symbols_(load_symbols(library)),
      spirv_to_nir_(find<std::remove_pointer_t<decltype(spirv_to_nir_)>>("spirv_to_nir")),
      ralloc_free_(find<void(void*)>("ralloc_free")),
      inlining_{pass("lower_variable_initializers", kFunctionTemp),
                pass("lower_returns"),
                pass("inline_functions"),
                pass("opt_copy_prop"),
                pass("opt_constant_folding"),
                pass("opt_deref"),
                pass("remove_non_entrypoints"),
                pass("lower_variable_initializers", ~0U),
                pass("split_var_copies"),
                pass("split_per_member_structs")},
      globals_to_locals_(pass("lower_global_vars_to_local")),
      optimizations_{pass("opt_dce"),
                     pass("opt_cse"),
                     pass("opt_dead_cf"),
                     pass("lower_vars_to_ssa"),
                     pass("opt_copy_prop"),
                     pass("opt_remove_phis"),
                     pass("opt_deref"),
                     pass("opt_constant_folding"),
                     pass("opt_copy_prop_vars"),
                     pass("opt_dead_write_vars"),
                     pass("remove_dead_variables", kFunctionTemp),
                     pass("opt_algebraic"),
                     pass("opt_if")} {
  find<void()>("glsl_type_singleton_init_or_ref")();
}

MesaShader* Mesa::compile(std::span<const uint32_t> words, Phase phase) const {
  constexpr uint32_t kOpEntryPoint = 15;
  static constexpr std::array<uint32_t, 64> kOptions = vulkan_options();
  static constexpr std::array<uint64_t, 256> kNoBackEndOptions{};
  constexpr uint32_t kMagic = 0x07230203;
  constexpr uint32_t kKernel = 6;
  if (words[0] != kMagic) return nullptr;
  const uint32_t* entry = &words[5];
  const uint32_t* end = words.data() + words.size();
  while (entry != end && (*entry & 0xffff) != kOpEntryPoint) entry += *entry >> 16;
  if (entry == end || entry[1] == kKernel) return nullptr;
  MesaShader* shader = spirv_to_nir_(words.data(), words.size(), nullptr, mesa_stage(entry[1]),
                                     reinterpret_cast<const char*>(entry + 3), kOptions.data(),
                                     kNoBackEndOptions.data());
  if (!shader || phase == Phase::translate) return shader;
  for (const Pass& run : inlining_) run(shader);
  if (phase == Phase::inline_) return shader;
  globals_to_locals_(shader);
  for (bool progress = true; progress;) {
    progress = false;
    for (const Pass& run : optimizations_) progress |= run(shader);
  }
  return shader;
}

void Mesa::release(MesaShader* shader) const { ralloc_free_(shader); }

}  // namespace nirvana::bench
