test_suites += {'util': {'sources': files('small_float_test.cpp')}}
