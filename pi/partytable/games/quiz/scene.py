"""Quiz Night, round by round."""

from functools import cached_property
from itertools import accumulate

from partytable import api
from partytable.api import MS, SECOND, CardFace, Joined, Option, Plural, Sound, Text, kit
from partytable.games.quiz import outcome, views
from partytable.games.quiz.hosting import HostedQuiz
from partytable.games.quiz.question import QuizQuestion
from partytable.games.quiz.views import QuizScreen, Step
from partytable.rules.quiz import QuizHeader, Skip

GET_READY = 1300 * MS
"""Longer than a lock-out, so that no press from the screen before locks anybody out."""
TITLE, STANDINGS, RESULT = 3500 * MS, 7 * SECOND, 3 * SECOND
A_LETTER = 70 * MS
STAKES = (Text("Nothing"), Text("Half"), Text("Everything"))
"""Each one's place is how many halves of the score it is."""
TO_WEIGH_UP = 5 * SECOND
UNATTENDED = 3
"""After so many questions without a press, the quiz pauses, and keeps its other answers."""


class QuizPlay(HostedQuiz):
    header: QuizHeader

    step: Step = "title"
    question: QuizQuestion | None = None
    """The one on screen. The rules move on as soon as it is scored."""
    _step_since = _number = _unattended = 0

    async def script(self) -> None:
        """One question, with whatever leads up to it."""
        self._number, self.question, self.can_skip = self.game.asked, None, False
        if self.on_a_break:
            self.enter_step("standings", Text("Time for a break"))
            await self._go_on()
            self.on_a_break = False
        if self._number in self._round_starts and self._number not in self.notes.questions:
            await self._open_round()
        self.question = question = QuizQuestion(self, self._listed(self._number))
        self.can_skip = True
        if self.is_final and question.progress.halves is None and any(self.game.scores):
            await self._stake(question)
        if self.header.real_cards:
            question.card = await self._real_card(question)
        elif question.card is None:
            self.room.say(Text("That question has been deleted, so it is skipped."))
            await self._get_ready(question)
            self.act(Skip())
            return
        if not (question.progress.order or question.progress.revealed):
            await self._get_ready(question)
        asked_at = self.room.now
        move = await question.ask()
        self.act(move)
        self.can_skip = False
        question.show_result(move)
        face = question.face(revealed=True)
        await self._go_on(RESULT + A_LETTER * len(f"{face.answer or ''}{face.fact}"))
        await self._pause_if_unattended(asked_at)

    async def _pause_if_unattended(self, since: int) -> None:
        self._unattended = self._unattended + 1 if self.room.last_input < since else 0
        if self._unattended >= UNATTENDED and not self.game.over:
            self._unattended = 0
            self.pause(Text("Nobody slapped for a while."))
            await kit.Delay(GET_READY)  # which runs once the game is back

    async def _open_round(self) -> None:
        number = self.progress()[0]
        if self._number:
            self.room.cue(views.RISING)
            after = Text("After round {number}", number=number - 1)
            self.enter_step("standings", Text("Before the final") if self.is_final else after)
            await self._go_on(STANDINGS)
        numbered = Text("Round {number}", number=number)
        subject = Text("The final") if self.is_final else self._subject()
        above = (self.header.title if number == 1 else "", numbered if subject else "")
        detail = "" if self.is_final else Joined(" · ", above)
        self.enter_step("title", subject or numbered, detail)
        await self._go_on(TITLE)

    async def _stake(self, question: QuizQuestion) -> None:
        subject = "" if self.header.real_cards else self._subject()
        self.enter_step("stakes", Text("How much of your score do you stake?"), subject)
        picks = await kit.PickAtOnce(self.seats_of(question.players), STAKES, TO_WEIGH_UP)
        question.remember(halves={self.player_at(seat): pick for seat, pick in picks.items()})

    async def _get_ready(self, question: QuizQuestion) -> None:
        self.room.cue(views.NEXT_QUESTION)
        self.upcoming = (question.face(),)
        worth = Plural("For {n} point", "For {n} points", self.game.worth)
        self.enter_step("ready", Text("Question {number}", number=self._number + 1), worth)
        await kit.Delay(GET_READY)

    async def _real_card(self, question: QuizQuestion) -> kit.Card | None:
        """The quizmaster's next card, if the table has its text."""
        library = self.room.saved.library
        detail = Text("Touch it to the reader")
        while question.progress.card is None and self.room.devices.reader == "ready":
            self.enter_step("ready", Text("Quizmaster, draw a card"), detail)
            ways = {Option("untagged", Text("Read it out, no scan")): ""}
            if listed := question.card:
                ways[Option("screen", Text("Use a card on screen"))] = listed.id
            drawn = await (kit.Choose(ways) | kit.Heard(kit.Scan))
            if isinstance(drawn, str):
                question.remember(card=drawn, in_hand=not drawn)
                break
            card = library.scanned(drawn.uid)
            asked = {each.card for each in self.notes.questions.values()}
            if card and (card.id in asked or not card.is_in(kit.ANY_DECK)):
                self.room.cue(Sound.REFUSE)
                detail = Text("That one is no new question. Draw another!")
            else:
                self.room.cue(Sound.SCAN)
                question.remember(card=card.id if card else "", in_hand=True)
        if question.progress.card is None:
            question.remember(card="", in_hand=True)
        return library.card(question.progress.card)

    def _go_on(self, after: int | None = None) -> kit.Wait[None]:
        """It takes a hold, or one restless child would hide every answer from the room."""
        held = kit.hold("next", Text("Hold to go on"))
        return held if after is None else held | kit.Delay(after)

    def enter_step(
        self,
        step: Step,
        headline: str,
        detail: str = "",
        centre: CardFace | None = None,
        about: int | None = None,
    ) -> None:
        self.step, self._step_since = step, self.room.now
        self.show(headline, detail, centre, about=about)

    # Where the quiz stands

    @property
    def title(self) -> str:
        return self.header.title or self.spec.title

    @property
    def is_final(self) -> bool:
        return self.header.final and self._number == len(self.game.points) - 1

    @property
    def turn_number(self) -> int:
        return self.game.asked

    @property
    def seed(self) -> object:
        return self.header.seed

    @cached_property
    def _round_starts(self) -> list[int]:
        """The number of each round's first question. The final is a round by itself."""
        count = len(self.game.points)
        starts = {0, *accumulate(self.header.rounds), count - self.header.final}
        return sorted(start for start in starts if start < count)

    def progress(self) -> tuple[int, int, str]:
        starts, count = self._round_starts, len(self.game.points)
        caption = Text("Question {number} of {all}", number=self._number + 1, all=count)
        return sum(start <= self._number for start in starts), len(starts), caption

    def _listed(self, number: int) -> kit.Card | None:
        ids = self.header.cards
        return self.room.saved.library.card(ids[number]) if number < len(ids) else None

    def _subject(self) -> str:
        """The name that all questions of the round share, if any."""
        end = next((n for n in self._round_starts if n > self._number), len(self.game.points))
        cards = filter(None, map(self._listed, range(self._number, end)))
        names = {kit.Translator(self.room, None).at_the_table(card).round for card in cards}
        return "" if len(names) != 1 or self.header.real_cards else names.pop() or ""

    # What is shown

    def score(self, player: int) -> int:
        return self.game.scores[player]

    def outcome(self) -> api.Outcome:
        return outcome.outcome(self)

    def secret(self) -> api.Secret | None:
        is_asked = self.step in ("open", "answering", "judging")
        return self.question.secret() if self.question and is_asked else None

    def screen(self) -> QuizScreen:
        question, gains = self.question, self._gains()
        return QuizScreen(
            **vars(super().screen()),
            step=self.step,
            step_since=self._step_since,
            worth=self.game.points[self._number],
            held=self.clock_is_held,
            order=self.seats_of(question.order) if question else (),
            gains={self.seats[player]: gain for player, gain in enumerate(gains) if gain},
            picks=question.picks if question else {},
            right_choices=question.right_choices if question else (),
        )

    def _gains(self) -> list[int]:
        before = after = self.game
        if self.step == "standings":
            start = max((n for n in self._round_starts if n < self._number), default=0)
            before = next(game for game in self.history if game.asked == start)
        elif self.step == "result":
            closed = next(n for n, game in enumerate(self.history) if game.asked > self._number)
            before, after = self.history[closed - 1 : closed + 1]
        elif self.question and (wrong := self.question.progress.wrong):
            after = before.apply(self.question.buzzed(wrong))
        return [new - old for old, new in zip(before.scores, after.scores, strict=False)]
