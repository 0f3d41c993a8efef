"""What every page begins from: its HTML, and its words."""

from functools import cache
from pathlib import Path

from tansaku._tables.games import installed_games
from tansaku._web import static_files
from tansaku._wording import Catalogue, Language

_HERE = Path(__file__).parent


@cache
def shell(name: str) -> str:
    html = (_HERE / "pages" / f"{name}.html").read_text("utf-8")
    return html.replace("/static/", f"/{static_files.VERSIONED}/")


@cache
def page_words(language: Language) -> dict[str, str]:
    """Return the pages' wording: the sections that start with `ui`, of our catalogue and of each game's."""
    catalogue = Catalogue(_HERE / "wording", *(game.wording for game in installed_games()))
    return {key: getattr(entry, language) for key, entry in catalogue.entries.items() if key.startswith("ui")}
