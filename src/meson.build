library_sources = []
# Generated headers that only the library, its tools and its tests include.
private_generated = []

subdir('util')
subdir('nir')
subdir('spirv')
subdir('exec')
subdir('api')

static_nirvana = static_library(
  'nirvana',
  library_sources,
  public_generated,
  private_generated,
  include_directories: internal_includes,
  dependencies: [fmt_headers, threads],
  gnu_symbol_visibility: 'inlineshidden',
  pic: true,
  install: true,
)

# For the tools and tests, which see more than the installed interface.
nirvana_internal = declare_dependency(
  link_with: static_nirvana,
  sources: [public_generated, private_generated],
  include_directories: internal_includes,
  dependencies: [fmt_headers, threads],
)
