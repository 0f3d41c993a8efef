"""When the built-in player plays, what it does between rounds, and its answers to prompts."""

from msgspec.structs import replace

from tansaku._engine.answering import Choose
from tansaku._engine.moves import Move
from tansaku._engine.prompts import Prompt
from tansaku._engine.rule_set import Autopilot
from tansaku._games.rounds.abilities.powers import Apply, Power
from tansaku._games.rounds.commands import legal
from tansaku._games.rounds.commands.lighting import Douse
from tansaku._games.rounds.commands.moving import Search
from tansaku._games.rounds.commands.pacing import EndTurn, Rest, SpendHitDice, StartRound
from tansaku._games.rounds.content.schema import Content
from tansaku._games.rounds.policy import answers, lights, tactics, thrift
from tansaku._games.rounds.rules import figures
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.facts import Facts
from tansaku._games.rounds.rules.light import flames
from tansaku._games.rounds.rules.secrets import is_secret
from tansaku._games.rounds.rules.state import Scene
from tansaku._games.rounds.rules.time import budget, clock
from tansaku._wording import phrase

_WAKING_MINUTES = 16 * 60
_A_DAYS_WARD = 8 * 60 * 60  # seconds


def takes_over(scene: Scene, who: str) -> bool:
    """Return whether the built-in player runs this creature unasked.

    R5: a pause for the GM would betray an undiscovered monster, so `hidden_turns` can do without it.
    """
    creature, rules = scene.creatures[who], scene.rules
    if creature.dead and creature is scene.actor:  # a script from before these switches ends that turn itself
        return rules.enemy_turns == "auto" or rules.opening == "declared"
    return _lies_in_wait(scene, creature) or (rules.hidden_turns == "auto" and is_secret(scene, creature))


def _foes_known(scene: Scene) -> frozenset[str]:
    return frozenset(monster.id for monster in scene.threats if not is_secret(scene, monster))


def _lies_in_wait(scene: Scene, monster: Creature) -> bool:
    """Return whether a monster lies in wait.

    It stays where the GM put it, until either side notices the other.
    """
    return scene.rules.hidden_turns == "wait" and is_secret(scene, monster) and not monster.discovered


def next_move(scene: Scene, _content: Content) -> Move:
    if scene.turn and scene.actor:
        if _lies_in_wait(scene, scene.actor):
            has_looked = scene.rules.auto_search == "on" or "search" in scene.turn.done
            return Search() if scene.actor.able and not has_looked else EndTurn()
        return tactics.take_turn(scene, scene.turn, scene.actor)
    living = [hero for hero in scene.party if not hero.dead]
    unsettled = any(one.presence == "fled" or one.dying for one in scene.creatures.values())
    if scene.fighting or unsettled or not living:
        return _set_out(scene, living)
    if tending := _cast_between_rounds(scene, living):
        return tending
    for hero in living:
        if (
            scene.resting
            and clock.can_spend_hit_die(hero)
            and hero.max_hp - hero.hp >= min(hero.hit_dice[0].sides, hero.max_hp) / 2
        ):
            return SpendHitDice(hero.id)
    hurt = [hero for hero in living if hero.hp * 5 < hero.max_hp * 3]
    wants_rest = hurt or scene.minutes >= _WAKING_MINUTES
    if wants_rest and (bearer := next((hero for hero in living if flames.minutes_left(hero)), None)):
        return Douse(bearer.id)  # a rest would burn it away
    if hurt and all(hero.hit_dice_left for hero in hurt) and scene.short_rests < clock.SHORT_RESTS_A_DAY:
        return Rest(long=False)
    return Rest(long=True) if wants_rest else _set_out(scene, living)


def _set_out(scene: Scene, living: list[Creature]) -> Move:
    """Start a round, once the party has the light that it needs: between rounds, lighting is free."""
    for hero in sorted(living, key=lambda one: not flames.fuel(one, "torch")):
        if hero.able and (move := lights.tend_light(scene, budget.new_turn(hero), hero)):
            return move
    return StartRound()


def _cast_between_rounds(scene: Scene, living: list[Creature]) -> Move | None:
    """Bring round one who is down with a listed cure, or put on a ward that lasts the day."""
    for hero in (one for one in living if one.able and (one.spells or one.traits)):
        for power in thrift.usable_powers(budget.new_turn(hero), hero):
            for move in legal.uses_of(scene, hero, power) if power.id and not power.hostile else ():
                target = scene.creatures[move.targets[0]] if move.targets else None
                if target and (
                    (tactics.heals(power) and not target.hp and figures.can(target, "healed"))
                    or _wards(hero, power, target)
                ):
                    return replace(move, who=hero.id)
    return None


def _wards(hero: Creature, power: Power, target: Creature) -> bool:
    if target is not hero or power.concentration or (power.seconds or 0) < _A_DAYS_WARD:
        return False
    facts = Facts(hero, hero)
    return any(
        (modifier.on, modifier.how) == ("ac", "base")
        and modifier.by is not None
        and modifier.by.number(facts.lookup(power.values)) > figures.armour_class(hero)
        and facts.meet((*effect.when, *modifier.when))
        and all(own.id != power.key for own in hero.statuses)
        for effect in power.effects
        if isinstance(effect, Apply)
        for modifier in effect.status.modifiers
    )


def answer(scene: Scene, _content: Content, prompt: Prompt, who: str) -> Choose:
    """Answer a prompt. It spares only a captive, and makes every opportunity attack."""
    if "moment" in prompt.facts:
        return answers.answer(scene, prompt)
    if prompt.id == "knockout":
        return Choose("knockout" if scene.captive_of(scene.creatures[prompt.who[0]]) else "kill")
    return Choose(prompt.options_for(who)[0].id)


AUTOPILOT = Autopilot[Scene, Content](
    move=next_move,
    label=lambda _: phrase("action.auto"),
    answer=answer,
    is_trusted=lambda _scene, prompt, _who: bool(prompt.facts.get("trusted")),
    takes_over=takes_over,
    foes_known=_foes_known,
    spans={
        "turn": lambda scene: scene.turn and (scene.round, scene.turn.who),
        "round": lambda scene: scene.turn and scene.round,
    },
)
