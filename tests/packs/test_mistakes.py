import pytest

from tansaku._wording import Refusal

ROW = "[[charts.event.rows]]\non = 3\n"
CHART = '[charts.x]\nname = "x"\ndice = "1D6"\n'
AGAIN = '{ do = "chart", chart = "x" }'
CHOICE = '{ do = "choice", text = "?", %s }'
CREATURE = '[creatures.x]\nname = "x"\nac = 1\nhp = 1\n'


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ('[items.a]\nname = "open\n', "line 2", "A quote is not closed"),
        (ROW + "text = 祠", "line 3", "in double quotes"),
        ("[enemies.大蜂]", "line 1", "in double quotes"),
        (ROW + 'effects = [{ do = "hurt", dice = 2D6 }]', "line 3", 'as in "2D+6"'),
        (ROW + "on = 4", "line 3", "given twice"),
        (ROW + 'effects = [{ do = "pit",\n}]', "line 3", "on one line"),
        (ROW + 'text = "C:\\塔"', "line 3", "backslash"),
        ('[item.a]\nname = "a"', "line 1, item", 'Did you mean "items"?'),
        ("[items.salve]\nvaleu = 1", "line 2, items.salve.valeu", 'Did you mean "value"?'),
        ("[items.salv]\nvalue = 1", "line 1, items.salv", 'It needs name. Did you mean "salve"?'),
        ("[items.salve]\nvalue = true", "line 2", "a whole number, and it is true"),
        ("[items.salve]\nvalue = nan", "line 2", "a whole number"),
        ("[items.salve]\nvalue = 1979-05-27 07:32:00", "line 2", "a whole number"),
        ("[items.salve]\nvalue = 0x" + "f" * 5000, "line 2", "out of range"),
        ('[items."two words"]\nname = "a"', "line 1", "cannot be an id"),
        ('[items.a]\nname = " "', "line 2", "cannot be blank"),
        ('[strata.1]\ntreasures = [" "]', "line 2", "cannot be blank"),
        ("[skills.sweep]\nevery = 0", "line 2", "give 1 to 99"),
        ('[skills.sweep]\ntarget = "self"', "line 2", "must target"),
        ('[skills.sweep]\ntiming = "guard"', "line 1", "needs reduce"),
        ('[enemies.blood_tiger]\nfigures.hit = "1D20"', "line 2", "six-sided"),
        ('[strata.1]\nboss = "elder_stg"', "line 2, strata.1.boss", 'Did you mean "elder_stag"?'),
        ('[strata.1]\nboss = "moss_wolf"', "line 2", "needs a level"),
        ("[strata.1]\n\ntraps = []", "line 3", "cannot be empty"),
        ("[strata.7]\nlike = 1", "line 1", "There is no stratum 6"),
        ("[charts.event.rows]\non = 3", "line 1", "[[headings]]"),
        (ROW + ROW, "line 4, charts.event.rows[2].on", "also takes 3"),
        (CHART + "rows = [{ on = [1, 2] }, { on = 6 }]", "line 4", "no row for 3–5"),
        (CHART + "rows = [{ on = [6, 1] }]", "line 4", "backwards"),
        (CHART + f"rows = [{{ on = [1, 6], effects = [{AGAIN}] }}]", "line 1, charts.x", "never end"),
        (
            CHART + f"rows = [{{ on = [1, 4], effects = [{AGAIN}, {AGAIN}] }}, {{ on = [5, 6] }}]",
            "line 1",
            "never",
        ),
        (ROW + 'supplement = [{ do = "chart", chart = "event", row = 3 }]', "line 1", "never end"),
        ('[[charts.event.rows]]\non = [1, 6]\neffects = [{ do = "pit" }]', "line 1", "never end"),
        (ROW + 'effects = [\n{ do = "pit" },\n{ item = "a" }]', "line 5", 'needs "do"'),
        (ROW + 'effects = [{ do = "herbs", dice = "200D6", heal = 1 }]', "effects[1].dice", "1 to 99"),
        (ROW + f"effects = [{CHOICE % 'options = []'}]", "line 3", "cannot be empty"),
        (
            ROW + "effects = [%s]" % (CHOICE % 'prompt = "fate", options = [{ id = "a", label = "a" }]'),
            "line 3",
            "rules",
        ),
        ('[requests.a]\nname = "a"\nstratum = 9', "line 3", 'no "9" in strata'),
        ('[requests.a]\nname = "a"\ngoal.beat = "briar_boar"', "line 3", 'Did you mean "Briar Boar"?'),
        ("", "1 ", "empty"),
        ('game = "rounds"', "1 is for rounds", "tower"),
        ('[wandering.one]\nname = "a"', "1 is for rounds", "tower"),
        ('[{"name": "a", "hit_points": 3}]', "1 is for rounds", "tower"),
        ('{"a": 1}', "1 is neither", "TOML"),
        ("a = " + "[" * 5000, "1 ", "64"),
        ("b = 1\na" + ".a" * 50_000 + " = 1", "1 ", "64"),
        ("a = 1\n#" + "x" * 2**21, "1 ", "2 MB"),
    ],
    ids=lambda value: value[-30:].encode("ascii", "ignore").decode(),
)
def test_a_mistake_is_named_with_its_place_and_cause(load, text, place, cause):
    [said] = load(text).said
    assert place in said and cause in said


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[wandering.one]\ndice = "1d4"\nrows = [{ on = 1, ac = 1, hp = 1, damage = 1 }]', "no row for 2–4"),
        ("[[wandering.one.rows]]\non = 1\nac = 1", "It needs hp, damage"),
        (CREATURE + '[[wandering.one.rows]]\non = 1\ncreature = "xx"', 'Did you mean "x"?'),
        (CREATURE + "skills = { stelth = 1 }", 'Did you mean "stealth"?'),
        (CREATURE + 'powers = [{ name = "a" }]', "does nothing"),
        (CREATURE + "multiattack = [[]]", "cannot be empty"),
        ("[[wandering.one.rows]]\non = 1\nac = 1\nhp = 1\ndamage = 1\nsave_dc = [1]", "exactly 3"),
        ('[items.a]\nname = "a"', "is for tower"),
        ("名前,HP,行動値,物理防御\n狼,9,3,3", "is for tower"),
    ],
)
def test_a_mistake_in_a_pack_for_rounds(load, text, cause):
    [said] = load(text, game="rounds").said
    assert cause in said


def test_mistakes_of_every_kind_are_told_together_in_order(load):
    first = (
        ROW
        + 'effects = [{ do = "item", item = "nil" }]\n[items.a]\nname = []\n[enemies.b]\nname = "b"\nhp = 1'
    )
    said = load(first, '[items.salve]\nskill = "nil"\n[enemies.b]\nalways_drops = ["a"]').said
    assert [one.split(", ")[:2] for one in said] == [["1", f"line {n}"] for n in (3, 5, 8)] + [
        ["2", "line 2"]
    ]


def test_each_slip_in_the_syntax_is_told(load):
    said = load('[items.a]\nname = 飴\nvalue = 1\nnote = "x\nweight = 1kg').said
    assert [one.split(", ")[1] for one in said] == ["line 2", "line 4", "line 5"]


def test_a_flood_of_mistakes_is_cut_short(load):
    said = load("".join(f"[items.a{n}]\n" for n in range(150))).said
    assert (len(said), said[-1]) == (101, "There are 50 more.")


def test_copies_cannot_multiply_without_limit(load):
    with pytest.raises(Refusal, match="too_many_copies"):
        load("".join(f'[charts.a{n}]\nlike = "random"\n' for n in range(2_000)))
