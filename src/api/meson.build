library_sources += files(
  'errors.cpp',
  'options.cpp',
  'passes.cpp',
  'reflection.cpp',
  'reflection_merge.cpp',
  'resource_use.cpp',
  'shaders.cpp',
  'spirv_output.cpp',
  'stored_forms.cpp',
  'walk.cpp',
)
if has_vulkan
  library_sources += files('descriptor_indices.cpp', 'vulkan_layout.cpp', 'vulkan_stage.cpp')
endif
configure_file(output: 'version.h', configuration: {'NIRVANA_VERSION': '"@0@"'.format(meson.project_version())})
