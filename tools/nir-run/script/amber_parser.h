#pragma once

#include <map>
#include <string>

#include "nir-run/script/parse.h"
#include "nir-run/script/script_builder.h"

namespace nirvana::script {

/// A function named after a keyword starts after that keyword.
class AmberParser : ScriptBuilder {
 public:
  AmberParser(std::string_view text, const FileSource* files)
      : ScriptBuilder(text), files_(files) {}

  Script parse();

 private:
  /// The names of one kind of thing, each with its index.
  struct Names {
    std::string_view kind;
    std::map<std::string, size_t, std::less<>> indices;
  };

  /// A type is laid out only when a buffer says by which rules, so both results are kept.
  using TypeByLayout = std::array<DataType, 2>;

  // amber_parser.cpp
  void parse_statement();
  std::string declare(Names& names, std::string_view name);
  size_t parse_reference(const Names& names);
  std::string parse_string(std::string_view what);
  std::string parse_file_contents();
  std::string contents_of(const std::string& name);
  std::string parse_text_block(std::string_view block);
  void parse_virtual_file();
  std::optional<ShaderStage> parse_stage();
  void parse_shader();
  size_t add_idle_fragment_shader();
  void parse_shader_source(Shader& shader);
  void parse_sampler();
  void parse_sampler_option(exec::Sampler& sampler);
  exec::CompareOp parse_compare_op();

  // amber_buffers.cpp
  const TexelFormat& parse_format();
  DataType named_type(std::string_view name, Layout layout, std::optional<uint32_t> column_stride);
  DataType parse_data_type();
  void parse_struct();
  void parse_struct_member(TypeByLayout& structure);
  Buffer& add_buffer(Buffer buffer);
  void parse_buffer();
  void parse_image();
  void parse_image_options(Buffer& buffer);
  bool parse_image_option(Buffer& buffer);
  void allocate_image(Buffer& buffer);
  void parse_initializer(Buffer& buffer, bool is_sized);
  void parse_series(Buffer& buffer);
  void parse_buffer_file(Buffer& buffer, bool is_sized);
  void fill_from_list(Buffer& buffer, const std::vector<Number>& numbers, bool is_sized);

  // amber_pipelines.cpp
  void parse_pipeline(bool is_derived);
  void parse_pipeline_statement(Pipeline& pipeline);
  void parse_attach(Pipeline& pipeline);
  Specialization parse_specialization();
  AttachedShader& parse_attached_shader(Pipeline& pipeline);
  void parse_subgroup(AttachedShader& shader);
  void parse_viewport(Pipeline& pipeline);
  void parse_depth(exec::DepthState& depth);
  void parse_vertex_data(Pipeline& pipeline);
  void parse_bind(Pipeline& pipeline);
  void parse_attachment(Pipeline& pipeline, size_t buffer, std::string_view use);
  void parse_descriptors(Pipeline& pipeline, std::vector<Descriptor> descriptors);
  void require_texels(size_t buffer) const;
  size_t default_framebuffer();
  void size_attachment(const Pipeline& pipeline, size_t index, uint32_t level);
  void complete_stages(Pipeline& pipeline);
  void finish_pipeline(Pipeline& pipeline);

  // amber_commands.cpp
  Command parse_command(std::string_view keyword);
  void parse_repeat();
  size_t parse_graphics_pipeline();
  Command parse_run();
  DrawRectangle parse_draw_rectangle(size_t pipeline, bool is_grid);
  DrawArray parse_draw_array(size_t index);
  void limit_vertices(double count) const;
  Copy parse_copy();
  Command parse_expect();
  ExpectPixels parse_expect_pixels(size_t buffer, uint32_t x);

  const FileSource* files_;
  Names shaders_{"shader"};
  Names buffers_{"buffer"};
  Names samplers_{"sampler"};
  Names pipelines_{"pipeline"};
  Names structs_{"struct"};
  Names virtual_files_{"virtual file"};
  std::vector<TypeByLayout> struct_types_;
  std::vector<std::string> virtual_file_texts_;
};

}  // namespace nirvana::script
