#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <string_view>
#include <type_traits>

#include "nirvana/export.h"

namespace nirvana {

/// A bump allocator. Its objects never move, and die together with it without destructors.
class NIRVANA_API Arena {
 public:
  static constexpr size_t kAlignment = 8;
  static constexpr size_t kDefaultLimit = size_t{160} << 20;

  /// first_chunk is a guess at the bytes that will be needed. Nothing is reserved before use.
  explicit Arena(size_t first_chunk = 4096) : next_chunk_size_(first_chunk) {}
  /// Starts in the caller's memory, which is aligned to kAlignment and outlives the arena.
  explicit Arena(std::span<std::byte> start, size_t next_chunk = 16384);
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  void* allocate(size_t size) {
    size = (size + kAlignment - 1) & ~(kAlignment - 1);
    if (reinterpret_cast<uintptr_t>(free_) + size > reinterpret_cast<uintptr_t>(end_))
        [[unlikely]] {
      return allocate_in_new_chunk(size);
    }
    void* memory = free_;
    free_ += size;
    return memory;
  }

  template <typename T, typename... Args>
  T* make(Args&&... arguments) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlignment);
    return new (allocate(sizeof(T))) T(static_cast<Args&&>(arguments)...);
  }

  /// Value-initialized elements.
  template <typename T>
  std::span<T> array(size_t count) {
    T* elements = uninitialized<T>(count);
    for (size_t i = 0; i < count; ++i) new (elements + i) T();
    return {elements, count};
  }

  template <typename T, size_t Extent>
  std::span<std::remove_const_t<T>> copy(std::span<T, Extent> source) {
    auto* elements = uninitialized<std::remove_const_t<T>>(source.size());
    for (size_t i = 0; i < source.size(); ++i) new (elements + i) std::remove_const_t<T>(source[i]);
    return {elements, source.size()};
  }

  std::string_view copy(std::string_view text);

  template <typename T>
  T* uninitialized(size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlignment);
    return static_cast<T*>(allocate(count * sizeof(T)));
  }

  /// The bytes taken from the heap.
  size_t reserved() const { return reserved_; }
  /// Past this many bytes, allocation throws an Error of the kind `limit`.
  size_t limit() const { return limit_; }
  void set_limit(size_t bytes) { limit_ = bytes; }

 private:
  struct Chunk;
  [[gnu::cold]] void* allocate_in_new_chunk(size_t size);

  std::byte* free_ = nullptr;
  std::byte* end_ = nullptr;
  Chunk* chunks_ = nullptr;
  size_t next_chunk_size_;
  size_t reserved_ = 0;
  size_t limit_ = kDefaultLimit;
  /// A new chunk is the size of all earlier ones, divided by this.
  size_t growth_divisor_ = 16;
};

/// A growing array in an arena, for elements that can be copied as bytes.
template <typename T>
class ArenaVector {
 public:
  explicit ArenaVector(Arena& arena) : arena_(&arena) {}
  ArenaVector(const ArenaVector&) = delete;
  ArenaVector& operator=(const ArenaVector&) = delete;

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* data() const { return elements_; }
  T* begin() const { return elements_; }
  T* end() const { return elements_ + size_; }
  T& operator[](size_t i) const {
    assert(i < size_);
    return elements_[i];
  }
  T& back() const { return (*this)[size_ - 1]; }

  T& push_back(const T& element) { return emplace_back(element); }
  template <typename... Args>
  T& emplace_back(Args&&... arguments) {
    if (size_ == capacity_) [[unlikely]] {
      reserve(capacity_ ? 2 * size_t{capacity_} : 8);
    }
    return *new (elements_ + size_++) T{static_cast<Args&&>(arguments)...};
  }
  T pop_back() { return elements_[--size_]; }
  void clear() { size_ = 0; }
  void reserve(size_t capacity) {
    if (capacity <= capacity_) return;
    T* moved = arena_->uninitialized<T>(capacity);
    for (uint32_t i = 0; i < size_; ++i) new (moved + i) T(elements_[i]);
    elements_ = moved;
    capacity_ = static_cast<uint32_t>(capacity);
  }

 private:
  Arena* arena_;
  T* elements_ = nullptr;
  uint32_t size_ = 0;
  uint32_t capacity_ = 0;
};

}  // namespace nirvana
