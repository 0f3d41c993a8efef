"""The skill editor at a running table, on a phone."""

import pytest
from playwright.sync_api import expect
from tables import player
from tower.scripts import QUIET

pytestmark = pytest.mark.slow

MURKY = "《月の気まぐれ》2/マイナー/自動成功/自身/―/3/―/ダメージに+2D。満月の夜は<b>歌いだす</b>"
HEALING = "《手当て》1/メジャー/自動成功/単体/至近/2/―/対象のHPを2D点回復する"


@pytest.fixture
def table(start_table):
    return start_table("tower", "金曜の天塔")


@pytest.fixture
def mina(server, visit, table):
    return visit(server.link(table, player("ミナ")), "small")


def top(page):
    return page.locator("dialog").last


def open_list(page):
    page.locator("[data-key=skills]").first.click()
    top(page).locator(".stack > .row > button").first.click()
    expect(top(page).locator("[name=rows]")).to_be_visible()


def open_row(page, name):
    top(page).locator(f"[data-row='{name}'] button").click()
    expect(top(page).locator(".skill-reading")).to_be_visible()
    return top(page)


def own(table, name="ミナ"):
    return table.table.now().state.party[name].own


def test_a_player_pastes_rows_and_gives_one_its_effects(table, mina, check_screen):
    open_list(mina)
    box = top(mina).locator("[name=rows]")
    box.fill(f"{MURKY}\n\n《{'長' * 61}》\n{HEALING.replace('HPを', 'HPを' + chr(10))}")
    top(mina).get_by_role("button", name="追加する").click()
    expect(top(mina).locator(".problem")).to_contain_text("60文字まで")
    expect(box).to_have_value(f"《{'長' * 61}》")
    expect(top(mina).locator("[data-row='月の気まぐれ']")).to_contain_text("宣言のみ")
    assert list(own(table)) == ["月の気まぐれ", "手当て"]
    check_screen(mina, "editor-list")

    editor = open_row(mina, "月の気まぐれ")
    expect(editor.locator("mark").last).to_contain_text("歌いだす")
    assert editor.locator("[data-marked] b").count() == 0
    editor.locator("[name=text]").fill("ダメージに+2D。満月の夜は歌いだす")
    expect(editor.locator("[data-marked]")).not_to_contain_text("<b>")
    check_screen(mina, "editor-unread")

    editor.get_by_role("button", name="フォームで指定").click()
    bonus = editor.locator("[data-effect=modify]")
    expect(bonus.get_by_role("textbox", name="量")).to_have_value("2D")
    bonus.get_by_role("textbox", name="量").fill("２Ｄ＋")
    expect(editor.locator(".skill-reading")).to_contain_text("式として読めません")
    bonus.get_by_role("textbox", name="量").fill("SL×3")
    bonus.get_by_label("加える先").select_option(label="命中")
    editor.get_by_label("効果を追加").select_option(label="かばう")
    expect(editor.locator(".skill-reading")).to_contain_text("自身以外の味方")
    editor.get_by_role("button", name="保存する").click()
    expect(editor.locator(".problem")).to_contain_text("自身以外の味方")
    check_screen(mina, "editor-effects")
    editor.locator("[data-effect=cover]").get_by_role("button").click()
    expect(editor.locator(".skill-reading")).to_contain_text("ダメージ、命中に+SL×3（＝6）")
    assert not own(table)["月の気まぐれ"].runs
    editor.get_by_role("button", name="保存する").click()
    expect(top(mina).locator("[data-row='月の気まぐれ']")).to_contain_text("修正済み")
    [effect] = own(table)["月の気まぐれ"].effects
    assert (effect.to, effect.by.text) == (("damage", "hit"), "SL×3")

    editor = open_row(mina, "月の気まぐれ")
    editor.get_by_role("button", name="元に戻す").click()
    top(mina).locator(".destroy").click()
    expect(top(mina).get_by_role("button", name="文章どおり")).to_have_attribute("aria-pressed", "true")
    assert not own(table)["月の気まぐれ"].runs


def test_the_gm_changes_columns_and_moments_and_copies_a_skill(server, visit, table, check_screen):
    table.do(f"learn ガルド {HEALING}")
    gm = visit(server.link(table))
    open_list(gm)
    editor = open_row(gm, "身代わり")
    assert editor.locator("form").count() == 0
    check_screen(gm, "editor-built-in")
    editor.get_by_role("button", name="写しを作って編集する").click()
    editor.get_by_label("使用条件").fill("シーン1回 盾使用")
    editor.get_by_text("使うか尋ねるとき", exact=True).click()
    editor.get_by_label("クリンナップ", exact=True).check()
    expect(editor.locator(".skill-reading")).to_contain_text("シーン1回")
    check_screen(gm, "editor-moments")
    editor.get_by_role("button", name="保存する").click()
    expect(top(gm).locator("[data-row='身代わり']")).to_contain_text("修正済み")
    copy = own(table, "ガルド")["身代わり"]
    assert copy.runs and copy.moments == {"cover", "cleanup"} and copy.limits[0].per == "scene"

    open_row(gm, "手当て").get_by_label("このスキルを写す").select_option("ミナ")
    expect(gm.locator(".toast")).to_contain_text("ミナに写しました")
    assert list(own(table)) == ["手当て"]


def test_an_item_gets_its_effect_and_the_guild_a_support(table, mina, check_screen):
    table.do(f"{QUIET}; give HPポーション 2; set ミナ hp 1")
    mina.locator(".packs").click()
    top(mina).locator("li", has_text="HPポーション").get_by_role("button", name="効果を設定").click()
    top(mina).locator("[name=text]").fill("HPを2D回復")
    expect(top(mina).locator(".skill-reading")).to_contain_text("HPを2D点回復する")
    check_screen(mina, "editor-item")
    top(mina).get_by_role("button", name="保存する").click()
    expect(top(mina).locator("li", has_text="HPポーション")).to_contain_text("HPを2D")
    check_screen(mina, "editor-packs")
    table.do("rig heal 3 4; use ミナ HPポーション")
    assert table.state["party"]["ミナ"]["hp"] == 8

    top(mina).get_by_role("button", name="ギルドサポート").click()
    top(mina).locator("[name=rows]").fill(HEALING)
    top(mina).get_by_role("button", name="追加する").click()
    expect(top(mina).locator("[data-row='手当て']")).to_be_visible()
    check_screen(mina, "editor-supports")
    assert own(table, "ガルド")["手当て"].of_guild


def test_the_gm_gives_a_lined_up_enemy_a_skill(server, visit, table):
    table.do(f"{QUIET}; enemy add 案山子 3")
    gm = visit(server.link(table))
    gm.get_by_label("スキルを編集").select_option(index=1)
    top(gm).locator("[name=rows]").fill(
        "手当て\t1\tメジャー\t自動成功\t単体\t至近\t2\t1回/シーン\tHPを2D点回復する"
    )
    top(gm).get_by_role("button", name="追加する").click()
    expect(top(gm).locator("[data-row='手当て']")).to_contain_text("自動で処理")
    assert table.table.now().state.lineup.enemies["e1"].own["手当て"].limits[0].per == "scene"
    assert "手当て" not in table.log(player("ミナ"))
