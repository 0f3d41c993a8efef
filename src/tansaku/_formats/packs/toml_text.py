"""Parses a pack's TOML as it comes from a Japanese keyboard, and names the cause of each syntax error."""

import re
import tomllib
from itertools import islice
from typing import Any

from tansaku._formats.files.json_files import MAX_NESTING, check_nesting
from tansaku._formats.text import excerpt
from tansaku._wording import Phrase, Unreadable, half_width, phrase

# One that is never closed runs to the end of its line or of the file, so that nothing is scanned twice.
QUOTED = "|".join(
    (
        r'"""(?:[^\\]|\\.)*?(?:"{3,5}|\\?\Z)',
        r"'''.*?(?:'{3,5}|\Z)",
        r'"(?:[^"\\\n]|\\[^\n])*+"?',
        r"'[^'\n]*+'?",
    )
)
MOST_SYNTAX_FAULTS = 20

_PIECE = re.compile(
    rf"""(?P<kept>{QUOTED}|\#[^\n]*)|＃(?P<comment>[^\n]*)
    |[“”＂](?P<curly>[^“”＂"\n]*+)[“”＂"]|[‘’＇](?P<single>[^‘’＇\n]*+)[‘’＇]
    |[^\x00-\x7f]""",
    re.DOTALL | re.VERBOSE,
)
# `[skills.x]`, `skills.x.cost =`, or a value in quotes or brackets. `[PC]` or `Lv=5` may be a title.
_OPENING = re.compile(r"""\[+ *[\w-]+ *\.|[a-z_]+\.[\w.\-" ]*=|[\w-]+ *= *["'“\[{]""", re.IGNORECASE)
_SECTION = re.compile(r"\[+\w+\]+$")
_KEY = re.compile(r"""(?:[\w-]+|"[^"]*")(?:\.[\w.\-" ]*)? *=""")
_POSITION = re.compile(r"\(at line (\d+), column (\d+)\)")
_TOO_DOTTED = re.compile(rf"(?<![\w.\- \t])(?:[\w\- \t]*+\.){{{MAX_NESTING}}}")
# By how tomllib's message begins.
_CAUSES = {
    "twice": ("Cannot overwrite", "Cannot declare", "Duplicate", "Cannot mutate", "Cannot redefine"),
    "backslash": ("Unescaped", "Invalid hex", "Escaped character"),
    "open_quote": (
        "Illegal character '\\n'",
        "Unterminated string",
        "Expected \"'",
        "Found invalid character",
    ),
    "open_list": ("Unclosed array",),
    "open_braces": ("Unclosed inline table",),
    "heading": ("Expected ']",),
    "no_equals": ("Expected '='", "Invalid statement"),
    "key": ("Invalid initial character",),
    "value": ("Invalid value", "Expected newline", "Invalid date"),
}


def is_toml(text: str) -> bool:
    """Tell by its first lines whether a text is TOML, so that a faulty pack is still known for one."""
    lines = (half_width(line).strip() for line in text.split("\n", 2_000)[:2_000])
    first = list(islice((line for line in lines if line and not line.startswith("#")), 3))
    if not first:
        return "#" in text  # all of it is commented out
    under_a_section = _SECTION.match(first[0]) and all(map(_KEY.match, first[1:2]))
    return bool(under_a_section or any(map(_OPENING.match, first)))


def with_plain_signs(text: str) -> str:
    """Replace full-width signs, digits and spaces and curly quotes by ASCII, outside quotes and comments."""

    def plain(piece: re.Match[str]) -> str:
        match piece.lastgroup:
            case "kept":
                return piece[0]
            case "comment":
                return f"#{piece['comment']}"
            case "curly":
                return f'"{piece["curly"]}"'
            case "single":
                return f"'{piece['single']}'"
        return "," if piece[0] == "、" else half_width(piece[0])

    return _PIECE.sub(plain, text)


def parse_toml(text: str, file: str) -> tuple[dict[str, Any], list[Phrase]]:
    """Return the document, or else what is wrong with its syntax."""
    if _TOO_DOTTED.search(re.sub(rf"{QUOTED}|#[^\n]*", "x", text, flags=re.DOTALL)):
        raise Unreadable("file.too_deep", file=file, most=MAX_NESTING)  # tomllib would take quadratic time
    lines, faults = text.split("\n"), list[Phrase]()
    while len(faults) < MOST_SYNTAX_FAULTS:
        try:
            document = tomllib.loads("\n".join(lines))
        except RecursionError:
            raise Unreadable("file.too_deep", file=file, most=MAX_NESTING) from None
        except tomllib.TOMLDecodeError as error:
            found = _POSITION.search(str(error))
            number = int(found[1]) if found else text.rstrip().count("\n") + 1
            line = lines[number - 1]
            cause = _cause(str(error), line[int(found[2]) - 1 :] if found else "")
            said = Phrase(f"pack_syntax.{cause}")
            faults.append(phrase("pack.syntax", file=file, line=number, text=excerpt(line), cause=said))
            if cause == "open_list" or not _stands_alone(line):
                break
            lines[number - 1] = ""  # to find the next
        except ValueError:
            raise Unreadable("pack.huge_number", file=file) from None
        else:
            check_nesting(document, file)
            return ({} if faults else document), faults
    return {}, faults


def _cause(message: str, rest: str) -> str:
    cause = next((key for key, starts in _CAUSES.items() if message.startswith(starts)), "other")
    if cause != "twice" and cause != "backslash" and not rest[:1].isascii():
        cause = "unquoted"
    elif cause in ("open_list", "open_braces") and re.match(r"[dD]\d*\b", rest):
        cause = "value"
    return cause


def _stands_alone(line: str) -> bool:
    """Tell whether the lines after this one can be judged without it."""
    balanced = line.count("[") == line.count("]") and line.count("{") == line.count("}")
    return "=" in line and balanced and '"""' not in line and "'''" not in line
