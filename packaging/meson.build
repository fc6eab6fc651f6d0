import('pkgconfig').generate(
  name: 'nirvana',
  description: 'Translates SPIR-V to NIR',
  libraries: ['-L${libdir}', '-lnirvana'],
  libraries_private: [cpp.get_define('_LIBCPP_VERSION', prefix: '#include <version>') == '' ? '-lstdc++' : '-lc++', '-lm'],
)

# Meson's own module for this needs CMake on the machine that builds the package.
libdir_to_prefix = []
foreach level : get_option('libdir').split('/')
  libdir_to_prefix += '..'
endforeach
shared_folder = get_option(is_windows ? 'bindir' : 'libdir')
foreach name : ['nirvanaConfig.cmake', 'nirvanaConfigVersion.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    configuration: {
      'version': meson.project_version(),
      'libdir_to_prefix': '/'.join(libdir_to_prefix),
      'includedir': get_option('includedir'),
      'shared_library': shared_folder / fs.name(shared_nirvana.full_path()),
      'import_library': cpp.get_argument_syntax() == 'msvc' ? 'nirvana.lib' : 'libnirvana.dll.a',
    },
    install_dir: get_option('libdir') / 'cmake/nirvana',
  )
endforeach

if not meson.is_subproject() and not has_generated_sources
  meson.add_dist_script(python, files('add_generated_sources.py'))
endif
