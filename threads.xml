<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="2" failures="0" disabled="0" errors="0" time="0.011" timestamp="2026-12-29T10:38:05.628" name="AllTests">
  <testsuite name="Threads" tests="2" failures="0" disabled="0" skipped="0" errors="0" time="0.011" timestamp="2026-12-29T10:38:05.628">
    <testcase name="CompileSeparateShadersWithSharedOptions" file="/work/main/build/../tests/api/threads_test.cpp" line="29" status="run" result="completed" time="0.007" timestamp="2026-12-29T10:38:05.628" classname="Threads" />
    <testcase name="ReadOneShader" file="/work/main/build/../tests/api/threads_test.cpp" line="40" status="run" result="completed" time="0.004" timestamp="2026-12-29T10:38:05.636" classname="Threads" />
  </testsuite>
</testsuites>
