<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="9" failures="0" disabled="0" errors="0" time="0.161" timestamp="2026-12-29T10:38:05.648" name="AllTests">
  <testsuite name="Tools" tests="9" failures="0" disabled="0" skipped="0" errors="0" time="0.161" timestamp="2026-12-29T10:38:05.648">
    <testcase name="EachFormOfAModuleGivesTheSameNir" file="/work/main/build/../tests/tools/tools_test.cpp" line="71" status="run" result="completed" time="0.012" timestamp="2026-12-29T10:38:05.648" classname="Tools" />
    <testcase name="BadInputGetsItsCauseAndStatusOne" file="/work/main/build/../tests/tools/tools_test.cpp" line="84" status="run" result="completed" time="0.032" timestamp="2026-12-29T10:38:05.661" classname="Tools" />
    <testcase name="WrongUsageGetsStatusTwo" file="/work/main/build/../tests/tools/tools_test.cpp" line="99" status="run" result="completed" time="0.033" timestamp="2026-12-29T10:38:05.693" classname="Tools" />
    <testcase name="PicksAnEntryPointByStageOrName" file="/work/main/build/../tests/tools/tools_test.cpp" line="111" status="run" result="completed" time="0.015" timestamp="2026-12-29T10:38:05.727" classname="Tools" />
    <testcase name="ASpecializationIsConvertedToItsConstantsType" file="/work/main/build/../tests/tools/tools_test.cpp" line="121" status="run" result="completed" time="0.008" timestamp="2026-12-29T10:38:05.743" classname="Tools" />
    <testcase name="AFailureLeavesTheOutputFileAsItWas" file="/work/main/build/../tests/tools/tools_test.cpp" line="128" status="run" result="completed" time="0.019" timestamp="2026-12-29T10:38:05.751" classname="Tools" />
    <testcase name="GoesOnPastABadFileAndKeepsTheOrder" file="/work/main/build/../tests/tools/tools_test.cpp" line="141" status="run" result="completed" time="0.015" timestamp="2026-12-29T10:38:05.770" classname="Tools" />
    <testcase name="ManyFilesGiveOneTableOrALineOfJsonEach" file="/work/main/build/../tests/tools/tools_test.cpp" line="163" status="run" result="completed" time="0.006" timestamp="2026-12-29T10:38:05.786" classname="Tools" />
    <testcase name="NirOptReadsAndWritesBothForms" file="/work/main/build/../tests/tools/tools_test.cpp" line="173" status="run" result="completed" time="0.017" timestamp="2026-12-29T10:38:05.792" classname="Tools" />
  </testsuite>
</testsuites>
