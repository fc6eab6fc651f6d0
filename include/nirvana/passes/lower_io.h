// The passes on inputs, outputs and system values. A slot is one location: four components of up
// to 32 bits. A loose uniform is one of OpenGL's that is in no block.
#pragma once

#include <cstdint>

#include "nirvana/passes/common.h"

namespace nirvana {

/// The `base` of the varying at location 0. The built-ins that pass between stages come before it.
inline constexpr uint32_t kFirstVaryingBase = 12;

/// Gives inputs, outputs and loose uniforms a driver_location, which lower_io makes the `base`.
///
/// A varying gets kFirstVaryingBase plus its location, and a built-in varying a fixed slot, so two
/// stages agree without seeing each other. Linking them first closes the gaps. Vertex inputs,
/// fragment outputs and loose uniforms are numbered without gaps.
NIRVANA_API bool assign_io_var_locations(Shader& shader);

struct LowerIoOptions {
  Mode modes = Mode::shader_in | Mode::shader_out | Mode::uniform;
};

/// Turns access to inputs, outputs and loose uniforms into intrinsics on slots. The variables stay
/// as declarations. An access through a pointer of unknown origin stays too, so inline first.
NIRVANA_API bool lower_io(Shader& shader, const LowerIoOptions& options = {});

struct LowerIoToTemporariesOptions {
  /// Outputs, inputs or both.
  Mode modes = Mode::shader_out;
};

/// Lets the shader work on private copies, for a target that cannot read its outputs, write them
/// twice or index them. Each input is copied once at the start. Each output that the shader writes
/// is copied where the shader ends, or before each emit_vertex. It first inlines all functions.
///
/// What several invocations share stays: the outputs of control, task and mesh shaders, and the
/// vertices of a patch. So does an input that is interpolated at a chosen position.
NIRVANA_API bool lower_io_to_temporaries(Shader& shader,
                                         const LowerIoToTemporariesOptions& options = {});

struct LowerSystemValuesOptions {
  /// Whether a device group has only one device, so that device_index is zero.
  bool one_device = false;
};

/// Turns loads of system values into their intrinsics, and removes the variables.
NIRVANA_API bool lower_system_values(Shader& shader, const LowerSystemValuesOptions& options = {});

struct LowerComputeSystemValuesOptions {
  /// Whether the target has local_invocation_index, and not local_invocation_id.
  bool from_local_index = false;
  InstrFilter filter = {};
};

/// Computes the IDs and sizes of a dispatch from workgroup_id, num_workgroups and the local ID.
NIRVANA_API bool lower_compute_system_values(Shader& shader,
                                             const LowerComputeSystemValuesOptions& options = {});

}  // namespace nirvana
