"""Rules for a target that lacks the operation at the pattern's root. algebraic.py has the syntax.

They apply whatever the flags, so each is as precise as Vulkan asks of the operation. An operation
that needs more than a rule is built in src/nir/passes/emulate: see lower_lacked_ops.cpp.
"""

from algebraic_terms import lowering

lowering("""
    fsub(a, b) -> fadd(a, fneg(b))
    fneg(a) -> fmul(a, -1.0)
    fabs(a) -> fmax(a, fneg(a))
    fdiv(a, b) -> fmul(a, frcp(b)) approximate
    fsqrt(a) -> frcp(frsq(a)) approximate
    fpow(a, b) -> fexp2(fmul(flog2(a), b)) approximate
    fmod(a, b) -> fsub(a, fmul(b, ffloor(fdiv(a, b)))) approximate
    frem(a, b) -> fsub(a, fmul(b, ftrunc(fdiv(a, b)))) approximate
    flrp(a, b, c) -> fadd(fmul(a, fsub(1.0, c)), fmul(b, c)) approximate
    ffma(a, b, c) -> fadd(fmul(a, b), c) approximate
    ffma_weak(a, b, c) -> fadd(fmul(a, b), c) approximate
    fmad(a, b, c) -> fadd(fmul(a, b), c) approximate
    fsat(a) -> fmin(fmax(a, 0.0), 1.0)
    fsign(a) -> bcsel(fge(a, 0.0), fceil(fmin(a, 1.0)), bcsel(flt(a, 0.0), -1.0, 0.0))
    ffract(a) -> fsub(a, ffloor(a))
    fceil(a) -> fneg(ffloor(fneg(a)))
    ftrunc(a) -> bcsel(flt(a, 0.0), fceil(a), ffloor(a))
    fltu(a, b) -> inot(fge(a, b))
    fgeu(a, b) -> inot(flt(a, b))
    fneo(a, b) -> ior(flt(a, b), flt(b, a))
    fequ(a, b) -> inot(ior(flt(a, b), flt(b, a)))
    ford(a, b) -> iand(feq(a, a), feq(b, b))
    funord(a, b) -> ior(fneu(a, a), fneu(b, b))
    fisfinite(a) -> flt(fabs(a), inf)
    isub(a, b) -> iadd(a, ineg(b))
    ineg(a) -> iadd(inot(a), 1)
    iabs(a) -> imax(a, ineg(a))
    isign(a) -> imin(imax(a, -1), 1)
    amul(a, b) -> imul(a, b)
    imad(a, b, c) -> iadd(imul(a, b), c)
    iadd3(a, b, c) -> iadd(iadd(a, b), c)
    umod(a, b) -> bcsel(ieq(b, 0), 0, isub(a, imul(udiv(a, b), b)))
    irem(a, b) -> bcsel(ieq(b, 0), 0, isub(a, imul(idiv(a, b), b)))
    uadd_carry(a, b) -> bcsel(ult(iadd(a, b), a), 1, 0)
    usub_borrow(a, b) -> bcsel(ult(a, b), 1, 0)
    uadd_sat(a, b) -> iadd(a, umin(b, inot(a)))
    usub_sat(a, b) -> isub(umax(a, b), b)
    bitfield_select(a, b, c) -> ixor(c, iand(a, ixor(b, c)))
    urol(a, b) -> ior(ishl(a, b), ushr(a, ineg(b)))
    uror(a, b) -> ior(ushr(a, b), ishl(a, ineg(b)))
    find_lsb(a) -> ufind_msb(iand(a, ineg(a)))
    ifind_msb(a) -> ufind_msb(ixor(a, ishr(a, 31)))
    uclz(a) -> isub(31, ufind_msb(a))
    bfm(a, b) -> ishl(iadd(ishl(1, a), -1), b)
    pack_64_2x32_split(a, b) -> ior(u2u64(a), ishl(u2u64(b), 32))
    pack_32_2x16_split(a, b) -> ior(u2u32(a), ishl(u2u32(b), 16))
    unpack_64_2x32_split_x(a) -> u2u32(a)
    unpack_64_2x32_split_y(a) -> u2u32(ushr(a, 32))
    unpack_32_2x16_split_x(a) -> u2u16(a)
    unpack_32_2x16_split_y(a) -> u2u16(ushr(a, 16))
""")
for sign, shift in (("i", "ishr"), ("u", "ushr")):
    lowering(f"""
        {sign}min(a, b) -> bcsel({sign}lt(a, b), a, b)
        {sign}max(a, b) -> bcsel({sign}lt(a, b), b, a)
        {sign}hadd(a, b) -> iadd(iand(a, b), {shift}(ixor(a, b), 1))
        {sign}rhadd(a, b) -> isub(ior(a, b), {shift}(ixor(a, b), 1))
        uabs_{sign}sub(a, b) -> isub({sign}max(a, b), {sign}min(a, b))
        {sign}mul_2x32_64(a, b) -> pack_64_2x32_split(imul(a, b), {sign}mul_high(a, b))
    """)
for op, test in (("slt", "flt"), ("sge", "fge"), ("seq", "feq"), ("sne", "fneu")):
    lowering(f"{op}(a, b) -> bcsel({test}(a, b), 1.0, 0.0)")

# Comparisons and selections, down to ieq, ilt, ult, feq, flt and bcsel

lowering("""
    ine(a, b) -> inot(ieq(a, b))
    ige(a, b) -> inot(ilt(a, b))
    uge(a, b) -> inot(ult(a, b))
    fneu(a, b) -> inot(feq(a, b))
    fge(a, b) -> ior(flt(b, a), feq(a, b))
    b32csel(a, b, c) -> bcsel(ieq(a, 0), c, b)
    b2b1(a) -> inot(ieq(a, 0))
    b2b32(a) -> bcsel(ieq(a, 0), 0, -1)
    fisfinite32(a) -> b2b32(fisfinite(a))
""")
for op in "flt fge feq fneu fltu fgeu fequ fneo ford funord ilt ige ieq ine ult uge".split():
    lowering(f"{op}32(a, b) -> b2b32({op}(a, b))")
for kind, widths, one, zero in (("i", (8, 16, 32, 64), "1", "0"),
                                ("f", (16, 32, 64), "1.0", "0.0")):
    for bits in widths:
        lowering(f"""
            b2{kind}{bits}(a[1]) -> bcsel(a, {one}, {zero})
            b2{kind}{bits}(a[32]) -> bcsel(ieq(a, 0), {zero}, {one})
        """)

# Floats

lowering("""
    fcanonicalize(a) -> fmul(a, 1.0)
    fsat_signed(a) -> fmin(fmax(a, -1.0), 1.0)
    fmulz(a, b) -> bcsel(ior(feq(a, 0.0), feq(b, 0.0)), 0.0, fmul(a, b))
    ffmaz(a, b, c) -> bcsel(ior(feq(a, 0.0), feq(b, 0.0)), fadd(0.0, c), ffma(a, b, c))
""")

# Integers. ushr(-1, 1) is the greatest signed integer of any width.

SATURATED = "bcsel(ilt(a, 0), inot(ushr(-1, 1)), ushr(-1, 1))"
lowering(f"""
    inot(a) -> ixor(a, -1)
    ishr(a, b) -> bcsel(ilt(a, 0), inot(ushr(inot(a), b)), ushr(a, b))
    iadd_sat(a, b) -> bcsel(ilt(iand(ixor(iadd(a, b), a), inot(ixor(a, b))), 0), {SATURATED}, \
iadd(a, b))
    isub_sat(a, b) -> bcsel(ilt(iand(ixor(isub(a, b), a), ixor(a, b)), 0), {SATURATED}, isub(a, b))
    idiv(a, b) -> imul(udiv(iabs(a), iabs(b)), bcsel(ilt(ixor(a, b), 0), -1, 1))
    imod(a, b) -> iadd(irem(a, b), bcsel(iand(ine(irem(a, b), 0), ilt(ixor(a, b), 0)), b, 0))
    imul_high(a, b) -> isub(umul_high(a, b), iadd(bcsel(ilt(a, 0), b, 0), bcsel(ilt(b, 0), a, 0)))
    imul_32x16(a, b) -> imul(a, extract_i16(b, 0))
    umul_32x16(a, b) -> imul(a, iand(b, 65535))
    imul24(a, b) -> imul(ishr(ishl(a, 8), 8), ishr(ishl(b, 8), 8))
    umul24(a, b) -> imul(iand(a, 16777215), iand(b, 16777215))
    umad24(a, b, c) -> iadd(umul24(a, b), c)
    imul24_relaxed(a, b) -> imul(a, b)
    umul24_relaxed(a, b) -> imul(a, b)
    umad24_relaxed(a, b, c) -> iadd(imul(a, b), c)
    ifind_msb_rev(a) -> ufind_msb_rev(ixor(a, ishr(a, 31)))
    pack_32_4x8_split(a, b, c, d) -> ior(ior(u2u32(a), ishl(u2u32(b), 8)), \
ior(ishl(u2u32(c), 16), ishl(u2u32(d), 24)))
""")
for bits in (8, 16):
    mask, top = 2**bits - 1, 2**(bits - 1)
    lowering(f"""
        extract_u{bits}(a, b) -> iand(ushr(a, imul(u2u32(b), {bits})), {mask})
        extract_i{bits}(a, b) -> isub(ixor(extract_u{bits}(a, b), {top}), {top})
        insert_u{bits}(a, b) -> ishl(iand(a, {mask}), imul(u2u32(b), {bits}))
    """)
