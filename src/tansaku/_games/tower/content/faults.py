"""Checking content as it is loaded: gaps, overlaps, unknown names, and whatever else would stop play."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import count

from tansaku._dice import Dice
from tansaku._engine.charts import range_faults, totals_of
from tansaku._engine.packs import Fault, Keys
from tansaku._games.tower.abilities.effects.summon import Summon
from tansaku._games.tower.abilities.flags import FlagSkill
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.abilities.terms import ABILITIES
from tansaku._games.tower.content import effects as fx
from tansaku._games.tower.content.campaign import Lesson
from tansaku._games.tower.content.campaign_faults import class_faults, passages, story_faults
from tansaku._games.tower.content.chains import endless_charts
from tansaku._games.tower.content.references import cannot_grow, unknown_ids
from tansaku._games.tower.content.schema import Content, Drop
from tansaku._wording import Refusal, fold, phrase, spellings

_NEEDED_CHARTS = ("area_count", "event")
_DRAWN_FROM = ("areas", "enemies", "treasures", "traps")  # a stratum's lists
_RULES_PROMPTS = ("fate", "reroll", "foe", "encounter", "pay", "direction", "chest", "reaction", "faces")
_FLAG_CHECKS = ("hit", "evade", "intrusion", "hide", "flee", "check", "resist", "find", "disarm", *ABILITIES)
_OCCASIONS = {
    "shop": ("greeting", "bought", "sold", "short", "nothing"),
    "tavern": ("greeting", "accepted", "paid", "abandoned", "send_off", "welcome_back", "carried_in"),
    "temple": ("greeting", "registered", "levelled"),
}

Faults = Iterator[Fault]


def faults_in(content: Content) -> list[Fault]:
    checks = (
        _charts,
        _strata,
        _enemies,
        _skills_and_items,
        _town,
        _goals,
        class_faults,
        story_faults,
        _campaign_effects,
    )
    faults = [fault for check in checks for fault in check(content)]
    return faults + [Fault(("charts", key), phrase("pack_fault.endless")) for key in endless_charts(content)]


def nested(effects: Iterable[fx.Effect]) -> Iterator[fx.Effect]:
    """Yield these effects, and all that they hold."""
    for effect in effects:
        yield effect
        if isinstance(effect, fx.Test):
            yield from nested((*effect.passed, *effect.failed, *effect.each_failure))
        elif isinstance(effect, fx.Choice):
            yield from nested(inner for branch in effect.options for inner in branch.effects)


def every_effect(content: Content) -> Iterator[fx.Effect]:
    for chart in content.charts.values():
        yield from nested(effect for row in chart.rows for effect in row.effects + row.supplement)
    for stratum in content.strata.values():
        yield from nested(effect for trap in stratum.traps for effect in trap.effects)


def _among(keys: Keys, word: str, known: Collection[str]) -> Faults:
    if word not in known:
        yield Fault(keys, phrase("pack_fault.not_one_of", value=word, known=list(known)), word, known)


def _filled(keys: Keys, owner: object, *fields: str) -> Faults:
    return (Fault((*keys, name), phrase("pack_fault.empty")) for name in fields if not getattr(owner, name))


def _for_a_check(keys: Keys, dice: Dice | None) -> Faults:
    if dice and dice.count and dice.sides != 6:
        yield Fault(keys, phrase("pack_fault.not_d6", dice=str(dice)))


def _charts(content: Content) -> Faults:
    yield from unknown_ids(content, ("charts",), "charts", *_NEEDED_CHARTS)
    for key, chart in content.charts.items():
        keys = ("charts", key)
        yield from unknown_ids(content, (*keys, "each_die_on"), "charts", chart.each_die_on)
        if not chart.each_die_on or chart.rows or key == "area_count":
            least, most = totals_of(chart.dice_in(1))[0], totals_of(chart.dice)[-1]
            yield from range_faults(chart.rows, min(least, most), most, (*keys, "rows"))
        if (other := content.charts.get(chart.each_die_on or "")) and not other.rows:
            yield Fault((*keys, "each_die_on"), phrase("pack_fault.no_rows", name=chart.each_die_on or ""))
        for index, row in enumerate(chart.rows):
            yield from _effects(content, (*keys, "rows", index), row, "effects", "supplement")


def _effects(content: Content, keys: Keys, owner: object, *fields: str) -> Faults:
    for field in fields:
        for index, effect in enumerate(getattr(owner, field)):
            yield from _effect(content, (*keys, field, index), effect)


def _effect(content: Content, keys: Keys, effect: fx.Effect) -> Faults:
    match effect:
        case fx.RollChart() | fx.Guardian():
            yield from unknown_ids(content, (*keys, "chart"), "charts", effect.chart)
        case fx.GiveItem():
            yield from unknown_ids(content, (*keys, "item"), "items", effect.item)
        case fx.Restore():
            yield from _filled(keys, effect, "pools")
        case fx.Test():
            yield from _filled(keys, effect, "abilities")
            yield from _effects(content, keys, effect, "passed", "failed", "each_failure")
        case fx.Choice():
            yield from _filled(keys, effect, "options")
            if effect.prompt in _RULES_PROMPTS:
                yield Fault((*keys, "prompt"), phrase("pack_fault.reserved", name=effect.prompt))
            taken = set()
            for index, branch in enumerate(effect.options):
                at = (*keys, "options", index)
                if fold(branch.id) in taken:
                    yield Fault((*at, "id"), phrase("pack_fault.id_twice", name=branch.id))
                taken.add(fold(branch.id))
                yield from _effects(content, at, branch, "effects")


def _campaign_effects(content: Content) -> Faults:
    for key, way in content.ways.items():
        yield from _effects(content, ("ways", key), way, "effects")
    for key, episode in content.episodes.items():
        if episode.choice:
            yield from _effect(content, ("episodes", key, "choice"), episode.choice)
        for at, passage in passages(episode):
            yield from _effects(content, ("episodes", key, *at), passage, "effects")


def _strata(content: Content) -> Faults:
    lacking = next(number for number in count(1) if number not in content.strata)
    if not content.strata or max(content.strata) > lacking:
        above = [str(number) for number in sorted(content.strata) if number > lacking]
        yield Fault(("strata", *above[:1]), phrase("pack_fault.stratum_skipped", name=str(lacking)))
    for number, stratum in content.strata.items():
        keys = ("strata", str(number))
        yield from _filled(keys, stratum, *_DRAWN_FROM)
        yield from unknown_ids(content, (*keys, "enemies"), "enemies", *stratum.enemies)
        yield from unknown_ids(content, (*keys, "boss"), "enemies", stratum.boss)
        yield from unknown_ids(content, (*keys, "foe"), "enemies", stratum.foe)
        yield from unknown_ids(content, (*keys, "chest"), "charts", stratum.chest)
        for role, key in (("boss", stratum.boss), ("foe", stratum.foe)):
            if key in content.enemies and content.enemies[key].level is None:
                yield Fault((*keys, role), phrase("pack_fault.master_level", name=key))
        for index, trap in enumerate(stratum.traps):
            yield from _effects(content, (*keys, "traps", index), trap, "effects")


def _drop_table(keys: Keys, rows: tuple[Drop, ...]) -> Iterable[Fault]:
    """Return a drop table's faults. It may start anywhere, and its last row takes all above."""
    return range_faults(rows, rows[0].span[0], rows[-1].span[1], keys) if rows else ()


def _enemies(content: Content) -> Faults:
    yield from unknown_ids(content, ("drops",), "drops", "plain")
    for key, rows in content.drops.items():
        yield from _among(("drops", key), key, ["plain"])
        yield from _drop_table(("drops", key), rows)
    for key, kind in content.enemies.items():
        keys = ("enemies", key)
        yield from unknown_ids(content, (*keys, "skills"), "skills", *kind.skills)
        yield from unknown_ids(content, (*keys, "always_drops"), "items", *kind.always_drops)
        yield from _drop_table((*keys, "drops"), kind.drops)
        if kind.figures:
            yield from _for_a_check((*keys, "figures", "hit"), kind.figures.hit)
            yield from _for_a_check((*keys, "figures", "evade"), kind.figures.evade)


def _every_skill(content: Content) -> Iterator[tuple[Keys, Skill]]:
    yield from ((("skills", key), skill) for key, skill in content.skills.items())
    yield from ((("items", key, "use"), item.use) for key, item in content.items.items() if item.use)
    for key, kind in content.enemies.items():
        yield from ((("enemies", key, "own", name), skill) for name, skill in kind.own.items())


def _skill(content: Content, keys: Keys, skill: Skill) -> Faults:
    for index, effect in enumerate(skill.effects):
        at = (*keys, "effects", index)
        if isinstance(effect, Summon):
            yield from unknown_ids(content, (*at, "enemy"), "enemies", effect.enemy)
        if fault := effect.fault(skill):
            yield Fault(at, fault)


def faults_in_flags(content: Content, keys: Keys, skill: FlagSkill) -> Faults:
    yield from unknown_ids(content, (*keys, "summon"), "enemies", skill.summon)
    yield from _for_a_check((*keys, "check_bonus"), skill.check_bonus)
    for check in skill.checks:
        yield from _among((*keys, "checks"), check, _FLAG_CHECKS)
    if skill.attacks and skill.target not in ("enemy", "engagement", "enemies"):
        yield Fault((*keys, "target"), phrase("pack_fault.attacks_a_friend"))
    needs = {"check": ("checks", "check_bonus"), "guard": ("reduce",), "follow": ("damage",)}
    for field in needs.get(skill.timing, ()):
        if not getattr(skill, field):
            yield Fault(keys, phrase("pack_fault.timing_needs", timing=skill.timing, key=field))


def declared_skills(content: Content) -> Faults:
    """Yield a warning for each row whose effect is not run."""
    for keys, skill in _every_skill(content):
        if skill.row and not skill.runs:
            cause = phrase("pack_fault.declared", name=skill.name)
            if skill.unread:
                cause = phrase("pack_fault.declared_at", name=skill.name, words=skill.unread[0])
            yield Fault((*keys, "row"), cause)
    for section, lessons in (("lessons", content.lessons), ("supports", content.supports)):
        for key, lesson in lessons.items():
            if not _runs(key, lesson):
                yield Fault((section, key, "row"), phrase("pack_fault.declared", name=lesson.name))


@lru_cache(maxsize=1024)
def _runs(key: str, lesson: Lesson) -> bool:
    try:
        return lesson.skill(key, 1, "").runs
    except Refusal:  # a row that is too long
        return False


def _skills_and_items(content: Content) -> Faults:
    for keys, skill in _every_skill(content):
        yield from _skill(content, keys, skill)
    for key, item in content.items.items():
        yield from unknown_ids(content, ("items", key, "skill"), "skills", item.skill)
    for key, growth in content.growth.items():
        yield from unknown_ids(content, ("growth", key, "skills"), "skills", *growth.skills.values())
        yield from cannot_grow(("growth", key, "rates"), growth.rates)


def _town(content: Content) -> Faults:
    for key, request in content.requests.items():
        keys, goal = ("requests", key), request.goal
        if request.stratum not in content.strata:
            cause = phrase("pack_fault.unknown_id", section="strata", name=str(request.stratum))
            yield Fault((*keys, "stratum"), cause)
        if sum(part is not None for part in (goal.reach, goal.bring, goal.beat)) > 1:
            yield Fault((*keys, "goal"), phrase("pack_fault.one_goal"))
    for key, keeper in content.keepers.items():
        yield from _among(("keepers", key), key, _OCCASIONS)
        for occasion in keeper.says if key in _OCCASIONS else ():
            yield from _among(("keepers", key, "says", occasion), occasion, _OCCASIONS[key])


def _goals(content: Content) -> Faults:
    """Yield the goals that name something unknown.

    A goal in both languages, as ours are, is left alone, since a pack may rename what it asks for.
    """
    kinds, strata = content.enemies.values(), content.strata.values()
    things = [item.name for item in content.items.values()]
    things += [drop.name for rows in (*content.drops.values(), *(k.drops for k in kinds)) for drop in rows]
    things += [name for one in strata for name in (*one.treasures, one.hp_herb, one.mp_herb)]
    for field, section, names in (("beat", "enemies", [k.name for k in kinds]), ("bring", "items", things)):
        known = {fold(text): text for name in names for text in spellings(name)}
        for key, request in content.requests.items():
            if isinstance(name := getattr(request.goal, field), str) and fold(name) not in known:
                cause = phrase("pack_fault.goal_unknown", section=section, name=name)
                yield Fault(("requests", key, "goal", field), cause, name, known.values())
