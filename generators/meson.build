# A tarball carries the generated sources, and then needs neither Mako nor SPIRV-Headers.
generated_folder = meson.project_source_root() / 'generated'
has_generated_sources = fs.is_dir(generated_folder)
# The Python that runs Meson: another one on PATH need not have the system's Mako.
python = import('python').find_installation(modules: has_generated_sources ? [] : ['mako'])
if has_generated_sources
  render = [python, files('../packaging/copy_generated_source.py'), generated_folder, '@OUTPUT@']
else
  render = [python, '-B', files('render.py'), '@INPUT@', '@OUTPUT@']
endif
spirv_headers = dependency('SPIRV-Headers', native: true, required: not has_generated_sources)
grammar_folder = spirv_headers.found() ? spirv_headers.get_variable('includedir') / 'spirv/unified1' : ''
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
