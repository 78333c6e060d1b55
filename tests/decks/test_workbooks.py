import datetime
import tracemalloc

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.utils.datetime import MAC_EPOCH

from tests.decks.files import answers, named, pairs, reading, refusal, repacked, workbook

HEADER = ["Question", "Answer"]
KAHOOT = [
    None,
    "Question - max 120 characters",
    *(f"Answer {n} - max 75 characters" for n in range(1, 5)),
    "Time limit (sec)",
    "Correct answer(s) - choose at least one",
]
DAY = datetime.date(2024, 12, 25)


@pytest.mark.parametrize(
    ("value", "style", "shown"),
    [
        (8, "General", "8"),
        (8.0, "General", "8"),
        (0, "General", "0"),
        (0.1 + 0.2, "General", "0.3"),
        (-165, "0", "-165"),
        (0.00001, "General", "0.00001"),
        (123456789012, "General", "123456789012"),
        (0.25, "0%", "25%"),
        (0.125, "0.0%", "12.5%"),
        (2100, "#,##0", "2,100"),
        (3.5, '"$"#,##0.00_);\\("$"#,##0.00\\)', "$3.50"),
        (-165, '0" CE";0" BCE"', "165 BCE"),
        (-3.5, "0.0;(0.0)", "(3.5)"),
        (8, 'General" nights"', "8 nights"),
        (18, "[$₪-40D] #,##0", "₪ 18"),
        (7, "000", "007"),
        (1.5, "# ?/?", "1 1/2"),
        (1500, "0.00E+00", "1500"),
        (True, "General", "True"),
        (False, "General", "False"),
        (DAY, "mm-dd-yy", "2024-12-25"),
        (DAY, "d-mmm", "25-Dec"),
        (DAY, "mmmm d, yyyy", "December 25, 2024"),
        (datetime.datetime(2024, 12, 25), "yyyy-mm-dd h:mm:ss", "2024-12-25"),
        (datetime.datetime(2024, 12, 25, 16, 30), "yyyy-mm-dd h:mm:ss", "2024-12-25 16:30"),
        (datetime.time(16, 5), "h:mm", "16:05"),
        (datetime.time(16, 5), "h:mm AM/PM", "4:05 PM"),
        (datetime.timedelta(hours=25), "[h]:mm", "25:00"),
    ],
)
def test_a_cell_reads_as_the_host_saw_it(value, style, shown):
    def styled(book):
        book.active["B2"].number_format = style

    assert answers(workbook(HEADER, ["a?", value], edit=styled)) == [shown]


def test_old_macs_count_days_from_1904():
    data = workbook(HEADER, ["a?", DAY], edit=lambda book: setattr(book, "epoch", MAC_EPOCH))
    assert answers(data) == ["2024-12-25"]


def test_partly_bold_text_is_one_text():
    text = CellRichText("Which is ", TextBlock(InlineFont(b=True), "not"), " fried?")
    assert pairs(workbook(HEADER, [text, "Gelt"])) == [("Which is not fried?", "Gelt")]


def test_kahoot_answers_are_numbers_of_choices_and_may_be_several():
    data = workbook(
        [None, "Quiz template"],
        [],
        KAHOOT,
        [1, "Shamashim?", 2, 1, 4, 3, 20, 2],
        [2, "Fried?", "Gelt", "Latke", "Sfenj", None, 20, "2, 3"],
        [3, "Comma taken for a decimal?", "Yes", "No", "Maybe", None, 20, 1.3],
        [4, "Out of range?", "Yes", "No", None, None, 20, 4],
        [5, None, None, None, None, None, 20],
        [6],
    )
    one, fried, comma = reading(data).cards
    assert one.answer == "1"
    assert [fried.accepts(choice) for choice in fried.choices] == [False, True, True]
    assert (comma.answer, comma.also_right) == ("Yes", ("Maybe",))
    assert named(data) == [7]


def test_a_cell_without_a_value_loses_its_row_aloud():
    data = workbook(HEADER, ["a?", "=1+1"], ["b?", "#REF!"], ["c?", "d"])
    cards, (formula, error) = reading(data)
    assert len(cards) == 1
    assert formula.startswith("f:2: “=1+1” in B2 is a formula")
    assert error.startswith("f:3: a cell holds the error “#REF!”")


def test_a_calculated_formula_gives_its_result():
    data = workbook(HEADER, ["a?", "=4+4"])
    assert answers(repacked(data, lambda _, xml: xml.replace(b"<v />", b"<v>8</v>"))) == ["8"]


def test_every_sheet_with_a_header_is_read_and_may_name_its_deck():
    def more(book):
        for title in ("Spin Class", "Round 2", "Old"):
            book.create_sheet(title).append(HEADER)
            book[title].append([f"{title}?", "Yes"])
        book["Round 2"].append(["No answer?"])
        book["Old"].sheet_state = "hidden"

    data = workbook(["Read me first", "Have fun"], edit=more)
    cards, messages = reading(data)
    assert [(card.deck, card.text) for card in cards] == [
        ("spin-class", "Spin Class?"),
        (None, "Round 2?"),
    ]
    assert [message[:18] for message in messages] == [
        "f:1: sheet “Old” i",
        "f:1: sheet “Sheet”",
        "f:3: sheet “Round ",
    ]
    assert pairs(data, sheet="old") == [("Old?", "Yes")]
    assert "“Round 2”" in refusal(data, sheet="nope")


def peak(action):
    tracemalloc.start()
    try:
        return action(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.system
def test_a_sparse_giant_sheet_costs_only_what_it_holds():
    def far(book):
        book.active["A1048576"], book.active["B1048576"] = "Last?", "Yes"
        book.active["XFD1048576"] = "stray"

    data = workbook(HEADER, edit=far)
    assert answers(data) == ["Yes"]
    assert peak(lambda: reading(data))[1] < 1e6


def test_a_zip_bomb_is_refused_unopened():
    padding = b" " * (21 << 20)
    data = repacked(workbook(HEADER), lambda name, xml: xml + padding * ("sheet1" in name))
    message, snapshot = peak(lambda: refusal(data))
    assert "20 MB" in message
    assert snapshot < 5e6


def test_entities_are_not_expanded():
    declared = b'<!DOCTYPE w [<!ENTITY e "x">]><worksheet'
    data = repacked(workbook(HEADER, ["a?", "b"]), lambda _, x: x.replace(b"<worksheet", declared))
    assert "damaged" in refusal(data)


def test_a_cut_off_workbook_is_refused():
    assert "damaged" in refusal(workbook(HEADER, ["a?", "b"])[:2000])


def test_a_text_file_that_landed_in_one_column():
    data = workbook(["Question,Answer"], [], ['"Oil, or wax?",Oil'], ["Lost?"])
    assert (pairs(data), named(data)) == ([("Oil, or wax?", "Oil")], [4])


def test_a_deck_name_merged_down_beside_its_cards_names_each():
    rows = [["Deck", *HEADER], ["Jam-Packed", "a?", "b"], [None, "c?", "d"], [None, "e?", "f"]]
    data = workbook(*rows, edit=lambda book: book.active.merge_cells("A2:A3"))
    assert [card.deck for card in reading(data).cards] == ["jam-packed", "jam-packed", None]
