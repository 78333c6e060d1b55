"""Pictures and sounds reach their cards from the document, its folder or its zip, only."""

import io
import zipfile

import pytest
from openpyxl.drawing.image import Image

from partytable.decks import media
from partytable.decks.reading import examine
from tests.decks.files import repacked, workbook
from tests.decks.media_files import photo, recording
from tests.decks.test_kinds import run, zipped

RED, BLUE = photo(), photo(colour="blue")
RED_ID, BLUE_ID = media.picture(RED).id, media.picture(BLUE).id
QUIZ = "Question,Answer,Picture,Sound\nWho?,Judah,{},\nTune?,Maoz Tzur,,tune.wav\nOil?,Olive,,\n"


def pictures(found):
    return [(card.answer, card.picture) for card in found.cards]


@pytest.mark.parametrize("packed", [True, False], ids=["zip", "folder"])
def test_a_column_names_files_beside_the_quiz(packed, tmp_path):
    files = {"art/who.jpg": RED, "tune.wav": recording(), "quiz.csv": QUIZ.format("art\\who.jpg")}
    if packed:
        found = examine(zipped(**{f"party/{name}": data for name, data in files.items()}))
    else:
        (tmp_path / "art").mkdir()
        for name in ("art/who.jpg", "tune.wav"):
            (tmp_path / name).write_bytes(files[name])
        found = examine(files["quiz.csv"], folder=tmp_path)
    who, tune, oil = found.cards
    assert (who.picture, tune.picture, oil.media, found.notes) == (RED_ID, None, (), ())
    assert found.media.keys() == {RED_ID, tune.sound}


def test_a_name_may_differ_from_its_file_in_case(tmp_path):
    (tmp_path / "Who.JPG").write_bytes(RED)
    assert examine(QUIZ.format("who.jpg"), folder=tmp_path).cards[0].picture == RED_ID


@pytest.mark.parametrize(
    "name", ["gone.jpg", "gone/a.jpg", "../out.jpg", "{}/out.jpg", "link.jpg", "http://x/a.jpg"]
)
def test_a_card_whose_file_is_not_in_the_folder_is_named(name, tmp_path):
    folder = tmp_path / "quiz"
    folder.mkdir()
    (tmp_path / "out.jpg").write_bytes(RED)
    (folder / "link.jpg").symlink_to(tmp_path / "out.jpg")
    found = examine(QUIZ.format(name.format(tmp_path)), folder=folder)
    assert (pictures(found), found.media) == ([("Olive", None)], {})
    assert [(note.line, note.lost) for note in found.notes] == [(2, True), (3, True)]


def test_a_question_about_a_picture_that_it_lacks_is_named():
    found = examine("Question,Answer\nWhat is in the picture?,A latke\nOil?,Olive")
    assert pictures(found) == [("Olive", None)]
    assert "needs a picture" in found.notes[0].cause


def test_a_sheets_pictures_go_to_the_rows_that_they_lie_on():
    def add(book):
        book.active.add_image(Image(io.BytesIO(RED)), "C2")
        book.active.add_image(Image(io.BytesIO(BLUE)), "C4")

    rows = ["Question", "Answer"], ["Who?", "Judah"], ["Oil?", "Olive"], ["Where?", "Modiin"]
    found = examine(workbook(*rows, edit=add))
    assert pictures(found) == [("Judah", RED_ID), ("Olive", None), ("Modiin", BLUE_ID)]


def test_a_picture_that_was_placed_in_a_cell_is_read_or_its_card_is_named():
    rows = ["Who?", "Judah", "#VALUE!"], ["Where?", "Modiin", "#VALUE!"], ["Oil?", "Olive"]

    def place(_, xml):
        return xml.replace(b'r="C2"', b'r="C2" vm="2"').replace(b'r="C3"', b'r="C3" vm="9"')

    book = zipfile.ZipFile(io.BytesIO(repacked(workbook(["Question", "Answer"], *rows), place)))
    parts = {name: book.read(name) for name in book.namelist()} | {
        "xl/metadata.xml": '<m><rvb i="1"/><rvb i="0"/><valueMetadata>'
        '<bk><rc v="1"/></bk><bk><rc v="0"/></bk></valueMetadata></m>',
        "xl/richData/rdrichvalue.xml": "<d><rv><v>1</v></rv><rv><v>0</v><v>5</v></rv></d>",
        "xl/richData/richValueRel.xml": '<rels><rel id="a"/><rel id="b"/></rels>',
        "xl/richData/_rels/richValueRel.xml.rels": '<r><R Id="a" Target="../media/1.jpg"/></r>',
        "xl/media/1.jpg": RED,
    }
    found = examine(zipped(**parts))
    assert pictures(found) == [("Judah", RED_ID), ("Olive", None)]
    assert [(note.line, note.lost) for note in found.notes] == [(3, True)]


@pytest.mark.parametrize("order", ["{q}{picture}{a}", "{picture}{q}{a}"])
def test_in_word_a_picture_may_stand_below_or_above_its_question(order):
    body = "".join(
        order.format(
            q=f"<p>{run(f'{n}. What is in the picture?')}</p>",
            picture=f'<p><r><drawing><blip embed="{n}"/></drawing></r></p>',
            a=f"<p>{run(f'Answer: {answer}')}</p>",
        )
        for n, answer in enumerate(["Red", "Blue"], 1)
    )
    links = "".join(f'<Relationship Id="{n}" Target="media/{n}.jpg"/>' for n in (1, 2))
    parts = {
        "word/document.xml": f"<document><body>{body}</body></document>",
        "word/_rels/document.xml.rels": f"<Relationships>{links}</Relationships>",
        "word/media/1.jpg": RED,
        "word/media/2.jpg": BLUE,
    }
    assert pictures(examine(zipped(**parts))) == [("Red", RED_ID), ("Blue", BLUE_ID)]


def test_in_markdown_the_picture_of_an_answer_is_not_shown_with_the_question():
    text = "1. Who?\n![](a.jpg)\nAnswer: Judah\n\n2. Oil?\nAnswer: Olive\n![](b.jpg)\n"
    found = examine(zipped(**{"quiz.md": text, "a.jpg": RED, "b.jpg": BLUE}))
    assert pictures(found) == [("Judah", RED_ID), ("Olive", None)]
    assert "b.jpg" in found.notes[0].cause


@pytest.mark.parametrize(
    ("parts", "limit"),
    [({"quiz.csv": " " * (21 << 20)}, "20 MB"), ({f"{n}.png": "" for n in range(5001)}, "5,000")],
    ids=["size", "files"],
)
def test_a_zip_past_a_limit_is_refused(parts, limit):
    assert limit in examine(zipped(**parts)).doubt.sentence


def test_a_clue_that_is_only_a_files_name_shows_that_picture_under_its_round(tmp_path):
    (tmp_path / "who.jpg").write_bytes(RED)
    rows = "Category,Question,Answer\nWho is this?,who.jpg,Judah\nWho is this?,gone.jpg,Judith"
    found = examine(rows, folder=tmp_path)
    assert [(card.text, card.picture) for card in found.cards] == [("Who is this?", RED_ID)]
    assert "gone.jpg" in found.notes[0].cause
