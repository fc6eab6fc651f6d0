cli11 = dependency('CLI11', include_type: 'system')
spirv_tools = dependency('SPIRV-Tools', include_type: 'system')

subdir('common')
subdir('spirv2nir')
subdir('nir-opt')
subdir('nir-run')
subdir('driver')
