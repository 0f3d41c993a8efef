"""Asking the built-in player for a move at a table, and knowing when it plays without being asked."""

from msgspec.structs import replace

from tansaku._engine.answering import Choose
from tansaku._engine.moves import Move
from tansaku._engine.prompts import ANYONE, Prompt
from tansaku._engine.rule_set import AnySituation


def next_move(now: AnySituation) -> Move | None:
    """Return the built-in player's next move or answer."""
    prompt = now.prompt
    if prompt:
        return answer(now, prompt, prompt.who[0] if prompt.each else ANYONE)
    return now.game.autopilot.move(now.state, now.content)


def answer(now: AnySituation, prompt: Prompt, who: str) -> Choose:
    """Return the built-in player's answer for one of those asked. It has the table roll any dice."""
    return Choose("roll") if prompt.dice else now.game.autopilot.answer(now.state, now.content, prompt, who)


def own_answer(now: AnySituation, prompt: Prompt) -> Choose:
    """Return the answer for a player's `auto`, which must not put another character forward."""
    own = now.seat.character
    if prompt.personal and not prompt.each:
        prompt = replace(prompt, who=[own], personal={own: prompt.options_for(own)})
    return replace(answer(now, prompt.done_by(own), own), who=ANYONE)


def unasked_move(now: AnySituation) -> Move | None:
    """Return the move of an enemy or a delegated character, if the table is waiting for one."""
    autopilot, state, prompt, characters = now.game.autopilot, now.state, now.prompt, now.characters

    def is_automatic(who: str) -> bool:
        if prompt and autopilot.is_trusted(state, prompt, who):
            return True
        is_handed_over = who in state.delegated if who in characters else state.rules.enemy_turns == "auto"
        return is_handed_over or autopilot.takes_over(state, who)

    if not prompt:
        actor = now.game.actor(state)
        return next_move(now) if actor and is_automatic(actor) else None
    if prompt.each:
        return next((answer(now, prompt, who) for who in prompt.who if is_automatic(who)), None)
    if not prompt.who or not all(map(is_automatic, prompt.who)):
        return None
    # Only those who were handed over may be made to stand in, and so to spend their Fate.
    personal = {who: options for who, options in prompt.personal.items() if is_automatic(who)}
    return answer(now, replace(prompt, personal=personal), ANYONE)
