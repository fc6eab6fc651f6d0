<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="28" failures="0" disabled="0" errors="0" time="0.307" timestamp="2026-12-29T10:38:05.309" name="AllTests">
  <testsuite name="Damage" tests="4" failures="0" disabled="0" skipped="0" errors="0" time="0.287" timestamp="2026-12-29T10:38:05.310">
    <testcase name="ToAModule" file="/work/main/build/../tests/api/damage_test.cpp" line="37" status="run" result="completed" time="0.027" timestamp="2026-12-29T10:38:05.310" classname="Damage" />
    <testcase name="ToText" file="/work/main/build/../tests/api/damage_test.cpp" line="38" status="run" result="completed" time="0.013" timestamp="2026-12-29T10:38:05.337" classname="Damage" />
    <testcase name="BehindARightChecksum" file="/work/main/build/../tests/api/damage_test.cpp" line="39" status="run" result="completed" time="0.008" timestamp="2026-12-29T10:38:05.350" classname="Damage" />
    <testcase name="ToAScript" file="/work/main/build/../tests/api/damage_test.cpp" line="40" status="run" result="completed" time="0.237" timestamp="2026-12-29T10:38:05.359" classname="Damage" />
  </testsuite>
  <testsuite name="OutOfMemory" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.005" timestamp="2026-12-29T10:38:05.597">
    <testcase name="InTranslationAndPasses" file="/work/main/build/../tests/api/memory_test.cpp" line="66" status="run" result="completed" time="0.001" timestamp="2026-12-29T10:38:05.597" classname="OutOfMemory" />
    <testcase name="InTheStoredFormsAndReflection" file="/work/main/build/../tests/api/memory_test.cpp" line="78" status="run" result="completed" time="0.003" timestamp="2026-12-29T10:38:05.598" classname="OutOfMemory" />
    <testcase name="AShaderThatAPassLeftHalfDoneIsRefused" file="/work/main/build/../tests/api/memory_test.cpp" line="102" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:05.602" classname="OutOfMemory" />
  </testsuite>
  <testsuite name="Api" tests="14" failures="0" disabled="0" skipped="0" errors="0" time="0.001" timestamp="2026-12-29T10:38:05.602">
    <testcase name="ListsEntryPointsInEitherByteOrder" file="/work/main/build/../tests/api/shader_test.cpp" line="41" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:05.602" classname="Api" />
    <testcase name="NeedsAStageOrANameAmongSeveralEntryPoints" file="/work/main/build/../tests/api/shader_test.cpp" line="54" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:05.602" classname="Api" />
    <testcase name="AnErrorGivesThePlaceInTheModule" file="/work/main/build/../tests/api/shader_test.cpp" line="64" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:05.603" classname="Api" />
    <testcase name="AnErrorGivesThePlaceInAText" file="/work/main/build/../tests/api/shader_test.cpp" line="78" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:05.603" classname="Api" />
    <testcase name="RefusesWhatTheDeviceLacksByName" file="/work/main/build/../tests/api/shader_test.cpp" line="87" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:05.603" classname="Api" />
    <testcase name="StopsAtTheMemoryLimit" file="/work/main/build/../tests/api/shader_test.cpp" line="96" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:05.603" classname="Api" />
    <testcase name="SpecializesWithTheLastValueGiven" file="/work/main/build/../tests/api/shader_test.cpp" line="101" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:05.603" classname="Api" />
    <testcase name="OptionsShapeTheNir" file="/work/main/build/../tests/api/shader_test.cpp" line="108" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:05.603" classname="Api" />
    <testcase name="OptimizationLowersWhatTheBackEndLacks" file="/work/main/build/../tests/api/shader_test.cpp" line="123" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:05.603" classname="Api" />
    <testcase name="ASetterThatFailsChangesNothing" file="/work/main/build/../tests/api/shader_test.cpp" line="131" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:05.603" classname="Api" />
    <testcase name="AnUnknownPassLeavesTheShaderAsItWas" file="/work/main/build/../tests/api/shader_test.cpp" line="152" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:05.604" classname="Api" />
    <testcase name="NullArgumentsAreRefused" file="/work/main/build/../tests/api/shader_test.cpp" line="161" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:05.604" classname="Api" />
    <testcase name="ACloneIsEqualAndIndependent" file="/work/main/build/../tests/api/shader_test.cpp" line="178" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:05.604" classname="Api" />
    <testcase name="AReflectionOutlivesItsShader" file="/work/main/build/../tests/api/shader_test.cpp" line="189" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:05.604" classname="Api" />
  </testsuite>
  <testsuite name="Stored" tests="4" failures="0" disabled="0" skipped="0" errors="0" time="0.012" timestamp="2026-12-29T10:38:05.604">
    <testcase name="TextAndBinaryOfEachReleaseOpenWhole" file="/work/main/build/../tests/api/stored_test.cpp" line="37" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:05.604" classname="Stored" />
    <testcase name="EachNameOfEachReleaseKeepsItsMeaning" file="/work/main/build/../tests/api/stored_test.cpp" line="45" status="run" result="completed" time="0.008" timestamp="2026-12-29T10:38:05.605" classname="Stored" />
    <testcase name="AnyChangedOrMissingByteIsNoticed" file="/work/main/build/../tests/api/stored_test.cpp" line="54" status="run" result="completed" time="0.003" timestamp="2026-12-29T10:38:05.614" classname="Stored" />
    <testcase name="WhatALaterReleaseAddsIsRefusedByName" file="/work/main/build/../tests/api/stored_test.cpp" line="69" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:05.617" classname="Stored" />
  </testsuite>
  <testsuite name="Walk" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0" timestamp="2026-12-29T10:38:05.617">
    <testcase name="IsEnoughToRunALoop" file="/work/main/build/../tests/api/walk_test.cpp" line="73" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:05.617" classname="Walk" />
    <testcase name="ReadsVariablesTypesAndFields" file="/work/main/build/../tests/api/walk_test.cpp" line="97" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:05.617" classname="Walk" />
    <testcase name="ReadsDerefsTexturesAndCalls" file="/work/main/build/../tests/api/walk_test.cpp" line="130" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:05.617" classname="Walk" />
  </testsuite>
</testsuites>
