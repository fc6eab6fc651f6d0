spirv_headers = dependency('SPIRV-Headers')
grammar_folder = spirv_headers.get_variable('includedir') / 'spirv/unified1'
private_generated += custom_target(
  input: templates / 'grammar.h.mako',
  output: 'grammar.h',
  command: [render, grammar_folder],
  depend_files: spirv_tables,
)
