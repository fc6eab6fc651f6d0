test_suites += {
  'passes': {
    'sources': files(
      'algebraic_test.cpp',
      'emulate/images/texel_buffer_test.cpp',
      'registry_test.cpp',
    ),
  },
}
