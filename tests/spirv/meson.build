test_suites += {
  'spirv': {
    'sources': files('control_flow_test.cpp', 'grammar_test.cpp', 'instruction_module.cpp', 'instruction_table.cpp', 'instruction_test.cpp', 'irreducible_test.cpp', 'limits_test.cpp', 'options_test.cpp'),
    'dependencies': test_support,
  },
}
test('spirv opcodes', python, args: ['-B', files('tested_opcodes_test.py'), grammar_folder])
test('spirv tables', python, args: ['-B', files('tables_test.py'), grammar_folder])
