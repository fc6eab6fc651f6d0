test_suites += {'graphics': {'sources': files('graphics_test.cpp')}}
