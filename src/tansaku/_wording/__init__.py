"""What the product says, kept as data until someone reads it in Japanese or English."""

from tansaku._wording.catalogue import Catalogue, Tone
from tansaku._wording.letters import letter_for, number_for
from tansaku._wording.phrases import Atom, Name, Phrase, Text, Value, Veiled, phrase, spellings
from tansaku._wording.refusals import Forbidden, Refusal, Stale, Unavailable, Unreadable
from tansaku._wording.typed_text import fold, half_width, printable
from tansaku._wording.voice import LANGUAGES, Language, Voice, preferred_language

__all__ = [
    "LANGUAGES",
    "Atom",
    "Catalogue",
    "Forbidden",
    "Language",
    "Name",
    "Phrase",
    "Refusal",
    "Stale",
    "Text",
    "Tone",
    "Unavailable",
    "Unreadable",
    "Value",
    "Veiled",
    "Voice",
    "fold",
    "half_width",
    "letter_for",
    "number_for",
    "phrase",
    "preferred_language",
    "printable",
    "spellings",
]
