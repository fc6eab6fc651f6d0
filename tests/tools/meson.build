test_suites += {
  'tools': {
    'sources': files('tools_test.cpp'),
    'dependencies': test_support,
    'depends': [tool_targets['spirv2nir'], tool_targets['nir-opt']],
  },
}
