"""The rules of opt_algebraic. The first that matches wins, and operands that commute match in
either order. tests/nir/passes/algebraic_test.cpp evaluates both sides of each.

A rule reads `PATTERN -> REPLACEMENT`. In it:

- a, b, c and d are any values, k, l and m constants, and p a constant power of two;
- q and r are float constants of moderate size, which can be gathered without overflow;
- `a[32]` must have that width;
- `once(...)` must have no other use, so that it goes when the rule applies;
- a number must be in every component, and -1 is also `true`.

After `unless` come the cases in which it would be wrong:

- exact, sz, inf, nan: a matched instruction has that flag. `exact` is implied by the other three;
- flush, rtz: the shader flushes denormals, or rounds toward zero, at one of the rule's widths.

The word `approximate` at the end says that the two sides may round differently.
"""

import itertools

from algebraic_terms import rule

INT_WIDTHS = (8, 16, 32, 64)
FLOAT_WIDTHS = (16, 32, 64)

# Integer arithmetic

rule("""
    iadd(a, 0) -> a
    iadd(a, ineg(a)) -> 0
    iadd(iadd(a, k), m) -> iadd(a, iadd(k, m))
    iadd(isub(a, b), b) -> a
    iadd(a, ineg(b)) -> isub(a, b)
    isub(a, a) -> 0
    isub(0, a) -> ineg(a)
    isub(a, k) -> iadd(a, ineg(k))
    isub(iadd(a, b), b) -> a
    isub(a, ineg(b)) -> iadd(a, b)
    ineg(ineg(a)) -> a
    ineg(isub(a, b)) -> isub(b, a)
    iabs(iabs(a)) -> iabs(a)
    iabs(ineg(a)) -> iabs(a)
    imul(a, 0) -> 0
    imul(a, 1) -> a
    imul(a, -1) -> ineg(a)
    imul(imul(a, k), m) -> imul(a, imul(k, m))
    imul(iadd(a, k), m) -> iadd(imul(a, m), imul(k, m))
    imul(a, p) -> ishl(a, find_lsb(p))
    udiv(a, p) -> ushr(a, find_lsb(p))
    umod(a, p) -> iand(a, iadd(p, -1))
    idiv(a, 1) -> a
    idiv(a, -1) -> ineg(a)
    imod(a, 1) -> 0
    irem(a, 1) -> 0
    umin(a, 0) -> 0
    umin(a, -1) -> a
    umax(a, 0) -> a
    umax(a, -1) -> -1
""")
for op in ("imin", "imax", "umin", "umax"):
    rule(f"""
        {op}(a, a) -> a
        {op}({op}(a, k), m) -> {op}(a, {op}(k, m))
        {op}({op}(a, b), b) -> {op}(a, b)
    """)

# Bits and booleans

rule("""
    inot(inot(a)) -> a
    iand(a, a) -> a
    iand(a, 0) -> 0
    iand(a, -1) -> a
    iand(a, inot(a)) -> 0
    iand(a, ior(a, b)) -> a
    iand(inot(a), inot(b)) -> inot(ior(a, b))
    ior(a, a) -> a
    ior(a, 0) -> a
    ior(a, -1) -> -1
    ior(a, inot(a)) -> -1
    ior(a, iand(a, b)) -> a
    ior(inot(a), inot(b)) -> inot(iand(a, b))
    ixor(a, a) -> 0
    ixor(a, 0) -> a
    ixor(a, -1) -> inot(a)
    ixor(ixor(a, b), b) -> a
    ixor(ixor(a, k), m) -> ixor(a, ixor(k, m))
    ishl(ishl(a[32], k), m) -> bcsel(uge(iand(inot(m), 31), iand(k, 31)), ishl(a, iadd(k, m)), 0)
    ishl(iadd(a, k), m) -> iadd(ishl(a, m), ishl(k, m))
    ushr(ishl(a, k), k) -> iand(a, ushr(-1, k))
    ishl(ushr(a, k), k) -> iand(a, ishl(-1, k))
""")
for op in ("iand", "ior"):
    rule(f"""
        {op}({op}(a, k), m) -> {op}(a, {op}(k, m))
        {op}({op}(a, b), b) -> {op}(a, b)
    """)
for op in ("ishl", "ishr", "ushr"):
    rule(f"""
        {op}(a, 0) -> a
        {op}(0, a) -> 0
        {op}(a[32], iand(b, 31)) -> {op}(a, b)
        {op}(a[64], iand(b, 63)) -> {op}(a, b)
    """)

# Comparisons

rule("""
    ieq(a, a) -> -1
    ine(a, a) -> 0
    ieq(a[1], -1) -> a
    ieq(a[1], 0) -> inot(a)
    ine(a[1], 0) -> a
    ine(a[1], -1) -> inot(a)
    ult(a, 0) -> 0
    uge(a, 0) -> -1
    flt(a, a) -> 0
    inot(once(feq(a, b))) -> fneu(a, b)
    inot(once(fneu(a, b))) -> feq(a, b)
    flt(fneg(a), fneg(b)) -> flt(b, a)
    fge(fneg(a), fneg(b)) -> fge(b, a)
""")
for op in ("ieq", "ine"):
    rule(f"""
        {op}(iadd(a, k), m) -> {op}(a, isub(m, k))
        {op}(isub(a, b), 0) -> {op}(a, b)
        {op}(ixor(a, b), 0) -> {op}(a, b)
    """)
for sign in "iu":
    rule(f"""
        {sign}lt(a, a) -> 0
        {sign}ge(a, a) -> -1
    """)
for one, other in (("ieq", "ine"), ("ilt", "ige"), ("ult", "uge")):
    rule(f"""
        inot(once({one}(a, b))) -> {other}(a, b)
        inot(once({other}(a, b))) -> {one}(a, b)
    """)
for op in ("ieq", "ine", "feq", "fneu"):
    rule(f"{op}(bcsel(a, k, m), l) -> bcsel(a, {op}(k, l), {op}(m, l))")

# Selections

rule("""
    bcsel(-1, a, b) -> a
    bcsel(0, a, b) -> b
    bcsel(a, b, b) -> b
    bcsel(inot(a), b, c) -> bcsel(a, c, b)
    bcsel(a, bcsel(a, b, c), d) -> bcsel(a, b, d)
    bcsel(a, b, bcsel(a, c, d)) -> bcsel(a, b, d)
    bcsel(a, 0, -1[1]) -> inot(a)
    bcsel(a, b[1], 0) -> iand(a, b)
    bcsel(a, -1, b[1]) -> ior(a, b)
    bcsel(a, b, a) -> iand(a, b)
    bcsel(a, a, b) -> ior(a, b)
""")
for sign in "iu":
    rule(f"""
        bcsel({sign}lt(a, b), a, b) -> {sign}min(a, b)
        bcsel({sign}lt(a, b), b, a) -> {sign}max(a, b)
        bcsel({sign}ge(a, b), a, b) -> {sign}max(a, b)
        bcsel({sign}ge(a, b), b, a) -> {sign}min(a, b)
    """)

# Float arithmetic

rule("""
    fadd(a, -0.0) -> a unless flush
    fadd(a, 0.0) -> a unless sz flush
    fadd(a, fneg(b)) -> fsub(a, b)
    fsub(a, 0.0) -> a unless flush
    fsub(-0.0, a) -> fneg(a)
    fsub(0.0, a) -> fneg(a) unless sz
    fsub(a, fneg(b)) -> fadd(a, b)
    fmul(a, 1.0) -> a unless flush
    fmul(a, -1.0) -> fneg(a)
    fmul(a, 0.0) -> 0.0 unless sz inf nan
    fmul(fneg(a), fneg(b)) -> fmul(a, b)
    fmul(fneg(a), k) -> fmul(a, fneg(k))
    fmul(once(fmul(a, q)), r) -> fmul(a, fmul(q, r)) unless sz inf nan approximate
    fadd(once(fadd(a, q)), r) -> fadd(a, fadd(q, r)) unless sz inf nan approximate
    fdiv(a, 1.0) -> a unless flush
    fdiv(1.0, a) -> frcp(a) unless exact rtz
    frcp(fsqrt(a)) -> frsq(a) unless exact
    fneg(fneg(a)) -> a unless flush
    fabs(fabs(a)) -> fabs(a)
    fabs(fneg(a)) -> fabs(a)
    fsat(fsat(a)) -> fsat(a)
    fmax(fsat(a), 0.0) -> fsat(a)
    fmin(fsat(a), 1.0) -> fsat(a)
    fabs(fsat(a)) -> fsat(a)
    fsat(fmax(a, 0.0)) -> fsat(a)
    fmax(fabs(a), 0.0) -> fabs(a) unless nan
    fabs(fmul(a, a)) -> fmul(a, a)
    flog2(fexp2(a)) -> a unless sz inf flush approximate
    fmin(fmax(a, 0.0), 1.0) -> fsat(a) unless sz
    fmax(fmin(a, 1.0), 0.0) -> fsat(a) unless sz nan
    fpow(a, 1.0) -> a unless exact flush
    fpow(a, 2.0) -> fmul(a, a) unless exact approximate
    fpow(2.0, a) -> fexp2(a) unless exact approximate
    flrp(a, b, 0.0) -> a unless sz inf nan flush
    flrp(a, b, 1.0) -> b unless sz inf nan flush
    flrp(0.0, a, b) -> fmul(a, b) unless sz inf nan rtz
""")
for op in ("ffma", "ffma_weak"):
    rule(f"""
        {op}(a, 1.0, b) -> fadd(a, b)
        {op}(a, 0.0, b) -> b unless sz inf nan flush
        {op}(a, b, 0.0) -> fmul(a, b) unless sz
    """)
for op in ("fmin", "fmax"):
    rule(f"""
        {op}(a, a) -> a unless flush
        {op}({op}(a, b), b) -> {op}(a, b)
    """)
for op in ("ffloor", "fceil", "ftrunc", "fround_even"):
    rule(f"{op}({op}(a)) -> {op}(a)")

# Conversions and packing

for bits in INT_WIDTHS:
    rule(f"""
        bcsel(a, 1[{bits}], 0) -> b2i{bits}(a)
        ine(b2i{bits}(a[1]), 0) -> a
        ieq(b2i{bits}(a[1]), 0) -> inot(a)
    """)
    for sign in "iu":
        rule(f"""
            {sign}2{sign}{bits}(a[{bits}]) -> a
            f2{sign}{bits}(ftrunc(a)) -> f2{sign}{bits}(a)
        """)
        for wider in (width for width in INT_WIDTHS if width > bits):
            rule(f"""
                {sign}2{sign}{bits}(i2i{wider}(a)) -> i2i{bits}(a)
                {sign}2{sign}{bits}(u2u{wider}(a)) -> u2u{bits}(a)
            """)
for first, second, third in itertools.combinations(INT_WIDTHS, 3):
    rule(f"""
        i2i{third}(i2i{second}(a[{first}])) -> i2i{third}(a)
        i2i{third}(u2u{second}(a[{first}])) -> u2u{third}(a)
        u2u{third}(u2u{second}(a[{first}])) -> u2u{third}(a)
    """)
for bits in FLOAT_WIDTHS:
    rule(f"""
        f2f{bits}(a[{bits}]) -> a unless flush
        bcsel(a, 1.0[{bits}], 0.0) -> b2f{bits}(a)
        fneu(b2f{bits}(a[1]), 0.0) -> a
        i2f{bits}(b2i32(a)) -> b2f{bits}(a)
        u2f{bits}(b2i32(a)) -> b2f{bits}(a)
    """)
rule("""
    f2f16(f2f32(a[16])) -> a unless flush
    f2f32(f2f64(a[32])) -> a unless flush
    b2b1(b2b32(a[1])) -> a
""")
for shape in ("64_2x32", "64_4x16", "32_2x16", "32_4x8"):
    rule(f"""
        pack_{shape}(unpack_{shape}(a)) -> a
        unpack_{shape}(pack_{shape}(a)) -> a
    """)
for shape in ("64_2x32", "32_2x16"):
    rule(f"""
        unpack_{shape}_split_x(pack_{shape}_split(a, b)) -> a
        unpack_{shape}_split_y(pack_{shape}_split(a, b)) -> b
        pack_{shape}_split(unpack_{shape}_split_x(a), unpack_{shape}_split_y(a)) -> a
    """)
