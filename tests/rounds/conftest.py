from functools import partial

import pytest
from rounds.heroes import party_sheet
from tables import PARTIES


@pytest.fixture
def rounds(start_table, tmp_path):
    """`rounds("tier=2", rows=["...", ".#."])`: two level-1 characters, on a text map if one is drawn.

    アリス: AC 14, HP 10, initiative +3, Perception +3, Stealth +5, Acrobatics +5, Survival +1, Con save +2.
    ボリス: AC 18, HP 12, Athletics +5, Con save +4, and +0 on those others. Both hit at +5 for 1d8+3.
    """

    def open_one(*rules, rows=None, party=(PARTIES / "rounds.csv",), **options):
        if rows:
            (tmp_path / "map.txt").write_text("\n".join(rows), "utf-8")
            options["map"] = str(tmp_path / "map.txt")
        return start_table("rounds", party=party, rules=list(rules), **options)

    return open_one


@pytest.fixture
def casters(rounds):
    """As `rounds`, at level 5: アリス a wizard, ボリス a cleric, クロエ a paladin, ダン a barbarian."""
    return partial(rounds, party=(PARTIES / "casters.csv",))


@pytest.fixture
def hero(start_table, tmp_path):
    """`hero("monk", 5, subclass="open-hand")`: a table of Ada and Ben. Keywords are Ada's cells."""

    def open_one(made, level, **cells):
        return start_table("rounds", party=[party_sheet(tmp_path / "heroes.csv", made, level, cells)])

    return open_one
