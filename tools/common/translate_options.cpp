#include "common/compile.h"
#include "common/spirv_input.h"
#include "nirvana/validate.h"
#include "spirv/grammar/grammar.h"
#include "util/format.h"

namespace nirvana {
namespace {

std::vector<uint32_t> capability_numbers(const std::string& names) {
  std::vector<uint32_t> numbers;
  for (const std::string& name : split_list(names)) {
    const std::optional<uint32_t> number = spv::find_capability(name);
    if (!number) throw UsageError{format("--capabilities: there is no capability '{}'", name)};
    numbers.push_back(*number);
  }
  return numbers;
}

void set_format(spirv::Options& options, Mode mode, const std::string& text, const char* option) {
  if (set_address_format(options, mode, option_value<AddressFormat>(text, option))) return;
  const std::string memory =
      has(mode, Mode::ubo | Mode::ssbo) ? "a buffer" : format("{} memory", name_of(mode));
  throw UsageError{format("{}: {} cannot have the format {}", option, memory, text)};
}

void set_buffer_options(const TranslateOptions& from, spirv::Options& to) {
  if (!from.buffers.empty() && from.buffers != "offsets" && from.buffers != "derefs") {
    throw UsageError{format("--buffers cannot be '{}'; it can be offsets, derefs", from.buffers)};
  }
  const bool has_derefs = from.buffers.empty() ? from.for_spirv : from.buffers == "derefs";
  to.buffers = has_derefs ? spirv::Buffers::derefs : spirv::Buffers::offsets;
  set_format(to, Mode::ubo, from.ubo_format, "--ubo-format");
  set_format(to, Mode::ssbo, from.ssbo_format, "--ssbo-format");
  for (const std::string& choice : split_list(from.address_formats)) {
    const size_t equals = choice.find('=');
    if (equals == std::string::npos) {
      throw UsageError{format("--address-formats: '{}' is not MODE=FORMAT", choice)};
    }
    set_format(to, option_value<Mode>(choice.substr(0, equals), "--address-formats"),
               choice.substr(equals + 1), "--address-formats");
  }
}

}  // namespace

void TranslateOptions::add_to(CommandLine& command_line) {
  command_line.option("--buffers", buffers, "offsets|derefs",
                      "Reach buffers by byte offsets (the default) or through derefs (the default "
                      "on the way to SPIR-V)");
  command_line.option("--ubo-format", ubo_format, "FORMAT",
                      "With derefs, what a uniform buffer pointer is: index_offset32 (the "
                      "default), global64, bounded_global64, vec2_index_32bit_offset, "
                      "64bit_global_32bit_offset, 32bit_index_offset_pack64 or 2x32bit_global");
  command_line.option("--ssbo-format", ssbo_format, "FORMAT", "The same for storage buffers");
  command_line.option("--address-formats", address_formats, "MODE=FORMAT,...",
                      "The same for other memory, as in global=2x32bit_global");
  command_line.option("--capabilities", capabilities, "A,B",
                      "Refuse a module that needs any other SPIR-V capability");
  command_line.flag("--keep-continues", keep_continues, "Keep the continue regions of loops");
  command_line.flag("--keep-spec-constants", keep_spec_constants,
                    "Leave open each specialization constant that gets no value");
  command_line.flag("--spec-defaults", spec_defaults,
                    "Give its default to each specialization constant that gets no value");
  command_line.flag("--for-spirv", for_spirv,
                    "Keep all that a module written from the NIR needs to replace its source");
  command_line.flag("--source-locations", source_locations,
                    "Keep the file, line and column of each instruction");
  command_line.flag("--validate-spirv", validate_spirv, "Run SPIRV-Tools' validator first");
}

void TranslateOptions::check() const {
  spirv::Options options;
  set_buffer_options(*this, options);
  capability_numbers(capabilities);
}

std::unique_ptr<Shader> TranslateOptions::translate(std::span<const uint32_t> words,
                                                    spirv::Options options) const {
  if (validate_spirv) nirvana::validate_spirv(words);
  set_buffer_options(*this, options);
  const std::vector<uint32_t> allowed = capability_numbers(capabilities);
  if (!allowed.empty()) options.capabilities = allowed;
  options.strict = validate_spirv;
  options.keep_interface = for_spirv;
  if (keep_spec_constants || for_spirv) options.spec_constants = spirv::UnsetConstants::keep;
  if (spec_defaults) options.spec_constants = spirv::UnsetConstants::use_defaults;
  options.keep_continues = keep_continues;
  options.keep_source_locations |= source_locations;
  std::unique_ptr<Shader> shader = spirv::translate(words, options);
  validate(*shader, "translation");
  return shader;
}

}  // namespace nirvana
