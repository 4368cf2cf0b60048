"""The build back end of the Python package: maturin's, with the program added to the wheel.

maturin packs either an extension or a program. A console script would do, but starting Python takes several times as
long as translating a kernel, and compiler drivers run the program once for each module.
"""

import argparse
import base64
import hashlib
import json
import stat
import subprocess
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import maturin

Settings = Mapping[str, Any] | None

build_sdist = maturin.build_sdist
prepare_metadata_for_build_wheel = maturin.prepare_metadata_for_build_wheel
prepare_metadata_for_build_editable = maturin.prepare_metadata_for_build_editable


def build_wheel(wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None) -> str:
    name: str = maturin.build_wheel(wheel_directory, config_settings, metadata_directory)
    add_script(Path(wheel_directory, name), build_program(config_settings))
    return name


def build_editable(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    name: str = maturin.build_editable(wheel_directory, config_settings, metadata_directory)
    add_script(Path(wheel_directory, name), build_program(config_settings))
    return name


def build_program(settings: Settings) -> Path:
    """Builds the program as maturin was told to build the extension."""
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("--profile", default="release")
    parser.add_argument("--target")
    parser.add_argument("--target-dir")
    given, _ = parser.parse_known_args(maturin.get_maturin_pep517_args(settings))
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in vars(given).items() if value]
    # With the whole workspace, the dependencies have the features that they have for the extension, and are built once.
    command = ["cargo", "build", "--locked", "--workspace", "--bins", "--message-format=json-render-diagnostics"]
    messages = subprocess.run([*command, *flags], check=True, stdout=subprocess.PIPE).stdout.splitlines()
    [program] = filter(None, (json.loads(message).get("executable") for message in messages))
    return Path(program)


def add_script(wheel: Path, program: Path) -> None:
    """Adds a file that installers put on the path, and lists it in the wheel's record."""
    with zipfile.ZipFile(wheel) as archive:
        members = [(member, archive.read(member)) for member in archive.infolist()]
    [(record, rows)] = [pair for pair in members if pair[0].filename.endswith(".dist-info/RECORD")]
    script = zipfile.ZipInfo(record.filename.replace(".dist-info/RECORD", f".data/scripts/{program.name}"))
    script.external_attr = (stat.S_IFREG | 0o755) << 16
    script.compress_type = zipfile.ZIP_DEFLATED
    content = program.read_bytes()
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
    row = f"{script.filename},sha256={digest},{len(content)}\n".encode()
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr(script, content)
        for member, data in members:
            archive.writestr(member, row + rows if member is record else data)
