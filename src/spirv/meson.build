library_sources += files(
  'amd_instructions.cpp',
  'annotations.cpp',
  'arithmetic.cpp',
  'async_copy.cpp',
  'atomics.cpp',
  'barriers.cpp',
  'branches.cpp',
  'built_ins.cpp',
  'cmat.cpp',
  'composites.cpp',
  'constants.cpp',
  'conversions.cpp',
  'dot_products.cpp',
  'execution_modes.cpp',
  'flow_graph.cpp',
  'formulas.cpp',
  'function_scan.cpp',
  'functions.cpp',
  'glsl_std.cpp',
  'id_table.cpp',
  'image_operands.cpp',
  'images.cpp',
  'instruction.cpp',
  'instruction_sets.cpp',
  'irreducible.cpp',
  'kernel_entry.cpp',
  'matrices.cpp',
  'memory.cpp',
  'memory_instructions.cpp',
  'opencl_library.cpp',
  'opencl_std.cpp',
  'phis.cpp',
  'placement.cpp',
  'pointer.cpp',
  'pointer_instructions.cpp',
  'preamble.cpp',
  'printf.cpp',
  'rays.cpp',
  'sampling.cpp',
  'spec_constant_ops.cpp',
  'stage_instructions.cpp',
  'structurizer.cpp',
  'subgroups.cpp',
  'switch_arms.cpp',
  'translate.cpp',
  'translator.cpp',
  'type_declarations.cpp',
  'types.cpp',
  'values.cpp',
  'variables.cpp',
)

spirv_headers = dependency('SPIRV-Headers')
grammar_folder = spirv_headers.get_variable('includedir') / 'spirv/unified1'
foreach name : ['grammar.h', 'handlers.h', 'spirv_tables.cpp']
  generated = custom_target(
    input: templates / name + '.mako',
    output: name,
    command: [render, grammar_folder],
    depend_files: spirv_tables,
  )
  if name.endswith('.h')
    private_generated += generated
  else
    library_sources += generated
  endif
endforeach
