"""What the lobby's browser tests do again and again."""

_PASTE = """(text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text", text);
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def choose_file(page, button, name, text):
    with page.expect_file_chooser() as chooser:
        press(page, button)
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def paste(page, text):
    page.evaluate(_PASTE, text)


def upload_sheet(page, text):
    choose_file(page, "シートを読み込む", "party.csv", text)


def tables(server):
    return server.call(server.host_token, "lobby").json()["tables"]


def wait_for_a_seat(page):
    page.wait_for_url("**/seat/*", wait_until="commit")


def frame_of(server, page):
    """Return the frame of the seat that the page is on its way to."""
    wait_for_a_seat(page)
    return server.call(page.url.rpartition("/")[2], "table").json()


def seen_at_the_table(server, page):
    return frame_of(server, page)["state"]


def guild_table(server, sheet, *lines, name="金曜卓", guild="暁の翼"):
    """Make a GM's table of a guild from a sheet's rows, play some lines, and return its link's token."""
    headings, *rows = (row.split(",") for row in sheet.splitlines())
    cells = {"kind": "cells", "headings": headings, "characters": [[row] for row in rows]}
    asked = {"game": "tower", "seat": "gm", "name": name, "guild": guild, "sheet": cells}
    made = server.call(server.host_token, "lobby/tables", asked).raise_for_status().json()
    token = made["path"].rpartition("/")[2]
    for line in lines:
        server.call(token, "table/lines", {"line": line}).raise_for_status()
    return token
