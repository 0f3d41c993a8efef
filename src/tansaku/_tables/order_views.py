"""What a seat is shown of the deadline, and of its own characters' plans and standing orders."""

from datetime import UTC, datetime

from msgspec import Struct

from tansaku._engine.seats import Seat
from tansaku._tables.present import Present


class OrdersView(Struct):
    """Holds times in seconds. `due` is when the present turn or prompt runs out, for its seat and the GM."""

    deadline: int | None = None
    reminder: int | None = None
    due: str | None = None
    plans: dict[str, list[str]] = {}
    standing: dict[str, list[str]] = {}


def orders_view(present: Present, seat: Seat, *, awaited: bool) -> OrdersView:
    orders = present.orders
    deadline = orders.deadline
    # The clock starts again at a secret prompt, which the others must not see happen.
    due = present.version.due if deadline and (seat.is_gm or (awaited and seat.character)) else None
    return OrdersView(
        deadline=deadline.seconds if deadline else None,
        reminder=deadline.reminder if deadline else None,
        due=datetime.fromtimestamp(due, UTC).isoformat() if due else None,
        plans={name: plan.lines for name, plan in orders.plans.items() if seat.plays(name)},
        standing={name: lines for name, lines in orders.standing.items() if seat.plays(name)},
    )
