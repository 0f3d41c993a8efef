"""The features that come in the ten colours of dragon: a dragonborn's ancestry and a sorcerer's ancestor."""

from typing import Any

from tansaku._games.rounds.content.srd.files import figures, written

_BREATH = {"ja": "ブレス攻撃", "en": "Breath Weapon"}
_BREATH_DICE = "(2+(level>=6)+(level>=11)+(level>=16))d6"


def coloured_features() -> dict[str, Any]:
    """Return them as the entries of a feature list."""
    made = {}
    for colour, words in written("dragons.toml").items():
        dragon = figures("dragons")[colour] | words
        made[f"draconic-ancestry-{colour}"] = _ancestry(dragon)
        made[f"dragon-ancestor-{colour}"] = _ancestor(dragon)
    return made


def _ancestry(dragon: dict[str, Any]) -> dict[str, Any]:
    name, kind = dragon["name"], dragon["type"]
    damage = {"do": "damage", "amount": _BREATH_DICE, "type": kind, "half": True}
    breath = {
        "id": "breath-weapon",
        "name": _BREATH,
        "resource": "breath-weapon",
        "area": dragon["area"],
        "effects": [{"do": "save", "ability": dragon["save"], "fail": [damage]}],
    }
    return {
        "name": {"ja": f"竜の血統（{name['ja']}）", "en": f"Draconic Ancestry ({name['en']})"},
        "text": {
            "ja": f"［{dragon['element']}］のブレスを吐ける。［{dragon['element']}］ダメージに抵抗を持つ。",
            "en": f"Breathes {kind}, and takes half from {kind}.",
        },
        "modifiers": [{"on": "taken", "how": "half", "when": [kind]}],
        "powers": [breath],
        "allowances": [{"id": "breath-weapon", "name": _BREATH, "most": "1", "back_on": "short"}],
        "build": {"ability": "con", "replaces": ["draconic-ancestry", "breath-weapon", "damage-resistance"]},
    }


def _ancestor(dragon: dict[str, Any]) -> dict[str, Any]:
    name, kind = dragon["name"], dragon["type"]
    affinity = ["self:feature:elemental-affinity", "spell", kind]
    # It adds to one roll of a spell, so of several rays only the first to hit has it.
    on_a_hit = {
        "id": "elemental-affinity",
        "name": {"ja": "元素との親和", "en": "Elemental Affinity"},
        "action": "free",
        "automatic": True,
        "once_a_turn": True,
        "triggers": [{"on": "hits", "at": "other", "when": affinity}],
        "effects": [{"do": "damage", "amount": "cha", "roll": "extra"}],
    }
    return {
        "name": {"ja": f"祖竜（{name['ja']}）", "en": f"Dragon Ancestor ({name['en']})"},
        "text": {
            "ja": f"“元素との親和”は［{dragon['element']}］の呪文に働く。",
            "en": f"Elemental Affinity works on {kind} spells.",
        },
        "modifiers": [{"on": "damage", "by": "cha", "when": [*affinity, "!attack"]}],
        "powers": [on_a_hit],
        "build": {"replaces": ["dragon-ancestor"]},
    }


def colour_words() -> dict[str, str]:
    """Return each colour by the words for it."""
    return {
        word: colour
        for colour, words in written("dragons.toml").items()
        for word in (*words["name"].values(), *words["also"])
    }
