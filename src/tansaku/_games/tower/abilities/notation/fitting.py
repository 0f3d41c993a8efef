"""Whether an effect, as the engine would run it, keeps to the condition or the attack that it came with."""

from tansaku._games.tower.abilities.effects.attack import Attack
from tansaku._games.tower.abilities.effects.cancel import Cancel
from tansaku._games.tower.abilities.effects.convert import Convert
from tansaku._games.tower.abilities.effects.cover import Cover
from tansaku._games.tower.abilities.effects.drain import Drain
from tansaku._games.tower.abilities.effects.lessen import Lessen
from tansaku._games.tower.abilities.effects.modify import Modify
from tansaku._games.tower.abilities.effects.reroll import Reroll
from tansaku._games.tower.abilities.effects.sap import Sap
from tansaku._games.tower.abilities.effects.substitute import Substitute
from tansaku._games.tower.abilities.effects.taint import Taint
from tansaku._games.tower.abilities.effects.widen import Widen
from tansaku._games.tower.abilities.notation.columns import OF_A_ROLL, OF_DAMAGE, Columns
from tansaku._games.tower.abilities.notation.draft import Draft, Said
from tansaku._games.tower.abilities.terms import CHECK_STATS, DAMAGE_STATS, DEFENCE_STATS


def heeds_its_trigger(said: Said, draft: Draft, attack: Attack | None) -> bool:
    """Return whether the effect would happen only when the condition before it holds."""
    effect, trigger, timing = said.effect, said.trigger, draft.columns.timing
    match trigger.event:
        case "skill":
            return isinstance(effect, Cancel)
        case "falls":
            return timing == "downed"
        case "fails":
            return timing == "after_check" and isinstance(effect, Reroll | Modify)
        case "taken":
            if isinstance(effect, Modify) and (DEFENCE_STATS | {"evade", "reaction"}).issuperset(effect.to):
                is_then = timing in OF_A_ROLL or (not said.length and DEFENCE_STATS.issuperset(effect.to))
                return is_then and (not trigger.against or effect.to in (("pdef",), ("mdef",)))
            is_enforced = not trigger.against and timing in (*OF_DAMAGE, "reaction")
            return isinstance(effect, Lessen | Cover) or is_enforced
        case _ if attack:
            reached = _reached(attack, draft.columns)
            is_narrowed = isinstance(effect, Modify) and all(
                one.startswith(tuple(trigger.kinds)) for one in effect.to
            )
            is_its_kind = all(_is_surely(kind, attack, draft) for kind in trigger.kinds)
            return reached.issuperset(trigger.checks) and (is_narrowed or is_its_kind)
        case "damage":
            follows = timing == "after_damage" or (timing == "special" and isinstance(effect, Drain))
            return isinstance(effect, Taint) or (follows and not trigger.kinds)
        case "hit":
            adds_damage = isinstance(effect, Modify) and DAMAGE_STATS.issuperset(effect.to)
            return adds_damage or (timing in OF_DAMAGE and not trigger.kinds)
    return not trigger.of_a_roll or _is_of_that_roll(said, draft)


def _is_of_that_roll(said: Said, draft: Draft) -> bool:
    effect, trigger = said.effect, said.trigger
    if isinstance(effect, Taint | Convert | Widen) or (isinstance(effect, Sap) and said.who == "user"):
        return True
    stats = (
        effect.to
        if isinstance(effect, Modify)
        else effect.of
        if isinstance(effect, Reroll | Substitute)
        else ()
    )
    if not stats:
        return draft.columns.timing in OF_A_ROLL and not (trigger.kinds or trigger.checks)
    if trigger.checks and not trigger.kinds:
        return set(stats) <= set(trigger.checks) or {*stats, *trigger.checks} <= {"evade", "reaction"}
    if trigger.kinds:
        return all(stat.startswith(tuple(trigger.kinds)) or stat == "attack" for stat in stats)
    is_rolled = (CHECK_STATS | DAMAGE_STATS | {"taken"}).issuperset(stats)
    return is_rolled or draft.columns.timing in OF_A_ROLL


def fits_its_attack(bonus: Modify, attack: Attack, columns: Columns) -> bool:
    """Return whether a bonus would reach the rolls of the skill's own attack."""
    return _reached(attack, columns).issuperset(bonus.to) and (
        attack.hurts or DAMAGE_STATS.isdisjoint(bonus.to)
    )


def _is_surely(kind: str, attack: Attack, draft: Draft) -> bool:
    by_range = {None: "", True: "ranged", False: "melee"}[draft.columns.ranged]
    return kind == attack.kind or (attack.kind == "weapon" and kind == by_range)


def _reached(attack: Attack, columns: Columns) -> set[str]:
    reached = {"hit", "any_check", str(columns.check), f"{columns.check}_check"}
    if attack.kind == "weapon":
        kinds = ["weapon", *["melee"] * (not columns.ranged), *["ranged"] * (columns.ranged is not False)]
        reached |= {"attack", *(f"{kind}_{roll}" for kind in kinds for roll in ("hit", "damage"))}
    elif attack.kind == "magic":
        reached |= {"magic", "magic_hit", "magic_damage"}
    return reached | {"damage", f"{attack.element}_damage"}
