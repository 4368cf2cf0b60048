"""A generator of any graph of blocks: irreducible loops, switches, parallel edges and blocks that nothing reaches.

Its state is in variables, of which the optimiser makes phis.
"""
from arithmetic import PREDICATES, float_type, integer_type, operation
from ir import I32, Builder, Type, Value, splat

STEPS = 60


def branch(b: Builder, blocks: list[str], selector: Value) -> None:
    def target() -> str:
        return f"label %{b.random.choice(blocks)}"

    match b.random.randrange(5):
        case 0:
            b.do(f"br {target()}")
        case 1 | 2:
            condition = b.compare(b.random.choice(PREDICATES), selector, b.operand(selector.type))
            b.do(f"br {condition}, {target()}, {target()}")
        case _:
            ty = Type(f"i{b.random.choice((1, 2, 3, 8, 16, 32, 33, 64, 128))}")
            # A few low bits, extended with their sign, meet the cases often and fill the whole width.
            narrow = min(ty.bits, 3)
            value = b.resize(b.resize(selector, narrow), ty.bits, "sext")
            numbers = b.random.sample(range(-(1 << narrow - 1), 1 << narrow - 1), b.random.randint(0, 1 << narrow))
            cases = " ".join(f"{splat(ty, number)}, {target()}" for number in numbers)
            b.do(f"switch {value}, {target()} [{cases}]")


def control_flow(b: Builder) -> None:
    types = [I32, I32, integer_type(b), integer_type(b, b.random.choice((0, 2, 4))), float_type(b)]
    variables = [(b.variable(ty), ty) for ty in types]
    trace = b.variable(I32)
    fuel = b.variable(I32)
    for variable, ty in variables:
        b.do(f"store {b.input(ty)}, {variable}")
    b.do(f"store i32 0, {trace}")
    b.do(f"store i32 {STEPS}, {fuel}")
    blocks = [b.fresh("b") for _ in range(b.random.randint(2, 12))]
    b.do(f"br label %{b.random.choice(blocks)}")
    for number, block in enumerate(blocks):
        b.label(block)
        b.known = [b.let(ty, f"load {ty}, {variable}") for variable, ty in variables]
        for _ in range(b.random.randint(0, 3)):
            variable, ty = b.random.choice(variables)
            result = operation(b, ty)
            b.do(f"store {result if result.type == ty else b.operand(ty)}, {variable}")
        path = b.binary("add", b.binary("mul", b.let(I32, f"load i32, {trace}"), 31), number)
        b.do(f"store {path}, {trace}")
        left = b.binary("sub", b.let(I32, f"load i32, {fuel}"), 1)
        b.do(f"store {left}, {fuel}")
        b.do(f"br {b.compare('eq', left, 0)}, label %end, label %{block}.on")
        b.label(f"{block}.on")
        branch(b, blocks, b.binary("xor", b.known[0], left))
    b.label("end")
    for variable, ty in [*variables, (trace, I32)]:
        b.observe(b.let(ty, f"load {ty}, {variable}"))
