<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="9" failures="0" disabled="0" errors="0" time="0.255" timestamp="2026-12-29T10:38:03.796" name="AllTests">
  <testsuite name="Header" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0" timestamp="2026-12-29T10:38:03.796">
    <testcase name="NamesWhatIsWrong" file="/work/main/build/../tests/spirv/limits_test.cpp" line="62" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:03.796" classname="Header" />
    <testcase name="EitherByteOrderGivesTheSameShader" file="/work/main/build/../tests/spirv/limits_test.cpp" line="73" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:03.796" classname="Header" />
    <testcase name="AModuleCutAnywhereIsRefused" file="/work/main/build/../tests/spirv/limits_test.cpp" line="79" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:03.796" classname="Header" />
  </testsuite>
  <testsuite name="Limits" tests="6" failures="0" disabled="0" skipped="0" errors="0" time="0.254" timestamp="2026-12-29T10:38:03.797">
    <testcase name="TheIdBound" file="/work/main/build/../tests/spirv/limits_test.cpp" line="85" status="run" result="completed" time="0.116" timestamp="2026-12-29T10:38:03.797" classname="Limits" />
    <testcase name="AHugeNullConstantCostsOnlyWhereItIsExpanded" file="/work/main/build/../tests/spirv/limits_test.cpp" line="91" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:03.913" classname="Limits" />
    <testcase name="TypesInTypes" file="/work/main/build/../tests/spirv/limits_test.cpp" line="105" status="run" result="completed" time="0.001" timestamp="2026-12-29T10:38:03.913" classname="Limits" />
    <testcase name="CallsThatDouble" file="/work/main/build/../tests/spirv/limits_test.cpp" line="116" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:03.915" classname="Limits" />
    <testcase name="TheDeepestNestingThatSpirvAllowsFitsASmallStack" file="/work/main/build/../tests/spirv/limits_test.cpp" line="153" status="run" result="completed" time="0.029" timestamp="2026-12-29T10:38:03.915" classname="Limits" />
    <testcase name="DeeperNestingIsRefused" file="/work/main/build/../tests/spirv/limits_test.cpp" line="173" status="run" result="completed" time="0.106" timestamp="2026-12-29T10:38:03.945" classname="Limits" />
  </testsuite>
</testsuites>
