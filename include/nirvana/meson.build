public_generated = []
foreach name : ['enums.h', 'records.h', 'opcodes.h', 'intrinsic_accessors.inc', 'builder_opcodes.inc']
  public_generated += custom_target(
    input: templates / name + '.mako',
    output: name,
    command: render,
    depend_files: ir_tables,
    install: true,
    install_dir: get_option('includedir') / 'nirvana',
  )
endforeach

install_headers(
  'address_format.h',
  'arena.h',
  'binary.h',
  'builder.h',
  'control_flow.h',
  'declared_ops.h',
  'dominance.h',
  'dominator_tree.h',
  'error.h',
  'export.h',
  'instr.h',
  'list.h',
  'names.h',
  'nirvana.h',
  'opcode_info.h',
  'pass.h',
  'reflect.h',
  'shader.h',
  'shape.h',
  'specialization.h',
  'spirv.h',
  'spirv_writer.h',
  'text.h',
  'type.h',
  'validate.h',
  'value.h',
  'variable.h',
  'walk.h',
  subdir: 'nirvana',
)
install_subdir('analysis', install_dir: get_option('includedir') / 'nirvana')
install_subdir('passes', install_dir: get_option('includedir') / 'nirvana')
if has_vulkan
  install_headers('vulkan.h', subdir: 'nirvana')
endif
