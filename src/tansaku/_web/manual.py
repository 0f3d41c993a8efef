"""The manual, as pages that anyone who reaches the server can read. Each keeps its file's name."""

import re
from functools import cache
from html import escape
from itertools import pairwise
from pathlib import Path
from string import Template

from litestar import MediaType, Response, get
from litestar.exceptions import NotFoundException
from markdown_it import MarkdownIt
from markdown_it.token import Token

from tansaku._web.shells import page_words, shell
from tansaku._wording import Language

_PACKAGE = Path(__file__).parents[1]
# A wheel carries `docs` as `_manual`, and a checkout has it beside `src`.
_FOLDER = _PACKAGE / "_manual" if (_PACKAGE / "_manual").is_dir() else _PACKAGE.parents[1] / "docs"
_PAGES = {file.name: file for file in _FOLDER.glob("*.md")}
_IMAGES = {file.name: file for file in _FOLDER.glob("images/*.png")}
_COMMENT = re.compile(r"^<!--.*-->$", re.MULTILINE)
_MARKDOWN = MarkdownIt("js-default")  # tables, and no HTML


def anchor_for(heading: str) -> str:
    """Return a heading's id, as GitHub makes it, so that a link works in both places."""
    return re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-")


@get("/manual/{name:str}", sync_to_thread=True)
def manual_page(name: str) -> Response[str]:
    if name not in _PAGES:
        raise NotFoundException
    return Response(_rendered(name), media_type=MediaType.HTML)


@get("/manual/images/{name:str}", sync_to_thread=True)
def manual_image(name: str) -> Response[bytes]:
    if name not in _IMAGES:
        raise NotFoundException
    return Response(_IMAGES[name].read_bytes(), media_type="image/png")


@cache
def _rendered(name: str) -> str:
    language: Language = "ja" if name.endswith(".ja.md") else "en"
    tokens = _MARKDOWN.parse(_COMMENT.sub("", _PAGES[name].read_text("utf-8")))
    title = sections = ""
    for token, inner in pairwise(tokens):
        token.attrs.pop("style", None)  # a column's alignment, which the security policy forbids
        if token.type == "heading_open":
            text = "".join(part.content for part in inner.children or ())
            token.attrs["id"] = anchor_for(text)
            if token.tag == "h1":
                title = text
            elif token.tag == "h2":
                sections += f'<a href="#{anchor_for(text)}">{_MARKDOWN.renderInline(inner.content)}</a>'
        _unlink_sources(token.children or [])
    body = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    words = page_words(language)
    return Template(shell("manual")).substitute(
        language=language,
        title=escape(title),
        index="README.ja.md" if language == "ja" else "README.md",
        manual=words["ui.manual_index"],
        on_this_page=words["ui.manual_sections"],
        sections=sections,
        body=re.sub("<(pre|table)>", r'<\1 tabindex="0">', body),  # so that a keyboard can scroll them
    )


def _unlink_sources(parts: list[Token]) -> None:
    """Leave a link to the project's other files as plain words, since only the manual is served."""
    for part in parts:
        if str(part.attrs.get("href")).startswith("../"):
            del part.attrs["href"]
