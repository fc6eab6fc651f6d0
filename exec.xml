<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="48" failures="0" disabled="0" errors="0" time="0.661" timestamp="2026-12-29T10:38:04.061" name="AllTests">
  <testsuite name="Alu" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.488" timestamp="2026-12-29T10:38:04.061">
    <testcase name="EveryOperationGivesTheKnownResultsAtItsEdges" file="/work/main/build/../tests/exec/alu_test.cpp" line="193" status="run" result="completed" time="0.183" timestamp="2026-12-29T10:38:04.061" classname="Alu" />
    <testcase name="TheKernelsOfEachInstructionSetAgreeWithTheFolder" file="/work/main/build/../tests/exec/alu_test.cpp" line="257" status="run" result="completed" time="0.291" timestamp="2026-12-29T10:38:04.245" classname="Alu" />
    <testcase name="TranscendentalFunctionsAreWithinOneUnitInTheLastPlace" file="/work/main/build/../tests/exec/alu_test.cpp" line="282" status="run" result="completed" time="0.013" timestamp="2026-12-29T10:38:04.536" classname="Alu" />
  </testsuite>
  <testsuite name="Check" tests="11" failures="0" disabled="0" skipped="0" errors="0" time="0.001" timestamp="2026-12-29T10:38:04.550">
    <testcase name="FindsAnIndexPastItsArray" file="/work/main/build/../tests/exec/check_test.cpp" line="35" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.550" classname="Check" />
    <testcase name="FindsAnOffsetPastItsBuffer" file="/work/main/build/../tests/exec/check_test.cpp" line="43" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.550" classname="Check" />
    <testcase name="FindsABufferThatIsNotBound" file="/work/main/build/../tests/exec/check_test.cpp" line="49" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.550" classname="Check" />
    <testcase name="FindsAReadOfUninitializedMemory" file="/work/main/build/../tests/exec/check_test.cpp" line="56" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.550" classname="Check" />
    <testcase name="TakesAWriteOfOneComponentAsNoReadOfTheOthers" file="/work/main/build/../tests/exec/check_test.cpp" line="63" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.550" classname="Check" />
    <testcase name="NamesTheSourceLocation" file="/work/main/build/../tests/exec/check_test.cpp" line="79" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.551" classname="Check" />
    <testcase name="TakesAnInitializerAsAWrite" file="/work/main/build/../tests/exec/check_test.cpp" line="85" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.551" classname="Check" />
    <testcase name="FindsARaceOfEachKind" file="/work/main/build/../tests/exec/check_test.cpp" line="93" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.551" classname="Check" />
    <testcase name="TakesAtomicsAsNoRaceWithEachOther" file="/work/main/build/../tests/exec/check_test.cpp" line="102" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.551" classname="Check" />
    <testcase name="ASubgroupBarrierOrdersOnlyItsSubgroup" file="/work/main/build/../tests/exec/check_test.cpp" line="108" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.551" classname="Check" />
    <testcase name="FindsABarrierThatSomeInvocationsMiss" file="/work/main/build/../tests/exec/check_test.cpp" line="114" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.551" classname="Check" />
  </testsuite>
  <testsuite name="Trace" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0" timestamp="2026-12-29T10:38:04.551">
    <testcase name="ShowsWhatOneInvocationComputes" file="/work/main/build/../tests/exec/check_test.cpp" line="127" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.551" classname="Trace" />
  </testsuite>
  <testsuite name="Executor" tests="21" failures="0" disabled="0" skipped="0" errors="0" time="0.035" timestamp="2026-12-29T10:38:04.552">
    <testcase name="LanesKeepTheValuesWithWhichTheyLeftNestedLoops" file="/work/main/build/../tests/exec/executor_test.cpp" line="27" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.552" classname="Executor" />
    <testcase name="PhisOfALoopAreCopiedAllAtOnce" file="/work/main/build/../tests/exec/executor_test.cpp" line="45" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.552" classname="Executor" />
    <testcase name="RegistersKeepWhatEachLaneStoredInThem" file="/work/main/build/../tests/exec/executor_test.cpp" line="67" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.552" classname="Executor" />
    <testcase name="AHaltInACalleeEndsOnlyItsOwnInvocations" file="/work/main/build/../tests/exec/executor_test.cpp" line="84" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.552" classname="Executor" />
    <testcase name="AnEndlessLoopEndsAtTheStepLimit" file="/work/main/build/../tests/exec/executor_test.cpp" line="98" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.552" classname="Executor" />
    <testcase name="RefusesByNameWhatItCannotRun" file="/work/main/build/../tests/exec/executor_test.cpp" line="104" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.552" classname="Executor" />
    <testcase name="EachInstructionSetFollowsADivergentLoop" file="/work/main/build/../tests/exec/executor_test.cpp" line="114" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:04.552" classname="Executor" />
    <testcase name="WorkgroupsCountFromTheBaseAlongEachAxis" file="/work/main/build/../tests/exec/executor_test.cpp" line="148" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.555" classname="Executor" />
    <testcase name="AProductIsRoundedBeforeItIsAdded" file="/work/main/build/../tests/exec/executor_test.cpp" line="167" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.555" classname="Executor" />
    <testcase name="IgnoresAndKeepsTheCallersRoundingMode" file="/work/main/build/../tests/exec/executor_test.cpp" line="178" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.555" classname="Executor" />
    <testcase name="EachKindOfMemoryActsAsAnArrayOfBytesWithBounds" file="/work/main/build/../tests/exec/executor_test.cpp" line="264" status="run" result="completed" time="0.028" timestamp="2026-12-29T10:38:04.555" classname="Executor" />
    <testcase name="APlacedVariableIsTheMemoryAtItsOffset" file="/work/main/build/../tests/exec/executor_test.cpp" line="285" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.584" classname="Executor" />
    <testcase name="CopiesAsManyBytesAsEachInvocationSays" file="/work/main/build/../tests/exec/executor_test.cpp" line="295" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.584" classname="Executor" />
    <testcase name="AtomicsGiveTheOldValueAndLeaveTheNew" file="/work/main/build/../tests/exec/executor_test.cpp" line="306" status="run" result="completed" time="0.001" timestamp="2026-12-29T10:38:04.584" classname="Executor" />
    <testcase name="ThreadsRunEachWorkgroupOnceAndShareAtomics" file="/work/main/build/../tests/exec/executor_test.cpp" line="346" status="run" result="completed" time="0.001" timestamp="2026-12-29T10:38:04.585" classname="Executor" />
    <testcase name="AWorkgroupCanWaitForAnEarlierOne" file="/work/main/build/../tests/exec/executor_test.cpp" line="365" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.587" classname="Executor" />
    <testcase name="WorkgroupsThatRunTogetherHaveTheirOwnSharedMemory" file="/work/main/build/../tests/exec/executor_test.cpp" line="380" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.587" classname="Executor" />
    <testcase name="AccessOutsideABufferReadsZeroAndWritesNothing" file="/work/main/build/../tests/exec/executor_test.cpp" line="393" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.587" classname="Executor" />
    <testcase name="EachLanePicksItsElementOfADescriptorArray" file="/work/main/build/../tests/exec/executor_test.cpp" line="412" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.587" classname="Executor" />
    <testcase name="FollowsALinkedListThroughPhysicalPointers" file="/work/main/build/../tests/exec/executor_test.cpp" line="467" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.587" classname="Executor" />
    <testcase name="FollowsATreeAndStopsAtMemoryThatIsNotExposed" file="/work/main/build/../tests/exec/executor_test.cpp" line="477" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.587" classname="Executor" />
  </testsuite>
  <testsuite name="TexelFormat" tests="4" failures="0" disabled="0" skipped="0" errors="0" time="0.006" timestamp="2026-12-29T10:38:04.587">
    <testcase name="ConvertsBothWays" file="/work/main/build/../tests/exec/graphics/graphics_test.cpp" line="33" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.587" classname="TexelFormat" />
    <testcase name="ClampsAndRounds" file="/work/main/build/../tests/exec/graphics/graphics_test.cpp" line="61" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.587" classname="TexelFormat" />
    <testcase name="HasVulkansNumbersAndSizes" file="/work/main/build/../tests/exec/graphics/graphics_test.cpp" line="74" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.587" classname="TexelFormat" />
    <testcase name="EncodingWhatWasDecodedKeepsTheValue" file="/work/main/build/../tests/exec/graphics/graphics_test.cpp" line="86" status="run" result="completed" time="0.006" timestamp="2026-12-29T10:38:04.587" classname="TexelFormat" />
  </testsuite>
  <testsuite name="Triangle" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.002" timestamp="2026-12-29T10:38:04.594">
    <testcase name="AFanCoversEachPixelOnce" file="/work/main/build/../tests/exec/graphics/graphics_test.cpp" line="103" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:04.594" classname="Triangle" />
  </testsuite>
  <testsuite name="Subgroups" tests="6" failures="0" disabled="0" skipped="0" errors="0" time="0.126" timestamp="2026-12-29T10:38:04.596">
    <testcase name="KnowTheirPlace" file="/work/main/build/../tests/exec/subgroup_test.cpp" line="118" status="run" result="completed" time="0.01" timestamp="2026-12-29T10:38:04.596" classname="Subgroups" />
    <testcase name="Vote" file="/work/main/build/../tests/exec/subgroup_test.cpp" line="129" status="run" result="completed" time="0.018" timestamp="2026-12-29T10:38:04.607" classname="Subgroups" />
    <testcase name="CountBallots" file="/work/main/build/../tests/exec/subgroup_test.cpp" line="141" status="run" result="completed" time="0.018" timestamp="2026-12-29T10:38:04.625" classname="Subgroups" />
    <testcase name="Shuffle" file="/work/main/build/../tests/exec/subgroup_test.cpp" line="157" status="run" result="completed" time="0.034" timestamp="2026-12-29T10:38:04.644" classname="Subgroups" />
    <testcase name="ReduceAndScan" file="/work/main/build/../tests/exec/subgroup_test.cpp" line="179" status="run" result="completed" time="0.044" timestamp="2026-12-29T10:38:04.678" classname="Subgroups" />
    <testcase name="ReconvergeAfterALoopAndNotInsideIt" file="/work/main/build/../tests/exec/subgroup_test.cpp" line="201" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.722" classname="Subgroups" />
  </testsuite>
  <testsuite name="Derivatives" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0" timestamp="2026-12-29T10:38:04.722">
    <testcase name="ComputeShadersFormQuadsAsTheyAsk" file="/work/main/build/../tests/exec/subgroup_test.cpp" line="220" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.722" classname="Derivatives" />
  </testsuite>
</testsuites>
