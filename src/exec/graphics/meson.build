library_sources += files('cube.cpp', 'image.cpp', 'sampling.cpp')
