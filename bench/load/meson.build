executable(
  'load-bench',
  'load.cpp',
  dependencies: [
    nirvana_dep,
    dependency('benchmark', include_type: 'system', required: false, disabler: true),
  ],
  build_by_default: false,
)
