<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="212" failures="1" disabled="0" errors="0" time="9.031" timestamp="2026-12-29T21:06:05.494" name="AllTests">
  <testsuite name="tests/nir/passes/emulate/images/lower_cube_to_array.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.004" timestamp="2026-12-29T21:06:05.494">
    <testcase name="all" file="tests/nir/passes/emulate/images/lower_cube_to_array.nir" line="1" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:06:05.494" classname="tests/nir/passes/emulate/images/lower_cube_to_array.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/emulate/images/lower_formats.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.023" timestamp="2026-12-29T21:06:05.498">
    <testcase name="all" file="tests/nir/passes/emulate/images/lower_formats.nir" line="1" status="run" result="completed" time="0.023" timestamp="2026-12-29T21:06:05.498" classname="tests/nir/passes/emulate/images/lower_formats.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/emulate/images/lower_gathers.nir" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.022" timestamp="2026-12-29T21:06:05.521">
    <testcase name="one offset" file="tests/nir/passes/emulate/images/lower_gathers.nir" line="11" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:06:05.521" classname="tests/nir/passes/emulate/images/lower_gathers.nir" />
    <testcase name="four offsets" file="tests/nir/passes/emulate/images/lower_gathers.nir" line="22" status="run" result="completed" time="0.01" timestamp="2026-12-29T21:06:05.529" classname="tests/nir/passes/emulate/images/lower_gathers.nir" />
    <testcase name="a level of detail" file="tests/nir/passes/emulate/images/lower_gathers.nir" line="33" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:06:05.539" classname="tests/nir/passes/emulate/images/lower_gathers.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/emulate/images/lower_texel_buffer.nir" tests="2" failures="0" disabled="0" skipped="0" errors="0" time="0.034" timestamp="2026-12-29T21:06:05.544">
    <testcase name="a fetch" file="tests/nir/passes/emulate/images/lower_texel_buffer.nir" line="9" status="run" result="completed" time="0.027" timestamp="2026-12-29T21:06:05.544" classname="tests/nir/passes/emulate/images/lower_texel_buffer.nir" />
    <testcase name="passed to a function" file="tests/nir/passes/emulate/images/lower_texel_buffer.nir" line="32" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:06:05.571" classname="tests/nir/passes/emulate/images/lower_texel_buffer.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/emulate/insert_shared_memory_barriers.nir" tests="4" failures="0" disabled="0" skipped="0" errors="0" time="0.018" timestamp="2026-12-29T21:06:05.578">
    <testcase name="different variables need none" file="tests/nir/passes/emulate/insert_shared_memory_barriers.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:06:05.578" classname="tests/nir/passes/emulate/insert_shared_memory_barriers.nir" />
    <testcase name="the shader&apos;s own is enough" file="tests/nir/passes/emulate/insert_shared_memory_barriers.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:06:05.581" classname="tests/nir/passes/emulate/insert_shared_memory_barriers.nir" />
    <testcase name="one goes into a uniform branch" file="tests/nir/passes/emulate/insert_shared_memory_barriers.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:06:05.588" classname="tests/nir/passes/emulate/insert_shared_memory_barriers.nir" />
    <testcase name="none goes into a divergent branch" file="tests/nir/passes/emulate/insert_shared_memory_barriers.nir" line="1" status="run" result="completed" time="0.005" timestamp="2026-12-29T21:06:05.591" classname="tests/nir/passes/emulate/insert_shared_memory_barriers.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/emulate/lower_packing.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.029" timestamp="2026-12-29T21:06:05.596">
    <testcase name="all" file="tests/nir/passes/emulate/lower_packing.nir" line="8" status="run" result="completed" time="0.029" timestamp="2026-12-29T21:06:05.596" classname="tests/nir/passes/emulate/lower_packing.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/emulate/opt_saturate.nir" tests="4" failures="0" disabled="0" skipped="0" errors="0" time="0.027" timestamp="2026-12-29T21:06:05.625">
    <testcase name="a max and then a min" file="tests/nir/passes/emulate/opt_saturate.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:05.625" classname="tests/nir/passes/emulate/opt_saturate.nir" />
    <testcase name="a min that comes first would turn NaN into one" file="tests/nir/passes/emulate/opt_saturate.nir" line="1" status="run" result="completed" time="0.012" timestamp="2026-12-29T21:06:05.629" classname="tests/nir/passes/emulate/opt_saturate.nir" />
    <testcase name="unless the shader does not care" file="tests/nir/passes/emulate/opt_saturate.nir" line="1" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:06:05.641" classname="tests/nir/passes/emulate/opt_saturate.nir" />
    <testcase name="other bounds" file="tests/nir/passes/emulate/opt_saturate.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:06:05.650" classname="tests/nir/passes/emulate/opt_saturate.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/inline/handles.spvasm" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.009" timestamp="2026-12-29T21:06:05.653">
    <testcase name="all" file="tests/nir/passes/inline/handles.spvasm" line="2" status="run" result="completed" time="0.009" timestamp="2026-12-29T21:06:05.653" classname="tests/nir/passes/inline/handles.spvasm" />
  </testsuite>
  <testsuite name="tests/nir/passes/inline/inline_functions.nir" tests="5" failures="0" disabled="0" skipped="0" errors="0" time="0.03" timestamp="2026-12-29T21:06:05.662">
    <testcase name="each call gets its arguments and its own locals, at any depth" file="tests/nir/passes/inline/inline_functions.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:06:05.662" classname="tests/nir/passes/inline/inline_functions.nir" />
    <testcase name="a call of a function without a body stays" file="tests/nir/passes/inline/inline_functions.nir" line="1" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:06:05.670" classname="tests/nir/passes/inline/inline_functions.nir" />
    <testcase name="a body that ends in a halt leaves the caller&apos;s code in place" file="tests/nir/passes/inline/inline_functions.nir" line="1" status="run" result="completed" time="0.005" timestamp="2026-12-29T21:06:05.676" classname="tests/nir/passes/inline/inline_functions.nir" />
    <testcase name="recursion is refused" file="tests/nir/passes/inline/inline_functions.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:06:05.682" classname="tests/nir/passes/inline/inline_functions.nir" />
    <testcase name="calls that multiply by eight at each of eight levels are past the limit" file="tests/nir/passes/inline/inline_functions.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:05.689" classname="tests/nir/passes/inline/inline_functions.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/inline/lower_returns.nir" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.02" timestamp="2026-12-29T21:06:05.692">
    <testcase name="what follows an early return goes into the other branch" file="tests/nir/passes/inline/lower_returns.nir" line="1" status="run" result="completed" time="0.009" timestamp="2026-12-29T21:06:05.692" classname="tests/nir/passes/inline/lower_returns.nir" />
    <testcase name="a return in the middle of a nested if breaks from a loop of one trip" file="tests/nir/passes/inline/lower_returns.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:05.702" classname="tests/nir/passes/inline/lower_returns.nir" />
    <testcase name="a flag carries a return out of loops, whose phis and values stay valid" file="tests/nir/passes/inline/lower_returns.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:06:05.706" classname="tests/nir/passes/inline/lower_returns.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/inline/pipeline.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.005" timestamp="2026-12-29T21:06:05.713">
    <testcase name="all" file="tests/nir/passes/inline/pipeline.nir" line="2" status="run" result="completed" time="0.005" timestamp="2026-12-29T21:06:05.713" classname="tests/nir/passes/inline/pipeline.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/inline/remove_non_entrypoints.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.007" timestamp="2026-12-29T21:06:05.718">
    <testcase name="all" file="tests/nir/passes/inline/remove_non_entrypoints.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:06:05.718" classname="tests/nir/passes/inline/remove_non_entrypoints.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/lower/loops.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.035" timestamp="2026-12-29T21:06:05.725">
    <testcase name="all" file="tests/nir/passes/lower/loops.nir" line="20" status="run" result="completed" time="0.035" timestamp="2026-12-29T21:06:05.725" classname="tests/nir/passes/lower/loops.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/lower/lower_compute_system_values.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.008" timestamp="2026-12-29T21:06:05.761">
    <testcase name="all" file="tests/nir/passes/lower/lower_compute_system_values.nir" line="7" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:06:05.761" classname="tests/nir/passes/lower/lower_compute_system_values.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/lower/lower_explicit_io.nir" tests="5" failures="0" disabled="0" skipped="0" errors="0" time="0.06" timestamp="2026-12-29T21:06:05.770">
    <testcase name="shared variables get a layout and a place" file="tests/nir/passes/lower/lower_explicit_io.nir" line="15" status="run" result="completed" time="0.028" timestamp="2026-12-29T21:06:05.770" classname="tests/nir/passes/lower/lower_explicit_io.nir" />
    <testcase name="a local array becomes scratch memory" file="tests/nir/passes/lower/lower_explicit_io.nir" line="34" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:06:05.798" classname="tests/nir/passes/lower/lower_explicit_io.nir" />
    <testcase name="an index and an offset" file="tests/nir/passes/lower/lower_explicit_io.nir" line="46" status="run" result="completed" time="0.011" timestamp="2026-12-29T21:06:05.806" classname="tests/nir/passes/lower/lower_explicit_io.nir" />
    <testcase name="a global address" file="tests/nir/passes/lower/lower_explicit_io.nir" line="61" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:06:05.817" classname="tests/nir/passes/lower/lower_explicit_io.nir" />
    <testcase name="a bounded global address" file="tests/nir/passes/lower/lower_explicit_io.nir" line="72" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:06:05.822" classname="tests/nir/passes/lower/lower_explicit_io.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/lower/lower_indirect_derefs.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.019" timestamp="2026-12-29T21:06:05.830">
    <testcase name="all" file="tests/nir/passes/lower/lower_indirect_derefs.nir" line="10" status="run" result="completed" time="0.019" timestamp="2026-12-29T21:06:05.830" classname="tests/nir/passes/lower/lower_indirect_derefs.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/lower/lower_io.glsl" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.383" timestamp="2026-12-29T21:06:05.850">
    <testcase name="all" file="tests/nir/passes/lower/lower_io.glsl" line="11" status="run" result="completed" time="0.383" timestamp="2026-12-29T21:06:05.850" classname="tests/nir/passes/lower/lower_io.glsl" />
  </testsuite>
  <testsuite name="tests/nir/passes/lower/lower_mem_access_bit_sizes.nir" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.018" timestamp="2026-12-29T21:06:06.233">
    <testcase name="wide components are split" file="tests/nir/passes/lower/lower_mem_access_bit_sizes.nir" line="7" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:06:06.233" classname="tests/nir/passes/lower/lower_mem_access_bit_sizes.nir" />
    <testcase name="a write mask with a hole gives two stores" file="tests/nir/passes/lower/lower_mem_access_bit_sizes.nir" line="16" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:06.238" classname="tests/nir/passes/lower/lower_mem_access_bit_sizes.nir" />
    <testcase name="a byte changes its word by atomics" file="tests/nir/passes/lower/lower_mem_access_bit_sizes.nir" line="23" status="run" result="completed" time="0.01" timestamp="2026-12-29T21:06:06.242" classname="tests/nir/passes/lower/lower_mem_access_bit_sizes.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/lower/non_uniform_access.nir" tests="2" failures="0" disabled="0" skipped="0" errors="0" time="0.017" timestamp="2026-12-29T21:06:06.252">
    <testcase name="an index that differs" file="tests/nir/passes/lower/non_uniform_access.nir" line="9" status="run" result="completed" time="0.009" timestamp="2026-12-29T21:06:06.252" classname="tests/nir/passes/lower/non_uniform_access.nir" />
    <testcase name="an index that a subgroup shares" file="tests/nir/passes/lower/non_uniform_access.nir" line="24" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:06:06.261" classname="tests/nir/passes/lower/non_uniform_access.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/lower/opt_uniform_subgroup.nir" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.014" timestamp="2026-12-29T21:06:06.270">
    <testcase name="arithmetic" file="tests/nir/passes/lower/opt_uniform_subgroup.nir" line="2" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:06.270" classname="tests/nir/passes/lower/opt_uniform_subgroup.nir" />
    <testcase name="a phi after a divergent branch" file="tests/nir/passes/lower/opt_uniform_subgroup.nir" line="2" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:06.273" classname="tests/nir/passes/lower/opt_uniform_subgroup.nir" />
    <testcase name="a counter is uniform in its loop, and not after a divergent exit" file="tests/nir/passes/lower/opt_uniform_subgroup.nir" line="2" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:06:06.276" classname="tests/nir/passes/lower/opt_uniform_subgroup.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/lower_continue_constructs.nir" tests="5" failures="0" disabled="0" skipped="0" errors="0" time="0.028" timestamp="2026-12-29T21:06:06.284">
    <testcase name="a region that only the body&apos;s end reaches stays where it is" file="tests/nir/passes/lower_continue_constructs.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:06.284" classname="tests/nir/passes/lower_continue_constructs.nir" />
    <testcase name="a region with one continue moves to it" file="tests/nir/passes/lower_continue_constructs.nir" line="1" status="run" result="completed" time="0.005" timestamp="2026-12-29T21:06:06.287" classname="tests/nir/passes/lower_continue_constructs.nir" />
    <testcase name="a region of phis alone hands their sources to the header" file="tests/nir/passes/lower_continue_constructs.nir" line="1" status="run" result="completed" time="0.005" timestamp="2026-12-29T21:06:06.293" classname="tests/nir/passes/lower_continue_constructs.nir" />
    <testcase name="an unreachable region is dropped" file="tests/nir/passes/lower_continue_constructs.nir" line="1" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:06:06.298" classname="tests/nir/passes/lower_continue_constructs.nir" />
    <testcase name="a region with two ways in moves to the head, where the index gets a phi and the deref none" file="tests/nir/passes/lower_continue_constructs.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:06:06.304" classname="tests/nir/passes/lower_continue_constructs.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_algebraic.nir" tests="5" failures="0" disabled="0" skipped="0" errors="0" time="0.031" timestamp="2026-12-29T21:06:06.312">
    <testcase name="swizzles compose through a pattern" file="tests/nir/passes/optimize/opt_algebraic.nir" line="11" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:06:06.312" classname="tests/nir/passes/optimize/opt_algebraic.nir" />
    <testcase name="a constant must fit in each component that is read" file="tests/nir/passes/optimize/opt_algebraic.nir" line="21" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:06:06.315" classname="tests/nir/passes/optimize/opt_algebraic.nir" />
    <testcase name="flags keep signed zeros and NaNs" file="tests/nir/passes/optimize/opt_algebraic.nir" line="33" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:06:06.322" classname="tests/nir/passes/optimize/opt_algebraic.nir" />
    <testcase name="a mode counts at its own width alone" file="tests/nir/passes/optimize/opt_algebraic.nir" line="47" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:06:06.330" classname="tests/nir/passes/optimize/opt_algebraic.nir" />
    <testcase name="what a target lacks is lowered, step by step, and never made" file="tests/nir/passes/optimize/opt_algebraic.nir" line="61" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:06:06.336" classname="tests/nir/passes/optimize/opt_algebraic.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_combine_stores.nir" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.019" timestamp="2026-12-29T21:06:06.344">
    <testcase name="stores that make up a vector become one" file="tests/nir/passes/optimize/opt_combine_stores.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:06:06.344" classname="tests/nir/passes/optimize/opt_combine_stores.nir" />
    <testcase name="no store moves past one that may overwrite it" file="tests/nir/passes/optimize/opt_combine_stores.nir" line="1" status="run" result="completed" time="0.005" timestamp="2026-12-29T21:06:06.352" classname="tests/nir/passes/optimize/opt_combine_stores.nir" />
    <testcase name="nor past a reader" file="tests/nir/passes/optimize/opt_combine_stores.nir" line="1" status="run" result="completed" time="0.005" timestamp="2026-12-29T21:06:06.358" classname="tests/nir/passes/optimize/opt_combine_stores.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_constant_folding.nir" tests="4" failures="0" disabled="0" skipped="0" errors="0" time="0.019" timestamp="2026-12-29T21:06:06.363">
    <testcase name="a construct of constants becomes one constant" file="tests/nir/passes/optimize/opt_constant_folding.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:06:06.363" classname="tests/nir/passes/optimize/opt_constant_folding.nir" />
    <testcase name="the shader&apos;s denormal mode is followed" file="tests/nir/passes/optimize/opt_constant_folding.nir" line="1" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:06:06.371" classname="tests/nir/passes/optimize/opt_constant_folding.nir" />
    <testcase name="constant memory and constant conditions" file="tests/nir/passes/optimize/opt_constant_folding.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:06.375" classname="tests/nir/passes/optimize/opt_constant_folding.nir" />
    <testcase name="a bias and an offset of zero go, and a constant is the same in every invocation" file="tests/nir/passes/optimize/opt_constant_folding.nir" line="1" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:06:06.379" classname="tests/nir/passes/optimize/opt_constant_folding.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_copy_prop.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.004" timestamp="2026-12-29T21:06:06.383">
    <testcase name="all" file="tests/nir/passes/optimize/opt_copy_prop.nir" line="1" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:06:06.383" classname="tests/nir/passes/optimize/opt_copy_prop.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_copy_prop_vars.nir" tests="5" failures="0" disabled="0" skipped="0" errors="0" time="0.027" timestamp="2026-12-29T21:06:06.388">
    <testcase name="a store to another element or variable changes nothing, and one that may alias does" file="tests/nir/passes/optimize/opt_copy_prop_vars.nir" line="1" status="run" result="completed" time="0.005" timestamp="2026-12-29T21:06:06.388" classname="tests/nir/passes/optimize/opt_copy_prop_vars.nir" />
    <testcase name="barriers, calls, atomics, casts, and volatile and coherent loads all read memory anew" file="tests/nir/passes/optimize/opt_copy_prop_vars.nir" line="1" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:06:06.394" classname="tests/nir/passes/optimize/opt_copy_prop_vars.nir" />
    <testcase name="a loop that writes reads anew, and one that does not write need not" file="tests/nir/passes/optimize/opt_copy_prop_vars.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:06.400" classname="tests/nir/passes/optimize/opt_copy_prop_vars.nir" />
    <testcase name="what one branch stores is not known after the if" file="tests/nir/passes/optimize/opt_copy_prop_vars.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:06.404" classname="tests/nir/passes/optimize/opt_copy_prop_vars.nir" />
    <testcase name="bytes of one buffer are told apart by offset, and another buffer may be the same one" file="tests/nir/passes/optimize/opt_copy_prop_vars.nir" line="1" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:06:06.408" classname="tests/nir/passes/optimize/opt_copy_prop_vars.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_cse.nir" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.011" timestamp="2026-12-29T21:06:06.416">
    <testcase name="operands may commute, and the stricter flags stay" file="tests/nir/passes/optimize/opt_cse.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:06.416" classname="tests/nir/passes/optimize/opt_cse.nir" />
    <testcase name="only a value that dominates is shared" file="tests/nir/passes/optimize/opt_cse.nir" line="1" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:06:06.419" classname="tests/nir/passes/optimize/opt_cse.nir" />
    <testcase name="reads of what may change, and subgroup operations, stay apart" file="tests/nir/passes/optimize/opt_cse.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:06.423" classname="tests/nir/passes/optimize/opt_cse.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_dce.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.004" timestamp="2026-12-29T21:06:06.427">
    <testcase name="all" file="tests/nir/passes/optimize/opt_dce.nir" line="1" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:06:06.427" classname="tests/nir/passes/optimize/opt_dce.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_dead_cf.nir" tests="4" failures="0" disabled="0" skipped="0" errors="0" time="0.027" timestamp="2026-12-29T21:06:06.432">
    <testcase name="a break that is always taken leaves a loop of one trip, and then none" file="tests/nir/passes/optimize/opt_dead_cf.nir" line="1" status="run" result="completed" time="0.011" timestamp="2026-12-29T21:06:06.432" classname="tests/nir/passes/optimize/opt_dead_cf.nir" />
    <testcase name="a loop without effect goes, with its phis" file="tests/nir/passes/optimize/opt_dead_cf.nir" line="1" status="run" result="completed" time="0.005" timestamp="2026-12-29T21:06:06.444" classname="tests/nir/passes/optimize/opt_dead_cf.nir" />
    <testcase name="a loop that waits for memory, and one that never ends, stay" file="tests/nir/passes/optimize/opt_dead_cf.nir" line="1" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:06:06.449" classname="tests/nir/passes/optimize/opt_dead_cf.nir" />
    <testcase name="code after two jumps goes" file="tests/nir/passes/optimize/opt_dead_cf.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:06.456" classname="tests/nir/passes/optimize/opt_dead_cf.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_dead_write_vars.nir" tests="2" failures="0" disabled="0" skipped="0" errors="0" time="0.008" timestamp="2026-12-29T21:06:06.459">
    <testcase name="a store goes once all its components are overwritten" file="tests/nir/passes/optimize/opt_dead_write_vars.nir" line="1" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:06:06.459" classname="tests/nir/passes/optimize/opt_dead_write_vars.nir" />
    <testcase name="a load, an emitted vertex and volatile each keep a store" file="tests/nir/passes/optimize/opt_dead_write_vars.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:06.464" classname="tests/nir/passes/optimize/opt_dead_write_vars.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_deref.nir" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.02" timestamp="2026-12-29T21:06:06.467">
    <testcase name="a generic pointer learns its memory, and pointer arithmetic becomes an index" file="tests/nir/passes/optimize/opt_deref.nir" line="1" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:06:06.467" classname="tests/nir/passes/optimize/opt_deref.nir" />
    <testcase name="a cast that changes the step, the type or the alignment stays" file="tests/nir/passes/optimize/opt_deref.nir" line="1" status="run" result="completed" time="0.009" timestamp="2026-12-29T21:06:06.472" classname="tests/nir/passes/optimize/opt_deref.nir" />
    <testcase name="a step that may leave its row stays a step" file="tests/nir/passes/optimize/opt_deref.nir" line="1" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:06:06.482" classname="tests/nir/passes/optimize/opt_deref.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_if.nir" tests="2" failures="0" disabled="0" skipped="0" errors="0" time="0.008" timestamp="2026-12-29T21:06:06.488">
    <testcase name="a negation swaps the branches, in which the condition is then known" file="tests/nir/passes/optimize/opt_if.nir" line="1" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:06:06.488" classname="tests/nir/passes/optimize/opt_if.nir" />
    <testcase name="a phi of true and false is the condition" file="tests/nir/passes/optimize/opt_if.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:06.492" classname="tests/nir/passes/optimize/opt_if.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_peephole_select.nir" tests="2" failures="0" disabled="0" skipped="0" errors="0" time="0.005" timestamp="2026-12-29T21:06:06.496">
    <testcase name="nested small ifs become selects" file="tests/nir/passes/optimize/opt_peephole_select.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:06:06.496" classname="tests/nir/passes/optimize/opt_peephole_select.nir" />
    <testcase name="a load, a costly operation and a hint each keep the if" file="tests/nir/passes/optimize/opt_peephole_select.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:06:06.499" classname="tests/nir/passes/optimize/opt_peephole_select.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/optimize/opt_remove_phis.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.002" timestamp="2026-12-29T21:06:06.502">
    <testcase name="all" file="tests/nir/passes/optimize/opt_remove_phis.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:06:06.502" classname="tests/nir/passes/optimize/opt_remove_phis.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/rematerialize_derefs.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.003" timestamp="2026-12-29T21:06:06.505">
    <testcase name="all" file="tests/nir/passes/rematerialize_derefs.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:06.505" classname="tests/nir/passes/rematerialize_derefs.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/variables/lower_global_vars_to_local.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.003" timestamp="2026-12-29T21:06:06.508">
    <testcase name="all" file="tests/nir/passes/variables/lower_global_vars_to_local.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:06.508" classname="tests/nir/passes/variables/lower_global_vars_to_local.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/variables/lower_variable_initializers.nir" tests="2" failures="0" disabled="0" skipped="0" errors="0" time="0.006" timestamp="2026-12-29T21:06:06.512">
    <testcase name="temporaries and outputs are stored, and constant memory keeps its initializer" file="tests/nir/passes/variables/lower_variable_initializers.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:06.512" classname="tests/nir/passes/variables/lower_variable_initializers.nir" />
    <testcase name="a long array of zeros is filled by a loop" file="tests/nir/passes/variables/lower_variable_initializers.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:06.515" classname="tests/nir/passes/variables/lower_variable_initializers.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/variables/lower_vars_to_ssa.nir" tests="5" failures="0" disabled="0" skipped="0" errors="0" time="0.015" timestamp="2026-12-29T21:06:06.518">
    <testcase name="only the phis that a load needs are made" file="tests/nir/passes/variables/lower_vars_to_ssa.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:06.518" classname="tests/nir/passes/variables/lower_vars_to_ssa.nir" />
    <testcase name="a store to some components keeps the others" file="tests/nir/passes/variables/lower_vars_to_ssa.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:06.521" classname="tests/nir/passes/variables/lower_vars_to_ssa.nir" />
    <testcase name="a variable index holds its own array in memory, and no more" file="tests/nir/passes/variables/lower_vars_to_ssa.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:06.525" classname="tests/nir/passes/variables/lower_vars_to_ssa.nir" />
    <testcase name="an address that escapes holds the whole variable, and a volatile access its leaf" file="tests/nir/passes/variables/lower_vars_to_ssa.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:06:06.528" classname="tests/nir/passes/variables/lower_vars_to_ssa.nir" />
    <testcase name="a copy from memory becomes loads" file="tests/nir/passes/variables/lower_vars_to_ssa.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:06.530" classname="tests/nir/passes/variables/lower_vars_to_ssa.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/variables/remove_dead_variables.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.006" timestamp="2026-12-29T21:06:06.533">
    <testcase name="all" file="tests/nir/passes/variables/remove_dead_variables.nir" line="16" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:06:06.533" classname="tests/nir/passes/variables/remove_dead_variables.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/variables/split_variables.nir" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.009" timestamp="2026-12-29T21:06:06.540">
    <testcase name="an array of nested structs becomes an array for each used member" file="tests/nir/passes/variables/split_variables.nir" line="20" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:06:06.540" classname="tests/nir/passes/variables/split_variables.nir" />
    <testcase name="a struct whose address escapes stays whole" file="tests/nir/passes/variables/split_variables.nir" line="33" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:06:06.543" classname="tests/nir/passes/variables/split_variables.nir" />
    <testcase name="only the levels of an array with constant indices are split" file="tests/nir/passes/variables/split_variables.nir" line="45" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:06.546" classname="tests/nir/passes/variables/split_variables.nir" />
  </testsuite>
  <testsuite name="tests/nir/passes/variables/var_copies.nir" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.006" timestamp="2026-12-29T21:06:06.549">
    <testcase name="all" file="tests/nir/passes/variables/var_copies.nir" line="13" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:06:06.549" classname="tests/nir/passes/variables/var_copies.nir" />
  </testsuite>
  <testsuite name="tests/nir/text/declarations.nir" tests="8" failures="0" disabled="0" skipped="0" errors="0" time="0.025" timestamp="2026-12-29T21:06:06.555">
    <testcase name="header" file="tests/nir/text/declarations.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:06.555" classname="tests/nir/text/declarations.nir" />
    <testcase name="layouts" file="tests/nir/text/declarations.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:06.558" classname="tests/nir/text/declarations.nir" />
    <testcase name="opaque types" file="tests/nir/text/declarations.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:06.562" classname="tests/nir/text/declarations.nir" />
    <testcase name="odd and repeated names" file="tests/nir/text/declarations.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:06.565" classname="tests/nir/text/declarations.nir" />
    <testcase name="interface block" file="tests/nir/text/declarations.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:06:06.568" classname="tests/nir/text/declarations.nir" />
    <testcase name="initializers keep their bits" file="tests/nir/text/declarations.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:06.571" classname="tests/nir/text/declarations.nir" />
    <testcase name="a large constant is written once" file="tests/nir/text/declarations.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:06:06.574" classname="tests/nir/text/declarations.nir" />
    <testcase name="functions" file="tests/nir/text/declarations.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:06:06.577" classname="tests/nir/text/declarations.nir" />
  </testsuite>
  <testsuite name="tests/nir/text/errors.nir" tests="19" failures="0" disabled="0" skipped="0" errors="0" time="0.065" timestamp="2026-12-29T21:06:06.580">
    <testcase name="nothing but comments" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:06:06.580" classname="tests/nir/text/errors.nir" />
    <testcase name="the place is given" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:06:06.583" classname="tests/nir/text/errors.nir" />
    <testcase name="a short line is blamed, and not the next" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:06:06.585" classname="tests/nir/text/errors.nir" />
    <testcase name="the validator&apos;s findings have a place too" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:06:06.588" classname="tests/nir/text/errors.nir" />
    <testcase name="cut short" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:06:06.591" classname="tests/nir/text/errors.nir" />
    <testcase name="use before definition" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:06:06.594" classname="tests/nir/text/errors.nir" />
    <testcase name="defined twice" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:06:06.597" classname="tests/nir/text/errors.nir" />
    <testcase name="impossible shape" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:06:06.599" classname="tests/nir/text/errors.nir" />
    <testcase name="constant too wide" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:06:06.602" classname="tests/nir/text/errors.nir" />
    <testcase name="swizzle out of range" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:06:06.605" classname="tests/nir/text/errors.nir" />
    <testcase name="code after a jump" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:06:06.607" classname="tests/nir/text/errors.nir" />
    <testcase name="else of a loop" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:06:06.610" classname="tests/nir/text/errors.nir" />
    <testcase name="unknown label" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:06:06.613" classname="tests/nir/text/errors.nir" />
    <testcase name="wrong number of sources" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:06:06.616" classname="tests/nir/text/errors.nir" />
    <testcase name="unknown index" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:06:06.618" classname="tests/nir/text/errors.nir" />
    <testcase name="element of a scalar" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:06:06.621" classname="tests/nir/text/errors.nir" />
    <testcase name="unknown type" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:06:06.624" classname="tests/nir/text/errors.nir" />
    <testcase name="unterminated string" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:06:06.631" classname="tests/nir/text/errors.nir" />
    <testcase name="initializer too short" file="tests/nir/text/errors.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:06:06.638" classname="tests/nir/text/errors.nir" />
  </testsuite>
  <testsuite name="tests/nir/text/instructions.nir" tests="5" failures="0" disabled="0" skipped="0" errors="0" time="0.036" timestamp="2026-12-29T21:06:06.645">
    <testcase name="constants" file="tests/nir/text/instructions.nir" line="1" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:06.645" classname="tests/nir/text/instructions.nir" />
    <testcase name="swizzles and flags" file="tests/nir/text/instructions.nir" line="1" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:06:06.649" classname="tests/nir/text/instructions.nir" />
    <testcase name="derefs and intrinsics" file="tests/nir/text/instructions.nir" line="1" status="run" result="completed" time="0.004" timestamp="2026-12-29T21:06:06.658" classname="tests/nir/text/instructions.nir" />
    <testcase name="textures" file="tests/nir/text/instructions.nir" line="1" status="run" result="completed" time="0.01" timestamp="2026-12-29T21:06:06.662" classname="tests/nir/text/instructions.nir" />
    <testcase name="control flow" file="tests/nir/text/instructions.nir" line="1" status="run" result="completed" time="0.009" timestamp="2026-12-29T21:06:06.673" classname="tests/nir/text/instructions.nir" />
  </testsuite>
  <testsuite name="tests/nir/validate/rules.nir" tests="28" failures="0" disabled="0" skipped="0" errors="0" time="0.25" timestamp="2026-12-29T21:06:06.682">
    <testcase name="the shared start is valid" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.011" timestamp="2026-12-29T21:06:06.682" classname="tests/nir/validate/rules.nir" />
    <testcase name="dominance" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:06:06.693" classname="tests/nir/validate/rules.nir" />
    <testcase name="code that nothing reaches may use any earlier value" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.009" timestamp="2026-12-29T21:06:06.700" classname="tests/nir/validate/rules.nir" />
    <testcase name="a continue makes the body&apos;s end optional" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.009" timestamp="2026-12-29T21:06:06.710" classname="tests/nir/validate/rules.nir" />
    <testcase name="missing phi source" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.01" timestamp="2026-12-29T21:06:06.719" classname="tests/nir/validate/rules.nir" />
    <testcase name="repeated phi source" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.012" timestamp="2026-12-29T21:06:06.729" classname="tests/nir/validate/rules.nir" />
    <testcase name="phi source of the other branch" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:06:06.742" classname="tests/nir/validate/rules.nir" />
    <testcase name="phi shape" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.005" timestamp="2026-12-29T21:06:06.748" classname="tests/nir/validate/rules.nir" />
    <testcase name="condition" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.011" timestamp="2026-12-29T21:06:06.753" classname="tests/nir/validate/rules.nir" />
    <testcase name="break outside a loop" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.012" timestamp="2026-12-29T21:06:06.765" classname="tests/nir/validate/rules.nir" />
    <testcase name="continue in a continue region" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:06:06.777" classname="tests/nir/validate/rules.nir" />
    <testcase name="mixed widths" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.002" timestamp="2026-12-29T21:06:06.784" classname="tests/nir/validate/rules.nir" />
    <testcase name="fixed width" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.01" timestamp="2026-12-29T21:06:06.787" classname="tests/nir/validate/rules.nir" />
    <testcase name="fixed size" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:06:06.797" classname="tests/nir/validate/rules.nir" />
    <testcase name="deref mode" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.009" timestamp="2026-12-29T21:06:06.805" classname="tests/nir/validate/rules.nir" />
    <testcase name="deref of a plain value" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.01" timestamp="2026-12-29T21:06:06.815" classname="tests/nir/validate/rules.nir" />
    <testcase name="load shape" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:06:06.826" classname="tests/nir/validate/rules.nir" />
    <testcase name="load through a plain value" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.013" timestamp="2026-12-29T21:06:06.832" classname="tests/nir/validate/rules.nir" />
    <testcase name="write mask" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:06:06.845" classname="tests/nir/validate/rules.nir" />
    <testcase name="unlike copy" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.009" timestamp="2026-12-29T21:06:06.852" classname="tests/nir/validate/rules.nir" />
    <testcase name="alignment" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:06:06.861" classname="tests/nir/validate/rules.nir" />
    <testcase name="atomic without its comparison" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.009" timestamp="2026-12-29T21:06:06.868" classname="tests/nir/validate/rules.nir" />
    <testcase name="argument" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:06:06.877" classname="tests/nir/validate/rules.nir" />
    <testcase name="reduction by a function of one parameter" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.012" timestamp="2026-12-29T21:06:06.885" classname="tests/nir/validate/rules.nir" />
    <testcase name="per-element function without a row and a column" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:06:06.898" classname="tests/nir/validate/rules.nir" />
    <testcase name="parameter" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.009" timestamp="2026-12-29T21:06:06.904" classname="tests/nir/validate/rules.nir" />
    <testcase name="short coordinate" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.011" timestamp="2026-12-29T21:06:06.913" classname="tests/nir/validate/rules.nir" />
    <testcase name="missing level" file="tests/nir/validate/rules.nir" line="1" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:06:06.925" classname="tests/nir/validate/rules.nir" />
  </testsuite>
  <testsuite name="tests/spirv/cooperative_matrices.glsl" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.342" timestamp="2026-12-29T21:06:06.932">
    <testcase name="all" file="tests/spirv/cooperative_matrices.glsl" line="20" status="run" result="completed" time="0.342" timestamp="2026-12-29T21:06:06.932" classname="tests/spirv/cooperative_matrices.glsl" />
  </testsuite>
  <testsuite name="tests/spirv/cooperative_matrix_calls.glsl" tests="2" failures="1" disabled="0" skipped="0" errors="0" time="0.655" timestamp="2026-12-29T21:06:07.275">
    <testcase name="reductions" file="tests/spirv/cooperative_matrix_calls.glsl" line="27" status="run" result="completed" time="0.303" timestamp="2026-12-29T21:06:07.275" classname="tests/spirv/cooperative_matrix_calls.glsl" />
    <testcase name="each_element_with_a_vector_and_a_second_matrix" file="tests/spirv/cooperative_matrix_calls.glsl" line="50" status="run" result="completed" time="0.352" timestamp="2026-12-29T21:06:07.578" classname="tests/spirv/cooperative_matrix_calls.glsl">
      <failure message="tests/spirv/cooperative_matrix_calls.glsl:53&#x0A;Failed&#x0A;&apos;cmat_call_per_element &quot;blend({{.*}}&quot; %{{\d+}}, %{{\d+}}, %{{\d+}} ({{.*}}), %[[fives]]&apos; is not on or after line 34 of the output&#x0A;shader: MESA_SHADER_COMPUTE&#x0A;workgroup_size: 32, 1, 1&#x0A;vulkan_memory_model: true&#x0A;decl_type struct Data (block) {&#x0A;    float[stride=4] numbers (offset=0)&#x0A;}&#x0A;decl_var ssbo Data #0&#x0A;decl_function main () (entrypoint)&#x0A;decl_function &quot;blend(u1;u1;f1;vf2;f1;&quot; (32, 32, 32, 32, 32x2, 32)&#x0A;&#x0A;impl main {&#x0A;    decl_var function_temp coopmat&lt;float, SUBGROUP, 16, 16, ACCUMULATOR&gt; a&#x0A;    decl_var function_temp coopmat&lt;float, SUBGROUP, 16, 16, ACCUMULATOR&gt; #1&#x0A;    decl_var function_temp coopmat&lt;float, SUBGROUP, 16, 16, ACCUMULATOR&gt; #2&#x0A;    decl_var function_temp coopmat&lt;float, SUBGROUP, 16, 16, ACCUMULATOR&gt; #3&#x0A;    decl_var function_temp coopmat&lt;float, SUBGROUP, 16, 16, ACCUMULATOR&gt; #4&#x0A;    decl_var function_temp coopmat&lt;float, SUBGROUP, 16, 16, ACCUMULATOR&gt; #5&#x0A;    block b0:  // preds:&#x0A;    32     %0 = load_const (0x00000000)&#x0A;    32     %1 = load_const (0x00000010 = 16)&#x0A;    32x2   %2 = load_const (0x40000000, 0x40400000) = (2.000000, 3.000000)&#x0A;    32     %3 = load_const (0x40a00000 = 5.000000)&#x0A;    32     %4 = @vulkan_resource_index (%0 (0x0)) (desc_set=0, binding=0, desc_type=SSBO)&#x0A;    32x2   %5 = vec2 %4, %0 (0x0)&#x0A;    32x2   %6 = deref_cast (float *)%5 (ssbo float)  (ptr_stride=0, align_mul=0, align_offset=0)&#x0A;    32     %7 = deref_var &amp;#1 (function_temp coopmat&lt;float, SUBGROUP, 16, 16, ACCUMULATOR&gt;)&#x0A;                @cmat_load (%7, %6, %1 (0x10)) (matrix_layout=row_major, access=none)&#x0A;    32     %8 = deref_var &amp;a (function_temp coopmat&lt;float, SUBGROUP, 16, 16, ACCUMULATOR&gt;)&#x0A;                @cmat_copy (%8, %7)&#x0A;    32     %9 = deref_var &amp;#2 (function_temp coopmat&lt;float, SUBGROUP, 16, 16, ACCUMULATOR&gt;)&#x0A;                @cmat_copy (%9, %8)&#x0A;    32    %10 = deref_var &amp;#3 (function_temp coopmat&lt;float, SUBGROUP, 16, 16, ACCUMULATOR&gt;)&#x0A;                @cmat_construct (%10, %3 (0x40a00000))&#x0A;    32    %11 = deref_var &amp;#4 (function_temp coopmat&lt;float, SUBGROUP, 16, 16, ACCUMULATOR&gt;)&#x0A;                cmat_call_per_element &quot;blend(u1;u1;f1;vf2;f1;&quot; %11, %9, %2 (0x40000000, 0x40400000), %10&#x0A;                @cmat_copy (%8, %11)&#x0A;    32    %12 = deref_var &amp;#5 (function_temp coopmat&lt;float, SUBGROUP, 16, 16, ACCUMULATOR&gt;)&#x0A;                @cmat_copy (%12, %8)&#x0A;                @cmat_store (%6, %12, %1 (0x10)) (matrix_layout=row_major, access=none)&#x0A;}&#x0A;&#x0A;impl &quot;blend(u1;u1;f1;vf2;f1;&quot; {&#x0A;    block b0:  // preds:&#x0A;    32     %0 = load_const (0x00000000)&#x0A;    32     %1 = @load_param (param_idx=0)&#x0A;    32     %2 = @load_param (param_idx=1)&#x0A;    32     %3 = @load_param (param_idx=2)&#x0A;    32     %4 = @load_param (param_idx=3)&#x0A;    32x2   %5 = @load_param (param_idx=4)&#x0A;    32     %6 = @load_param (param_idx=5)&#x0A;    1      %7 = ieq %2, %3&#x0A;    32     %8 = fmul %4, %5.x&#x0A;    32     %9 = fmul %6, %5.y&#x0A;    32    %10 = fadd %8, %9&#x0A;    32    %11 = bcsel %7, %10, %0 (0x0)&#x0A;    32    %12 = deref_cast (float *)%1 (function_temp float)  (ptr_stride=0, align_mul=0, align_offset=0)&#x0A;                @store_deref (%12, %11) (wrmask=x, access=none)&#x0A;}&#x0A;" type=""><![CDATA[tests/spirv/cooperative_matrix_calls.glsl:53
Failed
'cmat_call_per_element "blend({{.*}}" %{{\d+}}, %{{\d+}}, %{{\d+}} ({{.*}}), %[[fives]]' is not on or after line 34 of the output
shader: MESA_SHADER_COMPUTE
workgroup_size: 32, 1, 1
vulkan_memory_model: true
decl_type struct Data (block) {
    float[stride=4] numbers (offset=0)
}
decl_var ssbo Data #0
decl_function main () (entrypoint)
decl_function "blend(u1;u1;f1;vf2;f1;" (32, 32, 32, 32, 32x2, 32)

impl main {
    decl_var function_temp coopmat<float, SUBGROUP, 16, 16, ACCUMULATOR> a
    decl_var function_temp coopmat<float, SUBGROUP, 16, 16, ACCUMULATOR> #1
    decl_var function_temp coopmat<float, SUBGROUP, 16, 16, ACCUMULATOR> #2
    decl_var function_temp coopmat<float, SUBGROUP, 16, 16, ACCUMULATOR> #3
    decl_var function_temp coopmat<float, SUBGROUP, 16, 16, ACCUMULATOR> #4
    decl_var function_temp coopmat<float, SUBGROUP, 16, 16, ACCUMULATOR> #5
    block b0:  // preds:
    32     %0 = load_const (0x00000000)
    32     %1 = load_const (0x00000010 = 16)
    32x2   %2 = load_const (0x40000000, 0x40400000) = (2.000000, 3.000000)
    32     %3 = load_const (0x40a00000 = 5.000000)
    32     %4 = @vulkan_resource_index (%0 (0x0)) (desc_set=0, binding=0, desc_type=SSBO)
    32x2   %5 = vec2 %4, %0 (0x0)
    32x2   %6 = deref_cast (float *)%5 (ssbo float)  (ptr_stride=0, align_mul=0, align_offset=0)
    32     %7 = deref_var &#1 (function_temp coopmat<float, SUBGROUP, 16, 16, ACCUMULATOR>)
                @cmat_load (%7, %6, %1 (0x10)) (matrix_layout=row_major, access=none)
    32     %8 = deref_var &a (function_temp coopmat<float, SUBGROUP, 16, 16, ACCUMULATOR>)
                @cmat_copy (%8, %7)
    32     %9 = deref_var &#2 (function_temp coopmat<float, SUBGROUP, 16, 16, ACCUMULATOR>)
                @cmat_copy (%9, %8)
    32    %10 = deref_var &#3 (function_temp coopmat<float, SUBGROUP, 16, 16, ACCUMULATOR>)
                @cmat_construct (%10, %3 (0x40a00000))
    32    %11 = deref_var &#4 (function_temp coopmat<float, SUBGROUP, 16, 16, ACCUMULATOR>)
                cmat_call_per_element "blend(u1;u1;f1;vf2;f1;" %11, %9, %2 (0x40000000, 0x40400000), %10
                @cmat_copy (%8, %11)
    32    %12 = deref_var &#5 (function_temp coopmat<float, SUBGROUP, 16, 16, ACCUMULATOR>)
                @cmat_copy (%12, %8)
                @cmat_store (%6, %12, %1 (0x10)) (matrix_layout=row_major, access=none)
}

impl "blend(u1;u1;f1;vf2;f1;" {
    block b0:  // preds:
    32     %0 = load_const (0x00000000)
    32     %1 = @load_param (param_idx=0)
    32     %2 = @load_param (param_idx=1)
    32     %3 = @load_param (param_idx=2)
    32     %4 = @load_param (param_idx=3)
    32x2   %5 = @load_param (param_idx=4)
    32     %6 = @load_param (param_idx=5)
    1      %7 = ieq %2, %3
    32     %8 = fmul %4, %5.x
    32     %9 = fmul %6, %5.y
    32    %10 = fadd %8, %9
    32    %11 = bcsel %7, %10, %0 (0x0)
    32    %12 = deref_cast (float *)%1 (function_temp float)  (ptr_stride=0, align_mul=0, align_offset=0)
                @store_deref (%12, %11) (wrmask=x, access=none)
}
]]></failure>
    </testcase>
  </testsuite>
  <testsuite name="tests/spirv/errors.spvasm" tests="14" failures="0" disabled="0" skipped="0" errors="0" time="0.083" timestamp="2026-12-29T21:06:07.930">
    <testcase name="an operand of the wrong type" file="tests/spirv/errors.spvasm" line="30" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:07.930" classname="tests/spirv/errors.spvasm" />
    <testcase name="a type as an operand" file="tests/spirv/errors.spvasm" line="37" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:06:07.934" classname="tests/spirv/errors.spvasm" />
    <testcase name="a value as a type" file="tests/spirv/errors.spvasm" line="44" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:07.942" classname="tests/spirv/errors.spvasm" />
    <testcase name="an id that nothing defines, with its source line" file="tests/spirv/errors.spvasm" line="52" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:06:07.945" classname="tests/spirv/errors.spvasm" />
    <testcase name="a use that its definition does not dominate" file="tests/spirv/errors.spvasm" line="65" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:07.953" classname="tests/spirv/errors.spvasm" />
    <testcase name="a member that does not exist" file="tests/spirv/errors.spvasm" line="72" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:06:07.957" classname="tests/spirv/errors.spvasm" />
    <testcase name="a component that does not exist" file="tests/spirv/errors.spvasm" line="79" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:07.965" classname="tests/spirv/errors.spvasm" />
    <testcase name="a store to an input" file="tests/spirv/errors.spvasm" line="86" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:07.969" classname="tests/spirv/errors.spvasm" />
    <testcase name="a phi without a value for an edge" file="tests/spirv/errors.spvasm" line="98" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:06:07.973" classname="tests/spirv/errors.spvasm" />
    <testcase name="a loop with two entries" file="tests/spirv/errors.spvasm" line="108" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:07.980" classname="tests/spirv/errors.spvasm" />
    <testcase name="a block without an end" file="tests/spirv/errors.spvasm" line="115" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:06:07.984" classname="tests/spirv/errors.spvasm" />
    <testcase name="recursion" file="tests/spirv/errors.spvasm" line="122" status="run" result="completed" time="0.003" timestamp="2026-12-29T21:06:07.993" classname="tests/spirv/errors.spvasm" />
    <testcase name="an instruction of an unsupported extension" file="tests/spirv/errors.spvasm" line="129" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:06:07.996" classname="tests/spirv/errors.spvasm" />
    <testcase name="a capability that the device lacks" file="tests/spirv/errors.spvasm" line="135" status="run" result="completed" time="0.009" timestamp="2026-12-29T21:06:08.004" classname="tests/spirv/errors.spvasm" />
  </testsuite>
  <testsuite name="tests/spirv/fragments.glsl" tests="6" failures="0" disabled="0" skipped="0" errors="0" time="2" timestamp="2026-12-29T21:06:08.013">
    <testcase name="sparse sampling of a non-uniform texture" file="tests/spirv/fragments.glsl" line="22" status="run" result="completed" time="0.332" timestamp="2026-12-29T21:06:08.013" classname="tests/spirv/fragments.glsl" />
    <testcase name="one component is interpolated with its vector" file="tests/spirv/fragments.glsl" line="30" status="run" result="completed" time="0.252" timestamp="2026-12-29T21:06:08.346" classname="tests/spirv/fragments.glsl" />
    <testcase name="input attachments and multisampled images" file="tests/spirv/fragments.glsl" line="39" status="run" result="completed" time="0.419" timestamp="2026-12-29T21:06:08.599" classname="tests/spirv/fragments.glsl" />
    <testcase name="an atomic is between its release and its acquire" file="tests/spirv/fragments.glsl" line="53" status="run" result="completed" time="0.361" timestamp="2026-12-29T21:06:09.018" classname="tests/spirv/fragments.glsl" />
    <testcase name="printf" file="tests/spirv/fragments.glsl" line="63" status="run" result="completed" time="0.305" timestamp="2026-12-29T21:06:09.379" classname="tests/spirv/fragments.glsl" />
    <testcase name="the median of three" file="tests/spirv/fragments.glsl" line="69" status="run" result="completed" time="0.328" timestamp="2026-12-29T21:06:09.685" classname="tests/spirv/fragments.glsl" />
  </testsuite>
  <testsuite name="tests/spirv/geometry_stages.glsl" tests="6" failures="0" disabled="0" skipped="0" errors="0" time="1.899" timestamp="2026-12-29T21:06:10.014">
    <testcase name="tessellation control" file="tests/spirv/geometry_stages.glsl" line="14" status="run" result="completed" time="0.304" timestamp="2026-12-29T21:06:10.014" classname="tests/spirv/geometry_stages.glsl" />
    <testcase name="tessellation evaluation" file="tests/spirv/geometry_stages.glsl" line="24" status="run" result="completed" time="0.299" timestamp="2026-12-29T21:06:10.318" classname="tests/spirv/geometry_stages.glsl" />
    <testcase name="geometry with streams and transform feedback" file="tests/spirv/geometry_stages.glsl" line="40" status="run" result="completed" time="0.308" timestamp="2026-12-29T21:06:10.617" classname="tests/spirv/geometry_stages.glsl" />
    <testcase name="task" file="tests/spirv/geometry_stages.glsl" line="58" status="run" result="completed" time="0.358" timestamp="2026-12-29T21:06:10.926" classname="tests/spirv/geometry_stages.glsl" />
    <testcase name="mesh" file="tests/spirv/geometry_stages.glsl" line="72" status="run" result="completed" time="0.3" timestamp="2026-12-29T21:06:11.284" classname="tests/spirv/geometry_stages.glsl" />
    <testcase name="packed indices in NVIDIA&apos;s mesh shaders" file="tests/spirv/geometry_stages.glsl" line="84" status="run" result="completed" time="0.328" timestamp="2026-12-29T21:06:11.585" classname="tests/spirv/geometry_stages.glsl" />
  </testsuite>
  <testsuite name="tests/spirv/heaps_and_tiles.spvasm" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.033" timestamp="2026-12-29T21:06:11.913">
    <testcase name="a texture and a sampler in their heaps" file="tests/spirv/heaps_and_tiles.spvasm" line="53" status="run" result="completed" time="0.011" timestamp="2026-12-29T21:06:11.913" classname="tests/spirv/heaps_and_tiles.spvasm" />
    <testcase name="a buffer in the heap" file="tests/spirv/heaps_and_tiles.spvasm" line="66" status="run" result="completed" time="0.009" timestamp="2026-12-29T21:06:11.925" classname="tests/spirv/heaps_and_tiles.spvasm" />
    <testcase name="tile images" file="tests/spirv/heaps_and_tiles.spvasm" line="78" status="run" result="completed" time="0.011" timestamp="2026-12-29T21:06:11.935" classname="tests/spirv/heaps_and_tiles.spvasm" />
  </testsuite>
  <testsuite name="tests/spirv/kernels.spvasm" tests="5" failures="0" disabled="0" skipped="0" errors="0" time="0.039" timestamp="2026-12-29T21:06:11.947">
    <testcase name="arguments" file="tests/spirv/kernels.spvasm" line="50" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:06:11.947" classname="tests/spirv/kernels.spvasm" />
    <testcase name="library" file="tests/spirv/kernels.spvasm" line="67" status="run" result="completed" time="0.007" timestamp="2026-12-29T21:06:11.955" classname="tests/spirv/kernels.spvasm" />
    <testcase name="conversion" file="tests/spirv/kernels.spvasm" line="79" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:06:11.962" classname="tests/spirv/kernels.spvasm" />
    <testcase name="printf" file="tests/spirv/kernels.spvasm" line="88" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:06:11.971" classname="tests/spirv/kernels.spvasm" />
    <testcase name="generic pointers" file="tests/spirv/kernels.spvasm" line="99" status="run" result="completed" time="0.006" timestamp="2026-12-29T21:06:11.979" classname="tests/spirv/kernels.spvasm" />
  </testsuite>
  <testsuite name="tests/spirv/locations.spvasm" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.011" timestamp="2026-12-29T21:06:11.986">
    <testcase name="all" file="tests/spirv/locations.spvasm" line="27" status="run" result="completed" time="0.011" timestamp="2026-12-29T21:06:11.986" classname="tests/spirv/locations.spvasm" />
  </testsuite>
  <testsuite name="tests/spirv/opengl.glsl" tests="5" failures="0" disabled="0" skipped="0" errors="0" time="1.503" timestamp="2026-12-29T21:06:11.998">
    <testcase name="loose uniforms" file="tests/spirv/opengl.glsl" line="10" status="run" result="completed" time="0.287" timestamp="2026-12-29T21:06:11.998" classname="tests/spirv/opengl.glsl" />
    <testcase name="atomic counters" file="tests/spirv/opengl.glsl" line="25" status="run" result="completed" time="0.355" timestamp="2026-12-29T21:06:12.286" classname="tests/spirv/opengl.glsl" />
    <testcase name="the origin is at the lower left" file="tests/spirv/opengl.glsl" line="35" status="run" result="completed" time="0.279" timestamp="2026-12-29T21:06:12.641" classname="tests/spirv/opengl.glsl" />
    <testcase name="unless the shader moves it" file="tests/spirv/opengl.glsl" line="41" status="run" result="completed" time="0.265" timestamp="2026-12-29T21:06:12.921" classname="tests/spirv/opengl.glsl" />
    <testcase name="a block&apos;s index is its binding" file="tests/spirv/opengl.glsl" line="49" status="run" result="completed" time="0.315" timestamp="2026-12-29T21:06:13.186" classname="tests/spirv/opengl.glsl" />
  </testsuite>
  <testsuite name="tests/spirv/pointer_forms.spvasm" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.068" timestamp="2026-12-29T21:06:13.502">
    <testcase name="block index and offset" file="tests/spirv/pointer_forms.spvasm" line="73" status="run" result="completed" time="0.021" timestamp="2026-12-29T21:06:13.502" classname="tests/spirv/pointer_forms.spvasm" />
    <testcase name="variable and chain" file="tests/spirv/pointer_forms.spvasm" line="98" status="run" result="completed" time="0.026" timestamp="2026-12-29T21:06:13.523" classname="tests/spirv/pointer_forms.spvasm" />
    <testcase name="deref and chain" file="tests/spirv/pointer_forms.spvasm" line="115" status="run" result="completed" time="0.019" timestamp="2026-12-29T21:06:13.550" classname="tests/spirv/pointer_forms.spvasm" />
  </testsuite>
  <testsuite name="tests/spirv/rays.glsl" tests="3" failures="0" disabled="0" skipped="0" errors="0" time="0.912" timestamp="2026-12-29T21:06:13.570">
    <testcase name="tracing and calling" file="tests/spirv/rays.glsl" line="15" status="run" result="completed" time="0.297" timestamp="2026-12-29T21:06:13.570" classname="tests/spirv/rays.glsl" />
    <testcase name="an any-hit shader ends at once" file="tests/spirv/rays.glsl" line="34" status="run" result="completed" time="0.319" timestamp="2026-12-29T21:06:13.867" classname="tests/spirv/rays.glsl" />
    <testcase name="a query" file="tests/spirv/rays.glsl" line="53" status="run" result="completed" time="0.295" timestamp="2026-12-29T21:06:14.186" classname="tests/spirv/rays.glsl" />
  </testsuite>
  <testsuite name="tests/tools/reflection.spvasm" tests="2" failures="0" disabled="0" skipped="0" errors="0" time="0.014" timestamp="2026-12-29T21:06:14.482">
    <testcase name="resources and their use" file="tests/tools/reflection.spvasm" line="1" status="run" result="completed" time="0.009" timestamp="2026-12-29T21:06:14.482" classname="tests/tools/reflection.spvasm" />
    <testcase name="workgroup size and shared memory" file="tests/tools/reflection.spvasm" line="1" status="run" result="completed" time="0.005" timestamp="2026-12-29T21:06:14.491" classname="tests/tools/reflection.spvasm" />
  </testsuite>
  <testsuite name="tests/tools/reports.spvasm" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.021" timestamp="2026-12-29T21:06:14.496">
    <testcase name="all" file="tests/tools/reports.spvasm" line="23" status="run" result="completed" time="0.021" timestamp="2026-12-29T21:06:14.496" classname="tests/tools/reports.spvasm" />
  </testsuite>
  <testsuite name="examples/square.spvasm" tests="1" failures="0" disabled="0" skipped="0" errors="0" time="0.008" timestamp="2026-12-29T21:06:14.518">
    <testcase name="all" file="examples/square.spvasm" line="2" status="run" result="completed" time="0.008" timestamp="2026-12-29T21:06:14.518" classname="examples/square.spvasm" />
  </testsuite>
</testsuites>
