#include "nirvana/arena.h"

#include <algorithm>
#include <cstring>

#include "util/error.h"

namespace nirvana {
namespace {

constexpr size_t kSmallestChunk = 4 << 10;
// Below the size at which malloc maps fresh pages, which cost a fault each.
constexpr size_t kLargestChunk = 96 << 10;

// For a fuzzer, each allocation is a chunk of its own, so that ASan sees an access beyond it.
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
constexpr bool kSharesChunks = false;
#else
constexpr bool kSharesChunks = true;
#endif

}  // namespace

struct Arena::Chunk {
  Chunk* next;
};

Arena::Arena(std::span<std::byte> start, size_t next_chunk)
    : free_(start.data()),
      end_(start.data() + (kSharesChunks ? start.size() : 0)),
      next_chunk_size_(next_chunk) {}

Arena::~Arena() {
  while (Chunk* chunk = chunks_) {
    chunks_ = chunk->next;
    ::operator delete(chunk);
  }
}

void* Arena::allocate_in_new_chunk(size_t size) {
  const size_t usual = std::clamp(next_chunk_size_, kSmallestChunk, kLargestChunk);
  const size_t capacity = kSharesChunks ? std::max(size, usual) : size;
  if (capacity > limit_ - std::min(limit_, reserved_)) {
    fail(ErrorKind::limit, "the shader needs more than {} MiB of memory", limit_ >> 20);
  }
  chunks_ = new (::operator new(sizeof(Chunk) + capacity)) Chunk{chunks_};
  reserved_ += capacity;
  // Growing by a quarter keeps the unused tail small.
  next_chunk_size_ = reserved_ / 4;

  auto* memory = reinterpret_cast<std::byte*>(chunks_ + 1);
  if (capacity - size > static_cast<size_t>(end_ - free_)) {
    free_ = memory + size;
    end_ = memory + capacity;
  }
  return memory;
}

[[gnu::flatten]] std::string_view Arena::copy(std::string_view text) {
  if (text.empty()) return {};
  auto* characters = uninitialized<char>(text.size());
  std::memcpy(characters, text.data(), text.size());
  return {characters, text.size()};
}

}  // namespace nirvana
