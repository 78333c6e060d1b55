"""The codes on printed cards, as a scanner sees them."""

import pypdfium2
import zxingcpp

from partytable.cli import main
from partytable.decks import builtin, printing
from partytable.decks.card import DECK_TITLES, printed_tag
from partytable.signals.typed_codes import uid_of


def scanned(pdf, page):
    """At 100 dots an inch, which is far worse than any printer."""
    picture = pypdfium2.PdfDocument(pdf)[page].render(scale=100 / 72, grayscale=True).to_pil()
    tags = (printed_tag(uid_of(code.text)) for code in zxingcpp.read_barcodes(picture))
    return sorted((tag.deck, tag.card) for tag in tags)


def test_each_back_names_its_own_card_to_an_independent_decoder():
    cards = list({card.deck: card for card in builtin.load().cards}.values())
    pdf = printing.render(cards, codes=True)
    assert scanned(pdf, 1) == sorted((card.deck, card.id) for card in cards)
    assert scanned(pdf, 0) == []


def test_codes_are_printed_only_when_asked_for(tmp_path):
    (tmp_path / "one.csv").write_text("question,answer\nHow many nights?,8\n")
    assert main(["deck", "import", str(tmp_path / "one.csv")]) == 0
    for options, count in (([], 0), (["--codes"], 1)):
        assert main(["deck", "print", "one", "-o", str(tmp_path / "one.pdf"), *options]) == 0
        assert len(scanned((tmp_path / "one.pdf").read_bytes(), 1)) == count


def test_every_deck_has_a_place_in_the_codes():
    printed = ["latke-lore", "spin-class", "jam-packed", "tater-tots", "pot-o-gelt"]
    assert list(DECK_TITLES) == printed
    assert printed_tag(uid_of("7719" + "0" * 20)) is None
