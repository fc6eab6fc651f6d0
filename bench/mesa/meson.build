executable(
  'mesa-race',
  'mesa.cpp',
  'race.cpp',
  dependencies: [nirvana_dep, fmt_headers, dependency('dl')],
  cpp_args: '-DFMT_HEADER_ONLY',
  build_by_default: false,
)
