"""The built-in player as the engine sees it: which part of it decides the next move."""

from tansaku._engine.moves import Move
from tansaku._engine.rule_set import Autopilot
from tansaku._games.tower.commands.exploring import Next
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.policy import at_random
from tansaku._games.tower.policy.answers import answer
from tansaku._games.tower.policy.errands import errand
from tansaku._games.tower.policy.exploring import in_the_tower
from tansaku._games.tower.policy.tactics import take_turn
from tansaku._games.tower.rules.state import Tower
from tansaku._wording import phrase


def next_move(tower: Tower, content: Content) -> Move:
    if tower.rules.policy == "random" and (not tower.fight or (tower.actor and tower.actor.is_player)):
        return at_random.move(tower, content)
    if tower.fight:
        return take_turn(tower, content, tower.fight)
    return (errand(tower, content) or Next()) if tower.in_town else in_the_tower(tower, content)


AUTOPILOT = Autopilot[Tower, Content](
    move=next_move,
    answer=answer,
    spans={
        "turn": lambda tower: tower.fight and (tower.fights, tower.fight.round, tower.fight.turn),
        "fight": lambda tower: tower.combat and (tower.scene,),
        "floor": lambda tower: None if tower.in_town else tower.floor,
    },
    label=lambda tower: phrase("action.auto", name=tower.actor.label if tower.actor else "-"),
    is_trusted=lambda tower, prompt, who: prompt.id == "reaction" and tower.party[who].reacts_unasked,
)
