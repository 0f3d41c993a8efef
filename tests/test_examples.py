"""Every block of code in the manual is run. Its language, and the comments just above it, say how.

tower, rounds           a new table of the sample party takes each line; `given: LINE; LINE` comes first
sh                      each command succeeds beside the files of `folder`; `given: COMMAND` comes first
console                 the `$` command prints the rest
nginx                   the socket and a large upload pass through a real one
printed by: COMMAND     it prints the block, where `...` is any lines; `typing: LINE; LINE` is its input
read by: COMMAND        it succeeds with the block saved as EXAMPLE
quoted from: FILE       each paragraph is in that file, however it is wrapped
run by: FILE::TEST      that test exists, and its file reads the page
"""

import re
import shlex
import shutil
from functools import cache

import drawn_maps
import listed_monsters
import pytest
from manual import PAGES, ROOT, blocks_in, read
from programs import run
from proxying import assert_nginx_carries_a_table
from serving import Server
from tables import GAMES, PARTIES
from tiers import slow_except

NOT_RUN = {
    "pip install ": "it installs from the network",
    "ngrok ": "a third party's tunnel",
    "pytest": "it is this suite",
    "python -m tools.": "it writes into the checkout",
    ".ci/run": "it runs this suite",
    "python benchmarks/": "a benchmark takes minutes, on an idle machine",
}
COMMENT = re.compile(r"\s+# .*")
BLOCKS = [block for page in PAGES for block in blocks_in(page)]


def commands_in(script):
    """Each as its words and its input."""
    for line in script.splitlines():
        piped = re.fullmatch(r"printf '(.*)' \| (.*)", line)
        typed, line = (piped[1].replace("\\n", "\n"), piped[2]) if piped else ("", line)
        for command in COMMENT.sub("", line).split(";"):
            if words := shlex.split(command.strip().removeprefix("uv run ")):
                yield words, typed


def unspaced(text):
    return "".join(text.split())


def arguments_of(words):
    assert words[0] == "tansaku", f"nothing runs {shlex.join(words)}"
    return words[1:] or ["serve"]


def succeed(script):
    for words, typed in commands_in(script):
        if shlex.join(words).startswith(tuple(NOT_RUN)):
            continue
        program, *options = arguments_of(words)
        if program == "serve":
            serve(*options)
            continue
        if program == "simulate":
            options += ["--runs", "2", "--jobs", "1"]
        done = run(program, *options, script=typed)
        assert done.returncode == 0, f"{shlex.join(words)}\n{done.stdout}{done.stderr}"


@cache  # a server takes a second to start
def serve(*options):
    """On loopback, whatever address the example has."""
    server = Server(*options, "--host", "127.0.0.1")
    try:
        assert server.client.get(server.host_link).status_code == 200
    finally:
        server.stop()


def assert_prints(block, command, shown):
    [(words, _)] = commands_in(command)
    typed = block.notes.get("typing", "").replace("; ", "\n")
    done = run(*arguments_of(words), script=typed)
    assert done.returncode == 0, done.stdout + done.stderr
    lines = ("(?:.*\n)*" if line == "..." else f"{re.escape(line)} *\n" for line in shown.splitlines())
    assert re.search("^" + "".join(lines), done.stdout, re.MULTILINE), done.stdout


@pytest.fixture
def folder(tmp_path, home, monkeypatch):
    """The current folder, with each file that the manual supposes its reader to have."""
    monkeypatch.chdir(tmp_path)
    characters = ROOT / "tests" / "formats" / "characters"
    shutil.copytree(PARTIES, "tests/parties")
    shutil.copy(PARTIES / "tower.csv", "party.csv")
    shutil.copy(PARTIES / "rounds.csv", "heroes.csv")
    shutil.copy(characters / "ytsheet.json", "rin.json")
    shutil.copy(characters / "hokanjo.json", "touka.json")
    shutil.move(drawn_maps.saved(drawn_maps.two_rooms(), tmp_path), "tomb.dd2vtt")
    listed_monsters.saved([listed_monsters.monster()], tmp_path)
    (tmp_path / "ruin.txt").write_text("......\n..##..\n......\n", "utf-8")
    return tmp_path


def each(blocks):
    """A block that two pages share, but for its comments, is run once."""
    unlike = {(COMMENT.sub("", block.text), *block.notes.items()): block for block in blocks}.values()
    return pytest.mark.parametrize("block", unlike, ids=lambda block: f"{block.page.name}:{block.line}")


@pytest.mark.parametrize("seed", slow_except([1, 2, 3], 1))
@each(block for block in BLOCKS if block.kind in GAMES)
def test_each_example_of_play_is_taken(start_table, block, seed):
    table = start_table(block.kind, language=block.language, seed=seed).do(block.notes.get("given", ""))
    for line in block.text.splitlines():
        if line.split()[0].isdecimal():
            assert table.pending, f"{line!r} answers nothing, and would pass as chat"
        table.do(line)


@each(block for block in BLOCKS if block.kind not in GAMES)
def test_each_other_example_runs(start_table, folder, monkeypatch, block):
    monkeypatch.setenv("TANSAKU_LANG", block.language)
    notes = block.notes
    succeed(notes.get("given", ""))
    if "printed by" in notes:
        assert_prints(block, notes["printed by"], block.text)
    elif "read by" in notes:
        assert "EXAMPLE" in notes["read by"]
        (folder / "EXAMPLE").write_text(block.text, "utf-8")
        succeed(notes["read by"])
    elif "quoted from" in notes:
        source = unspaced(read(notes["quoted from"]))
        assert [part for part in block.text.split("\n\n") if unspaced(part) not in source] == []
    elif "run by" in notes:
        file, test = notes["run by"].split("::")
        assert f"def {test}(" in read(file) and block.page.name in read(file)
    elif block.kind == "console":
        assert_prints(block, *block.text.removeprefix("$ ").split("\n", 1))
    elif block.kind == "nginx":
        assert_nginx_carries_a_table(block.text, start_table("tower"), folder)
    else:
        assert block.kind == "sh", "no test runs this block: see the top of this file"
        succeed(block.text)


def test_all_that_is_excused_is_in_the_manual():
    scripts = "".join(block.text for block in BLOCKS if block.kind == "sh")
    assert [start for start in NOT_RUN if start not in scripts] == []
    assert [name for name in re.findall(r"benchmarks/\S+", scripts) if not (ROOT / name).exists()] == []
