#include "driver/build_id.h"

#include <algorithm>
#include <cstring>

#include <link.h>

namespace nirvana::driver {
namespace {

using Segment = ElfW(Phdr);

/// Each note is a header, a name and a description, each padded (System V ABI, "Note Section").
std::span<const uint8_t> build_id_in(const uint8_t* notes, const Segment& segment) {
  const auto padded = [unit = std::max<size_t>(segment.p_align, 4)](size_t offset) {
    return (offset + unit - 1) / unit * unit;
  };
  for (size_t offset = 0; offset + sizeof(ElfW(Nhdr)) <= segment.p_memsz;) {
    ElfW(Nhdr) header;
    std::memcpy(&header, notes + offset, sizeof(header));
    const size_t name = offset + sizeof(header);
    const size_t description = padded(name + header.n_namesz);
    if (header.n_type == NT_GNU_BUILD_ID && header.n_namesz == sizeof(ELF_NOTE_GNU) &&
        std::memcmp(notes + name, ELF_NOTE_GNU, sizeof(ELF_NOTE_GNU)) == 0) {
      return {notes + description, header.n_descsz};
    }
    offset = padded(description + header.n_descsz);
  }
  return {};
}

/// Stops the walk over the loaded libraries at the one that holds this function.
int read_own_build_id(dl_phdr_info* library, size_t /*size*/, void* result) {
  const std::span segments(library->dlpi_phdr, library->dlpi_phnum);
  const uintptr_t own = reinterpret_cast<uintptr_t>(&read_own_build_id) - library->dlpi_addr;
  const auto holds_own = [&](const Segment& segment) {
    return segment.p_type == PT_LOAD && own - segment.p_vaddr < segment.p_memsz;
  };
  if (std::none_of(segments.begin(), segments.end(), holds_own)) return 0;
  auto& id = *static_cast<std::span<const uint8_t>*>(result);
  for (const Segment& segment : segments) {
    if (segment.p_type != PT_NOTE || !id.empty()) continue;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    id = build_id_in(reinterpret_cast<uint8_t*>(library->dlpi_addr + segment.p_vaddr), segment);
  }
  return 1;
}

}  // namespace

std::span<const uint8_t> build_id() {
  std::span<const uint8_t> id;
  dl_iterate_phdr(read_own_build_id, &id);
  return id;
}

}  // namespace nirvana::driver
