foreach header : ['grammar.h', 'mappings.h', 'operands.h']
  private_generated += custom_target(
    input: templates / header + '.mako',
    output: header,
    command: [render, grammar_folder],
    depend_files: spirv_tables,
  )
endforeach

library_sources += files('names.cpp', 'requirements.cpp', 'settings.cpp', 'words.cpp')
library_sources += custom_target(
  input: templates / 'grammar_tables.cpp.mako',
  output: 'grammar_tables.cpp',
  command: [render, grammar_folder],
  depend_files: spirv_tables,
)
