test_suites += {
  'spirv': {
    'sources': files('control_flow_test.cpp', 'grammar_test.cpp', 'irreducible_test.cpp', 'limits_test.cpp', 'options_test.cpp'),
    'dependencies': tools_common,
  },
}
test('spirv tables', python, args: ['-B', files('tables_test.py'), grammar_folder])
