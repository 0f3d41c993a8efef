"""The lobby takes a pasted character's own skills, and its form keeps them."""

import pytest
from playwright.sync_api import expect

from web.lobby_steps import press, seen_at_the_table

pytestmark = pytest.mark.slow

FLUTE = "《<b>草笛》1/フリー/―/自身/―/―/―/鳥が寄ってくる"
SWING = "《大振り》3/メジャー/命中判定/単体/武器/4/―/武器攻撃。ダメージ+[SL×3]"


def test_pasted_skills_are_shown_edited_and_brought_to_the_table(server, visit):
    page = visit(f"{server.host_link}#new/tower")
    press(page, "貼り付ける")
    page.locator("dialog textarea").fill(f"名前: ナギ\nレベル: 2\nHP: 30\n魔術判定: 3D+6\n{FLUTE}")
    page.locator("dialog footer .primary").click()
    page.get_by_text("宣言のみのスキル（1）").click()
    expect(page.locator(".member .names p")).to_have_text("<b>草笛")

    page.locator(".member").get_by_text("編集").click()
    skills = page.get_by_label("スキル", exact=True)
    expect(skills).to_have_value(FLUTE)
    skills.fill(f"{FLUTE}\n{SWING}")
    page.get_by_label("スキルを一覧から追加").select_option("横なぎ")
    expect(page.get_by_label("魔術判定", exact=True)).to_have_value("3D6+6")

    press(page, "決定")
    expect(page.locator(".member .names p")).to_have_text(["横なぎ、大振り", "<b>草笛"])
    page.reload()
    expect(page.locator(".member .names p")).to_have_text(["横なぎ、大振り", "<b>草笛"])

    page.locator(".launch button").click()
    assert {"大振り", "<b>草笛"} <= set(seen_at_the_table(server, page)["party"]["ナギ"]["skills"])
