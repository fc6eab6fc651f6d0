executable('interface-bench', 'interfaces.cpp', dependencies: nirvana_dep, build_by_default: false)
