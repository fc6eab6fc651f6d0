# The bridge is a project of its own, since it builds on Mesa and on an installed Nirvana.
# `./dev mesa` sets it up.
project(
  'nirvana-mesa',
  'cpp',
  meson_version: '>= 1.0.0',
  default_options: ['cpp_std=gnu++20', 'warning_level=2', 'unity=on', 'unity_size=100'],
)

fs = import('fs')
cpp = meson.get_compiler('cpp')
add_project_arguments(
  cpp.get_supported_arguments('-Wno-missing-field-initializers', '-Wno-subobject-linkage'),
  language: 'cpp',
)

mesa_build = get_option('mesa_build')
ask_mesa = [find_program('python3'), files('mesa_build.py')]
mesa_flags = run_command(ask_mesa, 'flags', mesa_build, check: true).stdout().strip().split('\n')
nirvana_library = get_option('nirvana_prefix') / 'lib/libnirvana.a'
headers = declare_dependency(
  compile_args: [mesa_flags, '-I' + get_option('nirvana_prefix') / 'include'],
)

bridge = static_library(
  'nirvana_mesa',
  'body.cpp',
  'bridge.cpp',
  'enums.cpp',
  'front_end.cpp',
  'info.cpp',
  'instructions.cpp',
  'intrinsics.cpp',
  'locations.cpp',
  'optimize.cpp',
  'signatures.cpp',
  'types.cpp',
  'variables.cpp',
  'wrap.cpp',
  dependencies: headers,
  gnu_symbol_visibility: 'hidden',
  pic: true,
)

drivers = {
  'radv': 'src/amd/vulkan/libvulkan_radeon.so',
  'lavapipe': 'src/gallium/targets/lavapipe/libvulkan_lvp.so',
}
foreach name, driver : drivers
  library = custom_target(
    input: bridge,
    output: fs.name(driver),
    command: [ask_mesa, 'link', mesa_build, driver, '@OUTPUT@', '@INPUT@', nirvana_library],
    depfile: fs.name(driver) + '.d',
  )
  alias_target('link-' + name, library)
  manifest = configure_file(
    input: 'icd.json.in',
    output: name + '_icd.json',
    configuration: {'library': fs.name(driver)},
  )
  configure_file(
    input: name + '.in',
    output: name,
    configuration: {
      'manifest': meson.current_build_dir() / name + '_icd.json',
      'shim': mesa_build / 'src/amd/drm-shim/libamdgpu_noop_drm_shim.so',
    },
  )
endforeach

# The tests link Mesa's compiler without a driver.
compiler_libraries = [nirvana_library]
foreach library : [
  'compiler/spirv/libvtn.a',
  'compiler/nir/libnir.a',
  'compiler/libcompiler.a',
  'util/libmesa_util.a',
  'util/libmesa_util_simd.a',
  'util/blake3/libblake3.a',
  'c11/impl/libmesa_util_c11.a',
]
  compiler_libraries += mesa_build / 'src' / library
endforeach
with_compiler = declare_dependency(
  include_directories: '.',
  link_with: bridge,
  link_args: [compiler_libraries, '-Wl,--wrap=spirv_to_nir', '-Wl,--gc-sections'],
  dependencies: [headers, dependency('threads')],
)
tests = meson.current_source_dir() / '../../tests/mesa'
executable(
  'compare_translators',
  tests / 'compare_translators.cpp',
  dependencies: with_compiler,
  link_depends: nirvana_library,
  build_by_default: false,
)
executable(
  'bridge_test',
  tests / 'bridge_test.cpp',
  dependencies: [
    with_compiler,
    dependency('gmock_main', required: false, disabler: true),
    dependency('SPIRV-Tools', required: false, disabler: true),
  ],
  link_depends: nirvana_library,
  build_by_default: false,
)
executable(
  'pipeline_timer',
  '../../bench/bridge/pipeline_timer.cpp',
  dependencies: dependency('vulkan', required: false, disabler: true),
  build_by_default: false,
)
