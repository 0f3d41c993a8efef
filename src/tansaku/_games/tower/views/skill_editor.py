"""What the skill editor's page is given: an owner's rows, one row's form, and its reading as it changes."""

from typing import Any

from msgspec.structs import asdict

from tansaku._engine.codec import plain
from tansaku._engine.seats import Seat
from tansaku._games.tower.abilities.descriptions import describe
from tansaku._games.tower.abilities.effect_forms import Blank, forms, kind_label
from tansaku._games.tower.abilities.effects.base import Effect
from tansaku._games.tower.abilities.notation.reading import partial_effects, read_row
from tansaku._games.tower.abilities.skills import Skill
from tansaku._games.tower.abilities.terms import PASSIVE_TIMINGS, TARGETS, Moment, Timing, words_of
from tansaku._games.tower.rules.corrections import LONGEST_TEXT, MOST_EFFECTS, written_by_hand
from tansaku._games.tower.rules.skill_owners import OfItems, Owner
from tansaku._games.tower.views.skill_readings import standing_of
from tansaku._wording import Phrase, Voice

Json = dict[str, Any]


def listing(owner: Owner, seat: Seat, voice: Voice) -> Json:
    return {
        "may_change": owner.may_change(seat),
        "rows": [
            {
                "key": key,
                "name": voice(skill.name),
                "timing": voice(Phrase(f"timing.{skill.timing}")),
                "text": voice(skill.note),
                "runs": skill.runs,
                "state": voice(Phrase(f"row_state.{standing_of(owner, key, skill)}")),
            }
            for key, skill in owner.skills().items()
            if not skill.of_guild or owner.kind == "guild"
        ],
    }


def reading(owner: Owner, skill: Skill, voice: Voice) -> Json:
    """Return what a row will run, and what its text alone gives, from which the form of effects starts."""
    assert skill.row
    read = read_row(skill.row)
    is_item = isinstance(owner, OfItems)
    return {
        "runs": skill.runs,
        "lines": list(map(voice, describe(skill, owner.values(skill)))),
        "faults": list(map(voice, owner.faults(skill))),
        "text": skill.row.text,
        "unread": list(read.unread) if skill.is_brought and not written_by_hand(skill) else [],
        "from_text": [_effect(one) for one in (read.effects if read.runs else partial_effects(skill.row))],
        "aim": skill.target,
        "count": str(skill.most_targets),
        "moments": [moment for moment in words_of(Moment) if moment in skill.moments],
        "has_moments": not is_item and skill.timing not in PASSIVE_TIMINGS,
        "has_switch": bool(skill.standing) and not is_item,
    }


def form(owner: Owner, key: str, seat: Seat, voice: Voice) -> Json:
    """Return a row as it stands, and all that the form may offer."""
    skill = owner.editable(key)
    assert skill.row
    by_hand, is_own = written_by_hand(skill), owner.is_own(key)
    differs = skill.sheet_row and skill.sheet_row.text != skill.row.text
    return {
        "name": voice(skill.name),
        "may_change": owner.may_change(seat),
        "state": standing_of(owner, key, skill),
        "may_reset": is_own and (skill.corrected or bool(skill.learnt and skill.replaces)),
        "may_forget": is_own or not isinstance(owner, OfItems),
        "of_guild": skill.of_guild,
        "columns": asdict(skill.row),
        "sheet_text": skill.sheet_row.text if skill.sheet_row and differs else None,
        "run": "hand" if by_hand else "declare" if read_row(skill.row).runs and not skill.runs else "read",
        "effects": [
            _effect(one) | {"place": place, "title": voice(one.describe(skill, str))}
            for place, one in enumerate(skill.effects if by_hand else (), 1)
        ],
        "adds": skill.adds,
        "unasked": skill.automatic,
        "reading": reading(owner, skill, voice),
        "offers": _offers(voice),
    }


def _effect(effect: Effect) -> Json:
    values = plain(asdict(effect))
    return {"kind": effect.__struct_config__.tag, "values": values}


def _offers(voice: Voice) -> Json:
    def named(section: str, ids: Any = None) -> list[tuple[str, str]]:
        return [(one, voice(Phrase(f"{section}.{one}"))) for one in ids or voice.catalogue.section(section)]

    sheets = Voice(voice.catalogue, "ja")
    usual = voice.catalogue.section("effect_kind")
    kinds = sorted(forms(), key=lambda kind: usual.index(kind) if kind in usual else len(usual))
    return {
        "kinds": [
            {
                "id": kind,
                "label": voice(kind_label(voice.catalogue, kind)),
                "fields": [_blank(blank, voice) for blank in forms()[kind]],
            }
            for kind in kinds
        ],
        "columns": dict(named("row_column")),
        "timings": [sheets(Phrase(f"timing.{timing}")) for timing in words_of(Timing)],
        "aims": named("aim", TARGETS),
        "adding": named("adding"),
        "moments": named("moment_name", words_of(Moment)),
        "most_effects": MOST_EFFECTS,
        "longest_text": LONGEST_TEXT,
    }


def _blank(blank: Blank, voice: Voice) -> Json:
    return {
        "name": blank.name,
        "label": voice(blank.label(voice.catalogue)),
        "shape": blank.shape,
        "choices": [[word, voice(label)] for word, label in blank.labels(voice.catalogue).items()],
        "required": blank.required,
        "default": None if blank.required else plain(blank.default),
        "if_empty": voice(blank.if_empty(voice.catalogue)) if blank.may_be_empty else None,
    }
