"""What Quiz Night's own pack promises, beyond what all the cards that ship do."""

import json
import re
from itertools import groupby, permutations

import pytest
from pypdf import PdfReader

from partytable import plugins
from partytable.cli import main
from partytable.decks import builtin
from partytable.decks.card import pack_named
from partytable.show.stage import Stage
from partytable.signals.events import SECOND
from partytable.table.messages import Change
from partytable.text.coverage import font_advice
from tests.games.quizzes import QuizEvening, holding
from tests.table.evening import RED
from tools.gallery.audit import drawn

PACK = pack_named("builtin/quiz", plugins.shipped_packs())
each_language = pytest.mark.parametrize("language", builtin.languages())


def rounds(language):
    cards = PACK.in_language(language).cards
    return [list(run) for _, run in groupby(cards, lambda card: card.round)]


@each_language
def test_there_are_twenty_whole_rounds_that_rise_in_points(language):
    assert len(rounds(language)) == len(PACK.rounds) >= 20
    for cards in rounds(language):
        points = [card.points for card in cards]
        assert len(cards) >= 10 and points == sorted(points) and points[0] < points[-1]
        assert 4 <= sum(bool(card.choices) for card in cards) <= 6
        assert font_advice(text for card in cards for text in card.texts) in (None, "")


def test_every_picture_is_used_and_holds_no_words():
    assert set(PACK.media.values()) == set(PACK.folder.glob("*.svg"))
    assert len(PACK.media) >= 20
    for path in PACK.media.values():
        assert not re.search(r"<(text|title|desc|!--)| id=", path.read_text()), path.name


@each_language
def test_no_card_names_the_answer_to_another_in_its_round(language):
    """A number is passed over: it turns up everywhere, and tells nothing."""
    article = r"^(an?|the|el|la|los|las|una?) | \(.*"
    leaks = []
    for cards in rounds(language):
        for card, other in permutations(cards, 2):
            answer = re.sub(article, "", card.answer.casefold())
            is_number = re.fullmatch(r"\d+|Four|Five|Six|Eight|Three o'clock", english(card).answer)
            said = f"{other.text} {other.fact}".casefold()
            if not is_number and re.search(rf"\b[בהולמ]?{re.escape(answer)}\b", said):
                leaks.append((answer, said))
    assert leaks == []


def english(card):
    return next(each for each in PACK.cards if each.id == card.id)


def played(cards, language, own_language):
    """The time and the view of each question, open and then answered, in two languages at once."""
    table = QuizEvening(
        snapshot=holding(*cards), language=language, quiz_final=False, pen_and_paper=True
    )
    table.seat(*range(8)).order(Change("language", "", own_language, RED))
    table.choose("quiz", "start")
    for card in cards:
        table.reach("open").wait(SECOND)
        assert table.screen.card.text == PACK.translated(language).get(card.id, card).text
        assert table.screen.card.own.language == own_language
        yield table.now, table.view
        table.order(Change("language", own_language, own_language, RED))  # somebody is there
        table.until(lambda: table.screen.card.answer, seconds=200)
        yield table.now, table.view


@pytest.mark.system
@pytest.mark.parametrize(("language", "own_language"), [("en", "es"), ("he", "en"), ("es", "he")])
def test_every_question_fits_on_one_page_of_the_tv(language, own_language):
    stage, paged = Stage(settled=True), []
    for cards in rounds("en"):
        for now, view in played(cards, language, own_language):
            canvas, _ = drawn(view, now, (800, 600), stage)
            paged += [text.text for text in canvas.written if len(text.fitted.pages) > 1]
    assert paged == []


def test_the_deck_command_knows_it(capsys, tmp_path, home):
    def run(*words, status=0):
        assert main(["deck", *map(str, words)]) == status
        return "".join(capsys.readouterr())

    assert re.search(rf"builtin/quiz +{len(PACK.cards)} cards +\d+ rounds", run("list"))
    assert "La jirafa" in run("show", "--builtin", "--language", "es")
    assert "cards that ship stay" in run("remove", PACK.name, status=2)
    run("export", PACK.name, "-o", tmp_path / "quiz.zip")
    read_back = json.loads(run("show", tmp_path / "quiz.zip", "--json"))
    assert read_back == json.loads(run("show", "--builtin", "--json"))[-len(PACK.cards) :]


@pytest.mark.system
def test_it_is_printed_under_its_rounds_with_its_pictures(tmp_path, home):
    pdf = tmp_path / "quiz.pdf"
    assert main(["deck", "print", PACK.name, "--language", "es", "--codes", "-o", str(pdf)]) == 0
    front = PdfReader(pdf).pages[0]
    assert "Animales" in front.extract_text() and len(front.images) == 2
