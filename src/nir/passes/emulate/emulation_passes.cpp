// The registry's entries for the passes of this folder.
#include "nir/passes/emulate/emulate.h"
#include "nir/passes/tables.h"

namespace nirvana {
namespace {

constexpr PassOption kOps = PassOption::list_of<Op>("ops", "The operations to lower, if not all");

constexpr PassOption kPackingOptions[] = {
    kOps, PassOption::of("bitfield_insert", false, "Pack with bitfield_insert"),
    PassOption::of("bitfield_extract", false,
                   "Unpack with ubitfield_extract and ibitfield_extract")};
constexpr PassOption kBitOptions[] = {kOps};
constexpr PassOption kPatchOptions[] = {
    PassOption::of("set", 0U, "The descriptor set of the patches' buffer"),
    PassOption::of("binding", 0U, "Its binding"),
    PassOption::of("vertices", 0U, "The vertices of a patch, if not as the shader says"),
    PassOption::of("vertex_locations", PatchLayout().vertex_locations, "The locations of a vertex"),
    PassOption::of("patch_locations", PatchLayout().patch_locations, "The locations of a patch")};

std::vector<Op> chosen_ops(const PassRun& run, std::span<const Op> all) {
  const std::vector<Op> chosen = list_of<Op>(run, "ops");
  return chosen.empty() ? std::vector(all.begin(), all.end()) : chosen;
}

bool run_packing(PassRun& run) {
  return lower_packing(run.shader(), chosen_ops(run, kPackingOps),
                       {run.option<bool>("bitfield_insert"), run.option<bool>("bitfield_extract")});
}

bool run_bit_ops(PassRun& run) { return lower_bit_ops(run.shader(), chosen_ops(run, kBitOps)); }

template <bool (*Lower)(Shader&, const PatchLayout&)>
bool on_patches(PassRun& run) {
  const auto number = [&](std::string_view name) { return run.option<uint32_t>(name); };
  return Lower(run.shader(), {number("set"), number("binding"), number("vertices"),
                              number("vertex_locations"), number("patch_locations")});
}

constexpr Pass kPasses[] = {
    {"lower_packing", "Builds the ten packing built-ins from arithmetic", run_packing,
     kPackingOptions},
    {"lower_saturate", "Turns fsat and fsat_signed into a max and a min",
     on_shader<lower_saturate>},
    {"opt_saturate", "Turns such a max and min into fsat or fsat_signed", on_shader<opt_saturate>},
    {"lower_shift_counts", "Masks the counts of shifts", on_bodies<lower_shift_counts>},
    {"lower_bit_ops", "Builds bit counts, reversals and bitfields from shifts", run_bit_ops,
     kBitOptions},
    {"insert_shared_memory_barriers", "Adds the barriers that a shader for one wide wave left out",
     on_shader<insert_shared_memory_barriers>},
    {"lower_tess_io_to_memory", "Passes patches from control to evaluation shader in a buffer",
     on_patches<lower_tess_io_to_memory>, kPatchOptions},
    {"lower_tess_inputs_to_memory", "Passes vertices from vertex to control shader in a buffer",
     on_patches<lower_tess_inputs_to_memory>, kPatchOptions},
};

}  // namespace

std::span<const Pass> emulation_passes() { return kPasses; }

}  // namespace nirvana
