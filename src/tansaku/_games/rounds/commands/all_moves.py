"""Every kind of move in exploration rounds, in the order that `help` lists them."""

from tansaku._games.rounds.commands import (
    authoring,
    bars,
    bestiary,
    drawing,
    fighting,
    including,
    moving,
    named_effects,
    pacing,
    preparing,
    questions,
    reacting,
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
    *reacting.MOVES,
    *preparing.MOVES,
    *staging.MOVES,
    *drawing.MOVES,
    *authoring.MOVES,
    *bestiary.MOVES,
    *setting.MOVES,
    *standing.MOVES,
    *named_effects.MOVES,
    *including.MOVES,
    bars.ChangeHp,
    *questions.MOVES,
)
