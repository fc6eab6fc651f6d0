library_sources += files(
  'lower_continue_constructs.cpp',
  'merge_jumps.cpp',
  'rematerialize_derefs.cpp',
  'repair_ssa.cpp',
  'ssa_builder.cpp',
)
