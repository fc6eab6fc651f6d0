fuzz_targets = declare_dependency(
  link_with: static_library(
    'fuzz_targets',
    files('seeds.cpp', 'targets.cpp'),
    dependencies: [test_support, script_parser],
    override_options: quick_to_compile,
    build_by_default: false,
  ),
  dependencies: [test_support, script_parser],
)

executable(
  'make_seeds',
  'make_seeds.cpp',
  dependencies: fuzz_targets,
  override_options: quick_to_compile,
  build_by_default: false,
)

foreach target : get_option('fuzzers') ? ['translate', 'round_trip', 'text', 'binary', 'script'] : []
  executable(
    target + '_fuzzer',
    'fuzzer.cpp',
    cpp_args: '-DNIRVANA_FUZZ_TARGET=try_' + target,
    link_args: '-fsanitize=fuzzer',
    dependencies: fuzz_targets,
  )
endforeach
