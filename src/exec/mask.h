#pragma once

#include <bit>
#include <cstdint>

namespace nirvana::exec {

/// Lanes are worked on, or skipped, in chunks: a cache line of 32-bit words.
constexpr uint32_t kChunkLanes = 16;
constexpr uint32_t kMaxChunks = 64;
constexpr uint32_t kMaxLanes = kChunkLanes * kMaxChunks;
constexpr uint32_t kWholeChunk = (1U << kChunkLanes) - 1;

/// The positions of the set bits, for a range-based for.
class SetBits {
 public:
  explicit SetBits(uint64_t bits) : bits_(bits) {}

  SetBits begin() const { return *this; }
  static SetBits end() { return SetBits(0); }
  bool operator==(const SetBits&) const = default;
  uint32_t operator*() const { return std::countr_zero(bits_); }
  void operator++() { bits_ &= bits_ - 1; }

 private:
  uint64_t bits_;
};

/// A set of lanes, which knows the chunks that it occupies.
class Mask {
 public:
  class Iterator {
   public:
    Iterator(const Mask& mask, uint64_t chunks) : mask_(mask), chunks_(chunks) { enter_chunk(); }
    bool operator!=(const Iterator& other) const { return chunks_ != other.chunks_; }
    uint32_t operator*() const { return *SetBits(chunks_) * kChunkLanes + *SetBits(lanes_); }
    void operator++() {
      lanes_ &= lanes_ - 1;
      if (lanes_ != 0) return;
      chunks_ &= chunks_ - 1;
      enter_chunk();
    }

   private:
    void enter_chunk() { lanes_ = chunks_ == 0 ? 0 : mask_.lanes_[*SetBits(chunks_)]; }

    const Mask& mask_;
    uint64_t chunks_;
    uint32_t lanes_ = 0;
  };

  Iterator begin() const { return {*this, chunks_}; }
  Iterator end() const { return {*this, 0}; }

  bool empty() const { return chunks_ == 0; }
  void clear() { *this = {}; }
  uint32_t first() const { return *begin(); }
  bool contains(uint32_t lane) const {
    return ((lanes_in(lane / kChunkLanes) >> (lane % kChunkLanes)) & 1) != 0;
  }

  /// A bit for each chunk that has a lane in the set.
  uint64_t chunks() const { return chunks_; }
  uint32_t lanes_in(uint32_t chunk) const { return lanes_[chunk]; }

  void insert(uint32_t lane) {
    lanes_[lane / kChunkLanes] |= 1U << (lane % kChunkLanes);
    chunks_ |= uint64_t{1} << (lane / kChunkLanes);
  }
  /// Moves all lanes of the other set to this one.
  void take(Mask& other) {
    if (other.empty()) return;
#pragma omp simd
    for (uint32_t chunk = 0; chunk < kMaxChunks; ++chunk) {
      lanes_[chunk] |= other.lanes_[chunk];
      other.lanes_[chunk] = 0;
    }
    chunks_ |= other.chunks_;
    other.chunks_ = 0;
  }
  Mask without(const Mask& other) const {
    Mask lanes = *this;
    Mask rest;
    lanes.partition(rest, [&](uint32_t chunk) { return ~other.lanes_in(chunk); });
    return lanes;
  }
  /// Keeps the lanes that `kept_in(chunk)` has a bit for, and moves the others to an empty set.
  template <typename Choice>
  void partition(Mask& rest, Choice kept_in) {
    uint64_t kept_chunks = 0;
    uint64_t rest_chunks = 0;
    for (uint64_t left = chunks_; left != 0; left &= left - 1) {
      const uint32_t chunk = *SetBits(left);
      const uint32_t kept = lanes_[chunk] & kept_in(chunk);
      const uint32_t moved = lanes_[chunk] ^ kept;
      lanes_[chunk] = kept;
      rest.lanes_[chunk] = moved;
      kept_chunks |= uint64_t{kept != 0} << chunk;
      rest_chunks |= uint64_t{moved != 0} << chunk;
    }
    chunks_ = kept_chunks;
    rest.chunks_ = rest_chunks;
  }

  /// A bit for each of `count` lanes, a power of two up to 64 of which `first` is a multiple.
  uint64_t slice(uint32_t first, uint32_t count) const {
    uint64_t bits = 0;
    for (uint32_t lane = 0; lane < count; lane += kChunkLanes) {
      bits |= uint64_t{lanes_in((first + lane) / kChunkLanes)} << lane;
    }
    return (bits >> (first % kChunkLanes)) & (~uint64_t{0} >> (64 - count));
  }
  static Mask of_first_64(uint64_t bits) {
    Mask mask;
    for (const uint32_t lane : SetBits(bits)) mask.insert(lane);
    return mask;
  }

 private:
  uint16_t lanes_[kMaxChunks]{};
  uint64_t chunks_ = 0;
};

}  // namespace nirvana::exec
