<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="212" failures="0" disabled="0" errors="0" time="9.896" timestamp="2026-12-29T21:29:24.693" name="AllTests">
  <testsuite name="tests/nir/passes/emulate/images/lower_cube_to_array.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.013" timestamp="2026-12-29T21:29:24.693">
    <testcase name="all" file="tests/nir/passes/emulate/images/lower_cube_to_array.nir" line="1" status="run" result="completed" time="0.013" timestamp="2026-12-29T21:29:24.693" classname="tests/nir/passes/emulate/images/lower_cube_to_array.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/emulate/images/lower_formats.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.033" timestamp="2026-12-29T21:29:24.707">
    <testcase name="all" file="tests/nir/passes/emulate/images/lower_formats.nir" line="1" status="run" result="completed" time="0.033" timestamp="2026-12-29T21:29:24.707" classname="tests/nir/passes/emulate/images/lower_formats.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/emulate/images/lower_gathers.nir" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.036" timestamp="2026-12-29T21:29:24.740">
    <testcase name="one offset" file="tests/nir/passes/emulate/images/lower_gathers.nir" line="11" status="run" result="completed" time="0.012" timestamp="2026-12-29T21:29:24.740" classname="tests/nir/passes/emulate/images/lower_gathers.nir" />
    <testcase name="four offsets" file="tests/nir/passes/emulate/images/lower_gathers.nir" line="22" status="run" result="completed" time="0.015" timestamp="2026-12-29T21:29:24.753" classname="tests/nir/passes/emulate/images/lower_gathers.nir" />
    <testcase name="a level of detail" file="tests/nir/passes/emulate/images/lower_gathers.nir" line="33" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:24.768" classname="tests/nir/passes/emulate/images/lower_gathers.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/emulate/images/lower_texel_buffer.nir" tests="2" failures="0" disabled="0" skipped="0" errors="0" time="0.041" timestamp="2026-12-29T21:29:24.776">
    <testcase name="a fetch" file="tests/nir/passes/emulate/images/lower_texel_buffer.nir" line="9" status="run" result="completed" time="0.031" timestamp="2026-12-29T21:29:24.776" classname="tests/nir/passes/emulate/images/lower_texel_buffer.nir" />
    <testcase name="passed to a function" file="tests/nir/passes/emulate/images/lower_texel_buffer.nir" line="32" status="run" result="completed" time="0.009" timestamp="2026-12-29T21:29:24.808" classname="tests/nir/passes/emulate/images/lower_texel_buffer.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/emulate/insert_shared_memory_barriers.nir" tests="4" failures="0" disabled="0" skipped="0" errors="0" time="0.028" timestamp="2026-12-29T21:29:24.817">
    <testcase name="different variables need none" file="tests/nir/passes/emulate/insert_shared_memory_barriers.nir" line="1" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:29:24.817" classname="tests/nir/passes/emulate/insert_shared_memory_barriers.nir" />
    <testcase name="the shader&apos;s own is enough" file="tests/nir/passes/emulate/insert_shared_memory_barriers.nir" line="1" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:29:24.824" classname="tests/nir/passes/emulate/insert_shared_memory_barriers.nir" />
    <testcase name="one goes into a uniform branch" file="tests/nir/passes/emulate/insert_shared_memory_barriers.nir" line="1" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:29:24.832" classname="tests/nir/passes/emulate/insert_shared_memory_barriers.nir" />
    <testcase name="none goes into a divergent branch" file="tests/nir/passes/emulate/insert_shared_memory_barriers.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:24.839" classname="tests/nir/passes/emulate/insert_shared_memory_barriers.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/emulate/lower_packing.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.035" timestamp="2026-12-29T21:29:24.846">
    <testcase name="all" file="tests/nir/passes/emulate/lower_packing.nir" line="8" status="run" result="completed" time="0.035" timestamp="2026-12-29T21:29:24.846" classname="tests/nir/passes/emulate/lower_packing.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/emulate/opt_saturate.nir" tests="4" failures="0" disabled="0" skipped="0" errors="0" time="0.028" timestamp="2026-12-29T21:29:24.881">
    <testcase name="a max and then a min" file="tests/nir/passes/emulate/opt_saturate.nir" line="1" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:29:24.881" classname="tests/nir/passes/emulate/opt_saturate.nir" />
    <testcase name="a min that comes first would turn NaN into one" file="tests/nir/passes/emulate/opt_saturate.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:29:24.890" classname="tests/nir/passes/emulate/opt_saturate.nir" />
    <testcase name="unless the shader does not care" file="tests/nir/passes/emulate/opt_saturate.nir" line="1" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:29:24.893" classname="tests/nir/passes/emulate/opt_saturate.nir" />
    <testcase name="other bounds" file="tests/nir/passes/emulate/opt_saturate.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:24.901" classname="tests/nir/passes/emulate/opt_saturate.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/inline/handles.spvasm" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.012" timestamp="2026-12-29T21:29:24.909">
    <testcase name="all" file="tests/nir/passes/inline/handles.spvasm" line="2" status="run" result="completed" time="0.012" timestamp="2026-12-29T21:29:24.909" classname="tests/nir/passes/inline/handles.spvasm" />
  </testsuite>
  <testsuite name="tests/nir/passes/inline/inline_functions.nir" tests="5" failures="0" disabled="0" skipped="0" errors="0" time="0.047" timestamp="2026-12-29T21:29:24.922">
    <testcase name="each call gets its arguments and its own locals, at any depth" file="tests/nir/passes/inline/inline_functions.nir" line="1" status="run" result="completed" time="0.01" timestamp="2026-12-29T21:29:24.922" classname="tests/nir/passes/inline/inline_functions.nir" />
    <testcase name="a call of a function without a body stays" file="tests/nir/passes/inline/inline_functions.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:24.933" classname="tests/nir/passes/inline/inline_functions.nir" />
    <testcase name="a body that ends in a halt leaves the caller&apos;s code in place" file="tests/nir/passes/inline/inline_functions.nir" line="1" status="run" result="completed" time="0.009" timestamp="2026-12-29T21:29:24.940" classname="tests/nir/passes/inline/inline_functions.nir" />
    <testcase name="recursion is refused" file="tests/nir/passes/inline/inline_functions.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:24.950" classname="tests/nir/passes/inline/inline_functions.nir" />
    <testcase name="calls that multiply by eight at each of eight levels are past the limit" file="tests/nir/passes/inline/inline_functions.nir" line="1" status="run" result="completed" time="0.012" timestamp="2026-12-29T21:29:24.957" classname="tests/nir/passes/inline/inline_functions.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/inline/lower_returns.nir" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.028" timestamp="2026-12-29T21:29:24.969">
    <testcase name="what follows an early return goes into the other branch" file="tests/nir/passes/inline/lower_returns.nir" line="1" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:29:24.969" classname="tests/nir/passes/inline/lower_returns.nir" />
    <testcase name="a return in the middle of a nested if breaks from a loop of one trip" file="tests/nir/passes/inline/lower_returns.nir" line="1" status="run" result="completed" time="0.009" timestamp="2026-12-29T21:29:24.976" classname="tests/nir/passes/inline/lower_returns.nir" />
    <testcase name="a flag carries a return out of loops, whose phis and values stay valid" file="tests/nir/passes/inline/lower_returns.nir" line="1" status="run" result="completed" time="0.012" timestamp="2026-12-29T21:29:24.986" classname="tests/nir/passes/inline/lower_returns.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/inline/pipeline.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.011" timestamp="2026-12-29T21:29:24.998">
    <testcase name="all" file="tests/nir/passes/inline/pipeline.nir" line="2" status="run" result="completed" time="0.011" timestamp="2026-12-29T21:29:24.998" classname="tests/nir/passes/inline/pipeline.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/inline/remove_non_entrypoints.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.003" timestamp="2026-12-29T21:29:25.010">
    <testcase name="all" file="tests/nir/passes/inline/remove_non_entrypoints.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:29:25.010" classname="tests/nir/passes/inline/remove_non_entrypoints.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/lower/loops.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.038" timestamp="2026-12-29T21:29:25.013">
    <testcase name="all" file="tests/nir/passes/lower/loops.nir" line="20" status="run" result="completed" time="0.038" timestamp="2026-12-29T21:29:25.013" classname="tests/nir/passes/lower/loops.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/lower/lower_compute_system_values.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.006" timestamp="2026-12-29T21:29:25.051">
    <testcase name="all" file="tests/nir/passes/lower/lower_compute_system_values.nir" line="7" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:29:25.051" classname="tests/nir/passes/lower/lower_compute_system_values.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/lower/lower_explicit_io.nir" tests="5" failures="0" disabled="0" skipped="0" errors="0" time="0.029" timestamp="2026-12-29T21:29:25.058">
    <testcase name="shared variables get a layout and a place" file="tests/nir/passes/lower/lower_explicit_io.nir" line="15" status="run" result="completed" time="0.013" timestamp="2026-12-29T21:29:25.058" classname="tests/nir/passes/lower/lower_explicit_io.nir" />
    <testcase name="a local array becomes scratch memory" file="tests/nir/passes/lower/lower_explicit_io.nir" line="34" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:29:25.071" classname="tests/nir/passes/lower/lower_explicit_io.nir" />
    <testcase name="an index and an offset" file="tests/nir/passes/lower/lower_explicit_io.nir" line="46" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:29:25.074" classname="tests/nir/passes/lower/lower_explicit_io.nir" />
    <testcase name="a global address" file="tests/nir/passes/lower/lower_explicit_io.nir" line="61" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:29:25.080" classname="tests/nir/passes/lower/lower_explicit_io.nir" />
    <testcase name="a bounded global address" file="tests/nir/passes/lower/lower_explicit_io.nir" line="72" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:29:25.084" classname="tests/nir/passes/lower/lower_explicit_io.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/lower/lower_indirect_derefs.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.012" timestamp="2026-12-29T21:29:25.087">
    <testcase name="all" file="tests/nir/passes/lower/lower_indirect_derefs.nir" line="10" status="run" result="completed" time="0.012" timestamp="2026-12-29T21:29:25.087" classname="tests/nir/passes/lower/lower_indirect_derefs.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/lower/lower_io.glsl" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.33" timestamp="2026-12-29T21:29:25.099">
    <testcase name="all" file="tests/nir/passes/lower/lower_io.glsl" line="11" status="run" result="completed" time="0.33" timestamp="2026-12-29T21:29:25.099" classname="tests/nir/passes/lower/lower_io.glsl" />
  </testsuite>
  <testsuite name="tests/nir/passes/lower/lower_mem_access_bit_sizes.nir" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.022" timestamp="2026-12-29T21:29:25.430">
    <testcase name="wide components are split" file="tests/nir/passes/lower/lower_mem_access_bit_sizes.nir" line="7" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:29:25.430" classname="tests/nir/passes/lower/lower_mem_access_bit_sizes.nir" />
    <testcase name="a write mask with a hole gives two stores" file="tests/nir/passes/lower/lower_mem_access_bit_sizes.nir" line="16" status="run" result="completed" time="0.005" timestamp="2026-12-29T21:29:25.436" classname="tests/nir/passes/lower/lower_mem_access_bit_sizes.nir" />
    <testcase name="a byte changes its word by atomics" file="tests/nir/passes/lower/lower_mem_access_bit_sizes.nir" line="23" status="run" result="completed" time="0.011" timestamp="2026-12-29T21:29:25.442" classname="tests/nir/passes/lower/lower_mem_access_bit_sizes.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/lower/non_uniform_access.nir" tests="2" failures="0" disabled="0" skipped="0" errors="0" time="0.02" timestamp="2026-12-29T21:29:25.453">
    <testcase name="an index that differs" file="tests/nir/passes/lower/non_uniform_access.nir" line="9" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:29:25.453" classname="tests/nir/passes/lower/non_uniform_access.nir" />
    <testcase name="an index that a subgroup shares" file="tests/nir/passes/lower/non_uniform_access.nir" line="24" status="run" result="completed" time="0.012" timestamp="2026-12-29T21:29:25.461" classname="tests/nir/passes/lower/non_uniform_access.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/lower/opt_uniform_subgroup.nir" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.013" timestamp="2026-12-29T21:29:25.474">
    <testcase name="arithmetic" file="tests/nir/passes/lower/opt_uniform_subgroup.nir" line="2" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:29:25.474" classname="tests/nir/passes/lower/opt_uniform_subgroup.nir" />
    <testcase name="a phi after a divergent branch" file="tests/nir/passes/lower/opt_uniform_subgroup.nir" line="2" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:29:25.477" classname="tests/nir/passes/lower/opt_uniform_subgroup.nir" />
    <testcase name="a counter is uniform in its loop, and not after a divergent exit" file="tests/nir/passes/lower/opt_uniform_subgroup.nir" line="2" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:25.480" classname="tests/nir/passes/lower/opt_uniform_subgroup.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/lower_continue_constructs.nir" tests="5" failures="0" disabled="0" skipped="0" errors="0" time="0.03" timestamp="2026-12-29T21:29:25.487">
    <testcase name="a region that only the body&apos;s end reaches stays where it is" file="tests/nir/passes/lower_continue_constructs.nir" line="1" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:29:25.487" classname="tests/nir/passes/lower_continue_constructs.nir" />
    <testcase name="a region with one continue moves to it" file="tests/nir/passes/lower_continue_constructs.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:29:25.494" classname="tests/nir/passes/lower_continue_constructs.nir" />
    <testcase name="a region of phis alone hands their sources to the header" file="tests/nir/passes/lower_continue_constructs.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:25.497" classname="tests/nir/passes/lower_continue_constructs.nir" />
    <testcase name="an unreachable region is dropped" file="tests/nir/passes/lower_continue_constructs.nir" line="1" status="run" result="completed" time="0.005" timestamp="2026-12-29T21:29:25.504" classname="tests/nir/passes/lower_continue_constructs.nir" />
    <testcase name="a region with two ways in moves to the head, where the index gets a phi and the deref none" file="tests/nir/passes/lower_continue_constructs.nir" line="1" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:29:25.509" classname="tests/nir/passes/lower_continue_constructs.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_algebraic.nir" tests="5" failures="0" disabled="0" skipped="0" errors="0" time="0.027" timestamp="2026-12-29T21:29:25.518">
    <testcase name="swizzles compose through a pattern" file="tests/nir/passes/optimize/opt_algebraic.nir" line="11" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:29:25.518" classname="tests/nir/passes/optimize/opt_algebraic.nir" />
    <testcase name="a constant must fit in each component that is read" file="tests/nir/passes/optimize/opt_algebraic.nir" line="21" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:29:25.521" classname="tests/nir/passes/optimize/opt_algebraic.nir" />
    <testcase name="flags keep signed zeros and NaNs" file="tests/nir/passes/optimize/opt_algebraic.nir" line="33" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:29:25.525" classname="tests/nir/passes/optimize/opt_algebraic.nir" />
    <testcase name="a mode counts at its own width alone" file="tests/nir/passes/optimize/opt_algebraic.nir" line="47" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:29:25.529" classname="tests/nir/passes/optimize/opt_algebraic.nir" />
    <testcase name="what a target lacks is lowered, step by step, and never made" file="tests/nir/passes/optimize/opt_algebraic.nir" line="61" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:25.538" classname="tests/nir/passes/optimize/opt_algebraic.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_combine_stores.nir" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.017" timestamp="2026-12-29T21:29:25.546">
    <testcase name="stores that make up a vector become one" file="tests/nir/passes/optimize/opt_combine_stores.nir" line="1" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:29:25.546" classname="tests/nir/passes/optimize/opt_combine_stores.nir" />
    <testcase name="no store moves past one that may overwrite it" file="tests/nir/passes/optimize/opt_combine_stores.nir" line="1" status="run" result="completed" time="0.005" timestamp="2026-12-29T21:29:25.550" classname="tests/nir/passes/optimize/opt_combine_stores.nir" />
    <testcase name="nor past a reader" file="tests/nir/passes/optimize/opt_combine_stores.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:25.555" classname="tests/nir/passes/optimize/opt_combine_stores.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_constant_folding.nir" tests="4" failures="0" disabled="0" skipped="0" errors="0" time="0.018" timestamp="2026-12-29T21:29:25.563">
    <testcase name="a construct of constants becomes one constant" file="tests/nir/passes/optimize/opt_constant_folding.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:29:25.563" classname="tests/nir/passes/optimize/opt_constant_folding.nir" />
    <testcase name="the shader&apos;s denormal mode is followed" file="tests/nir/passes/optimize/opt_constant_folding.nir" line="1" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:29:25.566" classname="tests/nir/passes/optimize/opt_constant_folding.nir" />
    <testcase name="constant memory and constant conditions" file="tests/nir/passes/optimize/opt_constant_folding.nir" line="1" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:29:25.572" classname="tests/nir/passes/optimize/opt_constant_folding.nir" />
    <testcase name="a bias and an offset of zero go, and a constant is the same in every invocation" file="tests/nir/passes/optimize/opt_constant_folding.nir" line="1" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:29:25.577" classname="tests/nir/passes/optimize/opt_constant_folding.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_copy_prop.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.003" timestamp="2026-12-29T21:29:25.582">
    <testcase name="all" file="tests/nir/passes/optimize/opt_copy_prop.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:29:25.582" classname="tests/nir/passes/optimize/opt_copy_prop.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_copy_prop_vars.nir" tests="5" failures="0" disabled="0" skipped="0" errors="0" time="0.026" timestamp="2026-12-29T21:29:25.586">
    <testcase name="a store to another element or variable changes nothing, and one that may alias does" file="tests/nir/passes/optimize/opt_copy_prop_vars.nir" line="1" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:29:25.586" classname="tests/nir/passes/optimize/opt_copy_prop_vars.nir" />
    <testcase name="barriers, calls, atomics, casts, and volatile and coherent loads all read memory anew" file="tests/nir/passes/optimize/opt_copy_prop_vars.nir" line="1" status="run" result="completed" time="0.005" timestamp="2026-12-29T21:29:25.592" classname="tests/nir/passes/optimize/opt_copy_prop_vars.nir" />
    <testcase name="a loop that writes reads anew, and one that does not write need not" file="tests/nir/passes/optimize/opt_copy_prop_vars.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:29:25.598" classname="tests/nir/passes/optimize/opt_copy_prop_vars.nir" />
    <testcase name="what one branch stores is not known after the if" file="tests/nir/passes/optimize/opt_copy_prop_vars.nir" line="1" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:29:25.601" classname="tests/nir/passes/optimize/opt_copy_prop_vars.nir" />
    <testcase name="bytes of one buffer are told apart by offset, and another buffer may be the same one" file="tests/nir/passes/optimize/opt_copy_prop_vars.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:25.605" classname="tests/nir/passes/optimize/opt_copy_prop_vars.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_cse.nir" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.016" timestamp="2026-12-29T21:29:25.613">
    <testcase name="operands may commute, and the stricter flags stay" file="tests/nir/passes/optimize/opt_cse.nir" line="1" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:29:25.613" classname="tests/nir/passes/optimize/opt_cse.nir" />
    <testcase name="only a value that dominates is shared" file="tests/nir/passes/optimize/opt_cse.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:25.618" classname="tests/nir/passes/optimize/opt_cse.nir" />
    <testcase name="reads of what may change, and subgroup operations, stay apart" file="tests/nir/passes/optimize/opt_cse.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:29:25.626" classname="tests/nir/passes/optimize/opt_cse.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_dce.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.009" timestamp="2026-12-29T21:29:25.629">
    <testcase name="all" file="tests/nir/passes/optimize/opt_dce.nir" line="1" status="run" result="completed" time="0.009" timestamp="2026-12-29T21:29:25.629" classname="tests/nir/passes/optimize/opt_dce.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_dead_cf.nir" tests="4" failures="0" disabled="0" skipped="0" errors="0" time="0.025" timestamp="2026-12-29T21:29:25.638">
    <testcase name="a break that is always taken leaves a loop of one trip, and then none" file="tests/nir/passes/optimize/opt_dead_cf.nir" line="1" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:29:25.638" classname="tests/nir/passes/optimize/opt_dead_cf.nir" />
    <testcase name="a loop without effect goes, with its phis" file="tests/nir/passes/optimize/opt_dead_cf.nir" line="1" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:29:25.646" classname="tests/nir/passes/optimize/opt_dead_cf.nir" />
    <testcase name="a loop that waits for memory, and one that never ends, stay" file="tests/nir/passes/optimize/opt_dead_cf.nir" line="1" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:29:25.652" classname="tests/nir/passes/optimize/opt_dead_cf.nir" />
    <testcase name="code after two jumps goes" file="tests/nir/passes/optimize/opt_dead_cf.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:29:25.660" classname="tests/nir/passes/optimize/opt_dead_cf.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_dead_write_vars.nir" tests="2" failures="0" disabled="0" skipped="0" errors="0" time="0.014" timestamp="2026-12-29T21:29:25.663">
    <testcase name="a store goes once all its components are overwritten" file="tests/nir/passes/optimize/opt_dead_write_vars.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:25.663" classname="tests/nir/passes/optimize/opt_dead_write_vars.nir" />
    <testcase name="a load, an emitted vertex and volatile each keep a store" file="tests/nir/passes/optimize/opt_dead_write_vars.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:25.671" classname="tests/nir/passes/optimize/opt_dead_write_vars.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_deref.nir" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.015" timestamp="2026-12-29T21:29:25.678">
    <testcase name="a generic pointer learns its memory, and pointer arithmetic becomes an index" file="tests/nir/passes/optimize/opt_deref.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:29:25.678" classname="tests/nir/passes/optimize/opt_deref.nir" />
    <testcase name="a cast that changes the step, the type or the alignment stays" file="tests/nir/passes/optimize/opt_deref.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:25.681" classname="tests/nir/passes/optimize/opt_deref.nir" />
    <testcase name="a step that may leave its row stays a step" file="tests/nir/passes/optimize/opt_deref.nir" line="1" status="run" result="completed" time="0.005" timestamp="2026-12-29T21:29:25.688" classname="tests/nir/passes/optimize/opt_deref.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_if.nir" tests="2" failures="0" disabled="0" skipped="0" errors="0" time="0.011" timestamp="2026-12-29T21:29:25.694">
    <testcase name="a negation swaps the branches, in which the condition is then known" file="tests/nir/passes/optimize/opt_if.nir" line="1" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:29:25.694" classname="tests/nir/passes/optimize/opt_if.nir" />
    <testcase name="a phi of true and false is the condition" file="tests/nir/passes/optimize/opt_if.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:29:25.702" classname="tests/nir/passes/optimize/opt_if.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_peephole_select.nir" tests="2" failures="0" disabled="0" skipped="0" errors="0" time="0.012" timestamp="2026-12-29T21:29:25.705">
    <testcase name="nested small ifs become selects" file="tests/nir/passes/optimize/opt_peephole_select.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:25.705" classname="tests/nir/passes/optimize/opt_peephole_select.nir" />
    <testcase name="a load, a costly operation and a hint each keep the if" file="tests/nir/passes/optimize/opt_peephole_select.nir" line="1" status="run" result="completed" time="0.005" timestamp="2026-12-29T21:29:25.712" classname="tests/nir/passes/optimize/opt_peephole_select.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_remove_phis.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.008" timestamp="2026-12-29T21:29:25.718">
    <testcase name="all" file="tests/nir/passes/optimize/opt_remove_phis.nir" line="1" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:29:25.718" classname="tests/nir/passes/optimize/opt_remove_phis.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/rematerialize_derefs.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.007" timestamp="2026-12-29T21:29:25.726">
    <testcase name="all" file="tests/nir/passes/rematerialize_derefs.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:25.726" classname="tests/nir/passes/rematerialize_derefs.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/variables/lower_global_vars_to_local.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.004" timestamp="2026-12-29T21:29:25.733">
    <testcase name="all" file="tests/nir/passes/variables/lower_global_vars_to_local.nir" line="1" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:29:25.733" classname="tests/nir/passes/variables/lower_global_vars_to_local.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/variables/lower_variable_initializers.nir" tests="2" failures="0" disabled="0" skipped="0" errors="0" time="0.012" timestamp="2026-12-29T21:29:25.737">
    <testcase name="temporaries and outputs are stored, and constant memory keeps its initializer" file="tests/nir/passes/variables/lower_variable_initializers.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:25.737" classname="tests/nir/passes/variables/lower_variable_initializers.nir" />
    <testcase name="a long array of zeros is filled by a loop" file="tests/nir/passes/variables/lower_variable_initializers.nir" line="1" status="run" result="completed" time="0.005" timestamp="2026-12-29T21:29:25.745" classname="tests/nir/passes/variables/lower_variable_initializers.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/variables/lower_vars_to_ssa.nir" tests="5" failures="0" disabled="0" skipped="0" errors="0" time="0.03" timestamp="2026-12-29T21:29:25.750">
    <testcase name="only the phis that a load needs are made" file="tests/nir/passes/variables/lower_vars_to_ssa.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:29:25.750" classname="tests/nir/passes/variables/lower_vars_to_ssa.nir" />
    <testcase name="a store to some components keeps the others" file="tests/nir/passes/variables/lower_vars_to_ssa.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:25.754" classname="tests/nir/passes/variables/lower_vars_to_ssa.nir" />
    <testcase name="a variable index holds its own array in memory, and no more" file="tests/nir/passes/variables/lower_vars_to_ssa.nir" line="1" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:29:25.761" classname="tests/nir/passes/variables/lower_vars_to_ssa.nir" />
    <testcase name="an address that escapes holds the whole variable, and a volatile access its leaf" file="tests/nir/passes/variables/lower_vars_to_ssa.nir" line="1" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:29:25.770" classname="tests/nir/passes/variables/lower_vars_to_ssa.nir" />
    <testcase name="a copy from memory becomes loads" file="tests/nir/passes/variables/lower_vars_to_ssa.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:29:25.776" classname="tests/nir/passes/variables/lower_vars_to_ssa.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/variables/remove_dead_variables.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.017" timestamp="2026-12-29T21:29:25.780">
    <testcase name="all" file="tests/nir/passes/variables/remove_dead_variables.nir" line="16" status="run" result="completed" time="0.017" timestamp="2026-12-29T21:29:25.780" classname="tests/nir/passes/variables/remove_dead_variables.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/variables/split_variables.nir" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.018" timestamp="2026-12-29T21:29:25.798">
    <testcase name="an array of nested structs becomes an array for each used member" file="tests/nir/passes/variables/split_variables.nir" line="20" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:29:25.798" classname="tests/nir/passes/variables/split_variables.nir" />
    <testcase name="a struct whose address escapes stays whole" file="tests/nir/passes/variables/split_variables.nir" line="33" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:25.804" classname="tests/nir/passes/variables/split_variables.nir" />
    <testcase name="only the levels of an array with constant indices are split" file="tests/nir/passes/variables/split_variables.nir" line="45" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:29:25.812" classname="tests/nir/passes/variables/split_variables.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/variables/var_copies.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.012" timestamp="2026-12-29T21:29:25.816">
    <testcase name="all" file="tests/nir/passes/variables/var_copies.nir" line="13" status="run" result="completed" time="0.012" timestamp="2026-12-29T21:29:25.816" classname="tests/nir/passes/variables/var_copies.nir" />
  </testsuite>
  <testsuite name="tests/nir/text/declarations.nir" tests="8" failures="0" disabled="0" skipped="0" errors="0" time="0.055" timestamp="2026-12-29T21:29:25.829">
    <testcase name="header" file="tests/nir/text/declarations.nir" line="1" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:29:25.829" classname="tests/nir/text/declarations.nir" />
    <testcase name="layouts" file="tests/nir/text/declarations.nir" line="1" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:29:25.838" classname="tests/nir/text/declarations.nir" />
    <testcase name="opaque types" file="tests/nir/text/declarations.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:25.842" classname="tests/nir/text/declarations.nir" />
    <testcase name="odd and repeated names" file="tests/nir/text/declarations.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:29:25.850" classname="tests/nir/text/declarations.nir" />
    <testcase name="interface block" file="tests/nir/text/declarations.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:25.854" classname="tests/nir/text/declarations.nir" />
    <testcase name="initializers keep their bits" file="tests/nir/text/declarations.nir" line="1" status="run" result="completed" time="0.009" timestamp="2026-12-29T21:29:25.861" classname="tests/nir/text/declarations.nir" />
    <testcase name="a large constant is written once" file="tests/nir/text/declarations.nir" line="1" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:29:25.870" classname="tests/nir/text/declarations.nir" />
    <testcase name="functions" file="tests/nir/text/declarations.nir" line="1" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:29:25.876" classname="tests/nir/text/declarations.nir" />
  </testsuite>
  <testsuite name="tests/nir/text/errors.nir" tests="19" failures="0" disabled="0" skipped="0" errors="0" time="0.121" timestamp="2026-12-29T21:29:25.884">
    <testcase name="nothing but comments" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:29:25.884" classname="tests/nir/text/errors.nir" />
    <testcase name="the place is given" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:29:25.893" classname="tests/nir/text/errors.nir" />
    <testcase name="a short line is blamed, and not the next" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:29:25.900" classname="tests/nir/text/errors.nir" />
    <testcase name="the validator&apos;s findings have a place too" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:29:25.904" classname="tests/nir/text/errors.nir" />
    <testcase name="cut short" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:29:25.907" classname="tests/nir/text/errors.nir" />
    <testcase name="use before definition" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.005" timestamp="2026-12-29T21:29:25.916" classname="tests/nir/text/errors.nir" />
    <testcase name="defined twice" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:29:25.921" classname="tests/nir/text/errors.nir" />
    <testcase name="impossible shape" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:25.928" classname="tests/nir/text/errors.nir" />
    <testcase name="constant too wide" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:29:25.936" classname="tests/nir/text/errors.nir" />
    <testcase name="swizzle out of range" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:29:25.944" classname="tests/nir/text/errors.nir" />
    <testcase name="code after a jump" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:29:25.948" classname="tests/nir/text/errors.nir" />
    <testcase name="else of a loop" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:29:25.952" classname="tests/nir/text/errors.nir" />
    <testcase name="unknown label" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:29:25.960" classname="tests/nir/text/errors.nir" />
    <testcase name="wrong number of sources" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:29:25.964" classname="tests/nir/text/errors.nir" />
    <testcase name="unknown index" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.009" timestamp="2026-12-29T21:29:25.972" classname="tests/nir/text/errors.nir" />
    <testcase name="element of a scalar" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:29:25.981" classname="tests/nir/text/errors.nir" />
    <testcase name="unknown type" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:29:25.988" classname="tests/nir/text/errors.nir" />
    <testcase name="unterminated string" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.005" timestamp="2026-12-29T21:29:25.992" classname="tests/nir/text/errors.nir" />
    <testcase name="initializer too short" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:29:25.997" classname="tests/nir/text/errors.nir" />
  </testsuite>
  <testsuite name="tests/nir/text/instructions.nir" tests="5" failures="0" disabled="0" skipped="0" errors="0" time="0.032" timestamp="2026-12-29T21:29:26.005">
    <testcase name="constants" file="tests/nir/text/instructions.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:26.005" classname="tests/nir/text/instructions.nir" />
    <testcase name="swizzles and flags" file="tests/nir/text/instructions.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:29:26.013" classname="tests/nir/text/instructions.nir" />
    <testcase name="derefs and intrinsics" file="tests/nir/text/instructions.nir" line="1" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:29:26.016" classname="tests/nir/text/instructions.nir" />
    <testcase name="textures" file="tests/nir/text/instructions.nir" line="1" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:29:26.024" classname="tests/nir/text/instructions.nir" />
    <testcase name="control flow" file="tests/nir/text/instructions.nir" line="1" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:29:26.030" classname="tests/nir/text/instructions.nir" />
  </testsuite>
  <testsuite name="tests/nir/validate/rules.nir" tests="28" failures="0" disabled="0" skipped="0" errors="0" time="0.141" timestamp="2026-12-29T21:29:26.038">
    <testcase name="the shared start is valid" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:29:26.038" classname="tests/nir/validate/rules.nir" />
    <testcase name="dominance" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:29:26.041" classname="tests/nir/validate/rules.nir" />
    <testcase name="code that nothing reaches may use any earlier value" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:29:26.045" classname="tests/nir/validate/rules.nir" />
    <testcase name="a continue makes the body&apos;s end optional" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:29:26.050" classname="tests/nir/validate/rules.nir" />
    <testcase name="missing phi source" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.005" timestamp="2026-12-29T21:29:26.056" classname="tests/nir/validate/rules.nir" />
    <testcase name="repeated phi source" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:29:26.061" classname="tests/nir/validate/rules.nir" />
    <testcase name="phi source of the other branch" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:26.065" classname="tests/nir/validate/rules.nir" />
    <testcase name="phi shape" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:29:26.072" classname="tests/nir/validate/rules.nir" />
    <testcase name="condition" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.005" timestamp="2026-12-29T21:29:26.075" classname="tests/nir/validate/rules.nir" />
    <testcase name="break outside a loop" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.005" timestamp="2026-12-29T21:29:26.080" classname="tests/nir/validate/rules.nir" />
    <testcase name="continue in a continue region" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:29:26.085" classname="tests/nir/validate/rules.nir" />
    <testcase name="mixed widths" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:26.090" classname="tests/nir/validate/rules.nir" />
    <testcase name="fixed width" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:29:26.097" classname="tests/nir/validate/rules.nir" />
    <testcase name="fixed size" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.005" timestamp="2026-12-29T21:29:26.100" classname="tests/nir/validate/rules.nir" />
    <testcase name="deref mode" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:26.106" classname="tests/nir/validate/rules.nir" />
    <testcase name="deref of a plain value" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:29:26.113" classname="tests/nir/validate/rules.nir" />
    <testcase name="load shape" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:29:26.117" classname="tests/nir/validate/rules.nir" />
    <testcase name="load through a plain value" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:26.121" classname="tests/nir/validate/rules.nir" />
    <testcase name="write mask" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:29:26.129" classname="tests/nir/validate/rules.nir" />
    <testcase name="unlike copy" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:29:26.132" classname="tests/nir/validate/rules.nir" />
    <testcase name="alignment" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:29:26.137" classname="tests/nir/validate/rules.nir" />
    <testcase name="atomic without its comparison" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:26.140" classname="tests/nir/validate/rules.nir" />
    <testcase name="argument" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:29:26.148" classname="tests/nir/validate/rules.nir" />
    <testcase name="reduction by a function of one parameter" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:29:26.151" classname="tests/nir/validate/rules.nir" />
    <testcase name="per-element function without a row and a column" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:29:26.156" classname="tests/nir/validate/rules.nir" />
    <testcase name="parameter" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:29:26.164" classname="tests/nir/validate/rules.nir" />
    <testcase name="short coordinate" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:29:26.167" classname="tests/nir/validate/rules.nir" />
    <testcase name="missing level" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:26.172" classname="tests/nir/validate/rules.nir" />
  </testsuite>
  <testsuite name="tests/spirv/cooperative_matrices.glsl" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.409" timestamp="2026-12-29T21:29:26.179">
    <testcase name="all" file="tests/spirv/cooperative_matrices.glsl" line="20" status="run" result="completed" time="0.409" timestamp="2026-12-29T21:29:26.179" classname="tests/spirv/cooperative_matrices.glsl" />
  </testsuite>
  <testsuite name="tests/spirv/cooperative_matrix_calls.glsl" tests="2" failures="0" disabled="0" skipped="0" errors="0" time="0.701" timestamp="2026-12-29T21:29:26.589">
    <testcase name="reductions" file="tests/spirv/cooperative_matrix_calls.glsl" line="27" status="run" result="completed" time="0.353" timestamp="2026-12-29T21:29:26.589" classname="tests/spirv/cooperative_matrix_calls.glsl" />
    <testcase name="each_element_with_a_vector_and_a_second_matrix" file="tests/spirv/cooperative_matrix_calls.glsl" line="50" status="run" result="completed" time="0.347" timestamp="2026-12-29T21:29:26.943" classname="tests/spirv/cooperative_matrix_calls.glsl" />
  </testsuite>
  <testsuite name="tests/spirv/errors.spvasm" tests="14" failures="0" disabled="0" skipped="0" errors="0" time="0.109" timestamp="2026-12-29T21:29:27.290">
    <testcase name="an operand of the wrong type" file="tests/spirv/errors.spvasm" line="30" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:29:27.290" classname="tests/spirv/errors.spvasm" />
    <testcase name="a type as an operand" file="tests/spirv/errors.spvasm" line="37" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:27.298" classname="tests/spirv/errors.spvasm" />
    <testcase name="a value as a type" file="tests/spirv/errors.spvasm" line="44" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:27.306" classname="tests/spirv/errors.spvasm" />
    <testcase name="an id that nothing defines, with its source line" file="tests/spirv/errors.spvasm" line="52" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:29:27.313" classname="tests/spirv/errors.spvasm" />
    <testcase name="a use that its definition does not dominate" file="tests/spirv/errors.spvasm" line="65" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:29:27.318" classname="tests/spirv/errors.spvasm" />
    <testcase name="a member that does not exist" file="tests/spirv/errors.spvasm" line="72" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:29:27.326" classname="tests/spirv/errors.spvasm" />
    <testcase name="a component that does not exist" file="tests/spirv/errors.spvasm" line="79" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:29:27.329" classname="tests/spirv/errors.spvasm" />
    <testcase name="a store to an input" file="tests/spirv/errors.spvasm" line="86" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:29:27.337" classname="tests/spirv/errors.spvasm" />
    <testcase name="a phi without a value for an edge" file="tests/spirv/errors.spvasm" line="98" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:29:27.341" classname="tests/spirv/errors.spvasm" />
    <testcase name="a loop with two entries" file="tests/spirv/errors.spvasm" line="108" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:27.350" classname="tests/spirv/errors.spvasm" />
    <testcase name="a block without an end" file="tests/spirv/errors.spvasm" line="115" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:27.357" classname="tests/spirv/errors.spvasm" />
    <testcase name="recursion" file="tests/spirv/errors.spvasm" line="122" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:29:27.365" classname="tests/spirv/errors.spvasm" />
    <testcase name="an instruction of an unsupported extension" file="tests/spirv/errors.spvasm" line="129" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:29:27.373" classname="tests/spirv/errors.spvasm" />
    <testcase name="a capability that the device lacks" file="tests/spirv/errors.spvasm" line="135" status="run" result="completed" time="0.018" timestamp="2026-12-29T21:29:27.381" classname="tests/spirv/errors.spvasm" />
  </testsuite>
  <testsuite name="tests/spirv/fragments.glsl" tests="6" failures="0" disabled="0" skipped="0" errors="0" time="2.15" timestamp="2026-12-29T21:29:27.399">
    <testcase name="sparse sampling of a non-uniform texture" file="tests/spirv/fragments.glsl" line="22" status="run" result="completed" time="0.402" timestamp="2026-12-29T21:29:27.399" classname="tests/spirv/fragments.glsl" />
    <testcase name="one component is interpolated with its vector" file="tests/spirv/fragments.glsl" line="30" status="run" result="completed" time="0.351" timestamp="2026-12-29T21:29:27.802" classname="tests/spirv/fragments.glsl" />
    <testcase name="input attachments and multisampled images" file="tests/spirv/fragments.glsl" line="39" status="run" result="completed" time="0.349" timestamp="2026-12-29T21:29:28.153" classname="tests/spirv/fragments.glsl" />
    <testcase name="an atomic is between its release and its acquire" file="tests/spirv/fragments.glsl" line="53" status="run" result="completed" time="0.331" timestamp="2026-12-29T21:29:28.503" classname="tests/spirv/fragments.glsl" />
    <testcase name="printf" file="tests/spirv/fragments.glsl" line="63" status="run" result="completed" time="0.35" timestamp="2026-12-29T21:29:28.834" classname="tests/spirv/fragments.glsl" />
    <testcase name="the median of three" file="tests/spirv/fragments.glsl" line="69" status="run" result="completed" time="0.364" timestamp="2026-12-29T21:29:29.185" classname="tests/spirv/fragments.glsl" />
  </testsuite>
  <testsuite name="tests/spirv/geometry_stages.glsl" tests="6" failures="0" disabled="0" skipped="0" errors="0" time="2" timestamp="2026-12-29T21:29:29.550">
    <testcase name="tessellation control" file="tests/spirv/geometry_stages.glsl" line="14" status="run" result="completed" time="0.356" timestamp="2026-12-29T21:29:29.550" classname="tests/spirv/geometry_stages.glsl" />
    <testcase name="tessellation evaluation" file="tests/spirv/geometry_stages.glsl" line="24" status="run" result="completed" time="0.347" timestamp="2026-12-29T21:29:29.906" classname="tests/spirv/geometry_stages.glsl" />
    <testcase name="geometry with streams and transform feedback" file="tests/spirv/geometry_stages.glsl" line="40" status="run" result="completed" time="0.283" timestamp="2026-12-29T21:29:30.254" classname="tests/spirv/geometry_stages.glsl" />
    <testcase name="task" file="tests/spirv/geometry_stages.glsl" line="58" status="run" result="completed" time="0.327" timestamp="2026-12-29T21:29:30.537" classname="tests/spirv/geometry_stages.glsl" />
    <testcase name="mesh" file="tests/spirv/geometry_stages.glsl" line="72" status="run" result="completed" time="0.328" timestamp="2026-12-29T21:29:30.865" classname="tests/spirv/geometry_stages.glsl" />
    <testcase name="packed indices in NVIDIA&apos;s mesh shaders" file="tests/spirv/geometry_stages.glsl" line="84" status="run" result="completed" time="0.356" timestamp="2026-12-29T21:29:31.193" classname="tests/spirv/geometry_stages.glsl" />
  </testsuite>
  <testsuite name="tests/spirv/heaps_and_tiles.spvasm" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.031" timestamp="2026-12-29T21:29:31.550">
    <testcase name="a texture and a sampler in their heaps" file="tests/spirv/heaps_and_tiles.spvasm" line="53" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:29:31.550" classname="tests/spirv/heaps_and_tiles.spvasm" />
    <testcase name="a buffer in the heap" file="tests/spirv/heaps_and_tiles.spvasm" line="66" status="run" result="completed" time="0.011" timestamp="2026-12-29T21:29:31.557" classname="tests/spirv/heaps_and_tiles.spvasm" />
    <testcase name="tile images" file="tests/spirv/heaps_and_tiles.spvasm" line="78" status="run" result="completed" time="0.012" timestamp="2026-12-29T21:29:31.568" classname="tests/spirv/heaps_and_tiles.spvasm" />
  </testsuite>
  <testsuite name="tests/spirv/kernels.spvasm" tests="5" failures="0" disabled="0" skipped="0" errors="0" time="0.037" timestamp="2026-12-29T21:29:31.581">
    <testcase name="arguments" file="tests/spirv/kernels.spvasm" line="50" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:29:31.581" classname="tests/spirv/kernels.spvasm" />
    <testcase name="library" file="tests/spirv/kernels.spvasm" line="67" status="run" result="completed" time="0.009" timestamp="2026-12-29T21:29:31.589" classname="tests/spirv/kernels.spvasm" />
    <testcase name="conversion" file="tests/spirv/kernels.spvasm" line="79" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:29:31.598" classname="tests/spirv/kernels.spvasm" />
    <testcase name="printf" file="tests/spirv/kernels.spvasm" line="88" status="run" result="completed" time="0.01" timestamp="2026-12-29T21:29:31.603" classname="tests/spirv/kernels.spvasm" />
    <testcase name="generic pointers" file="tests/spirv/kernels.spvasm" line="99" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:29:31.614" classname="tests/spirv/kernels.spvasm" />
  </testsuite>
  <testsuite name="tests/spirv/locations.spvasm" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.016" timestamp="2026-12-29T21:29:31.619">
    <testcase name="all" file="tests/spirv/locations.spvasm" line="27" status="run" result="completed" time="0.016" timestamp="2026-12-29T21:29:31.619" classname="tests/spirv/locations.spvasm" />
  </testsuite>
  <testsuite name="tests/spirv/opengl.glsl" tests="5" failures="0" disabled="0" skipped="0" errors="0" time="1.818" timestamp="2026-12-29T21:29:31.635">
    <testcase name="loose uniforms" file="tests/spirv/opengl.glsl" line="10" status="run" result="completed" time="0.335" timestamp="2026-12-29T21:29:31.635" classname="tests/spirv/opengl.glsl" />
    <testcase name="atomic counters" file="tests/spirv/opengl.glsl" line="25" status="run" result="completed" time="0.339" timestamp="2026-12-29T21:29:31.970" classname="tests/spirv/opengl.glsl" />
    <testcase name="the origin is at the lower left" file="tests/spirv/opengl.glsl" line="35" status="run" result="completed" time="0.328" timestamp="2026-12-29T21:29:32.310" classname="tests/spirv/opengl.glsl" />
    <testcase name="unless the shader moves it" file="tests/spirv/opengl.glsl" line="41" status="run" result="completed" time="0.354" timestamp="2026-12-29T21:29:32.638" classname="tests/spirv/opengl.glsl" />
    <testcase name="a block&apos;s index is its binding" file="tests/spirv/opengl.glsl" line="49" status="run" result="completed" time="0.461" timestamp="2026-12-29T21:29:32.993" classname="tests/spirv/opengl.glsl" />
  </testsuite>
  <testsuite name="tests/spirv/pointer_forms.spvasm" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.048" timestamp="2026-12-29T21:29:33.454">
    <testcase name="block index and offset" file="tests/spirv/pointer_forms.spvasm" line="73" status="run" result="completed" time="0.015" timestamp="2026-12-29T21:29:33.454" classname="tests/spirv/pointer_forms.spvasm" />
    <testcase name="variable and chain" file="tests/spirv/pointer_forms.spvasm" line="98" status="run" result="completed" time="0.016" timestamp="2026-12-29T21:29:33.469" classname="tests/spirv/pointer_forms.spvasm" />
    <testcase name="deref and chain" file="tests/spirv/pointer_forms.spvasm" line="115" status="run" result="completed" time="0.016" timestamp="2026-12-29T21:29:33.485" classname="tests/spirv/pointer_forms.spvasm" />
  </testsuite>
  <testsuite name="tests/spirv/rays.glsl" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="1.044" timestamp="2026-12-29T21:29:33.502">
    <testcase name="tracing and calling" file="tests/spirv/rays.glsl" line="15" status="run" result="completed" time="0.341" timestamp="2026-12-29T21:29:33.502" classname="tests/spirv/rays.glsl" />
    <testcase name="an any-hit shader ends at once" file="tests/spirv/rays.glsl" line="34" status="run" result="completed" time="0.358" timestamp="2026-12-29T21:29:33.843" classname="tests/spirv/rays.glsl" />
    <testcase name="a query" file="tests/spirv/rays.glsl" line="53" status="run" result="completed" time="0.344" timestamp="2026-12-29T21:29:34.202" classname="tests/spirv/rays.glsl" />
  </testsuite>
  <testsuite name="tests/tools/reflection.spvasm" tests="2" failures="0" disabled="0" skipped="0" errors="0" time="0.019" timestamp="2026-12-29T21:29:34.546">
    <testcase name="resources and their use" file="tests/tools/reflection.spvasm" line="1" status="run" result="completed" time="0.009" timestamp="2026-12-29T21:29:34.546" classname="tests/tools/reflection.spvasm" />
    <testcase name="workgroup size and shared memory" file="tests/tools/reflection.spvasm" line="1" status="run" result="completed" time="0.01" timestamp="2026-12-29T21:29:34.555" classname="tests/tools/reflection.spvasm" />
  </testsuite>
  <testsuite name="tests/tools/reports.spvasm" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.016" timestamp="2026-12-29T21:29:34.566">
    <testcase name="all" file="tests/tools/reports.spvasm" line="23" status="run" result="completed" time="0.016" timestamp="2026-12-29T21:29:34.566" classname="tests/tools/reports.spvasm" />
  </testsuite>
  <testsuite name="examples/square.spvasm" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.008" timestamp="2026-12-29T21:29:34.582">
    <testcase name="all" file="examples/square.spvasm" line="2" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:29:34.582" classname="examples/square.spvasm" />
  </testsuite>
</testsuites>
