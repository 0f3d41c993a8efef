"""The numbers and letters that tell like creatures apart."""

import re


def number_for(creature_id: str) -> int:
    """Return the number that ends an id, or 0 if there is none."""
    found = re.search(r"\d+$", creature_id)
    return int(found[0]) if found else 0


def letter_for(creature_id: str) -> str:
    """Return an id's number as letters: A for e1, Z for e26, AA for e27. An id with no number has none."""
    number, letters = number_for(creature_id), ""
    while number:
        number, last = divmod(number - 1, 26)
        letters = chr(ord("A") + last) + letters
    return letters
