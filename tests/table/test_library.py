"""The order in which the library offers cards."""

from itertools import islice

from hypothesis import given
from hypothesis import strategies as st

from partytable.decks.card import BUILTIN, Card, Pack
from partytable.table.saved.library import Library
from partytable.table.saved.snapshot import Snapshot

DECK = "latke-lore"
CARDS = [Card(DECK if n % 5 else "spin-class", f"What follows {n}?", "More") for n in range(30)]
PACKS = tuple(
    Pack(name, tuple(cards))
    for name, cards in {BUILTIN: CARDS[:12], "a": CARDS[8:20], "b": CARDS[20:]}.items()
)
some_cards = st.lists(st.sampled_from(CARDS))


def library(seen=(), packs=PACKS):
    return Library(Snapshot(packs=packs, seen=tuple(card.id for card in seen)), lambda write: None)


@given(some_cards, some_cards, st.sets(st.sampled_from([BUILTIN, "a", "b"]), max_size=2))
def test_each_card_comes_once_the_unseen_first_and_a_restart_changes_nothing(before, since, off):
    running = library(before)
    for card in since:
        running.saw(card)
    order = list(running.freshest(DECK, off, "seed"))

    chosen = {c.id for pack in PACKS if pack.name not in off for c in pack.cards if c.deck == DECK}
    latest_first = dict.fromkeys(card.id for card in reversed(before + since) if card.id in chosen)
    assert sorted(order) == sorted(chosen) and len(running.deck(DECK, off)) == len(chosen)
    assert {card.id for card in CARDS if card.id in running.deck(DECK, off)} == chosen
    assert order[::-1][: len(latest_first)] == list(latest_first)
    assert list(library(before + since).freshest(DECK, off, "seed")) == order
    running.reload(Snapshot(packs=PACKS, seen=tuple(card.id for card in before)))
    assert list(running.freshest(DECK, off, "seed")) == order


def test_any_unseen_card_can_come_first():
    firsts = {next(library().freshest(DECK, (), str(seed))) for seed in range(300)}
    assert firsts == {card.id for card in CARDS if card.deck == DECK}


def test_a_draw_from_a_large_deck_takes_few_random_numbers(monkeypatch):
    cards = tuple(Card(DECK, str(n), "More") for n in range(2000))
    large, draws = library(cards[50:], (Pack("large", cards),)), []
    monkeypatch.setattr("random.Random.getrandbits", lambda _, bits: draws.append(bits) or 0)
    assert len(set(islice(large.freshest(DECK, (), "seed"), 3))) == len(draws) == 3
