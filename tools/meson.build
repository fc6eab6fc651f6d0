cli11 = dependency('CLI11', include_type: 'system')
spirv_tools = dependency('SPIRV-Tools', include_type: 'system')

# Each folder adds its program: a name, with its sources and any further dependencies.
programs = {}

subdir('common')
subdir('spirv2nir')
subdir('nir-opt')
subdir('nir-run')
subdir('driver')
subdir('layer')
