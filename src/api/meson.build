library_sources += files(
  'errors.cpp',
  'options.cpp',
  'reflection.cpp',
  'resource_use.cpp',
  'shaders.cpp',
  'walk.cpp',
)
configure_file(output: 'version.h', configuration: {'NIRVANA_VERSION': '"@0@"'.format(meson.project_version())})
