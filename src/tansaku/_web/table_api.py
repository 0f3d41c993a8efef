"""The API of one table, for whoever has a seat's link: `Authorization: Bearer TOKEN`."""

from asyncio import to_thread
from collections.abc import Callable
from typing import Annotated

import segno
from litestar import Router, get, post
from litestar.exceptions import PermissionDeniedException, ValidationException
from litestar.openapi import ResponseSpec
from litestar.params import Parameter
from msgspec import Meta, Struct

from tansaku._engine.seats import GM, LEADER, ONLOOKER, Seat
from tansaku._tables.chat import Message
from tansaku._tables.client import CommandView, Reply, RollName, SeatClient, Weighed
from tansaku._tables.log_views import BlockView, LogEntry
from tansaku._tables.switch_views import SwitchView
from tansaku._tables.table import LONGEST_LINE
from tansaku._tables.views import LegalMove, View
from tansaku._web.replies import RequestId
from tansaku._web.requests import AnyRequest, as_seat, link_of, link_on_arrival, only_seats, site_of
from tansaku._web.site import SeatLink
from tansaku._wording import Language, Refusal

LARGEST_BODY = 16 * 1024
MOST_ENTRIES = 500


class Submitted(Struct, forbid_unknown_fields=True):
    """Holds a typed line or a listed move's id. With `stamp`, it is refused if the table has moved on."""

    line: str | None = None
    move: str | None = None
    stamp: str | None = None
    request_id: RequestId | None = None


class Chatted(Message):
    request_id: RequestId | None = None


class Refused(Struct):
    refused: str
    kind: str
    message: str


class MapPicture(Struct):
    """Holds a data URL, since an image's own address could not carry the link's header.

    Null with no picture.
    """

    picture: str | None


class Link(Struct):
    role: str
    character: str
    leads: bool
    url: str
    qr: str


class SeatNamed(Struct, forbid_unknown_fields=True):
    role: Annotated[str, Meta(pattern="^(gm|player|party)$")]
    character: str = ""
    leads: bool = False


@get("/", summary="The table, as this seat may know it")
async def show_table(request: AnyRequest, lang: Language = "ja", view_as: str | None = None) -> View:
    return await as_seat(request, SeatClient.view, lang, view_as)


@get("/moves", summary="The seat's legal moves, answers included")
async def list_moves(request: AnyRequest, lang: Language = "ja") -> list[LegalMove]:
    return await as_seat(request, SeatClient.moves, lang)


@post(
    "/lines",
    status_code=200,
    summary="Play one line (a command, an answer, dice or chat) or one listed move",
    responses={
        409: ResponseSpec(Refused, generate_examples=False, description="The stamp or the move is stale"),
        422: ResponseSpec(Refused, generate_examples=False, description="The line cannot be accepted"),
    },
)
async def play_line(request: AnyRequest, data: Submitted, lang: Language = "ja") -> Reply:
    def play(client: SeatClient) -> Reply:
        if data.line is not None and data.move is None:
            return client.submit(data.line, data.stamp)
        if data.move is not None and data.line is None:
            return client.submit_listed(data.move, data.stamp)
        raise ValidationException("Send either `line` or `move`")

    return await _played_once(request, lang, data.request_id, play)


@post(
    "/chat",
    status_code=200,
    summary="Post talk or dice, with a speaker and hearers; or after a slash, play a command",
    responses={422: ResponseSpec(Refused, generate_examples=False, description="It cannot be accepted")},
)
async def post_chat(request: AnyRequest, data: Chatted, lang: Language = "ja") -> Reply:
    return await _played_once(request, lang, data.request_id, lambda client: client.chat(data))


async def _played_once(
    request: AnyRequest, language: Language, request_id: str | None, play: Callable[[SeatClient], Reply]
) -> Reply:
    link, site = link_on_arrival(request), site_of(request)
    reply = await as_seat(
        request, lambda client: site.replies.once(link.token, request_id, lambda: play(client)), language
    )
    site.changed(link.table_id)
    return reply


@get("/log", summary="The end of this seat's log, oldest first")
async def read_log(
    request: AnyRequest,
    lang: Language = "ja",
    count: Annotated[int, Parameter(ge=1, le=MOST_ENTRIES)] = 100,
    skip: Annotated[int, Parameter(ge=0, le=1_000_000)] = 0,
    view_as: str | None = None,
) -> list[LogEntry]:
    return await as_seat(request, lambda client: client.log(count, skip), lang, view_as)


@get("/recap", summary="This seat's log since it last played or spoke")
async def read_recap(request: AnyRequest, lang: Language = "ja") -> list[LogEntry]:
    return await as_seat(request, SeatClient.recap, lang)


@get("/completions", summary="The words that could follow a line's beginning")
async def complete(
    request: AnyRequest,
    text: Annotated[str, Parameter(max_length=LONGEST_LINE)] = "",
    names: bool = False,
    lang: Language = "ja",
) -> list[str]:
    words = await as_seat(request, lambda client: client.completions(text, names=names), lang)
    return [spellings[0] for spellings in words]


@get(
    "/answer",
    summary="The answer to one of the game's questions, such as `sheet` or `preview`",
    responses={422: ResponseSpec(Refused, generate_examples=False, description="It cannot be answered")},
)
async def answer_question(
    request: AnyRequest,
    line: Annotated[str, Parameter(max_length=LONGEST_LINE)],
    lang: Language = "ja",
    view_as: str | None = None,
) -> list[BlockView]:
    return await as_seat(request, lambda client: client.answer_to(line), lang, view_as)


@get("/commands", summary="The commands that this seat may give")
async def list_commands(request: AnyRequest, lang: Language = "ja") -> list[CommandView]:
    return await as_seat(request, SeatClient.commands, lang)


@get("/switches", summary="The switches that this seat may know, with their present values")
async def list_switches(request: AnyRequest, lang: Language = "ja") -> list[SwitchView]:
    return await as_seat(request, SeatClient.switches, lang)


@get("/rolls", summary="The rolls that the GM can rig")
async def list_rolls(request: AnyRequest, lang: Language = "ja") -> list[RollName]:
    return await as_seat(request, SeatClient.rolls, lang)


@get("/estimates", summary="What the prompt's options are likely to cost and risk, by simulation")
async def list_estimates(request: AnyRequest, lang: Language = "ja") -> list[Weighed]:
    return link_of(request).client(lang).estimates(site_of(request).estimating)


@get("/picture", summary="The map's picture, as far as this seat has seen it")
async def show_picture(request: AnyRequest, view_as: str | None = None) -> MapPicture:
    return MapPicture(await to_thread(await as_seat(request, SeatClient.picture, "ja", view_as)))


def _seats_to_give(link: SeatLink) -> list[Seat]:
    """List the seats that this one may give out.

    The GM gives out every seat, and a leader all but the GM's.
    """
    if not link.seat.leads:
        raise PermissionDeniedException
    players = [Seat("player", name) for name in link.table.characters]
    seats = [*players, ONLOOKER, LEADER]
    return [*seats, GM] if link.seat.is_gm else seats


@get("/links", summary="The links to this table's seats (the GM or the leader)")
async def list_links(request: AnyRequest) -> list[Link]:
    link, site = link_of(request), site_of(request)
    root = (site.address.public_url or f"http://{request.headers['host']}").rstrip("/")

    def described(seat: Seat) -> Link:
        url = f"{root}/{site.path_to(link.table_id, seat)}"
        qr = segno.make(url, micro=False).svg_data_uri(scale=5, light="#fff")
        return Link(seat.role, seat.character, seat.leads, url, qr)

    return await site.in_turn(link.table_id, lambda: list(map(described, _seats_to_give(link))))


@post("/links/revoke", status_code=204, summary="End a seat's link at once; the seat gets a new one")
async def revoke_link(request: AnyRequest, data: SeatNamed) -> None:
    link, site = link_of(request), site_of(request)
    named = (data.role, data.character, data.leads)
    seat = next((s for s in _seats_to_give(link) if (s.role, s.character, s.leads) == named), None)
    if not seat:
        raise Refusal("table.no_such_seat")
    site.links.revoke(link.table_id, seat)
    site.changed(link.table_id)


router = Router(
    "/api/table",
    route_handlers=[
        *(show_table, list_moves, play_line, post_chat, read_log, complete, answer_question, list_commands),
        *(list_switches, list_rolls, list_estimates, read_recap, show_picture, list_links, revoke_link),
    ],
    guards=[only_seats],
    request_max_body_size=LARGEST_BODY,
    tags=["table"],
)
