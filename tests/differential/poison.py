"""A generator of poison and `undef` that are frozen or never chosen, and so do no harm."""
from arithmetic import float_type, integer_operation, integer_type
from ir import I32, Builder, Type, Value, splat, vector


def doubtful(b: Builder, ty: Type) -> tuple[Value, Value]:
    """A value, and whether each of its lanes is sound. The other lanes are poison or undefined."""
    x = b.operand(ty)
    y = b.operand(ty)
    truths = ty.integers(1)
    match b.random.randrange(7):
        case 0:
            amount = b.below(ty, 2 * ty.bits)
            return b.binary(b.random.choice(("shl", "lshr", "ashr")), x, amount), b.compare("ult", amount, ty.bits)
        case 1:
            op = b.random.choice(("add", "sub", "mul"))
            flag, extension = b.random.choice((("nsw", "sext"), ("nuw", "zext")))
            exact = b.binary(op, b.resize(x, 2 * ty.bits, extension), b.resize(y, 2 * ty.bits, extension))
            wrapped = b.resize(b.binary(op, x, y), 2 * ty.bits, extension)
            return b.binary(f"{op} {flag}", x, y), b.compare("eq", exact, wrapped)
        case 2 if ty.bits >= 8:
            number = b.operand(float_type(b, ty.lanes))
            is_small = b.binary("and", b.compare("oge", number, 0.0), b.compare("olt", number, 127.0))
            return b.cast(b.random.choice(("fptosi", "fptoui")), number, ty), is_small
        case 3 if not ty.lanes and ty.bits <= 64:
            index = b.below(I32, 8)
            return b.lane(b.operand(Type(ty.lane, 4)), index), b.compare("ult", index, 4)
        case 4 if ty.lanes:
            lanes = [b.random.choice((str(lane), "poison")) for lane in range(ty.lanes)]
            shuffled = b.let(ty, f"shufflevector {x}, {y}, {vector(ty.integers(32), lanes)}")
            return shuffled, vector(truths, [str(int(lane != "poison")) for lane in lanes])
        case 5:
            return b.binary("or disjoint", x, y), b.compare("eq", b.binary("and", x, y), 0)
        case _:
            blank = b.let(ty, f"load {ty}, {b.variable(ty)}")
            is_sound = b.input(truths)
            return b.select(is_sound, x, b.random.choice((Value(ty, "poison"), Value(ty, "undef"), blank))), is_sound


def observe_fixed(b: Builder, frozen: Value) -> None:
    """Observes what is the same for any value, if it is one value."""
    ty = frozen.type
    match b.random.randrange(3):
        case 0:
            b.observe(b.binary("and", b.binary("or", frozen, 1), 1))
        case 1:
            mask = b.input(ty)
            parts = [b.binary("and", frozen, half) for half in (mask, b.binary("xor", mask, -1))]
            b.observe(b.binary("xor", b.binary("or", *parts), frozen))
        case _:
            lane = b.lane(frozen, splat(I32, 0)) if ty.lanes else frozen
            variable = b.variable(lane.type)
            odd, even, after = (b.fresh("b") for _ in range(3))
            b.do(f"br {b.resize(lane, 1)}, label %{odd}, label %{even}")
            for block, bit in ((odd, 1), (even, 0)):
                b.label(block)
                b.do(f"store volatile {b.binary('xor', lane, bit)}, {variable}")
                b.do(f"br label %{after}")
            b.label(after)
            stored = b.let(lane.type, f"load volatile {lane.type}, {variable}")
            b.observe(b.resize(stored, 1))


def poison(b: Builder) -> None:
    types = [Type("i32"), integer_type(b), Type(b.random.choice(("i8", "i32")), b.random.choice((2, 4)))]
    for _ in range(12):
        ty = b.random.choice(types)
        value, is_sound = doubtful(b, ty)
        if b.chance(0.5):
            value = b.binary(b.random.choice(("add", "xor", "mul")), value, b.operand(ty))
        if b.chance(0.7):
            value = b.let(ty, f"freeze {value}")
            observe_fixed(b, value)
        b.keep(b.select(is_sound, value, b.operand(ty)))
        b.keep(integer_operation(b, ty))
