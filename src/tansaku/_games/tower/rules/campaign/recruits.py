"""Making a character from a main and a support class, and changing who is in the party (T39)."""

from msgspec.structs import asdict

from tansaku._games.tower.content.campaign import FIRST_LEVEL
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.campaign import lessons
from tansaku._games.tower.rules.fighters import Belongings, Hero, Party
from tansaku._games.tower.rules.state import TowerPlay
from tansaku._games.tower.rules.town import holdings, levelling
from tansaku._wording import Language, Text

FIRST_SKILLS = 3


def new_hero(content: Content, name: str, main: str, support: str, level: int = FIRST_LEVEL) -> Hero:
    """Make a character, who has yet to choose its first skills and one for each later level (T39)."""
    first, second = content.classes[main], content.classes[support]
    assert first.figures
    given = first.figures
    hero = Hero(
        **asdict(given),
        id=name,
        level=FIRST_LEVEL,
        max_hp=given.hp,
        max_mp=given.mp,
        max_fate=given.fate,
        ranged=given.damage_type == "magic",
        capacity=levelling.WEIGHT_A_STRENGTH * given.abilities.get("str", 0),
        classes=[first.name, second.name],
        asked="crucial",
    )
    for stat, by in second.support.items():
        levelling.raise_figure(hero, stat, by)
    if growth := levelling.growth_of(content, hero):
        levelling.grow_to(hero, levelling.with_lessons(content, hero, growth), max(level, FIRST_LEVEL))
    hero.lessons_due = FIRST_SKILLS + hero.level - FIRST_LEVEL
    if first.staple:
        lessons.grant(content, hero, first.staple)
    return hero


def founders(content: Content, language: Language) -> Party:
    """Return the ready-made party."""
    party = Party(heroes=[])
    for founder in content.founders.values():
        name = getattr(founder.name, language) if isinstance(founder.name, Text) else founder.name
        hero = new_hero(content, name, *founder.classes)
        for key in founder.lessons:
            lessons.grant(content, hero, key)
        hero.voice, hero.lessons_due = founder.voice, max(hero.lessons_due - len(founder.lessons), 0)
        party.heroes.append(hero)
        party.brought[name] = Belongings(founder.gold, [content.items[key] for key in founder.items])
    return party


def join(play: TowerPlay, hero: Hero, instead_of: Hero | None) -> None:
    """Add a character to the party: last, or in another's place and with that one's experience."""
    tower = play.state
    members = list(tower.party.values())
    members.insert(list(tower.party).index(instead_of.id) if instead_of else len(members), hero)
    tower.party = {member.id: member for member in members}
    if instead_of:
        hero.xp = instead_of.xp
        leave(play, instead_of)
    play.tell("recruit.joined", name=hero.id, main=hero.classes[0], support=hero.classes[1], level=hero.level)


def leave(play: TowerPlay, hero: Hero) -> None:
    """Have a character go, and leave all that it has to the party. A guild keeps it on its roster."""
    tower = play.state
    tower.items += [*hero.gear.values(), *hero.bag]
    tower.gold += hero.gold
    hero.gear, hero.bag, hero.gold = {}, [], 0
    holdings.write_back(play)
    del tower.party[hero.id]
    tower.annals.campaign.departed.append(hero.id)
    play.tell("recruit.waits" if holdings.shares_the_books(tower) else "recruit.left", name=hero.id)
    tower.delegated = [name for name in tower.delegated if name != hero.id]
    if tower.lookout == hero.id:
        tower.lookout = next(iter(tower.party))
