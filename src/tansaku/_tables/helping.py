"""Help: the commands, what may be done now, and what may be typed next, all in the reader's own words."""

from contextlib import suppress
from difflib import get_close_matches
from itertools import groupby
from typing import Self

from tansaku._engine.answering import option_choices
from tansaku._engine.common_moves import Auto
from tansaku._engine.display import Block, Cell, Grid, Spaced, Toned
from tansaku._engine.moves import Move, Override, Question
from tansaku._engine.prompts import answerable_by, numbers_of
from tansaku._engine.rule_set import AnySituation
from tansaku._engine.words import Words
from tansaku._tables.context import TableContext
from tansaku._tables.undoing import Redo, Undo
from tansaku._wording import Atom, Phrase, Refusal, Text, Unreadable, Voice, fold, phrase


class Help(Question):
    """Shows one command's help, or all the commands, or else what the seat may do now."""

    command_name: str | None = None
    everything: bool = False

    @classmethod
    def read(cls, words: Words, context: TableContext) -> Self:
        if words.keyword("all"):
            return cls(everything=True)
        commands = context.commands
        known = [(name, [name, *commands.aliases(name)]) for name in commands.open_to(words.seat)]
        return cls(words.pick_if_any(phrase("what.command"), known))

    def apply(self, context: TableContext) -> list[Block]:
        commands, known = context.commands, context.commands.open_to(context.seat)
        if self.everything:
            return [Grid([[_with_alias(name, context), Phrase(f"command.{name}")] for name in known])]
        if self.command_name:
            return _about(self.command_name, context)
        if context.referee.position.prompt:
            at_any_time = (Override, Question, Undo, Redo, Auto)
            known = [name for name in known if issubclass(commands.by_name[name], at_any_time)]
        return [
            Toned(phrase("help.now"), "heading"),
            _open_now(context),
            Toned(phrase("help.commands"), "heading"),
            Spaced([commands.word(name) for name in known]),
            Toned(phrase("help.more"), "quiet"),
        ]


def _with_alias(name: str, context: TableContext) -> Text:
    word = context.commands.word(name)
    return Text(word.ja, f"{name} ({word.ja})")


def _about(name: str, context: TableContext) -> list[Block]:
    commands = context.commands
    blocks: list[Block] = [Toned(commands.usage(name), "heading"), Phrase(f"command.{name}")]
    if example := commands.example(name, example_character(context.referee.situation(context.seat))):
        blocks.append(phrase("help.example", example=example))
    aliases = commands.aliases(name)
    japanese = "、".join(alias for alias in aliases if not alias.islower())
    return [*blocks, Toned(phrase("help.aliases", aliases=Text(japanese, ", ".join(aliases))), "quiet")]


def example_character(now: AnySituation) -> str:
    """Return whom a command's example should name."""
    return now.seat.character or next(iter(now.characters), "")


def _open_now(context: TableContext) -> Block:
    """Return the seat's legal moves as a grid, with those that differ only in their last word on one row."""
    now = context.referee.situation(context.seat)
    if now.prompt and answerable_by(now.prompt, context.seat):
        numbers = numbers_of(now.prompt)
        return Grid(
            [
                [numbers.get(one.id, ""), Text("", f"choose {one.id}"), one.label]
                for one in now.prompt.open_options()
            ]
        )
    rows: list[list[Cell]] = []
    moves = context.referee.legal_moves(context.seat)
    described = [(words_shown(move, context), move.label(now)) for move in moves]
    for (_, label), alike in groupby(described, lambda pair: (pair[0][:-1] or pair[0], pair[1])):
        first, *others = (words for words, _ in alike)
        endings: list[Atom] = [word for other in others for word in ("|", other[-1])]
        rows.append([Spaced([*first, *endings]), label])
    return Grid(rows) if rows else phrase("prompt.others_first")


def words_shown(move: Move, context: TableContext) -> list[Atom]:
    """Return the words that make a listed move, with the names that its command takes in place of ids."""
    now, command = context.referee.situation(context.seat), context.commands.by_name[move.command()]
    words = now.reader(" ".join(map(Voice(now.game.catalogue, "en", now.seat.is_gm), move.arguments(now))))
    with suppress(Refusal):
        context.referee.read(command, words)
    return [context.commands.word(move.command()), *map(words.name_for, move.arguments(now))]


def first_words(context: TableContext) -> list[Atom]:
    """List the words that a line may begin with: the prompt's options, and then the commands."""
    return [*_options(context), *map(context.commands.word, context.commands.open_to(context.seat))]


def listed_next(command: type[Move], typed: Words, context: TableContext) -> list[Atom]:
    """List the words that follow those typed, in the legal moves of that command."""
    moves = [] if context.referee.position.prompt else context.referee.legal_moves(context.seat)
    lines = [words_shown(move, context)[1:] for move in moves if move.command() == command.command()]
    return [word for arguments in lines for word in _word_after(typed.copy(), arguments)]


def _word_after(typed: Words, arguments: list[Atom]) -> list[Atom]:
    """Return the argument that follows the typed words, if they begin these arguments."""
    for argument in arguments:
        if not typed:
            return [argument]
        if not typed.maybe([(True, [argument])]):
            break
    return []


def unknown_command(word: str, context: TableContext) -> Refusal:
    """Return the refusal for a word that names no command, with the nearest one and those open now."""
    commands, referee = context.commands, context.referee
    options = _options(context)
    names = [] if referee.position.prompt else [move.command() for move in referee.legal_moves(context.seat)]
    now = [*options, *map(commands.word, dict.fromkeys([*names, "help"]))]
    spellings = referee.situation(context.seat).reader("").spellings
    meant: dict[str, Atom] = {fold(text): option for option in options for text in spellings([option])}
    for name in commands.by_name:
        for text in (name, *commands.aliases(name)):
            meant[fold(text)] = Text(commands.word(name).ja if text.islower() else text, text)
    if close := get_close_matches(fold(word), meant, 1):
        return Unreadable("table.did_you_mean", word=word, close=meant[close[0]], now=now)
    return Unreadable("table.unknown", word=word, now=now)


def _options(context: TableContext) -> list[Atom]:
    prompt = context.referee.prompt_for(context.seat)
    choices = option_choices(prompt.open_options()) if prompt else []
    return context.referee.situation(context.seat).reader("").shown(choices)
