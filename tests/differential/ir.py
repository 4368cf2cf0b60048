"""What the generators share: types, values, and a builder of one module of LLVM IR.

A module defines `@run(%in, %out)`. It has no undefined behaviour, and all that it writes to `%out` is determined.
"""
import struct
from dataclasses import dataclass, replace
from random import Random

INPUT_BYTES = 1024
GLOBAL = "ptr addrspace(1)"
FLOAT_BITS = {"half": 16, "bfloat": 16, "float": 32, "double": 64}
FLOATS = (0.0, -0.0, 1.0, -1.0, 0.5, -1.5, 2.5, 3.0, 127.0, -128.0, 256.0, 32768.0, float("inf"), -float("inf"))
LAYOUT = "i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1"


@dataclass(frozen=True)
class Type:
    """An integer or a float, or a vector of them. A scalar has no lanes."""

    lane: str
    lanes: int = 0

    def __str__(self) -> str:
        return f"<{self.lanes} x {self.lane}>" if self.lanes else self.lane

    @property
    def is_float(self) -> bool:
        return self.lane in FLOAT_BITS

    @property
    def bits(self) -> int:
        return FLOAT_BITS.get(self.lane) or int(self.lane[1:])

    @property
    def suffix(self) -> str:
        """The type as the name of an intrinsic spells it."""
        lane = "bf16" if self.lane == "bfloat" else f"f{self.bits}" if self.is_float else self.lane
        return f"v{self.lanes}{lane}" if self.lanes else lane

    @property
    def scalar(self) -> "Type":
        return Type(self.lane)

    def integers(self, bits: int = 0) -> "Type":
        """Integers in the same shape, by default of the same width."""
        return replace(self, lane=f"i{bits or self.bits}")


I1, I8, I32, I64 = (Type(f"i{bits}") for bits in (1, 8, 32, 64))


@dataclass(frozen=True)
class Value:
    """It prints as an operand with its type. That of a pointer or an aggregate is only a name."""

    type: Type
    name: str

    def __str__(self) -> str:
        return f"{self.type} {self.name}"


def literal(ty: Type, number: float) -> str:
    """One lane. A float must be exact in its type."""
    if ty.is_float:
        return "0x" + struct.pack(">d", number).hex().upper()
    return str(int(number) % (1 << ty.bits))


def splat(ty: Type, number: float) -> Value:
    lane = literal(ty, number)
    return Value(ty, f"splat ({ty.lane} {lane})" if ty.lanes else lane)


def vector(ty: Type, lanes: list[str]) -> Value:
    return Value(ty, "<" + ", ".join(f"{ty.lane} {lane}" for lane in lanes) + ">" if ty.lanes else lanes[0])


def pointer(space: int) -> Type:
    return Type(f"ptr addrspace({space})")


class Builder:
    def __init__(self, random: Random, triple: str) -> None:
        self.random = random
        self.triple = triple
        self.size = I32 if triple == "spir" else I64
        self.globals: list[str] = []
        self.declarations: dict[str, str] = {}
        self.entry: list[str] = []
        self.code: list[str] = []
        # The values that dominate the present place.
        self.known: list[Value] = []
        self.names = 0
        self.written = 0

    def fresh(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def do(self, instruction: str) -> None:
        self.code.append(f"  {instruction}")

    def label(self, name: str) -> None:
        self.code.append(f"{name}:")

    def let(self, ty: Type, instruction: str) -> Value:
        value = Value(ty, self.fresh("%v"))
        self.do(f"{value.name} = {instruction}")
        return value

    def variable(self, content: Type) -> Value:
        """It is aligned enough for any vector here."""
        value = Value(pointer(0), self.fresh("%m"))
        self.entry.append(f"  {value.name} = alloca {content}, align 64")
        return value

    def binary(self, op: str, left: Value, right: Value | float) -> Value:
        other = right if isinstance(right, Value) else splat(left.type, right)
        return self.let(left.type, f"{op} {left}, {other.name}")

    def compare(self, predicate: str, left: Value, right: Value | float) -> Value:
        other = right if isinstance(right, Value) else splat(left.type, right)
        op = "fcmp" if left.type.is_float else "icmp"
        return self.let(left.type.integers(1), f"{op} {predicate} {left}, {other.name}")

    def select(self, condition: Value, if_true: Value, if_false: Value) -> Value:
        return self.let(if_true.type, f"select {condition}, {if_true}, {if_false}")

    def cast(self, op: str, value: Value, ty: Type) -> Value:
        return value if value.type == ty else self.let(ty, f"{op} {value} to {ty}")

    def resize(self, value: Value, bits: int, extension: str = "zext") -> Value:
        return self.cast("trunc" if bits < value.type.bits else extension, value, value.type.integers(bits))

    def intrinsic(self, name: str, result: Type | None, *arguments: Value) -> Value:
        parameters = ", ".join(str(argument.type) for argument in arguments)
        self.declarations[name] = f"declare {result or 'void'} @llvm.{name}({parameters})"
        call = f"call {result or 'void'} @llvm.{name}({', '.join(map(str, arguments))})"
        if result:
            return self.let(result, call)
        self.do(call)
        return Value(Type("void"), "")

    def offset(self, base: Value, distance: Value | int) -> Value:
        index = distance if isinstance(distance, Value) else splat(I32, distance)
        return self.let(base.type, f"getelementptr i8, {base}, {index}")

    def constant(self, ty: Type) -> Value:
        def lane() -> str:
            if ty.is_float:
                return literal(ty, self.random.choice(FLOATS))
            top = 1 << ty.bits - 1
            return literal(ty, self.random.choice((0, 1, 2, -1, top, top - 1, self.random.getrandbits(ty.bits))))

        return vector(ty, [lane() for _ in range(ty.lanes or 1)])

    def input(self, ty: Type) -> Value:
        """Bits of the input. Integers of odd widths are cut from wider ones."""
        stored = ty if ty.is_float else ty.integers(max(8, 1 << (ty.bits - 1).bit_length()))
        size = stored.bits // 8 * (1 << ((ty.lanes or 1) - 1).bit_length())
        address = self.offset(Value(pointer(1), "%in"), self.random.randrange(0, INPUT_BYTES - size + 1, 8))
        return self.cast("trunc", self.let(stored, f"load {stored}, {address}, align 8"), ty)

    def operand(self, ty: Type) -> Value:
        known = [value for value in self.known if value.type == ty]
        if known and self.chance(0.65):
            return self.random.choice(known[-4:])
        return self.constant(ty) if self.chance(0.3) else self.input(ty)

    def below(self, ty: Type, bound: int) -> Value:
        """An integer from 0 up to `bound`, known beforehand or not."""
        if self.chance(0.3):
            return splat(ty, self.random.randrange(min(bound, 1 << ty.bits)))
        value = self.operand(ty)
        return self.binary("urem", value, bound) if bound < 1 << ty.bits else value

    def without_nan(self, value: Value) -> Value:
        """The sign and the payload of a NaN are not determined, so it gives way to a number."""
        return self.select(self.compare("uno", value, value), splat(value.type, 7.0), value)

    def observe(self, value: Value) -> None:
        if value.type.is_float:
            value = self.without_nan(value)
        else:
            value = self.resize(value, max(8, 1 << (value.type.bits - 1).bit_length()))
        # A vector of three lanes may be stored as one of four.
        parts = [value] if value.type.lanes != 3 else [self.lane(value, splat(I32, index)) for index in range(3)]
        for part in parts:
            self.do(f"store {part}, {self.output(part.type.bits // 8 * (part.type.lanes or 1))}, align 8")

    def output(self, size: int) -> Value:
        address = self.offset(Value(pointer(1), "%out"), self.written)
        self.written += -(-size // 16) * 16
        return address

    def lane(self, value: Value, index: Value) -> Value:
        return self.let(value.type.scalar, f"extractelement {value}, {index}")

    def keep(self, value: Value) -> None:
        """Offers a value to later operations. Some are not observed, so that the optimiser can merge those."""
        self.known.append(value)
        if self.chance(0.7):
            self.observe(value)

    def module(self) -> str:
        pointers = "p:32:32-" if self.triple == "spir" else ""
        return "\n".join([
            f'target datalayout = "e-{pointers}{LAYOUT}"',
            f'target triple = "{self.triple}"',
            *self.globals,
            f"define spir_func void @run({GLOBAL} noalias %in, {GLOBAL} noalias %out) {{",
            *self.entry,
            *self.code,
            "  ret void\n}",
            *self.declarations.values(),
            "",
        ])
