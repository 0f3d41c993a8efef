"""Questions: sheets, who sees whom, and the map. They change nothing, and tell a seat only what it knows."""

from typing import Self

from tansaku._engine.display import Block, Cell, Grid, Toned
from tansaku._engine.moves import Question
from tansaku._engine.seats import Seat
from tansaku._engine.words import Words
from tansaku._games.rounds.commands import arguments
from tansaku._games.rounds.commands.arguments import Now
from tansaku._games.rounds.content.terms import ABILITIES, Square
from tansaku._games.rounds.rules import d20
from tansaku._games.rounds.rules.combat import attacks
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import space
from tansaku._games.rounds.rules.possessions import Resource
from tansaku._games.rounds.rules.secrets import known_to
from tansaku._games.rounds.rules.state import RoundsPlay, Scene
from tansaku._games.rounds.views import describing
from tansaku._games.rounds.views.map_view import map_blocks
from tansaku._games.rounds.views.panel import notes_on
from tansaku._wording import Atom, Phrase, Refusal, phrase


class ShowSheet(Question, tag="sheet"):
    who: str | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        named = words.pick_if_any(phrase("what.target"), arguments.creatures(now.state, words))
        return cls(named.id if named else None)

    def apply(self, play: RoundsPlay) -> list[Block]:
        scene = play.state
        named = scene.creatures.get(self.who or "")
        listed = (
            [named]
            if named
            else [one for one in known_to(scene, play.seat) if one.is_player or (one.here and not one.dead)]
        )
        columns = ("ac", "hp", "speed", "initiative", "passive_perception", "passive_stealth")
        rows: list[list[Cell]] = [
            [
                one.label,
                one.ac,
                f"{one.hp}/{one.max_hp}",
                f"{one.speed}ft",
                f"{one.initiative:+}",
                d20.passive(one, "perception"),
                d20.passive(one, "stealth"),
                Toned(notes_on(scene, one, play.seat), "quiet"),
            ]
            for one in listed
        ]
        header: list[Atom] = ["", *(Phrase(f"field.{column}") for column in columns), ""]
        return [Grid(rows, header), *(details(named) if named else [Toned(phrase("describe.more"), "quiet")])]


def details(creature: Creature) -> list[Block]:
    blocks: list[Block] = []
    if creature.is_player:
        scores: list[Cell] = [
            phrase("field.score"),
            *(creature.abilities.get(name, 10) for name in ABILITIES),
        ]
        saves: list[Cell] = [
            phrase("field.save"),
            *(f"{creature.save_modifier(name):+}" for name in ABILITIES),
        ]
        blocks.append(Grid([scores, saves], ["", *map(d20.name_of, ABILITIES)]))
        blocks.append(
            phrase(
                "describe.hit_dice",
                level=creature.level,
                left=creature.hit_dice_left,
                die=creature.hit_dice[0].sides,
            )
        )
    if skilled := creature.listed_skills:
        blocks.append(
            Toned(
                [phrase("describe.skill", skill=d20.name_of(s), bonus=b) for s, b in skilled.items()],
                "plain",
            )
        )
    for field in ("resistances", "vulnerabilities", "immunities"):
        if types := [Phrase(f"damage_type.{name}") for name in getattr(creature, field)]:
            blocks.append(phrase("describe.list", field=Phrase(f"field.{field}"), values=types))
    if immune := [Phrase(f"condition.{name}") for name in creature.condition_immunities]:
        blocks.append(phrase("describe.list", field=phrase("bestiary.condition_immunities"), values=immune))
    blocks += [phrase("bestiary.multiattack", attacks=routine) for routine in creature.multiattack]
    rows: list[list[Cell]] = []
    for power in [*creature.powers, attacks.unarmed(creature)] if creature.is_player else creature.powers:
        rows.append(
            [
                power.name,
                Phrase(f"budget_part.{power.action}"),
                describing.reach(power),
                describing.effects(power),
                _uses(creature.resources[power.resource]) if power.resource else "",
            ]
        )
    return [*blocks, Grid(rows)]


def _uses(resource: Resource) -> Phrase:
    left, most = resource.left, resource.most
    if resource.recharge:
        return phrase("bestiary.recharge", left=left, most=most, least=resource.recharge)
    return phrase("describe.uses", left=left, most=most, rest=Phrase(f"keyword.{resource.back_on}"))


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
