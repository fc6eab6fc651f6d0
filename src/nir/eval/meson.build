alu_tables = files('../../../generators/alu_code.py', '../../../generators/alu_ops.py')

library_sources += files('conversion.cpp', 'evaluate.cpp')
library_sources += custom_target(
  input: templates / 'alu_functions.cpp.mako',
  output: 'alu_functions.cpp',
  command: render,
  depend_files: alu_tables,
)
