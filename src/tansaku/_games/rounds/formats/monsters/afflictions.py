"""The lasting effects that many monsters' attacks leave, apart from plain conditions."""

from tansaku._dice import Dice
from tansaku._games.rounds.abilities.aiming import Trigger
from tansaku._games.rounds.abilities.clauses import when
from tansaku._games.rounds.abilities.formulas import Formula
from tansaku._games.rounds.abilities.modifiers import Modifier
from tansaku._games.rounds.abilities.powers import (
    Apply,
    Damage,
    Effects,
    End,
    Life,
    Power,
    Save,
    Status,
)
from tansaku._games.rounds.content.terms import Ability, DamageType
from tansaku._wording import Name, Text

OWN_TURN_START = Trigger(on="turn_start")
OWN_TURN_END = Trigger(on="turn_end")
SOURCES_TURN_START = Trigger(on="turn_start", of="enemy", when=when("other:source"))
WAKING = (Trigger(on="damaged"), Trigger(on="helped"))

NO_HEALING = Modifier(on="healed", how="never")
SAVES_WORSE_IN_SIGHT = Modifier(on="save", how="disadvantage", when=when("frightened", "source-seen"))
SLOWED = (
    Modifier(on="react", how="never"),
    Modifier(on="speed", how="half"),
    Modifier(on="attacks", how="at_most", by=Formula.of(1)),
    Modifier(on="bonus", how="instead"),
)
WEAKENED = (
    Modifier(on="attack", how="disadvantage", when=when("by-str")),
    Modifier(on="check", how="disadvantage", when=when("check", "str")),
    Modifier(on="save", how="disadvantage", when=when("str")),
)
LYCANTHROPY = Status(id="lycanthropy", name=Text("獣化の呪い", "Lycanthropy"), tags=("curse",))
MUMMY_ROT = Status(
    id="mummy-rot", name=Text("ミイラ腐敗病", "Mummy rot"), tags=("curse",), modifiers=(NO_HEALING,)
)
DISEASE = Status(id="disease", name=Text("病気", "Diseased"), tags=("disease",))
UNSEEN = Status(conditions=("invisible",), ends_on=(Trigger(on="attacks"), Trigger(on="casts")))


def _unasked(trigger: Trigger, effects: Effects) -> Power:
    return Power(action="free", automatic=True, aims_at="friend", triggers=(trigger,), effects=effects)


def recurring(trigger: Trigger, dice: Dice, kind: DamageType | None) -> Power:
    """Return the power by which a status hurts its owner again and again."""
    return _unasked(trigger, (Damage(amount=Formula.of(dice), type=kind),))


def _way_out(key: str, name: Name, effects: Effects) -> Power:
    return Power(id=key, name=name, self_only=True, aims_at="friend", effects=effects)


def webbed(dc: int) -> Status:
    breaking = Save(ability="str", skills=("str",), dc=Formula.of(dc), success=(End(),))
    way_out = _way_out("break-free", Text("引きちぎる", "Break free"), (breaking,))
    return Status(conditions=("restrained",), powers=(way_out,))


def burning(trigger: Trigger, dice: Dice) -> Status:
    way_out = _way_out("douse", Text("火を消す", "Douse the fire"), (End(),))
    powers = (recurring(trigger, dice, "fire"), way_out)
    return Status(id="burning", name=Text("炎上", "Burning"), powers=powers)


def wounded(dice: Dice, dc: int) -> Status:
    """Return a wound that bleeds until it is bound up."""
    binding = Save(ability="wis", skills=("medicine",), dc=Formula.of(dc), success=(End(),))
    powers = (
        recurring(OWN_TURN_START, dice, None),
        _way_out("stanch", Text("止血する", "Stanch"), (binding,)),
    )
    return Status(id="infernal-wound", name=Text("地獄の傷", "Infernal wound"), powers=powers)


def petrifying(ability: Ability, seconds: int | None) -> Status:
    """Return the restraint that turns to stone on a second failed save."""
    stone = Apply(status=Status(id="petrified", seconds=seconds))
    second_save = _unasked(Trigger(on="ends"), (Save(ability=ability, fail=(stone,)),))
    name = Text("石化の進行", "Turning to stone")
    return Status(
        id="petrifying", name=name, conditions=("restrained",), until="target_end", powers=(second_save,)
    )


def swallowing(dice: Dice, kind: DamageType, *clauses: str) -> Effects:
    """Return what takes a creature out of a hold and inside the monster, until that dies."""
    inside = Status(
        id="swallowed",
        name=Text("飲み込まれた", "Swallowed"),
        conditions=("blinded", "restrained"),
        modifiers=(
            Modifier(on="attacked", how="never"),
            Modifier(on="harm", how="never", when=when("!other:source")),
        ),
        powers=(recurring(SOURCES_TURN_START, dice, kind),),
        ends_on=(Trigger(on="dies", of="enemy", when=when("other:source")),),
    )
    return Apply(status=inside, when=when(*clauses)), End(what=("grappled",), when=when("mine:swallowed"))


def numbing(seconds: int) -> Effects:
    """Return what a venom does that leaves its victim stable at 0 HP, and paralysed."""
    felled = when("other:down", "dealt>0")
    numb = Status(conditions=("poisoned", "paralysed"), seconds=seconds)
    return Life(to="stable", when=felled), Apply(status=numb, when=felled)
