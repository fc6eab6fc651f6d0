#version 460
// What an application and the other stages see of a module stays as it was.

// case: blocks and unused bindings
// glslang: -V --target-env vulkan1.2 -S vert
// run: --optimize --spirv --names
// check: Version: 1.5
// check: OpEntryPoint Vertex %main "main"
// check: OpDecorate %unused DescriptorSet 2
// check: OpDecorate %unused Binding 7
// check-count: 1 OpMemberDecorate %Camera 0 RowMajor
// check-count: 1 OpMemberDecorate %Camera 1 Offset 80
// check-count: 1 OpDecorate %Surface Block
// check-count: 1 OpMemberDecorate %Surface 1 Flat
// check-count: 1 OpDecorate %surface Location 3
// check-count: 1 OpMemberDecorate %gl_PerVertex 0 Invariant
// check-count: 1 OpDecorate %idle Component 2
// run: --optimize --spirv --buffers=offsets --names
// check-count: 2 Binding 1
// check-count: 1 OpMemberDecorate %Camera 0 RowMajor
// run: --optimize --spirv
// check-not: OpName
layout(set = 2, binding = 7) uniform sampler2D unused;
layout(binding = 1, row_major) uniform Camera { mat4 view; layout(offset = 80) vec4 eye; };
layout(location = 0) in vec4 place;
layout(location = 1, component = 2) in float idle;
layout(location = 3) out Surface { vec4 colour; flat int kind; } surface;
invariant gl_Position;
void main() {
  gl_Position = view * place;
  surface.colour = eye;
}

// case: version 1.0 has buffer blocks
// glslang: -V --target-env vulkan1.0 -S comp
// run: --optimize --spirv --names
// check: Version: 1.0
// check-count: 1 OpDecorate %Data BufferBlock
// check: OpArrayLength
// run: --optimize --spirv --buffers=offsets
// check-not: StorageBuffer
layout(binding = 0) buffer Data { uint count; float values[]; };
void main() { count = values.length(); }

// case: open constants
// glslang: -V --target-env vulkan1.0 -S comp
// run: --optimize --spirv --names
// check: OpDecorate %shift SpecId 4
// check: BuiltIn WorkgroupSize
// check: OpSpecConstantOp %int IAdd %shift
// check: OpImageFetch {{.*}} Lod|ConstOffset
// run: --optimize --spirv --spec 4=2 --spec 1=16
// check: LocalSize 16 2 1
// check-not: OpSpecConstant
layout(local_size_x_id = 1, local_size_y = 2) in;
layout(constant_id = 4) const int shift = 1;
layout(binding = 0) uniform sampler2D picture;
layout(binding = 1) buffer Data { vec4 texel; };
void main() { texel = texelFetchOffset(picture, ivec2(0), 0, ivec2(shift + 1, 3)); }

// case: a constant that sizes a type
// glslang: -V -S comp
// run: --spirv
// error: specialization constant 0
// run: --spirv --spec-defaults
// check: OpTypeArray
layout(constant_id = 0) const int size = 4;
shared uint table[size];
void main() { table[gl_LocalInvocationIndex] = 1; }

// case: source locations
// glslang: -V -g -S comp
// run: --spirv --source-locations
// check: OpLine
// check: OpStore
// run: --spirv
// check-not: OpLine
layout(binding = 0) buffer Data { uint word; };
void main() { word += 1; }

// case: decorations on operations
// glslang: -V --target-env vulkan1.2 -S frag
// run: --optimize --spirv
// check-count: 1 NoContraction
// check-count: 2 OpDecorate {{.*}} NonUniform
// check: RelaxedPrecision
// check: OpSelectionMerge {{.*}} DontFlatten
// check: OpLoopMerge {{.*}} DontUnroll
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_control_flow_attributes : require
layout(binding = 0) uniform sampler2D pictures[4];
layout(location = 0) flat in int which;
layout(location = 1) in mediump vec2 place;
layout(location = 0) out vec4 colour;
void main() {
  precise float square = place.x * place.x;
  [[dont_flatten]] if (which > 0) colour = texture(pictures[nonuniformEXT(which)], place + place);
  [[dont_unroll]] for (int i = 0; i < which; ++i) colour.x = square;
}
