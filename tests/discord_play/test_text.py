"""Text stays text in Discord, and fits its messages."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from simulated_discord import unescaped

from tansaku._discord import text
from tansaku._tables.log_views import BlockView, TextView


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "**a**",
            "_a_",
            "||a||",
            "~~a~~",
            "`a`",
            "```a```",
            "# a",
            "-# a",
            "- a",
            "> a",
            ">>> a",
            "1. a",
            " # a",
        ),
        *(
            "[a](https://example.com)",
            "https://example.com",
            "<#1>",
            "<t:1:R>",
            "<:a:1>",
            "</a:1>",
            ":smile:",
            ":+1:",
            "\\*",
        ),
    ],
)
def test_markup_is_shown_as_it_was_typed(typed):
    [line] = text.lines_of(typed)
    assert unescaped(line) == typed.strip()
    assert not re.search(r"[*_|~`<]|^[#>-]|\]\(|://|:[\w+]+:|^\d+\. ", re.sub(r"\\.", "□", line))


@pytest.mark.parametrize("typed", ["@everyone", "@here", "<@1>", "<@!1>", "<@&1>"])
def test_a_mention_is_broken(typed):
    assert "@\u200b" in text.escaped(typed)


def test_a_dice_line_needs_no_escapes():
    line = "命中判定 (2D6+7>=12) ＞ 9[6,3]+7 ＞ 16 ＞ 成功"
    assert text.escaped(line) == line


@given(st.lists(st.tuples(st.sampled_from(["あ", "*", "🐉", "@", "\\"]), st.integers(1, 3_000)), max_size=6))
def test_any_lines_fit_their_messages_and_none_is_lost(runs):
    typed = [char * count for char, count in runs]
    pages = text.pages(line for one in typed for line in text.lines_of(one))
    assert all(0 < text.size(page) <= 2_000 for page in pages)
    assert unescaped("".join(pages)).replace("\n", "") == "".join(typed)


def test_a_picture_cannot_end_its_own_block():
    [block] = text.block_lines([BlockView("picture", TextView("a```b\n@everyone"))])
    assert block.count("```") == 2


def test_a_label_is_cut_by_discords_count():
    assert text.shortened("🐉" * 80, 80) == "🐉" * 39 + "…"
