"""The letters that tell like creatures apart."""

import re


def letter_for(creature_id: str) -> str:
    """Return an id's number as letters: A for e1, Z for e26, AA for e27. An id with no number has none."""
    found = re.search(r"\d+$", creature_id)
    number, letters = int(found[0]) if found else 0, ""
    while number:
        number, last = divmod(number - 1, 26)
        letters = chr(ord("A") + last) + letters
    return letters
