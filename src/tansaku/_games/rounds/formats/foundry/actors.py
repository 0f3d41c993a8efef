"""Holds a Foundry dnd5e actor, and the values that its formulas refer to."""

import math
from collections.abc import Iterator, Mapping

from tansaku._formats.files.json_nodes import JsonNode
from tansaku._formats.text import excerpt
from tansaku._games.rounds.content.terms import ABILITIES
from tansaku._games.rounds.formats.characters.columns import MAX_LEVEL
from tansaku._games.rounds.formats.characters.validation import DEFAULT_SCORE
from tansaku._games.rounds.formats.foundry.effects import Affected, identifier, is_enchantment, is_worn
from tansaku._games.rounds.formats.foundry.formulas import Amount, UnreadFormula, evaluate
from tansaku._wording import Atom, Phrase, Unreadable, phrase

_LONGEST_VALUE = 20


class Actor(Affected):
    """Holds an actor's scores and levels, and notes what was guessed or left out."""

    def __init__(self, node: JsonNode) -> None:
        self.items = list(node["items"])
        self.notes: dict[str, list[Atom]] = {}  # by a warning's key, what it lists
        self._numbers: dict[str, int] = {}
        super().__init__(node, self._lasting_effects(node))
        self.name = excerpt(node["name"].text)
        self.classes = {identifier(item): item for item in self.of_type("class")}
        self.levels = {name: item["system.levels"].whole or 1 for name, item in self.classes.items()}
        self.level = sum(self.levels.values())
        if not self.classes:
            raise Unreadable("foundry.no_class", file=node.file, name=self.name)
        if self.level > MAX_LEVEL or min(self.levels.values()) < 1:
            raise Unreadable("foundry.bad_level", file=node.file, name=self.name, most=MAX_LEVEL)
        self.trained_weapons = self.words("system.traits.weaponProf.value")
        self.proficiency = 2 + (self.level - 1) // 4
        self.known = {"prof": str(self.proficiency), "attributes.prof": str(self.proficiency)}
        self.known |= {"details.level": str(self.level)} | dict(self._scales())
        self.known |= {f"classes.{name}.levels": str(levels) for name, levels in self.levels.items()}
        self.scores = {ability: self._score(ability) for ability in ABILITIES}
        self.modifiers: dict[str, int] = {name: (score - 10) // 2 for name, score in self.scores.items()}
        for ability, score in self.scores.items():
            self.known[f"abilities.{ability}.value"] = str(score)
            self.known[f"abilities.{ability}.mod"] = str(self.modifiers[ability])
        self.dc_bonus = self.number("system.bonuses.spell.dc")
        self.known |= {f"abilities.{ability}.dc": str(self.dc(ability)) for ability in ABILITIES}
        casters = (item["system.spellcasting.ability"].text for item in self.classes.values())
        self.casting = next(filter(None, casters), self.text("system.attributes.spellcasting"))
        self.known["attributes.spelldc"] = self.known["attributes.spell.dc"] = str(self.dc(self.casting))
        self.known["attributes.spell.mod"] = str(self.modifiers.get(self.casting, 0))

    def of_type(self, *types: str) -> list[JsonNode]:
        return [item for item in self.items if item["type"].text in types]

    def dc(self, ability: str) -> int:
        return 8 + self.proficiency + self.modifiers.get(ability, 0) + self.dc_bonus

    def amount(self, formula: str, more: Mapping[str, object] | None = None) -> Amount:
        def look_up(reference: str) -> str:
            value = (more or {}).get(reference, self.known.get(reference))
            if value is None or len(str(value)) > _LONGEST_VALUE:
                raise UnreadFormula
            return str(value)

        return evaluate(formula, look_up)

    def fixed(self, formula: str, more: Mapping[str, object] | None = None, otherwise: int = 0) -> int:
        """Return a formula's fixed number.

        Dice in it are noted and left out. One that cannot be read is noted, and counts as `otherwise`.
        """
        try:
            amount = self.amount(formula, more)
        except UnreadFormula:
            self.note("formulas", excerpt(formula))
            return otherwise
        for sides, count in amount.dice.items():
            self.note("formulas", f"{count:+}d{sides}")
        return math.floor(amount.number)

    def number(self, *paths: str) -> int:
        for path in paths:
            if path not in self._numbers:
                self._numbers[path] = self.fixed(self.formula(path))
        return sum(self._numbers[path] for path in paths)

    def note(self, warning: str, what: Atom) -> None:
        self.notes.setdefault(warning, []).append(what)

    def warning(self, key: str, listed: list[Atom]) -> Phrase:
        return Phrase(f"foundry.{key}", {"file": self.node.file, "name": self.name, "listed": listed})

    def _score(self, ability: str) -> int:
        path = f"system.abilities.{ability}.value"
        if (stored := self.node[path].whole) is None:
            self.note(
                "guessed", phrase("sheet.default", column=Phrase(f"ability.{ability}"), value=DEFAULT_SCORE)
            )
            stored = DEFAULT_SCORE
        return self.fixed(self.formula(path, str(stored)), otherwise=stored)

    def _lasting_effects(self, node: JsonNode) -> Iterator[tuple[JsonNode, JsonNode]]:
        """Yield each effect with its source, but not a spell that was on the actor when it was exported."""
        for effect in node["effects"]:
            if effect["disabled"]:
                continue
            if effect["statuses"] or any(
                effect[f"duration.{unit}"] for unit in ("seconds", "rounds", "turns")
            ):
                self.note("passing", excerpt(effect["name"].text))
            else:
                yield effect, node
        for item in filter(is_worn, self.items):
            for effect in item["effects"]:
                if effect["transfer"] and not (effect["disabled"] or is_enchantment(effect)):
                    yield effect, item

    def _scales(self) -> Iterator[tuple[str, str]]:
        """Yield what a class or race has at this level, such as `@scale.rogue.sneak-attack`."""
        for item in self.of_type("class", "subclass", "race", "background"):
            owner = identifier(item)
            level = self.levels.get(item["system.classIdentifier"].text or owner, self.level)
            for step in item["system.advancement"]:
                if step["type"].text != "ScaleValue":
                    continue
                key = f"scale.{owner}.{identifier(step, 'configuration.identifier', 'title')}"
                rungs = [step[f"configuration.scale.{reached}"] for reached in range(level, -1, -1)]
                value, number, old_number, faces, old_faces = (
                    next(filter(None, (rung[part].text for rung in rungs)), "")
                    for part in ("value", "number", "n", "faces", "die")
                )
                number, faces = number or old_number or "1", faces or old_faces
                yield key, f"{number}d{faces}" if faces else value or "0"
                if faces:
                    yield from (
                        (f"{key}.die", f"d{faces}"),
                        (f"{key}.number", number),
                        (f"{key}.faces", faces),
                    )
