"""Those who keep rows: a fighter its skills, and the guild its supports and its items' effects (T30)."""

from collections.abc import Mapping
from pathlib import Path
from typing import ClassVar

from msgspec.structs import replace

from tansaku._engine.seats import EVERYONE, GM_ONLY, Audience, Seat
from tansaku._games.tower.abilities import descriptions, figures
from tansaku._games.tower.abilities.formulas import Values
from tansaku._games.tower.abilities.notation.reading import read_row
from tansaku._games.tower.abilities.skills import Item, Skill, SkillRow
from tansaku._games.tower.abilities.terms import ACTION_TIMINGS, FREE_TIMINGS
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules import learning
from tansaku._games.tower.rules.fighters import Fighter
from tansaku._games.tower.rules.names import same_name
from tansaku._games.tower.rules.state import Tower
from tansaku._games.tower.rules.town import shared_rows
from tansaku._wording import Atom, Catalogue, Forbidden, Name, Phrase, Refusal, Voice, phrase

MOST_SUPPORTS = 50
MOST_ITEM_USES = 200
_AS_ON_A_SHEET = Voice(Catalogue(Path(__file__).parent.parent / "wording"), "ja")


class Owner:
    """Keeps rows by key. This base has what the guild's two kinds share."""

    kind: ClassVar[str]

    def __init__(self, tower: Tower, content: Content) -> None:
        self.tower, self.content = tower, content

    @property
    def label(self) -> Atom:
        return Phrase(f"row_owner.{self.kind}")

    @property
    def told(self) -> Audience:
        """Return who hears that a row has changed."""
        return EVERYONE

    def readers(self, seat: Seat) -> Audience:
        """Return who is told at length what will be run: the seat that wrote it, and its owner."""
        characters = (seat.character,) if seat.character else ()
        return Audience(characters, party=seat.role == "party", gm=seat.is_gm, leads=True)

    def may_change(self, seat: Seat) -> bool:
        return seat.leads or bool(seat.character)

    def require_open_to(self, seat: Seat) -> None:
        if not self.may_change(seat):
            raise Forbidden("seat.not_yours", name=self.label)

    def skills(self) -> Mapping[str, Skill]:
        """Return the rows that it has, the content's too."""
        raise NotImplementedError

    def is_own(self, key: str) -> bool:
        """Return whether the row is kept here, and not in the content."""
        return True

    def values(self, skill: Skill) -> Values | None:
        return None

    def read(self, row: SkillRow) -> Skill:
        """Return the skill that a row typed at the table gives. A passive one is added (T34)."""
        return replace(read_row(row), learnt=True)

    def editable(self, key: str) -> Skill:
        """Return a row to correct. The content's is copied, with all that it does."""
        skill = self.skills()[key]
        if skill.row:
            return skill
        return replace(
            skill, row=descriptions.columns(skill, _AS_ON_A_SHEET), rule="T30", origin="brought", learnt=True
        )

    def faults(self, skill: Skill) -> list[Phrase]:
        return skill.faults() if skill.runs else []

    def put(self, skill: Skill, old: str | None) -> None:
        """Keep a skill, in the place of the one under `old` if there is one."""
        raise NotImplementedError

    def drop(self, key: str) -> None:
        raise NotImplementedError


class OfFighter(Owner):
    kind = "fighter"

    def __init__(self, tower: Tower, content: Content, fighter: Fighter) -> None:
        super().__init__(tower, content)
        self.fighter = fighter

    @property
    def label(self) -> Atom:
        return self.fighter.label

    @property
    def told(self) -> Audience:
        return EVERYONE if self.fighter.is_player else GM_ONLY

    def readers(self, seat: Seat) -> Audience:
        owner = (self.fighter.id,) if self.fighter.is_player else ()
        return replace(super().readers(seat), characters=owner)

    def may_change(self, seat: Seat) -> bool:
        return seat.is_gm or (self.fighter.is_player and seat.plays(self.fighter.id))

    def skills(self) -> Mapping[str, Skill]:
        return figures.skills_of(self.content, self.fighter)

    def is_own(self, key: str) -> bool:
        return key in self.fighter.own

    def values(self, skill: Skill) -> Values:
        return figures.values(self.content, self.fighter, skill)

    def put(self, skill: Skill, old: str | None) -> None:
        if old and self.skills()[old].of_guild:
            raise Refusal("learning.is_a_support", skill=skill.name)
        if old and not self.is_own(old):
            self._require_not_gears(old)
            skill = replace(skill, replaces=old)
        learning.put(self.fighter, skill, old)

    def drop(self, key: str) -> None:
        self._require_not_gears(key)
        if self.skills()[key].of_guild:
            raise Refusal("learning.is_a_support", skill=self.skills()[key].name)
        learning.forget(self.fighter, key)

    def _require_not_gears(self, key: str) -> None:
        if not self.is_own(key) and (item := next((i for i in self.fighter.worn if i.skill == key), None)):
            raise Refusal("learning.from_gear", skill=self.skills()[key].name, item=item.name)


class OfGuild(Owner):
    kind = "guild"

    def skills(self) -> Mapping[str, Skill]:
        return self.tower.annals.supports

    def put(self, skill: Skill, old: str | None) -> None:
        annals, key = self.tower.annals, learning.key_of(skill.name)
        if not old and len(annals.supports) >= MOST_SUPPORTS:
            raise Refusal("learning.too_many", most=MOST_SUPPORTS)
        for hero in self.tower.party.values():
            if (own := learning.named(figures.skills_of(self.content, hero), skill.name)) and own != old:
                raise Refusal("learning.has_that_name", name=hero.id, skill=skill.name)
        skill = replace(skill, of_guild=True, replaces="", learnt=True, sheet_row=None)
        annals.supports = learning.in_place_of(annals.supports, old, key, skill)
        for hero in self.tower.party.values():
            if old and old in hero.own and hero.own[old].of_guild:
                learning.put(hero, skill, old)
        shared_rows.spread(self.tower)

    def drop(self, key: str) -> None:
        del self.tower.annals.supports[key]
        shared_rows.spread(self.tower)


class OfItems(Owner):
    """Keeps one effect for all the items of each name. One that is held and has none shows a blank row."""

    kind = "item"

    def skills(self) -> Mapping[str, Skill]:
        listed = dict(self.tower.annals.item_uses)
        for item in self.tower.all_items:
            key = learning.key_of(item.name)
            if key not in listed and not learning.named(listed, item.name):
                listed[key] = self._as_it_comes(item)
        return listed

    def is_own(self, key: str) -> bool:
        return key in self.tower.annals.item_uses

    def read(self, row: SkillRow) -> Skill:
        """Read an item's row. Unless it says otherwise, it takes a minor action, on oneself or one ally."""
        usual = not row.timing or read_row(row).timing == "item"
        skill = super().read(
            replace(row, timing="マイナー" if usual else row.timing, target=row.target or "単体")
        )
        return replace(skill, target="ally") if skill.side == "any" and not row.target else skill

    def faults(self, skill: Skill) -> list[Phrase]:
        is_timely = skill.timing in (*ACTION_TIMINGS, *FREE_TIMINGS)
        return super().faults(skill) if is_timely else [phrase("learning.item_timing")]

    def put(self, skill: Skill, old: str | None) -> None:
        annals, key = self.tower.annals, learning.key_of(skill.name)
        if old and not same_name(self.skills()[old].name, skill.name):
            raise Refusal("learning.item_name")
        if old not in annals.item_uses and len(annals.item_uses) >= MOST_ITEM_USES:
            raise Refusal("learning.too_many", most=MOST_ITEM_USES)
        skill = replace(skill, of_guild=False, replaces="", learnt=True, sheet_row=None)
        annals.item_uses = learning.in_place_of(annals.item_uses, old, key, skill)
        shared_rows.spread(self.tower)

    def drop(self, key: str) -> None:
        if not self.is_own(key):
            raise Refusal("learning.item_as_it_came", item=self.skills()[key].name)
        name = self.tower.annals.item_uses.pop(key).name
        shared_rows.put_on_items(self.tower, name, self._in_the_content(name))

    def _as_it_comes(self, item: Item) -> Skill:
        if item.use:
            return replace(item.use, name=item.name, note=item.note or item.use.note)
        return replace(self.read(SkillRow(name=learning.key_of(item.name))), name=item.name)

    def _in_the_content(self, name: Name) -> Skill | None:
        return next((item.use for item in self.content.items.values() if same_name(item.name, name)), None)
