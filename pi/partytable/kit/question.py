"""A trivia card: buzzed for, answered, revealed and judged."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from msgspec import structs

from partytable.decks.card import DECK_NAMES
from partytable.kit.cards import Drawn
from partytable.kit.play import Asked, KitPlay
from partytable.kit.race import LOCKOUT, BuzzerRace
from partytable.kit.translation import Translator
from partytable.signals.events import MS, SECOND
from partytable.table.bots import SKILLS
from partytable.table.script import Choose, ChooseByPhone, Delay, Wait, hold, slap
from partytable.table.settings import LANGUAGE, OWN_LANGUAGE
from partytable.table.views.cards import CardFace
from partytable.table.views.cues import Sound
from partytable.table.views.view import Option, Secret
from partytable.text import InContext, Text

THINKING_TIME = 75 * SECOND
"""Thinking and singing take a while, and must not be taken for a dead pad."""
TIME_TO_BUZZ = 8 * SECOND
"""On top of the time that the card takes to read."""
TIME_TO_LISTEN = 20 * SECOND
READING_A_FACT, GLANCE = 12 * SECOND, 3 * SECOND
A_LETTER = 120 * MS
"""More than the screen allows before it turns a page, so that the last page comes up too."""
SHORT_FACT = 160
"""Letters. Such a fact is all on screen while the answer is being judged."""
HOLD_TO_REVEAL = Text("Answered? Hold to reveal")
RIGHT = Option("right", InContext("verdict", "Right"), icon="right")
WRONG = Option("wrong", InContext("verdict", "Wrong"), icon="wrong")


def was_right(play: KitPlay[Any], judge: int, player: int) -> str:
    """The headline that asks for a verdict."""
    if judge == player:
        return Text("{name}, were you right?", name=play.name(player))
    return Text("{judge}, was {name} right?", judge=play.name(judge), name=play.name(player))


def who_reads(play: KitPlay[Any], face: CardFace, player: int) -> str:
    """Asks the player's judge to read a card that the announcer cannot."""
    room, judge = play.room, play.judge_of(player)
    spoken = room.devices.reads_aloud(face.text, face.language or room.setting(LANGUAGE))
    if (face.text and spoken) or judge == player:
        return ""
    return Text("{name}, read the card aloud", name=play.name(judge))


class Question:
    """Most games need ``ask`` and ``show_result``, and perhaps ``buzz`` first.

    A game with its own way of asking is made of the other methods. Where they take ``covered``,
    somebody else may yet answer, so no phone is told the answer.
    """

    def __init__(self, play: KitPlay[Any], drawn: Drawn) -> None:
        self.play, self.drawn = play, drawn
        self._place = f"{play.turn_number}/{drawn.deck}"
        asked = play.notes.asked.get(self._place)
        self.asked = asked if asked and asked.card == drawn.id else Asked(drawn.id)
        """Undo and resume go on from here: they never hide an answer again."""
        self.face = self._worded(play.room.now)

    @property
    def player(self) -> int:
        """Whose question it is."""
        assert self.play.active is not None, "buzz, or set play.active, before asking"
        return self.play.active

    @property
    def judge(self) -> int:
        return self.play.judge_of(self.player)

    @property
    def is_multiple_choice(self) -> bool:
        """A Little one cannot read the choices, and answers aloud unless they have pictures."""
        can_read = self.face.pictures or not self.play.is_little(self.player)
        return bool(self.face.choices and can_read)

    async def buzz(self, players: Iterable[int]) -> int | None:
        """Puts the card to these players. The first to slap, if any, becomes the active one."""
        play, card, seats = self.play, self.drawn.card, self.play.seats_of(players)
        if (claimer := self.asked.claimed_by) is not None and claimer in play.players:
            play.active = claimer
            self.face = self._worded(self.face.since)
            return claimer
        # So that the slap which brought this question on locks nobody out.
        play.show(play.progress()[2] or Text("Next question"))
        await Delay(LOCKOUT)
        self.face = self._worded(play.room.now)
        secret = Secret(
            self._with_answer(self.face).answer or "", "", seats[0], False, covered=True
        )
        play.show(Text("Who knows it?"), centre=self.face, secret=secret)
        reading = A_LETTER * len("".join((self.face.text, *self.face.choices))) // 2
        reading += TIME_TO_LISTEN if self.face.sound else 0
        lasts = card.seconds * SECOND if card and card.seconds else reading + TIME_TO_BUZZ
        order = await BuzzerRace(seats, lasts)
        seat = order[0] if order else None
        play.active = None if seat is None else play.player_at(seat)
        self.remember(closed=True, claimed_by=play.active)
        self.face = self._worded(self.face.since)
        return play.active

    async def ask(self) -> bool:
        """Whether the active player answers right: by their pick, or aloud to their judge."""
        if self.asked.revealed:
            return await self.right_or_wrong(self.player)
        if self.is_multiple_choice:
            return await self.pick_answer()
        if self.play.is_bot(self.player):
            thinking = Text("{name} is thinking…", name=self.play.name(self.player))
            self.play.show(thinking, centre=self.face)
            await Delay(GLANCE + A_LETTER * len(self.face.text) // 2)
            return self._bot_is_right(self.player)
        if self.drawn.real or self.drawn.card is None:  # the judge has the answer in hand
            return await self.right_or_wrong(self.player, self._how_to_read())
        by_phone = await self.answer_aloud(HOLD_TO_REVEAL)
        if by_phone is not None:
            return by_phone
        self.reveal()
        return await self.right_or_wrong(self.player)

    def show_result(
        self, right: bool, headline: str = "", detail: str = "", winner: int | None = None
    ) -> Wait[None]:
        """The answer stays up for as long as its fact takes to read.

        ``winner`` is another player, who was right instead.
        """
        play, player, face = self.play, self.play.active, self._with_answer(self.face)
        self.remember(revealed=True)
        about = player if winner is None else winner
        sound = Sound.RIGHT if right or winner is not None else Sound.WRONG
        play.room.cue(sound, *play.seats_of(() if about is None else (about,)))
        play.show(headline or self._result(right), detail, replace(face, right=right), about=about)
        unread = self.face.answer != face.answer or len(face.fact) > SHORT_FACT
        time = max(READING_A_FACT, A_LETTER * len(face.fact)) if unread else GLANCE
        # Not anyone's slap, or one restless child would hide every answer from the room.
        if player is not None and play.is_little(player):
            player = play.judge_of(player)
        seat = None if player is None or play.is_bot(player) else play.seats[player]
        return slap("next", Text("Slap to go on"), seat, time + THINKING_TIME) | Delay(time)

    # The steps of ``ask``

    async def pick_answer(self, covered: bool = False) -> bool:
        headline = Text("{name}, pick your answer", name=self.play.name(self.player))
        reading = who_reads(self.play, self.face, self.player)
        picked = await self.pick(self.player, headline, reading, covered)
        self.face = replace(self.face, picked=picked)
        return self.is_right(picked)

    async def pick(self, player: int, headline: str, detail: str, covered: bool) -> int:
        """The place of a choice, other than one that is picked already."""
        play, face = self.play, self.face
        left = {Option(str(n), text): n for n, text in enumerate(face.choices) if n != face.picked}
        if len(left) == 1:
            return next(iter(left.values()))
        play.show(headline, detail, face, about=player, secret=self.secret(covered=covered))
        return await Choose(left, play.seats[player], patience=THINKING_TIME, by_colour=True)

    def is_right(self, picked: int) -> bool:
        card = self.drawn.card
        return card is not None and card.accepts(card.choices[picked])

    async def answer_aloud(self, label: str, covered: bool = False) -> bool | None:
        """Until the judge holds. A judge who has the answer on a phone may give a verdict now."""
        headline = Text("{name}, answer aloud", name=self.play.name(self.player))
        secret = self.secret(judging=not covered, covered=covered)
        self.play.show(headline, self._how_to_read(), self.face, secret=secret)
        held = self.judge_holds(label)
        return await (held if covered else held | self.phone_verdict(self.player))

    def judge_holds(self, label: str) -> Wait[None]:
        button = Text("They have answered")
        return hold("reveal", label, self.play.seats[self.judge], THINKING_TIME, button)

    def reveal(self) -> None:
        self.play.room.cue(Sound.REVEAL)
        self.remember(revealed=True)
        self.face = self._with_answer(self.face)

    async def right_or_wrong(self, player: int, detail: str = "") -> bool:
        play = self.play
        if play.is_bot(self.judge):
            return self._bot_is_right(player)
        headline = was_right(play, self.judge, player)
        secret = self.secret(judging=True, about=player)
        play.show(headline, detail, self.face, about=self.judge, secret=secret)
        verdicts, seat = {RIGHT: True, WRONG: False}, play.seats[self.judge]
        menu = Choose(verdicts, seat, patience=THINKING_TIME, also=self.drawn.instead)
        return await (menu | self.phone_verdict(player))

    def phone_verdict(self, player: int) -> Wait[bool]:
        """A phone that shows the answer can judge it at once."""
        title = Text("Was {name} right?", name=self.play.name(player))
        return ChooseByPhone({WRONG: False, RIGHT: True}, self.play.seats[self.judge], title=title)

    def secret(
        self, judging: bool = False, covered: bool = False, about: int | None = None
    ) -> Secret:
        shown, seats = self._with_answer(self.face), self.play.seats
        whose = seats[self.player if about is None else about]
        answer, judge = shown.answer or "", seats[self.judge]
        return Secret(answer, shown.fact, judge, judging, covered, whose, shown.own)

    def remember(self, **changes: object) -> None:
        """Stores changes to ``asked``, with the choice that is picked."""
        asked = structs.replace(self.asked, picked=self.face.picked, **changes)
        if asked != self.asked:
            self.asked = asked
            self.play.note(asked={**self.play.notes.asked, self._place: asked})

    def _bot_is_right(self, player: int) -> bool:
        """It says nothing aloud, so its skill decides. It slaps only for a card that it knows."""
        if player == self.player and self.face.picked is not None:
            return self.is_right(self.face.picked)
        strength = self.play.room.seats[self.play.seats[player]].bot
        knows = strength and self.play.luck("knows").random() < SKILLS[strength].knows
        return bool(knows) or player == self.asked.claimed_by

    def _worded(self, since: int) -> CardFace:
        """The card for the active player, as far as it has got."""
        face = replace(self.drawn.face(self.play.room, self._seat), since=since)
        face = replace(face, interrupted=self.asked.claimed_by is not None)
        if self.asked.picked in range(len(face.choices)):
            face = replace(face, picked=self.asked.picked)
        return self._with_answer(face) if self.asked.revealed else face

    @property
    def _seat(self) -> int | None:
        return None if self.play.active is None else self.play.seats[self.play.active]

    def _with_answer(self, face: CardFace) -> CardFace:
        card, room, seat = self.drawn.card, self.play.room, self._seat
        if seat is not None and room.option(seat, OWN_LANGUAGE) in ("", room.setting(LANGUAGE)):
            seat = self.play.seats[self.judge]
        return Translator(room, seat).with_answer(card, face) if card else face

    def _how_to_read(self) -> str:
        if self.drawn.card:
            return who_reads(self.play, self.face, self.player)
        name, deck = self.play.name(self.judge), DECK_NAMES[self.drawn.deck]
        if self.drawn.tag:
            return Text("{name}, read the card aloud", name=name)
        return Text("{name}, draw a {deck} card and read it aloud", name=name, deck=deck)

    def _result(self, right: bool) -> str:
        if self.play.active is None:
            return Text("Time is up!")
        name = self.play.name(self.player)
        if right:
            return Text("That’s right, {name}!", name=name)
        return Text("Not this time, {name}", name=name)
