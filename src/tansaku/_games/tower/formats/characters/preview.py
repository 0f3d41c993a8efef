"""Shows Arianrhod characters as they were read, for a script and for a person."""

from collections.abc import Sequence

from tansaku._engine.codec import plain
from tansaku._engine.display import Block
from tansaku._formats.files.text_files import Source
from tansaku._formats.game_formats import CharacterPreview, figure_row
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.formats.characters import columns
from tansaku._games.tower.formats.characters.party import read_tower_party
from tansaku._games.tower.rules.fighters import Belongings, Hero
from tansaku._wording import Atom, Phrase, Voice, phrase

_FIGURES = ("hit", "damage", "evade", "pdef", "mdef", "initiative", "move")
_FIELDS = (
    *("level", "hp", "max_hp", "mp", "max_mp", "fate", "max_fate", "fate_limit", "abilities"),
    *(*_FIGURES, "damage_type", "ranged", "capacity", "checks", "xp"),
)


def preview_party(
    sources: Sequence[Source], content: Content, voice: Voice
) -> tuple[list[CharacterPreview], list[Phrase]]:
    """Read a party, and return each character's preview with the warnings."""
    party, warnings = read_tower_party(sources, content)
    return [_preview(hero, party.brought[hero.id], content, voice) for hero in party.heroes], warnings


def _preview(hero: Hero, brought: Belongings, content: Content, voice: Voice) -> CharacterPreview:
    skills = {key: content.skills[key] for key in hero.skills} | dict(hero.own)
    lists: dict[str, Sequence[Atom]] = {
        "classes": (classes := list(map(voice, hero.classes))),
        "checks": [_check(name, hero) for name in hero.checks],
        "items": (items := [voice(item.name) for item in brought.items]),
    }
    by_kind = [
        (phrase(f"importing.{kind}", count=len(names)), names)
        for kind, runs in (("running", True), ("declared", False))
        if (names := [voice(skill.name) for skill in skills.values() if skill.runs is runs])
    ]
    data = {"name": hero.id} | plain({name: getattr(hero, name) for name in _FIELDS})
    data |= {"classes": classes, "gold": brought.gold, "items": items}
    data["all_skills"] = [_entry(key, skill, voice) for key, skill in skills.items()]
    # Scripts read the skills of a character who has only the content's as their ids.
    data["skills"] = data["all_skills"] if hero.own else hero.skills
    gauges = {name: f"{data[name]}/{data[f'max_{name}']}" for name in ("hp", "mp", "fate")}
    blocks: list[Block] = [
        figure_row({"level": hero.level, **gauges, **data["abilities"]}),
        figure_row({name: data[name] for name in _FIGURES}),
        *(Phrase(f"importing.{name}", {"names": names}) for name, names in lists.items() if names),
        *(phrase("importing.titled", title=title, names=names) for title, names in by_kind),
        phrase("importing.gold", gold=brought.gold),
        *([phrase("importing.xp", xp=hero.xp)] if hero.xp else []),
    ]
    figures = {"HP": hero.max_hp, "MP": hero.max_mp}
    return CharacterPreview(hero.id, hero.level, figures, classes, data, blocks, by_kind)


def _check(name: str, hero: Hero) -> Phrase:
    return phrase("importing.check", check=columns.CHECKS[name].label, dice=str(hero.checks[name]))


def _entry(key: str, skill: Skill, voice: Voice) -> dict[str, object]:
    return {
        "name": voice(skill.name),
        "runs": skill.runs,
        "level": skill.level,
        "timing": skill.timing,
        "id": None if skill.is_brought else key,
        "unread": list(skill.unread),
    }
