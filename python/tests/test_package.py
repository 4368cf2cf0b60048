"""Tests of the installed package. They need spirv-val, and no checkout."""

import array
import json
import pickle
import subprocess
import sys
import sysconfig
import tempfile
import threading
import unittest
from importlib import metadata
from pathlib import Path
from typing import Any

import spirv_translate
from spirv_translate import Error, check, inspect, to_bitcode, to_builtins, to_llvm, to_spirv

BUILTIN = "__builtin_spirv_ConvertE4M3ToFP16EXT"
IR = f"""target triple = "spir64"
declare spir_func half @{BUILTIN}(i8)
define spir_func half @widen(i8 %bits) {{
  %value = call spir_func half @{BUILTIN}(i8 %bits)
  ret half %value
}}
"""
PROGRAM = Path(sysconfig.get_path("scripts"), "spirv-translate")


def run(*arguments: str, given: bytes = b"") -> bytes:
    return subprocess.run([PROGRAM, *arguments], input=given, capture_output=True, check=True).stdout


def returning(declaration: str, call: str) -> str:
    return f'target triple = "spir64"\n{declaration}\ndefine i32 @f() {{\n  %r = call i32 {call}\n  ret i32 %r\n}}'


class Translations(unittest.TestCase):
    def test_each_function_gives_what_the_program_does(self) -> None:
        spirv = to_spirv(IR)
        subprocess.run(["spirv-val", "-"], input=spirv, check=True)
        self.assertEqual(spirv, run("to-spv", "-", given=IR.encode()))
        self.assertEqual(to_llvm(spirv).encode(), run("to-builtins", "-", given=spirv))
        self.assertEqual(to_bitcode(spirv), run("to-builtins", "-", "--emit=bc", given=spirv))
        self.assertEqual(to_builtins(spirv), run("to-builtins", "-", "--emit=spv", given=spirv))
        self.assertEqual(inspect(spirv), json.loads(run("inspect", "-", "--json", given=spirv)))
        self.assertEqual(spirv_translate.builtins(), json.loads(run("builtins", "--json")))
        self.assertEqual(check(spirv), [])

    def test_the_program_and_the_package_have_one_version(self) -> None:
        self.assertEqual(run("--version").decode().split(), ["spirv-translate", spirv_translate.__version__])
        self.assertEqual(metadata.version("spirv-translate"), spirv_translate.__version__)

    def test_the_program_runs_by_the_name_of_llvm_spirv(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            link = Path(folder, "llvm-spirv")
            link.symlink_to(PROGRAM)
            self.assertIn(b"standing in for llvm-spirv", subprocess.check_output([link, "--version"]))

    def test_any_buffer_is_an_input(self) -> None:
        spirv = to_spirv(IR)
        with_gaps = memoryview(bytes(byte for byte in spirv for _ in range(2)))[::2]
        for buffer in bytearray(spirv), memoryview(spirv), array.array("I", spirv), with_gaps:
            self.assertIn(BUILTIN, to_llvm(buffer))
        with self.assertRaises(TypeError):
            to_spirv(7)  # type: ignore[arg-type]

    def test_other_threads_run_meanwhile(self) -> None:
        functions = "".join(f"define i32 @f{index}(i32 %x) {{\n  ret i32 %x\n}}\n" for index in range(1000))
        has_run = threading.Event()
        seen = []

        def translate() -> None:
            for _ in range(1000):
                to_spirv(IR + functions)
                if has_run.is_set():
                    seen.append("the other thread")
                    return

        # This thread then gets its turn only if the worker gives it up.
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)
        worker = threading.Thread(target=translate)
        worker.start()
        has_run.set()
        worker.join()
        self.assertTrue(seen)


class Options(unittest.TestCase):
    def test_lists_are_strings_or_sequences(self) -> None:
        plain = to_spirv(IR, ext="-all", emulate=True)
        self.assertEqual(inspect(plain)["extensions"], [])
        self.assertEqual(to_spirv(IR, ext=["-all", "+SPV_INTEL_int4"], emulate=("int4", "float8")), plain)
        self.assertEqual(to_spirv(IR, emulate=False, ext=None, verbose=None), to_spirv(IR, emulate=[]))

    def test_an_empty_list_allows_no_intrinsic(self) -> None:
        ir = returning("declare i32 @llvm.genx.lane()", "@llvm.genx.lane()")
        self.assertEqual(to_spirv(ir, allow_unknown_intrinsics=True), to_spirv(ir, allow_unknown_intrinsics="llvm.g"))
        self.assertRaises(Error, to_spirv, ir, allow_unknown_intrinsics=[])
        self.assertRaises(Error, to_spirv, ir, allow_unknown_intrinsics=False)

    def test_constants_are_specialised(self) -> None:
        name = "@_Z20__spirv_SpecConstantii"
        spirv = to_spirv(returning(f"declare i32 {name}(i32, i32)", f"{name}(i32 7, i32 41)"))
        self.assertIn(name, to_llvm(spirv, specialize=False))
        self.assertIn("ret i32 41", to_llvm(spirv, specialize=True))
        self.assertIn("ret i32 99", to_llvm(spirv, specialize={7: 99}))

    def test_a_library_is_matched_and_named(self) -> None:
        library = to_spirv(IR)
        with self.assertRaisesRegex(Error, "fp8.spv exports it") as caught:
            to_spirv(returning("declare i32 @widen()", "@widen()"), link_against={"fp8.spv": library})
        self.assertEqual(caught.exception.kind, "link")

    def test_notes_are_logged(self) -> None:
        with self.assertLogs("spirv_translate", "INFO") as logged:
            to_spirv(IR.replace("  ret", "  %sum = add nsw i8 %bits, 1\n  ret"), verbose=True)
        self.assertIn("dropped `nsw`", "\n".join(logged.output))

    def test_an_option_that_a_call_cannot_honour_is_refused(self) -> None:
        spirv = to_spirv(IR)
        calls: list[tuple[Any, str | bytes, dict[str, Any]]] = [
            (check, spirv, {"ext": "-all", "max_version": "1.0", "check": False}),
            (check, IR, {"verbose": True, "unpacked": True}),
            (to_spirv, IR, {"specialize": {}, "triple": "spir", "target_env": "CL2.0", "address_spaces": {0: 5}}),
            (to_spirv, spirv, {"specialize": True, "debug_info": "none", "fp_contract": "off"}),
            (to_builtins, spirv, {"specialize": {7: 1}, "function_address_space": 0}),
            (to_llvm, spirv, {"emulate": True, "link_against": {"self": spirv}}),
            (to_bitcode, spirv, {"allow_unknown_intrinsics": True}),
        ]
        for function, data, options in calls:
            for key, value in options.items():
                with self.assertRaisesRegex(Error, f"`{key}` does not apply") as caught:
                    function(data, **{key: value})
                self.assertEqual(caught.exception.kind, "options")
        self.assertEqual(check(spirv, ext=None, emulate=[], keep_hints=False, check=True, name="widen.spv"), [])
        self.assertRaisesRegex(Error, "SPV_EXT_float8", check, IR, ext="-all")

    def test_each_option_applies_to_some_call(self) -> None:
        applying = set()
        for function, data, stranger in (to_spirv, IR, "unpacked"), (to_llvm, to_spirv(IR), "emulate"):
            with self.assertRaises(Error) as caught:
                function(data, **{stranger: True})  # type: ignore[arg-type]
            applying |= set(caught.exception.help.partition(": ")[2].split(", "))
        self.assertEqual(applying, set(spirv_translate.Options.__annotations__))

    def test_a_value_of_the_wrong_form_is_told_the_right_one(self) -> None:
        spirv = to_spirv(IR)
        slips: list[tuple[Any, dict[str, Any], str]] = [
            (to_spirv, {"link_against": [spirv]}, '{"libm.spv": data}'),
            (to_spirv, {"ext": False}, '"-all"'),
            (to_spirv, {"emulate": [8]}, "list of strings"),
            (to_llvm, {"specialize": {7: -1}}, "0xffffffff"),
            (to_llvm, {"specialize": {7: 1.0}}, "0x3f800000"),
            (to_llvm, {"specialize": {"7": 1}}, "SpecId"),
        ]
        for function, options, remedy in slips:
            with self.assertRaises(Error) as caught:
                function(spirv, **options)
            self.assertEqual(caught.exception.kind, "options")
            self.assertIn(remedy, caught.exception.help)
        self.assertRaisesRegex(TypeError, "read_bytes", to_spirv, Path("widen.ll"))

    def test_the_stubs_have_the_options_that_the_library_has(self) -> None:
        with self.assertRaisesRegex(Error, "unknown option `colour`") as caught:
            to_spirv(IR, colour=True)  # type: ignore[call-arg]
        known = set(caught.exception.help.removeprefix("choose from ").split(", "))
        self.assertEqual(known | {"name", "link_against"}, set(spirv_translate.Options.__annotations__))


class Errors(unittest.TestCase):
    def test_an_error_has_its_place_and_remedy(self) -> None:
        with self.assertRaises(Error) as caught:
            to_spirv(IR, ext="-all", name="widen.ll")
        for error in caught.exception, pickle.loads(pickle.dumps(caught.exception)):
            self.assertEqual((error.kind, error.line, error.column, error.function), ("not_allowed", 4, 3, "widen"))
            self.assertIn("SPV_EXT_float8", error.message)
            self.assertIn("`emulate=float8`", error.help)
            self.assertIn("--> widen.ll:4:3", str(error))

    def test_bad_input_is_refused(self) -> None:
        for function in to_spirv, to_llvm, to_bitcode, to_builtins, check, inspect:
            for bad in b"", b"\x7fELF\0", to_spirv(IR)[:30]:
                with self.assertRaises(Error) as caught:
                    function(bad)
                self.assertEqual((caught.exception.kind, caught.exception.function), ("malformed", None))


if __name__ == "__main__":
    unittest.main()
