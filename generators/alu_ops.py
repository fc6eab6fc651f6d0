"""Every ALU opcode: its name, signature and meaning. Names and signatures are Mesa's.

A meaning is a C++ expression over the sources a, b, c and so on, which may call the functions of
src/nir/eval/arithmetic.h. In it:

- kBits is the width of the operands that may have any width;
- a source has the C++ type of its operand, and is a std::array if it has a fixed size above one;
- a 16-bit float is a double, and the result is rounded once, when it is stored;
- an integer result is cut to the width of the output.

Where SPIR-V leaves a result undefined, the meaning picks one, so that no operand can trap.
"""

from dataclasses import dataclass
from enum import Enum, Flag, auto
import re

VECTOR_SIZES = (2, 3, 4, 5, 8, 16)
SOURCE_NAMES = "abcdefghijklmnop"


@dataclass(frozen=True)
class Operand:
    base: str  # "int", "uint", "float" or "bool"
    bits: int  # 0: any width, the same for all such operands of an instruction
    size: int  # 0: the operation is applied to each component


class Trait(Flag):
    NONE = 0
    COMMUTATIVE = auto()  # in the first two sources
    ASSOCIATIVE = auto()
    ROUNDED = auto()  # follows the shader's rounding mode
    HOT = auto()  # its 32-bit form gets a kernel for each vector instruction set
    HOT_64 = auto()  # and so does its 64-bit form
    BITWISE = auto()  # each bit of the result comes from the same bit of the sources
    BFLOAT = auto()  # its 16-bit integer operands hold bfloat16 numbers


class Kind(Enum):
    """The C++ enum AluKind, which describes each."""
    arithmetic = auto()
    move = auto()
    select = auto()
    conversion = auto()
    comparison = auto()
    vector_comparison = auto()
    dot_product = auto()


@dataclass(frozen=True)
class AluOp:
    name: str
    output: Operand
    inputs: tuple[Operand, ...]
    meaning: str
    traits: Trait
    kind: Kind
    bool32_form: str  # the operation that takes its place when booleans have 32 bits
    each: str  # for an operation that reduces vectors: what it applies to each pair of components
    join: str  # and what joins those results

    @property
    def commutative(self) -> bool:
        return Trait.COMMUTATIVE in self.traits

    @property
    def associative(self) -> bool:
        return Trait.ASSOCIATIVE in self.traits

    @property
    def rounded(self) -> bool:
        return Trait.ROUNDED in self.traits


ALU_OPS: list[AluOp] = []

COMMUTES = Trait.COMMUTATIVE
REORDERS = Trait.COMMUTATIVE | Trait.ASSOCIATIVE
ROUNDED = Trait.ROUNDED
HOT = Trait.HOT
BITWISE = Trait.BITWISE
BFLOAT = Trait.BFLOAT
WIDE = Trait.HOT | Trait.HOT_64


def _operand(text: str) -> Operand:
    match = re.fullmatch(r"(int|uint|float|bool)(\d*)(?:x(\d+))?", text)
    assert match, text
    return Operand(match[1], int(match[2] or 0), int(match[3] or 0))


def op(name: str, signature: str, meaning: str, traits: Trait = Trait.NONE,
       kind: Kind = Kind.arithmetic, bool32_form: str = "", reduces: str = "mov mov") -> None:
    """Adds an opcode. A signature reads like "uint32x1 <- float32x2": type, width, then size."""
    output, inputs = signature.split(" <- ")
    each, join = reduces.split()
    ALU_OPS.append(AluOp(name, _operand(output), tuple(map(_operand, inputs.split())), meaning,
                         traits, kind, bool32_form or name, each, join))


def conversion(name: str, signature: str, meaning: str, traits: Trait = Trait.NONE) -> None:
    op(name, signature, meaning, traits, Kind.conversion)


def dot_product(name: str, signature: str, meaning: str, traits: Trait) -> None:
    op(name, signature, meaning, traits, Kind.dot_product, reduces="fmul fadd")


def closed(name: str, operand: str, arity: int, meaning: str, traits: Trait = Trait.NONE) -> None:
    """Adds an opcode whose sources all have the type of its result."""
    op(name, f"{operand} <-" + f" {operand}" * arity, meaning, traits)


def predicate(name: str, inputs: str, meaning: str, traits: Trait = Trait.NONE) -> None:
    """Adds a test, and its twin for back ends with 32-bit booleans."""
    op(name, f"bool1 <- {inputs}", meaning, traits, Kind.comparison, bool32_form=f"{name}32")
    op(f"{name}32", f"bool32 <- {inputs}", meaning, traits, Kind.comparison)


# Moves and selections

op("mov", "uint <- uint", "a", kind=Kind.move)
for n in VECTOR_SIZES:
    op(f"vec{n}", f"uintx{n} <-" + " uintx1" * n, f"std::array{{{', '.join(SOURCE_NAMES[:n])}}}",
       kind=Kind.move)
op("bcsel", "uint <- bool1 uint uint", "a ? b : c", HOT, Kind.select, bool32_form="b32csel")
op("b32csel", "uint <- bool32 uint uint", "a ? b : c", HOT, Kind.select)

# Conversions

for bits in (16, 32, 64):
    hot = HOT if bits == 32 else Trait.NONE
    conversion(f"f2f{bits}", f"float{bits} <- float", "a",
               ROUNDED | {16: Trait.NONE, 32: Trait.HOT_64, 64: HOT}[bits])
    conversion(f"i2f{bits}", f"float{bits} <- int", "a", ROUNDED | hot)
    conversion(f"u2f{bits}", f"float{bits} <- uint", "a", ROUNDED | hot)
    conversion(f"b2f{bits}", f"float{bits} <- bool", "a ? 1.0F : 0.0F", hot)
for bits in (8, 16, 32, 64):
    hot = HOT if bits == 32 else Trait.NONE
    conversion(f"f2i{bits}", f"int{bits} <- float", f"truncate<int{bits}_t>(a)", hot)
    conversion(f"f2u{bits}", f"uint{bits} <- float", f"truncate<uint{bits}_t>(a)", hot)
    conversion(f"i2i{bits}", f"int{bits} <- int", "a", HOT if bits == 64 else Trait.NONE)
    conversion(f"u2u{bits}", f"uint{bits} <- uint", "a")
    conversion(f"b2i{bits}", f"int{bits} <- bool", "a ? 1 : 0", hot)
conversion("b2b1", "bool1 <- bool", "a", HOT)
conversion("b2b32", "bool32 <- bool", "a", HOT)
conversion("f2f16_rtne", "float16 <- float", "a")
conversion("f2f16_rtz", "float16 <- float", "float_from_half(half_from_double_rtz(a))")
conversion("f2f16_ru", "float16 <- float", "round_to_half_away(a, a > 0)")
conversion("f2f16_rd", "float16 <- float", "round_to_half_away(a, a < 0)")
closed("fquantize2f16", "float32", 1, "quantize_to_half(a)")

# Floats that have no NIR type, held in integers

conversion("f2bf", "uint16 <- float32", "bfloat16_from_double(a)")
conversion("bf2f", "float32 <- uint16", "float_from_bfloat16(a)")
for small in ("e4m3fn", "e5m2"):
    conversion(f"f2{small}", "uint8 <- float32", f"{small}_from_double(a)")
    conversion(f"f2{small}_sat", "uint8 <- float32", f"{small}_from_double_saturated(a)")
    conversion(f"{small}2f", "float32 <- uint8", f"float_from_{small}(a)")
conversion("f2e4m3fn_satfn", "uint8 <- float32",
           "std::isinf(a) ? e4m3fn_from_double(a) : e4m3fn_from_double_saturated(a)")
closed("bfmul", "uint16", 2, "bfloat16_from_double(bfloat16_product(a, b))", COMMUTES | BFLOAT)
closed("bffma", "uint16", 3,
       "bfloat16_from_double(bfloat16_product(a, b) + float_from_bfloat16(c))", COMMUTES | BFLOAT)
for n in VECTOR_SIZES:
    dot_product(f"bfdot{n}", f"uint16x1 <- uint16x{n} uint16x{n}",
                "bfloat16_from_double(bfloat16_dot(a, b))", COMMUTES | BFLOAT)
dot_product("bfdot2_fadd", "float32x1 <- int16x2 int16x2 float32x1", "bfloat16_dot(a, b) + c",
            COMMUTES | BFLOAT)
dot_product("bfdot2_bfadd", "int16x1 <- int16x2 int16x2 int16x1",
            "bfloat16_from_double(bfloat16_dot(a, b) + float_from_bfloat16(c))", COMMUTES | BFLOAT)
dot_product("f16dot2_fadd", "floatx1 <- float16x2 float16x2 floatx1",
            "half_dot_plus<kBits>(a, b, c)", COMMUTES)
for name, left, right in (("e4m3fn", "e4m3fn", "e4m3fn"), ("e5m2", "e5m2", "e5m2"),
                          ("e4m3fn_e5m2", "e4m3fn", "e5m2")):
    op(f"{name}_dot4_fadd", "float32x1 <- uint32x1 uint32x1 float32x1",
       f"float8_dot(a, float_from_{left}, b, float_from_{right}) + c",
       COMMUTES if left == right else Trait.NONE)

# Float arithmetic

closed("fneg", "float", 1, "-a", HOT)
closed("fabs", "float", 1, "std::fabs(a)", HOT)
closed("fcanonicalize", "float", 1, "a", HOT)
closed("fsign", "float", 1, "a > 0 ? 1 : a < 0 ? -1 : a == 0 ? a : 0", HOT)
closed("fsat", "float", 1, "saturate(a)", HOT)
closed("fsat_signed", "float", 1, "saturate_signed(a)", HOT)
closed("ftrunc", "float", 1, "std::trunc(a)", HOT)
closed("fceil", "float", 1, "std::ceil(a)", HOT)
closed("ffloor", "float", 1, "std::floor(a)", HOT)
closed("fround_even", "float", 1, "std::nearbyint(a)", HOT)
closed("ffract", "float", 1, "a - std::floor(a)", ROUNDED | HOT)
closed("frcp", "float", 1, "1 / a", HOT)
closed("fsqrt", "float", 1, "std::sqrt(a)", HOT)
closed("frsq", "float", 1, "1 / rounded<kBits>(std::sqrt(a))", HOT)
closed("fexp2", "float", 1, "binary_exponential(a)", HOT)
closed("flog2", "float", 1, "binary_logarithm(a)", HOT)
closed("fsin", "float", 1, "sine(a)", HOT)
closed("fcos", "float", 1, "cosine(a)", HOT)
closed("fadd", "float", 2, "a + b", COMMUTES | ROUNDED | WIDE)
closed("fsub", "float", 2, "a - b", ROUNDED | WIDE)
closed("fmul", "float", 2, "a * b", COMMUTES | ROUNDED | WIDE)
closed("fmulz", "float32", 2, "a == 0 || b == 0 ? 0 : a * b", COMMUTES | ROUNDED)
closed("fdiv", "float", 2, "a / b", ROUNDED | WIDE)
closed("fmod", "float", 2, "a - rounded<kBits>(b * std::floor(rounded<kBits>(a / b)))", HOT)
closed("frem", "float", 2, "a - rounded<kBits>(b * std::trunc(rounded<kBits>(a / b)))")
closed("fpow", "float", 2, "power(a, b)", HOT)
closed("fmin", "float", 2, "minimum_number(a, b)", REORDERS | HOT)
closed("fmax", "float", 2, "maximum_number(a, b)", REORDERS | HOT)
closed("ffma", "float", 3, "std::fma(a, b, c)", COMMUTES | ROUNDED | WIDE)
# A back end may fuse ffma_weak or not. Ours does.
closed("ffma_weak", "float", 3, "std::fma(a, b, c)", COMMUTES | ROUNDED | HOT)
closed("ffmaz", "float32", 3, "a == 0 || b == 0 ? 0 + c : std::fma(a, b, c)", COMMUTES | ROUNDED)
closed("fmad", "float", 3, "rounded<kBits>(a * b) + c", COMMUTES | ROUNDED | HOT)
closed("flrp", "float", 3,
       "rounded<kBits>(a * rounded<kBits>(1 - c)) + rounded<kBits>(b * c)", ROUNDED | HOT)
op("ldexp", "float <- float int32", "scale_by_power_of_two(a, b)", ROUNDED)
closed("frexp_sig", "float", 1, "significand_of(a)")
op("frexp_exp", "int32 <- float", "exponent_of(a)")
for n in VECTOR_SIZES:
    dot_product(f"fdot{n}", f"floatx1 <- floatx{n} floatx{n}", "dot<kBits>(a, b)",
                COMMUTES | ROUNDED | (HOT if n <= 4 else Trait.NONE))
# The coordinates t and s on a cube's face, twice the major axis, and the number of the face.
op("cube_amd", "float32x4 <- float32x3", "select_cube_face(a)")

# Comparisons. For floats a final "u" is true where a source is NaN, and "o" is false there.

predicate("flt", "float float", "a < b", WIDE)
predicate("fge", "float float", "a >= b", WIDE)
predicate("feq", "float float", "a == b", COMMUTES | HOT)
predicate("fneu", "float float", "a != b", COMMUTES | HOT)
predicate("fltu", "float float", "!(a >= b)", HOT)
predicate("fgeu", "float float", "!(a < b)", HOT)
predicate("fequ", "float float", "!std::islessgreater(a, b)", COMMUTES)
predicate("fneo", "float float", "std::islessgreater(a, b)", COMMUTES)
predicate("ford", "float float", "!std::isunordered(a, b)", COMMUTES)
predicate("funord", "float float", "std::isunordered(a, b)", COMMUTES)
predicate("fisfinite", "float", "std::isfinite(a)")
op("fisnormal", "bool1 <- float", "std::isnormal(a) && (kBits != 16 || std::fabs(a) >= 0x1p-14)",
   kind=Kind.comparison)
predicate("ilt", "int int", "a < b", HOT)
predicate("ige", "int int", "a >= b", HOT)
predicate("ieq", "int int", "a == b", COMMUTES | WIDE)
predicate("ine", "int int", "a != b", COMMUTES | WIDE)
predicate("ult", "uint uint", "a < b", HOT)
predicate("uge", "uint uint", "a >= b", HOT)
for width, output in (("", "bool1x1"), ("32", "bool32x1")):
    for n in VECTOR_SIZES:
        for base, equal, unequal in (("float", "feq", "fneu"), ("int", "ieq", "ine")):
            for test, meaning, reduces in (
                    (f"all_{base[0]}equal{n}", "all_equal(a, b)", f"{equal}{width} iand"),
                    (f"any_{base[0]}nequal{n}", "!all_equal(a, b)", f"{unequal}{width} ior")):
                op(f"b{width}{test}", f"{output} <- {base}x{n} {base}x{n}", meaning, COMMUTES,
                   Kind.vector_comparison, f"b32{test}", reduces)
closed("slt", "float", 2, "a < b ? 1 : 0")
closed("sge", "float", 2, "a >= b ? 1 : 0")
closed("seq", "float", 2, "a == b ? 1 : 0", COMMUTES)
closed("sne", "float", 2, "a != b ? 1 : 0", COMMUTES)

# Integer arithmetic. Division by zero gives zero.

closed("ineg", "int", 1, "-wrapping(a)", HOT)
closed("iabs", "int", 1, "a < 0 ? -wrapping(a) : wrapping(a)", HOT)
closed("isign", "int", 1, "(a > 0) - (a < 0)", HOT)
closed("iadd", "int", 2, "wrapping(a) + wrapping(b)", REORDERS | WIDE)
closed("isub", "int", 2, "wrapping(a) - wrapping(b)", WIDE)
closed("imul", "int", 2, "wrapping(a) * wrapping(b)", REORDERS | WIDE)
# A product that is part of an address, which a back end may narrow.
closed("amul", "int", 2, "wrapping(a) * wrapping(b)", REORDERS | WIDE)
closed("iadd3", "int", 3, "wrapping(a) + wrapping(b) + wrapping(c)", COMMUTES | HOT)
closed("imad", "int", 3, "wrapping(a) * wrapping(b) + wrapping(c)", COMMUTES | HOT)
closed("idiv", "int", 2, "quotient(a, b)", HOT)
closed("udiv", "uint", 2, "quotient(a, b)", HOT)
closed("umod", "uint", 2, "remainder_of(a, b)", HOT)
closed("irem", "int", 2, "remainder_of(a, b)", HOT)
closed("imod", "int", 2, "floored_modulo(a, b)", HOT)
for sign, base in (("i", "int"), ("u", "uint")):
    closed(f"{sign}min", base, 2, "a < b ? a : b", REORDERS | HOT)
    closed(f"{sign}max", base, 2, "a < b ? b : a", REORDERS | HOT)
    closed(f"{sign}add_sat", base, 2, "saturating_sum(a, b)", COMMUTES)
    closed(f"{sign}sub_sat", base, 2, "saturating_difference(a, b)")
    closed(f"{sign}hadd", base, 2, "(a & b) + ((a ^ b) >> 1)", COMMUTES)
    closed(f"{sign}rhadd", base, 2, "(a | b) - ((a ^ b) >> 1)", COMMUTES)
    closed(f"{sign}mul_high", base, 2, "high_product(a, b)", COMMUTES | HOT)
    op(f"{sign}mul_2x32_64", f"{base}64 <- {base}32 {base}32", "doubled(a) * doubled(b)", COMMUTES)
    closed(f"{sign}mul_32x16", f"{base}32", 2, f"wrapping(a) * wrapping({base}16_t(b))")
    op(f"uabs_{sign}sub", f"uint <- {base} {base}",
       "a < b ? wrapping(b) - wrapping(a) : wrapping(a) - wrapping(b)")
closed("uadd_carry", "uint", 2, "a > decltype(b)(~b)", COMMUTES)
closed("usub_borrow", "uint", 2, "a < b")
closed("imul24", "int32", 2, "wrapping(bit_field(a, 0, 24)) * wrapping(bit_field(b, 0, 24))",
       COMMUTES)
closed("umul24", "int32", 2, "(a & 0xffffffU) * (b & 0xffffffU)", COMMUTES)
closed("umad24", "uint32", 3, "(a & 0xffffffU) * (b & 0xffffffU) + c", COMMUTES)
# These are undefined for sources that do not fit 24 bits.
closed("imul24_relaxed", "int32", 2, "wrapping(a) * wrapping(b)", COMMUTES)
closed("umul24_relaxed", "uint32", 2, "a * b", COMMUTES)
closed("umad24_relaxed", "uint32", 3, "a * b + c", COMMUTES)
for name, left, right in (("sdot_4x8_iadd", "int8", "int8"), ("udot_4x8_uadd", "uint8", "uint8"),
                          ("sudot_4x8_iadd", "int8", "uint8"),
                          ("sdot_2x16_iadd", "int16", "int16"),
                          ("udot_2x16_uadd", "uint16", "uint16")):
    total = "uint32" if name.startswith("u") else "int32"
    signature = f"{total} <- uint32 uint32 {total}"
    exact = f"packed_dot<{left}_t, {right}_t>(a, b) + c"
    op(name, signature, exact, COMMUTES if left == right else Trait.NONE)
    op(f"{name}_sat", signature, f"clamp_to<{total}_t>({exact})",
       COMMUTES if left == right else Trait.NONE)

# Bits. A shift uses only as many low bits of its count as the width needs.

closed("inot", "int", 1, "~a", BITWISE | HOT)
closed("iand", "uint", 2, "a & b", BITWISE | REORDERS | HOT)
closed("ior", "uint", 2, "a | b", BITWISE | REORDERS | HOT)
closed("ixor", "uint", 2, "a ^ b", BITWISE | REORDERS | HOT)
op("ishl", "int <- int uint32", "wrapping(a) << (b % kBits)", WIDE)
op("ishr", "int <- int uint32", "a >> (b % kBits)", HOT)
op("ushr", "uint <- uint uint32", "a >> (b % kBits)", WIDE)
op("urol", "uint <- uint uint32", "std::rotl(a, int(b % kBits))", HOT)
op("uror", "uint <- uint uint32", "std::rotr(a, int(b % kBits))", HOT)
op("bit_count", "uint32 <- uint", "std::popcount(a)", HOT)
closed("bitfield_reverse", "uint", 1, "reverse_bits(a) >> (64 - kBits)")
op("find_lsb", "int32 <- int", "a == 0 ? -1 : std::countr_zero(wrapping(a))")
op("ufind_msb", "int32 <- uint", "int(std::bit_width(a)) - 1")
closed("ifind_msb", "int32", 1, "int(std::bit_width(wrapping(a < 0 ? ~a : a))) - 1")
op("ufind_msb_rev", "int32 <- uint", "a == 0 ? -1 : std::countl_zero(a)")
closed("ifind_msb_rev", "int32", 1,
       "a == 0 || a == -1 ? -1 : std::countl_zero(wrapping(a < 0 ? ~a : a))")
closed("uclz", "uint32", 1, "std::countl_zero(a)")
closed("bitfield_select", "uint", 3, "(a & b) | (~a & c)", HOT)
# The last two sources are an offset and a count. A field that does not fit gives zero.
op("bitfield_insert", "uint <- uint uint int32 int32", "insert_bit_field(a, b, c, d)")
for sign, base in (("i", "int"), ("u", "uint")):
    op(f"{sign}bitfield_extract", f"{base} <- {base} int32 int32", "bit_field(a, b, c)", HOT)
    # Direct3D's form: five bits of offset and count, and the field stops at the top bit.
    op(f"{sign}bfe", f"{base}32 <- {base}32 uint32 uint32",
       "bit_field(a, int(b % 32), int(std::min(c % 32, 32 - b % 32)))")
    for bits in (8, 16):
        closed(f"extract_{sign}{bits}", base, 2,
               f"{base}{bits}_t(a >> (wrapping(b) * {bits} % kBits))", HOT)
for bits in (8, 16):
    closed(f"insert_u{bits}", "uint", 2,
           f"uint64_t(uint{bits}_t(a)) << (wrapping(b) * {bits} % kBits)")
op("bfm", "uint32 <- int32 int32", "((1U << (a & 31)) - 1) << (b & 31)")
closed("bfi", "uint32", 3, "a == 0 ? c : (c & ~a) | ((b << std::countr_zero(a)) & a)")

# Packing. The first component takes the lowest bits.

for whole, n in ((32, 2), (32, 4), (64, 2), (64, 4)):
    part = whole // n
    shape = f"{whole}_{n}x{part}"
    op(f"pack_{shape}", f"uint{whole}x1 <- uint{part}x{n}", "join(a)")
    op(f"unpack_{shape}", f"uint{part}x{n} <- uint{whole}x1", f"split<uint{part}_t>(a)")
    if shape != "64_4x16":
        op(f"pack_{shape}_split", f"uint{whole} <-" + f" uint{part}" * n,
           f"join(std::array{{{', '.join(SOURCE_NAMES[:n])}}})")
    if n == 2:
        op(f"unpack_{shape}_split_x", f"uint{part} <- uint{whole}", "a")
        op(f"unpack_{shape}_split_y", f"uint{part} <- uint{whole}", f"a >> {part}")
for name, base in (("snorm", "int"), ("unorm", "uint")):
    op(f"pack_{name}_2x16", "uint32x1 <- floatx2", f"pack_normalized<{base}16_t>(a)")
    op(f"pack_{name}_4x8", "uint32x1 <- float32x4", f"pack_normalized<{base}8_t>(a)")
    op(f"unpack_{name}_2x16", "float32x2 <- uint32x1", f"unpack_normalized<{base}16_t>(a)")
    op(f"unpack_{name}_4x8", "float32x4 <- uint32x1", f"unpack_normalized<{base}8_t>(a)")
op("pack_half_2x16", "uint32x1 <- float32x2",
   "join(std::array{half_from_double(a[0]), half_from_double(a[1])})")
op("pack_half_2x16_split", "uint32x1 <- float32x1 float32x1",
   "join(std::array{half_from_double(a), half_from_double(b)})")
op("pack_half_2x16_rtz_split", "uint32x1 <- float32x1 float32x1",
   "join(std::array{half_from_double_rtz(a), half_from_double_rtz(b)})")
op("unpack_half_2x16", "float32x2 <- uint32x1",
   "std::array{float_from_half(uint16_t(a)), float_from_half(uint16_t(a >> 16))}")
op("pack_sint_2x16", "int32x1 <- int32x2",
   "join(std::array{clamp_to<int16_t>(a[0]), clamp_to<int16_t>(a[1])})")
op("pack_uint_2x16", "uint32x1 <- uint32x2",
   "join(std::array{clamp_to<uint16_t>(a[0]), clamp_to<uint16_t>(a[1])})")
op("pack_uvec2_to_uint", "uint32x1 <- uint32x2", "(a[0] & 0xffff) | a[1] << 16")
op("pack_uvec4_to_uint", "uint32x1 <- uint32x4", "a[0] | a[1] << 8 | a[2] << 16 | a[3] << 24")
