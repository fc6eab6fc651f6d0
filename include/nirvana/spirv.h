// Translates SPIR-V to NIR, for C++ callers. nirvana.h has the same for C.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "nirvana/shader.h"
#include "nirvana/specialization.h"

namespace nirvana::spirv {

using nirvana::Specialization;

/// What becomes of the specialization constants that the caller gives no value.
enum class UnsetConstants : uint8_t {
  /// The code holds their defaults. The SPIR-V writer refuses such a shader, since the application
  /// that gets its output could no longer set them.
  assume_defaults,
  /// The same at the caller's own request, which the writer accepts.
  use_defaults,
  /// They stay open, for the pass `specialize` or for the writer's output. A module is refused if
  /// a type, or anything else that has to be known now, depends on one.
  keep,
};

/// How the NIR reaches uniform buffers, storage buffers and push constants.
enum class Buffers : uint8_t {
  offsets,  ///< Through load_ubo, load_ssbo and their like, with an index and a byte offset.
  derefs,   ///< Through derefs, which lower_explicit_io later turns into offsets or addresses.
};

/// Which of the instructions that end a fragment's invocation become `demote`. That leaves a helper
/// invocation running, so that its neighbours' derivatives stay defined, as HLSL's discard does.
enum class Demotion : uint8_t { never, kill, kill_and_terminate };

/// The bytes that a descriptor takes in a heap: what OpConstantSizeOfEXT gives.
struct DescriptorSizes {
  uint32_t sampler = 32;
  uint32_t image = 64;
  uint32_t buffer = 64;
};

/// The strings and spans in it need only last until translate() returns.
struct Options {
  /// Stage and name are optional as long as the rest singles out one entry point.
  std::optional<Stage> stage;
  std::optional<std::string_view> entry;
  /// The module is for OpenGL, whose blocks have bindings but no descriptor sets.
  bool opengl = false;
  Buffers buffers = Buffers::offsets;
  /// What a pointer into each kind of memory is, as a value. The first three count only with
  /// Buffers::derefs. A kernel's addressing model overrides them all.
  AddressFormat ubo_format = AddressFormat::index_offset32;
  AddressFormat ssbo_format = AddressFormat::index_offset32;
  AddressFormat push_const_format = AddressFormat::offset32;
  AddressFormat global_format = AddressFormat::global64;
  AddressFormat constant_format = AddressFormat::global64;
  AddressFormat shared_format = AddressFormat::offset32;
  AddressFormat task_payload_format = AddressFormat::offset32;
  AddressFormat temp_format = AddressFormat::offset32;
  DescriptorSizes descriptor_sizes;
  /// Loops keep their continue regions, as they do in Mesa before nir_lower_continue_constructs.
  bool keep_continues = false;
  /// Instructions keep the file, line and column that the module's debug information gives.
  bool keep_source_locations = false;
  /// The shader is to be written as SPIR-V again, so passes leave its interface whole.
  bool keep_interface = false;
  /// If these are off, the instructions of NonSemantic.DebugPrintf and DebugBreak are left out.
  bool keep_debug_printf = true;
  bool keep_debug_break = true;
  /// Whether to refuse the tolerated mistakes that SPIRV-Tools' validator lets through: a variable
  /// of the type void, and a BuiltIn on a private or local variable.
  bool strict = false;
  Demotion demotion = Demotion::never;
  /// Before SPIR-V 1.4, an entry point lists only its inputs and outputs. If this is off, any other
  /// global is left out unless the code uses it.
  bool keep_unused_globals = true;
  /// Of two values for one constant, the later holds.
  std::span<const Specialization> specializations;
  UnsetConstants spec_constants = UnsetConstants::assume_defaults;
  /// SPIR-V's numbers of the capabilities that the device has. Without a list, it has all.
  std::optional<std::span<const uint32_t>> capabilities;
  /// The most bytes that the shader may take. The translator may use as many again while it works.
  size_t memory_limit = Arena::kDefaultLimit;
};

/// Sets the format of one mode's pointers. Returns false, and changes nothing, if that mode has no
/// such choice. docs/pointers.md lists the choices.
NIRVANA_API bool set_address_format(Options& options, Mode mode, AddressFormat format);

struct EntryPoint {
  std::string name;
  Stage stage;
};

// Modules may be in either byte order. These functions throw Error or std::bad_alloc.

/// Translates one entry point and the functions that it calls, or else a library's exports.
NIRVANA_API std::unique_ptr<Shader> translate(std::span<const uint32_t> words,
                                              const Options& options = {});
NIRVANA_API std::vector<EntryPoint> entry_points(std::span<const uint32_t> words);

}  // namespace nirvana::spirv
