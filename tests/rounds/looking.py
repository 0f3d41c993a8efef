"""What a table holds, and what it shows a seat in English."""

from tansaku._engine.seats import GM


def scene_of(table):
    return table.table.now().state


def creature(table, who="e1"):
    return scene_of(table).creatures[who]


def board(table, seat=GM):
    return table.client(seat, "en").view().board


def card(table, who, seat=GM):
    return next(one for one in board(table, seat)["creatures"] if one["id"] == who)


def answer(table, line, seat=GM, language="en"):
    return table.client(seat, language).answer_to(line)


def said(table, line, seat=GM, language="en"):
    """A question's answer as text, with `|` between cells."""
    rows = [row for block in answer(table, line, seat, language) for row in block.rows or [[block.text]]]
    return "\n".join(" | ".join(cell.text for cell in row if cell) for row in rows)
