# Like CLI11, the JSON library takes longer to optimize than it will ever run.
json_reflection = declare_dependency(
  link_with: static_library(
    'json_reflection',
    'reflection.cpp',
    dependencies: [tools_common, dependency('nlohmann_json', include_type: 'system')],
    override_options: ['optimization=0'],
  ),
)

programs += {
  'spirv2nir': {
    'sources': files(
      'batch.cpp',
      'dot.cpp',
      'main.cpp',
      'output.cpp',
      'statistics.cpp',
    ),
    'dependencies': json_reflection,
  },
}
