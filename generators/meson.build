# The Python that runs Meson: another one on PATH need not have the system's Mako.
python = import('python').find_installation(modules: ['mako'])
render = [python, '-B', files('render.py'), '@INPUT@', '@OUTPUT@']
man_page = [python, files('man_page.py')]
templates = meson.current_source_dir() / 'templates'
ir_tables = files('alu_ops.py', 'enums.py', 'intrinsics.py', 'records.py')
algebraic_tables = files('algebraic.py', 'algebraic_lowerings.py', 'algebraic_terms.py')
spirv_tables = files(
  'spirv_grammar.py',
  'spirv_later.py',
  'spirv_mappings.py',
  'spirv_operands.py',
  'spirv_support.py',
)
