"""One question, from its card to its score: buzzed for, picked by everyone, or written down."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct, structs

from partytable import api
from partytable.api import MS, SECOND, CardFace, Count, Listed, Option, Plural, Sound, Text, kit
from partytable.api.kit import RIGHT, WRONG, Card, Choose, Delay, Translator
from partytable.games.quiz import options, views
from partytable.rules.quiz import AllAnswered, Buzzed

if TYPE_CHECKING:
    from partytable.games.quiz.scene import QuizPlay

PLACES = 3
"""Without a quizmaster, so many seats answer before the answer shows."""
A_LETTER = 75 * MS
TO_BUZZ, TO_LISTEN, TO_READ_OUT = 8 * SECOND, 15 * SECOND, 30 * SECOND
TO_WRITE, TO_MARK = 30 * SECOND, 10 * SECOND
TO_RULE = 15 * SECOND
"""After this the pads can rule too, since a quizmaster's phone may have gone dark."""
TO_SPEAK, GLANCE = 8 * SECOND, 2 * SECOND
BOTS_ARE_RIGHT = 0.8
"""Of the questions that they buzz for. Nobody can hear a bot's answer, so luck judges it."""


class Progress(Struct, frozen=True, omit_defaults=True):
    """What the guests have seen and said of a question. Undo and resume go on from here."""

    card: str | None = None
    """With real cards, the id of the one that was drawn. Empty where its text is unknown."""
    in_hand: bool = False
    """The quizmaster holds a real card."""
    halves: dict[Count, Count] | None = None
    """In the final, how many halves of their score each player has staked."""
    order: tuple[Count, ...] = ()
    wrong: tuple[Count, ...] = ()
    """Those of ``order`` whom a quizmaster has ruled wrong."""
    revealed: bool = False
    right: tuple[Count, ...] = ()


class QuizQuestion:
    def __init__(self, play: "QuizPlay", card: Card | None) -> None:
        """``card`` is None where only the real card has the text."""
        self.play, self.card, self._number = play, card, play.game.asked
        self.players = play.players
        """A guest who arrives in the middle plays from the next question."""
        self.picks: dict[int, int] = {}
        self.right_choices: tuple[int, ...] = ()
        self._since = play.room.now

    @property
    def progress(self) -> Progress:
        return self.play.notes.questions.get(self._number, Progress())

    @property
    def order(self) -> list[int]:
        return self._still_here(self.progress.order)

    @property
    def has_quizmaster(self) -> bool:
        return self.progress.in_hand or self.play.room.setting(options.QUIZMASTER)

    def remember(self, **changes: object) -> None:
        progress = structs.replace(self.progress, **changes)
        self.play.note(questions={**self.play.notes.questions, self._number: progress})

    def secret(self) -> api.Secret:
        """Only a quizmaster's phone is told: anyone else may yet answer."""
        face = self._answer
        return api.Secret(face.answer or "", face.fact, kit.NO_SEAT, False, not self.has_quizmaster)

    @cached_property
    def _answer(self) -> CardFace:
        return self.face(revealed=True)

    def face(self, revealed: bool = False) -> CardFace:
        room, seats = self.play.room, self.play.seats_of(self.players)
        if self.card is None:
            return CardFace(self.play.spec.title, "", self._since)
        bilingual = next((seat for seat in seats if room.option(seat, api.OWN_LANGUAGE)), None)
        translator = Translator(room, bilingual)
        title = translator.at_the_table(self.card).round or self.play.title
        face = translator.face(self.card, title, self._since)
        return translator.with_answer(self.card, face) if revealed else face

    async def ask(self) -> Buzzed | AllAnswered:
        self.remember()
        if self.card:
            self.play.room.saved.library.saw(self.card)
        if self.card and len(self.card.choices) > 1:
            # After an undo the picks are gone, and the guests say who was right.
            return self._staked(await (self._mark() if self.progress.revealed else self._pick()))
        if self.play.header.pen_and_paper or self.play.is_final:
            if not self.progress.revealed:
                await self._write()
            return self._staked(await self._mark())
        right = None if self.progress.revealed else await self._buzz()
        if right is None:
            right = await self._judge()
        before = self.order if right is None else self.order[: self.order.index(right)]
        return self.buzzed(before, right)

    def buzzed(self, wrong: Iterable[int], right: int | None = None) -> Buzzed:
        losers = (p for p in self._still_here(wrong) if not self.play.is_little(p))
        return Buzzed(tuple(losers), right)

    def show_result(self, move: Buzzed | AllAnswered) -> None:
        play, winners = self.play, move.winners
        headline: str = Plural("{n} got it right!", "{n} got it right!", len(winners))
        if not winners:
            headline = Text("Nobody got it")
        elif len(winners) == 1:
            headline = Text("That’s right, {name}!", name=play.name(winners[0]))
        elif len(winners) == len(self.players):
            headline = Text("Everyone got it!")
        elif len(winners) == 2:
            headline = Text("Well done, {names}!", names=Listed(map(play.name, winners)))
        play.room.cue(Sound.RIGHT if winners else Sound.WRONG, *play.seats_of(winners))
        play.active = None
        play.enter_step("result", headline, centre=self.face(revealed=True))

    # Everyone at once

    async def _pick(self) -> list[int]:
        play, card, face = self.play, self.card, self.face()
        assert card
        self._open(Text("Everyone picks"))
        seats = play.seats_of(self.players)
        own = {seat: Translator(play.room, seat).face(card, "", 0).own for seat in seats}
        self.picks = await kit.PickAtOnce(seats, face.choices, self._reading, self._limit, own)
        self.right_choices = tuple(n for n, each in enumerate(card.choices) if card.accepts(each))
        right = [p for p in self.players if self.picks.get(play.seats[p]) in self.right_choices]
        self.remember(revealed=True, right=tuple(right))
        return right

    async def _write(self) -> None:
        play = self.play
        self._open(Text("Write your answer down"))
        done = Option("written", Text("Written? Slap"))
        lasts = self._limit or self._reading + TO_WRITE
        await kit.ShowOfHands(play.seats_of(self.players), lasts, done)
        self._reveal()

    async def _mark(self) -> list[int]:
        play, earlier = self.play, self._still_here(self.progress.right)
        self._show_answer(Text("Were you right?"))
        await Delay(GLANCE)  # so that a late slap for "written" claims no points
        prompt = Option("mark", Text("Slap if you were right"))
        seats = play.seats_of(self.players)
        hands = await kit.ShowOfHands(seats, TO_MARK, prompt, raised=play.seats_of(earlier))
        right = [player for player in self.players if play.seats[player] in hands]
        self.remember(right=tuple(right))
        return right

    def _staked(self, right: Sequence[int]) -> AllAnswered:
        if (halves := self.progress.halves) is None:
            return AllAnswered(tuple(right))
        at_stake = [p for p in self.players if p in right or not self.play.is_little(p)]
        stakes = (
            score * min(2, halves.get(player, 0)) // 2 if player in at_stake else 0
            for player, score in enumerate(self.play.game.scores)
        )
        return AllAnswered(tuple(right), tuple(stakes))

    # The buzzers

    async def _buzz(self) -> int | None:
        """Until the answer may show. Gives the player whom a quizmaster has ruled right, if any."""
        while (
            waiting := [p for p in self.order if p not in self.progress.wrong] or await self._race()
        ):
            if not self.has_quizmaster:
                for player in waiting:
                    await self._answer_aloud(player)
                break
            verdict = await self._ruling(waiting[0])
            if verdict is None:
                self.play.room.saved.set(options.QUIZMASTER, False)
            elif verdict:
                self.remember(revealed=True)
                return waiting[0]
            else:
                self.play.room.cue(Sound.WRONG, self.play.seats[waiting[0]])
                self.remember(wrong=(*self.progress.wrong, waiting[0]))
        self._reveal()
        return None

    async def _race(self) -> list[int]:
        play = self.play
        play.active = None
        seats = play.seats_of(p for p in self.players if p not in self.order)
        if not seats:
            return []
        self._open(Text("Anyone else?") if self.order else Text("Who knows it?"))
        lasts = TO_BUZZ if self.order else self._limit or self._reading + TO_BUZZ
        placed = await kit.BuzzerRace(seats, lasts, places=1 if self.has_quizmaster else PLACES)
        if not placed:
            play.room.cue(views.TIME_UP)
        players = list(map(play.player_at, placed))
        self.remember(order=(*self.progress.order, *players))
        return players

    def _call_on(self, player: int) -> None:
        play = self.play
        play.active = player
        headline = Text("{name}, answer aloud", name=play.name(player))
        if play.is_bot(player):
            headline = Text("{name} has an answer", name=play.name(player))
        play.enter_step("answering", headline, centre=replace(self.face(), interrupted=True))

    async def _answer_aloud(self, player: int) -> None:
        play = self.play
        self._call_on(player)
        held = kit.hold("answered", Text("Answered? Hold your pad"), play.seats[player])
        if play.is_bot(player):
            await Delay(GLANCE)
        else:
            await (held | Delay(TO_SPEAK) if play.is_little(player) else held)

    async def _ruling(self, player: int) -> bool | None:
        """None if there turns out to be no quizmaster."""
        play = self.play
        self._call_on(player)
        if play.is_bot(player):
            return await Delay(GLANCE).giving(self._bot_is_right(player))
        title = Text("Was {name} right?", name=play.name(player))
        by_phone = kit.ChooseByPhone({WRONG: False, RIGHT: True}, title=title)
        verdicts: dict[Option, bool | None] = {RIGHT: True, WRONG: False}
        if not self.progress.in_hand:
            if (verdict := await (by_phone | Delay(TO_RULE))) is not None:
                return verdict
            verdicts[Option("alone", Text("No quizmaster"))] = None
        play.detail = Text("What does the quizmaster say?")
        # The answerer enters it, so that the lamp stays where it is.
        at_the_pad = play.judge_of(player) if play.is_little(player) else player
        return await (
            by_phone | Choose(verdicts, play.seats[at_the_pad], patience=kit.THINKING_TIME)
        )

    async def _judge(self) -> int | None:
        """The earliest who was right, among those whom no quizmaster has ruled on."""
        play = self.play
        play.active = None
        guests, bot = [], None
        for player in (p for p in self.order if p not in self.progress.wrong):
            if not play.is_bot(player):
                guests.append(player)
            elif self._bot_is_right(player):
                bot = player
                break
        if not guests:
            play.enter_step("judging", play.progress()[2], centre=self.face(True))
            await Delay(GLANCE)  # in which an undo can go further back
            return bot
        fit = [p for p in self.players if not play.is_bot(p) and not play.is_little(p)]
        bystanders = [p for p in fit if p not in self.order]
        judge = (bystanders or [p for p in guests if p in fit] or guests)[0]
        headline: str = Text("{name}, who was right first?", name=play.name(judge))
        verdicts: dict[Option, int | None] = {play.option_for(p): p for p in guests}
        verdicts[Option("nobody", Text("Nobody"), icon="wrong")] = bot
        if len(guests) == 1:
            headline = kit.was_right(play, judge, guests[0])
            verdicts = {RIGHT: guests[0], WRONG: bot}
        self._show_answer(headline, judge)
        return await Choose(verdicts, play.seats[judge])

    def _bot_is_right(self, player: int) -> bool:
        return self.play.luck(f"bot {player}").random() < BOTS_ARE_RIGHT

    # What the three ways share

    def _reveal(self) -> None:
        self.play.room.cue(Sound.REVEAL)
        self.remember(revealed=True)

    def _still_here(self, players: Iterable[int]) -> list[int]:
        return [player for player in dict.fromkeys(players) if player in self.players]

    @property
    def _limit(self) -> int | None:
        return self.card.seconds * SECOND if self.card and self.card.seconds else None

    @property
    def _reading(self) -> int:
        face = self.face()
        letters = len(face.text) + (len(face.own.text) if face.own else 0)
        listening = TO_LISTEN if face.sound else 0
        return SECOND + A_LETTER * letters + listening if self.card else TO_READ_OUT

    def _open(self, headline: str) -> None:
        detail = "" if self.card else Text("Quizmaster, read the card aloud")
        self.play.enter_step("open", headline, detail, self.face())

    def _show_answer(self, headline: str, judge: int | None = None) -> None:
        detail = "" if self.card else Text("Quizmaster, read the answer aloud")
        self.play.enter_step("judging", headline, detail, self.face(revealed=True), judge)
