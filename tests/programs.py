"""Running `tansaku` as a user would, and comparing what it prints with a golden transcript."""

import io
import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import click
import pytest

import tansaku

PROGRAM = (sys.executable, "-m", "tansaku")
CLI = "tansaku._cli"


def run(*arguments, script="", **environment):
    """Run the program in this process, with `script` as its input. An exception is raised, not printed."""
    if any(name.startswith(("PYTHON", "LC_")) for name in environment):  # these are read as Python starts
        return run_process(*arguments, script=script, **environment)
    command, status = ["tansaku", *map(str, arguments)], 0
    streams = [io.TextIOWrapper(io.BytesIO(data), "utf-8") for data in (script.encode(), b"", b"")]
    with pytest.MonkeyPatch.context() as patched, _imported_afresh():
        for name, value in environment.items():
            patched.setenv(name, value)
        for name, value in zip(("argv", "stdin", "stdout", "stderr"), (command, *streams), strict=True):
            patched.setattr(sys, name, value)
        try:
            import_module(CLI).main()
        except SystemExit as ended:
            status = ended.code or 0
    for stream in streams:
        stream.seek(0)
    return subprocess.CompletedProcess(command, status, streams[1].read(), streams[2].read())


def run_process(*arguments, script="", **environment):
    """Run the program in a process of its own, where that is what a test is about."""
    return subprocess.run(
        [*PROGRAM, *map(str, arguments)],
        input=script,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, **environment},
        timeout=120,
    )


@contextmanager
def _imported_afresh():
    """The command line takes its language on import, and translates click. Both are undone afterwards."""

    def unload():
        return {name: sys.modules.pop(name) for name in list(sys.modules) if f"{name}.".startswith(f"{CLI}.")}

    import_module(CLI)
    with ExitStack() as undoing:
        undoing.callback(sys.modules.update, unload())
        undoing.callback(unload)
        undoing.enter_context(patch.object(tansaku, "_cli"))
        undoing.enter_context(patch.object(click.Context, "formatter_class", click.HelpFormatter))
        for name, module in sys.modules.copy().items():
            if name.startswith("click."):
                for function in vars(module).keys() & {"_", "ngettext"}:
                    undoing.callback(setattr, module, function, getattr(module, function))
        yield


def assert_golden(path: Path, printed):
    """With UPDATE_GOLDEN=1 the file is rewritten first: read its diff before committing it."""
    if os.environ.get("UPDATE_GOLDEN"):
        path.write_text(printed, "utf-8", newline="\n")
    assert printed == path.read_text("utf-8")
