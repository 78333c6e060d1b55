"""Which card is next on screen: one that nobody has seen, or else the one seen longest ago."""

from collections.abc import Iterator

from partytable.api import SECOND, Text
from partytable.decks.card import BUILTIN, POT_O_GELT, TATER_TOTS, TRIVIA_DECKS, Card
from partytable.decks.names import DECK_NAMES
from partytable.games.gelt import languages, options
from partytable.games.gelt.turn import Turns
from partytable.games.gelt.views import CardFace
from partytable.rules.gelt.moves import Answer, Done


def deal(turns: Turns, deck: str) -> Card | None:
    """The turn's card. It is noted, so that a resume or an undo brings the same one back."""
    library, dealt = turns.room.saved.library, turns.notes.cards
    place = f"{turns.game.turns}/{deck}"
    card = library.card(dealt.get(place))
    if card is None or card.deck != deck or card.id in turns.won_cards():
        card = _top(turns, deck)
        if card is None:
            return None
        if not any(key.endswith(deck) for key in dealt):
            _mention_a_gap(turns, deck)
        turns.note(cards={**dealt, place: card.id})
    library.saw(card)
    return card


def upcoming(turns: Turns) -> tuple[CardFace, ...]:
    """What the spinner could be asked, so that the announcer can prepare."""
    if turns.header.real_cards and not turns.is_bot(turns.spinner):
        return ()
    easy = turns.plays_tots(turns.spinner)
    decks = (TATER_TOTS,) if easy else TRIVIA_DECKS
    tops = filter(None, (_top(turns, deck) for deck in (*decks, POT_O_GELT)))
    return tuple(languages.face(turns, card, since=0) for card in tops)


def _top(turns: Turns, deck: str) -> Card | None:
    library, won = turns.room.saved.library, turns.won_cards()
    for ids in _piles(turns, deck):
        found = (library.card(each) for each in ids if each not in won)
        cards = [card for card in found if card and card.deck == deck]
        if cards:
            return next((card for card in cards if languages.can_ask(turns, card)), cards[0])
    return None


def _piles(turns: Turns, deck: str) -> Iterator[list[str]]:
    saved, seed = turns.room.saved, f"{turns.header.seed}/{deck}"
    fresh = list(saved.library.freshest(deck, saved.packs_left_out, seed))
    if not turns.notes.cards:  # the first release noted no card: its open one is the header's next
        played = {move.card for move in turns.moves if isinstance(move, Answer | Done)}
        unplayed = set(fresh) - played
        yield [each for each in turns.header.cards.get(deck, ()) if each in unplayed]
    yield fresh
    # The rules still count the cards of a pack that has gone since the game began.
    imported = {pack.name for pack in saved.library.packs} - {BUILTIN}
    yield list(saved.library.freshest(deck, imported, seed))


def _mention_a_gap(turns: Turns, deck: str) -> None:
    if deck in options.gaps(turns.room):
        gap = Text(
            "Your decks have no {deck} cards, so built-in ones fill in.", deck=DECK_NAMES[deck]
        )
        turns.room.say(gap, 8 * SECOND)
