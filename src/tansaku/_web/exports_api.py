"""Serves what a seat may export: the list, and each as a file."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar
from urllib.parse import quote

from litestar import Response, Router, get
from litestar.di import Provide
from litestar.exceptions import PermissionDeniedException
from msgspec import Struct

from tansaku._engine.seats import ONLOOKER
from tansaku._tables.client import SeatClient
from tansaku._tables.exports import ExportedFile, Exports
from tansaku._web.requests import AnyRequest, link_of, only_seats, with_progress
from tansaku._wording import Language

T = TypeVar("T")


class ExportListed(Struct):
    """Describes one export. An empty `subject` is the only one of its kind, or all of them in one file."""

    kind: str
    subject: str
    label: str
    formats: list[str]


def attachment(exported: ExportedFile) -> Response[bytes]:
    plain = re.sub(r"[^A-Za-z0-9._-]+", "_", exported.name)
    disposition = f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(exported.name, safe='')}"
    return Response(
        exported.data, media_type=exported.media_type, headers={"Content-Disposition": disposition}
    )


@dataclass
class ExportQuery:
    """Holds the query that both routes take."""

    request: AnyRequest
    lang: Language = "ja"
    view_as: str | None = None
    as_party: bool = False
    level: int | None = None

    async def answer(self, work: Callable[[Exports], T]) -> T:
        """Do work on the seat's exports, in a lane beside the table's own, so that play goes on."""
        link = link_of(self.request)
        if self.as_party and not link.seat.is_gm:
            raise PermissionDeniedException

        def export() -> T:
            if self.as_party:
                client = SeatClient(link.table, ONLOOKER, self.lang)
            else:
                client = link.client(self.lang, self.view_as)
            with client.exports(self.level) as exports:
                return work(exports)

        return await with_progress(self.request, ("exports", link.table_id), export)


@get("/", summary="What this seat may export")
async def list_exports(asked: ExportQuery) -> list[ExportListed]:
    def listed(exports: Exports) -> list[ExportListed]:
        return [
            ExportListed(one.kind, one.subject, exports.voice(one.label), [*one.writers])
            for one in exports.available
        ]

    return await asked.answer(listed)


@get("/{kind:str}", summary="One export, as a file", media_type="*/*")
async def export_file(
    asked: ExportQuery, kind: str, subject: str = "", format: str | None = None
) -> Response[bytes]:
    return await asked.answer(lambda exports: attachment(exports.write(exports.find(kind, subject), format)))


router = Router(
    "/api/table/exports",
    route_handlers=[list_exports, export_file],
    dependencies={"asked": Provide(ExportQuery, sync_to_thread=False)},
    guards=[only_seats],
    tags=["table"],
)
