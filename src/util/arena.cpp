#include "nirvana/arena.h"

#include <algorithm>
#include <cstdlib>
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

/// glibc gives the free top of its heap back to the system once that passes a threshold, so a
/// program that makes and frees shaders in a loop would fault all their pages in anew, at four
/// times the cost of translating. The threshold adapts: it becomes twice the largest block that has
/// been freed, up to 32 MiB (mallopt(3), M_MMAP_THRESHOLD). Chunks are too small to move it, so
/// this frees one block as large as a whole job. Its pages are never touched.
void keep_heap_from_shrinking([[maybe_unused]] size_t arena_bytes) {
#ifdef __GLIBC__
  constexpr size_t kLargestCountedBlock = size_t{31} << 20;
  void* volatile block = std::malloc(std::min(4 * arena_bytes, kLargestCountedBlock));
  std::free(block);
#endif
}

}  // namespace

struct Arena::Chunk {
  Chunk* next;
};

Arena::Arena(std::span<std::byte> start, size_t next_chunk)
    : free_(start.data()),
      end_(start.data() + (kSharesChunks ? start.size() : 0)),
      next_chunk_size_(next_chunk),
      growth_divisor_(1) {}

Arena::~Arena() {
  if (reserved_ > kLargestChunk / 2) keep_heap_from_shrinking(reserved_);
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
  // A shader's arena grows slowly, which keeps its unused tail small. One that starts in the
  // caller's memory lasts for one call, and doubles.
  next_chunk_size_ = reserved_ / growth_divisor_;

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
