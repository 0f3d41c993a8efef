"""Check the Windows download under Wine, as a Japanese user meets it: from unzipping to a fight.

Run it as `uv run python checks/windows_download.py dist/Tansaku-*.zip`, after `python -m tools.portable`.
It needs Wine, Chromium and the locale ja_JP.UTF-8, from which Wine takes the code page 932.
"""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from installs import require
from playwright.sync_api import Page, expect, sync_playwright

PATIENCE_SECONDS = 120
FOLDER = "卓の 資料 (新) & 予備!"
LONGEST_NAME = 150  # of Windows' 260 characters, the rest is left for the user's own folders


class Windows:
    """A new Wine prefix, whose browser only notes the address that it is asked to open."""

    def __init__(self, scratch: Path) -> None:
        self.opened = scratch / "opened.txt"
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("TANSAKU")}
        self.environment = inherited | {
            "WINEPREFIX": str(scratch / "wine"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=",
            "LC_ALL": "ja_JP.UTF-8",
            "PYTHONHOME": r"C:\AnotherPython",  # a user's own Python must not matter
        }
        browser = scratch / "browser"
        browser.write_text(f'#!/bin/sh\necho "$1" >> "{self.opened}"\n')
        browser.chmod(0o755)
        self.opened.touch()
        self.run("winecfg", "-v", "win10")
        self.run("reg", "add", r"HKCU\Software\Wine\WineBrowser", "/v", "Browsers", "/d", str(browser), "/f")
        self.desk = scratch / "wine" / "drive_c" / FOLDER

    def begin(self, *command: str, folder: Path | None = None) -> subprocess.Popen[bytes]:
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.Popen(["wine", *command], cwd=folder, env=self.environment, **streams)

    def run(self, *command: str, folder: Path | None = None) -> bytes:
        key = b"\n"  # that `pause` waits for
        return self.begin(*command, folder=folder).communicate(key, PATIENCE_SECONDS)[0]

    def launch(self, *arguments: str) -> bytes:
        return self.run("cmd", "/c", "Tansaku.bat", *arguments, folder=self.desk / "Tansaku")

    def lobby_opened(self, count: int) -> str:
        began = time.monotonic()
        while len(links := self.opened.read_text().split()) < count:
            require(time.monotonic() - began < PATIENCE_SECONDS, "no browser was opened")
            time.sleep(0.1)
        return links[-1]

    @contextmanager
    def double_clicked(self) -> Iterator[str]:
        """Yield the address that the browser was sent to. It ends as closing the window does, at once."""
        self.opened.write_text("")
        began = time.monotonic()
        process = self.begin("cmd", "/c", "Tansaku.bat", folder=self.desk / "Tansaku")
        try:
            link = self.lobby_opened(1)
            print(f"  the lobby was opened after {time.monotonic() - began:.1f} s", flush=True)
            yield link
        finally:
            self.shut_down()
            require(b"Traceback" not in (said := process.communicate()[0]), said.decode(errors="replace"))

    def shut_down(self) -> None:
        for option in ("--kill", "--wait"):
            subprocess.run(["wineserver", option], env=self.environment)


def require_said(output: bytes, words: str) -> None:
    """The batch file prints in the console's code page, and Tansaku in UTF-8 when its output is a file."""
    found = any(words.encode(encoding) in output for encoding in ("cp932", "utf-8"))
    require(found, f"{words} was not said: {output.decode('cp932', errors='replace')}")


def try_what_goes_wrong(windows: Windows, download: zipfile.ZipFile) -> None:
    download.extract("Tansaku/Tansaku.bat", windows.desk)  # as Explorer does for a click inside the zip file
    require_said(windows.launch(), "zip ファイルの中からは起動できません")
    download.extractall(windows.desk)
    [library] = windows.desk.glob("Tansaku/program-*/sqlite3.dll")
    library.unlink()
    said = windows.launch()
    require_said(said, "_sqlite3")
    require_said(said, "ファイルが欠けているのかもしれません")


def fight(page: Page, lobby: str) -> None:
    page.goto(lobby)
    page.get_by_role("button", name="すぐ遊ぶ").click()
    page.wait_for_url("**/seat/*")
    page.goto(lobby)
    page.locator(".saved").get_by_role("button", name="GM").click()
    for line in ("出発🐉", "/enemy add 門番 1 2", "/fight"):
        page.locator(".talk input.grow").fill(line)
        page.keyboard.press("Enter")
        expect(page.locator(".talk input.grow")).to_be_empty()
    for answer in ("通常戦闘", "使わない", "決着までおまかせ"):  # the second declines a setup skill
        page.get_by_role("button", name=answer).click()
    page.get_by_role("dialog").get_by_role("button", name="決着までおまかせ").click()
    expect(page.locator(".table-page")).to_contain_text("勝利")


def main(file: Path) -> None:
    chromium = shutil.which(os.environ.get("TANSAKU_CHROMIUM", "chromium"))
    require(chromium and shutil.which("wine"), "it needs Chromium and Wine on PATH")
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
        zipfile.ZipFile(file) as download,
        sync_playwright() as web,
    ):
        require(max(map(len, download.namelist())) <= LONGEST_NAME, "a path is too long for Explorer")
        browser = web.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
        page, windows = browser.new_page(locale="ja-JP"), Windows(Path(scratch))
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        try_what_goes_wrong(windows, download)
        print("It says what is wrong inside the zip file, and with a file missing", flush=True)

        download.extractall(windows.desk)
        [python] = windows.desk.glob("Tansaku/program-*/python.exe")
        require_said(windows.run(str(python), "-c", "import locale; print(locale.getencoding())"), "cp932")
        with windows.double_clicked() as lobby:
            fight(page, lobby)
            require_said(windows.launch(), "すでに起動しています")
            require(windows.lobby_opened(2) == lobby, "a second start opened another lobby")
            page.goto(lobby)
            page.get_by_role("button", name="ボットを用意する").click()
            expect(page.get_by_role("link", name="Discord Developer Portal")).to_be_visible()
            page.goto(re.sub("host/.*", "manual/start.ja.md", lobby))
            expect(page.locator("h1")).to_have_text("はじめる")
        print("A fight was played, a second start opened the same lobby, and the manual is there", flush=True)

        shutil.rmtree(windows.desk)
        download.extractall(windows.desk)
        with socket.create_server(("127.0.0.1", 8642)), windows.double_clicked() as lobby:
            page.goto(lobby)
            page.locator(".saved").get_by_role("button").first.click()
            expect(page.locator(".table-page")).to_contain_text("出発🐉")
        print("A new folder kept the saves, and started though its port was taken", flush=True)
        require_said(
            windows.launch("simulate", "tower", "--areas", "2", "--runs", "1001", "--jobs", "2"), "1,001"
        )
        windows.shut_down()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
