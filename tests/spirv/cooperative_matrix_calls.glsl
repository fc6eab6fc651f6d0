#version 460
// glslang: --target-env vulkan1.3 -S comp
// needs: newer-glslang
#extension GL_KHR_cooperative_matrix : require
#extension GL_NV_cooperative_matrix2 : require
#extension GL_KHR_memory_scope_semantics : require
#define Matrix(rows, columns) coopmat<float, gl_ScopeSubgroup, rows, columns, gl_MatrixUseAccumulator>
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { float numbers[]; };

float sum(const in float a, const in float b) { return a + b; }

// case: reductions
void main() {
  Matrix(16, 16) whole;
  Matrix(16, 8) rows;
  Matrix(8, 8) columns;
  Matrix(4, 4) pooled;
  coopMatLoad(whole, numbers, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
  coopMatReduceNV(rows, whole, gl_CooperativeMatrixReduceRowNV, sum);
  coopMatReduceNV(columns, rows, gl_CooperativeMatrixReduceColumnNV, sum);
  coopMatReduceNV(pooled, columns, gl_CooperativeMatrixReduce2x2NV, sum);
  coopMatReduceNV(whole, pooled, gl_CooperativeMatrixReduceRowAndColumnNV, sum);
  coopMatStore(whole, numbers, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
  numbers[256] = sum(numbers[257], numbers[258]);
}
// run: optimize
// check: cmat_call_reduce_rows "sum(f1;f1;"
// check: cmat_call_reduce_columns "sum(f1;f1;"
// check: cmat_call_reduce_2x2 "sum(f1;f1;"
// check: cmat_call_reduce_all "sum(f1;f1;"
// check-not: call "sum
// check: fadd
// check: impl "sum(f1;f1;"
// check: %[[sum]] = fadd
// check: @store_deref ({{.*}}, %[[sum]])

// case: each_element_with_a_vector_and_a_second_matrix
float blend(const in uint row, const in uint column, const in float a, const in vec2 weights,
            const in float b) {
  return row == column ? sum(a * weights.x, b * weights.y) : 0;
}

void main() {
  Matrix(16, 16) a;
  coopMatLoad(a, numbers, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
  coopMatPerElementNV(a, a, blend, vec2(2, 3), Matrix(16, 16)(5));
  coopMatStore(a, numbers, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
}
// run: optimize
// check-count: 2 decl_function
// check: @cmat_construct (%[[fives]],
// check: cmat_call_per_element "blend{{.*}} (0x40000000, 0x40400000), %[[fives]]
// check: impl "blend(
// check: ffma_weak
