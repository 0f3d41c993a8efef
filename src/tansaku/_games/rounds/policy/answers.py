"""The built-in player's answers: whether a reaction or a choice after a hit is worth its cost (R30)."""

from tansaku._engine.answering import Choose
from tansaku._engine.prompts import Option, Prompt
from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.policy import plans, tactics, thrift
from tansaku._games.rounds.policy.worth import Appraisal
from tansaku._games.rounds.rules import costs, repertoire
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.moments import SKIP, word_for
from tansaku._games.rounds.rules.state import Scene
from tansaku._games.rounds.rules.using import areas

_WORTH_GUARDING = 4  # damage


def answer(scene: Scene, prompt: Prompt) -> Choose:
    """Answer the prompt of a moment."""
    me, facts = scene.creatures[prompt.who[0]], prompt.facts
    weigh = Appraisal(scene, me, tactics.foes_of(scene, me))
    offered = [(option, _power_of(me, option)) for option in prompt.options if option.id != SKIP]
    if not (offered := [(option, power) for option, power in offered if thrift.may_spend(me, power)]):
        return Choose(SKIP)
    first = Choose(offered[0][0].id)
    match facts["moment"]:
        case "casting":
            level = int(facts["other_slot"])
            sure = next((Choose(option.id) for option, power in offered if power.values.slot >= level), first)
            return sure if level >= 2 else Choose(SKIP)
        case "fails" if not me.is_player:
            return first if facts["grave"] or me.hp * 3 < me.max_hp else Choose(SKIP)
        case "would_take":
            return first if int(facts["damage"]) >= min(_WORTH_GUARDING, me.hp) else Choose(SKIP)
        case "hits" | "damaged" | "attacked" | "attacks" | "turn_end" | "kills":
            weighed = [_weighed(weigh, prompt, option, power) for option, power in offered]
            worth, choice = max(weighed, key=lambda pair: pair[0])
            return choice if worth > 0 else Choose(SKIP)
    return first


def _power_of(me: Creature, option: Option) -> Power:
    powers = {power.key: power for power in repertoire.powers(me) if power.triggers}
    if option.id in powers:
        return costs.prepared(me, powers[option.id])
    key, _, level = option.id.rpartition("-")
    return costs.prepared(me, powers[key], int(level))


def _weighed(weigh: Appraisal, prompt: Prompt, option: Option, power: Power) -> tuple[float, Choose]:
    scene, me, facts = weigh.scene, weigh.me, prompt.facts
    # Legendary actions come back each round, so what counts is the most for each one spent.
    is_legendary = power.action == "legendary"
    if power.area:
        worth, extras = (
            plans.worth_with(weigh, power, areas.caught(scene, me, power, None)),
            tuple[str, ...](),
        )
    elif option.takes:
        named = [one for one in weigh.foes if (word_for(me, one),) in option.takes]
        worth, target = max(((weigh.on(power, one), word_for(me, one)) for one in named), default=(0, ""))
        extras = (target,)
    elif power.hostile and (other := scene.creatures.get(str(facts["other"] or facts["subject"]))):
        worth, extras = weigh.on(power, other) * (2 if facts["critical"] else 1), ()
        worth = (
            min(worth, max(other.hp - 2 * int(facts.get("least", 0)), 0))
            if facts["moment"] == "hits"
            else worth
        )
    else:
        return weigh.on(power, me) + (0.1 if is_legendary or not weigh.cost(power) else -0.1), Choose(
            option.id
        )
    worth = worth / costs.price(me, power) if is_legendary else worth - 2 * weigh.cost(power)
    return worth, Choose(option.id, extras=extras)
