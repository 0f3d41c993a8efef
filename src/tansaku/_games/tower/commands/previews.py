"""The question `preview`: what a line would cost and roll, and its chance against each target."""

from typing import Any, Self

from tansaku._engine.display import Block, Cell, Detailed, Grid, Toned, with_chance
from tansaku._engine.moves import Question
from tansaku._engine.words import Candidate, Words
from tansaku._games.tower.abilities import aiming
from tansaku._games.tower.abilities.formulas import signed, unsigned
from tansaku._games.tower.abilities.statuses import damage_words
from tansaku._games.tower.commands.actions import Action, Attack, UseItem, UseSkill
from tansaku._games.tower.commands.arguments import Now
from tansaku._games.tower.odds.rehearsal import Outlook, rehearse
from tansaku._games.tower.rules.combat.attack_dice import damage_kind
from tansaku._games.tower.rules.combat.damage_parts import damage_parts
from tansaku._games.tower.rules.fighters import Fighter
from tansaku._games.tower.rules.state import TowerPlay
from tansaku._wording import Atom, Phrase, Refusal, Text, Voice, phrase

_Previewed = Attack | UseSkill | UseItem


class Preview(Question):
    """Shows an attack, a skill or an item before it is used. Its targets may be left out."""

    action: _Previewed

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        if now.prompt:
            raise Refusal("preview.at_a_prompt")
        kinds: list[Candidate[type[_Previewed]]] = [
            (kind, _names_of(kind, words)) for kind in (Attack, UseSkill, UseItem)
        ]
        action = words.pick(phrase("what.command"), kinds).read(words, now, unaimed=True)
        assert isinstance(action, _Previewed)
        return cls(action)

    def apply(self, play: TowerPlay) -> list[Block]:
        outlook = rehearse(play, self.action)
        shown = {one.id: _chances(play, outlook, one) for one in outlook.able}
        rows = [_row(outlook, one, shown[one.id]) for one in outlook.able]
        blocks: list[Block] = [
            Toned(_summary(outlook), "heading"),
            Detailed(Grid(rows), lambda voice: _facts(outlook, shown, voice)),
        ]
        if outlook.hangs_on_dice:
            blocks.append(Toned(phrase("preview.hangs_on_dice"), "quiet"))
        if len(parts := _parts_of_damage(outlook)) > 1:
            blocks.append(Toned(phrase("preview.parts", parts=parts), "quiet"))
        return [*blocks, Toned(outlook.problem, "warning")] if outlook.problem else blocks


def _names_of(kind: type[Action], words: Words) -> list[Atom]:
    name = kind.command()
    aliases = words.catalogue.entries[f"command.{name}"].also
    return [Text(aliases[0], name), *aliases[1:]]


def _chances(play: TowerPlay, outlook: Outlook, target: Fighter) -> list[float]:
    """Return the chances to hit a target that this seat may be shown: the first attack's, a later one's."""
    if play.state.rules.odds == "off" or play.state.hides(target, play.seat):
        return []
    return outlook.chances.get(target.id, [])[: min(outlook.attacks, 2)]


def _summary(outlook: Outlook) -> list[Atom]:
    use, parts = outlook.use, list[Atom]()
    if outlook.mp:
        parts.append(phrase("preview.mp", cost=outlook.mp, left=use.user.mp))
    if outlook.fate:
        parts.append(phrase("preview.fate", cost=outlook.fate))
    parts = parts or [phrase("preview.no_cost")]
    if outlook.check:
        name = phrase("typed_figure.hit") if use.skill.attack else phrase("typed_figure.check")
        parts.append(phrase("skill.figure", name=name, amount=str(outlook.check)))
    if outlook.later_check and outlook.later_check != outlook.check:
        parts.append(phrase("preview.later", dice=str(outlook.later_check)))
    if outlook.damage:
        parts.append(phrase("skill.figure", name=damage_words(*damage_kind(use)), amount=str(outlook.damage)))
    if outlook.attacks > 1:
        parts.append(phrase("preview.attacks", count=outlook.attacks))
    return parts + [
        phrase("preview.heal", pool=Phrase(f"field.{pool}"), dice=str(dice)) for pool, dice in outlook.healing
    ]


def _parts_of_damage(outlook: Outlook) -> list[Atom]:
    parts = damage_parts(outlook.use, outlook.damage) if outlook.damage else []
    return [
        phrase("skill.figure", name=name, amount=signed(dice) if place else unsigned(dice))
        for place, (name, dice) in enumerate(parts)
    ]


def _row(outlook: Outlook, target: Fighter, chances: list[float]) -> list[Cell]:
    is_chosen = any(one is target for wave in outlook.waves for one in wave)
    labels = (phrase("preview.chance"), phrase("preview.later_chance"))
    shown = [
        with_chance(label, chance) for label, chance in zip(labels, dict.fromkeys(chances), strict=False)
    ]
    return [">" if is_chosen else "", target.label, shown]


def _facts(outlook: Outlook, chances: dict[str, list[float]], voice: Voice) -> dict[str, Any]:
    """Return what a page needs to offer the targets, and the figures for a program."""
    use = outlook.bare
    spread, most = aiming.breadth(use.content, use.user, use.skill)
    return {
        "summary": list(map(voice, _summary(outlook))),
        "mp": outlook.mp,
        "fate": outlook.fate,
        "check": outlook.check and str(outlook.check),
        "damage": outlook.damage and str(outlook.damage),
        "attacks": outlook.attacks,
        "spread": spread,
        "most": most,
        "targets": [{"id": who, "chances": own} for who, own in chances.items()],
        "ways": [[one.id for one in way] for way in aiming.aims(use)],
        "waves": [[one.id for one in wave] for wave in outlook.waves],
    }
