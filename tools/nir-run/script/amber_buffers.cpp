// STRUCT, BUFFER and IMAGE.

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "nir-run/script/amber_parser.h"
#include "nir-run/script/png.h"

namespace nirvana::script {
namespace {

constexpr uint32_t kMaxStructSize = 1 << 16;

/// Whether the numbers lie in order, apart, and inside the element.
bool is_well_laid_out(const DataType& type) {
  uint32_t end = 0;
  for (const Scalar& scalar : type.scalars) {
    if (scalar.offset < end) return false;
    end = scalar.offset + scalar.size;
  }
  return end <= type.stride;
}

}  // namespace

const TexelFormat& AmberParser::parse_format() {
  const std::string_view name = tokens_.word("a format");
  const TexelFormat* found = find_texel_format(name);
  if (!found) tokens_.unsupported(format("the format {}", name));
  return *found;
}

DataType AmberParser::named_type(std::string_view name, Layout layout,
                                 std::optional<uint32_t> column_stride) {
  const bool is_array = name.ends_with("[]");
  if (is_array) name.remove_suffix(2);
  DataType type;
  if (const auto found = structs_.indices.find(name); found != structs_.indices.end()) {
    type = struct_types_[found->second][static_cast<unsigned>(layout)];
  } else if (const std::optional<Shape> shape = parse_amber_shape(name)) {
    type = shape_type(*shape, layout, column_stride);
  } else if (const TexelFormat* texel = find_texel_format(name)) {
    type = texel_type(*texel);
  } else {
    tokens_.unexpected(name, "a data type");
  }
  return is_array ? array_element_type(std::move(type), layout) : type;
}

DataType AmberParser::parse_data_type() {
  const std::string_view name = tokens_.word("a data type");
  const bool is_std140 = !tokens_.accept("STD430") && tokens_.accept("STD140");
  return named_type(name, is_std140 ? Layout::std140 : Layout::std430, std::nullopt);
}

void AmberParser::parse_struct() {
  const std::string_view name = tokens_.word("a name");
  std::optional<uint32_t> stride;
  if (tokens_.accept("STRIDE")) stride = tokens_.uint32("a stride");
  tokens_.expect_line_end();

  TypeByLayout structure;
  while (tokens_.block_continues("STRUCT")) parse_struct_member(structure);
  for (const Layout layout : {Layout::std430, Layout::std140}) {
    DataType& type = structure[static_cast<unsigned>(layout)];
    type = array_element_type(std::move(type), layout);
    type.size = type.stride = stride.value_or(type.stride);
    if (type.scalars.empty()) tokens_.invalid("a struct needs a member");
  }
  // Explicit offsets may suit only the tighter layout, which is no fault unless a buffer asks for
  // the other.
  if (!is_well_laid_out(structure[0])) tokens_.invalid("members overlap or pass the stride");
  declare(structs_, name);
  struct_types_.push_back(std::move(structure));
}

void AmberParser::parse_struct_member(TypeByLayout& structure) {
  const std::string_view type_name = tokens_.word("a data type");
  tokens_.word("a member's name");
  std::optional<uint32_t> offset;
  std::optional<uint32_t> array_stride;
  std::optional<uint32_t> column_stride;
  while (!tokens_.at_line_end()) {
    const std::array options = {&offset, &array_stride, &column_stride};
    auto* option = options[tokens_.choice("an option of a member",
                                          {"OFFSET", "ARRAY_STRIDE", "MATRIX_STRIDE"})];
    *option = std::min(tokens_.uint32("a number of bytes"), kMaxStructSize + 1);
  }
  for (const Layout layout : {Layout::std430, Layout::std140}) {
    DataType member = named_type(type_name, layout, column_stride);
    member.size = std::min(array_stride.value_or(member.size), kMaxStructSize + 1);
    DataType& type = structure[static_cast<unsigned>(layout)];
    append_member(type, member, offset);
    if (type.size > kMaxStructSize || type.scalars.size() > kMaxStructSize) {
      fail_at_line(tokens_.line(), ErrorKind::limit,
                   format("a struct may take {} bytes", kMaxStructSize));
    }
  }
}

Buffer& AmberParser::add_buffer(Buffer buffer) {
  if (!is_well_laid_out(buffer.type))
    tokens_.invalid("the struct's members overlap in this layout");
  declare(buffers_, buffer.name);
  return script_.buffers.emplace_back(std::move(buffer));
}

void AmberParser::parse_buffer() {
  const std::string name(tokens_.word("a name"));
  if (tokens_.accept("FORMAT")) {
    Buffer& buffer = add_buffer({name, texel_type(parse_format())});
    parse_image_options(buffer);
    if (buffer.width != 0) allocate_image(buffer);
    if (!tokens_.at_line_end()) parse_initializer(buffer, buffer.width != 0);
    return;
  }

  tokens_.expect("DATA_TYPE");
  Buffer& buffer = add_buffer({name, parse_data_type()});
  bool is_sized = true;
  if (tokens_.accept("SIZE")) {
    resize(buffer, 1.0 * tokens_.uint32("a size") * buffer.type.stride);
  } else if (tokens_.peek() == "WIDTH") {
    parse_image_options(buffer);
    allocate_image(buffer);
  } else {
    is_sized = false;
  }
  if (buffer.width == 0 || !tokens_.at_line_end()) parse_initializer(buffer, is_sized);
}

void AmberParser::parse_image() {
  Buffer image{std::string(tokens_.word("a name"))};
  parse_image_options(image);
  const bool has_format = tokens_.choice("DATA_TYPE or FORMAT", {"DATA_TYPE", "FORMAT"}) == 1;
  image.type = has_format ? texel_type(parse_format()) : parse_data_type();
  parse_image_options(image);
  Buffer& buffer = add_buffer(std::move(image));
  allocate_image(buffer);
  if (!tokens_.at_line_end()) parse_initializer(buffer, true);
}

void AmberParser::parse_image_options(Buffer& buffer) {
  while (parse_image_option(buffer)) {
  }
}

bool AmberParser::parse_image_option(Buffer& buffer) {
  if (tokens_.accept("DIM_1D") || tokens_.accept("DIM_2D") || tokens_.accept("DIM_3D")) return true;
  if (tokens_.accept("SAMPLES")) {
    if (tokens_.uint32("a sample count") != 1) tokens_.unsupported("multisampling (SAMPLES)");
    return true;
  }
  const std::pair<std::string_view, uint32_t*> counts[] = {
      {"WIDTH", &buffer.width},   {"HEIGHT", &buffer.height},     {"DEPTH", &buffer.depth},
      {"LAYERS", &buffer.layers}, {"MIP_LEVELS", &buffer.levels},
  };
  for (const auto& [keyword, count] : counts) {
    if (!tokens_.accept(keyword)) continue;
    *count = tokens_.uint32(keyword);
    if (*count == 0) tokens_.invalid("{} must not be zero", keyword);
    return true;
  }
  return false;
}

void AmberParser::allocate_image(Buffer& buffer) {
  if (buffer.width == 0) tokens_.invalid("an image needs a WIDTH");
  if (buffer.depth > 1 && buffer.layers > 1) tokens_.invalid("a 3D image cannot have LAYERS");
  const uint32_t longest = std::max({buffer.width, buffer.height, buffer.depth});
  if (buffer.levels > static_cast<uint32_t>(std::bit_width(longest))) {
    tokens_.invalid("'{}' is too small for {} mip levels", buffer.name, buffer.levels);
  }
  double elements = 0;
  for (uint32_t level = 0; level < buffer.levels; ++level) {
    const auto [width, height, depth] = buffer.image().extent(level);
    elements += 1.0 * width * height * depth * buffer.layers;
  }
  resize(buffer, elements * buffer.type.stride);
}

void AmberParser::parse_initializer(Buffer& buffer, bool is_sized) {
  if (tokens_.accept("DATA")) {
    std::vector<Number> numbers;
    while (tokens_.block_continues("DATA")) {
      numbers.push_back(buffer.type.scalar_at(numbers.size()).parse(tokens_));
    }
    fill_from_list(buffer, numbers, is_sized);
  } else if (tokens_.accept("FILE")) {
    parse_buffer_file(buffer, is_sized);
  } else if (!is_sized) {
    tokens_.unexpected(tokens_.peek(), "DATA, SIZE or FILE");
  } else {
    parse_series(buffer);
  }
}

/// FILL is a series that does not grow.
void AmberParser::parse_series(Buffer& buffer) {
  const bool grows =
      tokens_.choice("DATA, FILL, SERIES_FROM or FILE", {"FILL", "SERIES_FROM"}) == 1;
  const auto parse_number = [&] {
    const std::string_view text = tokens_.word("a number");
    const auto is_real = [](const Scalar& scalar) { return scalar.kind == ScalarKind::real; };
    const bool all_real =
        std::all_of(buffer.type.scalars.begin(), buffer.type.scalars.end(), is_real);
    return Number{all_real ? 0 : tokens_.to_integer(text, "an integer"),
                  tokens_.to_real(text, "a number")};
  };
  Number value = parse_number();
  Number step;
  if (grows) {
    tokens_.expect("INC_BY");
    step = parse_number();
  }
  for (size_t i = 0; i < buffer.number_count(); ++i) {
    buffer.type.scalar_at(i).store(value, buffer.bytes.data());
    if (grows) value = {value.integer + step.integer, value.real + step.real};
  }
}

void AmberParser::parse_buffer_file(Buffer& buffer, bool is_sized) {
  const std::string_view kind = tokens_.peek();
  if (kind == "PNG" || kind == "TEXT" || kind == "BINARY") tokens_.expect(kind);
  const std::string contents = parse_file_contents();
  try {
    if (kind == "TEXT") {
      std::vector<Number> numbers;
      for (Tokens text(contents); text.skip_blank_lines();) {
        numbers.push_back(buffer.type.scalar_at(numbers.size()).parse(text));
      }
      fill_from_list(buffer, numbers, false);
    } else if (kind == "BINARY") {
      if (!is_sized || contents.size() > buffer.bytes.size()) {
        resize(buffer, static_cast<double>(contents.size()));
      }
      std::copy_n(std::as_bytes(std::span(contents)).begin(), contents.size(),
                  buffer.bytes.begin());
    } else {
      const Picture picture = decode_png(contents);
      if (buffer.type.stride != 4) fail(ErrorKind::invalid, "a PNG needs texels of four bytes");
      buffer.width = picture.width;
      buffer.height = picture.height;
      allocate_image(buffer);
      std::copy(picture.rgba.begin(), picture.rgba.end(), buffer.bytes.begin());
    }
  } catch (const Error& error) {
    rethrow_at_line(tokens_.line(), error);
  }
}

void AmberParser::fill_from_list(Buffer& buffer, const std::vector<Number>& numbers,
                                 bool is_sized) {
  const size_t per_element = buffer.type.scalars.size();
  const size_t elements = (numbers.size() + per_element - 1) / per_element;
  if (!is_sized) {
    resize(buffer, std::max(static_cast<double>(buffer.bytes.size()),
                            static_cast<double>(elements) * buffer.type.stride));
  } else if (elements != buffer.element_count()) {
    tokens_.invalid("'{}' takes {} values, not {}", buffer.name, buffer.number_count(),
                    numbers.size());
  }
  for (size_t i = 0; i < numbers.size(); ++i) {
    buffer.type.scalar_at(i).store(numbers[i], buffer.bytes.data());
  }
}

}  // namespace nirvana::script
