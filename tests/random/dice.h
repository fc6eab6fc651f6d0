#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>

namespace nirvana::random {

/// SplitMix64. The standard distributions differ between libraries, and a seed must not.
class Dice {
 public:
  explicit Dice(uint64_t seed) : state_(seed) {}

  uint64_t bits() {
    uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return mixed ^ (mixed >> 31);
  }

  uint32_t below(uint64_t limit) { return static_cast<uint32_t>(bits() % limit); }
  uint32_t between(uint32_t least, uint32_t most) { return least + below(most - least + 1); }
  bool percent(uint32_t chance) { return below(100) < chance; }

  template <typename Choices>
  auto pick(const Choices& choices) {
    return std::data(choices)[below(std::size(choices))];
  }
  template <typename T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

  /// An integer of that width, often small or next to a power of two.
  uint64_t integer(unsigned width) {
    const uint64_t mask = ~uint64_t{0} >> (64 - width);
    switch (below(6)) {
      case 0:
      case 1: return below(8) & mask;
      case 2: return ~uint64_t{below(3)} & mask;
      case 3: {
        const uint64_t power = uint64_t{1} << below(width);
        return power - below(2);
      }
      default: return bits() & mask;
    }
  }

 private:
  uint64_t state_;
};

}  // namespace nirvana::random
