library_sources += files()
subdir('graphics')
