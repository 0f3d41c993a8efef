"""Whether any class, skill or item of the solo campaign is always or never the best.

    uv run python benchmarks/campaign_balance.py [CAMPAIGNS]

The cautious player runs parties whose classes and first skills are drawn at random. A class is judged by how
its parties fare. A skill or an item is judged at each choice that it is part of, by that player's weighing.
"""

import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from random import Random
from statistics import fmean, stdev

from tansaku._games.tower.commands.exploring import Next
from tansaku._games.tower.commands.recruiting import Train
from tansaku._games.tower.commands.venturing import Sponsor
from tansaku._games.tower.game import GAME
from tansaku._games.tower.policy import reckoning
from tansaku._games.tower.rules.campaign import forks, lessons, recruits, services, wares
from tansaku._games.tower.rules.happenings import Happening, SkillUsed
from tansaku._games.tower.rules.town import shop
from tansaku._games.tower.studies.campaigns import Campaign
from tansaku._tables.opening import TableOptions, prepare

CONTENT = GAME.built_in_content()
WARES = {ware.name: key for key, ware in CONTENT.wares.items()}


def random_party(tower, rng):
    mains = [key for key, known in CONTENT.classes.items() if known.figures]
    drawn = [(name, rng.choice(mains), rng.choice(list(CONTENT.classes))) for name in tower.party]
    tower.party = {name: recruits.new_hero(CONTENT, name, main, support) for name, main, support in drawn}
    for hero in tower.party.values():
        while hero.lessons_due:
            lessons.grant(CONTENT, hero, rng.choice(lessons.on_offer(CONTENT, hero)))
            hero.lessons_due -= 1
    return Counter(role for _, main, support in drawn for role in (f"main {main}", f"support {support}"))


class Watched(Campaign):
    """Counts each choice: what could have been taken, and what was."""

    def __init__(self, *given):
        super().__init__(*given)
        self.offered, self.taken, self.wanting = Counter(), Counter(), []
        self.steps, self.areas = [], Counter()

    def take(self, move):
        tower = self.state
        match move:
            case Train():
                self.note("skill", lessons.on_offer(CONTENT, tower.party[move.who]), move.key)
            case Next() if not tower.in_town:
                self.steps.append(len(forks.open_forks(tower)) == 2)
            case Sponsor():
                self.note("support", services.supports_on_sale(tower, CONTENT), move.key)
        was_in_town = tower.in_town
        super().take(move)
        if was_in_town and not tower.in_town:
            self.wanting.append(self.wants_more())
            self.rank_gear()

    def notify(self, happening):
        super().notify(happening)
        if happening is Happening.AREA_ENTERED and not self.state.on_boss_floor:
            self.areas[self.state.stratum] += 1

    def repeats(self):
        """Return how many areas came after their stratum's rooms had all been described."""
        rooms = {number: len(one.areas + CONTENT.rooms[number]) for number, one in CONTENT.strata.items()}
        return sum(max(count - rooms[number], 0) for number, count in self.areas.items())

    def note(self, kind, offered, taken):
        self.offered.update((kind, key) for key in offered)
        self.taken[kind, taken] += 1

    def rank_gear(self):
        """Note, for each character and slot, the best of the campaign's gear on sale, whatever it costs.

        The class gear of the stratum below is left out, since it is there only as the cheaper choice.
        """
        tower = self.state
        stock = [one for one in shop.stock(tower, CONTENT) if one.slot and one.name in WARES]
        stock = [one for one in stock if one.made_of or one.stock == tower.highest_open]
        for hero, slot in product(tower.party.values(), {one.slot for one in stock}):
            gains = {
                WARES[one.name]: reckoning.gain_from(tower, CONTENT, hero, one)
                for one in stock
                if one.slot == slot and wares.suits(tower, CONTENT, hero, one)
            }
            if len(gains) > 1:
                self.note("item", gains, max(gains, key=gains.get))

    def wants_more(self):
        """Return whether the party sets out unable to pay for gear that would make it stronger."""
        tower = self.state
        return any(
            reckoning.gain_from(tower, CONTENT, hero, item) >= reckoning.NOTICEABLE_GAIN
            for item in shop.stock(tower, CONTENT)
            if shop.price(item) > tower.gold
            for hero in tower.party.values()
        )


def one_campaign(seed):
    tower, rng = prepare(GAME, TableOptions(preset="campaign")).start.state, Random(seed)
    roles = random_party(tower, rng)
    campaign = Watched(tower, CONTENT, rng)
    campaign.play()
    used = Counter()
    for happening, count in campaign.counts.items():
        if isinstance(happening, SkillUsed):
            used[happening.skill] += count
    return (
        roles,
        campaign.is_cleared,
        campaign.expeditions,
        campaign.offered,
        campaign.taken,
        used,
        campaign.wanting,
        (sum(campaign.steps), len(campaign.steps), campaign.repeats(), campaign.areas.total()),
    )


def main(count):
    with ProcessPoolExecutor() as pool:
        runs = list(pool.map(one_campaign, range(count)))
    roles, cleared, trips, offered, taken, used, wanting, steps = zip(*runs, strict=True)
    offered, taken, used = (sum(part, Counter()) for part in (offered, taken, used))
    print(f"{count} parties: {fmean(cleared):.0%} finished, in a mean of {fmean(trips):.1f} expeditions")
    print(f"Set out wanting gear that they could not pay for: {fmean(w for run in wanting for w in run):.0%}")
    forked, steps, repeats, areas = map(sum, zip(*steps, strict=True))
    print(f"Steps with two ways: {forked / steps:.0%}. Areas with a room seen before: {repeats} of {areas}")
    for role in sorted({role for party in roles for role in party}):
        own = [n for party, n in zip(roles, trips, strict=True) if party[role]]
        error = 2 * stdev(own) / len(own) ** 0.5 if len(own) > 1 else 0
        print(f"  with a {role:16} {fmean(own):4.1f} ±{error:.1f} expeditions ({len(own)} parties)")
    shares = defaultdict(dict)
    for (kind, key), times in offered.items():
        shares[kind][key] = taken[kind, key] / times
    for kind, section in (("skill", CONTENT.lessons), ("item", CONTENT.wares), ("support", CONTENT.supports)):
        keys = [key for key, one in section.items() if kind != "item" or one.slot]
        print(f"Each {kind}: the share of its choices at which it was the best")
        print(*(f"{key} {shares[kind].get(key, 0):.0%} of {offered[kind, key]}" for key in keys), sep=", ")
        print("  always:", [key for key in keys if shares[kind].get(key) == 1])
        print("  never:", [key for key in keys if not shares[kind].get(key)])
    active = [key for key in CONTENT.lessons if not lessons.lesson_skill(CONTENT, key, 1).standing]
    print(
        "Uses in a campaign:",
        *(f"{key} {used[CONTENT.lessons[key].name] / count:.1f}" for key in active),
        sep="  ",
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200)
