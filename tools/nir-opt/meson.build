programs += {'nir-opt': {'sources': files('main.cpp', 'names.cpp')}}
