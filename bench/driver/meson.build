if not has_client
  subdir_done()
endif

driver_bench = executable(
  'driver-bench',
  'compare.cpp',
  cpp_args: '-DNIRVANA_KERNELS="@0@"'.format(meson.current_source_dir()),
  dependencies: vulkan_client,
  build_by_default: false,
)
system_lavapipe = '/usr/share/vulkan/icd.d/lvp_icd.@0@.json'.format(host_machine.cpu())
benchmark('driver', driver_bench, args: system_lavapipe, depends: vulkan_driver, timeout: 600)
