"""Generators of operations on integers, floats and vectors, whose results LangRef determines."""
from ir import I1, I32, Builder, Type, Value, splat, vector

WIDTHS = (8, 16, 32, 32, 32, 64, 64, 1, 3, 4, 24, 33, 128)
LANES = (2, 3, 4, 4, 8, 16, 1, 5, 6)
PREDICATES = ("eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge")
FLOAT_PREDICATES = [order + test for order in "ou" for test in ("eq", "ne", "lt", "le", "gt", "ge")] + ["ord", "uno"]


def integer_type(b: Builder, lanes: int = 0) -> Type:
    return Type(f"i{b.random.choice(WIDTHS[:-1] if lanes else WIDTHS)}", lanes)


def float_type(b: Builder, lanes: int = 0) -> Type:
    return Type(b.random.choice(("float", "float", "double", "half")), lanes)


def integer_operation(b: Builder, ty: Type) -> Value:
    x = b.operand(ty)
    pick = b.random.choice
    match b.random.randrange(10):
        case 0 | 1:
            return b.binary(pick(("add", "sub", "mul", "and", "or", "xor")), x, b.operand(ty))
        case 2:
            return b.binary(pick(("shl", "lshr", "ashr")), x, b.below(ty, ty.bits))
        case 3 if ty.bits > 2:
            divisor = b.operand(ty)
            is_unsafe = b.compare("ult", b.binary("add", divisor, 1), 2)
            return b.binary(pick(("udiv", "sdiv", "urem", "srem")), x, b.select(is_unsafe, splat(ty, 2), divisor))
        case 4:
            name = pick(("umin", "umax", "smin", "smax", "uadd.sat", "usub.sat", "sadd.sat", "ssub.sat"))
            return b.intrinsic(f"{name}.{ty.suffix}", ty, x, b.operand(ty))
        case 5:
            name = pick(("ctpop", "bitreverse", "ctlz", "cttz", "abs", "bswap" if ty.bits % 16 == 0 else "ctpop"))
            flag = [splat(I1, 0)] if name in ("ctlz", "cttz", "abs") else []
            return b.intrinsic(f"{name}.{ty.suffix}", ty, x, *flag)
        case 6:
            return b.intrinsic(f"{pick(('fshl', 'fshr'))}.{ty.suffix}", ty, x, b.operand(ty), b.operand(ty))
        case 7 if 1 < ty.bits <= 64:
            name = f"{pick('su')}{pick(('add', 'sub', 'mul'))}.with.overflow.{ty.suffix}"
            pair = b.intrinsic(name, Type(f"{{{ty}, {ty.integers(1)}}}"), x, b.operand(ty))
            b.keep(b.let(ty.integers(1), f"extractvalue {pair}, 1"))
            return b.let(ty, f"extractvalue {pair}, 0")
        case 8:
            return b.resize(x, integer_type(b, ty.lanes).bits, pick(("zext", "sext")))
        case _:
            return b.select(b.compare(pick(PREDICATES), x, b.operand(ty)), b.operand(ty), b.operand(ty))


def float_conversion(b: Builder, x: Value) -> Value:
    ty = x.type
    integers = ty.integers(b.random.choice((8, 16, 32, 64, 24)))
    sign = b.random.choice("su")
    match b.random.randrange(5):
        case 0:
            other = float_type(b, ty.lanes)
            return b.cast("fpext" if other.bits > ty.bits else "fptrunc", x, other)
        case 1:
            return b.cast(f"{sign}itofp", b.operand(integers), ty)
        case 2:
            return b.intrinsic(f"fpto{sign}i.sat.{integers.suffix}.{ty.suffix}", integers, x)
        case 3:
            magnitude = b.intrinsic(f"fabs.{ty.suffix}", ty, x)
            small = b.select(b.compare("olt", magnitude, 127.0), x if sign == "s" else magnitude, splat(ty, 2.5))
            return b.cast(f"fpto{sign}i", small, integers)
        case _:
            return b.cast("bitcast", b.without_nan(x), ty.integers())


def float_operation(b: Builder, ty: Type) -> Value:
    x = b.operand(ty)
    pick = b.random.choice
    match b.random.randrange(12):
        case 0 | 1 | 2:
            return b.binary(pick(("fadd", "fsub", "fmul", "fdiv", "frem")), x, b.operand(ty))
        case 3:
            name = pick(("fabs", "sqrt", "floor", "ceil", "trunc", "rint", "nearbyint", "round", "roundeven"))
            return b.intrinsic(f"{name}.{ty.suffix}", ty, x)
        case 4:
            return b.intrinsic(f"{pick(('minimum', 'maximum'))}.{ty.suffix}", ty, x, b.operand(ty))
        case 5:
            name = pick(("copysign", "minimumnum", "maximumnum", "minnum", "maxnum"))
            result = b.intrinsic(f"{name}.{ty.suffix}", ty, b.without_nan(x), b.without_nan(b.operand(ty)))
            # These two may give either zero.
            return b.binary("fadd", result, 0.0) if name in ("minnum", "maxnum") else result
        case 6 if ty.lane != "half":
            return b.intrinsic(f"fma.{ty.suffix}", ty, x, b.operand(ty), b.operand(ty))
        case 7:
            # A test tells quiet NaNs from signalling ones only if it names one kind.
            classes = splat(I32, b.random.getrandbits(8) << 2 | pick((0, 3)))
            return b.intrinsic(f"is.fpclass.{ty.suffix}", ty.integers(1), x, classes)
        case 8:
            negated = b.let(ty, f"fneg {x}")
            return b.select(b.compare(pick(FLOAT_PREDICATES), x, b.operand(ty)), negated, b.operand(ty))
        case _:
            return float_conversion(b, x)


def lane_operation(b: Builder, ty: Type, lengths: tuple[int, ...] = LANES) -> Value:
    x = b.operand(ty)
    index = Type(b.random.choice(("i8", "i32", "i64")))
    match b.random.randrange(5):
        case 0:
            return b.lane(x, b.below(index, ty.lanes))
        case 1:
            return b.let(ty, f"insertelement {x}, {b.operand(ty.scalar)}, {b.below(index, ty.lanes)}")
        case 2 if not ty.is_float:
            name = b.random.choice(("add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"))
            return b.intrinsic(f"vector.reduce.{name}.{ty.suffix}", ty.scalar, x)
        case 3 if not ty.is_float and ty.bits * ty.lanes <= 256:
            total = ty.bits * ty.lanes
            shapes = [Type(f"i{total // n}", n) for n in LANES if total % n == 0 and total <= 64 * n]
            shape = b.random.choice([*shapes, Type(f"i{total}")])
            # LLVM 22 folds a constant wrongly where neither width of a lane divides the other.
            is_uneven = max(ty.bits, shape.bits) % min(ty.bits, shape.bits)
            return b.cast("bitcast", b.input(ty) if is_uneven else x, shape)
        case _:
            result = Type(ty.lane, b.random.choice(lengths))
            mask = vector(result.integers(32), [str(b.random.randrange(2 * ty.lanes)) for _ in range(result.lanes)])
            return b.let(result, f"shufflevector {x}, {b.operand(ty)}, {mask}")


def operation(b: Builder, ty: Type) -> Value:
    return float_operation(b, ty) if ty.is_float else integer_operation(b, ty)


def floats(b: Builder) -> None:
    types = [float_type(b), float_type(b), float_type(b, b.random.choice((0, 2, 3, 4)))]
    for _ in range(50):
        b.keep(float_operation(b, b.random.choice(types)))


def vectors(b: Builder) -> None:
    types = [make(b, b.random.choice(LANES)) for make in (integer_type, integer_type, float_type)]
    for _ in range(16):
        ty = b.random.choice(types)
        b.keep(lane_operation(b, ty) if b.chance(0.5) else operation(b, ty))
