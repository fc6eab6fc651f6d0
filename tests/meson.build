gtest = dependency('gtest', main: true, include_type: 'system')
gmock = dependency('gmock', include_type: 'system')

# Each folder adds its suite: a name, with its sources, and any dependencies, depends and options.
test_suites = {}
test_dependencies = [nirvana_internal, gtest, gmock]
# Optimizing GoogleTest's macros takes far longer than running them.
quick_to_compile = ['optimization=0']

subdir('util')
subdir('nir')
subdir('nir/text')
subdir('nir/passes')
subdir('nir/passes/lower')
subdir('nir/passes/emulate')
subdir('random')
subdir('spirv')
subdir('exec')
subdir('nir-run')
subdir('api')
subdir('tools')
subdir('driver')

foreach name, suite : test_suites
  program = executable(
    name + '_test',
    suite['sources'],
    dependencies: test_dependencies + suite.get('dependencies', []),
    override_options: suite.get('options', quick_to_compile),
    build_by_default: false,
  )
  test(
    name,
    program,
    depends: suite.get('depends', []),
    workdir: meson.project_source_root(),
    protocol: 'gtest',
    timeout: 600,
  )
endforeach

file_test = executable(
  'file_test',
  'support/file_test.cpp',
  'support/patterns.cpp',
  cpp_args: [
    '-DNIRVANA_SOURCE="@0@"'.format(meson.project_source_root()),
    '-DNIRVANA_TOOLS="@0@"'.format(meson.project_build_root()),
  ],
  dependencies: [tools_common, dependency('gtest', include_type: 'system')],
  link_depends: [tool_targets['nir-opt'], tool_targets['spirv2nir']],
  override_options: quick_to_compile,
  build_by_default: false,
)
test('files', file_test, protocol: 'gtest', timeout: 600)
