"""Commands for the tavern and its requests (T26)."""

from typing import Self

from msgspec.structs import replace

from tansaku._engine.display import Block, Toned
from tansaku._engine.moves import Move, Question
from tansaku._engine.words import Words
from tansaku._games.tower.commands import requirements
from tansaku._games.tower.commands.arguments import Now
from tansaku._games.tower.content.schema import Content, Goal, Request
from tansaku._games.tower.rules.campaign import story
from tansaku._games.tower.rules.state import HIGHEST_FLOOR, Tower, TowerPlay
from tansaku._games.tower.rules.town import guilds, requests
from tansaku._games.tower.rules.town.keepers import greeting, speak
from tansaku._wording import Atom, Name, Phrase, Refusal, Stale, phrase


class ReadBoard(Question, tag="tavern"):
    def apply(self, play: TowerPlay) -> list[Block]:
        tower = play.state
        blocks = greeting(play, "tavern")
        told = story.chain(tower, play.content)[:1]
        for _, episode in told:
            blocks.append(
                Toned(phrase("episode.given", name=episode.name, goal=story.goal_words(episode)), "good")
            )
            blocks += [Toned(passage.text, "quiet") for passage in story.remembered(tower, episode.brief)]
        for errand in tower.annals.errands:
            done, needed = requests.progress(tower, errand)
            state: Atom = phrase("tavern.done") if errand.finished else f"{done}/{needed}"
            blocks.append(
                Toned(phrase("tavern.under_way", request=_summary(errand.request), state=state), "good")
            )
        if not tower.in_town:
            return blocks if tower.annals.errands or told else [*blocks, phrase("tavern.none_taken")]
        for number, _, request in requests.board(tower, play.content):
            blocks += [
                phrase("tavern.posted", number=number, request=_summary(request)),
                Toned(request.text, "quiet"),
            ]
            boss = play.content.enemies[play.content.stratum(request.stratum).boss].name
            if request.goal.beat == boss and (day := guilds.returns_on(play, "boss", request.stratum)):
                blocks.append(
                    Toned(
                        phrase("temple.away", stratum=request.stratum, name=boss, day=day.isoformat()),
                        "warning",
                    )
                )
        return [*blocks, Toned(phrase("tavern.how", most=requests.MOST_AT_ONCE), "quiet")]


def _summary(request: Request) -> Phrase:
    return phrase(
        "tavern.summary",
        name=request.name,
        goal=requests.goal_words(request.goal),
        gold=request.gold,
        xp=request.xp,
    )


class Accept(Move):
    access = "member"
    key: str  # the request's place on the board

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        requirements.require_town(now.state)
        posted = [(one.key, [one.request.name, one.number]) for one in requests.board(now.state, now.content)]
        return cls(words.pick(phrase("what.request"), posted))

    def apply(self, play: TowerPlay) -> None:
        requirements.require_town(play.state)
        if len(play.state.annals.errands) >= requests.MOST_AT_ONCE:
            raise Refusal("tavern.hands_full", most=requests.MOST_AT_ONCE)
        requests.take(play, self.key, self._request(play.state, play.content))

    def arguments(self, now: Now) -> list[Atom]:
        return [self._request(now.state, now.content).name]

    def _request(self, tower: Tower, content: Content) -> Request:
        for posting in requests.board(tower, content):
            if posting.key == self.key:
                return posting.request
        raise Stale("table.moved_on")  # another of the guild's tables has taken it


class _OfAnErrand(Move):
    """Names a request that the party has taken: `NAME [N]`, where N picks among several of that name."""

    name: Name
    which: int = 1

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        names = [errand.request.name for errand in now.state.annals.errands]
        name = words.pick(phrase("what.errand"), [(name, [name]) for name in names])
        return cls(name, words.maybe_number(phrase("what.which"), 1, names.count(name)) or 1)

    def place(self, tower: Tower) -> int:
        """Return the request's index among those taken."""
        places = [n for n, errand in enumerate(tower.annals.errands) if errand.request.name == self.name]
        if len(places) < self.which:
            raise Stale("table.moved_on")
        return places[self.which - 1]


class Abandon(_OfAnErrand):
    access = "member"

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        requirements.require_town(now.state)
        return super().read(words, now)

    def apply(self, play: TowerPlay) -> None:
        requirements.require_town(play.state)
        del play.state.annals.errands[self.place(play.state)]
        play.tell("tavern.abandoned", name=self.name)
        speak(play, "tavern", "abandoned")


class WriteRequest(Move, tag="request"):
    """Has the party take a new request: `NAME GOLD XP [reach FLOOR | bring ITEM [COUNT] | beat ENEMY
    [COUNT]]`.
    """

    access = "gm"
    request: Request

    @classmethod
    def read(cls, words: Words, now: Now) -> Self:
        name, _ = words.new_or_known(phrase("what.name"), [])
        gold, xp = words.number(phrase("what.reward")), words.number(phrase("field.xp"), 0, 99_999)
        goal = Goal()
        if (kind := words.keyword("reach", "bring", "beat")) == "reach":
            goal = Goal(reach=words.number(phrase("field.floor"), 1, HIGHEST_FLOOR))
        elif kind:
            wanted, _ = words.new_or_known(
                phrase("what.item") if kind == "bring" else phrase("what.enemy"), []
            )
            count = words.maybe_number(phrase("what.count"), 1, 999) or 1
            goal = Goal(bring=wanted, count=count) if kind == "bring" else Goal(beat=wanted, count=count)
        return cls(Request(name=name, goal=goal, gold=gold, xp=xp))

    def apply(self, play: TowerPlay) -> None:
        requests.take(play, "", self.request)


class Finish(_OfAnErrand):
    access = "gm"

    def apply(self, play: TowerPlay) -> None:
        errand = play.state.annals.errands[self.place(play.state)]
        errand.request, errand.finished = replace(errand.request, goal=Goal()), True
        play.tell("tavern.finished", name=self.name)
        requests.notice_progress(play)


MOVES = (ReadBoard, Accept, Abandon, WriteRequest, Finish)
