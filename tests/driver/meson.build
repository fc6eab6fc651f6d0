vulkan_loader = dependency('vulkan', include_type: 'system', required: get_option('vulkan'))
has_client = has_driver and vulkan_loader.found()
if not has_client
  subdir_done()
endif

client_needs = [vulkan_loader, script_runner, random_programs]
vulkan_client = declare_dependency(
  link_with: static_library(
    'vulkan_client',
    'client.cpp',
    'workloads.cpp',
    dependencies: client_needs,
    build_by_default: false,
  ),
  compile_args: '-DNIRVANA_MANIFEST="@0@"'.format(meson.project_build_root() / 'nirvana_icd.json'),
  dependencies: client_needs,
)
executable('vk-client', 'main.cpp', dependencies: vulkan_client, build_by_default: false)

driver_defines = ['-DNIRVANA_DRIVER="@0@"'.format(vulkan_driver.full_path())]
if get_option('b_sanitize') != 'none'
  driver_defines += '-DNIRVANA_SANITIZED'
endif

test_suites += {
  'driver': {
    'sources': files('command_test.cpp', 'device_test.cpp', 'draw_test.cpp', 'glue_test.cpp', 'vulkan13_test.cpp'),
    'dependencies': [vulkan_client, declare_dependency(compile_args: driver_defines)],
    'depends': vulkan_driver,
  },
}
