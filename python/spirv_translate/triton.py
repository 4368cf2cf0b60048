"""Makes Triton's back end for Intel GPUs translate with this package."""

from __future__ import annotations

import gc
import hashlib
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import Error, _native, _translate
from ._jobs import IR_TO_SPIRV, translator_for
from ._options import Arguments, Options, as_arguments, as_text

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["install"]

# What the releases of Triton that have a list allow, and the atomics that the earlier ones use. Those allow all that
# their own translator knows, but ours knows more, such as SPV_KHR_bfloat16, which Intel's driver may lack.
_EXTENSIONS = [
    "-all",
    "+SPV_EXT_shader_atomic_float16_add",
    "+SPV_EXT_shader_atomic_float_add",
    "+SPV_EXT_shader_atomic_float_min_max",
    "+SPV_INTEL_2d_block_io",
    "+SPV_INTEL_arbitrary_precision_integers",
    "+SPV_INTEL_arithmetic_fence",
    "+SPV_INTEL_bfloat16_conversion",
    "+SPV_INTEL_cache_controls",
    "+SPV_INTEL_fp_fast_math_mode",
    "+SPV_INTEL_inline_assembly",
    "+SPV_INTEL_kernel_attributes",
    "+SPV_INTEL_memory_access_aliasing",
    "+SPV_INTEL_split_barrier",
    "+SPV_INTEL_subgroup_matrix_multiply_accumulate",
    "+SPV_INTEL_subgroups",
    "+SPV_INTEL_tensor_float32_conversion",
    "+SPV_INTEL_unstructured_loop_controls",
    "+SPV_KHR_bit_instructions",
    "+SPV_KHR_non_semantic_info",
]

# Triton allows this too. Where it is named, long vectors stay whole, which spirv-val rejects. So it is named only for a
# kernel that passes one to an intrinsic.
_LONG_VECTORS = "+SPV_INTEL_vector_compute"

# Triton does not allow the extension of this type.
_EMULATED = "bfloat16-type"

_DEFAULTS: Options = {
    "allow_unknown_intrinsics": "llvm.genx.GenISA.",
    "debug_info": "ocl-100",
    "keep_hints": True,
    "max_version": "1.4",
    "preserve_argument_types": True,
    "promote_variables": True,
}


def install(**options: Unpack[Options]) -> None:
    """Replaces the translator of Triton's Intel back end, in this process.

    The version, extensions and intrinsics are those that Triton allows, and line information is kept. `options` replace
    these defaults, except that `ext` and `emulate` go on from them, and `None` keeps them. A later call replaces an
    earlier one. Kernels that Triton has cached with another translator, or with other options, are compiled again.

    Raises:
        ImportError: There is no Triton with the Intel back end.
        spirv_translate.Error: An option makes no sense.
    """
    from triton._C import libtriton
    from triton.backends import backends

    if "intel" not in backends or not hasattr(getattr(libtriton, "intel", None), "translate_to_spirv"):
        raise ImportError("this Triton has no back end for Intel GPUs; install triton-xpu")
    arguments = _with_defaults(options, _EXTENSIONS)
    usual = translator_for(IR_TO_SPIRV, arguments)
    with_long_vectors = translator_for(IR_TO_SPIRV, _with_defaults(options, [*_EXTENSIONS, _LONG_VECTORS]))

    def translate_to_spirv(ir: str) -> tuple[bytes, str]:
        try:
            module = _translate(ir, _native.Target.Spirv, usual)
        except Error as error:
            if error.kind != "not_allowed":
                raise
            module = _translate(ir, _native.Target.Spirv, with_long_vectors)
        kernels = list(_kernel_names(module))
        if len(kernels) != 1:
            raise ValueError(f"Triton's module has {len(kernels)} kernels, and not one")
        return module, kernels[0]

    _extend_cache_key(backends["intel"].compiler, _fingerprint(arguments))
    libtriton.intel.translate_to_spirv = translate_to_spirv
    _forget_loaded_kernels()


def _kernel_names(module: bytes) -> Iterator[str]:
    """Reads only the start of a module that the translator has made, since `inspect` would take as long as that did."""
    header_bytes, op_entry_point = 20, 15
    # OpExtension, OpExtInstImport, OpMemoryModel and OpCapability.
    earlier = (10, 11, 14, 17)
    start = header_bytes
    while start < len(module):
        opcode, words = struct.unpack_from("<HH", module, start)
        if opcode == op_entry_point:
            name = start + 12
            yield module[name : module.index(0, name)].decode()
        elif opcode not in earlier:
            return
        start += 4 * words


def _with_defaults(options: Options, allowed: list[str]) -> Arguments:
    given: Any = {key: value for key, value in options.items() if value not in (None, [], ())}
    given["ext"] = [*allowed, as_text("ext", given.get("ext")) or ""]
    emulated = "none" if given.get("emulate") is False else as_text("emulate", given.get("emulate"))
    names = [name.strip() for name in emulated.split(",")] if emulated else []
    given["emulate"] = names if "none" in names else [_EMULATED, *names]
    return as_arguments(_DEFAULTS | given)


def _fingerprint(arguments: Arguments) -> str:
    """Tells this build and these options from any other."""
    return hashlib.sha256(Path(_native.__file__).read_bytes() + repr(arguments).encode()).hexdigest()


def _extend_cache_key(backend: Any, fingerprint: str) -> None:
    """The back end's hash is a part of the key of each kernel in Triton's cache on disk."""
    own_hash = getattr(backend.hash, "triton_hash", backend.hash)

    def extended_hash(self: object) -> str:
        return f"{own_hash(self)}-spirv-translate-{fingerprint}"

    vars(extended_hash)["triton_hash"] = own_hash
    backend.hash = extended_hash


def _forget_loaded_kernels() -> None:
    """Each function also keeps its kernels in memory, under a key without that hash. Triton has no list of them."""
    from triton.runtime.jit import JITFunction

    for candidate in gc.get_objects():
        # `isinstance` would wake the proxies of other packages, by asking for their `__class__`.
        if issubclass(type(candidate), JITFunction):
            getattr(candidate, "device_caches", {}).clear()
