"""Shows D&D 5e characters as they were read, for a script and for a person."""

from collections.abc import Sequence

from msgspec.structs import asdict

from tansaku._engine.codec import plain
from tansaku._engine.display import Cell
from tansaku._formats.files.text_files import Source
from tansaku._formats.game_formats import CharacterPreview, figure_row
from tansaku._games.rounds.commands.questions import details
from tansaku._games.rounds.content.schema import Content
from tansaku._games.rounds.formats.characters.party import read_rounds_party
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.d20 import passive
from tansaku._wording import Phrase, Voice

_FIELDS = (
    *("level", "hp", "max_hp", "ac", "speed", "initiative", "hit_die", "abilities", "skills", "saves"),
    *("noisy_armour", "attacks", "sneak_attack", "quick", "resistances", "vulnerabilities", "immunities"),
    "resources",
)


def preview_party(
    sources: Sequence[Source], _content: Content, voice: Voice
) -> tuple[list[CharacterPreview], list[Phrase]]:
    """Read a party, and return each character's preview with the warnings."""
    party, warnings = read_rounds_party(sources)
    return [_preview(hero, voice) for hero in party], warnings


def _preview(hero: Creature, voice: Voice) -> CharacterPreview:
    passives = {f"passive_{skill}": passive(hero, skill) for skill in ("perception", "stealth")}
    powers = [asdict(power) | {"name": voice(power.name)} for power in hero.powers]
    data = {name: getattr(hero, name) for name in _FIELDS} | passives | {"powers": powers}
    figures: dict[str, Cell] = {
        "ac": hero.ac,
        "hp": f"{hero.hp}/{hero.max_hp}",
        "speed": f"{hero.speed}ft",
        "initiative": f"{hero.initiative:+}",
    }
    blocks = [figure_row(figures | passives), *details(hero)]
    card = {"HP": hero.max_hp, "AC": hero.ac}
    return CharacterPreview(hero.id, hero.level, card, [], {"name": hero.id} | plain(data), blocks)
