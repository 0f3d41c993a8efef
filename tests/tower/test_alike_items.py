"""Items and requests of one name can be told apart."""

import pytest

FANGS = "give 牙 2 30; give 牙 1 200; give 牙 1 200 5"


def fangs(table):
    return [(item["value"], item["weight"]) for item in table.state["items"]]


def rows(table, language="ja"):
    return table.client(language=language).view().board["items"]


@pytest.mark.parametrize("language", ["ja", "en"])
@pytest.mark.parametrize(
    ("row", "left"),
    [
        (0, [(30, 1), (200, 1), (200, 5)]),
        (1, [(30, 1), (30, 1), (200, 5)]),
        (2, [(30, 1), (30, 1), (200, 1)]),
    ],
)
@pytest.mark.parametrize("command", ["sell", "discard"])
def test_a_rows_words_name_that_row(tower, command, row, left, language):
    table = tower().do(FANGS)
    assert fangs(table.do(f"{command} {rows(table, language)[row]['words']}")) == left


def test_a_bare_name_still_means_the_cheapest(tower):
    assert fangs(tower().do(f"{FANGS}; sell 牙 3")) == [(200, 5)]


def test_a_row_that_has_gone_takes_no_other_with_it(tower):
    table = tower().do(f"{FANGS}; 売る　牙　価格　２００　all")
    assert (fangs(table), table.state["gold"]) == ([(30, 1), (30, 1)], 400)
    assert "no such 牙" in table.refusal("sell 牙 worth 200")


def test_the_very_piece_is_equipped(tower):
    table = tower().do("give 暴食の血牙 1 10; give 暴食の血牙 1 900")
    table.do(f"equip アリス {rows(table)[1]['words']}")
    assert fangs(table) == [(10, 1)]
    [worn] = table.client().view().board["heroes"][0]["gear"]
    assert fangs(table.do(f"unequip アリス {worn['words']}")) == [(10, 1), (900, 1)]


def test_pieces_that_differ_only_in_what_they_do_are_two_rows(tower, tmp_path):
    pack = tmp_path / "charms.toml"
    charm = '[items.{0}]\nname = "護符"\nslot = "accessory"\nbonus = {{ {0} = 1 }}\n'
    pack.write_text(f'game = "tower"\n{charm.format("hit")}{charm.format("evade")}', "utf-8")
    table = tower(packs=[pack]).do("give hit; give evade")
    _, second = rows(table)
    assert [row["effect"] for row in rows(table.do(f"discard {second['words']}"))] == ["命中+1"]


def test_the_second_request_of_a_name_can_be_given_up(tower):
    table = tower().do("request 頼み 100 1; request 頼み 900 9")
    second = table.client().view().board["errands"][1]
    assert [
        one["gold"] for one in table.do(f"abandon {second['words']}").client().view().board["errands"]
    ] == [100]
