// The translator's interface.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "nirvana/shader.h"

namespace nirvana::spirv {

/// A value for the specialization constant with that SpecId.
struct Specialization {
  enum class Kind : uint8_t {
    bits,     ///< Its low bits are taken as they are, as Vulkan gives them.
    integer,  ///< A signed number as a user typed it, which is converted to the constant's type.
    real,     ///< The bits of a double as a user typed it, for a float constant of any width.
  };

  uint32_t id = 0;
  uint64_t value = 0;
  Kind kind = Kind::bits;
};

enum class Buffers : uint8_t {
  offsets,  ///< load_ubo, load_ssbo and so on, at once.
  derefs,   ///< Derefs on a descriptor, for lower_explicit_io.
};

/// The bytes that a descriptor takes in a heap: what OpConstantSizeOfEXT gives.
struct DescriptorSizes {
  uint32_t sampler = 32;
  uint32_t image = 64;
  uint32_t buffer = 64;
};

/// Views must last for the call alone.
struct Options {
  /// Either is needed only where it takes that to single out an entry point.
  std::optional<Stage> stage;
  std::optional<std::string_view> entry;
  bool opengl = false;
  Buffers buffers = Buffers::offsets;
  /// For Buffers::derefs.
  AddressFormat ubo_format = AddressFormat::index_offset32;
  AddressFormat ssbo_format = AddressFormat::index_offset32;
  DescriptorSizes descriptor_sizes;
  bool keep_continues = false;
  bool keep_source_locations = false;
  /// Of two for one id, the later holds. One for an id that the module lacks is ignored.
  std::span<const Specialization> specializations;
  /// SPIR-V's numbers of the capabilities that the device has. If absent, it has all.
  std::optional<std::span<const uint32_t>> capabilities;
  /// The most memory that the shader may take, and again the translator.
  size_t memory_limit = Arena::kDefaultLimit;
};

struct EntryPoint {
  std::string name;
  Stage stage;
};

// Modules may be in either byte order. These functions throw Error or std::bad_alloc.

std::unique_ptr<Shader> translate(std::span<const uint32_t> words, const Options& options = {});
std::vector<EntryPoint> entry_points(std::span<const uint32_t> words);

}  // namespace nirvana::spirv
