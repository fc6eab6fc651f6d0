"""The IR's plain records. Text and binary forms walk their fields through generated tables."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Field:
    type: str
    name: str
    count: int
    default: str
    doc: str


@dataclass(frozen=True)
class Record:
    name: str
    doc: str
    fields: tuple[Field, ...]


FIELD = re.compile(r"(\w+) (\w+)(?:\[(\d+)\])?(?: = (\S+))?(?: +# (.*))?")


def fields(lines: str) -> tuple[Field, ...]:
    """Each line is `TYPE NAME[COUNT] = DEFAULT  # DOC`, of which the first two parts are needed."""
    found = []
    for line in lines.strip().splitlines():
        match = FIELD.fullmatch(line.strip())
        assert match, line
        type_name, name, count, default, doc = match.groups("")
        found.append(Field(type_name, name, int(count or 1), default, doc))
    return tuple(found)


RECORDS = [
    Record("VariableData", "The qualifiers of a variable, or of one member of an interface block.",
           fields("""
        BuiltIn builtin
        int32_t location = -1  # As the shader gave it, or -1.
        uint32_t driver_location  # For a back end to assign.
        uint32_t descriptor_set
        uint32_t binding
        int32_t offset = -1  # In bytes: for transform feedback, or of an atomic counter.
        int32_t input_attachment_index = -1
        uint32_t alignment
        Access access
        ImageFormat image_format
        Interpolation interpolation
        uint8_t component
        uint8_t index  # 1 for the second source of dual-source blending.
        uint8_t stream
        int8_t xfb_buffer = -1
        uint16_t xfb_stride
        bool centroid
        bool sample
        bool patch
        bool invariant
        bool compact  # An array of scalars that takes a component each, not a location each.
        bool per_primitive
        bool per_vertex
        bool per_view
        bool medium_precision
        bool aliased  # Shared blocks with this set all start at offset 0.
        bool inline_sampler  # An OpenCL constant sampler, with the next three fields.
        SamplerAddressing sampler_addressing
        bool sampler_normalized
        bool sampler_linear
        bool viewport_relative  # Of the output `layer`: the viewport's index is added to it.
        bool shadow  # The module declares its image to hold depths. Only reflection looks at this.
        uint8_t spec_dimensions  # As in Member, as is the next.
        uint32_t length_spec_id
    """)),
    Record("TexInfo", "All of a texture instruction but its sources.", fields("""
        TexOp op
        ImageDim dim
        AluType dest_type
        bool is_array
        bool is_shadow
        bool is_sparse  # The result has one more component: the residency code.
        bool texture_non_uniform
        bool sampler_non_uniform
        bool is_gather_implicit_lod
        bool medium_precision  # The result has RelaxedPrecision.
        uint8_t component  # The one that tg4 gathers.
        bool has_tg4_offsets
        int8_t tg4_offsets[8]  # x and y for each of the four texels.
        uint32_t texture_index  # Where no source names the texture.
        uint32_t sampler_index
    """)),
    Record("ShaderInfo", "Facts of a whole shader. Those of other stages stay zero.", fields("""
        Stage stage
        Environment environment
        AddressFormat ubo_format  # Of derefs into uniform buffers.
        AddressFormat ssbo_format
        AddressFormat global_format = AddressFormat::global64  # Of physical storage buffers.
        AddressFormat constant_format = AddressFormat::global64
        AddressFormat push_const_format = AddressFormat::offset32
        AddressFormat shared_format = AddressFormat::offset32
        AddressFormat task_payload_format = AddressFormat::offset32
        AddressFormat temp_format = AddressFormat::offset32
        uint8_t kernel_pointer_bits  # Not zero: every pointer is one address of this width.
        uint8_t spirv_version[2]  # The major and the minor version of the module, or zeros.
        uint32_t spirv_generator  # The third word of the module's header.
        SourceLanguage source_language
        uint32_t source_version
        FloatControls float_controls
        MathFlags float_rules[3]  # The module's defaults for floats of 16, 32 and 64 bits.
        bool has_fast_math_default  # FPFastMathDefault gave those.
        bool keeps_interface  # Passes leave its interface whole, for the SPIR-V writer.
        uint32_t workgroup_size[3]
        uint32_t workgroup_size_spec[3]  # The spec_idx of an open constant plus one, or zero.
        uint8_t workgroup_spec_axes  # For reflection: a bit for each axis that can be specialized.
        uint32_t workgroup_spec_ids[3]  # The SpecId of each such axis plus one. Zero if computed.
        uint32_t workgroup_size_hint[3]
        bool workgroup_size_variable
        uint32_t subgroup_size  # The one required, or zero.
        uint32_t num_subgroups
        bool maximally_reconverges
        bool subgroup_uniform_control_flow
        bool vulkan_memory_model
        DerivativeGroup derivative_group
        bool shared_memory_explicit_layout
        uint32_t shared_size
        uint32_t scratch_size
        uint32_t task_payload_size
        bool has_transform_feedback_varyings
        Primitive input_primitive
        Primitive output_primitive
        uint32_t vertices_in
        uint32_t vertices_out  # Of a patch, or the most that a geometry or mesh shader makes.
        uint32_t primitives_out
        uint32_t invocations
        uint8_t active_stream_mask
        Primitive tess_primitive
        TessSpacing spacing
        Winding winding
        bool point_mode
        bool nv_mesh
        bool origin_upper_left
        bool pixel_center_integer
        bool early_fragment_tests
        bool early_and_late_fragment_tests
        bool post_depth_coverage
        DepthLayout depth_layout
        DepthLayout stencil_front_layout
        DepthLayout stencil_back_layout
        Interlock interlock
        bool quad_derivatives
        bool require_full_quads
        bool uses_sample_shading
        uint64_t inputs_read  # A bit per location. gather_info sets this and what follows.
        uint64_t outputs_written
        uint64_t outputs_read
        uint64_t patch_inputs_read
        uint64_t patch_outputs_written
        uint64_t builtins_read[2]  # A bit per BuiltIn.
        uint64_t builtins_written[2]
        uint32_t num_ubos
        uint32_t num_ssbos
        uint32_t num_textures
        uint32_t num_images
        uint8_t bit_sizes_float  # The widths in use, joined.
        uint8_t bit_sizes_int
        bool uses_discard
        bool uses_derivatives
        bool uses_texture_gather
        bool uses_subgroup_operations
        bool uses_control_barrier
        bool uses_memory_barrier
        bool writes_memory
    """)),
]
