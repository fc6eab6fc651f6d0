<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="3" failures="0" disabled="0" errors="0" time="0.018" timestamp="2026-12-29T10:38:00.760" name="AllTests">
  <testsuite name="SmallFloat" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.018" timestamp="2026-12-29T10:38:00.760">
    <testcase name="EachFormatRoundsToNearestEven" file="/work/main/build/../tests/util/small_float_test.cpp" line="38" status="run" result="completed" time="0.016" timestamp="2026-12-29T10:38:00.760" classname="SmallFloat" />
    <testcase name="HalvesRoundTowardZeroOnRequest" file="/work/main/build/../tests/util/small_float_test.cpp" line="47" status="run" result="completed" time="0.001" timestamp="2026-12-29T10:38:00.777" classname="SmallFloat" />
    <testcase name="UnsignedFloatsClampWhatIsFinite" file="/work/main/build/../tests/util/small_float_test.cpp" line="53" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:00.779" classname="SmallFloat" />
  </testsuite>
</testsuites>
