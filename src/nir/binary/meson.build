library_sources += files('read.cpp', 'stream.cpp', 'write.cpp')
