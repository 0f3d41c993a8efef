"""Commands for characters of one's own: making one, choosing its skills, and giving it a voice (T39, T43)."""

from typing import Self

from tansaku._engine.display import Block, Grid, Toned
from tansaku._engine.moves import Move, Question
from tansaku._engine.words import Words
from tansaku._formats.characters.sheets import MAX_PARTY, is_reserved_name
from tansaku._games.tower.commands import arguments, requirements
from tansaku._games.tower.commands.arguments import Now
from tansaku._games.tower.content.schema import Content
from tansaku._games.tower.rules.campaign import lessons, recruits, talk
from tansaku._games.tower.rules.fighters import Hero
from tansaku._games.tower.rules.state import Tower, TowerPlay
from tansaku._games.tower.rules.town import holdings
from tansaku._games.tower.views.campaign import skill_row
from tansaku._wording import Atom, Forbidden, Phrase, Refusal, fold, phrase, printable

# The words that some command reads where it would also read a character's name.
_IN_A_NAMES_PLACE = (
    *(f"row_owner.{key}" for key in ("guild", "item")),
    *(f"keyword.{key}" for key in ("stock", "own", "all", "off", "clear", "except")),
)


def _require_classes(tower: Tower) -> None:
    requirements.require_switch(tower, "classes")
    requirements.require_town(tower)


def _read_new_name(words: Words) -> str:
    name = printable(words.name(phrase("what.name")))
    if fold(name) in map(fold, words.spellings([Phrase(key) for key in _IN_A_NAMES_PLACE])):
        raise Refusal("recruit.reserved", name=name)
    return name


def _read_voice(words: Words, content: Content) -> str:
    return words.pick(phrase("what.voice"), arguments.entries(content.voices, content.voices))


class ListClasses(Question, tag="create.list"):
    def apply(self, play: TowerPlay) -> list[Block]:
        content, blocks = play.content, list[Block]()
        for key, known in content.classes.items():
            heading = phrase(
                "recruit.main" if known.figures else "recruit.support_only", name=known.name, note=known.note
            )
            rows = [
                skill_row(lessons.lesson_skill(content, one, 1), f"Lv{lesson.level}")
                for one, lesson in content.lessons.items()
                if lesson.of == key
            ]
            blocks += [Toned(heading, "heading"), Grid(rows)]
        voices = [voice.name for voice in content.voices.values()]
        return [*blocks, Toned(phrase("recruit.how", count=recruits.FIRST_SKILLS, voices=voices), "quiet")]


class Create(Move):
    """Makes `NAME MAIN SUPPORT [SKILL...] [voice VOICE] [replacing NAME]`. Alone, it lists the classes."""

    access = "member"  # who may list the classes; only a leader makes anyone
    name: str
    main: str
    support: str
    skills: tuple[str, ...] = ()
    voice: str = ""
    instead_of: str | None = None

    @classmethod
    def read(cls, words: Words, now: Now) -> Move:
        content = now.content
        requirements.require_switch(now.state, "classes")
        if not content.classes:
            raise Refusal("campaign.no_content")
        if not words:
            return ListClasses()
        name = _read_new_name(words)
        mains = [key for key, known in content.classes.items() if known.figures]
        main = words.pick(phrase("what.main_class"), arguments.entries(content.classes, mains))
        support = words.pick(
            phrase("what.support_class"), arguments.entries(content.classes, content.classes)
        )
        taught = arguments.entries(
            content.lessons, [key for key, one in content.lessons.items() if one.of in (main, support)]
        )
        skills, voice, old = list[str](), "", None
        while words:
            match words.keyword("voice", "replacing"):
                case "voice":
                    voice = _read_voice(words, content)
                case "replacing":
                    old = words.pick(phrase("what.character"), arguments.heroes(now.state)).id
                case _:
                    skills.append(words.pick(phrase("what.skill"), taught))
        return cls(name, main, support, tuple(skills), voice, old)

    def apply(self, play: TowerPlay) -> None:
        tower = play.state
        if not play.seat.leads:
            raise Forbidden("seat.leader_only", command=self.command())
        _require_classes(tower)
        old = tower.party[self.instead_of] if self.instead_of else None
        self._require_room(play, old)
        level = old.level if old else tower.mean_level
        hero = recruits.new_hero(play.content, self.name, self.main, self.support, level)
        hero.voice = self.voice
        if len(self.skills) > recruits.FIRST_SKILLS:
            raise Refusal("recruit.too_many_skills", most=recruits.FIRST_SKILLS)
        recruits.join(play, hero, old)
        for key in self.skills:
            Train(hero.id, key).apply(play)
        if hero.lessons_due:
            play.tell("lesson.due", name=hero.id, count=hero.lessons_due)
        talk.speak(play, "joined", hero)

    def _require_room(self, play: TowerPlay, old: Hero | None) -> None:
        tower = play.state
        held = holdings.of_own_guild(play)
        taken = {
            fold(name): name
            for name in (*(held.roster if held else ()), *tower.annals.campaign.departed, *tower.party)
        }
        if not self.name or is_reserved_name(self.name):
            raise Refusal("recruit.reserved", name=self.name)
        if known := taken.get(fold(self.name)):
            raise Refusal("recruit.name_taken", name=known)
        if not old and len(tower.party) >= MAX_PARTY:
            raise Refusal("recruit.no_room", most=MAX_PARTY)


class Dismiss(Move):
    access = "leader"
    who: str

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        return cls(words.pick(phrase("what.character"), arguments.heroes(now.state)).id)

    def apply(self, play: TowerPlay) -> None:
        _require_classes(play.state)
        if len(play.state.party) == 1:
            raise Refusal("recruit.last")
        recruits.leave(play, play.state.party[self.who])


class ListOffers(Question, tag="train.list"):
    who: str | None = None

    def apply(self, play: TowerPlay) -> list[Block]:
        content, blocks = play.content, list[Block]()
        for hero in play.state.party.values():
            if self.who in (None, hero.id) and (offered := lessons.on_offer(content, hero)):
                rows = [
                    skill_row(lessons.next_skill(content, hero, key), f"{n})")
                    for n, key in enumerate(offered, 1)
                ]
                blocks += [
                    Toned(phrase("lesson.heading", name=hero.id, count=hero.lessons_due), "heading"),
                    Grid(rows),
                ]
        return [*blocks, Toned(phrase("lesson.how"), "quiet")] if blocks else [phrase("lesson.none_due")]


class Train(Move):
    """Spends a character's choice on a skill, by its name or number. With none, it lists those on offer."""

    who: str
    key: str

    @classmethod
    def read(cls, words: Words, now: Now) -> Move:
        requirements.require_switch(now.state, "classes")
        if not words:
            return ListOffers()
        hero = now.state.party[arguments.own_hero(now.state, words)]
        if not words:
            return ListOffers(hero.id)
        if not (offered := lessons.on_offer(now.content, hero)):
            raise Refusal("lesson.none_due")
        choices = arguments.entries(now.content.lessons, offered, numbered=True)
        return cls(hero.id, words.pick(phrase("what.skill"), choices))

    def apply(self, play: TowerPlay) -> None:
        _require_classes(play.state)
        hero = requirements.own_hero(play, self.who)
        if self.key not in lessons.on_offer(play.content, hero):
            raise Refusal("lesson.not_on_offer", name=hero.id, skill=play.content.lessons[self.key].name)
        lessons.train(play, hero, self.key)

    def arguments(self, now: Now) -> list[Atom]:
        return [self.who, now.content.lessons[self.key].name]

    def label(self, now: Now) -> Atom:
        return lessons.next_skill(now.content, now.state.party[self.who], self.key).note


class GiveVoice(Move, tag="voice"):
    """Sets how a character speaks in the story, or with `off` silences it."""

    who: str
    voice: str

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        who = arguments.own_hero(now.state, words)
        return cls(who, "" if words.keyword("off") else _read_voice(words, now.content))

    def apply(self, play: TowerPlay) -> None:
        requirements.require_switch(play.state, "story")
        hero = requirements.own_hero(play, self.who)
        hero.voice = self.voice
        if self.voice:
            play.tell("talk.voiced", name=hero.id, voice=play.content.voices[self.voice].name)
            talk.speak(play, "joined", hero)
        else:
            play.tell("talk.silenced", name=hero.id)


MOVES = (Create, ListClasses, Dismiss, Train, ListOffers, GiveVoice)
