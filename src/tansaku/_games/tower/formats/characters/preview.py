"""Shows Arianrhod characters as they were read, for a script and for a person."""

from collections.abc import Sequence

from tansaku._engine.codec import plain
from tansaku._engine.display import Block
from tansaku._formats.files.text_files import Source
from tansaku._formats.game_formats import CharacterPreview, figure_row
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.formats.characters.party import read_tower_party
from tansaku._games.tower.rules.fighters import Belongings, Hero
from tansaku._wording import Phrase, Voice, phrase

_FIGURES = ("hit", "damage", "evade", "pdef", "mdef", "initiative", "move")
_FIELDS = (
    *("level", "hp", "max_hp", "mp", "max_mp", "fate", "max_fate", "fate_limit", "abilities"),
    *(*_FIGURES, "damage_type", "ranged", "capacity", "skills"),
)


def preview_party(
    sources: Sequence[Source], content: Content, voice: Voice
) -> tuple[list[CharacterPreview], list[Phrase]]:
    """Read a party, and return each character's preview with the warnings."""
    party, warnings = read_tower_party(sources, content)
    return [_preview(hero, party.brought[hero.id], content, voice) for hero in party.heroes], warnings


def _preview(hero: Hero, brought: Belongings, content: Content, voice: Voice) -> CharacterPreview:
    lists = {
        "classes": list(map(voice, hero.classes)),
        "skills": [voice(content.skills[key].name) for key in hero.skills],
        "items": [voice(item.name) for item in brought.items],
    }
    data = {"name": hero.id} | plain({name: getattr(hero, name) for name in _FIELDS})
    data |= {"classes": lists["classes"], "gold": brought.gold, "items": lists["items"]}
    gauges = {name: f"{data[name]}/{data[f'max_{name}']}" for name in ("hp", "mp", "fate")}
    blocks: list[Block] = [
        figure_row({"level": hero.level, **gauges, **data["abilities"]}),
        figure_row({name: data[name] for name in _FIGURES}),
        *(Phrase(f"importing.{name}", {"names": names}) for name, names in lists.items() if names),
        phrase("importing.gold", gold=brought.gold),
    ]
    figures = {"HP": hero.max_hp, "MP": hero.max_mp}
    return CharacterPreview(hero.id, hero.level, figures, lists["classes"], data, blocks)
