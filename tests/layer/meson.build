if not has_layer or not has_client
  subdir_done()
endif

test_suites += {
  'layer': {
    'sources': files('layer_test.cpp'),
    'dependencies': [vulkan_client, test_support, layer_commands],
    'depends': [vulkan_driver, vulkan_layer],
  },
}
