# It is built against the shared library and the installed headers alone, as a user's would be.
mitec = executable(
  'mitec',
  'allocate.cpp',
  'emit.cpp',
  'main.cpp',
  'prepare.cpp',
  dependencies: nirvana_dep,
  override_options: ['optimization=0'],
  build_by_default: false,
)
