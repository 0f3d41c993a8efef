"""Random play at a real table, with the checks that hold for every game at every step."""

from contextlib import closing
from random import Random

from tansaku._engine.codec import decode, encode
from tansaku._engine.position import Position
from tansaku._engine.seats import GM, ONLOOKER
from tansaku._engine.switches import values_of
from tansaku._wording import LANGUAGES, Refusal


def every_setting(switches):
    """Each value that is not a default, as `KEY=VALUE`."""
    return [
        f"{key}={value}"
        for key, values in values_of(type(switches)).items()
        for value in (values[1:] if values else ["0"])
    ]


def legal_line(table, rng, seat=GM):
    """A line that the table says it would accept, in either language."""
    client = table.client(seat)
    prompt = client.prompt()
    if not prompt or table.table.now().position.prompt.aimed:  # not every set of targets will do
        moves = client.moves()
        assert moves, "the table has stalled"
        number = 0 if rng.random() < 0.5 else rng.randrange(len(moves))
        return (moves if rng.choice(LANGUAGES) == "ja" else table.client(seat, "en").moves())[number].line
    if prompt.dice:
        count, sides = prompt.dice
        return "choose " + " ".join(str(rng.randint(1, sides)) for _ in range(count))
    who = rng.choice(prompt.who) if prompt.each else ""
    asked = next((row for row in prompt.asked if row.who == who), prompt.asked[0])
    option = rng.choice([option for option in asked.options if not option.blocked])
    extras = [extra.id for extra in asked.extras if rng.random() < 0.3]
    return " ".join(["choose", option.id, who, *extras])


def play_through(table, seed, steps, meddle, check=lambda table: None):
    """`meddle` gives a line of the GM's that may be refused. Gives the kinds of event that came up."""
    rng, gm, journal, kinds = Random(seed), table.client(), table.table.journal, set()
    voices = [table.voice(seat, language) for language in LANGUAGES for seat in (GM, ONLOOKER)]
    with closing(table.reopened()) as reopened:
        for _ in range(steps):
            before, version = encode(journal.position()), journal.version()
            kind = rng.choices(["legal", "auto", "meddle"], [6, 2, 2])[0]
            line = (
                legal_line(table, rng)
                if kind == "legal"
                else "auto"
                if kind == "auto"
                else meddle(table, rng)
            )
            try:
                log = gm.submit(line).log
            except Refusal as refusal:
                reasons = [table.voice(GM, language)(refusal.reason) for language in LANGUAGES]
                assert kind == "meddle", f"{line}: {reasons}"
                assert encode(journal.position()) == before
                continue
            kinds |= {f"roll.{entry.roll.id}" if entry.roll else entry.kind for entry in log}
            events = journal.events(version.last_event_id)
            assert all(event.words(voice) for _, event in events for voice in voices)
            if journal.field("head") == version.head:
                continue  # a question
            position = journal.position()
            after = encode(position)
            assert encode(reopened.table.journal.position()) == after
            assert encode(decode(after, Position)) == after
            assert encode(reopened.table.now().state) == bytes(position.state)
            gm.submit("undo")
            assert encode(journal.position()) == before
            gm.submit("redo" if rng.random() < 0.7 else line)  # the same line rolls the same dice
            assert encode(journal.position()) == after, line
            check(table)
    return kinds
