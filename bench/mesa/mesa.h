// Mesa's own front end and passes. conda-forge's lavapipe 26.2.3 keeps its symbol table, so they
// can be called by address. The signatures and option offsets hold for that version alone.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace nirvana::bench {

enum class Phase : uint8_t { translate, inline_, optimize };

struct MesaShader;

class Mesa {
 public:
  /// Takes the path of libvulkan_lvp.so.
  explicit Mesa(const std::string& library);

  /// Of a well-formed module's first entry point. Null if it is not for Vulkan, or is refused.
  MesaShader* compile(std::span<const uint32_t> words, Phase phase) const;
  void release(MesaShader* shader) const;

 private:
  /// A pass, with the arguments that it takes after the shader. Those that it lacks do no harm.
  struct Pass {
    bool operator()(MesaShader* shader) const { return function(shader, argument, nullptr); }

    bool (*function)(MesaShader*, uint32_t, void*);
    uint32_t argument;
  };

  template <typename Function>
  Function* find(const std::string& name) const;
  Pass pass(const std::string& name, uint32_t argument = 0) const;

  std::map<std::string, uintptr_t> symbols_;
  MesaShader* (*spirv_to_nir_)(const uint32_t*, size_t, void*, int, const char*, const void*,
                               const void*);
  void (*ralloc_free_)(void*);
  std::vector<Pass> inlining_;
  Pass globals_to_locals_;
  std::vector<Pass> optimizations_;
};

std::string read_bytes(const std::string& path);

}  // namespace nirvana::bench
