"""Everything that a seat can get out of a table without changing it, to compare two tables by."""

from msgspec.structs import replace

from tansaku._engine.display import Detailed
from tansaku._wording import Refusal


def all_that_is_shown(played, seat, lines, starts):
    """`lines` are questions or are refused, and `starts` are completed.

    It holds what the seat's client gives, and also what the table hands to that client. That still has
    the GM's names in it, so not even those may differ.
    """
    client, table = played.client(seat), played.table
    view = client.view()
    prompt = view.prompt and replace(view.prompt, stamp="")
    shown = [
        {**played.report(seat), "table": None},
        replace(view, table="", stamp="", prompt=prompt),
        client.moves(),
        client.panel(),
        client.text_picture(),
        table.now().odds(seat),
    ]

    def handed_over(line):
        applied = table.take_line(line, seat)
        voice = client.voice
        return applied.events, [
            (one.grid, one.facts(voice)) if isinstance(one, Detailed) else one for one in applied.blocks
        ]

    for line in lines:
        shown += [_answer(client.submit, line), _answer(handed_over, line)]
    for start in starts:
        shown += [client.completions(start), table.next_words(start, seat)]
    return shown


def _answer(ask, *arguments):
    try:
        return ask(*arguments)
    except Refusal as refusal:
        return refusal.kind, refusal.reason
