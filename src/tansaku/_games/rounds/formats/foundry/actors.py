"""Holds a Foundry dnd5e actor, and the values that its formulas refer to."""

import math
from collections.abc import Callable, Iterator, Mapping

from tansaku._formats.files.json_nodes import JsonNode
from tansaku._formats.text import excerpt
from tansaku._games.rounds.content.srd.classes import HIGHEST_LEVEL
from tansaku._games.rounds.content.terms import ABILITIES
from tansaku._games.rounds.formats.characters.validation import DEFAULT_SCORE
from tansaku._games.rounds.formats.foundry.effects import Affected, Change, changes_of, is_timed
from tansaku._games.rounds.formats.foundry.formulas import Amount, UnreadFormula, evaluate
from tansaku._games.rounds.formats.foundry.items import (
    PHYSICAL,
    enchanted,
    enchantments_on,
    hangs_on,
    identifier,
    is_enchantment,
    is_worn,
    passing_on,
)
from tansaku._wording import Atom, Phrase, Unreadable, phrase

_LONGEST_VALUE = 20


class Actor(Affected):
    """Holds an actor's scores and levels, and notes what was guessed or left out."""

    def __init__(self, node: JsonNode, is_run_anyway: Callable[[JsonNode, Change], bool]) -> None:
        """`is_run_anyway` tells which changes of an item our feature of that name makes already."""
        self.notes: dict[str, list[Atom]] = {}  # by a warning's key, what it lists
        self._numbers: dict[str, int] = {}
        self.items = [self._with_lasting_enchantments(item) for item in node["items"]]
        self._by_id = {item["_id"].text: item for item in self.items if item["_id"]}
        super().__init__(node, self._lasting_changes(node, is_run_anyway))
        self.name = excerpt(node["name"].text)
        self.classes = {identifier(item): item for item in self.of_type("class")}
        self.levels = {name: item["system.levels"].whole or 1 for name, item in self.classes.items()}
        self.level = sum(self.levels.values())
        if not self.classes:
            raise Unreadable("foundry.no_class", file=node.file, name=self.name)
        if self.level > HIGHEST_LEVEL or min(self.levels.values()) < 1:
            raise Unreadable("foundry.bad_level", file=node.file, name=self.name, most=HIGHEST_LEVEL)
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
        self.casters = self._casters()
        self.casting = self._stored_casting = self.text("system.attributes.spellcasting")
        # Before version 5 a new actor is set to Intelligence, whatever its class.
        is_unset = self.casting == "int" or self.casting not in ABILITIES
        if is_unset and self.casters and self.casting not in self.casters.values():
            self.casting = next(iter(self.casters.values()))
        self.known["attributes.spelldc"] = self.known["attributes.spell.dc"] = str(self.dc(self.casting))
        modifier = str(self.modifiers.get(self.casting, 0))
        self.known["attributes.spellmod"] = self.known["attributes.spell.mod"] = modifier

    def of_type(self, *types: str) -> list[JsonNode]:
        return [item for item in self.items if item["type"].text in types]

    def with_id(self, key: str) -> JsonNode | None:
        return self._by_id.get(key)

    def class_of(self, item: JsonNode) -> str:
        """Return the class that a spell or a feature comes from, or nothing if the actor does not say."""
        kind, _, source = item["system.sourceItem"].text.rpartition(":")
        owners = (
            [one for one in self.of_type(kind) if identifier(one) == source] if kind == "subclass" else []
        )
        if giver := self.with_id(item["flags.dnd5e.advancementOrigin"].text.partition(".")[0]):
            owners.append(giver)
        names = [source, item["system.sourceClass"].text]
        names += [one["system.classIdentifier"].text or identifier(one) for one in owners]
        return next((name for name in names if name in self.classes), "")

    def casting_for(self, item: JsonNode) -> str:
        if ability := self.casters.get(self.class_of(item)):
            return ability
        if item["type"].text == "spell" and self._stored_casting == "int" != self.casting:
            self.note("assumed", phrase("foundry.class_ability", ability=Phrase(f"ability.{self.casting}")))
        return self.casting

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

    def _casters(self) -> dict[str, str]:
        """Return the ability of each class that casts spells, which may be its subclass's."""
        casters: dict[str, str] = {}
        for item in self.of_type("class") + self.of_type("subclass"):
            casting, owner = item["system.spellcasting"], item["system.classIdentifier"].text
            if casting["ability"].text in ABILITIES and (not owner or casting["progression"].text != "none"):
                casters[owner or identifier(item)] = casting["ability"].text
        return casters

    def _score(self, ability: str) -> int:
        path = f"system.abilities.{ability}.value"
        if (stored := self.node[path].whole) is None:
            self.note(
                "guessed", phrase("sheet.default", column=Phrase(f"ability.{ability}"), value=DEFAULT_SCORE)
            )
            stored = DEFAULT_SCORE
        return self.fixed(self.formula(path, str(stored)), otherwise=stored)

    def _with_lasting_enchantments(self, item: JsonNode) -> JsonNode:
        for effect in passing_on(item):
            self.note("passing", excerpt(effect["name"].text or item["name"].text))
        return enchanted(item, [effect for effect in enchantments_on(item) if not is_timed(effect)])

    def _lasting_changes(
        self, node: JsonNode, is_run_anyway: Callable[[JsonNode, Change], bool]
    ) -> Iterator[Change]:
        """Yield what effects change, but not a spell that was on the actor when it was exported."""
        held = [(effect, self._origin_of(effect) or node) for effect in node["effects"]]
        for item in filter(is_worn, self.items):
            passing = passing_on(item)
            own = (one for one in item["effects"] if one["transfer"] and not hangs_on(one, passing))
            held += [(effect, item) for effect in own if not is_enchantment(effect)]
        seen: set[tuple[str, str]] = set()
        for effect, source in held:
            name = effect["name"].text
            # An actor that is older than version 3 may hold a copy of its item's effect.
            if effect["disabled"] or (name and (name, source.path) in seen) or not is_worn(source):
                continue
            seen.add((name, source.path))
            is_spell = source["type"].text == "spell" or ".spells" in effect["origin"].text
            is_state = effect["statuses"] and not effect["transfer"]
            if is_timed(effect) or is_state or (is_spell and source["type"].text not in PHYSICAL):
                self.note("passing", excerpt(name))
            else:
                yield from (one for one in changes_of(effect, source.path) if not is_run_anyway(source, one))

    def _origin_of(self, effect: JsonNode) -> JsonNode | None:
        return self.with_id(effect["origin"].text.partition("Item.")[2].partition(".")[0])

    def _scales(self) -> Iterator[tuple[str, str]]:
        """Yield what a class or race has at this level, such as `@scale.rogue.sneak-attack`."""
        for item in self.of_type("class", "subclass", "race", "background", "feat"):
            if not item["system.advancement"]:
                continue
            owner = identifier(item)
            of_class = self.class_of(item) if item["type"].text == "feat" else owner
            level = self.levels.get(item["system.classIdentifier"].text or of_class, self.level)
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
                        (f"{key}.denom", f"d{faces}"),
                        (f"{key}.number", number),
                        (f"{key}.faces", faces),
                    )
