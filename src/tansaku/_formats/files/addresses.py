"""Reads web addresses as people paste them, and says which of them may be fetched."""

import re
from dataclasses import dataclass
from urllib.parse import urlsplit

from tansaku._formats.files.text_files import Upload
from tansaku._formats.text import one_line
from tansaku._wording import Unreadable, half_width

LONGEST_ADDRESS = 500

_SCHEME = re.compile(r"https?://", re.IGNORECASE)
# It ends where the next begins, unless that one is the value of a parameter.
_IN_TEXT = re.compile(r'https?://(?:(?![,;]?https?://)[^\s<>"、。「」『』【】]|(?<==)h)+', re.IGNORECASE)
_CREDENTIALS = re.compile(r"(?<=//)[^/?#]*@")


@dataclass(frozen=True)
class SheetAddress:
    """Holds an address that the host has given, or has been shown and agreed to fetch."""

    text: str
    characters: tuple[str, ...] = ()  # of a table, whose sheets are there. With none, all are wanted


@dataclass(frozen=True)
class Fetched(Upload):
    """Holds what an address gave. Its name is that address."""

    characters: tuple[str, ...] = ()  # as in `SheetAddress`


def cleaned(text: str) -> str:
    """Return an address in half width, without the brackets and spaces that a chat puts round it."""
    return half_width(one_line(text)).strip('<>"「」 ')


def is_address(text: str) -> bool:
    """Tell whether the text is meant as an address and not as a file's name."""
    return bool(_SCHEME.match(cleaned(text)))


def addresses_in(text: str) -> list[str]:
    """Return each address in a text once, whatever else is written between them."""
    found = (one.rstrip(".,;)") for one in _IN_TEXT.findall(half_width(one_line(text))))
    return list(dict.fromkeys(found))


def shown_address(text: str) -> str:
    """Return an address for a message, without any user name and password."""
    return _CREDENTIALS.sub("…@", cleaned(text))[:LONGEST_ADDRESS]


def checked_address(text: str) -> str:
    """Return an address that may be fetched, or refuse it. The refusal does not name it."""
    if len(address := cleaned(text)) > LONGEST_ADDRESS:
        raise Unreadable("address.too_long", most=LONGEST_ADDRESS)
    try:
        parts = urlsplit(address)
        is_whole = bool(parts.hostname) and parts.port != 0 and " " not in address
    except ValueError:
        is_whole = False
    if not is_whole:
        raise Unreadable("address.malformed")
    if parts.scheme != "https":
        raise Unreadable("address.not_https")
    if "@" in parts.netloc:
        raise Unreadable("address.credentials")
    return address


def own_address(text: str) -> str:
    """Return the address that a file gives as its own, or nothing if it could never be fetched."""
    try:
        return checked_address(text)
    except Unreadable:
        return ""
