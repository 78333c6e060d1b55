"""A host's own quiz, from the phone's upload to the podium."""

import io
import zipfile
from contextlib import closing

import openpyxl

from partytable.api import SECOND
from partytable.store.database import Store
from partytable.table.messages import Change, Reloaded
from partytable.table.views.evening import HowTo
from partytable.table.views.view import member_list
from tests.decks.media_files import photo
from tests.games.quizzes import QuizEvening
from tests.remote.phones import Party
from tests.table.evening import BLUE, GREEN, RED, YELLOW
from tests.table.stored import Stored, switched_on

ROWS = (
    ("Round", "Question", "Answer", "Wrong", "Points", "Picture"),
    ("Travels", "Where is this?", "Lisbon", None, 200, "Lisbon.jpg"),
    ("Travels", "Did Ada like it?", "She did", "Not at all", None, None),
    ("Family", "Who is this baby?", "Uncle Ben", None, None, "Uncle Ben.jpg"),
    ("Family", "How old is Ada?", 40, None, 300, None),
    ("Family", "What is the cat called?", "Latke", None, 50, None),
)
TEAMS = ("Ada, Ben, +2", "Cy, Di, Ed", "Flo, Gus", "Hal, Ivy, Jo")


class StoredQuiz(Stored, QuizEvening):
    pass


def birthday_zip():
    book, sheet, file = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for row in ROWS:
        book.active.append(row)
    book.save(sheet)
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("quiz.xlsx", sheet.getvalue())
        archive.writestr("Lisbon.jpg", photo((400, 300)))
        archive.writestr("Uncle Ben.jpg", photo((300, 400)))
    return file.getvalue()


def win_at_the_buzzer(table, *seats):
    """The last of them is right."""
    table.buzz(*seats)
    table.answer_aloud(*seats)
    table.choose(f"seat-{seats[-1]}" if len(seats) > 1 else "right")


def test_four_teams_play_a_spreadsheet_with_rounds_and_pictures_through_a_power_cut(home):
    table = StoredQuiz(home).seat(RED, BLUE, GREEN, YELLOW)
    for seat, members in enumerate(TEAMS):
        was = member_list(table.view.seat(seat))
        assert not table.order(Change("members", was, members, seat)).refusal
    with closing(Party(home, table)) as party:
        file = party.host.upload("deck", birthday_zip(), "Ada.zip").ok["file"]
        assert party.host.post("import", file=file, pack="Ada is 40").ok["added"] == 5
        table.send(Reloaded(table.now, switched_on(home)[0]))
        table.choose("quiz", "start")
        table.wait(60 * SECOND, lambda: not isinstance(table.screen, HowTo))
        table.get_ready()
        assert (table.screen.headline, table.screen.detail) == ("Travels", "Ada is 40 · Round 1")
        guest, picture = party.phone(), table.reach("open").screen.card.picture
        sent = guest.get(f"media/{picture}")
        assert sent.headers["content-type"] == "image/jpeg"
        assert b"Lisbon" not in sent.body + guest.get("state").body + party.host.get("state").body

    win_at_the_buzzer(table, RED)
    right = table.reach("open").screen.card.choices.index("She did")
    table.slap_at_the_light((1, right, BLUE), (2, right, GREEN), (2, right, RED))
    assert table.reach("standings").screen.gains == {RED: 300, BLUE: 100, GREEN: 100}
    table.buzz(RED, YELLOW)

    table = StoredQuiz(table.after_a_power_cut().home)
    table.choose("resume")
    assert table.screen.card.picture not in ("", picture)
    assert tuple(map(member_list, table.view.seats)) == TEAMS
    table.answer_aloud(RED, YELLOW)
    table.choose(f"seat-{YELLOW}")
    win_at_the_buzzer(table, BLUE)
    table.reach("stakes").slap_at_the_light((1, 1, BLUE), (1, 2, RED))
    table.reach("judging").raise_hands(RED)
    table.play_to_results()
    podium = [(each.seat, each.score, each.winner) for each in table.screen.standings]
    assert podium == [
        (RED, 550, True),
        (BLUE, 200, False),
        (GREEN, 100, False),
        (YELLOW, 100, False),
    ]
    room = table.after_a_power_cut().table.room
    season, named = room.leaderboards.season, room.saved.people.named
    assert [season.points[named(name)] for name in ("Ada", "Ben", "Di", "Gus")] == [4, 4, 3, 1]
    assert set(season.wins) == {named("Ada"), named("Ben")}
    with Store.open(home) as store:
        assert len(store.snapshot().seen) == 5 and store.snapshot().unfinished is None
