if not has_client
  subdir_done()
endif

executable(
  'driver-bench',
  'compare.cpp',
  cpp_args: '-DNIRVANA_KERNELS="@0@"'.format(meson.current_source_dir()),
  dependencies: vulkan_client,
  build_by_default: false,
)
