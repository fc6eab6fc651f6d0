#version 460
// glslang: --target-env vulkan1.3 -S comp
// needs: newer-glslang
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { int words[]; };

void main() {
  coopmat<int8_t, gl_ScopeSubgroup, 16, 32, gl_MatrixUseA> a;
  coopmat<uint8_t, gl_ScopeSubgroup, 32, 8, gl_MatrixUseB> b;
  coopMatLoad(a, words, 4, 8, gl_CooperativeMatrixLayoutRowMajor);
  coopMatLoad(b, words, 0, 2, gl_CooperativeMatrixLayoutColumnMajor);
  coopmat<int, gl_ScopeSubgroup, 16, 8, gl_MatrixUseAccumulator> sum =
      coopMatMulAdd(a, b, coopmat<int, gl_ScopeSubgroup, 16, 8, gl_MatrixUseAccumulator>(7));
  sum[1] = sum.length();
  coopMatStore(sum * 3 - sum, words, 0, 8, gl_CooperativeMatrixLayoutRowMajor);
}
// run:
// check: @cmat_load ({{.*}} (0x8)) (matrix_layout=row_major
// check: @cmat_load ({{.*}} (0x2)) (matrix_layout=col_major
// check: @cmat_construct ({{.*}} (0x7))
// check: @cmat_muladd {{.*}} (saturate=false, cmat_signed=A|C|Result)
// check: @cmat_length
// check: @cmat_insert
// check: @cmat_scalar_op ({{.*}} (0x3)) (alu_op=imul
// check: @cmat_binary_op {{.*}} (alu_op=isub
// check: @cmat_store
