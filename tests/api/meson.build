test_suites += {
  'api': {
    'sources': files(
      'const_test.cpp',
      'damage_test.cpp',
      'memory_test.cpp',
      'reflection_test.cpp', 'shader_test.cpp',
      'stored_test.cpp',
      'walk_test.cpp',
    ),
    'dependencies': [fuzz_targets, random_programs],
    'depends': tool_targets['nir-opt'],
  },
  # It is apart so that `./dev race` has little to build.
  'threads': {
    'sources': files('threads_test.cpp'),
    'dependencies': random_programs,
  },
}
