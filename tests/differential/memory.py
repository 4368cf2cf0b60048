"""Generators of pointers into nested types, and of copies, fills and atomics on bytes."""
from dataclasses import dataclass

from ir import I1, I8, I32, I64, Builder, Type, Value, pointer, splat

LEAVES = [Type(name) for name in ("i8", "i16", "i32", "i64", "float", "double")] + [Type("i16", 2), Type("float", 4)]
PRIVATE, GLOBAL, CONSTANT, LOCAL, GENERIC = range(5)
ARENA_BYTES = 512


@dataclass(frozen=True)
class Shape:
    """A type of memory: a leaf, or an array or a struct of `members`."""

    type: Type
    members: tuple["Shape", ...] = ()

    @property
    def is_array(self) -> bool:
        return self.type.lane.startswith("[")


def random_shape(b: Builder, depth: int) -> Shape:
    if depth == 0 or depth < 3 and b.chance(0.3):
        return Shape(b.random.choice(LEAVES))
    count = b.random.randint(1, 3)
    if b.chance(0.4):
        element = random_shape(b, depth - 1)
        return Shape(Type(f"[{count} x {element.type}]"), (element,) * count)
    members = tuple(random_shape(b, depth - 1) for _ in range(count))
    fields = "{" + ", ".join(str(member.type) for member in members) + "}"
    return Shape(Type(f"<{fields}>" if b.chance(0.25) else fields), members)


def initial_value(b: Builder, shape: Shape) -> Value:
    if not shape.members:
        return b.constant(shape.type)
    members = ", ".join(str(initial_value(b, member)) for member in shape.members)
    brackets = "[{}]" if shape.is_array else "<{{{}}}>" if shape.type.lane.startswith("<") else "{{{}}}"
    return Value(shape.type, brackets.format(members))


def allocate(b: Builder, space: int, content: Type, initial: str = "undef") -> Value:
    if space == PRIVATE:
        return b.variable(content)
    name = b.fresh("@g")
    kind = "constant" if space == CONSTANT else "global"
    b.globals.append(f"{name} = internal addrspace({space}) {kind} {content} {initial}, align 16")
    return Value(pointer(space), name)


def new_object(b: Builder, space: int, shape: Shape) -> Value:
    initial = initial_value(b, shape)
    if space in (GLOBAL, CONSTANT):
        return allocate(b, space, shape.type, initial.name)
    address = allocate(b, space, shape.type)
    b.do(f"store {initial}, {address}, align 16")
    return address


def descend(b: Builder, address: Value, shape: Shape) -> tuple[Value, Shape]:
    """A member at some depth, by indices of any width."""
    source = shape.type
    indices = [splat(b.size, 0)]
    while shape.members and (len(indices) == 1 or b.chance(0.7)):
        field = b.random.randrange(len(shape.members))
        index = Type(b.random.choice(("i8", "i16", "i32", "i64")))
        indices.append(b.below(index, len(shape.members)) if shape.is_array else splat(I32, field))
        shape = shape.members[field]
    flag = b.random.choice(("", "inbounds", "inbounds nuw"))
    return b.let(address.type, f"getelementptr {flag} {source}, {address}, {', '.join(map(str, indices))}"), shape


def disguise(b: Builder, address: Value, other: Value) -> Value:
    """One of two pointers, by a way that hides what it points to."""
    ty = address.type
    match b.random.randrange(6):
        case 0:
            return b.select(b.input(I1), address, other)
        case 1:
            slot = b.variable(ty)
            b.do(f"store {address}, {slot}")
            return b.let(ty, f"load {ty}, {slot}")
        case 2:
            return b.cast("inttoptr", b.cast("ptrtoint", address, b.random.choice((b.size, I64))), ty)
        case 3:
            pair = Value(Type(ty.lane, 2), "poison")
            for lane, member in enumerate((address, other)):
                pair = b.let(pair.type, f"insertelement {pair}, {member}, i32 {lane}")
            pair = b.let(pair.type, f"getelementptr i16, {pair}, <2 x i32> <i32 1, i32 1>")
            b.observe(b.let(Type("i1", 2), f"icmp eq {pair}, zeroinitializer"))
            return b.offset(b.lane(pair, b.below(I32, 2)), splat(I8, -2))
        case 4 if ty not in (pointer(CONSTANT), pointer(GENERIC)):
            return b.cast("addrspacecast", b.cast("addrspacecast", address, pointer(GENERIC)), ty)
        case _:
            steps = b.below(I32, 100)
            ahead = b.let(ty, f"getelementptr i32, {address}, {steps}")
            return b.offset(ahead, b.binary("mul", steps, -4))


def pass_by_value(b: Builder, value: Value, shape: Shape) -> Value:
    """Gives a copy to a function that overwrites it, and reads the value again."""
    name = b.fresh("@f")
    parameter = f"ptr byval({shape.type}) align 16"
    store = f"store volatile {initial_value(b, shape)}, ptr %p, align 16"
    b.globals.append(f"define internal spir_func void {name}({parameter} %p) noinline {{\n  {store}\n  ret void\n}}")
    copy = b.variable(shape.type)
    b.do(f"store {value}, {copy}, align 16")
    b.do(f"call spir_func void {name}({parameter} {copy.name})")
    return b.let(shape.type, f"load {shape.type}, {copy}, align 16")


def pointers(b: Builder) -> None:
    whole = random_shape(b, 3)
    objects = {space: [new_object(b, space, whole) for _ in range(2)] for space in range(GENERIC)}
    writable = [objects[space][0] for space in (PRIVATE, GLOBAL, LOCAL)]
    objects[GENERIC] = [b.cast("addrspacecast", address, pointer(GENERIC)) for address in writable]
    for _ in range(30):
        space = b.random.choice(list(objects))
        base = disguise(b, *b.random.sample(objects[space], 2))
        address, shape = descend(b, base, whole)
        if b.chance(0.3):
            b.observe(b.binary("sub", b.cast("ptrtoint", address, b.size), b.cast("ptrtoint", base, b.size)))
            predicate = b.random.choice(("eq", "ne", "ult", "uge"))
            b.observe(b.let(I1, f"icmp {predicate} {address}, {descend(b, base, whole)[0].name}"))
        if space != CONSTANT and b.chance(0.5):
            stored = initial_value(b, shape) if shape.members else b.operand(shape.type)
            b.do(f"store {stored}, {address}, align 1")
            continue
        value = b.let(shape.type, f"load {shape.type}, {address}, align 1")
        if shape.members and b.chance(0.4):
            value = pass_by_value(b, value, shape)
        while shape.members:
            field = b.random.randrange(len(shape.members))
            shape = shape.members[field]
            value = b.let(shape.type, f"extractvalue {value}, {field}")
        b.keep(value)


def bulk(b: Builder, name: str, target: Value, source: Value, length: Value) -> None:
    """`source` is the byte of a `memset`."""
    spaces = [f"p{space}" for value in (target, source) for space in range(5) if value.type == pointer(space)]
    is_volatile = splat(I1, b.chance(0.1))
    b.intrinsic(".".join([name, *spaces, length.type.suffix]), None, target, source, length, is_volatile)


def atomic(b: Builder, arena: Value) -> Value:
    ty = b.random.choice((I32, I64))
    address = b.offset(arena, b.binary("shl", b.below(I32, ARENA_BYTES // 8), 3))
    order = b.random.choice(("monotonic", "acq_rel", "seq_cst"))
    if b.chance(0.7):
        op = b.random.choice(("xchg", "add", "sub", "and", "nand", "or", "xor", "min", "max", "umin", "umax"))
        return b.let(ty, f"atomicrmw {op} {address}, {b.operand(ty)} {order}")
    expected = b.select(b.input(I1), b.let(ty, f"load atomic {ty}, {address} monotonic, align 8"), b.operand(ty))
    pair = b.let(Type(f"{{{ty}, i1}}"), f"cmpxchg {address}, {expected}, {b.operand(ty)} {order} monotonic")
    b.observe(b.let(I1, f"extractvalue {pair}, 1"))
    return b.let(ty, f"extractvalue {pair}, 0")


def intrinsics(b: Builder) -> None:
    source = Value(pointer(GLOBAL), "%in")
    whole = splat(b.size, ARENA_BYTES)
    arenas = [allocate(b, space, Type(f"[{ARENA_BYTES} x i8]")) for space in (PRIVATE, PRIVATE, GLOBAL, LOCAL)]
    for number, arena in enumerate(arenas):
        bulk(b, "memcpy", arena, b.offset(source, 100 * number), whole)

    def within(arena: Value) -> Value:
        address = b.offset(arena, b.below(I32, ARENA_BYTES // 2))
        return b.cast("addrspacecast", address, pointer(GENERIC)) if b.chance(0.2) else address

    for _ in range(14):
        arena, other = b.random.sample(arenas, 2)
        length = b.below(Type(b.random.choice(("i8", "i16", "i32", "i64"))), b.random.choice((2, 17, ARENA_BYTES // 2)))
        match b.random.randrange(6):
            case 0:
                bulk(b, "memcpy", within(arena), within(b.random.choice((other, source))), length)
            case 1 | 2:
                bulk(b, "memmove", within(arena), within(b.random.choice((arena, arena, other))), length)
            case 3:
                bulk(b, "memset", within(arena), b.operand(I8), length)
            case 4:
                b.keep(atomic(b, b.random.choice(arenas[2:])))
            case _:
                ty = b.random.choice((Type("i16"), Type("i24"), I64, Type("i128"), Type("i8", 8), Type("i16", 6)))
                b.do(f"store {b.let(ty, f'load {ty}, {within(other)}, align 1')}, {within(arena)}, align 1")
    for arena in arenas:
        bulk(b, "memcpy", b.output(ARENA_BYTES), arena, whole)
