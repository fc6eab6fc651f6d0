test_suites += {
  'passes': {
    'sources': files(
      'algebraic_test.cpp',
      'alu_lowering_test.cpp',
      'analysis_test.cpp',
      'emulate/barrier_test.cpp',
      'emulate/conversion_test.cpp',
      'emulate/images/texel_buffer_test.cpp',
      'emulate/packing_test.cpp',
      'emulate/tessellation_test.cpp',
      'link_test.cpp',
      'optimize_test.cpp',
      'probe.cpp',
      'registry_test.cpp',
    ),
    'dependencies': test_support,
  },
}
