import tansaku
from tansaku._engine.codec import clone, encode
from tansaku._games.rounds.rules.caching import cached_by_value


def test_an_answer_is_shared_by_equal_scenes_and_never_outlasts_a_change(rounds):
    scene, asked = clone(rounds(rows=["..+.."] * 2).table.now().state), []

    @cached_by_value(4)
    def facts(scene):
        asked.append(scene)
        return scene.party[0].hp, scene.map.rows[0]

    assert facts(scene) == facts(clone(scene)) == (10, "..+..")
    assert len(asked) == 1
    scene.party[0].hp = 3
    assert facts(scene) == (3, "..+..")
    scene.map = scene.map.with_terrain((2, 0), "/")
    assert facts(scene) == (3, "../..")


def test_changing_one_tables_view_leaves_anothers_alone():
    one, other = (tansaku.new_table("rounds", map="rooms", seed=1).seat("gm") for _ in range(2))
    view = one.view()
    before = encode([view.state, view.board])
    view.state["creatures"][view.characters[0]]["conditions"].append("prone")
    view.board["creatures"][0]["hit_dice"].clear()
    view.board["map"]["lit"].clear()
    view.board["terms"]["cover"].clear()
    view = other.view()
    assert encode([view.state, view.board]) == before
