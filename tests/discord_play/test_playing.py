"""Playing by buttons, menus, forms and the slash command, and who is sent what."""

import discord
from rounds.scripts import ALICE, ALICE_FIRST, BORIS, DUMMY, IN_ORDER, MELEE, OGRE, of
from simulated_discord import labels_of

from tansaku._store.channels import Lane


def panel_of(user):
    user.press("自分の手")
    return user.replies()[-1]


def test_a_turn_is_played_from_ones_own_panel_which_stays_at_the_bottom(world, seated):
    _, alice, _ = seated()
    assert world.pinged()[-1] == "aoi"
    alice.press("探す", panel_of(alice))
    assert alice.seen()[-1].flags.ephemeral
    assert [one for one in alice.replies() if one.components] == alice.seen()[-1:]
    alice.press("手番終了")
    assert [one for one in alice.replies() if one.components] == []
    assert (world.table().state["turn"], world.pinged()[-1]) == (BORIS, "ben")


def test_a_spell_is_picked_and_then_its_target(world, seated):
    _, alice, _ = seated("casters.csv", f"{DUMMY}; {DUMMY}; reveal all; {IN_ORDER}")
    alice.press("呪文 マジック・ミサイル", panel_of(alice))
    assert labels_of(alice.replies()[-1]).count("◂ 戻る") == 1
    alice.press("呪文 マジック・ミサイル 的B")
    assert [of(world.table(), who, "hp") < 100 for who in ("e1", "e2")] == [False, True]


def test_a_square_is_typed_in_a_form_and_a_refused_line_is_shown_back(world, seated):
    _, alice, _ = seated(script=f"newmap blank 10 10; place p1 1,1; {ALICE_FIRST}")
    assert panel_of(alice).attachments
    alice.press("移動 …")
    assert "▶ 移動 99,99" in alice.fill("移動 99,99")
    alice.press("移動 …")
    alice.fill("移動　３，２")
    assert of(world.table(), ALICE, "at") == [3, 2]


def test_real_dice_are_typed_in_a_form(world, seated):
    _, alice, _ = seated(script=f"{MELEE}; {ALICE_FIRST}; rule dice=typed; attack e1")
    alice.press("出目を入力", panel_of(alice))
    alice.fill("１７")
    assert world.table().rolls("attack", "faces") == [[17]]


def test_several_answer_one_prompt_from_the_channel_and_nobody_answers_twice(world, seated):
    gm, alice, boris = seated("tower.csv", "rig event 3; next; check all 感知 30", game="tower")
    card, table = world.messages()[-1], world.table()
    assert world.pinged()[-3:] == ["aoi", "ben", "gm"]
    assert "受け付けませんでした" in gm.press("使わない", card)
    alice.press("1点", card)
    assert "受け付けませんでした" in alice.press("1点", card)
    assert table.pending["who"] == [BORIS, "クロエ", "ダン"]
    boris.press("使わない", card)
    table.do("choose 0")
    assert [len(faces) for faces in table.rolls("check", "faces")] == [3, 2, 2, 2]


def test_a_leaders_second_press_spends_nobody_elses_fate(world, seated):
    lead, alice, _ = seated("tower.csv", "rig event 3; next", game="tower", role="leader")
    lead.slash("table join")
    lead.press("クロエ")
    table = world.table().do("check all 感知 30; choose 0 p1; choose 0 p4")
    world.settle()
    card = alice.with_label("1点")
    lead.press("1点", card)
    assert "受け付けませんでした" in lead.press("1点", card)
    assert table.pending["who"] == [BORIS]


def test_a_line_goes_to_whichever_of_ones_seats_can_take_it(world, seated):
    lead, *_ = seated("casters.csv", IN_ORDER, role="leader")
    for name in ("クロエ", "ダン"):
        lead.slash("table join")
        lead.press(name)
    for line in ("予約 探す", "時間切れ ダン 回避", "期限 3時間", "「やあ」", "自動", "取り消し"):
        assert "⚠" not in lead.play(line), line
    orders = world.table().client().view().orders
    assert (orders.plans, orders.standing) == ({"クロエ": ["探す"]}, {"ダン": ["回避"]})
    assert "クロエ：「やあ」" in world.text()
    lead.play()
    assert "ダンの手元" in lead.press("ダンの手元へ")


def test_the_gm_is_called_for_a_character_that_nobody_has_taken(world, seated):
    _, _, boris = seated("casters.csv", f"{IN_ORDER}; end")
    boris.play("手番終了")
    assert (world.pinged()[-1], "クロエの手番です" in world.text()) == ("gm", True)


def test_an_undo_calls_again_and_each_redo_brings_its_step_back(world, seated):
    gm, alice, _ = seated()
    alice.play("探す")
    alice.play("回避")
    start = len(world.messages())
    gm.play("取り消し")
    assert world.pinged(start) == ["aoi"]
    gm.play("取り消し")
    start = len(world.messages())
    world.table().do("redo; redo")
    world.settle()
    assert ("静かに探す" in world.text(start), "回避" in world.text(start)) == (True, True)


def test_any_command_can_be_typed_in_the_form_for_an_answer(world, seated):
    gm, *_ = seated(script=f"{MELEE}; {ALICE_FIRST}; move away e1 30")
    gm.press("入力して答える", panel_of(gm))
    gm.fill("取り消し")
    assert world.table().pending is None


def test_a_stale_press_does_nothing_and_says_so(world, seated):
    gm, *_ = seated("tower.csv", "rule fate=never; rig event 3; rig event 3", game="tower")
    card = gm.with_label("天塔の1階へ出発")
    gm.press("天塔の1階へ出発", card)
    assert "受け付けませんでした" in gm.press("天塔の1階へ出発", card)
    assert world.table().state["area"] == 1


def test_a_doubled_press_that_arrives_at_once_is_played_once(world, seated):
    _, alice, _ = seated()
    panel = panel_of(alice)
    assert "受け付けませんでした" in alice.press_twice("探す", panel)
    assert world.text().count("静かに探す") == 1


def test_buttons_menus_and_an_open_form_work_after_a_restart(world, seated):
    _, alice, boris = seated()
    panel = panel_of(alice)
    boris.press("予約", panel_of(boris))
    world.restart(lambda: world.table().do("say 留守のあいだに"))
    assert "留守のあいだに" in world.text()
    boris.fill("探す\n\n回避")
    alice.press("手番終了", panel)
    assert "ボリスは予約どおりに動きます" in boris.direct_text()
    assert (world.table().state["turn"], world.pinged()[-1]) == ("e1", "gm")
    assert "ben" not in world.pinged()[-2:]


def test_what_one_character_finds_goes_to_its_player_and_the_gm_until_it_is_told(world, seated):
    gm, alice, boris = seated(script=f"{OGRE} passive_stealth 1; {ALICE_FIRST}")
    assert "鬼" in alice.play("探す")
    assert "鬼" in gm.direct_text()
    assert "鬼" not in world.text() + boris.direct_text() + boris.play() + alice.direct_text()
    alice.play("知らせる")
    alice.play("攻撃 A")
    assert "鬼A" in world.text()


def test_a_prompt_that_not_all_may_know_of_is_asked_by_direct_message(world, seated):
    _, alice, _ = seated(
        script=f"{OGRE}; reveal p1 e1; distance p1 e1 5; {ALICE_FIRST}; end; end; move away p1 30"
    )
    assert world.table().pending["who"] == [ALICE]
    assert "機会攻撃" in alice.direct_text()
    assert "機会攻撃" not in world.text()
    alice.press("自分の手", alice.direct()[-1])
    alice.press(labels_of(alice.direct()[-1])[0], alice.direct()[-1])
    assert world.table().rolls("attack", "who") == [ALICE]


def test_closed_direct_messages_are_named_once_on_joining_and_secrets_then_wait(world, seated):
    gm, *_ = seated("casters.csv", f"{OGRE}; {IN_ORDER}")
    chie = world.user("chie")
    chie.close_direct_messages()
    chie.take("クロエ", gm)
    posted = world.text()
    assert posted.count("ダイレクトメッセージを送れません") == 1
    gm.play("発見 クロエ e1")
    assert world.text() == posted
    assert "鬼" in chie.play("ヘルプ 探す")
    assert world.site.relay.channels.posts(Lane(1, chie.id), 1) == {}


def test_the_slash_command_completes_a_line_in_either_language(seated):
    _, alice, boris = seated()

    def lines(user, typed):
        return [choice["value"] for choice in user.completions(typed)]

    assert "回避" in lines(alice, "")
    assert "攻撃" in lines(alice, "att")
    assert any(line.startswith("攻撃 鬼") for line in lines(alice, "攻撃"))
    assert "回避" not in lines(boris, "")[:3]
    assert lines(alice, "say " + "長" * 200) == []
    assert lines(alice.world.user("stranger"), "攻撃") == []


def test_names_and_talk_notify_nobody(world, seated):
    gm, alice, boris = seated()
    start = len(world.messages())
    alice.play(f"構え @everyone <@{boris.id}> ||秘密||")
    alice.play(f"「<@{gm.id}> @here")
    assert world.pinged(start) == []
    assert not any(message.mentions or message.mention_everyone for message in world.messages()[start:])
    assert "||秘密||" in world.text(start)


def test_each_exports_what_their_own_seat_may(world, seated):
    gm, alice, _ = seated(script="creature 幽霊 10 9 passive_stealth 40")
    logs = []
    for user in (gm, alice):
        user.slash("table export")
        logs.append(world.file_of(user.replies()[-1]).decode())
    assert ["幽霊" in log for log in logs] == [True, False]
    assert [bool(user.completions("tansaku", "table export", "what")) for user in (gm, alice)] == [
        True,
        False,
    ]
    assert not alice.replies()[-1].attachments[0].filename.endswith(".tansaku")
    assert "「table」を書き出せません。書き出せるのは log、" in alice.slash("table export", what="table")


def test_the_options_can_be_weighed(world, seated):
    _, alice, _ = seated("tower.csv", "rig event 3; next; enemy add 番犬 5; fight", game="tower")
    weighed = alice.press("見込みを調べる")
    assert ("簡易戦闘" in weighed, "通常戦闘" in weighed, "%" in weighed) == (True, True, True)


def test_the_bot_asks_for_no_privileged_intent_and_for_four_permissions(world):
    intents, invitation = world.env.bot.intents, world.site.bot.status.invitation
    assert not (intents.members or intents.presences or intents.message_content)
    wanted = discord.Permissions(
        view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
    )
    assert f"permissions={wanted.value}" in invitation
    assert "applications.commands" in invitation
