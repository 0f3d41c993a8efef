"""Reads JSON from outside, with a refusal that says where it is wrong."""

import json
import math
import re
from typing import Any

from tansaku._wording import Unreadable

MAX_NESTING = 64

# A spreadsheet's title or first heading may be in brackets too, and so is a pack's.
_OPENING = re.compile(r'\s*(?://.*\n\s*)?(?:\[\s*)*(?:\{\s*(?:["\'“}\n]|\w+:|\Z)|\]|\[\s*\Z|\[\[\[)')
_HALF_A_CHARACTER = re.compile(r"\\(?:(\\|ud[89ab]\w\w\\ud[c-f]\w\w)|ud[89a-f][\da-f]{2})", re.IGNORECASE)


def json_in(text: str, file: str) -> Any:
    """Parse JSON, or return None if the text is not meant as JSON.

    All its numbers are finite, and all its text can be saved.
    """
    if not _OPENING.match(text):
        return None
    # A tool that shortens a name can cut an emoji in two.
    text = _HALF_A_CHARACTER.sub(lambda found: found[0] if found[1] else r"\ufffd", text)
    try:
        document = json.loads(text, parse_constant=_finite, parse_float=_finite)
    except json.JSONDecodeError as error:
        raise Unreadable("json.broken", file=file, line=error.lineno, column=error.colno) from None
    except ValueError:
        raise Unreadable("json.bad_number", file=file) from None
    except RecursionError:
        raise Unreadable("file.too_deep", file=file, most=MAX_NESTING) from None
    check_nesting(document, file)
    return document


def _finite(written: str) -> float:
    if not math.isfinite(number := float(written)):
        raise ValueError(written)
    return number


def check_nesting(document: object, file: str) -> None:
    level = [document]
    for _ in range(MAX_NESTING + 1):
        holders = [
            one.values() if isinstance(one, dict) else one for one in level if isinstance(one, dict | list)
        ]
        if not holders:
            return
        level = [inner for holder in holders for inner in holder]
    raise Unreadable("file.too_deep", file=file, most=MAX_NESTING)


def without_nulls(value: object) -> object:
    """Return a document without the keys whose value is null."""
    if isinstance(value, dict):
        return {key: without_nulls(inner) for key, inner in value.items() if inner is not None}
    return list(map(without_nulls, value)) if isinstance(value, list) else value
