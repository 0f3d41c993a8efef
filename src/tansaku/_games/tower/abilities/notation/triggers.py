"""Conditions in effect text. Those that restate a timing or name a trigger are read, and no others."""

from dataclasses import replace
from typing import cast

from tansaku._games.tower.abilities.notation.clauses import Clause, Noun, require
from tansaku._games.tower.abilities.notation.draft import Draft, Event, Trigger
from tansaku._games.tower.abilities.notation.stats import kinds_of, stats_of
from tansaku._games.tower.abilities.notation.words import Word
from tansaku._games.tower.abilities.terms import (
    CHECK_STATS,
    FREE_TIMINGS,
    PASSIVE_TIMINGS,
    DamageType,
    Timing,
)

BEFORE_THE_MAJOR: tuple[Timing, ...] = ("move", "minor", *FREE_TIMINGS)
_EVENTS: dict[str, Event] = {
    "hits": "hit",
    "gets_through": "damage",
    "is_attacked": "taken",
    "take": "taken",
    "fails": "fails",
    "falls": "falls",
}


def read_timing_words(clause: Clause, draft: Draft) -> bool:
    """Take the timings that a clause names, which must be the skill's own or the major action it leads to."""
    columns, named = draft.columns, clause.take("TIMING")
    for word in named:
        if columns.timing == "special" and word.value not in ("major", "free") and clause.has("USE"):
            columns.timing = cast(Timing, word.value)
        leads_to_it = word.value == "major" and columns.timing in BEFORE_THE_MAJOR
        require(
            leads_to_it
            or word.value == columns.timing
            or (columns.timing in FREE_TIMINGS and word.value == "free")
        )
    return bool(named)


def read_condition(clause: Clause, draft: Draft) -> None:
    timed = read_timing_words(clause, draft)
    is_of_the_target = draft.who in ("target", "enemy") or any(one.text == "た" for one in clause.has("WHEN"))
    if draft.attacks and draft.columns.timing == "major" and is_of_the_target and clause.has("VERB", "take"):
        require(draft.who != "user")  # ダメージを受けた対象 is one to whom the attack has dealt some
        clause.words.append(replace(clause.take("VERB", "take")[0], value="give"))
    if any(word.text == "で" for word in clause.has("WHEN")) and not (
        clause.has("VERB") or clause.has("MARK")
    ):
        clause.words.append(Word("MARK", "any", clause.start, clause.end))  # ダメージで[放心]
    whens = {word.value for word in clause.take("WHEN")}
    uses = clause.take("USE")
    if clause.take("MARK", "half"):
        _below_half(draft, is_of_use=bool(uses))
        return
    if not (clause.nouns or clause.has("VERB") or clause.has("MARK", "skill", "fallen", "any")):
        require(timed or uses)  # メジャーアクションと同時に使用する, or 使用時
        return
    nouns = clause.take_nouns()
    clause.take("MARK", "either", "all", "dice")
    trigger = Trigger(who=draft.who, sentence=draft.sentence, span=draft.span, restates=bool(uses))
    trigger.event = _event(clause, nouns, whens, draft)
    _name_the_roll(trigger, nouns, draft)
    if trigger.event in ("hit", "damage", "fails"):  # these add to what an earlier condition said
        trigger = replace(
            trigger, kinds=trigger.kinds or draft.trigger.kinds, checks=trigger.checks or draft.trigger.checks
        )
    _place(trigger, nouns, whens, draft)
    draft.trigger = trigger


def _below_half(draft: Draft, *, is_of_use: bool) -> None:
    """Make it a condition of the whole skill, which it is only if nothing comes before it."""
    columns = draft.columns
    is_first = not (draft.said or draft.blow or columns.is_weapon_attack)
    is_the_users = draft.who == "user" or (draft.who is None and (is_of_use or columns.spread == "self"))
    require((is_first or is_of_use) and is_the_users and columns.timing not in PASSIVE_TIMINGS)
    columns.below_half = True


def _event(clause: Clause, nouns: list[Noun], whens: set[str], draft: Draft) -> Event | None:
    stats = {noun.stat for noun in nouns}
    ways = {way for noun in nouns for way in noun.said("WAY")}
    any_at_all = clause.take("MARK", "any")
    if clause.take("MARK", "skill"):
        return "skill"
    if clause.take("MARK", "fallen"):
        return "falls"
    verbs = [word for word in clause.take("VERB") if word.value != "do"]
    require(len(verbs) < 2)
    if not verbs:
        if "taken" in ways or (draft.towards and draft.who in ("user", "ally")):
            return "taken"
        return "damage" if any_at_all or ("dealt" in ways and "before" not in whens) else None
    verb = verbs[0]
    if verb.value == "give":
        require("damage" in stats or any_at_all)
        is_done = any_at_all or verb.particle.startswith("た") or whens & {"if", "after"}
        return "damage" if is_done else None
    if verb.value in ("lose", "down") and any_at_all:  # HPを1点でも失わせた
        require(stats - {""} == {"hp"} and draft.attacks and draft.who != "user")
        return "damage"
    if verb.value == "succeeds":
        require(
            stats <= {"", "hit", "any_check", draft.columns.check} and (draft.attacks or draft.columns.check)
        )
        return "hit" if draft.attacks else None
    require(verb.value in _EVENTS)
    if verb.value == "hits" and draft.towards and draft.who in ("user", "ally"):
        return "taken"
    return _EVENTS[verb.value]


def _name_the_roll(trigger: Trigger, nouns: list[Noun], draft: Draft) -> None:
    types = [one for noun in nouns if noun.head for one in noun.said("TYPE")]
    require(not any(noun.said("ELEMENT") for noun in nouns))
    trigger.kinds = kinds_of(nouns)
    trigger.of_spells = any("spell" in noun.said("ATTACK") for noun in nouns)
    if trigger.event == "taken":
        # The engine tells what type of damage is taken, and not what kind of attack deals it.
        require(not trigger.kinds and len(types) < 2)
        trigger.against = cast(DamageType, types[0]) if types else None
    else:
        require(not types)
    checks = [noun for noun in nouns if noun.stat not in ("", "damage", "hp")]
    if checks:
        stats = stats_of(checks, Trigger(kinds=trigger.kinds))
        require(CHECK_STATS.issuperset(stats))
        trigger.checks = [stat for stat in stats if stat != "any_check"]
    is_its_own = draft.attacks or (trigger.checks in ([], [draft.columns.check]) and draft.columns.check)
    trigger.of_a_roll = bool(nouns) and not is_its_own


def _place(trigger: Trigger, nouns: list[Noun], whens: set[str], draft: Draft) -> None:
    """Give a skill of 効果参照 the timing that its text names."""
    columns = draft.columns
    of_damage = trigger.event == "damage" or any(noun.stat == "damage" for noun in nouns)
    names_the_roll = any(noun.head and noun.head.text.endswith(("ロール", "dr")) for noun in nouns)
    if columns.timing not in FREE_TIMINGS or draft.attacks:
        return
    if trigger.event == "falls":
        columns.timing = "downed"
    elif trigger.event == "fails" or ("after" in whens and not of_damage and any(one.head for one in nouns)):
        columns.timing = "after_check" if trigger.event != "hit" else columns.timing
    elif of_damage and ("after" in whens or (trigger.event == "taken" and not names_the_roll)):
        columns.timing = "after_damage"
    elif trigger.restates and "before" in whens and any(noun.head for noun in nouns):
        columns.timing = "before_damage" if of_damage else "before_check"
