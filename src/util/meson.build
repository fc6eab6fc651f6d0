library_sources += files('arena.cpp', 'error.cpp', 'format.cpp')
