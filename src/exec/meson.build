library_sources += files(
  'alu_kernels.cpp',
  'alu_steps.cpp',
  'assembler.cpp',
  'atomics.cpp',
  'batch.cpp',
  'checker.cpp',
  'compiler.cpp',
  'control_steps.cpp',
  'fragment_steps.cpp',
  'kernels.cpp',
  'layout.cpp',
  'memory.cpp',
  'memory_steps.cpp',
  'pointers.cpp',
  'program.cpp',
  'run.cpp',
  'subgroup_steps.cpp',
  'system_value_steps.cpp',
  'trace_steps.cpp',
)
library_sources += custom_target(
  input: templates / 'alu_chunks.h.mako',
  output: 'alu_chunks.h',
  command: render,
  depend_files: alu_tables,
)
subdir('graphics')
