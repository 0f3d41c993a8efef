"""Merges a GM's files into a game's content: packs in order, and then lists of enemies."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Any, TypeVar

from tansaku._engine.charts import RolledRows
from tansaku._engine.packs import Fault
from tansaku._formats.file_kinds import OpenedFile
from tansaku._formats.files.json_files import json_in
from tansaku._formats.files.text_files import (
    MAX_FILE_MB,
    MAX_LIST_MB,
    Source,
    read_bytes,
    shown_path,
    text_in,
)
from tansaku._formats.packs.draft import ContentDraft, sections_of
from tansaku._formats.packs.locations import MOST_LISTED, Mistake, PackFile
from tansaku._formats.packs.toml_text import is_toml, parse_toml, with_plain_signs
from tansaku._formats.packs.unrolled_rows import rolls_alike, unrolled_rows
from tansaku._formats.packs.values import shown
from tansaku._formats.refusals import FileTooLarge, ForAnotherGame
from tansaku._formats.text import first_of
from tansaku._tables.file_owners import file_games
from tansaku._tables.game import AnyGame
from tansaku._wording import Language, Phrase, Refusal, Unreadable, fold, phrase

T = TypeVar("T")

MOST_PACKS = 20
_MOST_IN_A_REFUSAL = 10
_MOST_NAMED = 12


@dataclass
class LoadedPacks:
    """Holds a game's content before and after its packs."""

    base: Any
    content: Any
    warnings: list[Phrase]
    mistakes: list[Phrase]  # the first of them, and then how many more there are
    rolled: Sequence[RolledRows] = ()

    def require_valid(self) -> None:
        """Refuse the packs if they have mistakes, and list the first of them."""
        if not self.mistakes:
            return
        listed = self.mistakes[:_MOST_IN_A_REFUSAL]
        if len(listed) < len(self.mistakes):
            listed.append(phrase("pack.see_check"))
        lines = reduce(lambda above, line: phrase("pack.lines", above=above, line=line), listed)
        raise Unreadable("pack.faulty", mistakes=lines)

    def changes(self) -> list[Phrase]:
        """Say what the packs add and replace, unless they have mistakes."""
        return [] if self.mistakes else list(self._changes()) or [phrase("pack.no_change")]

    def _changes(self) -> Iterator[Phrase]:
        for section in sections_of(type(self.base)):
            before, after = getattr(self.base, section), getattr(self.content, section)
            added = [key for key in after if key not in before]
            replaced = [key for key in before if self._differs(section, key)]
            for said, keys in (("pack.adds", added), ("pack.replaces", replaced)):
                if keys:
                    names = first_of([getattr(after[key], "name", key) for key in keys], _MOST_NAMED)
                    yield phrase(
                        said, section=Phrase(f"pack_section.{section}"), count=len(keys), names=names
                    )

    def _differs(self, section: str, key: object) -> bool:
        before, after = getattr(self.base, section)[key], getattr(self.content, section)[key]
        if before == after:
            return False
        table = next((table for table in self.rolled if table.keys == (section, key, "rows")), None)
        return not (table and rolls_alike(before, after, table))


@dataclass
class _SortedFiles:
    packs: list[PackFile] = field(default_factory=list)
    enemy_lists: list[Source] = field(default_factory=list)
    unread: list[Phrase] = field(default_factory=list)  # why a file cannot be read
    for_another_game: bool = False

    def note(self, refusal: Refusal) -> None:
        self.unread.append(refusal.reason)
        self.for_another_game |= isinstance(refusal, ForAnotherGame)

    def add_enemy_lists(self, game: AnyGame, draft: ContentDraft[Any]) -> list[Phrase]:
        """Add the lists to the draft, and return their warnings."""
        warnings = []
        for source in self.enemy_lists:
            try:
                warnings += game.file_formats.packs.add_enemy_list(draft, source)
            except Refusal as refusal:
                self.note(refusal)
        return warnings


def load_packs(game: AnyGame, sources: Sequence[Source], over: Any = None) -> LoadedPacks:
    """Merge the files into the game's content, or a running table's, and gather every mistake in them."""
    rules, base = game.file_formats.packs.rules, over or game.built_in_content()
    draft, files = ContentDraft(base, rules, again=bool(over)), _sort_files(game, sources)
    for pack in files.packs:
        draft.apply(pack)
    warnings = files.add_enemy_lists(game, draft)
    if files.unread:  # whatever names their entries would be blamed too
        return LoadedPacks(base, base, [], files.unread)
    content = draft.content()
    mistakes = draft.mistakes(content)
    order = {pack.file: number for number, pack in enumerate(files.packs)}
    mistakes.sort(key=lambda mistake: (order.get(mistake.location.pack.file, len(order)), mistake.line))
    if mistakes:
        return LoadedPacks(base, content, warnings, _first_said(mistakes, Mistake.message))
    # A row that cannot come up does no harm in play, so it stays in the content, and the pack loads.
    rolled = game.file_formats.packs.rolled_rows(content)
    told = _unrolled(game.file_formats.packs.rolled_rows(over)) if over else []
    untold = [fault for fault in _unrolled(rolled) if fault not in told]
    warnings += _first_said([*untold, *draft.warnings(content)], draft.warning)
    return LoadedPacks(base, content, warnings, [], rolled)


def _unrolled(rolled: Sequence[RolledRows]) -> list[Fault]:
    return [fault for table in rolled for fault in unrolled_rows(table)]


def _first_said(found: Sequence[T], say: Callable[[T], Phrase]) -> list[Phrase]:
    """Say the first of them, and then how many more there are."""
    listed = list(map(say, found[:MOST_LISTED]))
    if len(found) > MOST_LISTED:
        listed.append(phrase("pack.more", count=len(found) - MOST_LISTED))
    return listed


def game_for(sources: Sequence[Source]) -> AnyGame:
    """Return the first game that takes none of the files for another game's."""
    fitting = (game for game in file_games() if not any(_is_for_another(game, one) for one in sources))
    return next(fitting, file_games()[0])


def game_with_sections(sections: Collection[str]) -> AnyGame | None:
    """Return the first game whose content has any of these sections."""
    return next((game for game in file_games() if set(sections) & set(sections_of(game.content_type))), None)


def starter(game: AnyGame, language: Language) -> str:
    """Return a commented pack to start from."""
    return (game.file_formats.packs.starters / f"{language}.toml").read_text("utf-8")


def _new_draft(game: AnyGame) -> ContentDraft[Any]:
    return ContentDraft(game.built_in_content(), game.file_formats.packs.rules)


def _is_for_another(game: AnyGame, source: Source) -> bool:
    files = _sort_files(game, [source])
    if files.enemy_lists:
        files.add_enemy_lists(game, _new_draft(game))
    return files.for_another_game


def _sort_files(game: AnyGame, sources: Sequence[Source]) -> _SortedFiles:
    if len(sources) > MOST_PACKS:
        raise Refusal("pack.too_many", most=MOST_PACKS)
    files = _SortedFiles()
    for source in sources:
        name = shown_path(source)
        try:
            if (text := _toml_in(source, game)) is None:
                files.enemy_lists.append(source)
                continue
            document, faults = parse_toml(text, name)
            _require_game(game, document, name)
        except Refusal as refusal:
            files.note(refusal)
        else:
            files.packs.append(PackFile(name, document, text))
            files.unread += faults
    return files


def _toml_in(source: Source, game: AnyGame) -> str | None:
    """Return a pack's text, or None for a list of enemies."""
    data, name = read_bytes(source, MAX_LIST_MB), shown_path(source)
    if not data.strip():
        raise Unreadable("file.empty", file=name)
    text = text_in(data)
    if (document := json_in(text, name)) is not None:
        file = OpenedFile(name, "json", data, document=document)
        owners = (one for one in (game, *file_games()) if one.file_formats.packs.enemy_list.matches(file))
        if not (owner := next(owners, None)):
            raise Unreadable("pack.not_a_pack", file=name)
        if owner is not game:
            raise ForAnotherGame("pack.other_game", file=name, game=owner.id, wanted=game.id)
        return None
    if not is_toml(text):
        return None
    if len(data) > MAX_FILE_MB * 2**20:
        raise FileTooLarge("file.too_large", file=name, megabytes=MAX_FILE_MB)
    return with_plain_signs(text)


def _require_game(game: AnyGame, document: dict[str, Any], file: str) -> None:
    """Refuse a pack for another game, as told by its `game`, which is taken out of it, or by its sections."""
    meant, written = game.id, document.pop("game", None)
    if written is not None:
        meant = fold(written) if isinstance(written, str) else ""
        if meant not in (known := [one.id for one in file_games()]):
            cause = phrase("pack_fault.not_one_of", value=shown(written), known=known)
            raise Unreadable("pack.at_key", file=file, keys="game", cause=cause)
    elif document and document.keys().isdisjoint(sections_of(game.content_type)):
        meant = (game_with_sections(document) or game).id
    if meant != game.id:
        raise ForAnotherGame("pack.other_game", file=file, game=meant, wanted=game.id)
