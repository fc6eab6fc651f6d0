library_sources += files('declarations.cpp', 'flow.cpp', 'instructions.cpp', 'intrinsics.cpp')
