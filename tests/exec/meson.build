test_suites += {
  'exec': {
    'sources': files(
      'alu_test.cpp',
      'check_test.cpp',
      'executor_test.cpp',
      'graphics/graphics_test.cpp',
      'kernels_test.cpp',
      'memory_test.cpp',
      'subgroup_test.cpp',
    ),
  },
}
