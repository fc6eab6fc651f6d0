# Generated headers that only the library, its tools and its tests include.
private_generated = []

# Each folder fills library_sources, and is a target of its own: one unit in a unity build.
folder_sources = {}
foreach folder : [
  'spirv/grammar',
  'spirv/reader',
  'spirv/writer',
  'util',
  'nir',
  'nir/binary',
  'nir/eval',
  'nir/text',
  'nir/validate',
  'nir/passes',
  'nir/passes/emulate',
  'nir/passes/emulate/images',
  'nir/passes/lower',
  'nir/passes/optimize',
  'exec',
  'exec/graphics',
  'api',
]
  library_sources = []
  subdir(folder)
  if library_sources.length() > 0
    folder_sources += {folder: library_sources}
  endif
endforeach

library_parts = []
foreach folder, sources : folder_sources
  library_parts += static_library(
    folder.underscorify(),
    sources,
    public_generated,
    private_generated,
    include_directories: internal_includes,
    dependencies: [fmt_headers, threads],
    gnu_symbol_visibility: 'inlineshidden',
    pic: true,
  )
endforeach
static_nirvana = static_library('nirvana', link_whole: library_parts, install: true)

# For the tools and tests, which see more than the installed interface.
nirvana_internal = declare_dependency(
  link_with: static_nirvana,
  sources: [public_generated, private_generated],
  include_directories: internal_includes,
  dependencies: [fmt_headers, threads],
)
