"""A corrected file, from the preview to the stickers and the game in progress."""

import io
import json
import re
from dataclasses import replace

import pytest
from pypdf import PdfReader

from partytable.cli import main
from partytable.decks.card import ANY_DECK, Card, Pack, Tag
from partytable.decks.updating import pack_for, plan
from partytable.store.database import Store
from partytable.store.faults import PacksChanged
from partytable.table.messages import Reloaded
from partytable.table.saved.library import CardIndex
from partytable.table.saved.snapshot import CardSeen, DocumentWritten, Snapshot, TagBound
from tests.store.samples import add_cards, edit, stored
from tests.table.evening import shipped
from tests.table.scanning import WithReader, remembering, sticker
from tools.make_store_fixture import card_on_screen, evening_from, half_a_game_of_gelt, play

OLD = "Question,Answer\nHow many nights?,7\nWho hosts us this yaer?,Ruth\nOil?,Olive\nGone?,Yes\n"
NEW = "Question,Answer\nJam?,Fig\nOil?,Olive\nWho hosts us this year?,Ruth\nHow many nights?,8\n"
UID = "0419EEB2757181"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a command, after writing ``quiz`` to quiz.csv."""
    monkeypatch.chdir(tmp_path)

    def run(command, quiz=None, status=0):
        if quiz:
            (tmp_path / "quiz.csv").write_text(quiz, encoding="utf-8")
        assert main(command.split()) == status
        return "".join(capsys.readouterr())

    return run


def cards(home):
    return stored(home).packs[0].cards


@pytest.fixture
def nights(run, home):
    """The card with the wrong answer, which has been seen and has a sticker."""
    run("deck import quiz.csv", OLD)
    card = cards(home)[0]
    with Store.open(home) as store:
        store.apply([TagBound(Tag(UID, card.deck, card.id)), CardSeen(card.id)])
    return card


def test_a_preview_shows_each_change_and_stores_nothing(run, home, nights):
    before = stored(home)
    assert run("deck import quiz.csv --update --preview", NEW).splitlines() == [
        "Changes to quiz: 2 corrected, 1 new, 1 removed, 1 unchanged",
        "~ How many nights?",
        "    answer: “7” becomes “8”",
        "~ Who hosts us this yaer?",
        "    question: “Who hosts us this yaer?” becomes “Who hosts us this year?”",
        "+ Jam?",
        "- Gone?",
        "The cards take the file's order",
    ]
    assert stored(home) == before


def test_an_update_takes_the_files_order_and_keeps_decks_stickers_and_seen_marks(run, home, nights):
    before = [(card.id, card.deck) for card in cards(home)[:3]]
    run("deck import quiz.csv --update", NEW)
    assert [card.answer for card in cards(home)] == ["Fig", "Olive", "Ruth", "8"]
    assert [(card.id, card.deck) for card in cards(home)[:0:-1]] == before
    assert (stored(home).tags[UID].card, stored(home).seen) == (nights.id, (nights.id,))
    assert "0 corrected, 0 new, 0 removed" in run("deck import quiz.csv --update --preview")


def answers(home):
    return {pack.name: [card.answer for card in pack.cards] for pack in stored(home).packs}


def test_a_plain_import_corrects_and_keeps_the_rest(run, home, nights):
    assert "--update would remove" in run("deck import quiz.csv", NEW)
    assert answers(home) == {"quiz": ["Fig", "Olive", "Yes", "Ruth", "8"]}


def test_add_keeps_both_answers_for_good(run, home, nights):
    run("deck import quiz.csv --add", NEW)
    run("deck import quiz.csv")
    assert sorted(answers(home)["quiz"]) == ["7", "8", "Fig", "Olive", "Ruth", "Ruth", "Yes"]


@pytest.mark.parametrize(
    ("typed", "left"), [("\n", {"8"}), ("b\n", {"7", "8"}), ("n\n", {"7"}), ("", {"7"})]
)
def test_a_person_at_a_terminal_is_asked(run, home, nights, monkeypatch, typed, left):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    for stream in ("sys.stdin", "sys.stdout"):
        monkeypatch.setattr(f"{stream}.isatty", lambda: True, raising=False)
    assert "Correct them?" in run("deck import quiz.csv", NEW)
    assert {card.answer for card in cards(home) if card.text == nights.text} == left


@pytest.mark.parametrize("file", ["Years (1).csv", "Years - Copy.csv", "final.csv"])
def test_a_second_download_with_nine_more_questions_is_the_same_pack(run, home, tmp_path, file):
    rows = [f"When was cousin {n} born?,{1980 + n}" for n in range(13)]
    (tmp_path / file).write_text("\n".join(["Question,Answer", *rows]))
    run("deck import quiz.csv --name Years", "\n".join(["Question,Answer", *rows[:4]]) + "9")
    assert main(["deck", "import", file]) == 0
    assert answers(home) == {"Years": [str(1980 + n) for n in range(13)]}


def test_one_question_is_corrected_in_another_pack(run, home, nights):
    said = run("deck import quiz.csv --name other", "Question,Answer\nhow many nights,8\nJam?,Fig")
    assert "~ How many nights? (in quiz)" in said
    assert answers(home) == {"quiz": ["8", "Ruth", "Olive", "Yes"], "other": ["8", "Fig"]}
    assert cards(home)[0].id == nights.id


def test_a_wrong_answer_beside_the_right_one_is_corrected_and_keeps_its_sticker(run, home, nights):
    with Store.open(home) as store:
        add_cards(store, "quiz (1)", [right := replace(nights, answer="8")])
    run("deck import quiz.csv --name other", "Question,Answer\nHow many nights?,8\n")
    found = [c for pack in stored(home).packs for c in pack.cards if c.text == nights.text]
    assert [card.answer for card in found] == ["8"] * 3
    assert (found[0], stored(home).tags[UID].card) == (right, found[0].id)


def in_play(home, text, left_out=()):
    index = CardIndex((shipped(), *stored(home).packs), ())
    found = (index.cards[card_id] for card_id in index.deck(ANY_DECK, left_out))
    return [card.answer for card in found if card.text == text]


def test_a_new_quiz_is_whole_and_a_shared_question_is_in_play_once(run, home, nights):
    run("deck import quiz.csv --name new", "Question,Answer\nJam?,Fig\nOil?,Olive\nTea?,Mint")
    assert answers(home)["new"] == ["Fig", "Olive", "Mint"]
    for left_out in ((), ["quiz"], ["new"]):
        assert in_play(home, "Oil?", left_out) == ["Olive"]
    edit(home, "quiz", cards(home)[2], answer="Corn")
    assert answers(home)["new"] == ["Fig", "Corn", "Mint"]


def test_the_same_quiz_under_another_name_is_the_same_pack(home, nights):
    assert pack_for("final", cards(home), stored(home).packs) == "quiz"


def test_a_hosts_answer_overrides_the_one_that_ships(run, home):
    card = next(c for c in shipped().cards if c.answer and not c.choices and '"' not in c.text)
    run("deck import quiz.csv", f'Question,Answer\n"{card.text}",Ours\nJam?,Fig')
    assert in_play(home, card.text) == ["Ours"]
    assert in_play(home, card.text, ["quiz"]) == [card.answer]


RED, BLUE = (f"{digit * 32}.png" for digit in "ab")
TUNE, FLAG = Card("spin-class", "Name this tune", "Maoz Tzur"), Card("spin-class", "What?", "Flag")
ODD = Card("spin-class", "Odd one out?", "Fig", ("Fig", "Cat", "Dog"))


@pytest.mark.parametrize("name", ["quiz", "other"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ([FLAG, ODD], [replace(ODD, answer="Oil", choices=("Oil", "Red", "Blue"))]),
        ([TUNE, replace(TUNE, answer="Sevivon")], [replace(TUNE, answer="Ocho Kandelikas")]),
        ([TUNE], [replace(TUNE, answer="Sevivon"), replace(TUNE, answer="Ocho Kandelikas")]),
        ([replace(FLAG, picture=RED)], [replace(FLAG, picture=BLUE)]),
        ([replace(FLAG, picture=RED)], [replace(FLAG, picture=BLUE, answer="Cat")]),
        ([FLAG], [replace(FLAG, picture=BLUE, answer="Cat")]),
        (
            [Card("spin-class", "Is a latke fried?", "Yes")],
            [Card(None, "Is a sfenj fried?", "Yes"), Card(None, "Is a latke dried?", "Yes")],
        ),
    ],
)
def test_a_similar_question_in_another_file_is_one_more_card(name, old, new):
    packs = [Pack("quiz", tuple(old))]
    update = plan(name, new, packs)
    assert (len(update.added), update.changed) == (len(new), ())
    assert pack_for("other", new, packs) == "other"


@pytest.mark.parametrize("mode", ["merge", "replace"])
def test_what_was_added_on_the_phone_outlasts_a_correction(mode):
    edited = replace(FLAG, picture=RED, round="Flags", points=5)
    file = [replace(FLAG, answer="Banner"), ODD]
    (change,) = plan("quiz", file, [Pack("quiz", (edited, ODD))], mode=mode).changed
    assert change.new == replace(edited, answer="Banner")


def test_a_card_that_was_imported_without_its_picture_gains_it():
    update = plan("other", [replace(FLAG, picture=RED)], [Pack("quiz", (FLAG, ODD))])
    assert (len(update.added), update.changed[0].new.picture) == (1, RED)


def test_an_update_of_a_pack_that_has_changed_since_is_refused(home, nights):
    with Store.open(home) as store:
        known = store.packs()
        update = plan("quiz", [replace(nights, answer="8")], known)
        store.save_packs(known, [Pack("quiz", cards(home)[:3])])
        with pytest.raises(PacksChanged):
            store.save_packs(known, update.packs)
    assert len(cards(home)) == 3


def test_the_old_wording_can_come_back_as_a_card_of_its_own(home, nights):
    edit(home, "quiz", nights, text="Dwarfs?")
    with Store.open(home) as store:
        add_cards(store, "quiz", [nights, replace(nights, text="Dwarfs?")])
    assert len({card.id for card in cards(home)}) == len(cards(home)) == 5


@pytest.mark.parametrize("moved", [False, True], ids=["pack returns", "another table"])
def test_a_sticker_finds_its_corrected_card_again(run, home, nights, moved):
    run("deck import quiz.csv --update", NEW)
    run("tags export tags.jsonl")
    assert "0 tags; 1 already known" in run("tags import tags.jsonl")
    run("deck remove quiz")
    if moved:
        run(f"tags remove {UID}")
        run("tags import tags.jsonl")
    run("deck import quiz.csv")
    assert "How many nights?" in run("tags list")


def test_a_game_in_progress_asks_the_corrected_card(run, home):
    quiz = "Deck,Question,Answer\n" + "".join(
        f"spin-class,How many candles burn on night {n}?,{n + 1}\n" for n in range(1, 9)
    )
    run("deck import quiz.csv", quiz)
    asked = card_on_screen(play(home, half_a_game_of_gelt))
    run("deck import quiz.csv --update", quiz.replace("burn", "glow"))
    evening = evening_from(stored(home))
    evening.choose("resume")
    evening.until(lambda: card_on_screen(evening))
    assert card_on_screen(evening) == asked.replace("burn", "glow")


def test_a_removed_pack_takes_its_off_with_it(run, home, nights):
    with Store.open(home) as store:
        store.apply([DocumentWritten("settings", {"packs_left_out": ["builtin", "quiz"]})])
    run("deck remove quiz")
    assert stored(home).documents["settings"]["packs_left_out"] == ["builtin"]


def test_a_running_table_forgets_the_off_of_a_removed_pack(home, nights):
    off = {"settings": {"packs_left_out": ["builtin", "quiz"]}}
    evening = evening_from(replace(stored(home), documents=off))
    evening.send(Reloaded(evening.now, Snapshot(packs=(shipped(),))))
    written = [out.value for out in evening.outputs if isinstance(out, DocumentWritten)]
    assert written[-1]["packs_left_out"] == ["builtin"]


def test_a_translation_is_printed_with_its_originals_numbers(run, tmp_path, monkeypatch):
    english = shipped()
    hola = replace(english.cards[76], text="Hola", stored_id=english.cards[76].id)
    monkeypatch.setattr(
        "partytable.decks.translations.translate",
        lambda pack, folder: Pack(pack.name, () if pack.game else (hola,)),
    )
    assert [c["text"] for c in json.loads(run("deck show --builtin --json --language es"))] == [
        "Hola"
    ]
    run("deck print --language es")
    front = PdfReader(tmp_path / "builtin.pdf").pages[0].extract_text()
    assert "Hola" in front and "77" in front


@pytest.mark.parametrize("file", ["out.csv", "out.xlsx"])
def test_a_language_is_kept_in_updates_exports_and_backups(run, home, nights, file):
    run("deck import quiz.csv --language he-IL")
    run("deck import quiz.csv --update", NEW)
    run(f"deck export quiz -o {file}")
    run("backup all.zip")
    run("deck remove quiz")
    assert {c["language"] for c in json.loads(run(f"deck show {file} --json"))} == {"he"}
    run("restore all.zip")
    assert stored(home).packs[0].language == "he"


def test_a_pack_name_has_the_same_limit_as_on_the_phone(run):
    assert "60 characters" in run(f"deck import quiz.csv --name {'x' * 61}", OLD, status=2)


@pytest.mark.parametrize(("command", "limit"), [("deck show", "20 MB"), ("tags import", "8 MB")])
def test_an_endless_file_is_refused(run, command, limit):
    assert limit in run(f"{command} /dev/zero", status=2)


def test_a_failed_export_of_tags_leaves_the_old_file(run, nights, tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "tags.jsonl").write_text("before")
    monkeypatch.setattr("os.fsync", full)
    assert "No space" in run("tags export tags.jsonl", status=2)
    assert (tmp_path / "tags.jsonl").read_text() == "before"


def test_printed_cards_keep_their_numbers_through_a_correction(run, home, nights):
    run("deck import quiz.csv --update", NEW.replace("Oil?,Olive", "Gone?,Yes"))
    numbered = [(card.number, card.answer) for card in cards(home)]
    assert numbered == [(5, "Fig"), (4, "Yes"), (2, "Ruth"), (1, "8")]

    run("deck print quiz -o again.pdf")
    front = " ".join(PdfReader("again.pdf").pages[0].extract_text().split())
    assert re.findall(r"\d (?:How|Who|Gone|Jam)", front) == ["1 How", "2 Who", "4 Gone", "5 Jam"]

    table = WithReader(snapshot=remembering(packs=stored(home).packs)).seat(0)
    table.choose("table", "tagging", "pack-quiz", "all")
    for number, answer in sorted(numbered):
        assert (table.screen.title, table.screen.card.answer) == (f"Scan card {number}", answer)
        table.scan(sticker(number))
