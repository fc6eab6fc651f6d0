test_support = declare_dependency(
  link_with: static_library(
    'test_support',
    files('cases.cpp', 'patterns.cpp', 'spirv_checks.cpp'),
    include_directories: '..',
    dependencies: tools_common,
    override_options: quick_to_compile,
    build_by_default: false,
  ),
  compile_args: [
    '-DNIRVANA_SOURCE="@0@"'.format(meson.project_source_root()),
    '-DNIRVANA_TOOLS="@0@"'.format(meson.project_build_root()),
  ],
  include_directories: '..',
  dependencies: tools_common,
)
