library_sources += files(
  'analysis/divergence.cpp',
  'analysis/dominance.cpp',
  'analysis/trip_count.cpp',
  'builder.cpp',
  'builder_arithmetic.cpp',
  'checked_builder.cpp',
  'clone.cpp',
  'control_flow.cpp',
  'control_flow_editor.cpp',
  'instr.cpp',
  'layout.cpp',
  'names.cpp',
  'opcode_info.cpp',
  'shader.cpp',
  'type.cpp',
  'type_table.cpp',
)
library_sources += custom_target(
  input: templates / 'ir_tables.cpp.mako',
  output: 'ir_tables.cpp',
  command: render,
  depend_files: ir_tables,
)
