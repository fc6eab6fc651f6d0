python = import('python').find_installation('python3', modules: ['mako'])
