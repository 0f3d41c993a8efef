import json

import pytest
from formats.outside import CHARACTERS, document
from playwright.sync_api import expect

from web.lobby_steps import press, tables, wait_for_a_seat

SEND = """([type, text]) => {
  const data = new DataTransfer();
  if (type === "paste") data.setData("text/plain", text);
  else data.items.add(new File([text], "dropped.json"));
  const options = { clipboardData: data, dataTransfer: data, bubbles: true, cancelable: true };
  const Kind = type === "paste" ? ClipboardEvent : DragEvent;
  document.querySelector(".party").dispatchEvent(new Kind(type, options));
}"""


def piece(name, level):
    status = [{"label": label, "value": 5, "max": 5} for label in ("HP", "MP", "フェイト")]
    data = {"name": name, "status": status, "params": [{"label": "CL", "value": str(level)}]}
    return json.dumps({"kind": "character", "data": data})


@pytest.mark.slow
def test_a_party_is_gathered_from_one_piece_or_sheet_a_player(server, visit):
    page = visit(f"{server.host_link}#new/tower")
    names = page.locator(".member h3")
    expect(names).to_have_count(4)
    press(page, "貼り付ける")
    page.get_by_role("dialog").get_by_role("textbox").fill(piece("<b>ナギ</b>", 2))
    press(page, "読み込む")
    expect(names).to_have_text(["<b>ナギ</b>"])
    page.locator(".party [type=file]").set_input_files(
        [CHARACTERS / "ytsheet.json", CHARACTERS / "hokanjo.json"]
    )
    expect(names).to_have_count(3)
    page.evaluate(SEND, ["paste", piece("<b>ナギ</b>", 9)])
    expect(page.locator(".member").first).to_contain_text("Lv9")
    page.evaluate(SEND, ["drop", json.dumps(document("foundry-3"))])
    expect(page.get_by_role("alert").filter(has_text="dropped.json は D&D 5版")).to_be_visible()
    expect(names).to_have_count(3)
    press(page, "トウカ：外す")
    notes = page.locator(".imported")
    expect(notes).to_have_count(2)
    expect(notes.first).to_contain_text("ゆとシート")
    expect(notes.last).to_contain_text("読み込んだ内容に置き換えました")
    press(page, "この卓で始める")
    wait_for_a_seat(page)
    assert tables(server)[0]["characters"] == ["<b>ナギ</b>", "蒼月のリン&ロウ"]


def test_a_fault_in_an_added_character_is_named_and_mended_in_the_form(server, visit):
    page = visit(f"{server.host_link}#new/rounds", "phone", "en-GB")
    expect(page.locator(".member")).to_have_count(4)
    page.evaluate(SEND, ["drop", json.dumps(document("foundry-3"))])
    expect(page.locator(".member")).to_have_count(1)
    page.evaluate(SEND, ["paste", json.dumps(document("foundry-5", name="Yo"))])
    expect(page.get_by_role("alert").filter(has_text='Yo\'s "name"')).to_be_visible()
    press(page, "Edit: Yo")
    page.get_by_label("name *").fill("Yarrow")
    press(page, "Save")
    expect(page.locator(".member h3")).to_have_text(["Hilde", "Yarrow"])
    expect(page.locator(".imported")).to_contain_text(["Stubborn", "Tomorrow's Spell"])
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_skill_is_no_longer_unknown_once_a_pack_has_it(server, visit):
    page = visit(f"{server.host_link}#new/tower")
    page.locator(".party [type=file]").set_input_files(CHARACTERS / "hokanjo.json")
    unknown = page.locator(".party li", has_text="データにもない")
    expect(unknown).to_contain_text("山歩き")
    pack = {"name": "a.toml", "mimeType": "text/plain", "buffer": '[skills.hiking]\nname = "山歩き"'.encode()}
    page.locator("[type=file][accept*='.toml']").set_input_files(pack)
    expect(unknown).not_to_contain_text("山歩き")
    expect(page.locator(".imported")).to_contain_text("キャラクター保管所")
