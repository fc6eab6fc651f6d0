// The registry's entries for the passes of nirvana/passes/emulate.h.
#include "nir/passes/registry.h"
#include "nirvana/passes/emulate.h"

namespace nirvana {
namespace {

constexpr std::string_view kOpsHelp = "The operations to lower, if not all";

constexpr PassOption kLackedOptions[] = {
    option<&LowerLackedOpsOptions::ops>("ops", "More operations that the target lacks")};
constexpr PassOption kBitSizeOptions[] = {
    option<&LowerBitSizeOptions::min_int_bits>("min_int_bits",
                                               "The narrowest integers: 8, 16 or 32"),
    option<&LowerBitSizeOptions::min_float_bits>("min_float_bits",
                                                 "The narrowest floats: 16 or 32")};
constexpr PassOption kMediumpIoOptions[] = {
    option<&LowerMediumpIoOptions::modes>("modes", "The varyings to narrow")};
constexpr PassOption kPackingOptions[] = {
    option<&LowerPackingOptions::ops>("ops", kOpsHelp),
    option<&LowerPackingOptions::bitfield_insert>("bitfield_insert", "Pack with bitfield_insert"),
    option<&LowerPackingOptions::bitfield_extract>(
        "bitfield_extract", "Unpack with ubitfield_extract and ibitfield_extract")};
constexpr PassOption kBitOptions[] = {option<&LowerBitOpsOptions::ops>("ops", kOpsHelp)};
constexpr PassOption kPatchOptions[] = {
    option<&PatchLayout::descriptor_set>("set", "The descriptor set of the patches' buffer"),
    option<&PatchLayout::binding>("binding", "Its binding"),
    option<&PatchLayout::vertices>("vertices",
                                   "The vertices of a patch, if not as the shader says"),
    option<&PatchLayout::vertex_locations>("vertex_locations", "The locations of a vertex"),
    option<&PatchLayout::patch_locations>("patch_locations", "The locations of a patch")};

constexpr Pass kPasses[] = {
    pass<LowerLackedOpsOptions, lower_lacked_ops>(
        "lower_lacked_ops", "Builds the operations that the target lacks from others",
        kLackedOptions),
    pass<FilterOptions, lower_idiv>("lower_idiv",
                                    "Builds integer division from a float reciprocal"),
    pass<LowerBitSizeOptions, lower_bit_size>("lower_bit_size", "Widens 8- and 16-bit arithmetic",
                                              kBitSizeOptions),
    pass<FilterOptions, lower_convert_alu_types>(
        "lower_convert_alu_types", "Builds rounding and saturating conversions from plain ones"),
    pass<FilterOptions, lower_mediump_alu>("lower_mediump_alu",
                                           "Computes RelaxedPrecision floats in 16 bits"),
    pass<LowerMediumpIoOptions, lower_mediump_io>(
        "lower_mediump_io", "Makes RelaxedPrecision varyings 16 bits wide", kMediumpIoOptions),
    pass<LowerPackingOptions, lower_packing>(
        "lower_packing", "Builds the ten packing built-ins from arithmetic", kPackingOptions),
    pass<lower_saturate>("lower_saturate", "Turns fsat and fsat_signed into a max and a min"),
    pass<opt_saturate>("opt_saturate", "Turns such a max and min into fsat or fsat_signed"),
    pass<FilterOptions, lower_shift_counts>("lower_shift_counts", "Masks the counts of shifts"),
    pass<LowerBitOpsOptions, lower_bit_ops>(
        "lower_bit_ops", "Builds bit counts, reversals and bitfields from shifts", kBitOptions),
    pass<insert_shared_memory_barriers>(
        "insert_shared_memory_barriers",
        "Adds the barriers that a shader for one wide wave left out"),
    pass<PatchLayout, lower_tess_io_to_memory>(
        "lower_tess_io_to_memory", "Passes patches from control to evaluation shader in a buffer",
        kPatchOptions),
    pass<PatchLayout, lower_tess_inputs_to_memory>(
        "lower_tess_inputs_to_memory", "Passes vertices from vertex to control shader in a buffer",
        kPatchOptions),
};

}  // namespace

std::span<const Pass> emulation_passes() { return kPasses; }

}  // namespace nirvana
