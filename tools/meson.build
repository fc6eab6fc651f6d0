cli11 = dependency('CLI11', include_type: 'system')
spirv_tools = dependency('SPIRV-Tools', include_type: 'system', required: get_option('spirv_tools'))

# Each folder adds its program: a name, with its sources and any further dependencies.
programs = {}

subdir('common')
subdir('spirv2nir')
subdir('nir-opt')
libpng = dependency('libpng', include_type: 'system', required: get_option('tests'))
if libpng.found()
  subdir('nir-run')
endif
has_driver = false
has_layer = false
if host_machine.system() == 'linux'
  subdir('driver')
  subdir('layer')
endif
