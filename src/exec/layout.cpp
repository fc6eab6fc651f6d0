#include "exec/layout.h"

#include <algorithm>

#include "exec/code.h"
#include "util/error.h"

namespace nirvana::exec {
namespace {

constexpr uint32_t kOpaqueBytes = 8;

uint64_t round_up(uint64_t value, uint32_t unit) { return (value + unit - 1) / unit * unit; }

}  // namespace

uint32_t cmat_length(const CmatInfo& info, uint32_t subgroup_size) {
  const uint32_t elements = uint32_t{info.rows} * info.columns;
  if (info.scope != Scope::subgroup) {
    fail(ErrorKind::unsupported, "the executor has only cooperative matrices of a subgroup");
  }
  if (elements % subgroup_size != 0) {
    fail(ErrorKind::unsupported,
         "a cooperative matrix of {} x {} does not divide among {} invocations", info.rows,
         info.columns, subgroup_size);
  }
  return elements / subgroup_size;
}

uint32_t Layouts::stride(const Type* type, Layout layout) {
  if (type->kind() == TypeKind::cmat) return bytes_of(type->cmat().element);
  if (layout == Layout::locations && type->is_value()) return std::max(bytes_of(type->base()), 4U);
  if (layout == Layout::bytes && type->is_scalar()) return bytes_of(type->base());
  if (layout == Layout::bytes && type->element_stride() != 0) return type->element_stride();
  return size(type->element(), layout);
}

const Layouts::Extent& Layouts::extent(const Type* type, Layout layout) {
  const auto [entry, is_new] = extents_.try_emplace({type, layout});
  Extent& found = entry->second;
  if (is_new)
    found.size = std::min<uint64_t>(measure(type, layout, found.member_offsets), UINT32_MAX);
  return found;
}

uint64_t Layouts::measure(const Type* type, Layout layout, std::vector<uint32_t>& member_offsets) {
  if (type->is_struct()) {
    uint64_t end = 0;
    for (const Member& member : type->members()) {
      const bool is_placed = layout == Layout::bytes && member.offset >= 0;
      const uint64_t offset = is_placed ? member.offset : round_up(end, 4);
      member_offsets.push_back(static_cast<uint32_t>(offset));
      end = std::max(end, offset + size(member.type, layout));
    }
    return layout == Layout::descriptors ? 1 : end;
  }
  if (type->is_array()) return uint64_t{type->length()} * stride(type, layout);
  if (layout == Layout::descriptors) return 1;
  if (type->is_matrix()) {
    const bool is_placed = layout == Layout::bytes && type->has_layout();
    return is_placed ? type->size() : uint64_t{type->length()} * stride(type, layout);
  }
  if (type->kind() == TypeKind::cmat) {
    return uint64_t{cmat_length(type->cmat(), subgroup_size_)} * bytes_of(type->cmat().element);
  }
  if (!type->is_value()) return kOpaqueBytes;
  const uint64_t bytes = uint64_t{type->components()} * stride(type, layout);
  return layout == Layout::locations ? round_up(bytes, kLocationBytes) : bytes;
}

}  // namespace nirvana::exec
