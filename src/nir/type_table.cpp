#include <algorithm>
#include <bit>
#include <unordered_map>
#include <vector>

#include "nir/shared_types.h"
#include "nirvana/type.h"
#include "util/error.h"

namespace nirvana {
namespace {

constexpr size_t kFirstBucketCount = 16;
// Far above any real size, and low enough that one more product or sum can be checked.
constexpr uint64_t kLargestSize = uint64_t{1} << 62;

uint32_t mix(uint32_t hash, uint32_t value) { return std::rotl((hash ^ value) * 0x9e3779b1U, 13); }

/// Names that are alike differ at their ends.
uint32_t mix(uint32_t hash, std::string_view name) {
  const size_t count = std::min<size_t>(name.size(), 6);
  for (const char letter : name.substr(name.size() - count)) hash = hash * 31 + letter;
  return mix(hash, static_cast<uint32_t>(name.size()));
}

uint32_t saturate(uint64_t count) {
  return static_cast<uint32_t>(std::min<uint64_t>(count, UINT32_MAX));
}

/// Where the last of `count` elements ends.
uint64_t end_of_last(uint32_t count, uint32_t stride, uint64_t element_size) {
  if (count == 0) return 0;
  return std::min(std::min(uint64_t{count - 1} * stride, kLargestSize) + element_size,
                  kLargestSize);
}

bool same(const Type& a, const Type& b) {
  return a.kind() == b.kind() && a.element() == b.element() && a.length() == b.length() &&
         a.stride() == b.stride() && a.row_major() == b.row_major() && a.name() == b.name() &&
         a.struct_info() == b.struct_info() && a.image() == b.image() && a.cmat() == b.cmat() &&
         std::equal(a.members().begin(), a.members().end(), b.members().begin());
}

uint32_t hash_of(const Type& type) {
  uint32_t hash = mix(static_cast<uint32_t>(type.kind()), type.length());
  hash = mix(hash, type.stride() + type.cmat().rows + (uint32_t{type.cmat().columns} << 16));
  if (type.element()) hash = mix(hash, type.element()->index());
  if (!type.is_struct()) return hash;

  hash = mix(hash, type.name());
  // Structs that differ only in their members' names most often do in the first.
  if (type.length() != 0) hash = mix(hash, type.members()[0].name);
  for (const Member& member : type.members()) {
    hash = mix(hash, member.type->index() + (static_cast<uint32_t>(member.offset) << 12));
  }
  return hash;
}

uint64_t align_up(uint64_t offset, uint32_t alignment) {
  return (offset + alignment - 1) / alignment * alignment;
}

/// Lays out each distinct type once, however often it occurs.
class LayoutMaker {
 public:
  struct Result {
    const Type* type;
    SizeAndAlignment extent;
  };

  LayoutMaker(TypeTable& types, LayoutRule rule) : types_(types), rule_(rule) {}

  Result lay_out(const Type* type) {
    if (type->is_value()) return of_value(type);
    if (!type->is_aggregate()) return {type, {8, 8}};
    if (const auto found = done_.find(type); found != done_.end()) return found->second;
    const Result result = type->is_struct() ? of_struct(type) : of_elements(type);
    done_.emplace(type, result);
    return result;
  }

 private:
  Result of_value(const Type* type) const {
    const uint32_t bytes = bytes_of(type->base());
    const uint32_t padded = bytes * std::bit_ceil(type->components());
    const uint32_t size = rule_ == LayoutRule::opencl ? padded : bytes * type->components();
    return {types_.without_layout(type), {size, rule_ == LayoutRule::scalar ? bytes : padded}};
  }

  Result of_elements(const Type* type) {
    const auto [element, extent] = lay_out(type->element());
    const uint32_t stride = fitted(align_up(extent.size, extent.alignment));
    const Type* result =
        type->is_array() ? types_.array(element, type->length(), stride)
                         : types_.matrix(type->base(), type->components(), type->length(), stride);
    return {result, {uint64_t{stride} * type->length(), extent.alignment}};
  }

  Result of_struct(const Type* type) {
    std::vector<Member> members(type->members().begin(), type->members().end());
    SizeAndAlignment whole;
    for (Member& member : members) {
      const auto [member_type, extent] = lay_out(member.type);
      const uint32_t alignment = type->struct_info().packed ? 1 : extent.alignment;
      member.type = member_type;
      member.offset = static_cast<int32_t>(fitted(align_up(whole.size, alignment)));
      whole = {member.offset + extent.size, std::max(whole.alignment, alignment)};
    }
    whole.size = align_up(whole.size, whole.alignment);
    return {types_.structure(type->name(), members, type->struct_info()), whole};
  }

  static uint32_t fitted(uint64_t bytes) {
    if (bytes > INT32_MAX) fail(ErrorKind::limit, "an offset or a stride is 2 GiB or more");
    return static_cast<uint32_t>(bytes);
  }

  TypeTable& types_;
  LayoutRule rule_;
  std::unordered_map<const Type*, Result> done_;
};

}  // namespace

TypeTable::TypeTable(Arena& arena) : arena_(arena), count_(Type::Shared::kCount) {}

const Type* TypeTable::strided_vector(BaseType base, unsigned components, uint32_t stride) {
  const Type* plain = Type::vector(base, components);
  if (stride == 0 || components == 1) return plain;
  Type wanted = *plain;
  wanted.stride_ = stride;
  wanted.size_ = end_of_last(components, stride, bytes_of(base));
  return intern(wanted);
}

const Type* TypeTable::matrix(BaseType base, unsigned rows, unsigned columns, uint32_t stride,
                              bool row_major) {
  Type wanted;
  wanted.kind_ = TypeKind::matrix;
  wanted.base_ = base;
  wanted.components_ = static_cast<uint8_t>(rows);
  wanted.length_ = wanted.leaf_count_ = columns;
  wanted.stride_ = stride;
  wanted.row_major_ = row_major && stride != 0;
  wanted.element_ = strided_vector(base, rows, wanted.row_major_ ? stride : 0);
  wanted.has_layout_ = stride != 0;
  wanted.size_ = end_of_last(columns, wanted.element_stride(), wanted.element_->size_);
  return intern(wanted);
}

const Type* TypeTable::array(const Type* element, uint32_t length, uint32_t stride) {
  Type wanted;
  wanted.kind_ = TypeKind::array;
  wanted.element_ = element;
  wanted.length_ = length;
  wanted.stride_ = stride;
  wanted.depth_ = element->depth_ + 1;
  wanted.leaf_count_ = saturate(uint64_t{std::max(length, 1U)} * element->leaf_count_);
  // Only an array of empty structs has a stride of zero.
  const bool is_empty = element->is_aggregate() && element->size_ == 0;
  wanted.has_layout_ =
      (stride != 0 || is_empty) && (element->has_layout_ || !element->is_aggregate());
  wanted.size_ = end_of_last(length, stride, element->has_layout_ ? element->size_ : stride);
  return intern(wanted);
}

const Type* TypeTable::structure(std::string_view name, std::span<const Member> members,
                                 StructInfo info) {
  Type wanted;
  wanted.kind_ = TypeKind::structure;
  wanted.name_ = name;
  wanted.struct_ = info;
  wanted.members_ = members.empty() ? nullptr : members.data();
  wanted.length_ = static_cast<uint32_t>(members.size());
  wanted.has_layout_ = true;
  uint64_t leaves = 0;
  for (const Member& member : members) {
    const Type& type = *member.type;
    leaves += type.leaf_count_;
    wanted.depth_ = std::max<uint16_t>(wanted.depth_, type.depth_ + 1);
    wanted.has_layout_ &= member.offset >= 0 && (type.has_layout_ || !type.is_aggregate());
    wanted.size_ = std::max(wanted.size_, std::max(member.offset, 0) + type.size_);
  }
  wanted.leaf_count_ = std::max(saturate(leaves), 1U);
  return intern(wanted);
}

const Type* TypeTable::image(TypeKind kind, ImageInfo info) {
  Type wanted;
  wanted.kind_ = kind;
  wanted.image_ = info;
  return intern(wanted);
}

const Type* TypeTable::cmat(CmatInfo info) {
  Type wanted;
  wanted.kind_ = TypeKind::cmat;
  wanted.base_ = info.element;
  wanted.element_ = Type::scalar(info.element);
  wanted.cmat_ = info;
  return intern(wanted);
}

const Type* TypeTable::with_layout(const Type* type, LayoutRule rule, SizeAndAlignment* extent) {
  const LayoutMaker::Result result = LayoutMaker(*this, rule).lay_out(type);
  if (extent) *extent = result.extent;
  return result.type;
}

const Type* TypeTable::intern(Type& wanted) {
  wanted.hash_ = hash_of(wanted);
  if (!buckets_.empty()) {
    const Type* type = buckets_[wanted.hash_ & (buckets_.size() - 1)];
    for (; type; type = type->next_in_bucket_) {
      if (type->hash_ == wanted.hash_ && same(*type, wanted)) return type;
    }
  }
  if (wanted.depth_ > Type::kMaxDepth) {
    fail(ErrorKind::limit, "a type is nested more than {} deep", Type::kMaxDepth);
  }
  return add(wanted);
}

const Type* TypeTable::add(const Type& wanted) {
  Type* type = new (arena_.allocate(sizeof(Type))) Type(wanted);
  type->name_ = arena_.copy(wanted.name_);
  if (wanted.members_) {
    const std::span<Member> members = arena_.copy(wanted.members());
    for (Member& member : members) member.name = arena_.copy(member.name);
    type->members_ = members.data();
  }
  if (count_ - Type::Shared::kCount >= buckets_.size()) grow();
  type->index_ = count_++;
  Type*& bucket = buckets_[type->hash_ & (buckets_.size() - 1)];
  type->next_in_bucket_ = bucket;
  bucket = type;
  return type;
}

void TypeTable::grow() {
  const std::span<Type*> old = buckets_;
  buckets_ = arena_.array<Type*>(std::max(kFirstBucketCount, 4 * old.size()));
  for (Type* chain : old) {
    while (Type* type = chain) {
      chain = type->next_in_bucket_;
      Type*& bucket = buckets_[type->hash_ & (buckets_.size() - 1)];
      type->next_in_bucket_ = bucket;
      bucket = type;
    }
  }
}

const Type* TypeTable::without_layout(const Type* type) {
  if (type->is_value()) return type->stride_ ? Type::vector(type->base_, type->components_) : type;
  if (!type->is_aggregate()) return type;
  // Aggregates are this table's own, so it may note the answer in them.
  const Type*& bare = const_cast<Type*>(type)->bare_;
  if (bare) return bare;

  if (type->is_matrix()) {
    bare = matrix(type->base_, type->components_, type->length_);
  } else if (type->is_array()) {
    bare = array(without_layout(type->element_), type->length_);
  } else {
    std::vector<Member> members(type->members().begin(), type->members().end());
    for (Member& member : members) member = {without_layout(member.type), member.name};
    bare = structure(type->name_, members, type->struct_);
  }
  return bare;
}

}  // namespace nirvana
