"""Has the real Triton compile kernels through `install()`. It needs spirv-val and ocloc, and no GPU."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import spirv_translate
import spirv_translate.triton
import triton
import triton.language as tl
from triton._C.libtriton import intel
from triton.backends import backends
from triton.backends.compiler import GPUTarget

DEVICE = {"sub_group_sizes": [16, 32], "has_fp64": True, "has_bfloat16_conversions": True}
MATRIX_UNIT = {"has_subgroup_matrix_multiply_accumulate": True, "has_subgroup_2d_block_io": True}

BLOCK_READ = """target triple = "spir64"
declare <32 x i16> @llvm.genx.GenISA.block(i64)
define spir_kernel void @read(ptr addrspace(1) %to, i64 %from) {
  %block = call <32 x i16> @llvm.genx.GenISA.block(i64 %from)
  store <32 x i16> %block, ptr addrspace(1) %to
  ret void
}"""

BFLOAT_COPY = """target triple = "spir64"
define spir_kernel void @copy(ptr addrspace(1) %from, ptr addrspace(1) %to) {
  %value = load bfloat, ptr addrspace(1) %from
  store bfloat %value, ptr addrspace(1) %to
  ret void
}"""


def softmax(x: tl.tensor, y: tl.tensor, count: tl.tensor) -> None:
    columns = tl.arange(0, 256)
    places = tl.program_id(0) * count + columns
    row = tl.load(x + places, mask=columns < count, other=-float("inf"))
    powers = tl.exp(row - tl.max(row, axis=0))
    tl.store(y + places, powers / tl.sum(powers, axis=0), mask=columns < count)


def matmul(x: tl.tensor, y: tl.tensor, z: tl.tensor, count: tl.tensor) -> None:
    side = tl.arange(0, 16)
    total = tl.zeros((16, 16), tl.float32)
    for step in range(0, count, 16):
        left = tl.load(x + side[:, None] * count + step + side[None, :])
        right = tl.load(y + (step + side[:, None]) * 16 + side[None, :])
        total += tl.dot(left, right)
    tl.store(z + side[:, None] * 16 + side[None, :], total)


def cast(x: tl.tensor, y: tl.tensor) -> None:
    places = tl.program_id(0) * 128 + tl.arange(0, 128)
    tl.store(y + places, tl.load(x + places).to(tl.float8e4nv))


SIGNATURES: dict[Any, dict[str, str]] = {
    softmax: {"x": "*fp32", "y": "*fp32", "count": "i32"},
    matmul: {"x": "*fp16", "y": "*fp16", "z": "*fp32", "count": "i32"},
    cast: {"x": "*fp16", "y": "*fp8e4nv"},
}


def compiled(function: Any, device: dict[str, Any] = DEVICE, signature: dict[str, str] | None = None) -> Any:
    source = triton.compiler.ASTSource(triton.jit(function), signature or SIGNATURES[function])
    return triton.compile(source, GPUTarget("xpu", device, 32))


def instruction_sets(kernel: Any) -> Any:
    return spirv_translate.inspect(kernel.asm["spv"])["instruction_sets"]


class Triton(unittest.TestCase):
    folder: Path
    own: Any

    @classmethod
    def setUpClass(cls) -> None:
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        os.environ["TRITON_CACHE_DIR"] = folder.name
        # The back end builds a module against Intel's driver, only to name the device.
        nameless = SimpleNamespace(parse_device_arch=lambda _: "")
        backends["intel"].compiler.make_spv.__globals__["compile_module_from_src"] = lambda *_: nameless
        cls.own = compiled(cast)

    def test_kernels_are_valid_and_compile_for_a_gpu(self) -> None:
        spirv_translate.triton.install()
        for function, device in (softmax, DEVICE), (matmul, DEVICE), (matmul, DEVICE | MATRIX_UNIT), (cast, DEVICE):
            with self.subTest(function.__name__, device=device):
                kernel = compiled(function, device)
                self.assertEqual(kernel.name, function.__name__)
                self.assertLessEqual(spirv_translate.inspect(kernel.asm["spv"])["version"], "1.4")
                self.assertIn("OpenCL.DebugInfo.100", instruction_sets(kernel))
                (self.folder / "kernel.spv").write_bytes(kernel.asm["spv"])
                subprocess.run(["spirv-val", "kernel.spv"], cwd=self.folder, check=True)
                ocloc = ["ocloc", "compile", "-q", "-spirv_input", "-file", "kernel.spv", "-device", "pvc"]
                subprocess.run(ocloc, cwd=self.folder, check=True)

    def test_only_what_triton_allows_is_used(self) -> None:
        spirv_translate.triton.install()
        kernel = compiled(cast, signature={"x": "*bf16", "y": "*fp8e4nv"})
        self.assertNotIn(b"SPV_KHR_bfloat16", kernel.asm["spv"])
        self.assertNotIn(b"SPV_INTEL_vector_compute", kernel.asm["spv"])
        module, name = intel.translate_to_spirv(BLOCK_READ)
        self.assertEqual(name, "read")
        self.assertIn(b"SPV_INTEL_vector_compute", module)

    def test_emulate_goes_on_from_the_default(self) -> None:
        for emulate in None, [], "float8", ["float8", "int4"], True:
            spirv_translate.triton.install(emulate=emulate)
            self.assertNotIn(b"SPV_KHR_bfloat16", intel.translate_to_spirv(BFLOAT_COPY)[0])
        for emulate in False, "none", ["none", "float8"]:
            spirv_translate.triton.install(emulate=emulate, ext="+SPV_KHR_bfloat16")
            self.assertIn(b"SPV_KHR_bfloat16", intel.translate_to_spirv(BFLOAT_COPY)[0])

    def test_none_keeps_a_default(self) -> None:
        spirv_translate.triton.install(allow_unknown_intrinsics=None)
        self.assertEqual(intel.translate_to_spirv(BLOCK_READ)[1], "read")

    def test_the_cache_tells_translators_and_options_apart(self) -> None:
        spirv_translate.triton.install()
        first = compiled(cast)
        self.assertNotEqual(first.asm["spv"], self.own.asm["spv"])
        spirv_translate.triton.install(debug_info="none")
        self.assertNotIn("OpenCL.DebugInfo.100", instruction_sets(compiled(cast)))
        spirv_translate.triton.install()
        self.assertEqual(compiled(cast).hash, first.hash)

    def test_kernels_in_memory_are_forgotten(self) -> None:
        function = triton.jit(cast)
        function.device_caches[0] = ({"key": self.own},)
        spirv_translate.triton.install()
        self.assertNotIn(0, function.device_caches)

    def test_a_refusal_reaches_the_caller(self) -> None:
        spirv_translate.triton.install()
        before = compiled(cast).hash
        self.assertRaises(spirv_translate.Error, spirv_translate.triton.install, max_version="7")
        self.assertRaises(spirv_translate.Error, spirv_translate.triton.install, target_env="CL2.0")
        self.assertEqual(compiled(cast).hash, before)
        spirv_translate.triton.install(memory_budget=1)
        self.assertRaises(spirv_translate.Error, compiled, cast)


if __name__ == "__main__":
    unittest.main()
