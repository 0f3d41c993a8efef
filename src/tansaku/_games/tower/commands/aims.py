"""Reading at whom an attack, a skill or an item is aimed, and the figures that are given with it."""

from msgspec import Struct

from tansaku._engine.seats import EVERYONE, GM_ONLY
from tansaku._engine.words import Words
from tansaku._games.tower.abilities import aiming
from tansaku._games.tower.abilities.formulas import Formula
from tansaku._games.tower.abilities.terms import DamageType
from tansaku._games.tower.abilities.typed_figures import BY_COMMAND, Figure
from tansaku._games.tower.abilities.uses import Use
from tansaku._games.tower.commands import arguments
from tansaku._games.tower.rules.fighters import Fighter
from tansaku._games.tower.rules.state import TowerPlay
from tansaku._wording import Phrase, Refusal, phrase


class Given(Struct, omit_defaults=True):
    """Holds the figures that a command gives for one use of a skill (T33)."""

    amounts: dict[Figure, Formula] = {}
    damage_type: DamageType | None = None


def read_waves(words: Words, use: Use, *, may_widen: bool = False) -> list[list[str]]:
    """Read the targets of each attack, parted by `/`. With none named, return the only sensible ones.

    With `may_widen` the rest of the line may change whom it reaches, so that is left until it is used.
    """
    tower = use.tower
    if use.skill.hostile and not tower.fight:
        raise Refusal("fight.none")
    able = aiming.candidates(tower, use.user, use.skill)
    waves: list[list[str]] = [[]]
    while True:
        # One who is out of reach is not offered, but is read, so that the refusal can say so.
        target = words.maybe(arguments.fighters(tower, able))
        if target := target or (words.maybe(arguments.fighters(tower)) if words else None):
            waves[-1].append(target.id)
        elif waves[-1] and words.keyword("then"):
            waves.append([])
        else:
            break
    if waves[0] or may_widen:
        return [wave for wave in waves if wave]
    if not able:
        raise Refusal("skill.nobody_in_reach")
    obvious = aiming.default_targets(use)
    return [
        [one.id for one in obvious or [words.pick(phrase("what.target"), arguments.fighters(tower, able))]]
    ]


def read_given(words: Words, given: Given | None = None) -> Given | None:
    """Read `hit +1D`, `damage 2D+10 magic` and the like, adding to those already read."""
    while figure := words.maybe(words.terms("typed_figure", BY_COMMAND)):
        given = given or Given()
        amount = Formula.parse(words.dice_text(phrase("what.amount")))
        if before := given.amounts.get(figure):
            amount = Formula.parse(f"{before}+{amount}".replace("+-", "-"))
        given.amounts[figure] = amount
        if figure == "damage":
            given.damage_type = words.maybe(words.terms("damage_type")) or given.damage_type
    return given


def tell_given(play: TowerPlay, user: Fighter, given: Given | None) -> None:
    if given and given.amounts:
        parts = [
            phrase("skill.figure", name=Phrase(f"typed_figure.{name}"), amount=str(amount))
            for name, amount in given.amounts.items()
        ]
        play.tell("skill.given", to=GM_ONLY if play.state.hides(user) else EVERYONE, parts=parts)
