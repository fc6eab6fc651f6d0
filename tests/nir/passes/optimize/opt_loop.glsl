#version 450
// glslang: -V -S comp
layout(binding = 0) buffer Data { float data[4]; float sum; int count; };
shared uint flag;

// case: a continue costs no flag, and does not keep a loop from being unrolled
void main() {
  float s = 0;
  for (int i = 0; i < 4; ++i) { if (data[i] < 0) continue; s += data[i]; }
  sum = s;
}
// run: optimize
// check-count: 2 = phi
// check-count: 0 continue
// run: optimize,opt_loop_unroll
// check-count: 0 loop {
// run: optimize,opt_loop --keep-continues
// check-count: 1 continue

// case: nor does one that lies deeper
// run: optimize,opt_loop_unroll
void main() {
  for (int i = 0; i < 4; ++i) {
    if (data[i] > 1) { if (count == i) continue; sum += 1; }
    data[i] = 0;
  }
}
// check-count: 0 loop {

// case: an early break of an unrolled loop becomes nested ifs
void main() { for (int i = 0; i < 3; ++i) { if (data[i] < 0) break; data[i] = 1; } }
// run: optimize,opt_loop_unroll
// check-count: 0 loop {
// check-count: 3 if %
// run: optimize_thoroughly
// check-count: 0 loop {

// case: a loop that indexes a local array may be larger
// run: optimize:unroll
void main() {
  float own[4];
  for (int i = 0; i < 4; ++i) own[i] = data[3 - i];
  for (int i = 0; i < 4; ++i) data[i] = own[i];
}
// check-count: 0 function_temp

// case: code after a loop that never ends goes
// run: optimize
void main() { while (true) sum += 1; count = 1; }
// check: loop {
// check-count: 1 @store_ssbo

// case: a loop that waits on shared memory stays, and a dead one that does not goes
void main() {
  uint before = flag;
  while (flag == before) {}
  for (int i = 0; i < count; ++i) {}
}
// run: optimize
// check: loop {
// check: @load_deref
// check-count: 1 loop {
// run: lower,optimize_thoroughly
// check: loop {
// check: @load_shared
