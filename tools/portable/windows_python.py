"""Fetches conda-forge's Python for Windows, and keeps what a folder needs to run without conda."""

import json
import shutil
import subprocess
from pathlib import Path

VERSION = "3.11"  # the one that the tests run on

# Windows 10 has the C runtime itself, and Tansaku opens no window of its own.
_UNUSED_PACKAGES = ("ucrt", "tk", "tzdata", "ca-certificates", "pip", "setuptools", "wheel", "packaging")
_UNUSED_LIBRARY = ("test", "idlelib", "tkinter", "turtledemo", "ensurepip", "lib2to3", "venv", "__pycache__")
_UNUSED_MODULES = ("_test*", "_ctypes_test*", "_tkinter*", "xxlimited*")


def install(folder: Path, scratch: Path) -> None:
    """Put Python into a folder, with the licence of each part."""
    options = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
    subprocess.run(["micromamba", "create", "-qy", "-p", scratch, *options, f"python={VERSION}"], check=True)
    shutil.copytree(scratch / "Lib", folder / "Lib", ignore=shutil.ignore_patterns(*_UNUSED_LIBRARY))
    shutil.copytree(scratch / "DLLs", folder / "DLLs", ignore=shutil.ignore_patterns(*_UNUSED_MODULES))
    shutil.copy(scratch / "python.exe", folder)
    for record in (scratch / "conda-meta").glob("*.json"):
        package = json.loads(record.read_bytes())
        if package["name"] in _UNUSED_PACKAGES:
            continue
        for name in package["files"]:
            if name.endswith(".dll"):  # beside python.exe, Windows finds them with no help from conda
                shutil.copy(scratch / name, folder)
        if (licences := Path(package["extracted_package_dir"], "info", "licenses")).is_dir():
            shutil.copytree(licences, folder / "licenses" / package["name"])
    # With this file, Python ignores the user's own Python: its variables, its registry keys and its packages.
    (folder / "python._pth").write_text(".\nDLLs\nLib\nLib/site-packages\n", "ascii")
