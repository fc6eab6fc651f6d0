has_layer = has_vulkan and cpp.has_header('vulkan/vk_layer.h')
if not has_layer
  subdir_done()
endif

# The tests link this part, with a stand-in for the loader.
layer_commands = declare_dependency(
  link_with: static_library(
    'layer_commands',
    'commands.cpp',
    'rewriter.cpp',
    include_directories: tools_includes,
    dependencies: nirvana_internal,
    gnu_symbol_visibility: 'inlineshidden',
    pic: true,
  ),
  include_directories: tools_includes,
  dependencies: nirvana_internal,
)

# It holds its own copy of the library, and exports none of it, so an application may use another.
vulkan_layer = shared_module(
  'VkLayer_nirvana',
  'loader.cpp',
  dependencies: layer_commands,
  gnu_symbol_visibility: 'inlineshidden',
  link_args: cpp.get_supported_link_arguments('-Wl,--exclude-libs,ALL', '-Wl,--gc-sections'),
  install: true,
)
layer_file = fs.name(vulkan_layer.full_path())
layer_manifest = files('VkLayer_nirvana.json.in')

configure_file(
  input: layer_manifest,
  output: 'VkLayer_nirvana.json',
  configuration: {'library': get_option('prefix') / get_option('libdir') / layer_file},
  install_dir: get_option('datadir') / 'vulkan/explicit_layer.d',
)
