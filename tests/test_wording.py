"""Every message that the source can say exists, in both languages, with the values that it needs."""

import ast
import re
import typing
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest
from tables import GAMES

import tansaku
from tansaku._engine.events import Mark, Origin
from tansaku._tables.games import find_game
from tansaku._web.shells import page_words
from tansaku._wording import Catalogue, Phrase, Text, Veiled, Voice, fold, preferred_language, printable

SOURCE = Path(tansaku.__file__).parent
CATALOGUES = {game: find_game(game).catalogue for game in GAMES}
NOT_VALUES = {"phrase": set(), "Phrase": set(), "tell": {"to", "mark"}, "tell_of": {"mark"}}
KEY_COMES_SECOND = {"tell_of", "NotAsked"}
NAMED_BY_LANGUAGE = {"switches.value"}  # a name in Japanese, and its id in English

SCRIPT_TOKEN = re.compile(r""""(?:[^"\\]|\\.)*"|`[^`]*`|[\w$]+|\S""")
DEFINES_SAY = re.compile(r"\bconst say = \(key\b.*?\bt\(`(\w+)\.\$\{key\}`")
IMPORTS_SAY = re.compile(r'import \{[^}]*\bsay\b[^}]*\} from "([^"]+)"')


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def name_of(node):
    return getattr(node, "id", getattr(node, "attr", ""))


def kinds_of_refusal(nodes):
    """Refusal and every class below it, by name."""
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    kinds = {node.name: node for node in classes if node.name == "Refusal"}
    while below := {
        node.name: node
        for node in classes
        if node.name not in kinds and kinds.keys() & map(name_of, node.bases)
    }:
        kinds |= below
    return kinds


def literals(node):
    """The strings that an argument may be, as far as they are written out."""
    if isinstance(node, ast.IfExp):
        return [*literals(node.body), *literals(node.orelse)]
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def values_given(call, sayer):
    """The names of the values that a call gives, or None if only running it would tell."""
    if sayer == "Phrase" and len(call.args) > 1:
        names = [getattr(key, "value", None) for key in getattr(call.args[1], "keys", [None])]
    else:
        names = [keyword.arg for keyword in call.keywords]
    if sayer == "tell_of":
        names += ("name", "target")[: len(call.args) - 2]
    return None if None in names else set(names) - NOT_VALUES.get(sayer, set())


def sayings():
    """Each key that the Python source writes out, with its file, what says it, and the values given."""
    files = {file: ast.parse(file.read_bytes()) for file in sorted(SOURCE.rglob("*.py"))}
    refusals = kinds_of_refusal([node for tree in files.values() for node in tree.body])
    in_a_refusal = {node for kind in refusals.values() for node in ast.walk(kind)}
    for file, tree in files.items():
        for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
            sayer = name_of(call.func)
            if sayer in NOT_VALUES or sayer in refusals or (sayer == "__init__" and call in in_a_refusal):
                for argument in call.args[1:2] if sayer in KEY_COMES_SECOND else call.args[:1]:
                    for key in literals(argument):
                        yield file.relative_to(SOURCE), sayer, key, values_given(call, sayer)


def test_each_saying_gives_what_its_entry_needs():
    faults, counts = [], Counter()
    for file, sayer, key, given in sayings():
        counts[sayer] += 1
        for game in [game for game in GAMES if game in file.parts] or GAMES:
            entry = CATALOGUES[game].entries.get(key)
            if not entry or (given is not None and not placeholders(entry.ja) <= given):
                faults.append(f"{file}: {key}")
    assert counts.total() > 300
    assert counts.keys() >= {
        *NOT_VALUES,
        "Refusal",
        "Unreadable",
        "Forbidden",
        "Stale",
        "NotAsked",
        "DiceError",
    }
    assert not faults


def keys_given_to(function, script):
    """The strings that a script writes out as a function's first argument, or as a branch of it."""
    for call in re.finditer(rf"(?<![\w.$]){function}\(|(?<=\.\.\.){function}\(", script):
        depth, before = 0, "("
        for token in (found[0] for found in SCRIPT_TOKEN.finditer(script, call.end())):
            depth += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
            if depth < 0 or (depth == 0 and token == ","):
                break
            if depth == 0 and token.startswith('"') and before in ("(", "?", ":"):
                yield token.strip('"')
            before = token


def section_of_say(file):
    """The section that a script's `say`, its own or an imported one, puts before its keys."""
    script = file.read_text("utf-8")
    if defined := DEFINES_SAY.search(script):
        return defined[1]
    imported = IMPORTS_SAY.search(script)
    assert imported, f"{file} calls a `say` that this test cannot find"
    return section_of_say(file.parent / imported[1])


def test_each_word_that_a_page_names_exists():
    named, said = set(), set()
    for file in SOURCE.rglob("*.js"):
        script = file.read_text("utf-8")
        named |= set(keys_given_to("t", script))
        said |= {f"{section_of_say(file)}.{key}" for key in keys_given_to("say", script)}
    assert min(len(named), len(said)) > 100
    assert not (named | said) - page_words("ja").keys()


def test_both_languages_of_the_pages_take_the_same_values():
    english = page_words("en")
    for key, japanese in page_words("ja").items():
        assert placeholders(japanese) == placeholders(english[key]), key


@pytest.mark.parametrize("catalogue", CATALOGUES.values(), ids=CATALOGUES)
def test_both_languages_say_the_same_things(catalogue):
    for key, entry in catalogue.entries.items():
        assert placeholders(entry.ja) == placeholders(entry.en) or key in NAMED_BY_LANGUAGE, key
        if entry.mark:
            mark = Mark.parse(entry.mark)
            assert mark.origin in typing.get_args(Origin), key
            assert not mark.rule or f"rule.{mark.rule}" in catalogue.entries, key


@pytest.mark.parametrize("game", GAMES)
def test_no_alias_names_two_commands(start_table, game):
    commands = start_table(game).table.commands
    aliases = {name: commands.aliases(name) for name in commands.by_name}
    spellings = [fold(word) for name in aliases for word in (name, *aliases[name])]
    assert len(spellings) == len(set(spellings))
    assert all(re.search(r"[ぁ-鿿]", "".join(words)) for words in aliases.values())


def test_values_stay_text():
    voice = Voice(Catalogue(), "en")
    assert voice(Phrase("chat.said", {"name": "{text}", "text": "{name} {{"})) == "{text}: {name} {{"


def test_a_voice_picks_its_language_and_its_side():
    value = [Veiled("e1", "A"), Text("剣", "sword"), 3]
    assert Voice(Catalogue(), "ja", gm=True)(value) == "e1、剣、3"
    assert Voice(Catalogue(), "en")(value) == "A, sword, 3"


@pytest.mark.parametrize(
    ("variable", "value", "language"),
    [
        ("TANSAKU_LANG", "EN", "en"),
        ("LANG", "ja_JP.UTF-8", "ja"),
        ("LANG", "de_DE", "en"),
        ("LANG", "C.UTF-8", "ja"),
    ],
)
def test_the_language_follows_the_locale(monkeypatch, variable, value, language):
    for name in ("TANSAKU_LANG", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv(variable, value)
    assert preferred_language() == language


def test_control_characters_are_removed_and_emoji_kept():
    assert printable("\ufeff🐉🗡️\x1b[2J\n") == "🐉🗡️ [2J"
