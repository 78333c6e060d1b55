import csv
import io
import shutil

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from partytable import plugins
from partytable.cli import main
from partytable.decks import builtin, exporting, media
from partytable.decks.card import ANY_DECK, Card, Effect
from partytable.decks.exporting import to_csv, to_json, to_xlsx
from partytable.decks.updating import plan
from partytable.errors import BadInput
from partytable.store.database import Store
from partytable.table.saved.library import CardIndex
from tests.decks.files import reading, refusal, workbook
from tests.decks.media_files import photo, recording
from tests.store.samples import stored

AWKWARD = [
    "=1+1",
    "+972",
    "-5",
    "@home",
    "'Tis",
    "'=x",
    "''-",
    "'",
    "007",
    "_x0041_",
    "#N/A",
    "a\nb",
]
CARDS = (
    *(Card("latke-lore", text, text, (text, "other"), text) for text in AWKWARD),
    Card("spin-class", "Question", "Answer"),
    Card("spin-class", "Shamashim?", "1", ("2", "1", "3")),
    Card("spin-class", "Which letter?", "A", ("B", "A")),
    Card("jam-packed", 'מה "מטגנים", &amp; למה;?', "א", ("א", "ב", "ג"), also_right=("ג",)),
    Card("tater-tots", "Oil burns.", "True", ("True", "False")),
    Card("pot-o-gelt", "Sing!", None, effect=Effect("treat", "fewest", 3)),
    Card("pot-o-gelt", "Hum!", None),
)


@pytest.mark.parametrize("export", [to_csv, to_xlsx, to_json])
def test_an_export_reads_back_the_same(export):
    for cards in (CARDS, CARDS[-1:], builtin.load().cards):
        assert reading(export(cards)) == (cards, ())


texts = st.text("=+-@'\",;|\t\n aאB1_x?", min_size=1, max_size=8).map(str.strip).filter(bool)


@given(
    st.lists(
        st.tuples(texts, st.lists(texts, min_size=2, max_size=8, unique=True)),
        min_size=1,
        max_size=2,
    )
)
def test_any_text_reads_back_the_same(drawn):
    cards = tuple(Card("spin-class", text, c[-1], tuple(c), c[0]) for text, c in drawn)
    assert reading(to_csv(cards)).cards == cards


def rows_of(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


def test_no_text_becomes_a_formula():
    assert not [c for row in rows_of(to_csv(CARDS)) for c in row if c.startswith(tuple("=+-@"))]
    sheet = openpyxl.load_workbook(io.BytesIO(to_xlsx(CARDS))).active
    assert {cell.data_type for row in sheet for cell in row if cell.value} == {"s"}


def test_a_csv_export_survives_being_saved_as_a_workbook():
    cards = tuple(card for card in CARDS if card.text not in ("_x0041_", "#N/A"))
    assert reading(workbook(*rows_of(to_csv(cards)))).cards == cards


def test_only_our_own_apostrophes_are_taken_off():
    assert reading("Question,Answer\n'=a,'-b").cards[0].text == "'=a"


QUIZ = """Round,Question,Answer,Points,Seconds,Picture,Sound
=Sights,What is this?,A flag,200,20,Eiffel red.jpg,
=Sights,What is this?,A flag,0,,Eiffel blue.png,
Latke Lore,Name this tune,Maoz Tzur,,600,,Eiffel.m4a
,Last of all?,Yes,,,,
"""


@pytest.mark.parametrize("file", ["out.csv", "out.xlsx", "out.zip", "backup.zip"])
def test_rounds_points_pictures_and_sounds_come_back(file, home, tmp_path, monkeypatch):
    def held():
        with Store.open(home) as store:
            cards = [card for pack in store.packs() for card in pack.cards]
            return cards, store.media(media for card in cards for media in card.media)

    monkeypatch.chdir(tmp_path)
    (tmp_path / "quiz.csv").write_text(QUIZ)
    (tmp_path / "Eiffel red.jpg").write_bytes(photo((400, 300)))
    (tmp_path / "Eiffel blue.png").write_bytes(photo(colour="blue", kind="PNG"))
    (tmp_path / "Eiffel.m4a").write_bytes(recording(0.5, "ipod", "aac"))
    assert main(["deck", "import", "quiz.csv"]) == 0
    cards, media = held()
    assert [(c.points, c.seconds) for c in cards[:3]] == [(200, 20), (0, None), (None, 600)]
    assert (cards[0].round, len(cards), len(media)) == ("=Sights", 4, 3)

    is_backup = file == "backup.zip"
    assert main(["backup", file] if is_backup else ["deck", "export", "quiz", "-o", file]) == 0
    assert main(["deck", "remove", "quiz"]) == 0
    stored = b"".join(path.read_bytes() for path in home.glob("store.*"))
    assert stored and b"Eiffel" not in stored
    assert not any(data[-200:] in stored for data in media.values())
    assert main(["restore", file] if is_backup else ["deck", "import", file]) == 0
    assert held() == (cards, media)


def test_an_exported_sheet_alone_finds_its_media_in_the_store(home, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "quiz.csv").write_text("Question,Answer,Sound\nTune?,Maoz Tzur,a.wav\nOil?,Olive,")
    (tmp_path / "a.wav").write_bytes(recording())
    assert main(["deck", "import", "quiz.csv"]) == 0
    assert main(["deck", "export", "quiz", "-o", "out.xlsx"]) == 0
    shutil.rmtree(tmp_path / "out-media")
    before = stored(home)
    assert main(["deck", "import", "out.xlsx", "--name", "quiz", "--update"]) == 0
    assert (capsys.readouterr().err, stored(home)) == ("", before)


@pytest.mark.parametrize("name", ["builtin", "builtin/quiz"])
def test_an_imported_export_of_a_shipped_pack_puts_each_card_in_play_once(name, home, tmp_path):
    def in_play():
        index = CardIndex((*plugins.shipped_packs(), *stored(home).packs), ())
        cards = (index.cards[each] for each in index.deck(ANY_DECK, ()))
        return sorted((card.text, card.answer, card.pictures, bool(card.picture)) for card in cards)

    before = in_play()
    assert main(["deck", "export", name, "-o", str(tmp_path / "copy.zip")]) == 0
    assert main(["deck", "import", str(tmp_path / "copy.zip")]) == 0
    assert in_play() == before


def test_a_store_that_is_full_of_media_takes_no_part_of_an_import(home, monkeypatch):
    picture = media.picture(photo())
    monkeypatch.setattr("partytable.store.packs.MAX_MEDIA_BYTES", len(picture.data) - 1)
    update = plan("quiz", [Card(None, "What?", "Red", picture=picture.id)], ())
    with Store.open(home) as store:
        with pytest.raises(BadInput, match="remove a pack"):
            store.save_packs((), update.packs, dict([picture]))
        assert (store.packs(), store.media([picture.id])) == ((), {})


def test_a_newer_export_is_refused():
    assert "newer" in refusal(to_csv(CARDS).replace(b"format 1", b"format 2"))


def test_a_workbook_is_too_big_by_its_unpacked_size(monkeypatch):
    export = to_xlsx(CARDS)
    assert not exporting.too_big_to_read(export, len(CARDS))
    monkeypatch.setattr(exporting, "MAX_BYTES", len(export))
    assert exporting.too_big_to_read(export, len(CARDS))
