programs += {'spirv2nir': {'sources': files('main.cpp', 'selection.cpp')}}
