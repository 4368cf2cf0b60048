#!/usr/bin/env python3
"""Runs Triton's matrix kernels, which were made for an Intel GPU, on the first OpenCL device, and checks their results.

    on-intel triton.py BINARY FOLDER [FILE...]

BINARY translates those files of FOLDER, or all five, with `--emulate=all,matrix`. The kernels are run as they are.
"""

import ctypes
import random
import struct
import subprocess
import sys
from collections.abc import Callable, Sequence
from ctypes import byref, c_int, c_size_t, c_uint64, c_void_p
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Matrix = list[list[float]]

GROUP = 64  # the work items of a work-group, and the side of the tile that it multiplies
LOCAL_BYTES = 1 << 14
ALL_DEVICES, COPY_HOST_POINTER = 0xFFFFFFFF, 1 << 5
E2M1 = [0.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0]


@dataclass
class Launch:
    """Each kernel takes two inputs, an output of floats and an integer, and some then take local memory."""

    kernel: str
    inputs: tuple[bytes, bytes]
    number: int
    expected: Matrix
    groups: int = 1
    has_local_memory: bool = False
    tolerance: float = 0.0


def halves(rows: int, columns: int) -> Matrix:
    """Multiples of a half that every format here holds, so that a product is exact."""
    return [[random.randint(-8, 8) / 2 for _ in range(columns)] for _ in range(rows)]


def product(a: Matrix, b: Matrix) -> Matrix:
    columns = list(zip(*b))
    return [[sum(x * y for x, y in zip(row, column)) for column in columns] for row in a]


def packed(matrix: Matrix, encode: Callable[[float], bytes]) -> bytes:
    return b"".join(encode(value) for row in matrix for value in row)


def single(value: float) -> bytes:
    return struct.pack("<f", value)


def half(value: float) -> bytes:
    return struct.pack("<e", value)


def e4m3(value: float) -> bytes:
    """Of a normal value or zero: 256 times less, its exponent is that of a half."""
    bits = int.from_bytes(half(value / 256), "little")
    return bytes([bits >> 8 & 0x80 | bits >> 7 & 0x7F])


def square(encode: Callable[[float], bytes]) -> Launch:
    side = 2 * GROUP
    a, b = halves(side, side), halves(side, side)
    return Launch("mm", (packed(a, encode), packed(b, encode)), side, product(a, b), groups=side // GROUP)


def scaled() -> Launch:
    """32 by 64 of MXFP4, with its scales behind it, times 64 by 32 of bfloat."""
    codes = [[random.randrange(16) for _ in range(64)] for _ in range(32)]
    scales = [[random.randint(125, 129) for _ in range(2)] for _ in range(32)]
    a = [
        [E2M1[code & 7] * (-1 if code & 8 else 1) * 2.0 ** (own[k // 32] - 127) for k, code in enumerate(row)]
        for row, own in zip(codes, scales)
    ]
    b = halves(64, 32)
    elements = bytes(low | high << 4 for row in codes for low, high in zip(row[::2], row[1::2]))
    inputs = (elements + b"".join(map(bytes, scales)), packed(b, lambda value: single(value)[2:]))
    return Launch("mx", inputs, len(elements), product(a, b), has_local_memory=True)


def attention() -> Launch:
    """The keys are the values too. The weights are powers of 2, which the kernel rounds to half."""
    queries, keys = [[value / 8 for value in row] for row in halves(32, 64)], halves(96, 64)
    weights = [[2.0**score for score in row] for row in product(queries, [list(column) for column in zip(*keys)])]
    expected = product([[weight / sum(row) for weight in row] for row in weights], keys)
    inputs = (packed(queries, half), packed(keys, half))
    return Launch("attn", inputs, len(keys), expected, has_local_memory=True, tolerance=4 / 2**10)


LAUNCHES: dict[str, Callable[[], Launch]] = {
    "mm-fp32-fp32.ll": lambda: square(single),
    "mm-fp16-fp32.ll": lambda: square(half),
    "mm-fp8e4nv-fp32.ll": lambda: square(e4m3),
    "mx-u8-fp32.ll": scaled,
    "attn-fp16-fp32.ll": attention,
}


class Device:
    def __init__(self) -> None:
        self.library = ctypes.CDLL("libOpenCL.so.1")
        platform, self.device = c_void_p(), c_void_p()
        self.call("clGetPlatformIDs", 1, byref(platform), None)
        self.call("clGetDeviceIDs", platform, c_uint64(ALL_DEVICES), 1, byref(self.device), None)
        self.context = self.create("clCreateContext", None, 1, byref(self.device), None, None)
        self.queue = self.create("clCreateCommandQueueWithProperties", self.context, self.device, None)

    def call(self, name: str, *arguments: Any) -> None:
        if status := self.library[name](*arguments):
            sys.exit(f"{name} failed with status {status}")

    def create(self, name: str, *arguments: Any) -> c_void_p:
        function, status = self.library[name], c_int()
        function.restype = c_void_p
        made = c_void_p(function(*arguments, byref(status)))
        if status.value:
            sys.exit(f"{name} failed with status {status.value}")
        return made

    def run(self, module: bytes, launch: Launch, floats: int) -> Sequence[float]:
        program = self.create("clCreateProgramWithIL", self.context, module, c_size_t(len(module)))
        self.call("clBuildProgram", program, 1, byref(self.device), b"", None, None)
        kernel = self.create("clCreateKernel", program, launch.kernel.encode())
        buffers = [
            self.create("clCreateBuffer", self.context, c_uint64(COPY_HOST_POINTER), c_size_t(len(data)), data)
            for data in (*launch.inputs, bytes(4 * floats))
        ]
        for index, value in enumerate((*buffers, c_int(launch.number))):
            self.call("clSetKernelArg", kernel, index, c_size_t(ctypes.sizeof(value)), byref(value))
        if launch.has_local_memory:
            self.call("clSetKernelArg", kernel, 4, c_size_t(LOCAL_BYTES), None)
        items, group = (c_size_t * 2)(launch.groups * GROUP, launch.groups), (c_size_t * 2)(GROUP, 1)
        self.call("clEnqueueNDRangeKernel", self.queue, kernel, 2, None, items, group, 0, None, None)
        output = (ctypes.c_float * floats)()
        extent = (c_size_t(0), c_size_t(4 * floats))
        self.call("clEnqueueReadBuffer", self.queue, buffers[2], 1, *extent, output, 0, None, None)
        return list(output)


def main() -> int:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    binary, folder, *chosen = sys.argv[1:]
    random.seed(0)
    device = Device()
    failures = 0
    for name in chosen or LAUNCHES:
        launch = LAUNCHES[name]()
        command = [binary, "to-spv", str(Path(folder, name)), "--emulate=all,matrix", "-o", "-"]
        expected = [value for row in launch.expected for value in row]
        found = device.run(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout, launch, len(expected))
        wrong = sum(not abs(one - other) <= launch.tolerance for one, other in zip(found, expected))
        print(f"{'FAIL' if wrong else 'pass'}  {name}: {wrong} of {len(expected)} elements are wrong", flush=True)
        failures += wrong > 0
    return min(failures, 1)


if __name__ == "__main__":
    sys.exit(main())
