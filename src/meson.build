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
  'nir/ssa',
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
executor_parts = []
foreach folder, sources : folder_sources
  part = static_library(
    folder.underscorify(),
    sources,
    public_generated,
    private_generated,
    include_directories: internal_includes,
    dependencies: [fmt_headers, threads],
    gnu_symbol_visibility: 'inlineshidden',
    cpp_args: is_windows ? '-DNIRVANA_EXPORTS' : [],
    pic: true,
    # A static program links only the files of the C API that it calls, and what those need. And
    # Meson 1.0 miscounts the objects of a folder that a parent's unity_size splits.
    override_options: folder == 'api' or get_option('unity_size') < 100 ? ['unity=off'] : [],
  )
  if folder.startswith('exec')
    executor_parts += part
  else
    library_parts += part
  endif
endforeach
static_nirvana = static_library('nirvana', link_whole: library_parts, install: true)

# For the tools and tests, which see more than the installed interface, and the executor too.
nirvana_internal = declare_dependency(
  link_with: [executor_parts, static_nirvana],
  compile_args: is_windows ? '-DNIRVANA_STATIC' : [],
  sources: [public_generated, private_generated],
  include_directories: internal_includes,
  dependencies: [fmt_headers, threads],
)
