// Reads a module from its header to its end.
#include "nirvana/spirv.h"
#include "spirv/reader/handlers.h"
#include "spirv/reader/module/module.h"
#include "spirv/reader/size_limits.h"

namespace nirvana::spirv {
namespace {

constexpr uint32_t kMagic = 0x07230203;
constexpr size_t kHeaderWords = 5;

/// The module in this machine's byte order. `swapped` holds it if it was in the other.
Words in_native_order(Words words, std::vector<uint32_t>& swapped) {
  require(!words.empty(), "the module is empty");
  if (words.size_bytes() > kMaxModuleBytes) {
    fail(ErrorKind::limit, "the module is larger than {} MiB", kMaxModuleBytes >> 20);
  }
  if (words[0] == kMagic) return words;
  if (__builtin_bswap32(words[0]) != kMagic) {
    fail(ErrorKind::invalid, "this is not SPIR-V: word 0 is {:#010x}, and not the magic number",
         words[0]);
  }
  swapped.reserve(words.size());
  for (const uint32_t word : words) swapped.push_back(__builtin_bswap32(word));
  return swapped;
}

void read_header(Translator& t) {
  if (t.words.size() < kHeaderWords) {
    fail(ErrorKind::invalid, "the module is cut short in its header, at word {}", t.words.size());
  }
  const uint32_t major = t.words[1] >> 16;
  const uint32_t minor = (t.words[1] >> 8) & 0xff;
  if (major != 1 || minor > 6) unsupported(format("SPIR-V version {}.{}, in word 1", major, minor));
  const uint32_t bound = t.words[3];
  if (bound > kMaxIdBound) {
    fail(ErrorKind::limit, "the id bound in word 3 is {}, which is over {}", bound, kMaxIdBound);
  }
  t.ids.set_bound(bound);
  ShaderInfo& info = t.shader().info();
  info.spirv_version = {static_cast<uint8_t>(major), static_cast<uint8_t>(minor)};
  info.spirv_generator = t.words[2];
}

/// Translates instructions for as long as they may stand in those places, and returns the next.
template <Place... kPlaces>
const uint32_t* read_section(Translator& t, const uint32_t* at) {
  for (const uint32_t* end = t.words.data() + t.words.size(); at != end;) {
    const uint32_t* next = t.skip(at, end);
    const Instruction in = t.read(at);
    if (((in.handling().place != kPlaces) && ...)) break;
    in.handling().handler(t, in);
    const bool starts_run = opcode_at(at) == spv::Op::Name || opcode_at(at) == spv::Op::Decorate;
    if (starts_run) [[unlikely]] {
      next = read_annotations(t, next, end);
    }
    at = next;
  }
  return at;
}

const uint32_t* read_preamble(Translator& t) {
  read_header(t);
  const uint32_t* next = read_section<Place::preamble>(t, t.words.data() + kHeaderWords);
  require(t.module.has_memory_model, "the module lacks OpMemoryModel, or is cut short before it");
  return next;
}

template <typename Work>
auto with_translator(Words words, const Options& options, Work work) {
  std::vector<uint32_t> swapped;
  Translator t(in_native_order(words, swapped), options);
  try {
    return work(t);
  } catch (const Error& error) {
    throw t.locate(error);
  }
}

}  // namespace

void on_ignored(Translator& /*t*/, const Instruction& /*in*/) {}

std::unique_ptr<Shader> translate(Words words, const Options& options) {
  std::map<Id, MergedTraits> merged_traits;
  for (unsigned reading = 0; reading < kMaxReadings; ++reading) {
    std::unique_ptr<Shader> shader = with_translator(words, options, [&](Translator& t) {
      t.merged_traits.swap(merged_traits);
      const uint32_t* at = read_preamble(t);
      select_entry_point(t);
      at = read_section<Place::module, Place::anywhere>(t, at);
      apply_execution_modes(t);
      translate_functions(t, at);
      apply_late_initializers(t);
      t.merged_traits.swap(merged_traits);
      check_specialization_names(t.shader(), t.options.specializations);
      return t.must_read_again ? nullptr : t.take_shader();
    });
    if (shader) return shader;
  }
  fail(ErrorKind::limit, "the qualifiers of pointers have not settled after {} readings",
       kMaxReadings);
}

std::vector<EntryPoint> entry_points(Words words) {
  return with_translator(words, {}, [](Translator& t) {
    read_preamble(t);
    std::vector<EntryPoint> found;
    for (const EntryPointDeclaration& entry : t.module.entry_points) {
      found.push_back({std::string(entry.name), entry.stage});
    }
    return found;
  });
}

}  // namespace nirvana::spirv
