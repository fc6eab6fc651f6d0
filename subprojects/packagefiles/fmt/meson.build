# Nirvana compiles {fmt} from its headers, and so needs no more of it.
project('fmt', version: '9.1.0', license: 'MIT')
meson.override_dependency('fmt', declare_dependency(include_directories: include_directories('include', is_system: true)))
