# In a unity build, format.cpp must be the first to include {fmt}.
library_sources += files(
  'format.cpp',
  'arena.cpp',
  'error.cpp',
  'number_text.cpp',
  'saved_text.cpp',
  'small_float.cpp',
  'texel_format.cpp',
)
