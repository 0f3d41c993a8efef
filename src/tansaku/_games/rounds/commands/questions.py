"""Questions: sheets, who sees whom, and the map. They change nothing, and tell a seat only what it knows."""

from functools import partial
from typing import Self

from tansaku._engine.display import Block, Cell, Detailed, Grid, Toned
from tansaku._engine.moves import Question
from tansaku._engine.seats import Seat
from tansaku._engine.words import Words
from tansaku._games.rounds.commands import arguments
from tansaku._games.rounds.commands.arguments import Now
from tansaku._games.rounds.commands.using import names_of
from tansaku._games.rounds.content.srd.spells import spell_named
from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.rules import d20, figures, repertoire
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import space
from tansaku._games.rounds.rules.light import vision
from tansaku._games.rounds.rules.secrets import is_open_to, known_to
from tansaku._games.rounds.rules.state import RoundsPlay, Scene
from tansaku._games.rounds.views import kit, readiness, sheet
from tansaku._games.rounds.views.map_view import map_blocks
from tansaku._games.rounds.views.panel import notes_on
from tansaku._wording import Phrase, Refusal, phrase


class ShowSheet(Question, tag="sheet"):
    """Shows everyone's main figures, or all about one creature, or about one of its powers."""

    who: str | None = None
    key: str | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        if not (named := words.pick_if_any(phrase("what.target"), arguments.creatures(now.state, words))):
            return cls()
        if not is_open_to(named, words.seat):
            return cls(named.id)
        powers = [(power.key, names_of(power)) for power in repertoire.powers(named)]
        if words and (spell := spell_named(words.left())) and spell.key in dict(powers):
            words.rest()  # its punctuation is forgiven
            return cls(named.id, spell.key)
        return cls(named.id, words.pick_if_any(phrase("what.power"), powers))

    def apply(self, play: RoundsPlay) -> list[Block]:
        scene, seat = play.state, play.seat
        if not (named := scene.creatures.get(self.who or "")):
            listed = [one for one in known_to(scene, seat) if one.is_player or (one.here and not one.dead)]
            return [_main_figures(scene, seat, listed), Toned(phrase("describe.more"), "quiet")]
        if not is_open_to(named, seat):
            return [_main_figures(scene, seat, [named]), *sheet.outward_details(named)]
        if key := self.key:
            power = next(power for power in readiness.distinct_powers(named) if power.key == key)
            return [
                Detailed(sheet.about_power(named, power), partial(kit.ways_to_use, scene, seat, named, key))
            ]
        return [
            Detailed(_main_figures(scene, seat, [named]), partial(kit.kit, scene, seat, named)),
            *sheet.in_play(scene, named, seat),
            *([Toned(phrase("on_sheet.more"), "quiet")] if named.spells or named.traits else []),
        ]


def _main_figures(scene: Scene, seat: Seat, listed: list[Creature]) -> Grid:
    columns = ("ac", "hp", "speed", "initiative", "passive_perception", "passive_stealth")
    rows: list[list[Cell]] = [
        [
            one.label,
            figures.armour_class(one),
            f"{one.hp}/{one.max_hp}",
            f"{figures.speed(one)}ft",
            f"{one.initiative:+}",
            d20.passive(one, "perception"),
            d20.passive(one, "stealth"),
            Toned(notes_on(scene, one, seat), "quiet"),
        ]
        for one in listed
    ]
    return Grid(rows, ["", *(Phrase(f"field.{column}") for column in columns), ""])


class ShowSight(Question, tag="sight"):
    """Shows, for each character and monster, the distance, the cover, and who has discovered whom."""

    def apply(self, play: RoundsPlay) -> list[Block]:
        scene, seat = play.state, play.seat
        heroes = [
            hero
            for hero in scene.party
            if hero.here and not hero.dead and (seat.role != "player" or seat.plays(hero.id))
        ]
        monsters = [one for one in known_to(scene, seat) if not one.is_player and one.here and not one.dead]
        if not monsters:
            return [phrase("sight.nobody")]
        rows: list[list[Cell]] = [
            [monster.label, *(_between(scene, hero, monster, seat) for hero in heroes)]
            for monster in monsters
        ]
        legend = phrase("sight.gm_legend") if seat.is_gm else phrase("sight.legend")
        return [Grid(rows, ["", *(hero.id for hero in heroes)]), Toned(legend, "quiet")]


def _between(scene: Scene, hero: Creature, monster: Creature, seat: Seat) -> Cell:
    seen, sees = monster.id in hero.discovered, seat.is_gm and hero.id in monster.discovered
    cover = space.cover(scene, hero, monster)
    marks = ("P" if seen else "-") + ("M" if sees else "-" if seat.is_gm else "")
    said = phrase(
        "sight.cell",
        marks=marks,
        feet=space.distance(scene, hero, monster),
        cover="" if cover == "none" else Phrase(f"cover.{cover}"),
    )
    if (seen or seat.is_gm) and (clarity := vision.clarity(scene, hero, monster)) != "clear":
        said = Phrase(f"light.seen_{clarity}", {"cell": said})
    return Toned(said, "danger" if sees and not seen else "good" if seen else "quiet")


class ShowMap(Question, tag="map"):
    """Shows the map: `[NAME] [X,Y|all]`. The GM can see it as one character knows it."""

    who: str | None = None
    around: Square | None = None
    whole: bool = False

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        own = (hero for hero in now.state.party if words.seat.plays(hero.id))
        hero = words.maybe(arguments.creatures(now.state, words, own))
        return cls(hero.id if hero else None, arguments.maybe_square(words), bool(words.keyword("all")))

    def apply(self, play: RoundsPlay) -> list[Block]:
        if not play.state.map:
            raise Refusal("map.none")
        if self.who:
            play.seat.require_playing(self.who)
        seat = Seat("player", self.who) if self.who else play.seat
        return map_blocks(play.state, seat, self.around, whole=self.whole)


MOVES = (ShowSheet, ShowSight, ShowMap)
