"""Which figures a clause's nouns name: 白兵攻撃の命中判定とダメージ is `melee_hit` and `melee_damage`."""

from typing import cast

from tansaku._games.tower.abilities.notation.clauses import Noun, require
from tansaku._games.tower.abilities.notation.draft import Trigger
from tansaku._games.tower.abilities.terms import ABILITIES, CHECK_STATS, Stat

_KINDS = {"weapon": "weapon", "melee": "melee", "ranged": "ranged", "magic": "magic", "spell": "magic"}
_DEFENCES = {"physical": "pdef", "magic": "mdef"}


def kinds_of(nouns: list[Noun]) -> list[str]:
    """List the kinds of attack that nouns name. 魔法 alone is a spell."""
    said = [kind for noun in nouns for kind in noun.said("ATTACK") if kind != "any"]
    said += ["magic" for noun in nouns if not noun.head and noun.said("TYPE") == ["magic"]]
    require("special" not in said)
    return list(dict.fromkeys(_KINDS[kind] for kind in said))


def stats_of(nouns: list[Noun], trigger: Trigger) -> list[Stat]:
    """List the figures that nouns name. A kind of attack narrows the later nouns too, as a trigger's does."""
    named = [noun for noun in nouns if noun.stat != "result"] or nouns
    stats: list[str] = []
    kinds, pending = trigger.kinds, []
    for place, noun in enumerate(named):
        pending.append(noun)
        if not noun.head and place < len(named) - 1:
            continue
        whole = Noun([word for one in pending for word in one.qualifiers], noun.head)
        kinds, pending = kinds_of([whole]) or kinds, []
        is_listed_check = noun.stat in ABILITIES and named[-1].stat.endswith("_check")
        stats += [f"{noun.stat}_check"] if is_listed_check else _stats(whole, kinds, trigger)
    if len(stats) > 1 and named[-1].stat == "any_check" and not named[-1].qualifiers:
        stats = [stat for stat in stats if stat != "any_check"]  # 命中と回避の判定
    return cast(list[Stat], list(dict.fromkeys(stats)))


def _stats(noun: Noun, kinds: list[str], trigger: Trigger) -> list[str]:
    stat, types, elements = noun.stat, noun.said("TYPE"), noun.said("ELEMENT")
    if stat == "damage":
        return _damage(noun, kinds)
    require(not elements and not noun.said("WAY"))
    if stat == "defence" or (stat in _DEFENCES.values() and types):  # 物理・魔法防御力
        require("piercing" not in types and not kinds_of([noun]))
        return [_DEFENCES[one] for one in types] + [stat] * (stat != "defence") or ["pdef", "mdef"]
    if types == ["magic"] and stat == "hit":
        return ["magic_hit"]
    require(not types)
    if not stat:
        require(noun.said("ATTACK") == ["spell"])
        return ["magic"]
    if stat in ("any_check", "result"):
        if trigger.checks and not noun.said("ATTACK"):
            return list(trigger.checks)
        stat = "hit" if noun.said("ATTACK") or kinds else "any_check"
    if stat == "hit":
        return [f"{kind}_hit" for kind in kinds] or ["hit"]
    if stat == "attack":
        require("magic" not in kinds)
        return [f"{kind}_damage" for kind in kinds if kind != "weapon"] or ["attack"]
    # The engine cannot tell what kind of attack an evasion answers.
    require(not kinds_of([noun]) or (stat == "magic" and kinds == ["magic"]))
    require(not noun.said("ATTACK") or stat in CHECK_STATS or (noun.said("THAT") and "def" in stat))
    require(stat not in ("hp", "mp", "fate"))
    return stat.split("+")


def _damage(noun: Noun, kinds: list[str]) -> list[str]:
    types, elements = noun.said("TYPE"), noun.said("ELEMENT")
    require(set(types) <= {"magic"})
    if elements:
        require(set(kinds) <= {"magic"})
        return [f"{element}_damage" for element in elements]
    if types:
        require(set(kinds) <= {"magic"})
        return ["magic_damage"]
    return [f"{kind}_damage" for kind in kinds] or ["damage"]
