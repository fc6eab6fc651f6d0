<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="28" failures="0" disabled="0" errors="0" time="2.368" timestamp="2026-12-29T10:38:05.818" name="AllTests">
  <testsuite name="Driver" tests="16" failures="0" disabled="0" skipped="0" errors="0" time="1.721" timestamp="2026-12-29T10:38:05.818">
    <testcase name="FillsUpdatesAndCopiesBuffers" file="/work/main/build/../tests/driver/command_test.cpp" line="22" status="run" result="completed" time="0.033" timestamp="2026-12-29T10:38:05.818" classname="Driver" />
    <testcase name="DispatchesFromABaseIndirectlyAndInASecondaryBuffer" file="/work/main/build/../tests/driver/command_test.cpp" line="41" status="run" result="completed" time="0.146" timestamp="2026-12-29T10:38:05.851" classname="Driver" />
    <testcase name="WaitsForEventsSemaphoresAndFences" file="/work/main/build/../tests/driver/command_test.cpp" line="73" status="run" result="completed" time="0.019" timestamp="2026-12-29T10:38:05.998" classname="Driver" />
    <testcase name="WritesTimestamps" file="/work/main/build/../tests/driver/command_test.cpp" line="108" status="run" result="completed" time="0.018" timestamp="2026-12-29T10:38:06.017" classname="Driver" />
    <testcase name="TakesDynamicOffsetsInOrderOfSetBindingAndElement" file="/work/main/build/../tests/driver/command_test.cpp" line="128" status="run" result="completed" time="0.146" timestamp="2026-12-29T10:38:06.036" classname="Driver" />
    <testcase name="UpdatesDescriptorsByTemplateAndByCopyAcrossBindings" file="/work/main/build/../tests/driver/command_test.cpp" line="149" status="run" result="completed" time="0.145" timestamp="2026-12-29T10:38:06.182" classname="Driver" />
    <testcase name="IndexesAVariableArrayThatIsUpdatedAfterItIsBound" file="/work/main/build/../tests/driver/command_test.cpp" line="178" status="run" result="completed" time="0.143" timestamp="2026-12-29T10:38:06.327" classname="Driver" />
    <testcase name="ReachesBuffersByAddress" file="/work/main/build/../tests/driver/command_test.cpp" line="225" status="run" result="completed" time="0.144" timestamp="2026-12-29T10:38:06.471" classname="Driver" />
    <testcase name="CopiesBoxesBetweenBuffersLayersAndSlices" file="/work/main/build/../tests/driver/command_test.cpp" line="249" status="run" result="completed" time="0.018" timestamp="2026-12-29T10:38:06.616" classname="Driver" />
    <testcase name="ViewsSomeLayersAndLevelsWithAnotherFormatAndASwizzle" file="/work/main/build/../tests/driver/command_test.cpp" line="274" status="run" result="completed" time="0.143" timestamp="2026-12-29T10:38:06.634" classname="Driver" />
    <testcase name="SamplesALinearImageWithAnImmutableSampler" file="/work/main/build/../tests/driver/command_test.cpp" line="303" status="run" result="completed" time="0.154" timestamp="2026-12-29T10:38:06.777" classname="Driver" />
    <testcase name="FetchesFromAMultisampledImage" file="/work/main/build/../tests/driver/command_test.cpp" line="341" status="run" result="completed" time="0.148" timestamp="2026-12-29T10:38:06.932" classname="Driver" />
    <testcase name="IsListedByVulkaninfo" file="/work/main/build/../tests/driver/device_test.cpp" line="25" status="run" result="completed" time="0.046" timestamp="2026-12-29T10:38:07.081" classname="Driver" />
    <testcase name="RunsRandomPrograms" file="/work/main/build/../tests/driver/device_test.cpp" line="70" status="run" result="completed" time="0.104" timestamp="2026-12-29T10:38:07.127" classname="Driver" />
    <testcase name="RunsScriptsOfItsExtensions" file="/work/main/build/../tests/driver/device_test.cpp" line="81" status="run" result="completed" time="0.152" timestamp="2026-12-29T10:38:07.232" classname="Driver" />
    <testcase name="RunsWithEachSubgroupSize" file="/work/main/build/../tests/driver/device_test.cpp" line="86" status="run" result="completed" time="0.154" timestamp="2026-12-29T10:38:07.385" classname="Driver" />
  </testsuite>
  <testsuite name="DriverAlone" tests="6" failures="0" disabled="0" skipped="0" errors="0" time="0.297" timestamp="2026-12-29T10:38:07.539">
    <testcase name="HasEveryCommandOfVulkan11" file="/work/main/build/../tests/driver/device_test.cpp" line="34" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:07.539" classname="DriverAlone" />
    <testcase name="RefusesFeaturesThatItLacks" file="/work/main/build/../tests/driver/device_test.cpp" line="47" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:07.542" classname="DriverAlone" />
    <testcase name="RunsTheHardScripts" file="/work/main/build/../tests/driver/device_test.cpp" line="84" status="run" result="completed" time="0.023" timestamp="2026-12-29T10:38:07.545" classname="DriverAlone" />
    <testcase name="RefusesAShaderWithAMessageAndGoesOn" file="/work/main/build/../tests/driver/device_test.cpp" line="97" status="run" result="completed" time="0.13" timestamp="2026-12-29T10:38:07.568" classname="DriverAlone" />
    <testcase name="RefusesGraphics" file="/work/main/build/../tests/driver/device_test.cpp" line="111" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:07.698" classname="DriverAlone" />
    <testcase name="IsLostInAnEndlessLoop" file="/work/main/build/../tests/driver/device_test.cpp" line="116" status="run" result="completed" time="0.136" timestamp="2026-12-29T10:38:07.701" classname="DriverAlone" />
  </testsuite>
  <testsuite name="Cache" tests="2" failures="0" disabled="0" skipped="0" errors="0" time="0.086" timestamp="2026-12-29T10:38:07.837">
    <testcase name="KeepsEachSpecialization" file="/work/main/build/../tests/driver/device_test.cpp" line="170" status="run" result="completed" time="0.026" timestamp="2026-12-29T10:38:07.837" classname="Cache" />
    <testcase name="CompilesAgainWhatIsDamaged" file="/work/main/build/../tests/driver/device_test.cpp" line="185" status="run" result="completed" time="0.059" timestamp="2026-12-29T10:38:07.864" classname="Cache" />
  </testsuite>
  <testsuite name="Glue" tests="4" failures="0" disabled="0" skipped="0" errors="0" time="0.262" timestamp="2026-12-29T10:38:07.924">
    <testcase name="TakesConstantsTheSubgroupSizeAndCodeFromTheStage" file="/work/main/build/../tests/driver/glue_test.cpp" line="93" status="run" result="completed" time="0.129" timestamp="2026-12-29T10:38:07.924" classname="Glue" />
    <testcase name="RefusesAWrongStage" file="/work/main/build/../tests/driver/glue_test.cpp" line="111" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:08.054" classname="Glue" />
    <testcase name="NumbersEachKindOfResourceAtAnyPhase" file="/work/main/build/../tests/driver/glue_test.cpp" line="124" status="run" result="completed" time="0.132" timestamp="2026-12-29T10:38:08.054" classname="Glue" />
    <testcase name="ChangesNothingIfTheLayoutLacksABinding" file="/work/main/build/../tests/driver/glue_test.cpp" line="173" status="run" result="completed" time="0" timestamp="2026-12-29T10:38:08.186" classname="Glue" />
  </testsuite>
</testsuites>
