"""Carrying a power's effects out on its targets (R18, R20, R29)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from tansaku._engine.events import Mark
from tansaku._games.rounds.abilities.formulas import Formula
from tansaku._games.rounds.abilities.modifiers import Modifier
from tansaku._games.rounds.abilities.powers import (
    AnyEffect,
    Apply,
    Chance,
    Damage,
    Grapple,
    Heal,
    Pool,
    Save,
    Status,
    Strike,
    walk,
)
from tansaku._games.rounds.content.terms import DamageType
from tansaku._games.rounds.rules import costs, d20, moments
from tansaku._games.rounds.rules.combat import attacks, defences, health
from tansaku._games.rounds.rules.creatures import WHILE_HELD, Creature
from tansaku._games.rounds.rules.facts import Facts
from tansaku._games.rounds.rules.occasions import Occasion
from tansaku._games.rounds.rules.secrets import tell_of, witnesses
from tansaku._games.rounds.rules.using import amounts, areas, changes
from tansaku._games.rounds.rules.using.attack_rolls import roll_attack
from tansaku._games.rounds.rules.using.uses import Use
from tansaku._wording import Text

_PERSONAL = ("dealt", "drained", "margin", "amount")
_DRAINED = Status(
    id="drained",
    name=Text("最大HP減少", "Drained"),
    modifiers=(Modifier(on="max_hp", how="subtract", by=Formula.parse("stacks")),),
    rest="long",
)


@dataclass
class _Blow:
    """Gathers what one use does to one target. All its damage lands together, and then the rest follows."""

    use: Use
    target: Creature
    tags: frozenset[str] = frozenset()  # of the attack roll
    wounds: dict[DamageType | None, int] = field(default_factory=dict)
    draining: list[DamageType | None] = field(default_factory=list)
    later: list[tuple[Use, AnyEffect, int]] = field(default_factory=list)  # each with its save's margin
    touched: bool = False
    sparing: bool = False


def perform(use: Use, targets: Sequence[Creature]) -> None:
    """Carry a power out on its targets. R29: with no attack roll, one damage roll serves all."""
    if use.power.attack is not None:
        for target in targets:
            if _still_stands(use, target):
                strike(use, target)
        return
    _roll_for_all(use, targets)
    pools = [effect for effect in use.effects if isinstance(effect, Pool)]
    for pool in pools:
        _spend_pool(use, pool, targets)
    rest = [effect for effect in use.effects if not isinstance(effect, Pool)]
    if rest:
        (_land_at_once if use.power.area else _land_in_turn)(use, targets, rest)


def _land_at_once(use: Use, targets: Sequence[Creature], effects: Sequence[AnyEffect]) -> None:
    """Let everyone save before anyone is hurt, so that a Bless which the blow breaks still helps them all."""
    blows = [_gathered(use, target, effects) for target in targets if _can_be_reached(use, target)]
    for blow in blows:
        if _can_be_reached(use, blow.target):
            _settle(blow)


def _land_in_turn(use: Use, targets: Sequence[Creature], effects: Sequence[AnyEffect]) -> None:
    stopped: dict[str, bool] = {}
    for target in targets:
        if target.id not in stopped:
            stopped[target.id] = _is_stopped(use, target)
        if not stopped[target.id] and _can_be_reached(use, target):
            land(use, target, effects)


def _can_be_reached(use: Use, target: Creature) -> bool:
    return target.here and (not target.dead or use.power.aims_at == "dead" or target is use.user)


def _still_stands(use: Use, target: Creature) -> bool:
    """Return whether an attack goes on. An answer, or the GM at a prompt, may have taken either away."""
    return use.user.able and target.here and not target.dead


def _is_stopped(use: Use, target: Creature) -> bool:
    power = use.power
    if not power.hostile or power.automatic or any(isinstance(one, Strike) for one in use.effects):
        return False
    occasion = moments.offer(
        use.play, Occasion("targeted", target, use.user, use.tags(target), about=power.name)
    )
    if occasion.stopped:
        tell_of(use.play, "status.no_effect", target)
    return occasion.stopped


def _main_damage(use: Use, facts: Facts) -> Damage | None:
    damages = (
        effect for effect in walk(use.effects) if isinstance(effect, Damage) and effect.whom == "target"
    )
    return next((one for one in damages if one.roll == "damage" and use.holds(one.when, facts)), None)


def _roll_for_all(use: Use, targets: Sequence[Creature]) -> None:
    """Make the rolls that serve every target. An empty area has them too, so that they tell nothing."""
    scene, user = use.play.state, use.user
    to = witnesses(scene, user) if use.power.area else witnesses(scene, user, *targets)
    facts = use.facts(user if use.power.area or not targets else targets[0])
    chanced = [
        inner for effect in walk(use.effects) if isinstance(effect, Chance) for inner in walk([effect])
    ]
    for place, effect in enumerate(walk(use.effects)):
        if (
            place in use.rolled
            or any(effect is one for one in chanced)
            or not isinstance(effect, Damage | Heal | Pool)
        ):
            continue
        if isinstance(effect, Pool):
            use.rolled[place] = use.play.roll("pool", use.dice(effect.amount, facts), user, to=to)
        elif not _is_shared(effect) or not use.holds(effect.when, facts):
            continue
        elif isinstance(effect, Heal):
            use.rolled[place] = amounts.roll_healing(use, effect, facts, to)
        else:
            main = effect is _main_damage(use, facts)
            use.rolled[place] = amounts.roll_damage(use, effect, facts, to, main=main)


def _is_shared(effect: Damage | Heal) -> bool:
    own = effect.temporary if isinstance(effect, Heal) else effect.roll == "poison"
    personal = any(name.startswith("other_") or name in _PERSONAL for name in effect.amount.names)
    return not (own or personal)


def _spend_pool(use: Use, pool: Pool, targets: Sequence[Creature]) -> None:
    place = use.place_of(pool)
    assert place is not None
    brought = [changes.bound(use, effect.status) for effect in pool.effects if isinstance(effect, Apply)]
    for target in sorted(targets, key=lambda one: one.hp):
        fits = target.conscious and all(health.can_suffer(use.play.state, target, one) for one in brought)
        if fits and use.holds(pool.when, use.facts(target)) and target.hp <= use.rolled[place]:
            use.rolled[place] -= target.hp
            land(use, target, pool.effects)
        elif not target.dead:
            tell_of(use.play, "status.no_effect", target)


def strike(use: Use, target: Creature) -> None:
    """Make one attack, and deal its damage with all that is added on a hit. R18: a hit forces the save."""
    play, attacker = use.play, use.user
    if not (verdict := roll_attack(use, target)) or not _still_stands(use, target):
        return
    blow = _Blow(use, target, verdict.tags)
    if verdict.hit:
        least = {"least": _least_damage(use, target, verdict.tags)}
        hit = moments.offer(
            play, Occasion("hits", attacker, target, verdict.tags, least, about=use.power.name)
        )
        if not _still_stands(use, target):
            return
        _gather(blow, use, use.effects)
        for power, status in hit.riders:
            _gather(blow, Use(play, attacker, power, occasion=hit, status=status), power.effects)
    elif grazing := _on_a_success(use.effects, nested=False):
        play.tell("cast.grazed", to=use.audience(target), power=use.power.name)
        _gather(blow, use, grazing, halved=True)
    _finish(blow)
    moments.offer(play, Occasion("attacks", attacker, target, verdict.tags))
    moments.offer(play, Occasion("attacked", target, attacker, verdict.tags, about=use.power.name))


def _least_damage(use: Use, target: Creature, tags: frozenset[str]) -> int:
    facts = use.facts(target, tags)
    if not (main := _main_damage(use, facts)):
        return 0
    dice = amounts.dice_of(use, main, facts, main=True)
    return defences.after_resistance(target, dice.count + dice.bonus, main.type, tags) - target.temp_hp


def land(use: Use, target: Creature, effects: Iterable[AnyEffect], *, held: bool = False) -> None:
    """Carry some effects out on one creature."""
    _settle(_gathered(use, target, effects), held=held)


def _gathered(use: Use, target: Creature, effects: Iterable[AnyEffect]) -> _Blow:
    blow = _Blow(use, target)
    _gather(blow, use, effects)
    return blow


def _settle(blow: _Blow, *, held: bool = False) -> None:
    """Finish a blow that had no attack roll, and say so if nothing came of it."""
    power = blow.use.power
    _finish(blow, held=held)
    if not blow.touched and not (power.automatic or power.zone or power.narrated or held):
        tell_of(blow.use.play, "status.no_effect", blow.target)


def _on_a_success(effects: Iterable[AnyEffect], *, nested: bool = True) -> list[AnyEffect]:
    return [one for one in (walk(effects) if nested else effects) if isinstance(one, Damage) and one.half]


def _gather(
    blow: _Blow, use: Use, effects: Iterable[AnyEffect], *, halved: bool = False, margin: int | None = None
) -> None:
    """Roll the saves and the damage among some effects, and queue the rest."""
    for effect in effects:
        # What hangs on a save is not doubled by a critical hit (R18).
        tags = blow.tags if margin is None else blow.tags - {"critical"}
        facts = use.facts(blow.target, tags, margin=margin or 0)
        if not isinstance(effect, Damage | Save | Chance) or effect.whom == "user":
            blow.later.append((use, effect, margin or 0))
        elif use.holds(effect.when, facts):
            blow.touched = True
            if isinstance(effect, Damage):
                _add_damage(blow, use, effect, facts, halved=halved)
            elif isinstance(effect, Save):
                _follow_save(blow, use, effect, facts)
            else:
                _gather(blow, use, _branch(use, effect, facts), margin=margin)


def _add_damage(blow: _Blow, use: Use, effect: Damage, facts: Facts, *, halved: bool) -> None:
    to, place = use.audience(blow.target), use.place_of(effect)
    main = use is blow.use and effect is _main_damage(use, facts)
    if effect.roll == "poison":
        facts.tags = [tag for tag in facts.tags if tag != "critical"]
    amount = (
        use.rolled[place] if place in use.rolled else amounts.roll_damage(use, effect, facts, to, main=main)
    )
    kind = effect.type or next(iter(blow.wounds), None)
    parts = [
        (amount, kind),
        *(amounts.additions(use, facts, kind, to) if main and not use.power.area else ()),
    ]
    if amount > 0 and (short := 1 - sum(part for part, _ in parts)) > 0:
        parts.append((short, kind))  # dice that are taken off a blow leave at least 1
    weakened = main and facts.active("damage", "half")
    for part, part_kind in parts:
        part //= 2 ** (halved + bool(weakened))
        blow.wounds[part_kind] = blow.wounds.get(part_kind, 0) + part
    blow.sparing |= effect.spares
    if effect.drains:
        blow.draining.append(kind)


def _follow_save(blow: _Blow, use: Use, effect: Save, facts: Facts) -> None:
    play, target, power = use.play, blow.target, use.power
    dice = use.dice(effect.dc, facts) if effect.dc else None
    dc = dice.bonus if dice else power.dc
    if dice and dice.count:
        dc = play.roll("check", dice, use.user, to=use.audience(target), note=power.name)
    leanings = [
        when is not None and use.holds(when, facts) for when in (effect.advantage, effect.disadvantage)
    ]
    advantage, tags = leanings[0] - leanings[1], use.tags(target) - {"attack"}
    source = (
        play.state.creatures.get(use.status.source or "") if use.status and target is use.user else use.user
    )
    if target.id in use.spared:
        tell_of(play, "d20.sure", target, ability=d20.name_of(effect.ability))
        margin = 0
    elif effect.skills:
        roll = d20.check(
            play, "check", target, max(effect.skills, key=target.modifier), dc=dc, advantage=advantage
        )
        margin = 0 if roll.success else max(dc - roll.total, 1)
    else:
        cover = areas.cover_on_save(play.state, use.user, power, use.aim, target, effect.ability)
        mark = Mark("R18", "sheet") if power.weapon and effect.ability == "con" else None
        if use.status and target is use.user:  # it is against whatever left the status
            tags |= {*use.status.conditions, *use.status.tags}
        margin = d20.save(
            play,
            target,
            effect.ability,
            dc,
            tags=tags,
            source=source,
            cover=cover,
            advantage=advantage,
            mark=mark,
        )
    halves = _on_a_success(effect.fail, nested=False)
    evades = halves and Facts(target, use.user, [*tags, effect.ability], play.state).active("taken", "evade")
    if margin:
        _gather(blow, use, halves if evades else (), halved=True, margin=margin)
        _gather(blow, use, [one for one in effect.fail if not (evades and one in halves)], margin=margin)
    else:
        _gather(blow, use, () if evades else halves, halved=True, margin=0)
        _gather(blow, use, effect.success, margin=0)


def _branch(use: Use, effect: Chance, facts: Facts, *, first: bool = True) -> tuple[AnyEffect, ...]:
    assert facts.other
    to = use.audience(facts.other)
    total = use.play.roll(
        "chance", use.dice(effect.dice, facts), use.roller(facts.other), to=to, note=use.power.name
    )
    branch = next((one for one in effect.branches if total <= one.upto), None)
    if branch and branch.again and not first:
        return _branch(use, effect, facts, first=False)
    if branch and branch.name:
        use.play.tell("cast.branch", to=to, name=facts.other.label, result=branch.name)
    if not branch:
        return ()
    more = [one for _ in range(branch.again) for one in _branch(use, effect, facts, first=False)]
    return (*branch.effects, *more)


def _finish(blow: _Blow, *, held: bool = False) -> None:
    use, target, dealt, drained = blow.use, blow.target, 0, 0
    play, tags = use.play, blow.tags or use.tags(target) - {"attack"}
    if blow.wounds:
        wounds = [(amount, kind) for kind, amount in blow.wounds.items()]
        by = None if target is use.user else use.user
        dealt = health.hurt(play, target, wounds, by=by, tags=tags, sparing=blow.sparing)
        drained = sum(
            defences.after_resistance(target, blow.wounds[kind], kind, tags) for kind in blow.draining
        )
        if drained and not target.dead:
            _drain(use, target, drained)
    for own, effect, margin in blow.later:
        facts = own.facts(target, blow.tags, dealt=dealt, drained=drained, margin=margin)
        whom = own.user if effect.whom == "user" else target
        is_there = not whom.dead or own.power.aims_at == "dead"
        if is_there and own.holds(effect.when, facts):
            blow.touched = True
            _follow(own, effect, whom, facts, held=held)


def _drain(use: Use, target: Creature, amount: int) -> None:
    so_far = sum(status.stacks for status in target.statuses if status.id == _DRAINED.id)
    if amount >= target.max_hp:
        health.die(use.play, target)
    else:
        health.afflict(use.play, target, replace(_DRAINED, stacks=so_far + amount))


def _follow(use: Use, effect: AnyEffect, target: Creature, facts: Facts, *, held: bool) -> None:
    match effect:
        case Damage() | Save() | Chance():  # on the user
            land(use, target, [replace(effect, whom="target", when=())])
        case Pool():
            pass  # only a power's own is spent, by `perform`
        case Grapple():
            _seize(use, effect, target)
        case Strike():
            if power := attacks.striking_with(use.play.state, use.user, effect, target):
                power = costs.prepared(use.user, power)
                costs.pay(use.user, power)
                perform(Use(use.play, use.user, power, advantage=use.advantage, plain=effect.plain), [target])
        case _:
            changes.make(use, effect, target, facts, held=held)


def _seize(use: Use, effect: Grapple, target: Creature) -> None:
    """Take hold of a target. R32: a monster's own grapple has a DC to escape."""
    if defences.is_immune(target, WHILE_HELD.id, WHILE_HELD) or target.held_by not in (None, use.user.id):
        tell_of(use.play, "status.no_effect", target)
    elif use.user.able and target is not use.user:
        if not target.held_by:
            tell_of(use.play, "capture.grappled", use.user, target)
        target.held_by, target.escape_dc = use.user.id, effect.dc
        land(use, target, effect.effects, held=True)
