"""Check that a built wheel, and `pip install git+file://...`, each give a Tansaku that works.

Each goes into an empty environment and is played from a folder outside the checkout. The wheel is built
from the working tree; pip takes the last commit. It needs uv, git and Chromium.
Given the path of a wheel, it tries that one alone.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, expect, sync_playwright

ROOT = Path(__file__).resolve().parents[1]
SOURCE = ROOT / "src" / "tansaku"
UV = os.environ.get("UV", "uv")  # `uv run` says where it is
PROGRAMS = "Scripts" if sys.platform == "win32" else "bin"
OPENING_LINES = {"tower": "next", "rounds": "wander"}
SHORT_SIMULATIONS = {"tower": ("--areas", "2", "--runs", "1001"), "rounds": ("--tier", "1", "--runs", "2")}
PATIENCE_SECONDS = 120


def require(holds: object, fault: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {fault}")


def call(*command: str | Path, script: str = "", **options) -> str:
    done = subprocess.run(command, input=script, capture_output=True, encoding="utf-8", **options)
    require(done.returncode == 0, f"{' '.join(map(str, command))}\n{done.stdout}{done.stderr}")
    return done.stdout


class Install:
    """An empty environment, and a user's folder to work in."""

    def __init__(self, folder: Path) -> None:
        self.venv, self.desk = folder / "venv", folder / "卓の 資料"
        self.python, self.program = (self.venv / PROGRAMS / name for name in ("python", "tansaku"))
        self.desk.mkdir(parents=True)
        call(UV, "venv", "--python", sys.executable, self.venv)
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        own = {"TANSAKU_HOME": str(folder / "保存 データ"), "TANSAKU_LANG": "ja"}
        self.surroundings = {"cwd": self.desk, "env": inherited | own}

    def add_wheel(self, wheel: Path) -> None:
        call(UV, "pip", "install", "--python", self.python, wheel)

    def add_with_pip(self, requirement: str) -> None:
        call(UV, "pip", "install", "--python", self.python, "pip")
        call(self.python, "-m", "pip", "install", "--no-compile", requirement, **self.surroundings)

    def run(self, *arguments: str, script: str = "") -> str:
        return call(self.program, *arguments, script=script, timeout=PATIENCE_SECONDS, **self.surroundings)

    def written(self, name: str) -> str:
        return (self.desk / name).read_text("utf-8")

    @contextmanager
    def serving(self) -> Iterator[str]:
        """Gives the host's link."""
        command = [self.program, "serve", "--no-browser", "--port", "0"]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, encoding="utf-8", **self.surroundings
        ) as server:
            try:
                link = re.search(r"http://\S+", server.stdout.readline() + server.stdout.readline())
                require(link, "the server printed no link")
                yield link[0]
            finally:
                server.terminate()


def try_the_files(install: Install, commit: str) -> None:
    """Playing opens most of the package's files, but not all."""
    [package] = install.venv.glob("**/site-packages/tansaku")
    listed = call("git", "ls-tree", "-rz", "--name-only", commit, cwd=SOURCE).split("\0")
    missing = [name for name in listed if (SOURCE / name).is_file() and not (package / name).exists()]
    require(not missing, f"not installed: {missing}")


def try_the_programs(install: Install) -> None:
    for game, line in OPENING_LINES.items():
        table, pack, replay, report = (
            f"{game} {name}" for name in ("卓", "自作.toml", "記録.html", "結果.html")
        )
        install.run("pack", "new", game, pack)
        options = ["--table", table, "--seed", "1", "--pack", pack, *["--map", "cave"] * (game == "rounds")]
        played = install.run("play", game, *options, "--json", script=f"{line}\nsay 出発🐉\n2d6\n")
        require("GM：出発🐉" in json.loads(played)["log"], f"{game}: the log lacks what was said")
        install.run("export", table, "log", "-o", replay)
        require("出発🐉" in install.written(replay), f"{game}: the replay lacks what was said")
        install.run("simulate", game, *SHORT_SIMULATIONS[game], "--jobs", "2", "--html", report)
        require("<svg" in install.written(report), f"{game}: the report has no plot")


def try_the_pages(install: Install, browser: Browser) -> None:
    faults: list[str] = []
    with install.serving() as lobby, browser.new_context(locale="ja-JP") as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("response", lambda reply: reply.status < 400 or faults.append(f"{reply.status} {reply.url}"))
        page.on(  # leaving a page aborts what it was still asking for
            "requestfailed", lambda asked: "ERR_ABORTED" in asked.failure or faults.append(asked.url)
        )
        try:
            for game in OPENING_LINES:
                page.goto(lobby)
                chat_at(page, f"{game} 卓")
            page.goto(re.sub("host/.*", "manual/start.ja.md", lobby))  # an install has its own copy of `docs`
            expect(page.locator("h1")).to_be_visible()
        finally:
            require(not faults, f"in the browser: {faults}")


def chat_at(page: Page, table: str) -> None:
    page.locator(".saved", has_text=table).get_by_role("button").first.click()
    page.locator(".talk input.grow").fill("ただいま")
    page.keyboard.press("Enter")
    for said in ("出発🐉", "ただいま"):
        expect(page.locator(".table-page")).to_contain_text(said, timeout=30_000)


def try_the_example(install: Install) -> None:
    """The example game is a package of its own, and must need no change to Tansaku."""
    install.add_wheel(ROOT / "examples" / "night-market")
    played = json.loads(install.run("play", "market", "--seat", "p2", "--json", script="offer\nbid 3\n"))
    require(list(played["state"]["glimpses"]) == ["タヌキ"], f"the example game showed {played['state']}")
    simulated = json.loads(install.run("simulate", "market", "--runs", "50", "--jobs", "2", "--json"))
    require(simulated["runs"] == 50, "the example game was not simulated")


def installs(folder: Path, given: Path | None, commit: str) -> Iterator[tuple[str, Install]]:
    if not given:
        call(UV, "build", "--out-dir", folder, ROOT)  # by way of the sdist, so that is tried too
    wheel = given or next(folder.glob("*.whl"))
    install = Install(folder / "wheel")
    install.add_wheel(wheel)
    yield wheel.name, install
    if not given:
        install = Install(folder / "git")
        install.add_with_pip(f"git+{ROOT.as_uri()}@{commit}")
        yield "pip install git+file://...", install


def main(wheel: Path | None = None) -> None:
    chromium = shutil.which(os.environ.get("TANSAKU_CHROMIUM", "chromium"))
    require(chromium, "no Chromium on PATH, or in TANSAKU_CHROMIUM")
    commit = call("git", "rev-parse", "HEAD", cwd=ROOT).strip()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
        for name, install in installs(Path(folder), wheel, commit):
            try_the_files(install, commit)
            try_the_programs(install)
            try_the_pages(install, browser)
            try_the_example(install)
            print(f"{name}: both games ran in the terminal and the browser, and the example ran", flush=True)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
