#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "exec/graphics/draw_state.h"
#include "nir-run/script/data_type.h"

// What a script says, whichever language it is in. Things refer to each other by their index in
// the script's lists. The parser has checked every such index, and sized every buffer.

namespace nirvana::script {

/// For all of a script's buffers together.
inline constexpr size_t kMaxBufferBytes = size_t{256} << 20;
inline constexpr uint32_t kMaxFramebufferSize = 8192;
inline constexpr uint32_t kMaxRepeatCount = 100'000;
/// For one draw, over all its instances.
inline constexpr uint32_t kMaxVertices = 1 << 21;

enum class ShaderStage : uint8_t { vertex, fragment, compute };
enum class ShaderLanguage : uint8_t { glsl, spirv_assembly, spirv_binary, nir };

struct Shader {
  std::string name;
  uint32_t line = 0;
  std::optional<ShaderStage> stage;  ///< None for a module of several.
  ShaderLanguage language = ShaderLanguage::glsl;
  std::string target_environment;  ///< Empty for the one on the command line.
  std::string source;
  /// The file that holds the source, which may be the script. An #include is sought beside it.
  std::string file;
};

/// Also what images and attachments are.
struct Buffer {
  std::string name;
  DataType type;
  std::vector<std::byte> bytes;
  /// An image's extent. The width is zero for a plain buffer.
  uint32_t width = 0;
  uint32_t height = 1;
  uint32_t depth = 1;
  uint32_t layers = 1;
  uint32_t levels = 1;

  size_t element_count() const { return bytes.size() / type.stride; }
  size_t number_count() const { return element_count() * type.scalars.size(); }
  /// Whether the elements are texels without padding, as image() needs.
  bool holds_texels() const { return type.format && type.format->size == type.stride; }
  /// A plain buffer gives one row.
  exec::ImageView image();
};

struct Sampler {
  std::string name;
  exec::Sampler state;
};

struct Specialization {
  uint32_t id = 0;
  uint64_t bits = 0;
};

struct AttachedShader {
  size_t shader = 0;
  ShaderStage stage = ShaderStage::compute;
  std::string entry_point = "main";
  std::vector<Specialization> specializations;
  std::vector<std::string> optimizations;  ///< Flags for spirv-opt.
  std::vector<std::string> nir_passes;
  std::optional<uint32_t> subgroup_size;
};

enum class DescriptorKind : uint8_t { buffer, texel_buffer, image, sampler };

struct Descriptor {
  DescriptorKind kind = DescriptorKind::buffer;
  std::optional<size_t> buffer;
  std::optional<size_t> sampler;
  uint64_t offset = 0;  ///< With the dynamic offset.
  std::optional<uint64_t> range;
  uint32_t base_level = 0;
};

struct Binding {
  uint32_t set = 0;
  uint32_t binding = 0;
  std::vector<Descriptor> descriptors;
};

struct ColorAttachment {
  uint32_t location = 0;
  size_t buffer = 0;
  uint32_t level = 0;
};

struct VertexData {
  uint32_t location = 0;
  size_t buffer = 0;
  const TexelFormat* format = nullptr;
  uint32_t offset = 0;
  uint32_t stride = 0;
  bool per_instance = false;
};

struct BufferArgument {
  size_t buffer = 0;
};
struct LocalArgument {
  uint32_t bytes = 0;
};
/// A kernel's argument: a value, or a pointer to global or to local memory.
using Argument = std::variant<std::vector<std::byte>, BufferArgument, LocalArgument>;

struct Pipeline {
  std::string name;
  bool is_graphics = false;
  std::vector<AttachedShader> shaders;  ///< Compute; or vertex, then fragment.
  std::vector<Binding> bindings;
  std::optional<size_t> push_constants;

  // Only the command line gives these three.
  std::vector<std::byte> pushed_bytes;
  std::vector<Argument> arguments;
  std::optional<std::array<uint32_t, 3>> local_size;

  uint32_t width = 250;
  uint32_t height = 250;
  std::optional<exec::Viewport> viewport;
  exec::DepthState depth{.compare_op = exec::CompareOp::always};
  std::vector<ColorAttachment> color_attachments;
  std::optional<size_t> depth_attachment;
  std::vector<VertexData> vertex_data;
  std::optional<size_t> index_data;
};

struct Dispatch {
  size_t pipeline = 0;
  std::array<uint32_t, 3> workgroups{};
  uint32_t dimensions = 3;
};

struct DrawArray {
  size_t pipeline = 0;
  exec::Topology topology = exec::Topology::triangle_list;
  bool indexed = false;
  exec::DrawRange range;
};

/// A rectangle in pixels: one triangle strip, or a list of two triangles for each cell of a grid.
struct DrawRectangle {
  size_t pipeline = 0;
  float x = 0;
  float y = 0;
  float width = 0;
  float height = 0;
  std::optional<std::array<uint32_t, 2>> cells;
};

struct SetClearValue {
  size_t pipeline = 0;
  std::optional<std::array<float, 4>> color;
  std::optional<float> depth;
  std::optional<uint32_t> stencil;
};

struct Clear {
  size_t pipeline = 0;
};

struct Copy {
  size_t from = 0;
  size_t to = 0;
};

/// Numbers of one type, at a byte offset in a buffer.
struct BufferValues {
  size_t buffer = 0;
  uint32_t offset = 0;
  DataType type;
  std::vector<Number> numbers;
};

struct Write {
  BufferValues values;
};

struct Tolerance {
  double value = 0;
  bool is_percent = false;
};

enum class Comparison : uint8_t { equal, not_equal, less, less_equal, greater, greater_equal };

struct ExpectValues {
  BufferValues values;
  Comparison comparison = Comparison::equal;
  std::vector<Tolerance> tolerances;  ///< One for all components, or one for each.
};

struct ExpectPixels {
  size_t buffer = 0;
  uint32_t x = 0;
  uint32_t y = 0;
  uint32_t width = 1;
  uint32_t height = 1;
  std::vector<double> color;  ///< Three or four components, from 0 to 255.
  std::vector<Tolerance> tolerances;
};

enum class BufferMetric : uint8_t { equal, root_mean_square, histogram_distance };

struct ExpectBuffers {
  size_t buffer = 0;
  size_t reference = 0;
  BufferMetric metric = BufferMetric::equal;
  double tolerance = 0;
};

struct Command {
  uint32_t line = 0;
  std::variant<Dispatch, DrawArray, DrawRectangle, SetClearValue, Clear, Copy, Write, ExpectValues,
               ExpectPixels, ExpectBuffers>
      action;
};

/// Commands that run in order, that many times.
struct CommandGroup {
  uint32_t repeat_count = 1;
  std::vector<Command> commands;
};

struct Script {
  std::vector<Shader> shaders;
  std::vector<Buffer> buffers;
  std::vector<Sampler> samplers;
  std::vector<Pipeline> pipelines;
  std::vector<CommandGroup> groups;
};

}  // namespace nirvana::script
