"""Generators of long vectors, and of the intrinsics that mask, move or search lanes.

The code generator of LLVM 22 hangs on `vector.extract.last.active`, so a scenario tests that one.
"""
from arithmetic import float_type, lane_operation, operation
from ir import I1, I32, I64, Builder, Type, Value, pointer, splat

LONG = (5, 7, 12, 17, 24, 32, 32, 48, 64)
SHORT = (2, 3, 4, 4, 8, 16, 6, 20)
ARENA_BYTES = 512


def whole_bytes(b: Builder, lanes: int) -> Type:
    return Type(b.random.choice(("i8", "i16", "i32", "i32", "i64", "float", "double")), lanes)


def long_vectors(b: Builder) -> None:
    lanes = b.random.choice(LONG)
    types = [whole_bytes(b, lanes), Type(b.random.choice(("i1", "i8", "i32")), lanes), float_type(b, lanes)]
    for _ in range(10):
        ty = b.random.choice(types)
        match b.random.randrange(6):
            case 0 | 1:
                b.keep(lane_operation(b, ty, LONG + SHORT))
            case 2 if not ty.is_float and ty.bits >= 8:
                total = ty.bits * lanes
                bits = b.random.choice([bits for bits in (8, 16, 32, 64) if total % bits == 0])
                b.keep(b.cast("bitcast", b.operand(ty), Type(f"i{bits}", total // bits)))
            case 3 if ty.lane == "i1":
                b.keep(test_of_mask(b, Type("i1", b.random.choice((*SHORT, 5, 7)))))
            case _:
                b.keep(operation(b, ty))


def test_of_mask(b: Builder, ty: Type) -> Value:
    """Whether any or all lanes are set, as LLVM's optimiser spells it."""
    bits = b.cast("bitcast", b.operand(ty), Type(f"i{ty.lanes}"))
    return b.compare(b.random.choice(("eq", "ne")), bits, b.random.choice((0, -1)))


def permutation(b: Builder, ty: Type) -> Value:
    x = b.operand(ty)
    half = Type(ty.lane, ty.lanes // 2)
    start = splat(I64, half.lanes * b.random.randrange(2))
    match b.random.randrange(7):
        case 0:
            return b.intrinsic(f"vector.reverse.{ty.suffix}", ty, x)
        case 1:
            offset = splat(I32, b.random.randrange(1, ty.lanes))
            side = b.random.choice(("left", "right"))
            return b.intrinsic(f"vector.splice.{side}.{ty.suffix}", ty, x, b.operand(ty), offset)
        case 2:
            return b.intrinsic(f"vector.extract.{half.suffix}.{ty.suffix}", half, x, start)
        case 3:
            return b.intrinsic(f"vector.insert.{ty.suffix}.{half.suffix}", ty, x, b.operand(half), start)
        case 4:
            both = Type(ty.lane, 2 * ty.lanes)
            return b.intrinsic(f"vector.interleave2.{both.suffix}", both, x, b.operand(ty))
        case 5 if ty.lanes % 2 == 0:
            pair = b.intrinsic(f"vector.deinterleave2.{ty.suffix}", Type(f"{{{half}, {half}}}"), x)
            return b.let(half, f"extractvalue {pair}, {b.random.randrange(2)}")
        case 6:
            mask = b.operand(ty.integers(1))
            return b.intrinsic(f"experimental.vector.compress.{ty.suffix}", ty, x, mask, b.operand(ty))
        case _:
            return x


def search(b: Builder, ty: Type) -> Value:
    mask = ty.integers(1)
    match b.random.randrange(4):
        case 0:
            is_sparse = b.compare("ult", b.operand(ty.integers(8)), 40)
            return b.intrinsic(f"experimental.cttz.elts.i32.{mask.suffix}", I32, is_sparse, splat(I1, 0))
        case 1:
            return b.intrinsic(f"get.active.lane.mask.{mask.suffix}.i32", mask, b.below(I32, 20), b.below(I32, 30))
        case 2:
            return b.intrinsic(f"stepvector.{ty.integers().suffix}", ty.integers())
        case _:
            text, needles, mask = Type("i8", 16), Type("i8", 4), Type("i1", 16)
            name = f"experimental.vector.match.{text.suffix}.{needles.suffix}"
            return b.intrinsic(name, mask, b.operand(text), b.operand(needles), b.operand(mask))


def product(b: Builder) -> Value:
    ty = Type(b.random.choice(("i8", "i16", "i32", "i64", "i24")), b.random.choice((0, 0, 4)))
    sign = b.random.choice("su")
    x, y = b.operand(ty), b.operand(ty)
    scale = splat(I32, b.random.randrange(ty.bits - 1))
    if b.chance(0.3):
        return b.intrinsic(f"clmul.{ty.suffix}", ty, x, y)
    # LLVM 22 cannot compile the quotient of some vectors.
    if ty.lanes or b.chance(0.5):
        return b.intrinsic(f"{sign}mul.fix.sat.{ty.suffix}", ty, x, y, scale)
    return b.intrinsic(f"{sign}div.fix.sat.{ty.suffix}", ty, x, b.select(b.compare("eq", y, 0), splat(ty, 3), y), scale)


def masked_access(b: Builder, ty: Type, arena: Value) -> None:
    mask = b.operand(ty.integers(1))
    data = b.without_nan(b.operand(ty)) if ty.is_float else b.operand(ty)
    address = b.offset(arena, b.binary("shl", b.below(I32, 16), 3))
    suffix = f"{ty.suffix}.p0"
    names = ("load", "store")
    match b.random.randrange(3):
        case 0:
            names, suffix = ("expandload", "compressstore"), ty.suffix
        case 1:
            names, suffix = ("gather", "scatter"), f"{ty.suffix}.v{ty.lanes}p0"
            # A lane that is masked off points far outside.
            indices = b.select(mask, b.below(ty.integers(32), 8), splat(ty.integers(32), 1 << 27))
            address = b.let(Type("ptr", ty.lanes), f"getelementptr {ty.lane}, {address}, {indices}")
    if b.chance(0.5):
        b.keep(b.intrinsic(f"masked.{names[0]}.{suffix}", ty, address, mask, data))
    else:
        b.intrinsic(f"masked.{names[1]}.{suffix}", None, data, address, mask)


def predicated(b: Builder, ty: Type) -> Value:
    mask = b.operand(ty.integers(1))
    length = b.below(I32, ty.lanes + 1)
    x = b.operand(ty)
    if b.chance(0.4):
        name = b.random.choice(("add", "mul", "xor", "smax", "umin"))
        return b.intrinsic(f"vp.reduce.{name}.{ty.suffix}", ty.scalar, b.operand(ty.scalar), x, mask, length)
    name = b.random.choice(("add", "mul", "udiv", "urem", "smax"))
    divisor = b.select(mask, b.binary("or", b.operand(ty), 1), splat(ty, 0))
    result = b.intrinsic(f"vp.{name}.{ty.suffix}", ty, x, divisor, mask, length)
    return b.intrinsic(f"vp.merge.{ty.suffix}", ty, mask, result, b.operand(ty), length)


def lane_intrinsics(b: Builder) -> None:
    arena = b.variable(Type(f"[{ARENA_BYTES} x i8]"))
    whole = [splat(I32, ARENA_BYTES), splat(I1, 0)]
    b.intrinsic("memcpy.p0.p1.i32", None, arena, Value(pointer(1), "%in"), *whole)
    types = [whole_bytes(b, b.random.choice(SHORT)) for _ in range(2)]
    for _ in range(12):
        ty = b.random.choice(types)
        match b.random.randrange(7):
            case 0 | 1:
                b.keep(permutation(b, ty))
            case 2:
                b.keep(search(b, ty))
            case 3:
                b.keep(product(b))
            case 4:
                b.keep(predicated(b, ty.integers()))
            case _:
                masked_access(b, ty, arena)
    b.intrinsic("memcpy.p1.p0.i32", None, b.output(ARENA_BYTES), arena, *whole)
