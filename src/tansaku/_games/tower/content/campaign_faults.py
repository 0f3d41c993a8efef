"""Checking the solo campaign's sections of a pack: the ids, deeds and rows that they name."""

from collections.abc import Iterator

from tansaku._engine.packs import Fault, Keys
from tansaku._formats.characters.sheets import is_reserved_name
from tansaku._games.tower.abilities.terms import ABILITIES
from tansaku._games.tower.content.campaign import Episode, Passage
from tansaku._games.tower.content.references import cannot_grow, unknown_ids
from tansaku._games.tower.content.schema import Content
from tansaku._wording import fold, phrase, spellings

_TOLD = ("brief", "scene", "outcome", "thanks", "ending")
_WITH_EFFECTS = ("scene", "outcome")


def class_faults(content: Content) -> Iterator[Fault]:
    mains = [key for key, known in content.classes.items() if known.figures]
    for key, known in content.classes.items():
        yield from unknown_ids(content, ("classes", key, "staple"), "lessons", known.staple)
        if known.figures and all(growth.name != known.name for growth in content.growth.values()):
            yield from unknown_ids(content, ("classes", key), "growth", key)
        yield from cannot_grow(("classes", key, "support"), known.support)
        yield from cannot_grow(("classes", key, "rates"), known.rates)
        if known.figures and not set(known.figures.abilities) >= set(ABILITIES):
            yield Fault(
                ("classes", key, "figures", "abilities"), phrase("pack_fault.length", count=len(ABILITIES))
            )
    for key, lesson in content.lessons.items():
        yield from unknown_ids(content, ("lessons", key, "of"), "classes", lesson.of)
    taken: set[str] = set()
    for key, founder in content.founders.items():
        names = set(map(fold, spellings(founder.name)))
        if names & taken or any(map(is_reserved_name, names)):
            yield Fault(("founders", key, "name"), phrase("pack_fault.founder_name", name=founder.name))
        taken |= names
        yield from unknown_ids(
            content, ("founders", key, "classes"), "classes", founder.classes[0], among=mains
        )
        yield from unknown_ids(content, ("founders", key, "classes"), "classes", founder.classes[1])
        yield from unknown_ids(content, ("founders", key, "lessons"), "lessons", *founder.lessons)
        yield from unknown_ids(content, ("founders", key, "voice"), "voices", founder.voice or None)
        yield from unknown_ids(content, ("founders", key, "items"), "items", *founder.items)
    for key, item in content.items.items():
        yield from unknown_ids(content, ("items", key, "classes"), "classes", *item.classes)
    for key, ware in content.wares.items():
        yield from unknown_ids(content, ("wares", key, "classes"), "classes", *ware.classes)
        yield from unknown_ids(content, ("wares", key, "made_of"), "enemies", ware.made_of)
        yield from unknown_ids(content, ("wares", key, "skill"), "skills", ware.skill)


def passages(episode: Episode) -> Iterator[tuple[Keys, Passage]]:
    for part in _TOLD:
        yield from (((part, index), passage) for index, passage in enumerate(getattr(episode, part)))


def story_faults(content: Content) -> Iterator[Fault]:
    deeds = [option.id for one in content.episodes.values() if one.choice for option in one.choice.options]
    for key, episode in content.episodes.items():
        for at, passage in passages(episode):
            yield from unknown_ids(
                content, ("episodes", key, *at), "episodes", passage.after, passage.unless, among=deeds
            )
            if passage.effects and at[0] not in _WITH_EFFECTS:
                yield Fault(
                    ("episodes", key, *at, "effects"), phrase("pack_fault.only_told", part=str(at[0]))
                )
