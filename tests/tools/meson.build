test_suites += {
  'tools': {
    'sources': files('back_end_test.cpp', 'tools_test.cpp'),
    'dependencies': test_support,
    'depends': [mitec, tool_targets['spirv2nir'], tool_targets['nir-opt']],
  },
}
test('documented limits', python, args: ['-B', files('limits_test.py')])
