random_programs = declare_dependency(
  link_with: static_library(
    'random_programs',
    files('function.cpp', 'graph.cpp', 'module.cpp', 'program.cpp', 'reference.cpp', 'statements.cpp'),
    build_by_default: false,
  ),
  include_directories: include_directories('..'),
)
