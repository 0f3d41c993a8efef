"""Reading an effect text into a draft, a sentence at a time. One that is not understood adds nothing."""

import re
from copy import deepcopy
from dataclasses import replace
from itertools import groupby
from typing import cast

from tansaku._games.tower.abilities.effects.base import Lasting
from tansaku._games.tower.abilities.effects.lessen import Lessen
from tansaku._games.tower.abilities.effects.stride import Stride
from tansaku._games.tower.abilities.formulas import ONE
from tansaku._games.tower.abilities.notation import blows, meanings, triggers
from tansaku._games.tower.abilities.notation.amounts import by_level
from tansaku._games.tower.abilities.notation.clauses import Clause, NotUnderstoodError, clauses_of, require
from tansaku._games.tower.abilities.notation.columns import Columns, limit_of
from tansaku._games.tower.abilities.notation.draft import Draft, Length, Span, Trigger
from tansaku._games.tower.abilities.notation.stats import kinds_of
from tansaku._games.tower.abilities.notation.words import ASIDES, Word, sentences_of
from tansaku._games.tower.abilities.terms import PASSIVE_TIMINGS, DamageType, Duration
from tansaku._wording import Refusal

_HEADINGS = ("heal", "lessen", "up", "down")
_TOWARDS = ("へ", "に対する")


def read_text(text: str, columns: Columns) -> Draft:
    draft = Draft(columns)
    for number, words in enumerate(sentences_of(text)):
        if unknown := _unknown(text, words):
            draft.unread += unknown
            continue
        trial = draft.copy()
        trial.sentence, trial.span = number, (words[0].start, words[-1].end)
        trial.who, trial.length, trial.is_a_price, trial.kinds = None, None, False, []
        try:
            _read_sentence(clauses_of(words), trial)
            draft = trial
        except (NotUnderstoodError, Refusal):  # a formula may grow too long
            draft.unread.append(trial.span)
    draft.unread += [(heading.start, heading.end) for heading in draft.headings]
    if draft.waiting:
        draft.unread.append(draft.waiting[1])
    return draft


def _unknown(text: str, words: list[Word]) -> list[Span]:
    """Return, between each pair of commas, from the first unknown word to the last."""
    pieces = [list(piece) for _, piece in groupby(words, lambda word: word.kind == "_COMMA")]
    unknown = [[word for word in piece if word.kind == "UNKNOWN"] for piece in pieces]
    return [_whole_words(text, found[0].start, found[-1].end) for found in unknown if found]


def _whole_words(text: str, start: int, end: int) -> Span:
    """Widen a span to the stems and endings that it cuts through."""
    stem = re.search("[一-龥]*[ぁ-ん]+$|[一-龥]+$", text[max(start - 12, 0) : start + 1])
    ending = re.match("[一-龥]*[ぁ-ん]*", text[end:])
    return start + 1 - len(stem[0]) if stem else start, end + (ending.end() if ending else 0)


def _read_sentence(clauses: list[Clause], draft: Draft) -> None:
    carried: Clause | None = None
    for place, part in enumerate(clauses):
        clause = carried.joined(part) if carried else part
        following = clauses[place + 1] if place + 1 < len(clauses) else None
        carried = clause if following and _goes_with(clause, following) else None
        if following and not carried and clause.kind == "fragment" and clause.has("AMOUNT") and clause.nouns:
            # HPを2D、MPを1D回復する
            shared = following.has("VERB", "heal", "up", "down")
            clause.words += (
                shared if clause.nouns[-1].stat not in ("", "damage") or not draft.could_attack else []
            )
        if not carried:
            require(draft.could_attack or not (following and _narrows(clause, following)))
            draft.span = clause.start, clause.end
            _read_clause(clause, draft)
            require(clause.is_spent)


def _narrows(clause: Clause, following: Clause) -> bool:
    """Return whether a clause only says which attacks the next is about: 毒を与える攻撃のダメージに+2."""
    verbs, noun = clause.has("VERB"), next(iter(following.nouns), None)
    if not (verbs and noun and noun.head and noun.said("ATTACK")):
        return False
    last, start = verbs[-1], noun.qualifiers[0].start
    return (last.text + last.particle).endswith("る") and last.end + len(last.particle) == start


def _goes_with(clause: Clause, following: Clause) -> bool:
    """Return whether a comma or a predicate only breaks off a clause: 命中、回避に+1, or +1Dの命中."""
    if clause.has("MARK", *ASIDES) or following.has("MARK", *ASIDES):
        return False
    if clause.kind == "fragment" and (until := clause.has("UNTIL")):  # シーン終了まで、…
        return not until[0].particle.startswith(")") and not following.has("LIMIT")
    if clause.kind == "statement":
        is_a_count = following.kind == "fragment" and len(following.words) == 1 and not following.nouns
        if (
            is_a_count
            and not following.statuses
            and (following.has("MARK", "all") or following.has("PIECES"))
        ):
            return True  # バステ回復(全て)
        is_bare = len(clause.words) == 1 and clause.has("SIGNED") and not clause.nouns
        if is_bare and following.nouns and not following.has("SIGNED"):
            return following.kind != "condition"
        # 敵が使用したスキルを打ち消す
        return bool(clause.has("USE") and following.has("MARK", "skill") and not clause.has("VERB"))
    if clause.kind != "fragment" or clause.has("LIMIT") or clause.has("TIMES"):
        return False
    if clause.statuses:
        return bool(following.statuses or following.has("VERB", "heal", "cure", "give"))
    if clause.has("AMOUNT"):
        return bool(following.has("VERB", "heal", "lessen", "revive") and not following.has("AMOUNT"))
    last = clause.nouns[-1] if clause.nouns else None
    if last and not last.head:
        return last.qualifiers[-1].particle.startswith(("の", "を", "は", "で", "に")) or (
            not last.said("ATTACK") and bool(last.said("THAT"))
        )
    if last and last.stat == "damage" and (last.said("TYPE") or last.said("ELEMENT")):
        is_listed = "taken" in last.said("WAY") and [noun.stat for noun in following.nouns] == ["damage"]
        return is_listed or bool(last.head and last.head.particle.startswith(("を", "に")))
    return bool(last or not clause.has("SPREAD") or clause.has("WHO"))


def _read_clause(clause: Clause, draft: Draft) -> None:
    if asides := clause.take("MARK", *ASIDES):
        _read_aside(asides[0].value, draft)
        return
    if clause.take("MARK", "not_self"):
        require(draft.columns.spread != "self")
        draft.columns.not_self = True
    if clause.take("MARK", "harmless"):
        draft.strike().is_harmless = True
        clause.take_nouns("")
    _read_who(clause, draft)
    limits = [limit for word in clause.take("LIMIT") if (limit := limit_of(word.value))]
    for limit in limits:
        same = [one for one in draft.columns.limits if one.per == limit.per]
        require(same in ([], [limit]))
        draft.columns.limits += [] if same else [limit]
    if any(limit.times == ONE for limit in draft.columns.limits) and not draft.attacks:  # 1回だけ
        clause.words = [one for one in clause.words if (one.kind, one.formula) != ("TIMES", ONE)]
    lengths = _read_length(clause, draft)
    if clause.kind == "condition" or _says_when(clause):
        draft.length = lengths or draft.length
        blows.read_spread(clause, draft)
        triggers.read_condition(clause, draft)
        return
    triggers.read_timing_words(clause, draft)
    clause.take("USE")
    _read_that(clause, draft)
    if lengths and clause.is_spent:
        _give_length(lengths, draft)
        return
    draft.length = lengths or draft.length
    before = len(draft.said)
    named = [noun for noun in clause.nouns if noun.said("ATTACK") not in ([], ["special"])]
    draft.kinds = kinds_of(named) if named and not draft.could_attack else draft.kinds
    blows.take_attack(clause, draft)
    blows.read_spread(clause, draft)
    if not clause.is_spent and not _is_heading(clause, draft) and not _is_scope(clause, draft):
        _fill_heading(clause, draft)
        meanings.read_statement(clause, draft)
    added = draft.said[before:]
    if added:
        draft.headings = [one for one in draft.headings if not meanings.fulfils(one, added[-1].effect)]
    if lengths and not any(isinstance(one.effect, Lasting) for one in added):
        require(lengths[0] == "process" and draft.attacks)
    if draft.waiting and (lasting := [one for one in added if isinstance(one.effect, Lasting)]):
        for one in lasting:
            one.length = one.length or draft.waiting[0]
        draft.length, draft.waiting = draft.length or draft.waiting[0], None


def _read_aside(aside: str, draft: Draft) -> None:
    columns = draft.columns
    match aside:
        case "price":
            draft.is_a_price = True
        case "standing":  # the skill itself takes the move
            require(
                columns.timing == "move" and not any(isinstance(one.effect, Stride) for one in draft.said)
            )
        case "counted" | "making":
            require(columns.timing in PASSIVE_TIMINGS)
            columns.is_counted |= aside == "counted"
        case _:
            draft.criticals = [*draft.criticals, (aside, draft.span)]


def _says_when(clause: Clause) -> bool:
    """Return whether it is 回避判定に使用する, which is a condition with no word for "when"."""
    is_plain = not (clause.has("VERB") or clause.has("SIGNED") or clause.has("MARK", "instead"))
    return bool(clause.has("USE") and is_plain and (clause.nouns or clause.has("TIMING")))


def _read_who(clause: Clause, draft: Draft) -> None:
    """Take whom a clause is about. One that names nobody goes on about whoever the last one was."""
    named = clause.take("WHO")
    for word in named:
        require(not word.particle.startswith("から"))
        # A formula's figures are its user's, so 対象の【精神】点 cannot be run.
        amounts = [one for one in clause.has("AMOUNT") if one.start == word.end + 1 and word.particle == "の"]
        require(
            word.value == "user" or not any(one.formula and one.formula.names - {"sl"} for one in amounts)
        )
    draft.towards = any(word.particle.startswith(_TOWARDS) for word in named)
    a_pc = "target" if draft.attacks or draft.columns.spread not in ("self", None) else "ally"
    sides = {a_pc if word.value == "pc" else word.value for word in named}
    if len(sides) > 1 and "target" in sides:
        sides.remove("target")
        is_listed = any(word.particle.startswith(("と", "・", "や", "および")) for word in named)
        require(not is_listed)
        if sides == {"user"} and not clause.has("SPREAD") and not clause.nouns:
            sides = {"target"}  # あなたは対象をかばう
    if sides == {"user", "ally"}:
        require(clause.has("VERB", "cover") or draft.columns.spread in ("engagement", "all"))
        sides = {"ally"}
    if sides == {"user", "enemy"}:
        require(clause.kind == "condition")
        sides = {"user"}
    require(len(sides) < 2)
    is_struck = draft.attacks and draft.who != "user" and not draft.trigger.event
    draft.who = sides.pop() if sides else None if is_struck or draft.after_condition else draft.who
    if draft.attacks and not named and (draft.is_a_price or clause.has("MARK", "instead")):
        draft.who = "user"
    draft.after_condition = clause.kind == "condition"


def _read_length(clause: Clause, draft: Draft) -> Length | None:
    words = clause.take("UNTIL")
    lasts = clause.take("VERB", "last")
    require(len(words) < 2 and (words or not lasts))
    if not words:
        return None
    word = words[0]
    if word.value == "always":
        require(draft.columns.timing in PASSIVE_TIMINGS)
        return None
    if word.value in ("rounds", "next_round"):
        rounds = by_level(word.formula, draft.columns.level) if word.formula else 2
        require(rounds and rounds > 0)
        return None, rounds
    return cast(Duration, word.value), None


def _give_length(length: Length, draft: Draft) -> None:
    """Give a duration that stands alone to the effects before it, or else to those that follow."""
    open_ = [one for one in draft.said if isinstance(one.effect, Lasting | Lessen) and not one.length]
    open_ = [one for one in open_ if one.sentence == draft.sentence] or open_
    if draft.attacks:  # an attack's own bonuses end with it
        open_ = [one for one in open_ if one.trigger.event or one.who or not one.is_of_an_attack] or open_
    for one in open_:
        one.length = length
    if not open_ and not any(one.length == length for one in draft.said):
        draft.waiting = length, draft.span


def _read_that(clause: Clause, draft: Draft) -> None:
    """Note その攻撃 and 次の攻撃. The engine keeps no bonus for a next roll beyond the main process."""
    said = {value for noun in clause.nouns for value in noun.said("THAT")}
    timing = draft.columns.timing
    if "next" in said:
        is_own = draft.columns.spread in ("self", None)
        is_soon = is_own and timing in (*triggers.BEFORE_THE_MAJOR, "initiative")
        require(is_soon or timing in ("before_check", "before_damage", "reaction"))
    if "against" in said:
        require(draft.attacks or timing in ("reaction", "before_check"))
        draft.who = "target" if draft.attacks else draft.who
    draft.this_roll = bool(said)
    clause.nouns = [one for one in clause.nouns if one.head or len(one.said("THAT")) < len(one.qualifiers)]


def _is_heading(clause: Clause, draft: Draft) -> bool:
    """Set aside HP回復を行なう or ダメージ軽減, whose amount a later clause must give."""
    has_amount = any(clause.has(kind) for kind in ("AMOUNT", "SIGNED", "PIECES", "MARK"))
    if has_amount or clause.statuses or not clause.has("VERB", *_HEADINGS):
        return False
    if not any(meanings.fulfils(clause, one.effect) for one in draft.said):
        draft.headings = [*draft.headings, deepcopy(clause)]
    lessens = clause.has("VERB", "lessen", "down")
    require(all(word.value in (*_HEADINGS, "do") for word in clause.take("VERB")))
    nouns = clause.take_nouns()
    require(not any(noun.said("ELEMENT") for noun in nouns))
    if lessens and len(types := {one for noun in nouns for one in noun.said("TYPE")}) == 1:
        draft.trigger = replace(draft.trigger, against=cast(DamageType, types.pop()))
    return True


def _fill_heading(clause: Clause, draft: Draft) -> None:
    """Join a bare amount to the heading before it: HP回復 3D."""
    is_bare = all(noun.stat == "healing" for noun in clause.nouns) and not clause.has("VERB", *_HEADINGS)
    if draft.headings and is_bare and (clause.has("AMOUNT") or clause.has("SIGNED")):
        heading = draft.headings[-1]
        clause.take("VERB", "become")
        clause.nouns, clause.words = deepcopy(heading.nouns), heading.words + clause.words
        draft.headings = draft.headings[:-1]


def _is_scope(clause: Clause, draft: Draft) -> bool:
    """Read a bare 白兵攻撃 in a skill that makes none, which says what the rest is about."""
    nouns = clause.nouns
    if clause.words or clause.statuses or any(noun.head or noun.said("ELEMENT") for noun in nouns):
        return False
    if draft.columns.timing == "major" or any(noun.said("TYPE") for noun in nouns):
        return False
    draft.trigger = Trigger(kinds=kinds_of(clause.take_nouns()), of_a_roll=True, sentence=draft.sentence)
    return True
