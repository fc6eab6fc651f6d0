# These targets let the lint see the examples.
foreach name, source : {'translate': 'translate.c', 'custom_pass': 'custom_pass.cpp'}
  executable(name, '../../examples' / source, dependencies: nirvana_dep, build_by_default: false)
endforeach

# A program without a sanitizer cannot link to a library with one.
if get_option('b_sanitize') == 'none'
  test(
    'package',
    find_program('test_package.sh'),
    args: [meson.project_source_root(), meson.project_build_root(), get_option('prefix')],
    depends: [product, static_nirvana],
    timeout: 600,
  )
endif
