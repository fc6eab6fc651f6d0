library_sources += files(
  'format_emulation.cpp',
  'image_access.cpp',
  'image_passes.cpp',
  'lower_cube_to_array.cpp',
  'lower_gathers.cpp',
  'lower_image_format.cpp',
  'lower_input_attachments.cpp',
  'lower_output_format.cpp',
  'lower_tex.cpp',
  'lower_texel_buffer.cpp',
  'texel_codec.cpp',
)
