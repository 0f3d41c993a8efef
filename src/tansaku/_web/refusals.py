"""Answering a refusal: its status comes from its kind."""

from litestar import Response

from tansaku._tables.client import explain_to
from tansaku._wording import Refusal, Voice

_STATUSES = {"stale": 409, "unavailable": 503}


def refused(voice: Voice, refusal: Refusal) -> Response[dict[str, str]]:
    explain_to(voice, refusal)
    said = {"refused": refusal.reason.key, "kind": refusal.kind, "message": refusal.message}
    return Response(said, status_code=_STATUSES.get(refusal.kind, 422))
