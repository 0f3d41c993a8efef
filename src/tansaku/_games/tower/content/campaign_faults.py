"""Checking the solo campaign's sections of a pack: the ids, deeds and rows that they name."""

from collections.abc import Collection, Iterator

from tansaku._engine.packs import Fault, Keys
from tansaku._formats.characters.sheets import is_reserved_name
from tansaku._games.tower.abilities.terms import ABILITIES, STATS
from tansaku._games.tower.content.campaign import Episode, Passage
from tansaku._games.tower.content.schema import Content
from tansaku._wording import fold, phrase, spellings

GROWING = (*STATS, "load", "hp", "mp", "fate")
_TOLD = ("brief", "scene", "outcome", "thanks", "ending")
_WITH_EFFECTS = ("scene", "outcome")


def _known(keys: Keys, section: str, known: Collection[str], *names: str | None) -> Iterator[Fault]:
    for name in names:
        if name and name not in known:
            yield Fault(keys, phrase("pack_fault.unknown_id", section=section, name=name), name, known)


def class_faults(content: Content) -> Iterator[Fault]:
    mains = [key for key, known in content.classes.items() if known.figures]
    for key, known in content.classes.items():
        yield from _known(("classes", key, "staple"), "lessons", content.lessons, known.staple)
        if known.figures and all(growth.name != known.name for growth in content.growth.values()):
            yield from _known(("classes", key), "growth", content.growth, key)
        for field, stats in (("support", known.support), ("rates", known.rates)):
            for stat in (stat for stat in stats if stat not in GROWING):
                yield Fault(("classes", key, field, stat), phrase("pack_fault.does_not_grow", key=stat))
        if known.figures and not set(known.figures.abilities) >= set(ABILITIES):
            yield Fault(
                ("classes", key, "figures", "abilities"), phrase("pack_fault.length", count=len(ABILITIES))
            )
    for key, lesson in content.lessons.items():
        yield from _known(("lessons", key, "of"), "classes", content.classes, lesson.of)
    taken: set[str] = set()
    for key, founder in content.founders.items():
        names = set(map(fold, spellings(founder.name)))
        if names & taken or any(map(is_reserved_name, names)):
            yield Fault(("founders", key, "name"), phrase("pack_fault.founder_name", name=founder.name))
        taken |= names
        yield from _known(("founders", key, "classes"), "classes", mains, founder.classes[0])
        yield from _known(("founders", key, "classes"), "classes", content.classes, founder.classes[1])
        yield from _known(("founders", key, "lessons"), "lessons", content.lessons, *founder.lessons)
        yield from _known(("founders", key, "voice"), "voices", content.voices, founder.voice)
        yield from _known(("founders", key, "items"), "items", content.items, *founder.items)
    for key, item in content.items.items():
        yield from _known(("items", key, "classes"), "classes", content.classes, *item.classes)
    for key, ware in content.wares.items():
        yield from _known(("wares", key, "classes"), "classes", content.classes, *ware.classes)
        yield from _known(("wares", key, "made_of"), "enemies", content.enemies, ware.made_of)
        yield from _known(("wares", key, "skill"), "skills", content.skills, ware.skill)


def passages(episode: Episode) -> Iterator[tuple[Keys, Passage]]:
    for part in _TOLD:
        yield from (((part, index), passage) for index, passage in enumerate(getattr(episode, part)))


def story_faults(content: Content) -> Iterator[Fault]:
    deeds = [option.id for one in content.episodes.values() if one.choice for option in one.choice.options]
    for key, episode in content.episodes.items():
        for at, passage in passages(episode):
            yield from _known(("episodes", key, *at), "episodes", deeds, passage.after, passage.unless)
            if passage.effects and at[0] not in _WITH_EFFECTS:
                yield Fault(
                    ("episodes", key, *at, "effects"), phrase("pack_fault.only_told", part=str(at[0]))
                )
