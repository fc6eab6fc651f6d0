#version 460
// glslang: -V --target-env vulkan1.1 -S vert
// The operations that the reader takes apart are put together again.
layout(binding = 0) uniform Camera { mat4 projection; mat4 view; mat3 turn; };
layout(location = 0) in vec3 a;
layout(location = 1) in vec3 b;
layout(location = 2) in ivec2 n;
layout(location = 0) out vec3 result;

// case: matrices
// run: --optimize --spirv
// check-count: 3 OpLoad %mat
// check-count: 1 OpMatrixTimesMatrix
// check-count: 2 OpMatrixTimesVector
// check-count: 1 OpVectorTimesMatrix
// check-not: Fma
void main() {
  gl_Position = projection * view * vec4(a, 1);
  result = mat3(a, b, a.zxy) * b * turn;
}

// case: functions
// run: --optimize --spirv
// check-count: 1 Normalize
// check-count: 1 Cross
// check-count: 1 Reflect
// check-count: 1 Length
// check-count: 1 {{ Exp }}
// check-count: 1 {{ Log }}
// check-count: 1 FClamp
// check-count: 1 SClamp
// check-count: 1 OpIsNan
// check-count: 1 OpIsInf
void main() {
  result = reflect(normalize(a), cross(a, b));
  gl_Position = vec4(length(b), exp(a.x), log(a.y), clamp(a.z, -2, 3));
  if (isnan(b.x) || isinf(b.y)) gl_PointSize = clamp(n.x, -4, 4);
}

// case: bounds that may be the wrong way round make no clamp
// run: --optimize --spirv
// check-not: Clamp
void main() { result = vec3(min(max(a.x, b.x), b.y), min(max(a.y, 3), 2), 0); }

// case: an exact product stays as it was taken apart
// run: --optimize --spirv
// check-not: OpMatrixTimes
void main() {
  precise vec3 turned = turn * a;
  result = turned;
}
