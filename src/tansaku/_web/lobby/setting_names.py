"""A simulation's settings under the names that the lobby's form gives them."""

from collections.abc import Iterable, Sequence

from tansaku._tables.game import AnyGame
from tansaku._tables.simulating import SettingNames
from tansaku._web.shells import page_words
from tansaku._wording import Voice


class LobbySettingNames(SettingNames):
    """Writes settings in a reader's words, with none of their ids."""

    def __init__(self, game: AnyGame, voice: Voice) -> None:
        self._game, self._voice, self._words = game, voice, page_words(voice.language)

    def value(self, key: str, value: str) -> str:
        if key == "level":
            return super().value(key, value)
        if key == "preset":
            keys = (f"ui_lobby_{section}.preset_{value}" for section in (self._game.id, "game"))
            return next(filter(None, map(self._words.get, keys)), value)
        unit = self._voice.term("switch_unit", key, otherwise="")
        named = self._voice.term(f"switch_value.{key}", value)
        return self._words["ui_lobby_test.with_unit"].format(value=named, unit=unit).strip()

    def settings(self, settings: Iterable[tuple[str, Sequence[str]]]) -> str:
        return self._words["ui_lobby_test.between_settings"].join(
            self._words["ui_lobby_test.setting"].format(
                name=self._words.get(f"ui_lobby_vary.{key}") or self._voice.term("switch_name", key),
                values=self._voice([self.value(key, value) for value in values]),
            )
            for key, values in settings
        )
