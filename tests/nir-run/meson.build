script_paths = declare_dependency(
  compile_args: [
    '-DNIRVANA_SCRIPTS="@0@"'.format(meson.project_source_root() / 'tests' / 'scripts'),
    '-DNIRVANA_NIR_RUN="@0@"'.format(tool_targets['nir-run'].full_path()),
  ],
)

test_suites += {
  'script': {
    'sources': files('lone_shader_test.cpp', 'script_test.cpp', 'tool_test.cpp'),
    'dependencies': [script_runner, script_paths],
    'depends': tool_targets['nir-run'],
  },
}
