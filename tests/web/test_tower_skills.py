"""Four characters with fifteen skills each play on phones: the builder, the list and the prompts."""

import pytest
from browsing import caught_up
from playwright.sync_api import expect
from tables import PARTIES, player
from tower.scripts import QUIET, hero

pytestmark = pytest.mark.slow

NAMES = ("千鳥", "灯里", "静乃", "巌丸")
GUARDS = "enemy add 門番 5 2 hp 300 initiative 0 evade 2D+6"
# What each picks for their turn, as long as it can be paid for.
TURNS = {
    "千鳥": ("芯抜き", "風読み", "附子の鏃"),
    "灯里": ("ほむら玉", "足止めて集中"),
    "静乃": ("曙の矢羽",),
    "巌丸": ("岩割り",),
}


@pytest.fixture
def party(server, visit, start_table):
    """`party(script)` gives the table, and a function that gives a character's page."""

    def sit(script, *rules, **options):
        sheets = [PARTIES / "own_skills" / f"{name}.txt" for name in NAMES]
        table, pages = start_table("tower", party=sheets, rules=rules, **options).do(script), {}

        def page_of(name):
            if name not in pages:
                pages[name] = visit(server.link(table, player(name)), "small")
            caught_up(pages[name], table, player(name))
            return pages[name]

        return table, page_of

    return sit


def skip_prompts(table):
    while table.pending:
        table.do(f"choose {table.client().prompt().default}")
    return table


def pick(page, *keys):
    for key in keys:
        page.locator(f"dialog [data-pick='skill/{key}']").click()


def played(page, button):
    """Presses a button, and gives the line that it sent."""
    with page.expect_response("**/api/table/lines*") as reply:
        button.click()
    assert reply.value.status == 200, reply.value.text()
    return reply.value.request.post_data_json.get("line")


def send(page):
    return played(page, page.locator("dialog [data-key=send]"))


def test_an_attack_is_built_shown_sent_and_remembered(party, check_screen):
    table, page_of = party(f"{QUIET}; {GUARDS}; fight event")
    skip_prompts(table)
    page = page_of("千鳥")
    for part in (".majors", ".party-health", "[data-line=pass]", "[data-line=wait]", "[data-key=skills]"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    check_screen(page, "tower-own-turn")
    page.locator(".dock [data-pick='skill/芯抜き']").click()
    pick(page, "風読み", "附子の鏃")
    page.locator("[data-fate='1']").click()
    page.locator("[data-target=e2]").click()
    expect(page.locator(".summary b")).to_have_text(
        ["MP10（残り36）", "フェイト1", "命中 4D6+9", "物理ダメージ 5D6+16"]
    )
    expect(page.locator("[data-target=e2] .chance")).to_be_visible()
    check_screen(page, "tower-builder")
    table.do("rig hit 5 5 5 5; rig evade 1 2")
    assert send(page) == "skill p1 芯抜き e2 with 風読み with 附子の鏃 fate 1"
    skip_prompts(table)
    assert (table.rolls("hit", "formula"), table.rolls("damage", "formula")) == (["4D6+9"], ["5D6+16"])

    while skip_prompts(table).state["combat"]["turn"] != "千鳥":
        table.do("pass")
    again = page_of("千鳥").locator(".majors .primary")
    expect(again).to_have_text("芯抜き＋風読み、附子の鏃")
    again.click()
    assert send(page) == "skill p1 芯抜き e2 with 風読み with 附子の鏃 fate 0"


def test_targets_follow_what_is_picked(party, check_screen):
    table, page_of = party(f"{QUIET}; {GUARDS}; enemy add 大鼠 1 initiative 0; fight event")
    skip_prompts(table)
    page = page_of("千鳥")
    page.locator(".dock [data-pick='skill/つがい矢']").click()
    page.locator("[data-wave='1'] [data-target=e3]").click()
    assert send(page) == "skill p1 つがい矢 e1 then e3 fate 0"

    skip_prompts(table).do("set e3 hp 20")
    page = page_of("灯里")
    page.locator(".dock [data-pick='skill/ほむら玉']").click()
    chosen = page.locator("[data-target][aria-pressed=true]")
    expect(chosen).to_have_count(1)
    pick(page, "ぶわっと")
    expect(chosen).to_have_count(3)
    page.locator("[data-target=e2]").click()
    assert send(page) == "skill p2 ほむら玉 e1 e3 with ぶわっと fate 0"

    skip_prompts(table)
    page = page_of("静乃")
    page.locator(".dock [data-pick=unentered]").click()
    for name, value in {"name": "錫杖 払い", "mp": "３", "damage": "１Ｄ ＋ ２"}.items():
        page.locator(f"[data-figure={name}]").fill(value)
    page.locator("[data-target=e2]").click()
    expect(page.locator(".summary b")).to_have_text(["MP3（残り58）", "命中 2D6+4", "物理ダメージ 3D6+14"])
    check_screen(page, "tower-unentered")
    send(page)
    assert "静乃の《錫杖 払い》" in table.log()


def test_a_moment_is_answered_at_a_tap_or_silenced(party, check_screen):
    table, page_of = party(f"{QUIET}; {GUARDS}; fight event; choose skip")
    page = page_of("灯里")
    expect(page.locator("[data-option=うすうす結界]")).to_contain_text("MP4対象の物理防御、魔法防御に+4")
    check_screen(page, "tower-reaction")
    waiting = page_of("巌丸")
    expect(waiting.locator(".dock .waiting")).to_contain_text("灯里")

    waiting.locator("[data-key=skills]").click()
    expect(waiting.locator(".skill")).to_have_count(15)
    expect(waiting.locator("[data-skill=岩割り] [data-key=use]")).to_be_disabled()
    check_screen(waiting, "tower-skills")
    waiting.locator("[data-skill=石の声を聞く] [data-key=use]").click()
    check_screen(waiting, "tower-declaring")
    send(waiting)
    assert "巌丸の《石の声を聞く》を宣言" in table.log()

    line = played(page, page_of("灯里").locator(".dock [data-target=巌丸]"))
    assert line == "choose うすうす結界 p2 p4"
    page = page_of("静乃")
    page.locator("[data-key=silence]").click()
    played(page, page.locator("dialog .primary"))
    assert table.pending["who"] == ["巌丸"]

    waiting.locator("[data-tab=log]:not(.table-page)").click()
    long = waiting.locator(".entries .folded").last
    folded = long.bounding_box()["height"]
    check_screen(waiting, "tower-brought-log")
    long.click()
    expect(long).to_have_attribute("aria-expanded", "true")
    assert long.bounding_box()["height"] > folded


def test_a_declared_skill_takes_figures_at_its_moment(party, check_screen):
    row = "《気まぐれの盾》1/セットアップ/自動成功/範囲(選択)/20m/2/―/天気しだいで、みんな少し守られる。"
    _, page_of = party(f"learn 千鳥 {row}; {QUIET}; {GUARDS}; fight event")
    page = page_of("千鳥")
    page.get_by_label("数値を足す…").select_option("pdef")
    page.locator("[data-figure=pdef]").fill("4")
    page.locator(".dock [data-target=静乃]").click()
    check_screen(page, "tower-reaction-figures")
    line = played(page, page.locator("[data-option=気まぐれの盾]"))
    assert line == "choose 気まぐれの盾 p1 p1 p2 p4 pdef 4"


def test_between_fights(party, check_screen):
    keen = "learn 千鳥 《{}の目と耳》1/判定の直前/自動成功/自身/―/{}/―/トラップ探知の判定に+2する。"
    more = f"{keen.format('山猫', 'フェイト1')}; {keen.format('梟', 12)}"
    table, page_of = party(f"{more}; {QUIET}; set 巌丸 hp 10; rig check 3 3")
    page = page_of("静乃")
    page.locator("[data-key=skills]").click()
    page.locator("[data-skill=若水の祈り] [data-key=use]").click()
    expect(page.locator("[data-target][aria-pressed=true]")).to_contain_text("巌丸")
    check_screen(page, "tower-builder-healing")
    send(page)
    assert hero(skip_prompts(table), "巌丸")["hp"] > 10

    page = page_of("千鳥")
    page.locator(".dock [data-key=check]").click()
    page.locator("[name=check]").select_option("find")
    page.locator("[name=target]").fill("12")
    check_screen(page, "tower-check")
    assert played(page, page.locator("dialog .primary")) == "check p1 find 12"
    while table.pending["id"] != "fate":
        table.do("choose skip")
    expect(page_of("千鳥").locator(".extra")).to_contain_text(["息止め +1D6", "（フェイト1）", "（MP12）"])
    check_screen(page, "tower-fate-with-skills")


def test_the_gm_builds_an_enemys_declared_skill(server, visit, tower, check_screen):
    row = "《咆哮》1/メジャー/命中判定/単体/武器/―/―/満月なら、とても恐ろしいことになる。"
    table = tower().do(f"{QUIET}; enemy add 門番 5 initiative 30; learn e1 {row}; fight event")
    page = visit(server.link(table), "small")
    expect(page.locator(".majors")).to_be_visible()
    check_screen(page, "tower-enemy-own-turn")
    page.locator(".dock [data-pick='skill/咆哮']").click()
    page.locator("[data-figure=damage]").fill("+7")
    page.locator("[data-target=ダン]").click()
    assert send(page) == "skill e1 咆哮 p4 damage +7"


def can_send(page):
    expect(page.locator(".outcome")).to_have_attribute("aria-busy", "false")
    return page.locator("dialog [data-key=send]").is_enabled()


def take_turn(page, name):
    """Picks a character's usual skills. With too little MP for them, it is the plain attack alone."""
    page.locator(".majors .primary").click()
    for choice in (page.locator(f"dialog [data-pick='skill/{key}']") for key in TURNS[name]):
        if choice.get_attribute("aria-pressed") == "false":
            choice.click()
    for field in page.locator("[data-figure=damage]").all():  # of a spell that is only declared
        field.fill("2D+12")
    if not can_send(page):
        for key in TURNS[name]:
            pick(page, key)
        page.locator("dialog [data-pick=attack]").click()
    return send(page)


def test_a_boss_is_beaten_with_buttons_alone(party):
    table, page_of = party("next; set e1 hp 110", "enemy_turns=auto", "boss_intrusion=off", floor=5)
    assert table.state["combat"]["kind"] == "boss"
    lines = []
    while table.state["combat"]:
        prompt = table.client().prompt()
        name = prompt.who[0] if prompt else table.state["combat"]["turn"]
        page = page_of(name)
        answer = page.locator(".dock [data-option]").first
        lines.append(played(page, answer) if prompt else take_turn(page, name))
    assert "戦闘に勝利" in table.log()
    assert {line.split()[0] for line in lines} <= {"skill", "attack", "choose"}
    assert all(f"{name}の《{keys[0]}》" in table.log() for name, keys in TURNS.items())
    assert any(line.count(" with ") == 2 for line in lines)


def test_a_turn_opens_on_an_own_attack_and_says_what_the_picks_cost_in_all(party):
    table, page_of = party(f"{QUIET}; {GUARDS}; set 千鳥 mp 4; fight event")
    skip_prompts(table)
    page = page_of("千鳥")
    expect(page.locator(".majors .primary")).to_contain_text("芯抜き")
    page.locator(".majors .primary").click()
    expect(page.locator(".outcome")).to_contain_text("内訳：攻撃力 2D6+16、芯抜き +3D6")
    pick(page, "風読み", "附子の鏃")
    expect(page.locator(".outcome .tone-warning")).to_contain_text("合計10点かかりますが、残りは4点")


def test_those_who_are_not_asked_are_told_first_whom_they_wait_for(party):
    _, page_of = party(f"{QUIET}; {GUARDS}; fight event")
    expect(page_of("巌丸").locator(".dock h2")).to_have_text("千鳥の返答を待っています")


def test_a_player_reads_anothers_skill_and_copies_it(party, check_screen):
    table, page_of = party(QUIET)
    page = page_of("巌丸")
    page.locator("[data-key=skills]").click()
    page.locator("dialog .strip").get_by_text("静乃").click()
    row = page.locator("[data-skill=白絹の帳]")
    expect(row.locator(".chip").first).to_have_text("SL4")
    expect(row.locator(".does")).to_contain_text("4D6点軽減")
    row.get_by_role("button", name="見る").click()
    check_screen(page, "tower-anothers-skill")
    page.get_by_label("このスキルを写す").select_option("巌丸")
    expect(page.get_by_text("巌丸に写しました")).to_be_visible()
    assert "巌丸は《白絹の帳》を習得" in table.log()


def test_mending_lists_no_skill_that_mends_nobody(party):
    table, page_of = party(f"{QUIET}; rig event 3; next; set 巌丸 hp 10")
    skip_prompts(table)
    page = page_of("静乃")
    page.get_by_role("button", name="回復・アイテム").click()
    expect(page.locator("dialog")).to_contain_text("若水の祈り")
    expect(page.locator("dialog")).not_to_contain_text("門出の祝詞")


def test_mending_takes_two_taps_and_goes_to_whoever_needs_it_most(party, check_screen):
    table, page_of = party(
        f"{QUIET}; give 魔力の雫; rig event 3; next; set 巌丸 hp 10; set 千鳥 hp 30; set 灯里 mp 1"
    )
    skip_prompts(table)
    page = page_of("静乃")
    page.get_by_role("button", name="回復・アイテム").click()
    check_screen(page, "tower-own-mending")
    expect(page.locator("dialog .power", has_text="魔力の雫")).to_contain_text("→ 灯里 MP 1/")
    played(page, page.locator("dialog .power", has_text="若水の祈り"))
    assert hero(table, "巌丸")["hp"] > 10 and hero(table, "千鳥")["hp"] == 30

    page = page_of("千鳥")
    page.get_by_role("button", name="回復・アイテム").click()
    page.get_by_label("魔力の雫の対象を変更").click()
    mp = hero(table, "静乃")["mp"]
    expect(page.locator(".target", has_text="静乃")).to_contain_text(f"MP {mp}/")
    played(page, page.locator(".target", has_text="静乃"))
    assert hero(table, "静乃")["mp"] > mp and hero(table, "灯里")["mp"] == 1


def test_the_builder_names_a_passive_skill_and_added_damage_as_such(party):
    rows = "《勘》1/パッシブ/―/自身/―/―/―/よく当たる", "《薙ぎ》1/メジャー/命中判定/単体/武器/―/―/派手に斬る"
    table, page_of = party(f"{QUIET}; learn 千鳥 {rows[0]}; learn 千鳥 {rows[1]}; {GUARDS}; fight event")
    skip_prompts(table)
    page = page_of("千鳥")
    page.locator(".majors [data-pick='skill/薙ぎ']").click()
    expect(page.get_by_role("group", name="パッシブ")).to_contain_text("勘")
    expect(page.get_by_label("ダメージ＋")).to_be_visible()


def test_a_phone_shows_the_way_to_supports_and_the_editors_save_covers_no_text(party):
    _, page_of = party(QUIET)
    page = page_of("千鳥")
    page.locator(".packs").click()
    expect(page.get_by_role("button", name="ギルドサポート")).to_be_in_viewport()
    page.keyboard.press("Escape")
    page.locator("[data-key=skills]").click()
    page.locator("[data-skill=半歩先] [data-key=edit]").click()
    bar = page.locator(".saving")
    expect(bar).to_be_in_viewport(ratio=0.99)
    assert bar.bounding_box()["width"] >= page.locator(".skill-reading").bounding_box()["width"]
