test_suites += {
  'writer': {
    'sources': files(
      '../../nir/passes/probe.cpp',
      'api_test.cpp',
      'modules_test.cpp',
      'operations_test.cpp',
      'scripts_test.cpp',
    ),
    'dependencies': [fuzz_targets, script_paths, script_runner],
    'depends': [tool_targets['nir-opt'], tool_targets['spirv2nir']],
  },
}
