"""Cards as a PDF for printing on both sides: a page of nine fronts, then a page of their backs."""

from collections.abc import Callable, Mapping, Sequence
from itertools import product

from fpdf import FPDF, ViewerPreferences

from partytable.decks.card import Card, Pack
from partytable.decks.card_faces import HEIGHT, INK, WIDTH, Faces
from partytable.decks.typesetting import MISSING, PLAIN
from partytable.text import Joined, Text, languages

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
ACROSS = DOWN = 3
SMALL_PRINT = 6.0
ADVICE = Text("Print at 100% on both sides, flipping on the long edge. Cut between the marks.")


def place(slot: int, paper: str, back: bool = False) -> tuple[float, float]:
    """A card's top left corner. The grid is centred, so a flipped sheet only swaps its columns."""
    width, height = PAPERS[paper]
    row, column = divmod(slot, ACROSS)
    column = ACROSS - 1 - column if back else column
    return width / 2 + (column - ACROSS / 2) * WIDTH, height / 2 + (row - DOWN / 2) * HEIGHT


def render(
    cards: Sequence[Card],
    paper: str = "a4",
    *,
    deck: str | None = None,
    codes: bool = False,
    media: Mapping[str, bytes] | None = None,
    warn: Callable[[str], None] = lambda message: None,
) -> bytes:
    """Cards come in the order of their numbers, which hold if only one ``deck`` is printed.

    ``media`` has the cards' pictures, by id. The headings are in the cards' language, if they
    share one.
    """
    pdf = FPDF(unit="mm", format=PAPERS[paper])
    pdf.set_title("Gelt Galore cards")
    pdf.set_auto_page_break(False)
    pdf.alias_nb_pages("")  # or "{nb}" on a card would become the page count
    pdf.c_margin = 0
    # Presets the print dialogue, in viewers that support it.
    pdf.viewer_preferences = ViewerPreferences(duplex="DUPLEX_FLIP_LONG_EDGE", print_scaling="None")
    pack = Pack("", tuple(cards))
    faces = Faces(pdf, languages.wording(pack.language or "en"), media)
    numbers = pack.numbers
    numbered = [(numbers[card.id], card) for card in cards if not deck or card.deck == deck]
    numbered.sort(key=lambda each: each[0])
    starts = range(0, len(numbered), ACROSS * DOWN)
    for sheet, start in enumerate(starts, 1):
        batch = list(enumerate(numbered[start : start + ACROSS * DOWN]))
        which = Text("Sheet {number} of {all}", number=sheet, all=len(starts))
        _new_page(faces, paper, Joined(" · ", [which, ADVICE]))
        for slot, (number, card) in batch:
            front = faces.fit(card)
            faces.front(card, front, number, *place(slot, paper))
            if (size := front.question.size) < SMALL_PRINT:
                warn(f"card {number} is so long that it is set in {size:.1f}-point type")
            if card.sound:
                warn(f"card {number} has a sound, which plays only when the card is scanned")
            texts = " ".join(card.texts)
            if lacking := "".join(sorted(faces.type.missing(texts))):
                warn(f"card {number}: no font here has {lacking[:10]!r}, so {MISSING} stands in")
        _new_page(faces, paper, Text("Back of sheet {number}", number=sheet))
        for slot, (number, card) in batch:
            faces.back(card, number, *place(slot, paper, back=True), coded=codes)
    return bytes(pdf.output())


def _new_page(faces: Faces, paper: str, caption: str) -> None:
    pdf = faces.pdf
    pdf.add_page()
    left, top = place(0, paper)
    right, bottom = left + ACROSS * WIDTH, top + DOWN * HEIGHT
    pdf.set_draw_color(*INK)
    pdf.set_line_width(0.15)
    columns = [left + column * WIDTH for column in range(ACROSS + 1)]
    rows = [top + row * HEIGHT for row in range(DOWN + 1)]
    for x in columns:
        pdf.line(x, top - 5, x, top - 1)
        pdf.line(x, bottom + 1, x, bottom + 4)
    for y in rows:
        pdf.line(left - 7, y, left - 1, y)
        pdf.line(right + 1, y, right + 7, y)
    # The first cuts take the margins' marks away, so every corner has a faint cross too.
    pdf.set_draw_color(175)
    for x, y in product(columns, rows):
        pdf.line(x - 1, y, x + 1, y)
        pdf.line(x, y - 1, x, y + 1)
    pdf.set_text_color(110)
    faces.type.label(faces.say(caption), PLAIN, 7, (left + right) / 2, bottom + 6)
