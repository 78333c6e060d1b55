"""A trivia card: asked, perhaps doubted, and scored."""

from dataclasses import replace

from partytable.api import MS, SECOND, CardFace, Option, Text, kit
from partytable.games.gelt.turn import GeltTurn
from partytable.games.gelt.views import PERK_NAMES
from partytable.rules.gelt.moves import Answer

TIME_TO_DOUBT, VERDICT = 4 * SECOND, 1500 * MS


class Trivia(kit.Question):
    play: GeltTurn

    def __init__(self, play: GeltTurn, drawn: kit.Drawn) -> None:
        super().__init__(play, replace(drawn, instead=()) if play.game.party else drawn)

    @property
    def judge(self) -> int:
        play, doubter = self.play, self.play.doubter
        if doubter is not None and play.is_bot(self.player) and not play.is_bot(doubter):
            return doubter
        return self.player if doubter == play.judge else play.judge

    async def ask_and_score(self) -> None:
        play, asked = self.play, self.asked
        play.doubter = asked.claimed_by if asked.claimed_by in play.game.doubters else None
        if asked.revealed:
            winner = await self._who_was_right()
        elif asked.claimed_by is not None:
            winner = await self._settle_doubt()
        elif self._doubters() and not asked.closed:
            if self.is_multiple_choice:
                await self.pick_answer(covered=True)
            else:
                await self.answer_aloud(Text("Hold once they have answered"), covered=True)
            await self._invite_doubts()
            winner = await self._settle_doubt()
        else:
            if play.game.party:  # phones get the answer now, so it is too late to become a doubter
                self.remember(closed=True)
            winner = self.player if await self.ask() else None
        await self._score(winner)

    # Under party rules

    async def _settle_doubt(self) -> int | None:
        """Hears the doubter, if there is one. Gives the player who was right, if anyone was."""
        play, doubter, picked = self.play, self.play.doubter, self.face.picked
        if doubter is not None:
            headline = Text("{name} doubts it!", name=play.name(doubter))
            if picked is None:
                detail, secret = Text("Give another answer aloud"), self.secret(covered=True)
                play.show(headline, detail, self.face, about=doubter, secret=secret)
                await self.judge_holds(kit.HOLD_TO_REVEAL)
            else:
                name, given = play.name(self.player), self.face.choices[picked]
                detail = Text("{name} said “{answer}”. Pick another.", name=name, answer=given)
                other = await self.pick(doubter, headline, detail, covered=True)
                if self.is_right(other) and not self.is_right(picked):
                    return doubter
        if picked is not None:
            return self.player if self.is_right(picked) else None
        self.reveal()
        return await self._who_was_right()

    async def _who_was_right(self) -> int | None:
        play, doubter = self.play, self.play.doubter
        if doubter is None or play.is_bot(self.judge):
            return self.player if await self.right_or_wrong(self.player) else doubter
        options = {
            replace(play.option_for(self.player), key="right"): self.player,
            replace(play.option_for(doubter), key="stolen"): doubter,
            Option("wrong", Text("Neither"), icon="wrong"): None,
        }
        headline = Text("{judge}, who was right?", judge=play.name(self.judge))
        play.show(headline, centre=self.face, about=self.judge, secret=self.secret(judging=True))
        menu = kit.Choose(options, play.seats[self.judge], patience=kit.THINKING_TIME)
        match await (menu | self.phone_verdict(self.player)):
            case True:
                return self.player
            case False:  # a phone judges one answer at a time
                return doubter if await self.right_or_wrong(doubter) else None
            case winner:
                return winner

    async def _invite_doubts(self) -> None:
        play = self.play
        headline = Text("Does anyone doubt {name}?", name=play.name(self.player))
        terms = Text("Stake 1 Treat to win 2") if play.game.stake else Text("Win 2 Treats")
        play.show(headline, terms, self.face, secret=self.secret(covered=True))
        prompt = Option("doubt", Text("Slap to doubt"))
        seat = await kit.Buzz(lambda: play.seats_of(self._doubters()), TIME_TO_DOUBT, prompt)
        play.doubter = None if seat is None else play.player_at(seat)
        if play.doubter is not None:
            self.remember(closed=True, claimed_by=play.doubter)

    def _doubters(self) -> list[int]:
        """A Little one slaps for fun, and whoever reads a real card has the answer in hand.

        A bot says nothing aloud, and hears nothing.
        """
        play, aloud = self.play, not self.is_multiple_choice
        if aloud and play.is_bot(self.player):
            return []
        return [
            player
            for player in play.game.doubters
            if not play.is_little(player)
            and not (self.drawn.real and player == self.judge)
            and not (aloud and play.is_bot(player))
        ]

    # The score

    async def _score(self, winner: int | None) -> None:
        play, game, perk = self.play, self.play.game, None
        right, stolen = winner == self.player, winner not in (None, self.player)
        if right and game.variant == "tokens" and game.bag:
            perk = play.luck("perk").choices(list(game.bag), list(game.bag.values()))[0]
        stake = "" if stolen else self._stake(right)
        reading = self.show_result(right, self._headline(winner, perk), stake, winner)
        play.move(Answer(right, self.drawn.id, perk, play.doubter, stolen))
        face = play.centre
        assert isinstance(face, CardFace)
        if play.game.over or len(face.fact) > kit.SHORT_FACT:
            await reading
        else:
            play.recap = face if face.answer else None
            await kit.Delay(VERDICT)
        play.doubter = None

    def _headline(self, winner: int | None, perk: str | None) -> Text:
        name, variant = self.play.name(self.player), self.play.game.variant
        if winner is None and self.play.doubter is not None:
            return Text("Neither answer was right")
        if winner is None:
            return Text("Not this time, {name}", name=name)
        if winner != self.player:
            return Text("Well doubted! {name} takes 2 Treats", name=self.play.name(winner))
        if variant == "treats":
            return Text("Right! {name} takes a goody", name=name)
        if variant == "presents":
            return Text("Right! {name} wins the card", name=name)
        if perk:
            return Text("Right! {name} draws a Perk: {perk}", name=name, perk=PERK_NAMES[perk])
        return Text("Right! {name} takes 2 Treats: the bag is empty", name=name)

    def _stake(self, right: bool) -> str:
        play = self.play
        if play.doubter is None or not play.game.stake:
            return ""
        name, rival = play.name(self.player), play.name(play.doubter)
        if right:
            return Text(
                "{name} also wins the Treat that {doubter} staked", name=name, doubter=rival
            )
        return Text("{doubter} loses the staked Treat", doubter=rival)
