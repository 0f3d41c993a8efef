"""A lone chest (T23): its hidden trap, and finding and disarming it."""

from typing import Literal

from msgspec.structs import replace

from tansaku._dice import Dice
from tansaku._engine.events import Mark
from tansaku._engine.prompts import Option, Prompt, options
from tansaku._engine.seats import GM_ONLY
from tansaku._games.tower.abilities.terms import Ability
from tansaku._games.tower.content.effects import RollChart
from tansaku._games.tower.rules.chances import chance_of
from tansaku._games.tower.rules.checks import Check, by_ability
from tansaku._games.tower.rules.fate import make_check
from tansaku._games.tower.rules.fighters import Hero
from tansaku._games.tower.rules.state import TowerPlay
from tansaku._wording import Phrase, Refusal, phrase

_MARK = Mark("T23", "supplement")
_WORK: dict[str, tuple[str, Ability]] = {"inspect": ("find", "sen"), "disarm": ("disarm", "dex")}

Known = Literal["nothing", "trapped", "safe"]


def find_chest(play: TowerPlay) -> None:
    """Play out a chest.

    T23: a 1 on a hidden 1D3 is a trap. Looking takes a main process, in which the finder may disarm it.
    """
    tower = play.state
    stratum = play.content.stratum(tower.stratum)
    trapped = play.roll("trap", Dice(1, 3), to=GM_ONLY) == 1
    trap = stratum.traps[play.lot("trap", len(stratum.traps))]
    play.tell("chest.secret", to=GM_ONLY, trap=trap.name if trapped else phrase("chest.no_trap"))
    known: Known = "nothing"
    finder = None
    while True:
        [(who, answer)] = play.ask(lambda: _chest_prompt(play, known)).items()  # noqa: B023
        hero = tower.party[who] if who else _best_for(play, answer.option)
        free = not hero.acted
        if finder:
            finder.acted = True
        if answer.option == "leave":
            play.tell("chest.left")
            return
        if answer.option == "open":
            break
        if not free:
            raise Refusal("climb.already_acted", name=hero.id)
        if not _works_on_it(play, hero, answer.option):
            if answer.option == "disarm":
                break
            play.tell("chest.unsure", name=hero.id)
        elif answer.option == "disarm":
            trapped, known = False, "safe"
            play.tell("chest.disarmed", name=hero.id)
        elif trapped:
            known, hero.acted = "trapped", False  # until the chest is dealt with
            finder = hero
            play.tell("chest.trap_found", name=hero.id, trap=trap.name)
        else:
            known = "safe"
            play.tell("chest.safe", name=hero.id)
    play.tell("chest.opened", name=hero.id)
    tower.schedule([RollChart(chart=stratum.chest)], _MARK)
    if trapped:
        play.tell("chest.sprung", trap=trap.name, text=trap.text)
        tower.schedule(trap.effects, _MARK, hero.id)


def _target(play: TowerPlay) -> int:
    return 9 + 2 * play.state.stratum


def _free_hands(play: TowerPlay) -> list[Hero]:
    return [hero for hero in play.state.standing if not hero.acted]


def _best_for(play: TowerPlay, option: str) -> Hero:
    if option not in _WORK:
        return max(play.state.standing, key=lambda hero: hero.hp)
    return max(_free_hands(play), key=lambda hero: _dice_for(play, hero, option).mean)


def _dice_for(play: TowerPlay, hero: Hero, work: str) -> Dice:
    """Return the dice of a character's trap check (T37)."""
    roll_id, ability = _WORK[work]
    return by_ability(play.content, [ability], roll_id)(hero)[ability]


def _works_on_it(play: TowerPlay, hero: Hero, option: str) -> bool:
    hero.acted = True
    roll_id, ability = _WORK[option]
    check = Check(roll_id, by_ability(play.content, [ability], roll_id), lambda: _target(play))
    return make_check(play, check, [hero])[0].success


def _work_option(play: TowerPlay, work: str, hero: Hero) -> Option:
    """Return looking for a trap, or disarming it, as it is for one character."""
    label, check, target = Phrase(f"chest_option.{work}"), _WORK[work][0], _target(play)
    if hero.acted:
        reason = phrase("chest.busy", name=hero.id)
        return Option(work, label, reason, blocked=reason)
    detail = phrase("chest.check", name=hero.id, ability=Phrase(f"field.{check}"), target=target)
    return Option(work, label, detail, chance_of(_dice_for(play, hero, work), target))


def _chest_prompt(play: TowerPlay, known: Known) -> Prompt:
    offered = options("chest", "open", "leave")
    work = {"nothing": "inspect", "trapped": "disarm"}.get(known)
    if work and _free_hands(play):
        best = _best_for(play, work)
        shown = play.state.party.values() if play.is_watched else [best]
        by_actor = {hero.id: _work_option(play, work, hero) for hero in shown}
        busy = tuple(who for who, option in by_actor.items() if option.blocked)
        offered.insert(1, replace(by_actor[best.id], not_for=busy, by_actor=by_actor))
    return Prompt(
        id="chest",
        text=Phrase(f"chest_known.{known}"),
        who=list(play.state.party),
        options=offered,
        default="open" if known == "safe" else None,
        notes=[phrase("story.anyone")],
        facts={"known": known},
    )
