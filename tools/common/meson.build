tools_includes = include_directories('..')

# CLI11 takes half a minute to optimize, and runs once.
command_line_library = static_library(
  'command_line',
  'command_line.cpp',
  cpp_args: '-DNIRVANA_VERSION="@0@"'.format(meson.project_version()),
  include_directories: tools_includes,
  dependencies: cli11,
  override_options: ['optimization=0'],
)

# It is a unit of its own, which keeps the macros of windows.h from the others.
platform_library = static_library(
  'platform',
  is_windows ? 'platform_windows.cpp' : 'platform_posix.cpp',
  include_directories: tools_includes,
)

tools_common = declare_dependency(
  link_with: [
    static_library(
      'tools_common',
      'failure.cpp',
      'files.cpp',
      'input_kind.cpp',
      'pass_options.cpp',
      'process.cpp',
      'selection.cpp',
      'spirv_input.cpp',
      'spirv_output.cpp',
      'translate_options.cpp',
      spirv_tools.found() ? 'linked_spirv_tools.cpp' : 'no_linked_spirv_tools.cpp',
      include_directories: tools_includes,
      dependencies: [nirvana_internal, spirv_tools],
    ),
    command_line_library,
    platform_library,
  ],
  sources: is_windows ? import('windows').compile_resources('utf8.rc', depend_files: 'utf8.manifest', include_directories: '.') : [],
  include_directories: tools_includes,
  dependencies: [nirvana_internal, spirv_tools],
)
