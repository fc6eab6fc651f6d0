if spirv_tools.found()
  executable(
    'writer-bench',
    'writer.cpp',
    dependencies: [nirvana_dep, spirv_tools],
    build_by_default: false,
  )
endif
