"""Chat lines such as `:HP-5`, in exploration rounds."""

from rounds.looking import scene_of
from tables import player


def test_a_player_changes_their_own_hp_by_the_rules(start_table):
    table, sera = start_table("rounds").do("heal セラ 3 temp"), player("セラ")

    def health():
        creature = scene_of(table).creatures["セラ"]
        return creature.hp, creature.temp_hp

    table.do(":HP=10", sera)
    assert health() == (10, 3)
    table.do(":HP-5 :HP+1", sera)
    assert health() == (9, 0)
    table.do(":HP-9", sera)
    assert "dying" in table.log(language="en")
    assert "These are: HP." in table.refusal(":MP-1", sera)
    table.do("undo")
    assert health() == (9, 0)
