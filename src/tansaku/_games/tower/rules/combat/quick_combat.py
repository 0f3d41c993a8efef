"""Quick combat (T15, T16): paying HP and MP instead of fighting."""

import heapq

from tansaku._engine.events import Mark
from tansaku._engine.prompts import Option, Prompt, options
from tansaku._games.tower.abilities.costs import end_period
from tansaku._games.tower.abilities.terms import MP_WORTH
from tansaku._games.tower.content.effects import Intrusion
from tansaku._games.tower.rules.campaign import talk
from tansaku._games.tower.rules.combat.identification import may_try, try_together, unidentified
from tansaku._games.tower.rules.fighters import Hero
from tansaku._games.tower.rules.loot import collect_spoils
from tansaku._games.tower.rules.state import Combat, Offer, Tower, TowerPlay
from tansaku._wording import Atom, phrase


def worth(offers: dict[str, Offer]) -> int:
    return sum([offer.hp + MP_WORTH * offer.mp for offer in offers.values()])


def most_from(hero: Hero) -> Offer:
    """Return the most that a character can pay. T15: everyone keeps 1 HP."""
    return Offer(max(hero.hp - 1, 0), hero.mp)


def means(tower: Tower) -> int:
    return worth({name: most_from(hero) for name, hero in tower.party.items()})


def intrusion_after(tower: Tower, value: int) -> int:
    """Return the rise after quick combat.

    T16: a combat value above the party's total level raises the intrusion value.
    """
    levels = tower.total_level
    return value // levels if value > levels else 0


def check_after(tower: Tower, value: int) -> Intrusion | None:
    """Return the check after quick combat: one check, from which there is no hiding (T12, T16).

    With `quick_check=over`, only after a rise.
    """
    rise = intrusion_after(tower, value)
    return (
        Intrusion(by=rise, check=True, can_hide=False)
        if rise or tower.rules.quick_check == "always"
        else None
    )


def fair_split(tower: Tower, value: int) -> dict[str, Offer]:
    """Share out a combat value.

    Each point comes from whichever HP or MP would then have the greatest share left.
    """
    offers = {name: Offer() for name in tower.party}
    pools = []  # the share that would be left, negated; a tie's order; each point's share; points to give
    for place, hero in enumerate(tower.party.values()):
        most = most_from(hero)
        for pool, now, full, spare in (
            ("hp", hero.hp, hero.max_hp, most.hp),
            ("mp", hero.mp, hero.max_mp, most.mp),
        ):
            if spare:
                pools.append(
                    (-(now - 1) / max(full, 1), place, pool, 1 / max(full, 1), spare, offers[hero.id])
                )
    heapq.heapify(pools)
    while value > 0 and pools:
        share, place, pool, step, spare, offer = heapq.heappop(pools)
        if pool == "mp":
            offer.mp, value = offer.mp + 1, value - MP_WORTH
        else:
            offer.hp, value = offer.hp + 1, value - 1
        if spare > 1:
            heapq.heappush(pools, (share + step, place, pool, step, spare - 1, offer))
    if value < 0 and (payer := next((offer for offer in offers.values() if offer.hp), None)):
        payer.hp -= 1  # the last MP paid one point over
    return {name: offer for name, offer in offers.items() if offer.hp or offer.mp}


def agree_on_payment(play: TowerPlay, combat: Combat) -> dict[str, Offer] | None:
    """Ask for the payment that the party settles on, or None if it fights (T15). One that cannot pay must."""
    tower = play.state

    def can_pay() -> bool:
        return bool(combat.enemies) and means(tower) >= combat.value

    def encounter_prompt() -> Prompt | None:
        rise = intrusion_after(tower, combat.value)
        cost = (
            phrase("quick.cost_and_rise", value=combat.value, rise=rise)
            if rise
            else phrase("quick.cost", value=combat.value)
        )
        offered = [Option("quick", phrase("encounter_option.quick"), cost), *options("encounter", "fight")]
        if any(may_try(tower, enemy) for enemy in unidentified(tower)):
            offered.append(
                Option("identify", phrase("encounter_option.identify"), phrase("identifying.everyone"))
            )
        text = phrase("quick.ask", value=combat.value)
        return (
            Prompt(id="encounter", text=text, who=list(tower.party), options=offered) if can_pay() else None
        )

    if talk.is_untold(tower, "quick") and can_pay():
        talk.teach(play, "quick")
    while (course := play.choose(encounter_prompt)) == "identify":
        try_together(play)
    if course == "quick":
        combat.stage = "paying"
        choice = play.choose(lambda: _payment_prompt(play, combat) if can_pay() else None)
        if choice in ("confirm", "suggest"):
            return combat.offers if choice == "confirm" else fair_split(tower, combat.value)
    if combat.enemies and not can_pay():
        play.tell("quick.cannot_pay", value=combat.value, means=means(tower))
    return None


def settle_quickly(play: TowerPlay, combat: Combat, payment: dict[str, Offer]) -> None:
    """Settle a quick combat. T16: the party pays and collects first, and then the check follows."""
    tower = play.state
    for name, offer in payment.items():
        tower.party[name].hp -= offer.hp
        tower.party[name].mp -= offer.mp
    if play.is_watched:
        play.tell("quick.paid", shares=_shares(payment), value=combat.value)
    tower.combat = None
    end_period(tower.party.values(), "fight")
    collect_spoils(play, list(combat.enemies.values()))
    if check := check_after(tower, combat.value):
        tower.schedule([check], Mark("T16", "sheet"))


def _shares(offers: dict[str, Offer]) -> list[Atom]:
    return [
        f"{name} " + " ".join(f"{pool}{paid}" for pool, paid in (("HP", offer.hp), ("MP", offer.mp)) if paid)
        for name, offer in offers.items()
        if offer.hp or offer.mp
    ]


def _payment_prompt(play: TowerPlay, combat: Combat) -> Prompt:
    """Ask to settle the offers. T15 lets a party pay more than the value, so any excess is shown."""
    tower = play.state
    for name, offer in combat.offers.items():  # an override may have made an offer impossible
        most = most_from(tower.party[name])
        offer.hp, offer.mp = offer.hp * (offer.hp <= most.hp), offer.mp * (offer.mp <= most.mp)
    total = worth(combat.offers)
    short = combat.value - total
    blocked = phrase("quick.short", short=short) if short > 0 else None
    shares = _shares(combat.offers)
    suggested = _shares(fair_split(tower, combat.value)) if play.is_watched else []
    return Prompt(
        id="pay",
        text=phrase("quick.ask_payment", value=combat.value, short=short)
        if short >= 0
        else phrase("quick.ask_overpayment", value=combat.value, total=total, over=-short),
        who=list(tower.party),
        options=[
            Option(
                "confirm",
                phrase("pay_option.confirm"),
                phrase("quick.shares", shares=shares) if shares else None,
                blocked=blocked,
            ),
            Option(
                "suggest",
                phrase("pay_option.suggest"),
                phrase("quick.shares", shares=suggested),
            ),
            *options("pay", "fight"),
        ],
        default="confirm" if not blocked else None if shares else "suggest",
        notes=[phrase("quick.how", example=next(iter(tower.party)))],
    )
