#version 450
// glslang: -V -S vert
layout(location = 0) in vec4 v;
layout(location = 1) in int n;
layout(location = 0) out float other;
invariant gl_Position;

// case: the same expression is exact for the invariant output, whichever comes first
// run: optimize
void main() {
  other = v.x * v.y + v.z + pow(v.w, 2.0);
  gl_Position = vec4(v.x * v.y + v.z, v.x * 2.0 * 3.0, v.y * 0.0, 1);
}
// check: %[[product]] = fmul! {{.*}}
// check: fadd! %[[product]], {{.*}}
// check-count: 0 fpow
// check-count: 1 ffma_weak
// check-count: 5 ! %

// case: through calls, arrays in memory and phis
// run: optimize
float twice(float x) { return x * 2.0 * 3.0; }
void main() {
  float parts[4];
  parts[n] = twice(v.x);
  float sum = 0.0;
  for (int i = 0; i < n; ++i) sum = sum * v.y + parts[i];
  gl_Position = vec4(sum);
  other = twice(v.z);
}
// check: fmul! {{.*}} (2.000000)
// check-next: fmul! {{.*}} (3.000000)
// check: fmul {{.*}} (6.000000)
// check-count: 0 ffma_weak

// case: through the conditions of ifs, breaks and returns
// run: optimize
void main() {
  int i = 0;
  while (true) {
    if (float(i) * v.x + v.y > 0.0) break;
    ++i;
  }
  gl_Position = vec4(0);
  if (v.z * v.z + v.w > 1.0) return;
  if (v.w * v.w + v.x > 1.0) gl_Position = vec4(i);
}
// check-count: 3 fadd
// check-count: 0 ffma_weak

// case: before inlining, and for a pass that runs alone
// run: opt_algebraic
void place(float x) { gl_Position = vec4(x * v.y + v.z); }
void main() {
  if (v.z * 0.0 == 0.0) place(pow(v.x, 2.0));
}
// check: fmul! {{.*}}
// check: fpow!
// check-count: 0 ffma_weak

// case: another member of the block is not invariant
// run: opt_fuse_ffma
void main() {
  gl_Position = v;
  gl_PointSize = v.x * v.y + v.z;
}
// check: ffma_weak

// case: lower marks it before the variable has gone
// run: lower,optimize
void main() { gl_Position = vec4(v.x * v.y + v.z); }
// check: fadd! {{.*}}

// case: the option exact holds for all, and sets no flag
// run: optimize:exact
void main() { other = pow(v.x, 2.0) * v.y + v.z; }
// check: fpow
// check: fadd
// check-count: 0 ! %

// case: what hardware only approximates is not folded, since another shader may not know the operand
// run: optimize
void main() {
  float angle = 0.5, scale = 2.0;
  gl_Position = vec4(sin(angle * scale));
  other = cos(angle);
}
// check: fsin! {{.*}} (1.000000)
// check-count: 0 fcos
