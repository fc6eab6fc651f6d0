library_sources += files(
  'bits.cpp',
  'emulation_passes.cpp',
  'lower_packing.cpp',
  'saturate.cpp',
  'shared_memory_barriers.cpp',
  'tessellation.cpp',
)
