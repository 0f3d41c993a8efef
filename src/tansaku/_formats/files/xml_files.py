"""Parses XML from outside, within limits that keep a hostile file from taking long."""

import io
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from tansaku._formats.files.json_files import MAX_NESTING
from tansaku._formats.files.text_files import decode
from tansaku._wording import Unreadable

MAX_XML_MB = 10
MAX_ELEMENTS = 200_000


def parse_xml(documents: dict[str, bytes]) -> list[Element]:
    """Parse documents and return their roots.

    A declared encoding is ignored: editors save in another without changing it.
    """
    roots = []
    elements = 0
    for file, data in documents.items():
        text = decode(data, file)
        depth = 0
        try:
            for event, element in iterparse(io.StringIO(text.lstrip()), ("start", "end"), forbid_dtd=True):
                depth += 1 if event == "start" else -1
                elements += event == "start"
                if depth > MAX_NESTING:
                    raise Unreadable("file.too_deep", file=file, most=MAX_NESTING)
                if elements > MAX_ELEMENTS:
                    raise Unreadable("xml.too_many", file=file, most=MAX_ELEMENTS)
                if not depth:
                    roots.append(element)
        except DefusedXmlException:
            raise Unreadable("xml.entities", file=file) from None
        except ParseError as error:
            blank_lines = text[: len(text) - len(text.lstrip())].count("\n")
            raise Unreadable("xml.broken", file=file, line=error.position[0] + blank_lines) from None
    return roots
