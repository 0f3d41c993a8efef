"""Every kind of move in exploration rounds, in the order that `help` lists them."""

from tansaku._games.rounds.commands import (
    authoring,
    bars,
    bestiary,
    drawing,
    fighting,
    moving,
    pacing,
    questions,
    setting,
    staging,
    standing,
    using,
)

MOVES = (
    *pacing.MOVES,
    *moving.MOVES,
    *fighting.MOVES,
    *using.MOVES,
    *staging.MOVES,
    *drawing.MOVES,
    *authoring.MOVES,
    *bestiary.MOVES,
    *setting.MOVES,
    *standing.MOVES,
    bars.ChangeHp,
    *questions.MOVES,
)
