"""What the characters say (T43), and the tips of a first expedition (T44)."""

from typing import Literal

from tansaku._games.tower.content.campaign import Occasion
from tansaku._games.tower.rules.fighters import Hero
from tansaku._games.tower.rules.state import Tower, TowerPlay

Tip = Literal["intrusion", "quick", "fate"]


def speak(play: TowerPlay, occasion: Occasion, speaker: Hero | None = None) -> None:
    """Have a character with a voice say something. They take turns, and each goes through its lines (T43)."""
    tower, voices = play.state, play.content.voices
    if tower.rules.story == "off" or not play.is_watched:
        return
    able = [
        (hero, lines)
        for hero in ([speaker] if speaker else tower.standing)
        if hero.voice in voices and (lines := voices[hero.voice].says.get(occasion))
    ]
    if able:
        said = tower.annals.campaign.said
        first = play.lot("speaker", len(able) * len(able[0][1])) if occasion not in said else said[occasion]
        round_, turn = divmod(first, len(able))
        said[occasion] = first + 1
        hero, lines = able[turn]
        play.tell("talk.says", name=hero.id, line=lines[round_ % len(lines)])


def is_untold(tower: Tower, tip: Tip) -> bool:
    return tower.rules.tips == "on" and tip not in tower.annals.campaign.tips


def teach(play: TowerPlay, tip: Tip) -> None:
    """Explain something the first time that it comes up, and never again (T44)."""
    if is_untold(play.state, tip):
        play.state.annals.campaign.tips.append(tip)
        play.tell(f"tip.{tip}")
