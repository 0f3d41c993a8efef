"""Asking who answers a moment: reactions, and what is chosen after a hit (R30, R31)."""

from collections.abc import Sequence
from contextvars import ContextVar

from tansaku._engine.prompts import Option, Prompt
from tansaku._engine.seats import GM_ONLY
from tansaku._games.rounds.abilities.powers import Power
from tansaku._games.rounds.content.terms import CONDITIONS
from tansaku._games.rounds.rules import costs, offers, repertoire
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.occasions import Occasion, Offer
from tansaku._games.rounds.rules.possessions import EVERY_POWER, LEGENDARY, Order
from tansaku._games.rounds.rules.secrets import is_secret, knows, only, witnesses
from tansaku._games.rounds.rules.state import RoundsPlay, Scene
from tansaku._wording import Atom, Phrase, phrase

SKIP = "skip"
_DEEPEST = 12  # answers within answers
_UNDER_WAY: ContextVar[tuple[tuple[str, str], ...]] = ContextVar("answers", default=())
_GRAVE = frozenset((*CONDITIONS, "death", *(f"level-{level}" for level in range(3, 10))))  # to fail against


def offer(play: RoundsPlay, occasion: Occasion, *, to_others: bool = True) -> Occasion:
    """Let each creature answer an occasion, its subject first, and return it as they have left it.

    R30: a reaction is offered when its trigger comes, and only where it could matter.
    """
    subject = occasion.subject
    for owner in [
        subject,
        *(one for one in play.state.creatures.values() if to_others and one is not subject),
    ]:
        if offers.has_any(owner, occasion):
            while not occasion.stopped and (chosen := _next_answer(play, owner, occasion)):
                _carry_out(play, chosen, occasion)
                if chosen.power.action == "legendary":  # one at a time (R32)
                    break
    return occasion


def order_for(owner: Creature, power: Power) -> Order:
    """Return the standing order that covers a power."""
    keys = [power.key, *([LEGENDARY] if power.action == "legendary" else []), EVERY_POWER]
    return next((owner.orders[key] for key in keys if key in owner.orders), "ask")


def _carry_out(play: RoundsPlay, chosen: Offer, occasion: Occasion) -> None:
    # Using a power makes moments of its own, so the two modules are halves of one recursion.
    from tansaku._games.rounds.rules.using.casting import answer

    occasion.answered.add((chosen.owner.id, chosen.power.key))
    under_way, key = _UNDER_WAY.get(), (chosen.owner.id, chosen.power.key)
    if key in under_way or len(under_way) >= _DEEPEST:  # a pack's powers could answer each other for ever
        return
    token = _UNDER_WAY.set((*under_way, key))
    try:
        answer(play, chosen, occasion)
    finally:
        _UNDER_WAY.reset(token)


def _next_answer(play: RoundsPlay, owner: Creature, occasion: Occasion) -> Offer | None:
    scene = play.state

    def open_offers() -> list[Offer]:
        found = offers.offers(scene, owner, occasion)
        return [one for one in found if one.power.automatic or order_for(owner, one.power) != "never"]

    def ordered() -> list[Offer]:
        return [
            one for one in open_offers() if one.power.automatic or order_for(owner, one.power) == "always"
        ]

    def make_prompt() -> Prompt | None:
        # An order may be given while the prompt waits, and then settles it.
        return None if ordered() else _prompt(scene, owner, open_offers(), occasion)

    if not (found := open_offers()):
        return None
    if is_secret(scene, owner):
        # A pause for the GM would betray it. So it guards itself, and does nothing that would show.
        unasked = ordered() or [one for one in found if _only_guards(one)]
        return _aimed(unasked[0], ()) if unasked else None
    for answer in () if play.interrupting else play.ask(make_prompt).values():
        return next((_aimed(one, answer.extras) for one in open_offers() if one.id == answer.option), None)
    return next((_aimed(one, ()) for one in ordered()), None)


def _only_guards(one: Offer) -> bool:
    return one.targets == [one.owner] and not one.power.area and one.power.action != "legendary"


def word_for(owner: Creature, target: Creature) -> str:
    """Return the id of a target among a prompt's extras. A player knows a monster only by its letter."""
    return (target.letter or "?") if owner.is_player and not target.is_player else target.id


def _aimed(one: Offer, named: Sequence[str]) -> Offer:
    if one.to_choose:
        picked = [target for target in one.targets if word_for(one.owner, target) in named]
        awake = sorted(one.targets, key=lambda target: not target.conscious)
        one.targets = picked[: one.power.targets] or awake[:1]
    return one


def _prompt(scene: Scene, owner: Creature, found: list[Offer], occasion: Occasion) -> Prompt | None:
    if not found:
        return None
    involved = [one for one in (occasion.subject, occasion.other) if one]
    known = [one for one in involved if not owner.is_player or knows(owner, one)]
    names = [one.label if one in known else phrase("moment.someone") for one in involved]
    roll, is_hit = occasion.roll, occasion.moment == "hits"
    figures = {
        "total": roll.total if roll else 0,
        "target": (roll.target or 0) if roll else 0,
        "damage": occasion.numbers.get("damage", 0),
    }
    text = Phrase(
        f"moment.{occasion.moment}",
        {"name": names[0], "other": names[-1], "power": occasion.about, **figures},
    )
    targets = {word_for(owner, one): one for offered in found if offered.to_choose for one in offered.targets}
    skip = Option(SKIP, phrase("moment.skip"))
    return Prompt(
        id="on_hit" if is_hit else "reaction",
        text=phrase("moment.ask", what=text, name=owner.label),
        who=[owner.id],
        titles={owner.id: owner.label},
        options=[*map(_option, sorted(found, key=lambda one: costs.takes_slot(one.power))), skip],
        extras={owner.id: [Option(word, one.label) for word, one in targets.items()]} if targets else {},
        aimed=bool(targets),
        default=SKIP if is_hit else None,
        facts={
            "moment": occasion.moment,
            "subject": occasion.subject.id,
            "other": occasion.other.id if occasion.other else "",
            "critical": int("critical" in occasion.tags),
            "grave": int(not _GRAVE.isdisjoint(occasion.tags)),
            "trusted": int(all(order_for(owner, one.power) == "auto" for one in found)),
            **occasion.numbers,
            **figures,
        },
        audience=GM_ONLY if not owner.is_player else witnesses(scene, *known) if known else only(owner),
    )


def _option(one: Offer) -> Option:
    power, owner = one.power, one.owner
    label: Atom = power.name
    if one.id != power.key:
        label = phrase("cast.at_level", power=power.name, level=power.values.slot)
    detail: Atom | None = None
    if costs.takes_slot(power):
        slot = power.values.slot
        detail = phrase("moment.slot", level=slot, left=costs.slots_left(owner)[slot])
    elif power.resource:
        resource, left = costs.resource_name(owner, power.resource), costs.uses_left(owner, power)
        cost = costs.price(owner, power)
        users = {other.key for other in repertoire.powers(owner) if other.resource == power.resource}
        if cost == 1 and users <= {power.key}:
            detail = phrase("moment.own_uses", left=left)
        else:
            detail = phrase("moment.uses", resource=resource, cost=cost, left=left)
    takes = tuple((word_for(owner, target),) for target in one.targets) if one.to_choose else ()
    return Option(one.id, label, detail, takes=takes)
