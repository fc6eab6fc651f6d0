# The parsers alone, which a fuzzer can link.
script_parser = declare_dependency(
  link_with: static_library(
    'script_parser',
    files(
      'script/amber_buffers.cpp',
      'script/amber_commands.cpp',
      'script/amber_parser.cpp',
      'script/amber_pipelines.cpp',
      'script/data_type.cpp',
      'script/parse.cpp',
      'script/png.cpp',
      'script/script.cpp',
      'script/script_builder.cpp',
      'script/tokens.cpp',
      'script/vkscript_parser.cpp',
    ),
    include_directories: tools_includes,
    dependencies: [nirvana_internal, libpng],
  ),
  include_directories: tools_includes,
  dependencies: nirvana_internal,
)

script_runner = declare_dependency(
  link_with: static_library(
    'script_runner',
    files(
      'buffer_output.cpp',
      'data_option.cpp',
      'draws.cpp',
      'expectations.cpp',
      'kernel_launch.cpp',
      'lone_shader.cpp',
      'runner.cpp',
      'script_file.cpp',
      'spirv_source.cpp',
    ),
    dependencies: [script_parser, tools_common],
  ),
  dependencies: [script_parser, tools_common],
)

programs += {'nir-run': {'sources': files('main.cpp'), 'dependencies': script_runner}}
