gtest = dependency('gtest', include_type: 'system', required: get_option('tests'))
gmock = dependency('gmock', include_type: 'system', required: get_option('tests'))
if not gtest.found() or not gmock.found()
  subdir_done()
endif

# Each folder adds its suite: a name, with its sources, and any dependencies, depends and options.
test_suites = {}
test_dependencies = [nirvana_internal, gtest, gmock]
# Optimizing GoogleTest's macros takes far longer than running them.
quick_to_compile = ['optimization=0']
# Meson shows only the end of a long log.
only_failures = ['--gtest_brief=1']

subdir('support')
subdir('util')
subdir('nir/passes')
subdir('random')
subdir('spirv')
subdir('exec')
subdir('nir-run')
subdir('fuzz')
subdir('spirv/writer')
subdir('api')
subdir('tools')
subdir('package')
subdir('driver')
subdir('layer')

test_main = static_library(
  'test_main',
  'support/main.cpp',
  dependencies: [test_support, gtest],
  override_options: quick_to_compile,
  build_by_default: false,
)

foreach name, suite : test_suites
  program = executable(
    name + '_test',
    suite['sources'],
    link_with: test_main,
    dependencies: test_dependencies + suite.get('dependencies', []),
    override_options: suite.get('options', quick_to_compile),
    build_by_default: false,
  )
  test(
    name,
    program,
    args: only_failures,
    depends: suite.get('depends', []),
    protocol: 'gtest',
    timeout: 600,
  )
endforeach

file_test = executable(
  'file_test',
  'support/file_test.cpp',
  dependencies: [test_support, gtest],
  link_depends: [tool_targets['nir-opt'], tool_targets['spirv2nir']],
  override_options: quick_to_compile,
  build_by_default: false,
)
test('files', file_test, args: only_failures, protocol: 'gtest', timeout: 600)
