<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="208" failures="0" disabled="0" errors="0" time="3.623" timestamp="2026-12-29T10:38:08.208" name="AllTests">
  <testsuite name="tests/nir/passes/emulate/images/lower_cube_to_array.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.003" timestamp="2026-12-29T10:38:08.208">
    <testcase name="all" file="tests/nir/passes/emulate/images/lower_cube_to_array.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T10:38:08.208" classname="tests/nir/passes/emulate/images/lower_cube_to_array.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/emulate/images/lower_formats.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.013" timestamp="2026-12-29T10:38:08.212">
    <testcase name="all" file="tests/nir/passes/emulate/images/lower_formats.nir" line="1" status="run" result="completed" time="0.013" timestamp="2026-12-29T10:38:08.212" classname="tests/nir/passes/emulate/images/lower_formats.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/emulate/images/lower_gathers.nir" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.016" timestamp="2026-12-29T10:38:08.225">
    <testcase name="one offset" file="tests/nir/passes/emulate/images/lower_gathers.nir" line="11" status="run" result="completed" time="0.006" timestamp="2026-12-29T10:38:08.225" classname="tests/nir/passes/emulate/images/lower_gathers.nir" />
    <testcase name="four offsets" file="tests/nir/passes/emulate/images/lower_gathers.nir" line="22" status="run" result="completed" time="0.004" timestamp="2026-12-29T10:38:08.231" classname="tests/nir/passes/emulate/images/lower_gathers.nir" />
    <testcase name="a level of detail" file="tests/nir/passes/emulate/images/lower_gathers.nir" line="33" status="run" result="completed" time="0.004" timestamp="2026-12-29T10:38:08.236" classname="tests/nir/passes/emulate/images/lower_gathers.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/emulate/images/lower_texel_buffer.nir" tests="2" failures="0" disabled="0" skipped="0" errors="0" time="0.014" timestamp="2026-12-29T10:38:08.241">
    <testcase name="a fetch" file="tests/nir/passes/emulate/images/lower_texel_buffer.nir" line="9" status="run" result="completed" time="0.011" timestamp="2026-12-29T10:38:08.241" classname="tests/nir/passes/emulate/images/lower_texel_buffer.nir" />
    <testcase name="passed to a function" file="tests/nir/passes/emulate/images/lower_texel_buffer.nir" line="32" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.253" classname="tests/nir/passes/emulate/images/lower_texel_buffer.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/emulate/insert_shared_memory_barriers.nir" tests="4" failures="0" disabled="0" skipped="0" errors="0" time="0.013" timestamp="2026-12-29T10:38:08.255">
    <testcase name="different variables need none" file="tests/nir/passes/emulate/insert_shared_memory_barriers.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.255" classname="tests/nir/passes/emulate/insert_shared_memory_barriers.nir" />
    <testcase name="the shader&apos;s own is enough" file="tests/nir/passes/emulate/insert_shared_memory_barriers.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.258" classname="tests/nir/passes/emulate/insert_shared_memory_barriers.nir" />
    <testcase name="one goes into a uniform branch" file="tests/nir/passes/emulate/insert_shared_memory_barriers.nir" line="1" status="run" result="completed" time="0.005" timestamp="2026-12-29T10:38:08.260" classname="tests/nir/passes/emulate/insert_shared_memory_barriers.nir" />
    <testcase name="none goes into a divergent branch" file="tests/nir/passes/emulate/insert_shared_memory_barriers.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T10:38:08.265" classname="tests/nir/passes/emulate/insert_shared_memory_barriers.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/emulate/lower_packing.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.015" timestamp="2026-12-29T10:38:08.269">
    <testcase name="all" file="tests/nir/passes/emulate/lower_packing.nir" line="8" status="run" result="completed" time="0.015" timestamp="2026-12-29T10:38:08.269" classname="tests/nir/passes/emulate/lower_packing.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/emulate/opt_saturate.nir" tests="4" failures="0" disabled="0" skipped="0" errors="0" time="0.009" timestamp="2026-12-29T10:38:08.285">
    <testcase name="a max and then a min" file="tests/nir/passes/emulate/opt_saturate.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.285" classname="tests/nir/passes/emulate/opt_saturate.nir" />
    <testcase name="a min that comes first would turn NaN into one" file="tests/nir/passes/emulate/opt_saturate.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.287" classname="tests/nir/passes/emulate/opt_saturate.nir" />
    <testcase name="unless the shader does not care" file="tests/nir/passes/emulate/opt_saturate.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.289" classname="tests/nir/passes/emulate/opt_saturate.nir" />
    <testcase name="other bounds" file="tests/nir/passes/emulate/opt_saturate.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.292" classname="tests/nir/passes/emulate/opt_saturate.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/inline/handles.spvasm" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.003" timestamp="2026-12-29T10:38:08.294">
    <testcase name="all" file="tests/nir/passes/inline/handles.spvasm" line="2" status="run" result="completed" time="0.003" timestamp="2026-12-29T10:38:08.294" classname="tests/nir/passes/inline/handles.spvasm" />
  </testsuite>
  <testsuite name="tests/nir/passes/inline/inline_functions.nir" tests="5" failures="0" disabled="0" skipped="0" errors="0" time="0.011" timestamp="2026-12-29T10:38:08.297">
    <testcase name="each call gets its arguments and its own locals, at any depth" file="tests/nir/passes/inline/inline_functions.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.297" classname="tests/nir/passes/inline/inline_functions.nir" />
    <testcase name="a call of a function without a body stays" file="tests/nir/passes/inline/inline_functions.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.300" classname="tests/nir/passes/inline/inline_functions.nir" />
    <testcase name="a body that ends in a halt leaves the caller&apos;s code in place" file="tests/nir/passes/inline/inline_functions.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.302" classname="tests/nir/passes/inline/inline_functions.nir" />
    <testcase name="recursion is refused" file="tests/nir/passes/inline/inline_functions.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.304" classname="tests/nir/passes/inline/inline_functions.nir" />
    <testcase name="calls that multiply by eight at each of eight levels are past the limit" file="tests/nir/passes/inline/inline_functions.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.307" classname="tests/nir/passes/inline/inline_functions.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/inline/lower_returns.nir" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.007" timestamp="2026-12-29T10:38:08.309">
    <testcase name="what follows an early return goes into the other branch" file="tests/nir/passes/inline/lower_returns.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.309" classname="tests/nir/passes/inline/lower_returns.nir" />
    <testcase name="a return in the middle of a nested if breaks from a loop of one trip" file="tests/nir/passes/inline/lower_returns.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.311" classname="tests/nir/passes/inline/lower_returns.nir" />
    <testcase name="a flag carries a return out of loops, whose phis and values stay valid" file="tests/nir/passes/inline/lower_returns.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.314" classname="tests/nir/passes/inline/lower_returns.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/inline/pipeline.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.002" timestamp="2026-12-29T10:38:08.316">
    <testcase name="all" file="tests/nir/passes/inline/pipeline.nir" line="2" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.316" classname="tests/nir/passes/inline/pipeline.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/inline/remove_non_entrypoints.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.002" timestamp="2026-12-29T10:38:08.319">
    <testcase name="all" file="tests/nir/passes/inline/remove_non_entrypoints.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.319" classname="tests/nir/passes/inline/remove_non_entrypoints.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/lower/loops.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.017" timestamp="2026-12-29T10:38:08.321">
    <testcase name="all" file="tests/nir/passes/lower/loops.nir" line="20" status="run" result="completed" time="0.017" timestamp="2026-12-29T10:38:08.321" classname="tests/nir/passes/lower/loops.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/lower/lower_compute_system_values.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.004" timestamp="2026-12-29T10:38:08.338">
    <testcase name="all" file="tests/nir/passes/lower/lower_compute_system_values.nir" line="7" status="run" result="completed" time="0.004" timestamp="2026-12-29T10:38:08.338" classname="tests/nir/passes/lower/lower_compute_system_values.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/lower/lower_explicit_io.nir" tests="5" failures="0" disabled="0" skipped="0" errors="0" time="0.021" timestamp="2026-12-29T10:38:08.343">
    <testcase name="shared variables get a layout and a place" file="tests/nir/passes/lower/lower_explicit_io.nir" line="15" status="run" result="completed" time="0.009" timestamp="2026-12-29T10:38:08.343" classname="tests/nir/passes/lower/lower_explicit_io.nir" />
    <testcase name="a local array becomes scratch memory" file="tests/nir/passes/lower/lower_explicit_io.nir" line="34" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.353" classname="tests/nir/passes/lower/lower_explicit_io.nir" />
    <testcase name="an index and an offset" file="tests/nir/passes/lower/lower_explicit_io.nir" line="46" status="run" result="completed" time="0.004" timestamp="2026-12-29T10:38:08.355" classname="tests/nir/passes/lower/lower_explicit_io.nir" />
    <testcase name="a global address" file="tests/nir/passes/lower/lower_explicit_io.nir" line="61" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.360" classname="tests/nir/passes/lower/lower_explicit_io.nir" />
    <testcase name="a bounded global address" file="tests/nir/passes/lower/lower_explicit_io.nir" line="72" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.362" classname="tests/nir/passes/lower/lower_explicit_io.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/lower/lower_indirect_derefs.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.009" timestamp="2026-12-29T10:38:08.364">
    <testcase name="all" file="tests/nir/passes/lower/lower_indirect_derefs.nir" line="10" status="run" result="completed" time="0.009" timestamp="2026-12-29T10:38:08.364" classname="tests/nir/passes/lower/lower_indirect_derefs.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/lower/lower_io.glsl" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.148" timestamp="2026-12-29T10:38:08.374">
    <testcase name="all" file="tests/nir/passes/lower/lower_io.glsl" line="11" status="run" result="completed" time="0.148" timestamp="2026-12-29T10:38:08.374" classname="tests/nir/passes/lower/lower_io.glsl" />
  </testsuite>
  <testsuite name="tests/nir/passes/lower/lower_mem_access_bit_sizes.nir" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.009" timestamp="2026-12-29T10:38:08.522">
    <testcase name="wide components are split" file="tests/nir/passes/lower/lower_mem_access_bit_sizes.nir" line="7" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.522" classname="tests/nir/passes/lower/lower_mem_access_bit_sizes.nir" />
    <testcase name="a write mask with a hole gives two stores" file="tests/nir/passes/lower/lower_mem_access_bit_sizes.nir" line="16" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.525" classname="tests/nir/passes/lower/lower_mem_access_bit_sizes.nir" />
    <testcase name="a byte changes its word by atomics" file="tests/nir/passes/lower/lower_mem_access_bit_sizes.nir" line="23" status="run" result="completed" time="0.004" timestamp="2026-12-29T10:38:08.527" classname="tests/nir/passes/lower/lower_mem_access_bit_sizes.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/lower/non_uniform_access.nir" tests="2" failures="0" disabled="0" skipped="0" errors="0" time="0.006" timestamp="2026-12-29T10:38:08.532">
    <testcase name="an index that differs" file="tests/nir/passes/lower/non_uniform_access.nir" line="9" status="run" result="completed" time="0.004" timestamp="2026-12-29T10:38:08.532" classname="tests/nir/passes/lower/non_uniform_access.nir" />
    <testcase name="an index that a subgroup shares" file="tests/nir/passes/lower/non_uniform_access.nir" line="24" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.536" classname="tests/nir/passes/lower/non_uniform_access.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/lower/opt_uniform_subgroup.nir" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.006" timestamp="2026-12-29T10:38:08.538">
    <testcase name="arithmetic" file="tests/nir/passes/lower/opt_uniform_subgroup.nir" line="2" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.538" classname="tests/nir/passes/lower/opt_uniform_subgroup.nir" />
    <testcase name="a phi after a divergent branch" file="tests/nir/passes/lower/opt_uniform_subgroup.nir" line="2" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.541" classname="tests/nir/passes/lower/opt_uniform_subgroup.nir" />
    <testcase name="a counter is uniform in its loop, and not after a divergent exit" file="tests/nir/passes/lower/opt_uniform_subgroup.nir" line="2" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.543" classname="tests/nir/passes/lower/opt_uniform_subgroup.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/lower_continue_constructs.nir" tests="5" failures="0" disabled="0" skipped="0" errors="0" time="0.012" timestamp="2026-12-29T10:38:08.545">
    <testcase name="a region that only the body&apos;s end reaches stays where it is" file="tests/nir/passes/lower_continue_constructs.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.545" classname="tests/nir/passes/lower_continue_constructs.nir" />
    <testcase name="a region with one continue moves to it" file="tests/nir/passes/lower_continue_constructs.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.548" classname="tests/nir/passes/lower_continue_constructs.nir" />
    <testcase name="a region of phis alone hands their sources to the header" file="tests/nir/passes/lower_continue_constructs.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.550" classname="tests/nir/passes/lower_continue_constructs.nir" />
    <testcase name="an unreachable region is dropped" file="tests/nir/passes/lower_continue_constructs.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.553" classname="tests/nir/passes/lower_continue_constructs.nir" />
    <testcase name="a region with two ways in moves to the head, where the index gets a phi and the deref none" file="tests/nir/passes/lower_continue_constructs.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.555" classname="tests/nir/passes/lower_continue_constructs.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_algebraic.nir" tests="5" failures="0" disabled="0" skipped="0" errors="0" time="0.014" timestamp="2026-12-29T10:38:08.558">
    <testcase name="swizzles compose through a pattern" file="tests/nir/passes/optimize/opt_algebraic.nir" line="11" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.558" classname="tests/nir/passes/optimize/opt_algebraic.nir" />
    <testcase name="a constant must fit in each component that is read" file="tests/nir/passes/optimize/opt_algebraic.nir" line="21" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.560" classname="tests/nir/passes/optimize/opt_algebraic.nir" />
    <testcase name="flags keep signed zeros and NaNs" file="tests/nir/passes/optimize/opt_algebraic.nir" line="33" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.562" classname="tests/nir/passes/optimize/opt_algebraic.nir" />
    <testcase name="a mode counts at its own width alone" file="tests/nir/passes/optimize/opt_algebraic.nir" line="47" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.565" classname="tests/nir/passes/optimize/opt_algebraic.nir" />
    <testcase name="what a target lacks is lowered, step by step, and never made" file="tests/nir/passes/optimize/opt_algebraic.nir" line="61" status="run" result="completed" time="0.004" timestamp="2026-12-29T10:38:08.567" classname="tests/nir/passes/optimize/opt_algebraic.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_combine_stores.nir" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.007" timestamp="2026-12-29T10:38:08.572">
    <testcase name="stores that make up a vector become one" file="tests/nir/passes/optimize/opt_combine_stores.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.572" classname="tests/nir/passes/optimize/opt_combine_stores.nir" />
    <testcase name="no store moves past one that may overwrite it" file="tests/nir/passes/optimize/opt_combine_stores.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.574" classname="tests/nir/passes/optimize/opt_combine_stores.nir" />
    <testcase name="nor past a reader" file="tests/nir/passes/optimize/opt_combine_stores.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.576" classname="tests/nir/passes/optimize/opt_combine_stores.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_constant_folding.nir" tests="4" failures="0" disabled="0" skipped="0" errors="0" time="0.009" timestamp="2026-12-29T10:38:08.579">
    <testcase name="a construct of constants becomes one constant" file="tests/nir/passes/optimize/opt_constant_folding.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.579" classname="tests/nir/passes/optimize/opt_constant_folding.nir" />
    <testcase name="the shader&apos;s denormal mode is followed" file="tests/nir/passes/optimize/opt_constant_folding.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.581" classname="tests/nir/passes/optimize/opt_constant_folding.nir" />
    <testcase name="constant memory and constant conditions" file="tests/nir/passes/optimize/opt_constant_folding.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.583" classname="tests/nir/passes/optimize/opt_constant_folding.nir" />
    <testcase name="a bias and an offset of zero go, and a constant is the same in every invocation" file="tests/nir/passes/optimize/opt_constant_folding.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.586" classname="tests/nir/passes/optimize/opt_constant_folding.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_copy_prop.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.002" timestamp="2026-12-29T10:38:08.588">
    <testcase name="all" file="tests/nir/passes/optimize/opt_copy_prop.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.588" classname="tests/nir/passes/optimize/opt_copy_prop.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_copy_prop_vars.nir" tests="5" failures="0" disabled="0" skipped="0" errors="0" time="0.011" timestamp="2026-12-29T10:38:08.590">
    <testcase name="a store to another element or variable changes nothing, and one that may alias does" file="tests/nir/passes/optimize/opt_copy_prop_vars.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.590" classname="tests/nir/passes/optimize/opt_copy_prop_vars.nir" />
    <testcase name="barriers, calls, atomics, casts, and volatile and coherent loads all read memory anew" file="tests/nir/passes/optimize/opt_copy_prop_vars.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.593" classname="tests/nir/passes/optimize/opt_copy_prop_vars.nir" />
    <testcase name="a loop that writes reads anew, and one that does not write need not" file="tests/nir/passes/optimize/opt_copy_prop_vars.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.595" classname="tests/nir/passes/optimize/opt_copy_prop_vars.nir" />
    <testcase name="what one branch stores is not known after the if" file="tests/nir/passes/optimize/opt_copy_prop_vars.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.597" classname="tests/nir/passes/optimize/opt_copy_prop_vars.nir" />
    <testcase name="bytes of one buffer are told apart by offset, and another buffer may be the same one" file="tests/nir/passes/optimize/opt_copy_prop_vars.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.600" classname="tests/nir/passes/optimize/opt_copy_prop_vars.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_cse.nir" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.006" timestamp="2026-12-29T10:38:08.602">
    <testcase name="operands may commute, and the stricter flags stay" file="tests/nir/passes/optimize/opt_cse.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.602" classname="tests/nir/passes/optimize/opt_cse.nir" />
    <testcase name="only a value that dominates is shared" file="tests/nir/passes/optimize/opt_cse.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.604" classname="tests/nir/passes/optimize/opt_cse.nir" />
    <testcase name="reads of what may change, and subgroup operations, stay apart" file="tests/nir/passes/optimize/opt_cse.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.607" classname="tests/nir/passes/optimize/opt_cse.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_dce.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.002" timestamp="2026-12-29T10:38:08.609">
    <testcase name="all" file="tests/nir/passes/optimize/opt_dce.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.609" classname="tests/nir/passes/optimize/opt_dce.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_dead_cf.nir" tests="4" failures="0" disabled="0" skipped="0" errors="0" time="0.011" timestamp="2026-12-29T10:38:08.611">
    <testcase name="a break that is always taken leaves a loop of one trip, and then none" file="tests/nir/passes/optimize/opt_dead_cf.nir" line="1" status="run" result="completed" time="0.004" timestamp="2026-12-29T10:38:08.611" classname="tests/nir/passes/optimize/opt_dead_cf.nir" />
    <testcase name="a loop without effect goes, with its phis" file="tests/nir/passes/optimize/opt_dead_cf.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.616" classname="tests/nir/passes/optimize/opt_dead_cf.nir" />
    <testcase name="a loop that waits for memory, and one that never ends, stay" file="tests/nir/passes/optimize/opt_dead_cf.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.618" classname="tests/nir/passes/optimize/opt_dead_cf.nir" />
    <testcase name="code after two jumps goes" file="tests/nir/passes/optimize/opt_dead_cf.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.620" classname="tests/nir/passes/optimize/opt_dead_cf.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_dead_write_vars.nir" tests="2" failures="0" disabled="0" skipped="0" errors="0" time="0.004" timestamp="2026-12-29T10:38:08.623">
    <testcase name="a store goes once all its components are overwritten" file="tests/nir/passes/optimize/opt_dead_write_vars.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.623" classname="tests/nir/passes/optimize/opt_dead_write_vars.nir" />
    <testcase name="a load, an emitted vertex and volatile each keep a store" file="tests/nir/passes/optimize/opt_dead_write_vars.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.625" classname="tests/nir/passes/optimize/opt_dead_write_vars.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_deref.nir" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.007" timestamp="2026-12-29T10:38:08.627">
    <testcase name="a generic pointer learns its memory, and pointer arithmetic becomes an index" file="tests/nir/passes/optimize/opt_deref.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.627" classname="tests/nir/passes/optimize/opt_deref.nir" />
    <testcase name="a cast that changes the step, the type or the alignment stays" file="tests/nir/passes/optimize/opt_deref.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.630" classname="tests/nir/passes/optimize/opt_deref.nir" />
    <testcase name="a step that may leave its row stays a step" file="tests/nir/passes/optimize/opt_deref.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.632" classname="tests/nir/passes/optimize/opt_deref.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_if.nir" tests="2" failures="0" disabled="0" skipped="0" errors="0" time="0.005" timestamp="2026-12-29T10:38:08.634">
    <testcase name="a negation swaps the branches, in which the condition is then known" file="tests/nir/passes/optimize/opt_if.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.634" classname="tests/nir/passes/optimize/opt_if.nir" />
    <testcase name="a phi of true and false is the condition" file="tests/nir/passes/optimize/opt_if.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.637" classname="tests/nir/passes/optimize/opt_if.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_peephole_select.nir" tests="2" failures="0" disabled="0" skipped="0" errors="0" time="0.005" timestamp="2026-12-29T10:38:08.640">
    <testcase name="nested small ifs become selects" file="tests/nir/passes/optimize/opt_peephole_select.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.640" classname="tests/nir/passes/optimize/opt_peephole_select.nir" />
    <testcase name="a load, a costly operation and a hint each keep the if" file="tests/nir/passes/optimize/opt_peephole_select.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.642" classname="tests/nir/passes/optimize/opt_peephole_select.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_remove_phis.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.002" timestamp="2026-12-29T10:38:08.645">
    <testcase name="all" file="tests/nir/passes/optimize/opt_remove_phis.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.645" classname="tests/nir/passes/optimize/opt_remove_phis.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/rematerialize_derefs.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.002" timestamp="2026-12-29T10:38:08.647">
    <testcase name="all" file="tests/nir/passes/rematerialize_derefs.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.647" classname="tests/nir/passes/rematerialize_derefs.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/variables/lower_global_vars_to_local.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.002" timestamp="2026-12-29T10:38:08.650">
    <testcase name="all" file="tests/nir/passes/variables/lower_global_vars_to_local.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.650" classname="tests/nir/passes/variables/lower_global_vars_to_local.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/variables/lower_variable_initializers.nir" tests="2" failures="0" disabled="0" skipped="0" errors="0" time="0.004" timestamp="2026-12-29T10:38:08.653">
    <testcase name="temporaries and outputs are stored, and constant memory keeps its initializer" file="tests/nir/passes/variables/lower_variable_initializers.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.653" classname="tests/nir/passes/variables/lower_variable_initializers.nir" />
    <testcase name="a long array of zeros is filled by a loop" file="tests/nir/passes/variables/lower_variable_initializers.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.655" classname="tests/nir/passes/variables/lower_variable_initializers.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/variables/lower_vars_to_ssa.nir" tests="5" failures="0" disabled="0" skipped="0" errors="0" time="0.012" timestamp="2026-12-29T10:38:08.658">
    <testcase name="only the phis that a load needs are made" file="tests/nir/passes/variables/lower_vars_to_ssa.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.658" classname="tests/nir/passes/variables/lower_vars_to_ssa.nir" />
    <testcase name="a store to some components keeps the others" file="tests/nir/passes/variables/lower_vars_to_ssa.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.660" classname="tests/nir/passes/variables/lower_vars_to_ssa.nir" />
    <testcase name="a variable index holds its own array in memory, and no more" file="tests/nir/passes/variables/lower_vars_to_ssa.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.663" classname="tests/nir/passes/variables/lower_vars_to_ssa.nir" />
    <testcase name="an address that escapes holds the whole variable, and a volatile access its leaf" file="tests/nir/passes/variables/lower_vars_to_ssa.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.665" classname="tests/nir/passes/variables/lower_vars_to_ssa.nir" />
    <testcase name="a copy from memory becomes loads" file="tests/nir/passes/variables/lower_vars_to_ssa.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.668" classname="tests/nir/passes/variables/lower_vars_to_ssa.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/variables/remove_dead_variables.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.004" timestamp="2026-12-29T10:38:08.670">
    <testcase name="all" file="tests/nir/passes/variables/remove_dead_variables.nir" line="16" status="run" result="completed" time="0.004" timestamp="2026-12-29T10:38:08.670" classname="tests/nir/passes/variables/remove_dead_variables.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/variables/split_variables.nir" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.007" timestamp="2026-12-29T10:38:08.675">
    <testcase name="an array of nested structs becomes an array for each used member" file="tests/nir/passes/variables/split_variables.nir" line="20" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.675" classname="tests/nir/passes/variables/split_variables.nir" />
    <testcase name="a struct whose address escapes stays whole" file="tests/nir/passes/variables/split_variables.nir" line="33" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.677" classname="tests/nir/passes/variables/split_variables.nir" />
    <testcase name="only the levels of an array with constant indices are split" file="tests/nir/passes/variables/split_variables.nir" line="45" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.680" classname="tests/nir/passes/variables/split_variables.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/variables/var_copies.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.005" timestamp="2026-12-29T10:38:08.682">
    <testcase name="all" file="tests/nir/passes/variables/var_copies.nir" line="13" status="run" result="completed" time="0.005" timestamp="2026-12-29T10:38:08.682" classname="tests/nir/passes/variables/var_copies.nir" />
  </testsuite>
  <testsuite name="tests/nir/text/declarations.nir" tests="8" failures="0" disabled="0" skipped="0" errors="0" time="0.02" timestamp="2026-12-29T10:38:08.687">
    <testcase name="header" file="tests/nir/text/declarations.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.687" classname="tests/nir/text/declarations.nir" />
    <testcase name="layouts" file="tests/nir/text/declarations.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.690" classname="tests/nir/text/declarations.nir" />
    <testcase name="opaque types" file="tests/nir/text/declarations.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.693" classname="tests/nir/text/declarations.nir" />
    <testcase name="odd and repeated names" file="tests/nir/text/declarations.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.695" classname="tests/nir/text/declarations.nir" />
    <testcase name="interface block" file="tests/nir/text/declarations.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.698" classname="tests/nir/text/declarations.nir" />
    <testcase name="initializers keep their bits" file="tests/nir/text/declarations.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.700" classname="tests/nir/text/declarations.nir" />
    <testcase name="a large constant is written once" file="tests/nir/text/declarations.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.703" classname="tests/nir/text/declarations.nir" />
    <testcase name="functions" file="tests/nir/text/declarations.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.705" classname="tests/nir/text/declarations.nir" />
  </testsuite>
  <testsuite name="tests/nir/text/errors.nir" tests="19" failures="0" disabled="0" skipped="0" errors="0" time="0.043" timestamp="2026-12-29T10:38:08.708">
    <testcase name="nothing but comments" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.708" classname="tests/nir/text/errors.nir" />
    <testcase name="the place is given" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.710" classname="tests/nir/text/errors.nir" />
    <testcase name="a short line is blamed, and not the next" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.712" classname="tests/nir/text/errors.nir" />
    <testcase name="the validator&apos;s findings have a place too" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.715" classname="tests/nir/text/errors.nir" />
    <testcase name="cut short" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.717" classname="tests/nir/text/errors.nir" />
    <testcase name="use before definition" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.720" classname="tests/nir/text/errors.nir" />
    <testcase name="defined twice" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.722" classname="tests/nir/text/errors.nir" />
    <testcase name="impossible shape" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.724" classname="tests/nir/text/errors.nir" />
    <testcase name="constant too wide" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.727" classname="tests/nir/text/errors.nir" />
    <testcase name="swizzle out of range" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.729" classname="tests/nir/text/errors.nir" />
    <testcase name="code after a jump" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.731" classname="tests/nir/text/errors.nir" />
    <testcase name="else of a loop" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.734" classname="tests/nir/text/errors.nir" />
    <testcase name="unknown label" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.736" classname="tests/nir/text/errors.nir" />
    <testcase name="wrong number of sources" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.738" classname="tests/nir/text/errors.nir" />
    <testcase name="unknown index" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.740" classname="tests/nir/text/errors.nir" />
    <testcase name="element of a scalar" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.742" classname="tests/nir/text/errors.nir" />
    <testcase name="unknown type" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.745" classname="tests/nir/text/errors.nir" />
    <testcase name="unterminated string" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.747" classname="tests/nir/text/errors.nir" />
    <testcase name="initializer too short" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.749" classname="tests/nir/text/errors.nir" />
  </testsuite>
  <testsuite name="tests/nir/text/instructions.nir" tests="5" failures="0" disabled="0" skipped="0" errors="0" time="0.013" timestamp="2026-12-29T10:38:08.751">
    <testcase name="constants" file="tests/nir/text/instructions.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.751" classname="tests/nir/text/instructions.nir" />
    <testcase name="swizzles and flags" file="tests/nir/text/instructions.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.754" classname="tests/nir/text/instructions.nir" />
    <testcase name="derefs and intrinsics" file="tests/nir/text/instructions.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.756" classname="tests/nir/text/instructions.nir" />
    <testcase name="textures" file="tests/nir/text/instructions.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.759" classname="tests/nir/text/instructions.nir" />
    <testcase name="control flow" file="tests/nir/text/instructions.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.762" classname="tests/nir/text/instructions.nir" />
  </testsuite>
  <testsuite name="tests/nir/validate/rules.nir" tests="26" failures="0" disabled="0" skipped="0" errors="0" time="0.062" timestamp="2026-12-29T10:38:08.765">
    <testcase name="the shared start is valid" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.765" classname="tests/nir/validate/rules.nir" />
    <testcase name="dominance" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.767" classname="tests/nir/validate/rules.nir" />
    <testcase name="code that nothing reaches may use any earlier value" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.769" classname="tests/nir/validate/rules.nir" />
    <testcase name="a continue makes the body&apos;s end optional" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.772" classname="tests/nir/validate/rules.nir" />
    <testcase name="missing phi source" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.774" classname="tests/nir/validate/rules.nir" />
    <testcase name="repeated phi source" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.777" classname="tests/nir/validate/rules.nir" />
    <testcase name="phi source of the other branch" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.779" classname="tests/nir/validate/rules.nir" />
    <testcase name="phi shape" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.781" classname="tests/nir/validate/rules.nir" />
    <testcase name="condition" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.784" classname="tests/nir/validate/rules.nir" />
    <testcase name="break outside a loop" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.786" classname="tests/nir/validate/rules.nir" />
    <testcase name="continue in a continue region" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.789" classname="tests/nir/validate/rules.nir" />
    <testcase name="mixed widths" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.791" classname="tests/nir/validate/rules.nir" />
    <testcase name="fixed width" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.794" classname="tests/nir/validate/rules.nir" />
    <testcase name="fixed size" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.796" classname="tests/nir/validate/rules.nir" />
    <testcase name="deref mode" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.798" classname="tests/nir/validate/rules.nir" />
    <testcase name="deref of a plain value" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.801" classname="tests/nir/validate/rules.nir" />
    <testcase name="load shape" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.803" classname="tests/nir/validate/rules.nir" />
    <testcase name="load through a plain value" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.806" classname="tests/nir/validate/rules.nir" />
    <testcase name="write mask" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.808" classname="tests/nir/validate/rules.nir" />
    <testcase name="unlike copy" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.811" classname="tests/nir/validate/rules.nir" />
    <testcase name="alignment" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.813" classname="tests/nir/validate/rules.nir" />
    <testcase name="atomic without its comparison" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.815" classname="tests/nir/validate/rules.nir" />
    <testcase name="argument" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.818" classname="tests/nir/validate/rules.nir" />
    <testcase name="parameter" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.820" classname="tests/nir/validate/rules.nir" />
    <testcase name="short coordinate" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.822" classname="tests/nir/validate/rules.nir" />
    <testcase name="missing level" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.825" classname="tests/nir/validate/rules.nir" />
  </testsuite>
  <testsuite name="tests/spirv/cooperative_matrices.glsl" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.139" timestamp="2026-12-29T10:38:08.827">
    <testcase name="all" file="tests/spirv/cooperative_matrices.glsl" line="20" status="run" result="completed" time="0.139" timestamp="2026-12-29T10:38:08.827" classname="tests/spirv/cooperative_matrices.glsl" />
  </testsuite>
  <testsuite name="tests/spirv/errors.spvasm" tests="14" failures="0" disabled="0" skipped="0" errors="0" time="0.041" timestamp="2026-12-29T10:38:08.967">
    <testcase name="an operand of the wrong type" file="tests/spirv/errors.spvasm" line="30" status="run" result="completed" time="0.003" timestamp="2026-12-29T10:38:08.967" classname="tests/spirv/errors.spvasm" />
    <testcase name="a type as an operand" file="tests/spirv/errors.spvasm" line="37" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.970" classname="tests/spirv/errors.spvasm" />
    <testcase name="a value as a type" file="tests/spirv/errors.spvasm" line="44" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.972" classname="tests/spirv/errors.spvasm" />
    <testcase name="an id that nothing defines, with its source line" file="tests/spirv/errors.spvasm" line="52" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.975" classname="tests/spirv/errors.spvasm" />
    <testcase name="a use that its definition does not dominate" file="tests/spirv/errors.spvasm" line="65" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.978" classname="tests/spirv/errors.spvasm" />
    <testcase name="a member that does not exist" file="tests/spirv/errors.spvasm" line="72" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.981" classname="tests/spirv/errors.spvasm" />
    <testcase name="a component that does not exist" file="tests/spirv/errors.spvasm" line="79" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.984" classname="tests/spirv/errors.spvasm" />
    <testcase name="a store to an input" file="tests/spirv/errors.spvasm" line="86" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.986" classname="tests/spirv/errors.spvasm" />
    <testcase name="a phi without a value for an edge" file="tests/spirv/errors.spvasm" line="98" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.989" classname="tests/spirv/errors.spvasm" />
    <testcase name="a loop with two entries" file="tests/spirv/errors.spvasm" line="108" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.992" classname="tests/spirv/errors.spvasm" />
    <testcase name="a block without an end" file="tests/spirv/errors.spvasm" line="115" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.994" classname="tests/spirv/errors.spvasm" />
    <testcase name="recursion" file="tests/spirv/errors.spvasm" line="122" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:08.997" classname="tests/spirv/errors.spvasm" />
    <testcase name="an instruction of an unsupported extension" file="tests/spirv/errors.spvasm" line="129" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:09.000" classname="tests/spirv/errors.spvasm" />
    <testcase name="a capability that the device lacks" file="tests/spirv/errors.spvasm" line="135" status="run" result="completed" time="0.005" timestamp="2026-12-29T10:38:09.002" classname="tests/spirv/errors.spvasm" />
  </testsuite>
  <testsuite name="tests/spirv/fragments.glsl" tests="6" failures="0" disabled="0" skipped="0" errors="0" time="0.816" timestamp="2026-12-29T10:38:09.008">
    <testcase name="sparse sampling of a non-uniform texture" file="tests/spirv/fragments.glsl" line="22" status="run" result="completed" time="0.136" timestamp="2026-12-29T10:38:09.008" classname="tests/spirv/fragments.glsl" />
    <testcase name="one component is interpolated with its vector" file="tests/spirv/fragments.glsl" line="30" status="run" result="completed" time="0.136" timestamp="2026-12-29T10:38:09.145" classname="tests/spirv/fragments.glsl" />
    <testcase name="input attachments and multisampled images" file="tests/spirv/fragments.glsl" line="39" status="run" result="completed" time="0.135" timestamp="2026-12-29T10:38:09.281" classname="tests/spirv/fragments.glsl" />
    <testcase name="an atomic is between its release and its acquire" file="tests/spirv/fragments.glsl" line="53" status="run" result="completed" time="0.134" timestamp="2026-12-29T10:38:09.417" classname="tests/spirv/fragments.glsl" />
    <testcase name="printf" file="tests/spirv/fragments.glsl" line="63" status="run" result="completed" time="0.135" timestamp="2026-12-29T10:38:09.551" classname="tests/spirv/fragments.glsl" />
    <testcase name="the median of three" file="tests/spirv/fragments.glsl" line="69" status="run" result="completed" time="0.137" timestamp="2026-12-29T10:38:09.687" classname="tests/spirv/fragments.glsl" />
  </testsuite>
  <testsuite name="tests/spirv/geometry_stages.glsl" tests="6" failures="0" disabled="0" skipped="0" errors="0" time="0.819" timestamp="2026-12-29T10:38:09.825">
    <testcase name="tessellation control" file="tests/spirv/geometry_stages.glsl" line="14" status="run" result="completed" time="0.137" timestamp="2026-12-29T10:38:09.825" classname="tests/spirv/geometry_stages.glsl" />
    <testcase name="tessellation evaluation" file="tests/spirv/geometry_stages.glsl" line="24" status="run" result="completed" time="0.133" timestamp="2026-12-29T10:38:09.963" classname="tests/spirv/geometry_stages.glsl" />
    <testcase name="geometry with streams and transform feedback" file="tests/spirv/geometry_stages.glsl" line="40" status="run" result="completed" time="0.135" timestamp="2026-12-29T10:38:10.096" classname="tests/spirv/geometry_stages.glsl" />
    <testcase name="task" file="tests/spirv/geometry_stages.glsl" line="58" status="run" result="completed" time="0.133" timestamp="2026-12-29T10:38:10.232" classname="tests/spirv/geometry_stages.glsl" />
    <testcase name="mesh" file="tests/spirv/geometry_stages.glsl" line="72" status="run" result="completed" time="0.137" timestamp="2026-12-29T10:38:10.366" classname="tests/spirv/geometry_stages.glsl" />
    <testcase name="packed indices in NVIDIA&apos;s mesh shaders" file="tests/spirv/geometry_stages.glsl" line="84" status="run" result="completed" time="0.14" timestamp="2026-12-29T10:38:10.504" classname="tests/spirv/geometry_stages.glsl" />
  </testsuite>
  <testsuite name="tests/spirv/heaps_and_tiles.spvasm" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.018" timestamp="2026-12-29T10:38:10.645">
    <testcase name="a texture and a sampler in their heaps" file="tests/spirv/heaps_and_tiles.spvasm" line="53" status="run" result="completed" time="0.006" timestamp="2026-12-29T10:38:10.645" classname="tests/spirv/heaps_and_tiles.spvasm" />
    <testcase name="a buffer in the heap" file="tests/spirv/heaps_and_tiles.spvasm" line="66" status="run" result="completed" time="0.006" timestamp="2026-12-29T10:38:10.651" classname="tests/spirv/heaps_and_tiles.spvasm" />
    <testcase name="tile images" file="tests/spirv/heaps_and_tiles.spvasm" line="78" status="run" result="completed" time="0.005" timestamp="2026-12-29T10:38:10.657" classname="tests/spirv/heaps_and_tiles.spvasm" />
  </testsuite>
  <testsuite name="tests/spirv/kernels.spvasm" tests="5" failures="0" disabled="0" skipped="0" errors="0" time="0.016" timestamp="2026-12-29T10:38:10.663">
    <testcase name="arguments" file="tests/spirv/kernels.spvasm" line="50" status="run" result="completed" time="0.003" timestamp="2026-12-29T10:38:10.663" classname="tests/spirv/kernels.spvasm" />
    <testcase name="library" file="tests/spirv/kernels.spvasm" line="67" status="run" result="completed" time="0.003" timestamp="2026-12-29T10:38:10.666" classname="tests/spirv/kernels.spvasm" />
    <testcase name="conversion" file="tests/spirv/kernels.spvasm" line="79" status="run" result="completed" time="0.003" timestamp="2026-12-29T10:38:10.670" classname="tests/spirv/kernels.spvasm" />
    <testcase name="printf" file="tests/spirv/kernels.spvasm" line="88" status="run" result="completed" time="0.003" timestamp="2026-12-29T10:38:10.673" classname="tests/spirv/kernels.spvasm" />
    <testcase name="generic pointers" file="tests/spirv/kernels.spvasm" line="99" status="run" result="completed" time="0.003" timestamp="2026-12-29T10:38:10.676" classname="tests/spirv/kernels.spvasm" />
  </testsuite>
  <testsuite name="tests/spirv/locations.spvasm" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.005" timestamp="2026-12-29T10:38:10.679">
    <testcase name="all" file="tests/spirv/locations.spvasm" line="27" status="run" result="completed" time="0.005" timestamp="2026-12-29T10:38:10.679" classname="tests/spirv/locations.spvasm" />
  </testsuite>
  <testsuite name="tests/spirv/opengl.glsl" tests="5" failures="0" disabled="0" skipped="0" errors="0" time="0.686" timestamp="2026-12-29T10:38:10.685">
    <testcase name="loose uniforms" file="tests/spirv/opengl.glsl" line="10" status="run" result="completed" time="0.135" timestamp="2026-12-29T10:38:10.685" classname="tests/spirv/opengl.glsl" />
    <testcase name="atomic counters" file="tests/spirv/opengl.glsl" line="25" status="run" result="completed" time="0.14" timestamp="2026-12-29T10:38:10.820" classname="tests/spirv/opengl.glsl" />
    <testcase name="the origin is at the lower left" file="tests/spirv/opengl.glsl" line="35" status="run" result="completed" time="0.136" timestamp="2026-12-29T10:38:10.961" classname="tests/spirv/opengl.glsl" />
    <testcase name="unless the shader moves it" file="tests/spirv/opengl.glsl" line="41" status="run" result="completed" time="0.135" timestamp="2026-12-29T10:38:11.098" classname="tests/spirv/opengl.glsl" />
    <testcase name="a block&apos;s index is its binding" file="tests/spirv/opengl.glsl" line="49" status="run" result="completed" time="0.138" timestamp="2026-12-29T10:38:11.233" classname="tests/spirv/opengl.glsl" />
  </testsuite>
  <testsuite name="tests/spirv/pointer_forms.spvasm" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.021" timestamp="2026-12-29T10:38:11.371">
    <testcase name="block index and offset" file="tests/spirv/pointer_forms.spvasm" line="73" status="run" result="completed" time="0.008" timestamp="2026-12-29T10:38:11.371" classname="tests/spirv/pointer_forms.spvasm" />
    <testcase name="variable and chain" file="tests/spirv/pointer_forms.spvasm" line="98" status="run" result="completed" time="0.006" timestamp="2026-12-29T10:38:11.379" classname="tests/spirv/pointer_forms.spvasm" />
    <testcase name="deref and chain" file="tests/spirv/pointer_forms.spvasm" line="115" status="run" result="completed" time="0.006" timestamp="2026-12-29T10:38:11.386" classname="tests/spirv/pointer_forms.spvasm" />
  </testsuite>
  <testsuite name="tests/spirv/rays.glsl" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.419" timestamp="2026-12-29T10:38:11.393">
    <testcase name="tracing and calling" file="tests/spirv/rays.glsl" line="15" status="run" result="completed" time="0.142" timestamp="2026-12-29T10:38:11.393" classname="tests/spirv/rays.glsl" />
    <testcase name="an any-hit shader ends at once" file="tests/spirv/rays.glsl" line="34" status="run" result="completed" time="0.138" timestamp="2026-12-29T10:38:11.536" classname="tests/spirv/rays.glsl" />
    <testcase name="a query" file="tests/spirv/rays.glsl" line="53" status="run" result="completed" time="0.138" timestamp="2026-12-29T10:38:11.674" classname="tests/spirv/rays.glsl" />
  </testsuite>
  <testsuite name="tests/tools/reflection.spvasm" tests="2" failures="0" disabled="0" skipped="0" errors="0" time="0.006" timestamp="2026-12-29T10:38:11.813">
    <testcase name="resources and their use" file="tests/tools/reflection.spvasm" line="1" status="run" result="completed" time="0.004" timestamp="2026-12-29T10:38:11.813" classname="tests/tools/reflection.spvasm" />
    <testcase name="workgroup size and shared memory" file="tests/tools/reflection.spvasm" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T10:38:11.817" classname="tests/tools/reflection.spvasm" />
  </testsuite>
  <testsuite name="tests/tools/reports.spvasm" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.009" timestamp="2026-12-29T10:38:11.820">
    <testcase name="all" file="tests/tools/reports.spvasm" line="23" status="run" result="completed" time="0.009" timestamp="2026-12-29T10:38:11.820" classname="tests/tools/reports.spvasm" />
  </testsuite>
  <testsuite name="examples/square.spvasm" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.003" timestamp="2026-12-29T10:38:11.829">
    <testcase name="all" file="examples/square.spvasm" line="2" status="run" result="completed" time="0.003" timestamp="2026-12-29T10:38:11.829" classname="examples/square.spvasm" />
  </testsuite>
</testsuites>
