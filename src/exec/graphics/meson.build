library_sources += files(
  'cube.cpp',
  'draw.cpp',
  'fragment_stage.cpp',
  'image.cpp',
  'image_lane.cpp',
  'image_steps.cpp',
  'interpolation_steps.cpp',
  'sampling.cpp',
  'texture_steps.cpp',
  'triangle.cpp',
  'vertex_stage.cpp',
)
