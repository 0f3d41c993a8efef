"""The GM's own events: noise, charts, enemies, fights played elsewhere, rewards."""

from typing import Literal, Self

from msgspec.structs import replace

from tansaku._engine.codec import clone
from tansaku._engine.events import Mark
from tansaku._engine.moves import Move, Override
from tansaku._engine.seats import EVERYONE, GM_ONLY, Audience
from tansaku._engine.words import Words, number_in
from tansaku._games.tower.abilities.skills import Item
from tansaku._games.tower.commands import arguments, requirements
from tansaku._games.tower.commands.arguments import Now
from tansaku._games.tower.commands.own_experience import MOST_POINTS, read_own
from tansaku._games.tower.commands.setting import read_field, write_field
from tansaku._games.tower.content.effects import RollChart
from tansaku._games.tower.content.schema import EnemyKind
from tansaku._games.tower.rules import bags, procedure
from tansaku._games.tower.rules.combat.bestiary import HIGHEST_LEVEL, make_enemy
from tansaku._games.tower.rules.combat.turns import clean_up
from tansaku._games.tower.rules.exploration.encounters import meet
from tansaku._games.tower.rules.exploration.intrusion import check_intrusion, foe_can_come, shift_intrusion
from tansaku._games.tower.rules.fighters import Enemy
from tansaku._games.tower.rules.loot import gain_items
from tansaku._games.tower.rules.procedure import carry_on
from tansaku._games.tower.rules.state import MOST_ENEMIES, Combat, Side, Tower, TowerPlay
from tansaku._games.tower.rules.town import expeditions, guilds, requests
from tansaku._games.tower.rules.town.records import Award
from tansaku._wording import Refusal, phrase

_BY_THE_GM = Mark("", "gm")


class Raise(Move):
    access = "gm"
    by: int

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        return cls(words.number(phrase("what.amount"), -999, 999))

    def apply(self, play: TowerPlay) -> None:
        shift_intrusion(play, self.by, mark=Mark("T9", "gm"))
        carry_on(play)


class Intrude(Move):
    access = "gm"

    def apply(self, play: TowerPlay) -> None:
        if not foe_can_come(play):
            play.tell("foe.no_check")
        check_intrusion(play)
        carry_on(play)


class RollOnChart(Move, tag="chart"):
    access = "gm"
    chart: str
    row: int | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        charts = now.content.charts
        key = words.pick(phrase("what.chart"), [(key, [key, chart.name]) for key, chart in charts.items()])
        rows = charts[key].rows
        return cls(
            key, words.maybe_number(phrase("what.row"), rows[0].span[0], rows[-1].span[1]) if rows else None
        )

    def apply(self, play: TowerPlay) -> None:
        procedure.do_now(play, [RollChart(chart=self.chart, row=self.row)], _BY_THE_GM)
        carry_on(play)


class AddEnemies(Override, tag="enemy"):
    """Adds enemies: `add NAME LEVEL [COUNT] [mob] [FIELD VALUE]...`.

    A known kind brings its figures and skills.
    """

    access = "gm"
    model: Enemy
    count: int

    @classmethod
    def read(cls, words: Words, now: Now) -> Move:
        if words.one_of("add", "remove") == "remove":
            return RemoveEnemy(words.pick(phrase("what.enemy"), arguments.enemies(_enemies(now.state))).id)
        kinds = now.content.enemies
        name, key = words.new_or_known(
            phrase("what.name"), [(key, [kind.name, key]) for key, kind in kinds.items()]
        )
        kind = kinds[key] if key else EnemyKind(name=name)
        level = (
            kind.level if kind.level and not words else words.number(phrase("field.level"), 1, HIGHEST_LEVEL)
        )
        count = words.maybe_number(phrase("what.count"), 1, MOST_ENEMIES) or 1
        model = make_enemy(kind, level, key, mob=bool(words.keyword("mob")))
        while words:
            setting = read_field(words, model)
            write_field(model, setting)
            if setting.field in ("hp", "mp"):
                setattr(model, f"max_{setting.field}", setting.value)
        return cls(model, count)

    def apply(self, play: TowerPlay) -> None:
        combat = _enemies(play.state)
        if len(combat.enemies) + self.count > MOST_ENEMIES:
            raise Refusal("gm.too_many_enemies", most=MOST_ENEMIES)
        added = [clone(self.model) for _ in range(self.count)]
        for enemy in added:
            combat.add(enemy)
        for enemy in added:
            play.tell(
                "gm.enemy_added",
                to=_told(play.state),
                name=enemy.label,
                level=play.state.veiled(enemy, enemy.level),
                value=combat.value,
            )
        _keep_enemies(play, combat)


class RemoveEnemy(Override, tag="enemy.remove"):
    access = "gm"
    who: str

    def apply(self, play: TowerPlay) -> None:
        combat = _enemies(play.state)
        combat.remove(enemy := combat.enemies[self.who])
        play.tell("gm.enemy_removed", to=_told(play.state), name=enemy.label, value=combat.value)
        _keep_enemies(play, combat)


def _enemies(tower: Tower) -> Combat:
    """Return the enemies before the party, or else those lined up out of the players' sight until `fight`."""
    return tower.combat or tower.lineup or Combat(kind="ordinary")


def _told(tower: Tower) -> Audience:
    return EVERYONE if tower.combat else GM_ONLY


def _keep_enemies(play: TowerPlay, combat: Combat) -> None:
    if not play.state.combat:
        play.state.lineup = combat if combat.enemies else None
    elif not play.interrupting:
        carry_on(play)


class StartFight(Move, tag="fight"):
    access = "gm"
    event: bool = False
    surprised: Side | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        move = cls()
        while word := words.keyword("event", "surprised", "surprising"):
            if word == "event":
                move.event = True
            else:
                move.surprised = "party" if word == "surprised" else "enemies"
        return move

    def apply(self, play: TowerPlay) -> None:
        tower = play.state
        requirements.require_peace(tower)
        combat, tower.lineup = tower.lineup, None
        if not combat:
            raise Refusal("gm.no_lineup")
        combat.kind, combat.surprised = "event" if self.event else "ordinary", self.surprised
        meet(play, combat)
        carry_on(play)


class Cleanup(Move):
    access = "gm"

    def apply(self, play: TowerPlay) -> None:
        clean_up(play, requirements.running_fight(play.state))
        carry_on(play)


class Win(Move):
    access = "gm"

    def apply(self, play: TowerPlay) -> None:
        fight = requirements.running_fight(play.state)
        for enemy in play.state.present("enemies"):
            enemy.hp = 0
        procedure.win(play, fight)
        carry_on(play)


class Lose(Move):
    access = "gm"

    def apply(self, play: TowerPlay) -> None:
        procedure.lose(play, requirements.running_fight(play.state))


class Give(Override):
    """Gives the party or a character items: `[own NAME] ITEM [COUNT [VALUE [WEIGHT]]]`."""

    access = "gm"
    item: Item
    count: int
    owner: str | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        # Any other words are a made-up item's name.
        owner = arguments.owner(now.state, words, ()) if arguments.names_an_owner(now.state, words) else None
        known = [(item, [item.name, key]) for key, item in now.content.items.items()]
        name, item = words.new_or_known(phrase("what.item"), known)
        item = item or Item(name=name)
        count = words.maybe_number(phrase("what.count"), 1, 99) or 1
        if (value := words.maybe_number(phrase("what.value"))) is not None:
            item = replace(item, value=value)
        if (weight := words.maybe_number(phrase("what.weight"), 0, 999)) is not None:
            item = replace(item, weight=weight)
        return cls(item, count, owner)

    def apply(self, play: TowerPlay) -> None:
        gain_items(play, [self.item] * self.count, _BY_THE_GM, self.owner)
        bags.warn_if_overloaded(play, self.owner)


class AwardExperience(Override, tag="xp"):
    """Awards a finished request's experience, or one of the base game's other lines (T25)."""

    access = "gm"
    part: Literal["requests", "extra"]
    points: int
    reason: str

    @classmethod
    def read(cls, words: Words, now: Now) -> Move:
        if not (for_request := words.keyword("request")) and number_in(words.peek()) is None:
            return read_own(words, now)
        points = words.number(phrase("what.amount"), 0, MOST_POINTS)
        return cls("requests" if for_request else "extra", points, words.text(phrase("what.reason")))

    def apply(self, play: TowerPlay) -> None:
        requests.award(play.state, self.part, Award(self.reason, self.points))
        play.tell("xp.awarded", reason=self.reason, points=self.points)


class Tally(Move):
    access = "gm"

    def apply(self, play: TowerPlay) -> None:
        requirements.require_tower(play.state)
        expeditions.tally(play)


class Revive(Override):
    access = "gm"
    stratum: int

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        return cls(words.maybe_number(phrase("what.stratum"), 1, 9_999) or now.state.stratum)

    def apply(self, play: TowerPlay) -> None:
        guilds.clear_victories(play, self.stratum)


MOVES = (
    *(Raise, Intrude, RollOnChart, AddEnemies, RemoveEnemy, StartFight, Cleanup, Win, Lose),
    *(Give, AwardExperience, Tally, Revive),
)
