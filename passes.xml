<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="26" failures="0" disabled="0" errors="0" time="4.511" timestamp="2026-12-29T10:38:00.788" name="AllTests">
  <testsuite name="Algebraic" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="2.489" timestamp="2026-12-29T10:38:00.788">
    <testcase name="BothSidesOfEachRuleAgree" file="/work/main/build/../tests/nir/passes/algebraic_test.cpp" line="249" status="run" result="completed" time="1.67" timestamp="2026-12-29T10:38:00.788" classname="Algebraic" />
    <testcase name="RulesRespectFlushingAndRounding" file="/work/main/build/../tests/nir/passes/algebraic_test.cpp" line="256" status="run" result="completed" time="0.803" timestamp="2026-12-29T10:38:02.459" classname="Algebraic" />
    <testcase name="AFlagStopsTheRulesThatWouldBreakIt" file="/work/main/build/../tests/nir/passes/algebraic_test.cpp" line="272" status="run" result="completed" time="0.015" timestamp="2026-12-29T10:38:03.262" classname="Algebraic" />
  </testsuite>
  <testsuite name="AluLowering" tests="7" failures="0" disabled="0" skipped="0" errors="0" time="0.481" timestamp="2026-12-29T10:38:03.278">
    <testcase name="Saturation" file="/work/main/build/../tests/nir/passes/alu_lowering_test.cpp" line="87" status="run" result="completed" time="0.028" timestamp="2026-12-29T10:38:03.278" classname="AluLowering" />
    <testcase name="SaturationComesBack" file="/work/main/build/../tests/nir/passes/alu_lowering_test.cpp" line="92" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:03.307" classname="AluLowering" />
    <testcase name="BitOperations" file="/work/main/build/../tests/nir/passes/alu_lowering_test.cpp" line="100" status="run" result="completed" time="0.024" timestamp="2026-12-29T10:38:03.307" classname="AluLowering" />
    <testcase name="ShiftCounts" file="/work/main/build/../tests/nir/passes/alu_lowering_test.cpp" line="104" status="run" result="completed" time="0.02" timestamp="2026-12-29T10:38:03.331" classname="AluLowering" />
    <testcase name="Int64" file="/work/main/build/../tests/nir/passes/alu_lowering_test.cpp" line="113" status="run" result="completed" time="0.058" timestamp="2026-12-29T10:38:03.352" classname="AluLowering" />
    <testcase name="Booleans" file="/work/main/build/../tests/nir/passes/alu_lowering_test.cpp" line="125" status="run" result="completed" time="0.078" timestamp="2026-12-29T10:38:03.410" classname="AluLowering" />
    <testcase name="Scalars" file="/work/main/build/../tests/nir/passes/alu_lowering_test.cpp" line="133" status="run" result="completed" time="0.271" timestamp="2026-12-29T10:38:03.488" classname="AluLowering" />
  </testsuite>
  <testsuite name="SharedMemoryBarriers" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0" timestamp="2026-12-29T10:38:03.759">
    <testcase name="PartAWriteFromAReadInOneBlock" file="/work/main/build/../tests/nir/passes/emulate/barrier_test.cpp" line="36" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:03.759" classname="SharedMemoryBarriers" />
    <testcase name="StandAroundADivergentBranchAndNotInIt" file="/work/main/build/../tests/nir/passes/emulate/barrier_test.cpp" line="43" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:03.760" classname="SharedMemoryBarriers" />
    <testcase name="PartTheTripsOfAUniformLoop" file="/work/main/build/../tests/nir/passes/emulate/barrier_test.cpp" line="55" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:03.760" classname="SharedMemoryBarriers" />
  </testsuite>
  <testsuite name="LowerTexelBuffer" tests="2" failures="0" disabled="0" skipped="0" errors="0" time="0.501" timestamp="2026-12-29T10:38:03.760">
    <testcase name="AgreesWithTheFormatTable" file="/work/main/build/../tests/nir/passes/emulate/images/texel_buffer_test.cpp" line="129" status="run" result="completed" time="0.501" timestamp="2026-12-29T10:38:03.760" classname="LowerTexelBuffer" />
    <testcase name="LeavesTheShaderAsItWasWhenItRefuses" file="/work/main/build/../tests/nir/passes/emulate/images/texel_buffer_test.cpp" line="146" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.262" classname="LowerTexelBuffer" />
  </testsuite>
  <testsuite name="LowerPacking" tests="4" failures="0" disabled="0" skipped="0" errors="0" time="0.381" timestamp="2026-12-29T10:38:04.262">
    <testcase name="UnpacksEveryCodeInEveryField" file="/work/main/build/../tests/nir/passes/emulate/packing_test.cpp" line="88" status="run" result="completed" time="0.152" timestamp="2026-12-29T10:38:04.262" classname="LowerPacking" />
    <testcase name="RoundsEachBoundaryToEven" file="/work/main/build/../tests/nir/passes/emulate/packing_test.cpp" line="103" status="run" result="completed" time="0.228" timestamp="2026-12-29T10:38:04.414" classname="LowerPacking" />
    <testcase name="NanStaysNanInAHalf" file="/work/main/build/../tests/nir/passes/emulate/packing_test.cpp" line="117" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.643" classname="LowerPacking" />
    <testcase name="NanIsTheLowerBoundElsewhere" file="/work/main/build/../tests/nir/passes/emulate/packing_test.cpp" line="128" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:04.643" classname="LowerPacking" />
  </testsuite>
  <testsuite name="TessellationInMemory" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.656" timestamp="2026-12-29T10:38:04.644">
    <testcase name="ControlAndEvaluationShadersAgreeOnEverySlot" file="/work/main/build/../tests/nir/passes/emulate/tessellation_test.cpp" line="103" status="run" result="completed" time="0.26" timestamp="2026-12-29T10:38:04.644" classname="TessellationInMemory" />
    <testcase name="VertexAndControlShadersAgreeOnEverySlot" file="/work/main/build/../tests/nir/passes/emulate/tessellation_test.cpp" line="125" status="run" result="completed" time="0.261" timestamp="2026-12-29T10:38:04.905" classname="TessellationInMemory" />
    <testcase name="LeavesTheShaderAsItWasWhenALocationHasNoRoom" file="/work/main/build/../tests/nir/passes/emulate/tessellation_test.cpp" line="141" status="run" result="completed" time="0.133" timestamp="2026-12-29T10:38:05.166" classname="TessellationInMemory" />
  </testsuite>
  <testsuite name="Registry" tests="4" failures="0" disabled="0" skipped="0" errors="0" time="0" timestamp="2026-12-29T10:38:05.300">
    <testcase name="RefusesAMistakeByNameBeforeAnythingRuns" file="/work/main/build/../tests/nir/passes/registry_test.cpp" line="38" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:05.300" classname="Registry" />
    <testcase name="ReportsEachPassAndWhetherItChangedTheShader" file="/work/main/build/../tests/nir/passes/registry_test.cpp" line="45" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:05.300" classname="Registry" />
    <testcase name="ReportsThePassesOfAPipelineByTheirOwnNames" file="/work/main/build/../tests/nir/passes/registry_test.cpp" line="51" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:05.300" classname="Registry" />
    <testcase name="GivesOptionsToTheirPass" file="/work/main/build/../tests/nir/passes/registry_test.cpp" line="59" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:05.300" classname="Registry" />
  </testsuite>
</testsuites>
