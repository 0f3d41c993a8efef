"""The tables of a game's switches and presets, as the lobby words them."""

from pathlib import Path

from tansaku import _web
from tansaku._engine.seats import GM
from tansaku._engine.switches import setting_shown
from tansaku._tables.games import find_game
from tansaku._tables.switch_views import SwitchView, switch_views
from tansaku._wording import Catalogue, Language, Voice
from tools.manual.markdown import plain, table, word

# The switches that belong to each rule. Those that only say who plays or rolls belong to none.
_RULES = {
    "T2": ["fate"],
    "T7": ["intrusion_step"],
    "T9": ["threshold"],
    "T13": ["foe_defeat"],
    "T16": ["quick_check"],
    "T17": ["boss_intrusion"],
    "T18": ["flee_foe"],
    "T21": ["halves", "enemy_level", "enemy_source"],
    "T22": ["open_events"],
    "T25": ["xp_floor"],
    "T27": ["boss_days"],
    "T30": ["own_skills"],
    "T37": ["identify"],
    "T38": ["belongings"],
    "T39": ["classes"],
    "T40": ["forks"],
    "T41": ["foe_hunt"],
    "T42": ["milestones", "services"],
    "T43": ["story"],
    "T44": ["tips"],
    "R3": ["durations"],
    "R5": ["hidden_turns"],
    "R10": ["auto_search"],
    "R13": ["capture_range"],
    "R18": ["tier"],
    "R19": ["wandering"],
    "R24": ["opening"],
    "R25": ["chase"],
}


def switches(language: Language, game_id: str) -> str:
    game = find_game(game_id)
    voice = Voice(game.catalogue, language, gm=True)
    rules = {key: rule for rule in game.catalogue.section("rule") for key in _RULES.get(rule, ())}
    rows = [
        [f"{plain(one.name)} `{one.key}`", _values(one, voice), rules.get(one.key, ""), plain(one.help)]
        for one in switch_views(game.switches, voice, GM)
    ]
    return table(language, ["switch", "values", "rule", "meaning"], rows)


def presets(language: Language, game_id: str) -> str:
    game = find_game(game_id)
    voice = Voice(Catalogue(game.wording, Path(_web.__file__).parent / "wording"), language)

    def said(key: str) -> str:
        return plain(voice.term(f"ui_lobby_{game_id}", key, otherwise=voice.term("ui_lobby_game", key)))

    rows = [
        [
            f"{said(f'preset_{name}')} `{name}`",
            said(f"preset_{name}_how"),
            voice([f"`{voice(setting_shown(setting, game.catalogue))}`" for setting in settings]),
        ]
        for name, settings in game.presets.items()
    ]
    return table(language, ["preset", "meaning", "changes"], rows)


def _values(switch: SwitchView, voice: Voice) -> str:
    default = word(voice.language, "default")
    if not switch.choices:
        return f"`{switch.value}` {switch.unit}{default}"
    return ("、" if voice.language == "ja" else "; ").join(
        f"{plain(one.name)} `{one.value}`{default if one.value == switch.value else ''}"
        for one in switch.choices
    )
