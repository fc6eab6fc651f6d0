library_sources += files(
  'op_declarations.cpp',
  'parse_body.cpp',
  'parse_declarations.cpp',
  'print_body.cpp',
  'print_declarations.cpp',
  'scanner.cpp',
  'spelling.cpp',
  'validation_report.cpp',
)
