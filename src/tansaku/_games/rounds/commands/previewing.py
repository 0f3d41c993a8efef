"""`aim`: what an area would catch, or where a teleport would end, as far as the seat knows (R29)."""

from typing import Any, NamedTuple, Self

from msgspec.structs import replace

from tansaku._engine.display import Block, Cell, Detailed, Grid, Toned, with_chance
from tansaku._engine.moves import Question
from tansaku._engine.seats import Seat
from tansaku._engine.words import Words
from tansaku._games.rounds import grid
from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.commands import aiming, arguments, requirements
from tansaku._games.rounds.commands.arguments import Now
from tansaku._games.rounds.commands.using import Cast, Use, names_of
from tansaku._games.rounds.content.terms import Square
from tansaku._games.rounds.rules import chances, repertoire
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import memory, paths, space
from tansaku._games.rounds.rules.secrets import as_known_to
from tansaku._games.rounds.rules.state import RoundsPlay, Scene
from tansaku._games.rounds.rules.using import areas
from tansaku._games.rounds.views.map_view import map_blocks
from tansaku._wording import Atom, Refusal, Voice, phrase


class _Caught(NamedTuple):
    creature: Creature
    ally: bool
    spared: bool
    chance: float | None  # that it fails the save


class _Preview(NamedTuple):
    """Holds what a power would do. It is not `placed` while it still needs an aim."""

    user: Creature
    power: Power
    placed: bool = True
    aim: Square | None = None
    squares: frozenset[Square] = frozenset()
    caught: tuple[_Caught, ...] = ()


class Aim(Question):
    """Shows what a `use` or `cast` with the same words would catch. It can be asked out of turn."""

    who: str
    use: Use | Cast

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        scene = now.state
        user = _read_user(scene, words)
        power = _named_power(user, words)
        if power and not (power.area or aiming.teleport_of(power)):
            raise Refusal("preview.no_area", power=power.name)
        # Only a spell that is cast anew takes a level.
        kind = Cast if power and power.repeat and _leaves_words(user, words, scene) else Use
        return cls(user.id, kind.read_for(user, words, scene))

    def apply(self, play: RoundsPlay) -> list[Block]:
        seat = play.seat
        requirements.own_creature(play, self.who)
        scene = as_known_to(memory.as_expected(play.state, seat), seat)
        if scene.turn and scene.turn.who not in scene.creatures:
            scene = replace(scene, turn=None)
        preview = _preview(scene, scene.creatures[self.who], self.use)
        if scene.map and (seen := memory.as_remembered(play.state, seat)[1]) is not None:
            preview = preview._replace(squares=frozenset(one for one in preview.squares if one in seen))
        return _blocks(play.state, seat, preview)


def _read_user(scene: Scene, words: Words) -> Creature:
    """Read who would use it: the one named, whoever has the turn, or the seat's one character who could."""
    own = [one for one in scene.creatures.values() if requirements.is_run_by(one, words.seat)]
    if named := words.maybe(arguments.creatures(scene, words, own)):
        return named
    able = [one for one in own if one.here and not one.dead and _named_power(one, words)]
    among = [one for one in able or own if one is scene.actor] or able or own
    if len(among) != 1:
        raise Refusal("preview.whose", usage=words.usage)
    return among[0]


def _named_power(user: Creature, words: Words) -> Power | None:
    return words.copy().maybe([(power, names_of(power)) for power in repertoire.powers(user)])


def _leaves_words(user: Creature, words: Words, scene: Scene) -> bool:
    Use.read_for(user, rest := words.copy(), scene)
    return bool(rest)


def _preview(scene: Scene, user: Creature, use: Use) -> _Preview:
    power, named = use.power(user), [scene.creatures[who] for who in use.targets]
    if not user.here:
        raise Refusal("target.absent", name=user.label)
    if aiming.teleport_of(power):
        if not scene.map:
            raise Refusal("map.none")
        if not use.at:
            return _Preview(user, power, placed=False)
        aim = aiming.checked_landing(scene, user, power, use.at)
        return _Preview(user, power, aim=aim, squares=frozenset(space.body(user, use.at).squares))
    if scene.map and aiming.takes_square(power) and not (use.at or named):
        return _Preview(user, power, placed=False)
    aim = aiming.checked_aim(scene, user, power, use.at, named)
    if chosen := [option for option in power.options if use.option in (None, option.id)]:
        power = replace(power, options=(chosen[0],))
    inside = areas.caught(scene, user, power, aim, named)
    return _Preview(
        user,
        power,
        aim=aim,
        squares=areas.squares(scene, user, power, aim) if scene.map else frozenset(),
        caught=tuple(_fates(scene, user, power, aim, inside)),
    )


def _fates(
    scene: Scene, user: Creature, power: Power, aim: Square | None, inside: list[Creature]
) -> list[_Caught]:
    """Return those in an area, its user's own side first, with what would become of each."""
    spared = {one.id for one in areas.spared(scene, user, power, inside, "none")} if power.hostile else set()
    rest = [one for one in inside if one.id not in spared]
    spared |= {one.id for one in areas.spared(scene, user, power, rest, "succeed")}
    save = chances.save_of(power) if scene.rules.odds == "on" else None
    fates = [
        _Caught(
            one,
            ally=one.is_player == user.is_player,
            spared=one.id in spared,
            chance=chances.of_failing(scene, user, one, power, save, aim)
            if save and one.id not in spared
            else None,
        )
        for one in inside
    ]
    return sorted(fates, key=lambda fate: not fate.ally)


def _side(preview: _Preview, fate: _Caught) -> Atom:
    if fate.spared:
        return phrase("preview.spared")
    if fate.creature is preview.user:
        return phrase("preview.oneself")
    return phrase("preview.ally") if fate.ally else ""


def _summary(preview: _Preview) -> Atom:
    if not preview.placed:
        return phrase("aim.needed", power=preview.power.name)
    if preview.aim and aiming.teleport_of(preview.power):
        feet = grid.distance(space.body(preview.user), grid.Body(preview.aim))
        return phrase("preview.lands", square=paths.written(preview.aim), feet=feet)
    names = [fate.creature.label for fate in preview.caught]
    return phrase("preview.caught", names=names) if names else phrase("preview.nobody")


def _note(preview: _Preview, seat: Seat) -> Atom:
    """Return what the chances are of, if there are any. A player is not told a monster's saves."""
    rolling = [fate for fate in preview.caught if fate.chance is not None]
    if seat.is_gm or all(fate.ally for fate in rolling):
        return phrase("preview.fails_note") if rolling else ""
    return phrase("preview.fails_note_assuming")


def _blocks(scene: Scene, seat: Seat, preview: _Preview) -> list[Block]:
    blocks: list[Block] = []
    if scene.map and preview.placed:
        centre = preview.aim if preview.aim in preview.squares else space.body(preview.user).at
        blocks += map_blocks(scene, seat, centre, aimed=preview.squares)
        if not aiming.teleport_of(preview.power):
            legend = phrase("preview.squares", power=preview.power.name, count=len(preview.squares))
            blocks.append(Toned(legend, "quiet"))
    rows: list[list[Cell]] = [
        [
            fate.creature.label,
            Toned(_side(preview, fate), "warning" if preview.power.hostile and not fate.spared else "quiet"),
            "" if fate.chance is None else with_chance("", fate.chance),
        ]
        for fate in preview.caught
    ]
    blocks.append(Detailed(Grid(rows or [[_summary(preview)]]), lambda voice: _facts(preview, seat, voice)))
    return [*blocks, Toned(note, "quiet")] if (note := _note(preview, seat)) else blocks


def _facts(preview: _Preview, seat: Seat, voice: Voice) -> dict[str, Any]:
    """Return what the page draws. `range` is the feet within which it can be aimed, if there is a limit."""
    power, teleport = preview.power, aiming.teleport_of(preview.power)
    return {
        "user": voice(preview.user.handle),
        "aimed": aiming.takes_square(power),
        "placed": preview.placed,
        "hostile": power.hostile and not teleport,
        "range": teleport.feet if teleport else power.range[1] if power.range else None,
        "squares": [paths.written(square) for square in sorted(preview.squares)],
        "caught": [
            {
                "id": voice(fate.creature.handle),
                "name": voice(fate.creature.label),
                "side": voice(_side(preview, fate)),
                "ally": fate.ally,
                "spared": fate.spared,
                "chance": fate.chance,
            }
            for fate in preview.caught
        ],
        "summary": voice(_summary(preview)),
        "note": voice(_note(preview, seat)),
    }


MOVES = (Aim,)
