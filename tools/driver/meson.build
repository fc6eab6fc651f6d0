# The driver's handles are pointers to its objects, which they can be only with 64 bits.
has_driver = has_vulkan and cpp.sizeof('void*') == 8
if not has_driver
  subdir_done()
endif

version_parts = meson.project_version().split('.')
driver_exports = meson.current_source_dir() / 'exports.map'

# It is not installed: no program should find a driver that is not conformant by accident.
vulkan_driver = shared_library(
  'vulkan_nirvana',
  'build_id.cpp',
  'command_buffer.cpp',
  'descriptors.cpp',
  'device.cpp',
  'entry_points.cpp',
  'features.cpp',
  'fixed_state.cpp',
  'formats.cpp',
  'images.cpp',
  'instance.cpp',
  'memory.cpp',
  'physical_device.cpp',
  'pipeline.cpp',
  'pipeline_cache.cpp',
  'private_data.cpp',
  'properties.cpp',
  'queries.cpp',
  'queue.cpp',
  'refused_commands.cpp',
  'render_pass.cpp',
  'shader_commands.cpp',
  'synchronization.cpp',
  'transfer.cpp',
  cpp_args: [
    '-DNIRVANA_MAJOR=' + version_parts[0],
    '-DNIRVANA_MINOR=' + version_parts[1],
    '-DNIRVANA_PATCH=' + version_parts[2],
  ],
  include_directories: tools_includes,
  dependencies: nirvana_internal,
  # The build ID keys the pipeline caches.
  link_args: ['-Wl,--version-script=' + driver_exports, '-Wl,--gc-sections,--build-id=sha1'],
  link_depends: driver_exports,
)
