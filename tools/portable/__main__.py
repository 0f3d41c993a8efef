"""Builds the portable Windows download: `python -m tools.portable [FOLDER]`. It needs uv and micromamba."""

import argparse
import hashlib
import os
import shutil
import subprocess
import tempfile
import tomllib
from pathlib import Path

from tools.portable import windows_python

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
UV = os.environ.get("UV", "uv")  # `uv run` says where it is
NUMPY = "numpy<2"  # a later one crashes Wine 8, where the download is checked


def install_tansaku(packages: Path, scratch: Path) -> None:
    """Install the working tree and all that it needs, Discord included, as they would be on Windows."""
    subprocess.run([UV, "build", "--quiet", "--wheel", "--out-dir", scratch, ROOT], check=True)
    [wheel] = scratch.glob("*.whl")
    target = ["--target", str(packages), "--python-platform", "windows", "--only-binary", ":all:"]
    wanted = ["--python-version", windows_python.VERSION, f"{wheel}[discord]", NUMPY]
    subprocess.run([UV, "pip", "install", "--quiet", "--link-mode", "copy", *target, *wanted], check=True)
    # These are of no use to a GM, and each file makes unzipping slower. The last names the builder's folders.
    for pattern in ("bin", "Scripts", "numpy/**/tests", "matplotlib/tests", "*/tests"):
        for unused in list(packages.glob(pattern)):
            shutil.rmtree(unused)
    for unused in [*packages.rglob("*.pyi"), *packages.glob("tansaku-*.dist-info/direct_url.json")]:
        unused.unlink()


def named_for_its_content(program: Path) -> Path:
    """Rename the program's folder, so that a download unzipped over another never mixes their files."""
    digest = hashlib.blake2b(digest_size=4)
    for file in sorted(filter(Path.is_file, program.rglob("*"))):
        digest.update(file.relative_to(program).as_posix().encode() + file.read_bytes())
    return program.rename(program.with_name(f"program-{digest.hexdigest()}"))


def build(folder: Path, scratch: Path) -> None:
    program = folder / "program"
    windows_python.install(program, scratch / "python")
    install_tansaku(program / "Lib" / "site-packages", scratch / "wheel")
    launcher = (
        (HERE / "Tansaku.bat").read_text("utf-8").replace("@PROGRAM@", named_for_its_content(program).name)
    )
    # The command prompt reads a script in the system's code page, and Notepad is sure of UTF-8 by its mark.
    (folder / "Tansaku.bat").write_text(launcher, "cp932", newline="\r\n")
    for source, name in (
        (HERE / "read_me.txt", "はじめにお読みください.txt"),
        (ROOT / "LICENSE", "LICENSE.txt"),
    ):
        (folder / name).write_text(source.read_text("utf-8"), "utf-8-sig", newline="\r\n")


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m tools.portable", description="Build the Windows download."
    )
    parser.add_argument("folder", type=Path, nargs="?", default=ROOT / "dist", help="where the zip file goes")
    folder = parser.parse_args().folder
    if missing := [tool for tool in (UV, "micromamba") if not shutil.which(tool)]:
        parser.error(f"{missing[0]} is not on PATH")
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    with tempfile.TemporaryDirectory() as scratch:
        build(Path(scratch, "Tansaku"), Path(scratch))
        name = folder.resolve() / f"Tansaku-{version}-windows"
        print(shutil.make_archive(str(name), "zip", scratch, "Tansaku"))


if __name__ == "__main__":
    main()
