test_suites += {'texel_buffer': {'sources': files('texel_buffer_test.cpp')}}
