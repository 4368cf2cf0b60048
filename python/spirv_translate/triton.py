"""Makes Triton's back end for Intel GPUs translate with this package."""

from __future__ import annotations

import copy
import gc
import hashlib
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import Error, _native, inspect, to_spirv
from ._options import Options, as_arguments, as_bytes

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

_DEFAULTS: Options = {
    "allow_unknown_intrinsics": "llvm.genx.GenISA.",
    "debug_info": "ocl-100",
    "emulate": "bfloat16-type",
    "keep_hints": True,
    "max_version": "1.4",
    "preserve_argument_types": True,
    "promote_variables": True,
}


def install(**options: Unpack[Options]) -> None:
    """Replaces the translator of Triton's Intel back end, in this process.

    The version, extensions and intrinsics are those that Triton allows, and line information is kept. `options` replace
    these defaults, except that `ext` goes on from Triton's list. A later call replaces an earlier one. Kernels that
    Triton has cached with another translator, or with other options, are compiled again.

    Raises:
        ImportError: There is no Triton with the Intel back end.
        spirv_translate.Error: An option makes no sense.
    """
    from triton._C import libtriton
    from triton.backends import backends

    if "intel" not in backends or not hasattr(getattr(libtriton, "intel", None), "translate_to_spirv"):
        raise ImportError("this Triton has no back end for Intel GPUs; install triton-xpu")
    usual = _with_defaults(options, _EXTENSIONS)
    with_long_vectors = _with_defaults(options, [*_EXTENSIONS, _LONG_VECTORS])
    fingerprint = _fingerprint(usual)

    def translate_to_spirv(ir: str) -> tuple[bytes, str]:
        try:
            module = to_spirv(ir, **usual)
        except Error as error:
            if error.kind != "not_allowed":
                raise
            module = to_spirv(ir, **with_long_vectors)
        kernels = inspect(module)["entry_points"]
        if len(kernels) != 1:
            raise ValueError(f"Triton's module has {len(kernels)} kernels, and not one")
        return module, kernels[0]["name"]

    _extend_cache_key(backends["intel"].compiler, fingerprint)
    libtriton.intel.translate_to_spirv = translate_to_spirv
    _forget_loaded_kernels()


def _with_defaults(options: Options, allowed: list[str]) -> Options:
    """A copy that the caller cannot change once the cache key is made of it."""
    more = options.get("ext") or []
    libraries = {name: as_bytes(module) for name, module in (options.get("link_against") or {}).items()}
    extensions = [*allowed, *([more] if isinstance(more, str) else more)]
    chosen: Options = {**_DEFAULTS, **options, "ext": extensions, "link_against": libraries}
    return copy.deepcopy(chosen)


def _fingerprint(options: Options) -> str:
    """Tells this build and these options from any other. It refuses options that make no sense."""
    arguments = as_arguments(options)
    _native.Translator(*arguments)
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
