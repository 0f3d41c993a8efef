"""What a terminal keeps in view: the clock, the turn's budget, and each creature that the seat knows of."""

from tansaku._engine.display import Block, Cell, Grid, Toned, gauge
from tansaku._engine.seats import Seat
from tansaku._games.rounds.content.schema import Content
from tansaku._games.rounds.rules import costs, d20, figures
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.exploration import space
from tansaku._games.rounds.rules.lasting import statuses
from tansaku._games.rounds.rules.light import flames
from tansaku._games.rounds.rules.repertoire import name_of
from tansaku._games.rounds.rules.secrets import is_open_to, known_to
from tansaku._games.rounds.rules.state import Scene, Turn
from tansaku._games.rounds.rules.time import asides, clock
from tansaku._wording import Atom, Phrase, Text, number_for, phrase


def panel(scene: Scene, _content: Content, seat: Seat) -> list[Block]:
    known = {creature.id: creature for creature in known_to(scene, seat)}
    listed = [known[who] for who in dict.fromkeys([*scene.initiative, *known]) if who in known]
    listed = [one for one in listed if one.is_player or not (one.dead or one.presence == "gone")]
    when = phrase("panel.in_round", round=scene.round) if scene.turn else phrase("panel.between")
    clock_line = phrase(
        "panel.clock", day=scene.day, time=clock.elapsed(scene.minutes), when=when, rests=scene.short_rests
    )
    if scene.light != "bright":
        clock_line = phrase(
            "light.on_the_clock", clock=clock_line, level=Phrase(f"light_level.{scene.light}")
        )
    blocks: list[Block] = [Toned(clock_line, "heading")]
    if scene.turn and (actor := known.get(scene.turn.who)):
        blocks.append(phrase("panel.budget", name=actor.label, left=_budget_left(scene.turn, actor)))
        blocks += [Toned(phrase("turn.awaiting", name=actor.label), "warning")] * scene.turn.undeclared
    blocks += aside_lines(scene, scene.monsters) if seat.is_gm else []
    return [*blocks, Grid([_row(scene, creature, known, seat) for creature in listed])]


def aside_lines(scene: Scene, monsters: list[Creature]) -> list[Block]:
    """List what each monster that is played outside the order has left, and what is held for it (R23)."""
    lines: list[Block] = []
    for monster in monsters:
        if turn := asides.turn_of(scene, monster):
            left = phrase("aside.budget", name=monster.label, left=_budget_left(turn, monster))
            held = [line.text for line in scene.held if line.who == monster.id]
            lines.append(Toned(phrase("aside.with_held", left=left, held=held) if held else left, "quiet"))
    return lines


def _budget_left(turn: Turn, actor: Creature) -> list[Atom]:
    """List what is left of the turn. The bonus action is listed only for one who has a use for it."""
    left: list[Atom] = [phrase("budget_part.action")] if turn.action else []
    if turn.spare_actions or turn.quick_actions:
        left.append(phrase("budget_part.more_actions", count=turn.spare_actions + turn.quick_actions))
    if turn.attacks:
        left.append(phrase("budget_part.attacks", count=turn.attacks))
    if turn.bonus and figures.has_bonus_action(actor):
        left.append(phrase("budget_part.bonus"))
    if turn.feet and figures.can(actor, "move"):
        left.append(phrase("budget_part.move", feet=turn.feet))
    if figures.can_react(actor):
        left.append(phrase("budget_part.reaction"))
    return left if left and actor.able else [phrase("budget_part.nothing")]


def notes_on(scene: Scene, creature: Creature, seat: Seat) -> list[Atom]:
    notes: list[Atom] = [] if creature.here else [Phrase(f"presence.{creature.presence}")]
    levelled = {
        status.id: statuses.title(status) for status in creature.statuses if statuses.has_levels(status)
    }
    notes += [levelled.get(name, Phrase(f"condition.{name}")) for name in creature.condition_names]
    notes += {status.id: name_of(status) for status in creature.named_effects}.values()
    if (ongoing := creature.concentration) and is_open_to(creature, seat):
        notes.append(phrase("panel.concentrating", power=ongoing.power.name))
    if creature.flame and (minutes := flames.minutes_left(creature)):
        notes.append(phrase("light.carried", flame=flames.name_of(creature.flame.kind), minutes=minutes))
    if creature.readied is not None:
        notes.append(phrase("panel.readied"))
    if creature.dying:
        notes.append(
            phrase("panel.dying", successes=creature.death_successes, failures=creature.death_failures)
        )
    if creature.temp_hp and not creature.dead:
        notes.append(phrase("panel.temp_hp", amount=creature.temp_hp))
    if figures.is_dodging(creature):
        notes.append(phrase("panel.dodging"))
    if creature.id in scene.delegated and seat.leads:
        notes.append(phrase("panel.delegated"))
    return notes


def _briefly(creature: Creature, seat: Seat) -> Atom:
    """Return the shortest word by which a seat can name a creature."""
    if seat.is_gm and not creature.is_player:
        return Text(f"#{number_for(creature.id)}", creature.id)
    return creature.handle


def _row(scene: Scene, creature: Creature, known: dict[str, Creature], seat: Seat) -> list[Cell]:
    actor = known.get(scene.turn.who) if scene.turn else None
    row: list[Cell] = [
        ">" if creature is actor else " ",
        scene.initiative.get(creature.id, ""),
        creature.label,
    ]
    row += [gauge("HP", creature.hp, creature.max_hp), f"AC{figures.armour_class(creature)}"]
    row.append(
        f"{space.distance(scene, actor, creature)}ft"
        if actor and creature is not actor and creature.here
        else ""
    )
    notes = notes_on(scene, creature, seat)
    if is_open_to(creature, seat):
        notes.insert(0, phrase("panel.stealth", value=d20.stealth_value(creature)))
        if slots := costs.slots_left(creature):
            counts = (slots.get(level, 0) for level in range(1, max(slots) + 1))
            notes.insert(1, phrase("panel.slots", left="/".join(map(str, counts))))
        found = [
            known[who]
            for who in creature.discovered
            if who in known and known[who].here and not known[who].dead
        ]
        if found:
            notes.append(phrase("panel.discovered", names=[_briefly(one, seat) for one in found]))
    return [*row, Toned(notes, "quiet")]
