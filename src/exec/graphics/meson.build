library_sources += files('cube.cpp', 'image.cpp', 'image_steps.cpp', 'sampling.cpp')
