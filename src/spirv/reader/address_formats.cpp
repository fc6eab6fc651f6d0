// Which address formats a caller may choose for each kind of memory.
#include "spirv/reader/address_formats.h"

#include <algorithm>

#include "util/error.h"

namespace nirvana::spirv {
namespace {

struct FormatChoice {
  Mode modes;
  AddressFormat Options::* option;
  AddressFormat ShaderInfo::* field;
};

constexpr FormatChoice kFormatChoices[] = {
    {Mode::ubo, &Options::ubo_format, &ShaderInfo::ubo_format},
    {Mode::ssbo, &Options::ssbo_format, &ShaderInfo::ssbo_format},
    {Mode::global, &Options::global_format, &ShaderInfo::global_format},
    {Mode::constant, &Options::constant_format, &ShaderInfo::constant_format},
    {Mode::push_const, &Options::push_const_format, &ShaderInfo::push_const_format},
    {Mode::shared, &Options::shared_format, &ShaderInfo::shared_format},
    {Mode::task_payload, &Options::task_payload_format, &ShaderInfo::task_payload_format},
    {Mode::function_temp | Mode::shader_temp, &Options::temp_format, &ShaderInfo::temp_format},
};

bool can_address(AddressFormat format, Mode modes) {
  const AddressFormatInfo info = info_of(format);
  const bool is_one_number = info.base == AddressBase::none;
  const bool is_64_bit_address =
      is_one_number && info.is_global && info.pointer.components * info.pointer.bits == 64;
  if (has(modes, Mode::ubo | Mode::ssbo)) return !is_one_number || is_64_bit_address;
  // A shader may keep such a pointer in a buffer, where it takes 64 bits.
  if (has(modes, Mode::global | Mode::constant)) return is_64_bit_address;
  return is_one_number && !info.is_global;
}

}  // namespace

bool set_address_format(Options& options, Mode mode, AddressFormat format) {
  const auto* choice = std::ranges::find_if(
      kFormatChoices, [&](const FormatChoice& row) { return has(row.modes, mode); });
  if (choice == std::end(kFormatChoices) || !has_only(mode, choice->modes) ||
      !can_address(format, mode)) {
    return false;
  }
  options.*choice->option = format;
  return true;
}

void apply_address_formats(const Options& options, ShaderInfo& info) {
  // With offsets, a pointer into these is always a block index and an offset.
  constexpr Mode kBlocks = Mode::ubo | Mode::ssbo | Mode::push_const;
  for (const FormatChoice& choice : kFormatChoices) {
    const AddressFormat format = options.*choice.option;
    if (format == info.*choice.field) continue;
    if (options.buffers == Buffers::offsets && has(choice.modes, kBlocks)) continue;
    if (!can_address(format, choice.modes)) {
      fail(ErrorKind::invalid, "the address format {} does not suit its memory", name_of(format));
    }
    info.*choice.field = format;
  }
}

}  // namespace nirvana::spirv
