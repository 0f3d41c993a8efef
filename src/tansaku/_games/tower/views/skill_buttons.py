"""A fighter's skills and usable items as buttons: where each goes in a turn, and what keeps it from use."""

from typing import Any

from tansaku._engine.display import Cell, Detailed, Grid, Toned
from tansaku._engine.seats import Seat
from tansaku._games.tower.abilities import costs, figures
from tansaku._games.tower.abilities.descriptions import describe, worked_out
from tansaku._games.tower.abilities.skills import Item, Skill
from tansaku._games.tower.abilities.terms import (
    ABILITIES,
    ACTION_TIMINGS,
    FREE_TIMINGS,
    NAMED_CHECKS,
    PASSIVE_TIMINGS,
)
from tansaku._games.tower.abilities.typed_figures import Figure
from tansaku._games.tower.abilities.uses import Use
from tansaku._games.tower.commands import timing
from tansaku._games.tower.commands.actions import usable_by
from tansaku._games.tower.commands.arguments import Now
from tansaku._games.tower.commands.requirements import is_run_by
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.fighters import Fighter, Hero
from tansaku._games.tower.rules.loot import item_effect
from tansaku._games.tower.rules.state import Tower
from tansaku._wording import Atom, Phrase, Voice, fold, phrase

Json = dict[str, Any]


def kit(
    tower: Tower, content: Content, seat: Seat, fighter: Fighter, voice: Voice, *, whole: bool = True
) -> Json:
    """Return a fighter's usable items, and all its skills or else those that a command can use."""
    skills = figures.skills_of(content, fighter)
    uses = {key: Use(tower, content, fighter, skill) for key, skill in skills.items()}
    return {
        "who": fighter.id,
        "has_own": bool(fighter.own),
        "fate": min(fighter.fate, figures.fate_limit(content, fighter)) if isinstance(fighter, Hero) else 0,
        "skills": [_skill(use, key, seat, voice) for key, use in uses.items() if whole or _slot(use)],
        "items": _items(tower, content, fighter, seat, voice),
    }


def kit_at_hand(now: Now, voice: Voice) -> Json | None:
    """Return the part of a kit that the seat's next step needs: a turn's, or that of a moment on offer."""
    tower, content, seat, prompt = now.state, now.content, now.seat, now.prompt
    if prompt:
        asked = tower.fighter(prompt.who[0]) if prompt.id == "reaction" else None
        if not asked or not seat.plays(asked.id):
            return None
        offered, known = {option.id for option in prompt.options}, figures.skills_of(content, asked)
        rows = [
            _skill(Use(tower, content, asked, known[key]), key, seat, voice) for key in known.keys() & offered
        ]
        rows.sort(key=lambda row: row["key"])
        return {"who": asked.id, "skills": rows, "items": [], "moment": prompt.facts.get("timing")}
    actor = tower.actor
    if not (actor and actor.hp and is_run_by(actor, seat)):
        return None
    return kit(tower, content, seat, actor, voice, whole=False)


def skill_table(tower: Tower, content: Content, seat: Seat, fighter: Fighter) -> Detailed:
    """Return a sheet's skills, each of the fighter's own with what will be run, and the kit behind them."""
    rows: list[list[Cell]] = []
    for key, skill in figures.skills_of(content, fighter).items():
        price = _price_cells(content, fighter, key, skill)
        rows.append([skill.name, Phrase(f"timing.{skill.timing}"), *price, skill.note])
        if key in fighter.own:
            for line in describe(skill, figures.values(content, fighter, skill), with_price=False):
                rows.append(["", "", "", "", Toned(phrase("skill_list.runs", what=line), "quiet")])
    cost = phrase("skill_list.cost") if fighter.own else "MP"
    header: list[Atom] = [
        phrase("sheet_view.skill"),
        phrase("sheet_view.timing"),
        cost,
        phrase("sheet_view.uses"),
        "",
    ]

    def facts(voice: Voice) -> Json:
        checks = [
            {
                "key": key,
                "name": voice(Phrase(f"field.{key}")),
                "dice": str(figures.check(content, fighter, key, ("check",))),
            }
            for key in ((*ABILITIES, *NAMED_CHECKS) if fighter.is_player else ())
        ]
        return {**kit(tower, content, seat, fighter, voice), "checks": checks}

    return Detailed(Grid(rows, header if rows else ()), facts)


def _price_cells(content: Content, fighter: Fighter, key: str, skill: Skill) -> list[Cell]:
    """Return a skill's cost and its uses left. Bare numbers do for a sheet with only the content's skills."""
    if fighter.own:
        return [costs.cost_words(skill) or "-", _uses_words(content, fighter, key, skill) or "-"]
    values, left = figures.values(content, fighter, skill), costs.uses_left(content, fighter, key, skill)
    lasting = [one for one in skill.limits if one.per in ("scene", "scenario")]
    return [
        skill.cost or "-",
        " ".join(f"{left[one.per]}/{one.times.number(values)}" for one in lasting) or "-",
    ]


def _uses_words(content: Content, fighter: Fighter, key: str, skill: Skill) -> list[Atom]:
    """List the uses that each of a skill's limits leaves, as in `シーン 1/2`."""
    if not skill.limits:
        return []
    values, left = figures.values(content, fighter, skill), costs.uses_left(content, fighter, key, skill)
    return [
        phrase(
            "skill_list.uses",
            period=Phrase(f"period.{one.per}"),
            left=left[one.per],
            most=one.times.number(values),
        )
        for one in skill.limits
    ]


def _slot(use: Use) -> str | None:
    """Return the part of an action's line that a skill can be, or None if no command uses it."""
    skill = use.skill
    if skill.only_adds and "before_check" in skill.moments:
        return "check"
    if skill.answers_only:
        return None
    if timing.is_free(use.user, skill):
        return "free"
    if skill.timing in ACTION_TIMINGS:
        return skill.timing
    return "round" if timing.is_of_a_round(use) else None


def _out_of_turn(use: Use, seat: Seat) -> Phrase | None:
    tower, user = use.tower, use.user
    if tower.fight and not user.hp:
        return phrase("skill_list.down")
    if use.skill.hostile and not tower.fight:
        return phrase("skill_list.only_in_a_fight")
    at_any_time = seat.is_gm and not user.is_player and timing.is_free(user, use.skill)
    return (
        phrase("skill_list.not_your_turn")
        if tower.fight and tower.actor is not user and not at_any_time
        else None
    )


def _obstacle(use: Use, slot: str | None, seat: Seat) -> Phrase | None:
    """Return why no line could use a skill now, whatever it costs. A minor action may yet clear 威圧."""
    skill = use.skill
    if not slot:
        if skill.timing in PASSIVE_TIMINGS:
            return phrase("skill_list.always_on")
        moments = [Phrase(f"moment_name.{one}") for one in sorted(skill.moments)]
        return phrase("skill_list.asked_at", moments=moments) if moments else phrase("skill_list.silenced")
    untimely = None if slot == "check" else timing.untimely(use)
    return _out_of_turn(use, seat) or (None if untimely == timing.major_barred(use.user) else untimely)


def _likely_figures(skill: Skill) -> list[Figure]:
    """List the figures that the user of a declared skill is likeliest to give."""
    if skill.attack:
        return ["hit", "damage"]
    if skill.check == "magic":
        return ["heal"] if skill.side == "ally" else ["damage"] if skill.hostile else ["damage", "heal"]
    return ["hit", "damage"] if skill.timing in ("move", "minor") else []


def restores_mp(skill: Skill) -> bool:
    return any(heal.pool == "mp" for heal in skill.heals)


def _aiming(skill: Skill) -> Json:
    return {
        "aims": skill.target != "self" and skill.side,
        "checks": bool(skill.attack or skill.check),
        "restores_mp": restores_mp(skill),
    }


def _skill(use: Use, key: str, seat: Seat, voice: Voice) -> Json:
    """Return a skill's button. What is empty or false is left out, to keep the board small."""
    skill, slot = use.skill, _slot(use)
    unready = costs.unready(use.tower, use.content, use.user, key, skill)
    obstacle = _obstacle(use, slot, seat)
    # A potion that is drunk first may pay for it, so a lack of MP does not put it out of reach.
    lacks_mp = skill.cost > use.user.mp
    why = unready or obstacle
    row = {
        "key": key,
        "name": voice(skill.name),
        "text": voice(skill.note),
        "does": voice(worked_out(skill, figures.values(use.content, use.user, skill))),
        "level": bool(skill.row) and skill.level,
        "timing": voice(Phrase(f"timing.{skill.timing}")),
        "slot": slot,
        "cost": voice(costs.cost_words(skill)),
        "mp": skill.cost,
        "uses": voice(_uses_words(use.content, use.user, key, skill)),
        "own": key in use.user.own,
        "declared": not skill.runs,
        "passive": skill.timing in PASSIVE_TIMINGS and skill.timing,
        "figures": not skill.runs and _likely_figures(skill),
        **_aiming(skill),
        "at_a_prompt": slot == "free" and not unready and timing.may_be_declared_at_a_prompt(use.user, skill),
        "why": why and voice(why),
        "barred": bool(obstacle or (unready and not lacks_mp)),
    }
    return {name: value for name, value in row.items() if value}


def _items(tower: Tower, content: Content, fighter: Fighter, seat: Seat, voice: Voice) -> list[Json]:
    held: dict[str, list[Item]] = {}
    for item in usable_by(tower, fighter) if isinstance(fighter, Hero) else ():
        held.setdefault(fold(voice(item.name)), []).append(item)
    rows = []
    for item, *others in held.values():
        assert item.use
        name = voice(item.name)
        use = Use(tower, content, fighter, item.use, by_item=True)
        slot = "free" if item.use.timing in FREE_TIMINGS else item.use.timing if tower.fight else "major"
        if slot in (*ACTION_TIMINGS, "free"):
            why = _obstacle(use, slot, seat)
            row = {
                "key": name,
                "name": name,
                "text": voice(item_effect(item)),
                "slot": slot,
                "count": len(others) + 1,
                **_aiming(item.use),
                "why": why and voice(why),
                "barred": bool(why),
            }
            rows.append({name: value for name, value in row.items() if value})
    return rows
