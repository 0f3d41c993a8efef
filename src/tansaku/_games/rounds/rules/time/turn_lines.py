"""The 手番開始! and 手番終了! TE lines (R5), always in the players' words, so that they can be pasted."""

from tansaku._engine.seats import GM_ONLY, ONLOOKER, Audience, Seat
from tansaku._games.rounds.rules.creatures import Creature
from tansaku._games.rounds.rules.light import flames
from tansaku._games.rounds.rules.secrets import witnesses
from tansaku._games.rounds.rules.state import RoundsPlay
from tansaku._wording import Atom, phrase


def stance_of(creature: Creature) -> Atom:
    if not creature.conscious or (creature.here and not creature.able):
        return phrase("turn.limp")
    if creature.stance:
        return creature.stance
    weapon = next((power for power in creature.powers if power.weapon), None)
    if not creature.is_player:
        return phrase("turn.wary")
    if creature.flame and creature.flame.lit:
        flame = flames.name_of(creature.flame.kind)
        return (
            phrase("turn.holding_both", weapon=weapon.name, flame=flame)
            if weapon
            else phrase("turn.holding", weapon=flame)
        )
    return phrase("turn.holding", weapon=weapon.name) if weapon else phrase("turn.empty_handed")


def declare(play: RoundsPlay) -> None:
    """Write the opening line that has waited for a player. R24: one who just acts keeps the last stance."""
    scene = play.state
    if scene.turn and scene.actor and scene.turn.undeclared:
        scene.turn.undeclared = False
        write_opening(play, scene.actor)


def write_opening(play: RoundsPlay, creature: Creature) -> None:
    """Write a turn's opening line. R5: a turn opens with the creature's stance, and what its hands hold."""
    to = witnesses(play.state, creature)
    if to.party:
        play.tell("turn.opened", to=to, name=creature.public_label, stance=stance_of(creature))
    else:
        play.tell("turn.hidden", to=GM_ONLY, name=creature.label)


def write_closing(play: RoundsPlay, creature: Creature, to_come: list[Creature]) -> None:
    """Write a turn's closing line.

    R5: it closes by naming who is next, which for each reader is the next creature that they know of.
    """
    scene = play.state
    heard = witnesses(scene, creature)
    if scene.turn and scene.turn.watched_by:
        heard = Audience((*scene.turn.watched_by, *(heard.characters or ())))
    heroes = tuple(hero.id for hero in scene.party)
    common = Seat("party", shared_by=heroes)
    seats = [
        seat for seat in (ONLOOKER, *(Seat("player", who) for who in heroes), common) if seat.sees(heard)
    ]
    known = [(other, witnesses(scene, other)) for other in to_come]
    nexts = {seat: next((other.id for other, to in known if seat.sees(to)), None) for seat in seats}
    for who in dict.fromkeys(nexts.values()):
        readers = [seat for seat in seats if nexts[seat] == who]
        is_the_partys = ONLOOKER in readers
        to = Audience(
            tuple(seat.character for seat in readers if seat.character),
            party=is_the_partys,
            gm=is_the_partys,
            is_open=not is_the_partys,
            is_shared=common in readers and len(readers) < len(seats),
        )
        if who:
            play.tell(
                "turn.closed", to=to, name=creature.public_label, next=scene.creatures[who].public_label
            )
        else:
            play.tell("turn.closed_last", to=to, name=creature.public_label)
