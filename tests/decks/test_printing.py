import io
import re

import pytest
from fpdf import FPDF
from pypdf import PdfReader

from partytable.cli.deck.packs import shipped_cards
from partytable.decks import builtin, media
from partytable.decks.card import DECK_TITLES, Card, Effect
from partytable.decks.card_faces import HEIGHT, ROOM, TEXT, WIDTH, Faces
from partytable.decks.printing import place, render
from partytable.decks.typesetting import PLAIN, Typesetter, right_to_left
from partytable.text import Text, languages
from tests.decks.media_files import photo

MM = 72 / 25.4
CARDS = [Card("latke-lore", f"Why {n}?", "Oil", ("Wax", "Oil"), "{nb} nights") for n in range(9)]
PROMPT = Card("pot-o-gelt", "Sing!", None, effect=Effect("treat", "everyone", 2))


def pages(cards, *paper, **options):
    return PdfReader(io.BytesIO(render(cards, *paper, **options))).pages


def placed(page):
    """Each text on the page, with its start in millimetres from the top left."""
    found = []

    def note(text, _, matrix, *__):
        if text.strip():
            found.append((text.strip(), matrix[4] / MM, (page.mediabox.height - matrix[5]) / MM))

    page.extract_text(visitor_text=note)
    return found


def texts_within(texts, x, y):
    return " ".join(t for t, tx, ty in texts if x < tx < x + WIDTH and y < ty < y + HEIGHT)


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_each_back_lies_behind_its_front_when_the_sheet_turns_on_its_long_edge(paper, size):
    fronts, backs, last_front, last_back = pages([*CARDS, PROMPT], paper)
    assert (round(fronts.mediabox.width), round(fronts.mediabox.height)) == size
    on_fronts, on_backs = placed(fronts), placed(backs)
    for slot in range(9):
        x, y = place(slot, paper)
        front = texts_within(on_fronts, x, y)
        back = texts_within(on_backs, fronts.mediabox.width / MM - x - WIDTH, y)
        assert front.startswith(f"Latke Lore {slot + 1} Why {slot}? A Wax B Oil")
        assert front.endswith("ANSWER B · Oil {nb} nights")
        assert back.startswith("Latke Lore")
        assert back.endswith(f"{slot + 1} NFC sticker")
        assert "Oil" not in back
    assert "2 Treats for everyone" in last_front.extract_text()
    assert DECK_TITLES["pot-o-gelt"] in texts_within(placed(last_back), *place(2, paper))


def test_a_cards_picture_is_printed_and_its_sound_is_mentioned():
    picture, warnings = media.picture(photo((400, 300))), []
    card = Card("spin-class", "What is this?", "Red", picture=picture.id, sound="0" * 32 + ".mp3")
    pdf = render([card], media=dict([picture]), warn=warnings.append)
    front, back = PdfReader(io.BytesIO(pdf)).pages
    assert [each.image.size for each in front.images] == [(400, 300)]
    assert "What is this?" in front.extract_text() and not back.images
    assert warnings == ["card 1 has a sound, which plays only when the card is scanned"]


def test_one_deck_alone_keeps_its_numbers():
    front, _ = pages([*CARDS, PROMPT], deck="pot-o-gelt")
    assert " 10 Sing!" in texts_within(placed(front), *place(0, "a4"))


@pytest.mark.parametrize(
    "language",
    ["en", *(pytest.param(code, marks=pytest.mark.system) for code in builtin.languages()[1:])],
)
def test_the_cards_that_ship_are_in_readable_type_and_ask_true_or_false_once(language):
    faces = Faces(FPDF(), languages.wording(language))
    ask = faces.say(Text("True or false?"))
    for card in shipped_cards(language):
        front = faces.fit(card)
        assert front.question.size >= 8, card.text
        if card.choices == ("True", "False"):
            assert " ".join(front.question.lines).split() == card.text.split()
            assert card.text.startswith(ask)


def test_translated_cards_are_printed_without_a_word_of_english():
    claim = Card("spin-class", "El aceite flota.", "True", ("True", "False"), language="es")
    prompt = Card("pot-o-gelt", "¡Canta!", None, effect=Effect("treat", "left", 2), language="es")
    printed = " ".join(page.extract_text() for page in pages([claim, prompt]))
    for spanish in ("¿Verdadero o falso?", "RESPUESTA", "2 dulces", "Clase de Giro", "Hoja 1 de 1"):
        assert spanish in printed
    assert not re.search("(?i)true|answer|reward|treat|sticker|sheet|print|spin class", printed)


@pytest.mark.parametrize("text", ["Long words " * 450, "x" * 900, "שמן זית " * 80], ids="abc")
def test_long_text_fits_whole(text):
    pdf = FPDF()
    front = Faces(pdf).fit(Card("spin-class", text, "Yes", ("Yes", "No " * 30), "Because " * 30))
    assert "".join(front.question.lines).replace(" ", "") == text.replace(" ", "")
    assert front.body + front.foot < ROOM
    pdf.set_font(front.question.font, size=front.question.size)
    assert max(map(pdf.get_string_width, front.question.lines)) <= TEXT + 0.01


def test_small_print_and_missing_letters_are_owned_up_to():
    warnings = []
    render([Card("spin-class", "word " * 400, "光")], warn=warnings.append)
    assert ["-point type" in warnings[0], "光" in warnings[1]] == [True, True]


def test_a_sentence_runs_the_way_most_of_its_words_do():
    assert not right_to_left("נ stands for which word?")
    assert right_to_left("Hillel מדליק כמה נרות?")


def test_hebrew_is_drawn_from_the_right_and_its_numbers_from_the_left():
    pdf = FPDF()
    pdf.add_page()
    setter = Typesetter(pdf)
    setter.draw(setter.wrap("עד 120 שנה", PLAIN, 12, 100), 10, 10, 100)
    page = PdfReader(io.BytesIO(pdf.output())).pages[0]
    (font,) = page["/Resources"]["/Font"].values()
    table = font.get_object()["/ToUnicode"].get_data().decode()
    letters = {int(a, 16): chr(int(b, 16)) for a, b in re.findall(r"<(\w{4})> <(\w{4})>\n", table)}
    shown = [op[0].original_bytes for op, name in page.get_contents().operations if name == b"Tj"]
    assert "".join(letters[code] for code in b"".join(shown)[1::2]) == "הנש 120 דע"
