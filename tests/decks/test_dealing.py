from partytable.decks.card import Card
from partytable.decks.updating import deal

LOOSE = [Card(None, f"{n}?", "yes") for n in range(4)]


def test_loose_cards_even_out_the_three_trivia_decks():
    dealt = deal([Card("latke-lore", "named?", "yes"), *LOOSE])
    assert [card.deck for card in dealt] == [
        *("latke-lore", "spin-class", "jam-packed", "latke-lore", "spin-class")
    ]


def test_the_hosts_deck_is_only_for_cards_that_name_none():
    dealt = deal([Card("latke-lore", "named?", "yes"), *LOOSE], "tater-tots")
    assert [card.deck for card in dealt] == ["latke-lore", *["tater-tots"] * 4]


def test_a_repeated_card_is_dealt_once():
    assert len(deal([*LOOSE, Card(None, "0?", "YES")])) == 4
