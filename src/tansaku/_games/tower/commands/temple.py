"""Commands for the temple: the guild (T27), where to start, and gaining a level."""

from typing import Self

from tansaku._engine.display import Block, Cell, Grid, Toned
from tansaku._engine.moves import Move, Question
from tansaku._engine.words import Words
from tansaku._games.tower.commands import arguments, requirements
from tansaku._games.tower.commands.arguments import Now
from tansaku._games.tower.rules.campaign import story, talk
from tansaku._games.tower.rules.state import FLOORS_A_STRATUM, HIGHEST_FLOOR, TowerPlay
from tansaku._games.tower.rules.town import guilds, holdings, levelling
from tansaku._games.tower.rules.town.keepers import greeting, speak
from tansaku._wording import Atom, Refusal, phrase

_TRIPS_SHOWN = 10


class ConsultTemple(Question, tag="temple"):
    """Shows the guild's record, and which bosses are away until when (T27)."""

    def apply(self, play: TowerPlay) -> list[Block]:
        tower, content, annals = play.state, play.content, play.state.annals
        blocks = greeting(play, "temple")
        blocks.append(
            Toned(phrase("temple.heading", guild=tower.guild), "good")
            if tower.guild
            else phrase("temple.no_guild")
        )
        blocks.append(
            phrase(
                "temple.standing",
                trips=len(annals.history),
                floor=annals.highest_floor,
                strata=annals.strata_open,
            )
        )
        away: list[Block] = [
            phrase(
                "temple.away",
                stratum=stratum,
                name=content.enemies[content.stratum(stratum).boss].name,
                day=day.isoformat(),
            )
            for stratum in range(1, guilds.strata_recorded(play) + 1)
            if (day := guilds.returns_on(play, "boss", stratum))
        ]
        blocks += away or [phrase("temple.none_away")]
        kept = holdings.of_guild(play, tower.guild) if tower.guild else None
        roster = ((kept.roster if kept else {}) | tower.party).values()
        blocks.append(
            Grid(
                [
                    [h.id, f"Lv{h.level}", phrase("temple.xp", xp=h.xp, cost=levelling.cost(h.level))]
                    for h in roster
                ]
            )
        )
        trips: list[list[Cell]] = [
            [
                trip.day.isoformat(),
                phrase("temple.trip", floor=trip.floor, xp=trip.xp, gold=trip.gold),
                ([phrase("temple.trip_boss")] if trip.bosses else [])
                + ([phrase("temple.trip_carried")] if trip.carried else []),
            ]
            for trip in annals.history[-_TRIPS_SHOWN:]
        ]
        return [*blocks, Grid(trips)] if trips else blocks


class RegisterGuild(Move, tag="guild"):
    """Registers the party as a new guild, with all that it has (T27)."""

    access = "leader"
    name: str

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        return cls(guilds.guild_name(words.text(phrase("what.name"))))

    def apply(self, play: TowerPlay) -> None:
        tower, name = play.state, self.name
        requirements.require_town(tower)
        if tower.guild:
            raise Refusal("temple.has_guild", guild=tower.guild)
        if holdings.of_guild(play, name):
            raise Refusal("temple.name_taken", guild=name)
        tower.guild = name
        play.tell("temple.registered", guild=name)
        speak(play, "temple", "registered")


class StartFrom(Move, tag="start"):
    """Picks the stratum to set out from: any that the party has opened by beating the boss below it."""

    access = "leader"
    stratum: int

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        return cls(words.number(phrase("what.stratum"), 1, HIGHEST_FLOOR))

    def arguments(self, now: Now) -> list[Atom]:
        return [self.stratum]

    def apply(self, play: TowerPlay) -> None:
        tower, stratum = play.state, self.stratum
        requirements.require_town(tower)
        if stratum > tower.annals.strata_open:
            raise Refusal("temple.not_open", stratum=stratum, open=tower.annals.strata_open)
        tower.floor = tower.start_floor = (stratum - 1) * FLOORS_A_STRATUM + 1
        play.tell("temple.start", stratum=stratum, name=play.content.stratum(stratum).name, floor=tower.floor)
        story.give_request(play)


class LevelUp(Move):
    """Raises a character by a level, or with no `who` all who can be raised."""

    who: str | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        return cls(arguments.own_hero_or_all(now.state, words))

    def arguments(self, now: Now) -> list[Atom]:
        return [self.who or "all"]

    def apply(self, play: TowerPlay) -> None:
        tower, content = play.state, play.content
        requirements.require_town(tower)
        named = requirements.own_heroes(play, self.who)
        ready = [hero for hero in named if levelling.can_level_up(content, hero)]
        if not ready and levelling.growth_of(content, named[0]):
            raise Refusal(
                "temple.too_green", name=named[0].id, xp=named[0].xp, cost=levelling.cost(named[0].level)
            )
        if not ready:
            raise Refusal("temple.no_growth", name=named[0].id, table=play.table.name)
        for hero in ready:
            growth = levelling.growth_of(content, hero)
            assert growth
            levelling.level_up(play, hero, growth)
        speak(play, "temple", "levelled")
        talk.speak(play, "levelled", ready[0])


MOVES = (ConsultTemple, RegisterGuild, StartFrom, LevelUp)
