project(
  'nirvana',
  'c', 'cpp',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: [
    'cpp_std=c++20',
    'c_std=c11',
    'warning_level=2',
    'buildtype=release',
    'b_ndebug=if-release',
    'unity=on',
    'unity_size=100',
  ],
)

fs = import('fs')
cpp = meson.get_compiler('cpp')
is_windows = host_machine.system() == 'windows'
add_project_arguments(
  cpp.get_supported_arguments(
    '-Wshadow',
    '-Wno-missing-field-initializers',
    '-Wno-missing-designated-field-initializers',
    # Clang reports each loop that a sanitizer keeps it from vectorizing.
    '-Wno-pass-failed',
    '-fno-semantic-interposition',
    # Across units, `flatten` inlines so much that GCC's link does not end.
    '-fno-lto',
    # x86's string instructions take longer to start than clearing a small record does.
    '-mstringop-strategy=libcall',
    # The folder and the executor must round a * b + c twice, as the shader says.
    '-ffp-contract=off',
    # These let the executor's loops over lanes be vectorized.
    '-fno-math-errno',
    '-fno-trapping-math',
    '-fopenmp-simd',
  ),
  language: 'cpp',
)
if cpp.get_argument_syntax() == 'msvc'
  # MSVC warns of the GNU attributes that it ignores, and of standard types in exported classes.
  add_project_arguments('/utf-8', '/bigobj', '/wd5030', '/wd4251', '/wd4275', language: 'cpp')
endif
if cpp.get_id() == 'gcc' and cpp.version().version_compare('<13')
  # GCC 12 reports overlaps that can't happen when it inlines std::string's + (GCC bug 105329).
  add_project_arguments('-Wno-restrict', language: 'cpp')
endif
if get_option('unity') != 'off'
  # GCC takes each file of a unity build for a header.
  add_project_arguments(cpp.get_supported_arguments('-Wno-subobject-linkage'), language: 'cpp')
endif

fmt_headers = dependency('fmt').partial_dependency(includes: true, compile_args: true)
has_vulkan = cpp.has_header('vulkan/vulkan_core.h', required: get_option('vulkan'))
threads = dependency('threads')
internal_includes = include_directories('include', 'src')

subdir('generators')
subdir('include/nirvana')
subdir('src')

# Each linker takes those of these that it knows: GNU ld and lld the first three, and Apple's the last.
exports = meson.current_source_dir() / 'src/api/exports.map'
shared_link_args = is_windows ? [] : cpp.get_supported_link_arguments(
  '-Wl,--version-script=' + exports,
  '-Wl,-Bsymbolic-functions',
  '-Wl,--gc-sections',
  '-Wl,-dead_strip',
)
shared_nirvana = shared_library(
  'nirvana',
  link_whole: static_nirvana,
  link_args: shared_link_args,
  link_depends: exports,
  version: meson.project_version(),
  install: true,
)
is_static = get_option('default_library') == 'static'
nirvana_dep = declare_dependency(
  link_with: is_static ? static_nirvana : shared_nirvana,
  compile_args: is_static ? '-DNIRVANA_STATIC' : [],
  sources: public_generated,
  include_directories: 'include',
)
meson.override_dependency('nirvana', nirvana_dep)
subdir('packaging')

# What `./dev build` makes. Meson's own default target has the tests too.
product = [shared_nirvana]

if not get_option('tools').disable_auto_if(meson.is_subproject()).disabled()
  subdir('tools')
  # They are made here, so that they lie at the top of the build folder.
  tool_targets = {}
  foreach name, program : programs
    target = executable(
      name,
      program['sources'],
      dependencies: [tools_common, program.get('dependencies', [])],
      install: true,
    )
    tool_targets += {name: target}
    product += target
    if meson.can_run_host_binaries()
      product += custom_target(
        output: name + '.1',
        command: [man_page, target],
        capture: true,
        install: true,
        install_dir: get_option('mandir') / 'man1',
      )
    endif
  endforeach
  install_subdir('docs', strip_directory: true, install_dir: get_option('datadir') / 'doc/nirvana')
  if has_driver
    product += vulkan_driver
    configure_file(
      input: 'tools/driver/nirvana_icd.json.in',
      output: 'nirvana_icd.json',
      configuration: {'library': './tools/driver/lib@0@.so'.format(vulkan_driver.name())},
    )
  endif
  if has_layer
    product += vulkan_layer
    configure_file(
      input: layer_manifest,
      output: 'VkLayer_nirvana.json',
      configuration: {'library': './tools/layer' / layer_file},
    )
  endif
  if not get_option('tests').disabled() and libpng.found() and spirv_headers.found()
    subdir('examples/backend')
    subdir('tests')
    subdir('bench/driver')
    subdir('bench/interfaces')
    subdir('bench/mesa')
    subdir('bench/writer')
  endif
endif

alias_target('product', product)
