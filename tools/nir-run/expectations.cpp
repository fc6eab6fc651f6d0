#include "nir-run/expectations.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <compare>

namespace nirvana::script {
namespace {

// Amber's defaults.
constexpr Tolerance kFloatTolerance = {1e-6, true};
constexpr Tolerance kPixelTolerance = {0.002, false};

Tolerance tolerance_of(const std::vector<Tolerance>& given, unsigned component, Tolerance usual) {
  if (given.size() == 1) return given[0];
  return component < given.size() ? given[component] : usual;
}

bool is_within(double actual, double expected, Tolerance tolerance) {
  if (std::isnan(actual) || std::isnan(expected)) return std::isnan(actual) == std::isnan(expected);
  if (std::isinf(actual) || std::isinf(expected)) return actual == expected;
  const double unit = tolerance.is_percent ? std::abs(expected) / 100 : 1;
  return std::abs(actual - expected) <= tolerance.value * unit;
}

std::partial_ordering order(const Scalar& scalar, Number actual, Number expected) {
  if (scalar.kind == ScalarKind::real) return actual.real <=> expected.real;
  if (scalar.kind == ScalarKind::unsigned_integer) return actual.integer <=> expected.integer;
  return static_cast<int64_t>(actual.integer) <=> static_cast<int64_t>(expected.integer);
}

bool holds(const ExpectValues& expect, const Scalar& scalar, Number actual, Number expected) {
  if (scalar.size < 8) expected.real = static_cast<float>(expected.real);
  const std::partial_ordering ordering = order(scalar, actual, expected);
  const bool is_exact = scalar.kind != ScalarKind::real && expect.tolerances.empty();
  const bool is_equal =
      is_exact ? std::is_eq(ordering)
               : is_within(scalar.to_double(actual), scalar.to_double(expected),
                           tolerance_of(expect.tolerances, scalar.component, kFloatTolerance));
  switch (expect.comparison) {
    case Comparison::equal: return is_equal;
    case Comparison::not_equal: return !is_equal;
    case Comparison::less: return std::is_lt(ordering);
    case Comparison::less_equal: return std::is_lteq(ordering);
    case Comparison::greater: return std::is_gt(ordering);
    case Comparison::greater_equal: break;
  }
  return std::is_gteq(ordering);
}

/// Keeps the first mismatch, and counts the rest.
class Mismatches {
 public:
  /// True for the first, which the caller then describes.
  bool count() { return ++count_ == 1; }
  void describe(std::string text) { first_ = std::move(text); }

  std::optional<std::string> report(size_t checked, std::string_view things) const {
    if (count_ == 0) return std::nullopt;
    if (count_ == 1) return first_;
    return format("{} ({} of {} {} fail)", first_, count_, checked, things);
  }

 private:
  size_t count_ = 0;
  std::string first_;
};

double channel_value(const TexelChannel& channel, const Texel& texel) {
  const uint64_t bits = texel[channel.component];
  if (channel.is_integer()) return static_cast<double>(static_cast<int64_t>(bits));
  return channel.bits == 64 ? std::bit_cast<double>(bits) : texel_float(bits);
}

/// Like Amber, this checks only the components that the format has.
bool pixel_matches(const ExpectPixels& expect, const TexelFormat& format, const Texel& texel) {
  const auto matches = [&](const TexelChannel& channel) {
    return channel.component >= expect.color.size() ||
           is_within(channel_value(channel, texel), expect.color[channel.component] / 255,
                     tolerance_of(expect.tolerances, channel.component, kPixelTolerance));
  };
  return std::all_of(format.channels().begin(), format.channels().end(), matches);
}

std::string describe_pixel(const ExpectPixels& expect, const TexelFormat& layout,
                           const Texel& texel) {
  std::array<std::string, 4> components = {"-", "-", "-", "-"};
  for (const TexelChannel& channel : layout.channels()) {
    components[channel.component] = format("{:.4g}", 255 * channel_value(channel, texel));
  }
  std::string expected;
  std::string actual;
  for (size_t i = 0; i < expect.color.size(); ++i) {
    expected += format(" {}", expect.color[i]);
    actual += " " + components[i];
  }
  return format("expected{}, got{}", expected, actual);
}

std::optional<std::string> find_difference(const Buffer& buffer, const Buffer& reference) {
  Mismatches mismatches;
  for (size_t i = 0; i < buffer.number_count(); ++i) {
    const Scalar scalar = buffer.type.scalar_at(i);
    const auto first = buffer.bytes.begin() + scalar.offset;
    if (std::equal(first, first + scalar.size, reference.bytes.begin() + scalar.offset)) continue;
    if (mismatches.count()) {
      mismatches.describe(
          format("{} at byte {} (index {}): expected {} as in {}, got {}", buffer.name,
                 scalar.offset, i, scalar.to_string(scalar.load(reference.bytes.data())),
                 reference.name, scalar.to_string(scalar.load(buffer.bytes.data()))));
    }
  }
  if (auto report = mismatches.report(buffer.number_count(), "values")) return report;
  if (buffer.bytes == reference.bytes) return std::nullopt;
  return format("{} and {} differ in their padding", buffer.name, reference.name);
}

double root_mean_square_error(const Buffer& buffer, const Buffer& reference) {
  double sum = 0;
  for (size_t i = 0; i < buffer.number_count(); ++i) {
    const Scalar scalar = buffer.type.scalar_at(i);
    const double difference = scalar.to_double(scalar.load(buffer.bytes.data())) -
                              scalar.to_double(scalar.load(reference.bytes.data()));
    sum += difference * difference;
  }
  return std::sqrt(sum / static_cast<double>(buffer.number_count()));
}

/// The earth mover's distance between the histograms of the channel that differs most, from 0 to 1.
double histogram_distance(const Buffer& buffer, const Buffer& reference) {
  constexpr size_t kChannels = 4;
  constexpr size_t kBins = 256;
  if (buffer.type.stride != kChannels || buffer.type.scalars.size() != kChannels) {
    fail(ErrorKind::invalid, "histograms need four channels of eight bits");
  }
  double largest = 0;
  for (size_t channel = 0; channel < kChannels; ++channel) {
    std::array<double, kBins> surplus{};
    for (size_t i = 0; i < buffer.element_count(); ++i) {
      ++surplus[std::to_integer<size_t>(buffer.bytes[i * kChannels + channel])];
      --surplus[std::to_integer<size_t>(reference.bytes[i * kChannels + channel])];
    }
    double carried = 0;
    double work = 0;
    for (const double amount : surplus) {
      carried += amount;
      work += std::abs(carried);
    }
    largest = std::max(largest, work / kBins / static_cast<double>(buffer.element_count()));
  }
  return largest;
}

}  // namespace

std::optional<std::string> find_mismatch(Script& script, const ExpectValues& expect) {
  constexpr std::string_view kRelations[] = {"",         "other than ", "less than ",
                                             "at most ", "more than ",  "at least "};
  const auto& [index, offset, type, numbers] = expect.values;
  const Buffer& buffer = script.buffers[index];
  const size_t end = offset + type.bytes_for(numbers.size());
  if (end > buffer.bytes.size()) {
    return format("{} has {} bytes, but the values end at byte {}", buffer.name,
                  buffer.bytes.size(), end);
  }
  Mismatches mismatches;
  for (size_t i = 0; i < numbers.size(); ++i) {
    const Scalar scalar = type.scalar_at(i);
    const Number actual = scalar.load(&buffer.bytes[offset]);
    if (holds(expect, scalar, actual, numbers[i]) || !mismatches.count()) continue;
    mismatches.describe(format("{} at byte {} (index {}): expected {}{}, got {}", buffer.name,
                               offset + scalar.offset, i,
                               kRelations[static_cast<unsigned>(expect.comparison)],
                               scalar.to_string(numbers[i]), scalar.to_string(actual)));
  }
  return mismatches.report(numbers.size(), "values");
}

std::optional<std::string> find_mismatch(Script& script, const ExpectPixels& expect) {
  Buffer& buffer = script.buffers[expect.buffer];
  const exec::ImageView image = buffer.image();
  if (uint64_t{expect.x} + expect.width > image.width ||
      uint64_t{expect.y} + expect.height > image.height) {
    return format("the pixels lie outside {}, which is {} by {}", buffer.name, image.width,
                  image.height);
  }
  Mismatches mismatches;
  for (uint32_t y = expect.y; y < expect.y + expect.height; ++y) {
    for (uint32_t x = expect.x; x < expect.x + expect.width; ++x) {
      const Texel texel = image.load({static_cast<int32_t>(x), static_cast<int32_t>(y), 0});
      if (pixel_matches(expect, *image.format, texel) || !mismatches.count()) continue;
      mismatches.describe(format("{} at pixel {} {}: {}", buffer.name, x, y,
                                 describe_pixel(expect, *image.format, texel)));
    }
  }
  return mismatches.report(size_t{expect.width} * expect.height, "pixels");
}

std::optional<std::string> find_mismatch(Script& script, const ExpectBuffers& expect) {
  const Buffer& buffer = script.buffers[expect.buffer];
  const Buffer& reference = script.buffers[expect.reference];
  if (buffer.bytes.empty()) return format("{} is empty", buffer.name);
  if (buffer.bytes.size() != reference.bytes.size()) {
    return format("{} has {} bytes, but {} has {}", buffer.name, buffer.bytes.size(),
                  reference.name, reference.bytes.size());
  }
  if (expect.metric == BufferMetric::equal) return find_difference(buffer, reference);
  const double distance = expect.metric == BufferMetric::root_mean_square
                              ? root_mean_square_error(buffer, reference)
                              : histogram_distance(buffer, reference);
  if (distance <= expect.tolerance) return std::nullopt;
  return format("{} against {}: expected a distance of at most {}, got {}", buffer.name,
                reference.name, expect.tolerance, distance);
}

}  // namespace nirvana::script
