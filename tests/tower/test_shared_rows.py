"""Guild supports, and the effects that items are given at the table (T30)."""

from tables import PARTIES, player
from tower.scripts import QUIET, dummies, hero, item_names

from tansaku._engine.seats import ONLOOKER
from tansaku._games.tower.content.built_in import SAMPLE_PARTY

SOUP = "《炊き出し》1/フリー/自動成功/自身/―/―/シナリオ2回/HPを5点回復する"
BEDS = "《ふかふか寝床》1/パッシブ/―/自身/―/―/―/最大HPに+4"
POTION = "potion HPポーション HPを2D回復"


def left(table):
    return [member["skills"]["炊き出し"]["left"] for member in table.state["party"].values()]


def test_members_share_a_supports_uses_until_the_expedition_ends(tower):
    table = tower().do(f"support {SOUP}", player("ダン")).do(f"{QUIET}; set アリス hp 1; set ボリス hp 1")
    table.do("skill アリス 炊き出し; edit ボリス 炊き出し name 鍋; edit guild 鍋 name 炊き出し")
    assert hero(table)["hp"] == 6 and left(table) == [1] * 4
    table.do("skill ボリス 炊き出し")
    table.refusal("skill クロエ 炊き出し")
    assert left(table.do("return")) == [2] * 4


def test_a_passive_support_is_added_for_all_and_goes_when_it_is_forgotten(tower):
    table = tower()
    before = table.state["party"]
    table.do(f"learn guild {BEDS}")
    assert all(one["max_hp"] == before[name]["max_hp"] + 4 for name, one in table.state["party"].items())
    assert "guild support" in table.refusal("forget アリス ふかふか寝床")
    assert table.do("forget guild ふかふか寝床").state["party"] == before


def test_a_support_and_a_skill_never_share_a_name(tower):
    table = tower().do(f"learn アリス {SOUP}; support {BEDS}")
    assert "already" in table.refusal(f"support {SOUP}")
    assert "guild support" in table.refusal(f"learn アリス {BEDS}")
    table.refusal("forget guild ふかふか寝床", ONLOOKER)


def test_the_guilds_other_tables_and_later_members_have_the_same_rows(start_table):
    first = start_table("tower", "一", guild="暁", party=[PARTIES / "tower.csv"])
    first.do(f"support {SOUP}; {POTION}; set アリス hp 1; skill アリス 炊き出し")
    second = start_table("tower", "二", guild="暁", party=[SAMPLE_PARTY / "ja.csv"])
    assert "アリス" not in second.state["party"] and set(left(second)) == {1}
    second.do("set ミナ hp 1; give HPポーション; rig heal 1 1; use ミナ HPポーション; skill ミナ 炊き出し")
    assert hero(second, "ミナ")["hp"] == 8 and left(first) == [0] * 4
    second.do("forget guild 炊き出し")
    assert not hero(first)["skills"]


def test_an_item_says_how_to_give_it_an_effect_and_then_works(tower):
    table = tower().do(
        "give HPポーション 2; hand party アリス HPポーション; set アリス hp 1; set ボリス hp 1"
    )
    assert "potion HPポーション" in table.refusal("use アリス HPポーション")
    assert "アイテム効果" in table.client().submit("items").reply[-1].text.text
    table.do("アイテム効果　ＨＰポーション　HPを2D回復", player("ボリス")).do(f"{QUIET}; {dummies()}")
    table.do("rig heal 2 3").do("use HPポーション", player("アリス"))
    assert hero(table)["hp"] == 6 and not hero(table)["bag"] and "HPを2D回復" in table.log(ONLOOKER)
    assert "minor" in table.refusal("use HPポーション ボリス")
    table.do("pass; rig heal 6 6; use HPポーション ボリス")
    assert hero(table, "ボリス")["hp"] == 13 and item_names(table) == []


def test_an_items_effect_is_written_by_hand_and_taken_away(tower):
    table = tower().do("give 謎の小瓶 2; set アリス mp 0; edit item 謎の小瓶 effect heal pool mp amount 7")
    assert hero(table.do("use アリス 謎の小瓶"))["mp"] == 7
    assert "action" in table.refusal("edit item 謎の小瓶 timing DRの直後")
    assert "name" in table.refusal("edit item 謎の小瓶 name 大瓶")
    assert "no effect yet" in table.do("forget item 謎の小瓶").refusal("use アリス 謎の小瓶")


def test_the_contents_item_takes_an_effect_when_bought_and_gets_its_own_back(tower):
    table = tower().do("potion Salve HPを1点回復; set gold 999; buy 傷薬 2; set アリス hp 1; use アリス 傷薬")
    assert hero(table)["hp"] == 2
    table.do("forget item 傷薬; rig heal 1 1 1; use アリス 傷薬")
    assert hero(table)["hp"] == 5
