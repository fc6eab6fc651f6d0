random_programs = declare_dependency(
  link_with: static_library(
    'random_programs',
    files('function.cpp', 'graph.cpp', 'module.cpp', 'program.cpp', 'reference.cpp', 'statements.cpp'),
    build_by_default: false,
  ),
  include_directories: include_directories('..'),
)

random_trials = executable(
  'random_trials',
  files('main.cpp', 'trial.cpp'),
  dependencies: [test_support, random_programs],
  override_options: ['optimization=0'],
  build_by_default: false,
)
trial_count = get_option('b_sanitize') == 'none' ? '2000' : '40'
test('random shaders', random_trials, args: ['shaders', '0', trial_count], timeout: 600)
test('random kernels', random_trials, args: ['kernels', '0', trial_count], timeout: 600)
round_trip_count = get_option('b_sanitize') == 'none' ? '500' : '20'
test('random round trips', random_trials, args: ['round-trips', '0', round_trip_count], timeout: 600)
