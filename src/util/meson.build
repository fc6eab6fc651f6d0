library_sources += files('arena.cpp', 'error.cpp', 'format.cpp', 'small_float.cpp', 'texel_format.cpp')
