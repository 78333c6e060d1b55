"""Which questions a quiz has: one pack in its own order, or a draw from those in play."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from partytable.api import Choice, Json, Page, Plural, Room, Setting, Submenu, Text, choice, finish
from partytable.api.kit import ANY_DECK, BUILTIN, Card, DeckIds, Pack, Translator
from partytable.games.quiz import options

KEY = "quiz"
POINTS = 100
ROUND = 5
"""Questions, where a pack has no rounds of its own."""
LONGEST_QUIZ = 100
"""A larger pack is taken for a store of questions, and is played whole only if it is chosen."""
SHORTEST_WITH_A_FINAL = 5
POOL = 300
"""So many cards are looked through for rounds on one subject."""


class _AnyText:
    def __contains__(self, value: object) -> bool:
        return True


LENGTH = Setting(
    "quiz_length",
    Text("Questions"),
    20,
    {n: Plural("{n} fresh question", "{n} fresh questions", n) for n in (10, 20, 30)},
)
_CHOSEN = Setting("quiz_chosen", LENGTH.label, "", {}, worked_out=_AnyText())


def chosen(room: Room) -> Pack | None:
    """None is a draw. Until the host chooses, it is the newest quiz that has not been played."""
    packs, stored = _imported(room), room.setting(_CHOSEN)
    for pack in (None, *packs):
        if stored == _token(room, pack):
            return pack
    return next((pack for pack in reversed(packs) if _is_fresh_quiz(room, pack)), None)


def choose(room: Room, pack: Pack | None) -> None:
    room.saved.set(_CHOSEN, _token(room, pack))


def length(room: Room) -> int:
    pack = chosen(room)
    return len(_ids(room, pack)) if pack else room.setting(LENGTH)


def menu_entry(room: Room) -> Iterator[Choice]:
    def pick(pack: Pack | None, count: int) -> None:
        choose(room, pack)
        room.saved.set(LENGTH, count)

    def sources() -> Iterator[Choice]:
        for count, label in LENGTH.choices.items():
            yield choice(f"draw-{count}", label, finish(room, pick, None, count))
        for pack in reversed(_imported(room)):
            size = Plural("{n} question", "{n} questions", len(_ids(room, pack)))
            whole = finish(room, pick, pack, room.setting(LENGTH))
            about = Text("In its own order and rounds.")
            yield choice(f"pack-{pack.name}", pack.name, whole, value=size, help=about)

    pack = chosen(room)
    yield Submenu(room, Page(LENGTH.label), sources).choice(
        "questions",
        LENGTH.label,
        value=pack.name if pack else LENGTH.words(room.setting(LENGTH)),
        help=Text("Import your own quiz on the phone."),
    )


def deal(room: Room, seats: tuple[int, ...]) -> Json:
    seed, real = room.rng.getrandbits(48), room.setting(options.CARDS) == "real"
    if pack := chosen(room):
        rounds = _own_rounds([card for card in pack.cards if card.is_in(ANY_DECK)])
        room.saved.set(_CHOSEN, "")  # so that "Play again" does not ask it all again
    else:
        rounds = _drawn_rounds(room, str(seed))
    cards = [card for each in rounds for card in each]
    # Nobody knows yet which real cards will be scanned, so they are all worth the same.
    points = [POINTS if real or card.points is None else card.points for card in cards]
    return {
        "points": points or [POINTS] * room.setting(LENGTH),
        "cards": [card.id for card in cards],
        "rounds": [len(each) for each in rounds],
        "title": pack.name if pack else "",
        "final": room.setting(options.FINAL) and len(cards) >= SHORTEST_WITH_A_FINAL,
        "pen_and_paper": room.setting(options.PAPER),
        "real_cards": real or not cards,
        "seed": seed,
    }


def _imported(room: Room) -> list[Pack]:
    """Those in play that have a question, the oldest first."""
    packs = (pack for pack in room.saved.packs_for(KEY) if pack.name != BUILTIN and not pack.game)
    return [pack for pack in packs if _ids(room, pack)]


def _token(room: Room, pack: Pack | None) -> str:
    """It holds a card of the newest pack too, so that a choice lapses when another is imported."""
    newest = [card.id for each in room.saved.library.packs[-1:] for card in each.cards[:1]]
    return " ".join((*newest, pack.name if pack else ""))


def _ids(room: Room, pack: Pack) -> DeckIds:
    library = room.saved.library
    return library.chosen(ANY_DECK, {each.name for each in library.packs if each is not pack})


def _is_fresh_quiz(room: Room, pack: Pack) -> bool:
    ids = _ids(room, pack)
    return len(ids) <= LONGEST_QUIZ and 2 * len(list(ids.seen())) < len(ids)


def _own_rounds(cards: Sequence[Card]) -> list[Sequence[Card]]:
    """Names that change with nearly every question are categories, and make no rounds."""
    runs = [list(run) for _, run in groupby(cards, lambda card: card.round)]
    if any(card.round for card in cards) and len(runs) <= max(3, len(cards) // 2):
        return list(runs)
    return _cut(cards)


def _drawn_rounds(room: Room, seed: str) -> list[Sequence[Card]]:
    """Each round has one subject, as far as the unseen cards allow."""
    library, count = room.saved.library, room.setting(LENGTH)
    off = room.saved.packs_left_out(KEY)
    # A warm-up must not give away the rounds that the host has prepared for later.
    prepared = {p.name for p in _imported(room) if _is_fresh_quiz(room, p) and p.rounds}
    ids = library.chosen(ANY_DECK, off | prepared)
    if len(ids) < count:
        all_but_ours = {pack.name for pack in library.packs if pack.game != KEY}
        ids = library.chosen(ANY_DECK, off) or library.chosen(ANY_DECK, all_but_ours)
    can_ask = Translator(room, None).can_ask

    def cards(among: Iterator[str], most: int) -> list[Card]:
        return list(islice(filter(can_ask, filter(None, map(library.card, among))), most))

    pool = cards(ids.unseen(seed), POOL)
    pool += cards(ids.seen(), max(0, count - len(pool)))
    subjects = defaultdict(list)
    for card in pool:
        subjects[card.round].append(card)
    rounds = [each[:ROUND] for name, each in subjects.items() if name and len(each) >= ROUND]
    taken = [card for each in rounds for card in each]
    rest = (card for card in pool if not any(card is each for each in taken))
    drawn = [*taken, *islice(rest, count)][:count]
    # A final with choices needs no pens.
    if last := next((card for card in reversed(drawn[-ROUND:]) if card.choices), None):
        drawn = [*(card for card in drawn if card is not last), last]
    return _cut(drawn)


def _cut(cards: Sequence[Card]) -> list[Sequence[Card]]:
    return [cards[start : start + ROUND] for start in range(0, len(cards), ROUND)]
