"""Defines the `__spirv_*` functions that a module declares, in IR, as the specifications describe them.

In a body, `$T` is the type of the first parameter, `$R` that of the result, and `$t` and `$r` their spellings in the
name of an intrinsic. `$B`, `$I` and `$W` are integers in the shape of `$T`: of one bit, as wide, and twice as wide. The
parameters are `%a`, `%b` and so on, and the result is `%r`.
"""
import re
from string import Template

from ir import Type

DECLARATION = re.compile(r"^declare spir_func (.+?) @(_Z(\d+)(__spirv_\w+))\((.*)\)[^)\n]*$", re.MULTILINE)
PARAMETER = re.compile(r"<\d+ x \w+>|ptr addrspace\(\d+\)|\w+")


def intrinsic(name: str, count: int, flag: str = "") -> str:
    return f"%r = call $T @llvm.{name}.$t({', '.join(f'$T %{letter}' for letter in 'abc'[:count])}{flag})"


def float_class(mask: int) -> str:
    return f"%x = call $B @llvm.is.fpclass.$t($T %a, i32 {mask}); %r = $truth $B %x to $R"


def high_half(extension: str) -> str:
    widen = "; ".join(f"%w{name} = {extension} $T %{name} to $W" for name in "ab")
    return f"{widen}; %p = mul $W %wa, %wb; %h = lshr $W %p, $width; %r = trunc $W %h to $T"


def read_modify_write(op: str) -> str:
    return f"%r = atomicrmw {op} $T %a, $R %d seq_cst"


BODIES = {
    **{f"ocl_{name}": intrinsic(name, 1) for name in ("fabs", "sqrt", "floor", "ceil", "trunc", "rint", "round")},
    **{f"ocl_{sign}_{op}": intrinsic(sign + op, 2) for sign in "su" for op in ("min", "max")},
    **{f"ocl_{sign}_{op}_sat": intrinsic(f"{sign}{op}.sat", 2) for sign in "su" for op in ("add", "sub")},
    "ocl_s_mul_hi": high_half("sext"),
    "ocl_u_mul_hi": high_half("zext"),
    "ocl_s_abs": intrinsic("abs", 1, ", i1 false"),
    "ocl_clz": intrinsic("ctlz", 1, ", i1 false"),
    "ocl_ctz": intrinsic("cttz", 1, ", i1 false"),
    "ocl_popcount": intrinsic("ctpop", 1),
    "ocl_rotate": "%r = call $T @llvm.fshl.$t($T %a, $T %a, $T %b)",
    "ocl_copysign": intrinsic("copysign", 2),
    "ocl_fma": intrinsic("fma", 3),
    "ocl_fmod": "%r = frem $T %a, %b",
    # OpenCL C gives the first operand where neither is less, so of two zeros too.
    "ocl_fmin": "%n = fcmp uno $T %a, %a; %l = fcmp olt $T %b, %a; %o = or $B %n, %l; %r = select $B %o, $T %b, $T %a",
    "ocl_fmax": "%n = fcmp uno $T %a, %a; %l = fcmp olt $T %a, %b; %o = or $B %n, %l; %r = select $B %o, $T %b, $T %a",
    "BitCount": intrinsic("ctpop", 1),
    "IsNan": float_class(0x3),
    "IsInf": float_class(0x204),
    "IsFinite": float_class(0x1F8),
    "IsNormal": float_class(0x108),
    "SignBitSet": "%i = bitcast $T %a to $I; %x = icmp slt $I %i, zeroinitializer; %r = $truth $B %x to $R",
    "Any": "%x = call i8 @llvm.vector.reduce.or.$t($T %a); %r = icmp slt i8 %x, 0",
    "All": "%x = call i8 @llvm.vector.reduce.and.$t($T %a); %r = icmp slt i8 %x, 0",
    "ConvertFToS_sat": "%r = call $R @llvm.fptosi.sat.$r.$t($T %a)",
    "ConvertFToU_sat": "%r = call $R @llvm.fptoui.sat.$r.$t($T %a)",
    **{f"Atomic{op}": read_modify_write(op.lower()) for op in ("And", "Or", "Xor", "UMin", "UMax")},
    **{f"Atomic{op}": read_modify_write(op[1:].lower()) for op in ("IAdd", "ISub", "SMin", "SMax")},
    "AtomicExchange": read_modify_write("xchg"),
    "AtomicLoad": "%r = load atomic $R, $T %a seq_cst, align 4",
    "AtomicCompareExchange": "%p = cmpxchg $T %a, $R %f, $R %e seq_cst seq_cst; %r = extractvalue {$R, i1} %p, 0",
}


def parse(text: str) -> Type:
    vector = re.fullmatch(r"<(\d+) x (\w+)>", text)
    return Type(vector[2], int(vector[1])) if vector else Type(text)


def definition(declaration: re.Match[str]) -> str:
    """The function that a line declares. An unknown one stays as it is, and the linker then names it."""
    returned, symbol, length, rest, parameters = declaration.groups()
    body = BODIES.get(re.sub(r"_R[a-z]+\d*", "", rest[len("__spirv_") : int(length)]))
    if body is None:
        return declaration[0]
    types = PARAMETER.findall(parameters)
    result = parse(returned)
    first = parse(types[0])
    names: dict[str, object] = {"T": first, "R": result, "r": result.suffix}
    if not first.lane.startswith("ptr"):
        wide = first.integers(2 * first.bits)
        names |= {"t": first.suffix, "B": first.integers(1), "I": first.integers(), "W": wide}
        names["width"] = f"splat ({wide.lane} {first.bits})" if first.lanes else first.bits
        names["truth"] = "sext" if result.bits > 1 else "bitcast"
    arguments = ", ".join(f"{ty} %{letter}" for ty, letter in zip(types, "abcdef"))
    lines = Template(body).substitute(names).replace("; ", "\n  ")
    return f"define internal spir_func {result} @{symbol}({arguments}) {{\n  {lines}\n  ret {result} %r\n}}"


def with_builtins(module: str) -> str:
    return DECLARATION.sub(definition, module)
