// Reads a module from its header to its end.
//
// One walk takes the preamble and the global declarations, and calls a handler for each
// instruction. The functions come last. They are first scanned for their blocks, and then only the
// entry point and what it calls are translated. docs/architecture.md has the steps.
#include <utility>

#include "nirvana/spirv.h"
#include "spirv/reader/handlers.h"
#include "spirv/reader/module/module.h"
#include "spirv/reader/size_limits.h"
#include "spirv/reader/values/merged_pointers.h"

namespace nirvana::spirv {
namespace {

constexpr uint32_t kMagic = 0x07230203;

constexpr uint32_t byte_swapped(uint32_t word) {
  return word << 24 | (word & 0xff00) << 8 | (word >> 8 & 0xff00) | word >> 24;
}

/// The module in this machine's byte order. `swapped` holds it if it was in the other.
Words in_native_order(Words words, std::vector<uint32_t>& swapped) {
  require(!words.empty(), "the module is empty");
  if (words.size_bytes() > kMaxModuleBytes) {
    fail(ErrorKind::limit, "the module is larger than {} MiB", kMaxModuleBytes >> 20);
  }
  if (words[0] == kMagic) return words;
  if (byte_swapped(words[0]) != kMagic) {
    fail(ErrorKind::invalid, "this is not SPIR-V: word 0 is {:#010x}, and not the magic number",
         words[0]);
  }
  swapped.reserve(words.size());
  for (const uint32_t word : words) swapped.push_back(byte_swapped(word));
  return swapped;
}

/// Translates instructions for as long as they may stand in those places, and returns the next.
template <Place... kPlaces>
const uint32_t* read_section(Translator& t, const uint32_t* at) {
  for (const uint32_t* end = t.words().data() + t.words().size(); at != end;) {
    const uint32_t* next = t.skip(at, end);
    const Handling& handling = handling_of(opcode_at(at));
    if (((handling.place != kPlaces) && ...)) break;
    t.translate(at, handling);
    at = next;
  }
  t.point_errors_at(at != t.words().data() + t.words().size() ? at : t.position());
  return at;
}

const uint32_t* read_preamble(Translator& t) {
  const uint32_t* next =
      read_section<Place::preamble>(t, t.words().data() + Preamble::kHeaderWords);
  require(t.preamble().has_memory_model(),
          "the module lacks OpMemoryModel, or is cut short before it");
  return next;
}

template <typename Work>
auto with_translator(Words words, const Options& options, MergedPointers& merged, Work work) {
  std::vector<uint32_t> swapped;
  Translator t(in_native_order(words, swapped), options, merged);
  try {
    return work(t);
  } catch (const Error& error) {
    throw t.locate(error);
  }
}

}  // namespace

void on_ignored(Translator& /*t*/, const op::Head& /*in*/) {}

std::unique_ptr<Shader> translate(Words words, const Options& options) {
  // Nearly every module is read once. merged_pointers.h tells of the others.
  MergedPointers merged;
  for (unsigned reading = 0; reading < kMaxReadings; ++reading) {
    std::unique_ptr<Shader> shader = with_translator(words, options, merged, [&](Translator& t) {
      const uint32_t* at = read_preamble(t);
      select_entry_point(t);
      at = read_section<Place::module, Place::anywhere>(t, at);
      apply_execution_modes(t);
      translate_functions(t, at);
      apply_late_initializers(t);
      check_specialization_names(t.shader(), t.options().specializations);
      return std::exchange(merged.must_read_again, false) ? nullptr : t.take_shader();
    });
    if (shader) return shader;
  }
  fail(ErrorKind::limit, "the qualifiers of pointers have not settled after {} readings",
       kMaxReadings);
}

std::vector<EntryPoint> entry_points(Words words) {
  MergedPointers unused;
  return with_translator(words, {}, unused, [](Translator& t) {
    read_preamble(t);
    std::vector<EntryPoint> found;
    for (const EntryPointDeclaration& entry : t.preamble().entry_points()) {
      found.push_back({std::string(entry.name), entry.stage});
    }
    return found;
  });
}

}  // namespace nirvana::spirv
