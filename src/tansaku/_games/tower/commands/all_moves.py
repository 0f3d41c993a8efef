"""Every kind of move in the tower, in the order that `help` lists them."""

from tansaku._games.tower.commands import (
    actions,
    belongings,
    exploring,
    fighting,
    handing,
    improvising,
    own_experience,
    questions,
    setting,
    shop,
    tavern,
    temple,
)

MOVES = (
    *exploring.MOVES,
    actions.Attack,
    actions.UseSkill,
    actions.Declare,
    *fighting.MOVES,
    actions.UseItem,
    *belongings.MOVES,
    *handing.MOVES,
    *shop.MOVES,
    *tavern.MOVES,
    *temple.MOVES,
    *improvising.MOVES,
    *own_experience.MOVES,
    *setting.MOVES,
    *questions.MOVES,
)
