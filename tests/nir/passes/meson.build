test_suites += {'passes': {'sources': files('algebraic_test.cpp', 'registry_test.cpp')}}
