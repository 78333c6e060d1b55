"""Importing, correcting and editing cards on the host's phone, in Chromium."""

import io
import zipfile
from contextlib import closing
from importlib.metadata import entry_points

import pytest

from partytable import plugins
from partytable.decks import media
from partytable.decks.card import Card, Pack
from partytable.store.database import Store, read_media
from tests.decks.media_files import photo, recording
from tests.evenings.test_game_packs import OURS, names, with_its_packs
from tests.evenings.test_game_packs import folder as folder
from tests.evenings.test_plug_in import install as install
from tests.remote.browser import expect, pick_file, shot, tap, toasted
from tests.remote.phones import Party, aloud
from tests.store.samples import add_cards
from tests.table.evening import BLUE, GREEN, RED

pytestmark = pytest.mark.browser

LETTERS = "x7\tOne\tred\tup\tAleph\nk2\tTwo\tblue\tdown\tBet\np9\tFour\tgreen\tleft\tGimel\n"


@pytest.fixture
def host(party, phones):
    page = phones.open(party.host.url.geturl())
    page.set_viewport_size({"width": 375, "height": 620})
    tap(page, "Decks", "link")
    return page


def stored(home):
    with Store.open(home) as store:
        return [card for pack in store.packs() for card in pack.cards]


def settled(page):
    expect(page.locator(".stale")).to_have_count(0)


def test_the_host_says_what_each_part_is_and_watches_the_card_change(host, home):
    tap(host, "Paste questions")
    host.get_by_label("Each question").fill(LETTERS)
    expect(host.locator(".messages.bad")).to_be_visible()
    assert "--" not in host.inner_text("body")
    shot(host, "parts")
    last = host.get_by_label("Part 5").element_handle()
    host.get_by_label("Part 2").select_option(label="Answer")
    settled(host)
    last.scroll_into_view_if_needed()
    last.select_option(label="Question")  # the box's answer has not taken this picker away
    expect(host.locator(".pinned")).to_contain_text("AlephOne")
    expect(host.locator(".pinned")).to_be_in_viewport()
    shot(host, "parts-answered")
    host.get_by_label("Language of the cards").select_option(label="Hebrew")
    settled(host)
    tap(host, "Add 3 cards")
    toasted(host, "Added 3 cards to Pasted questions.")
    assert [(c.text, c.language) for c in stored(home)] == [
        (text, "he") for text in ("Aleph", "Bet", "Gimel")
    ]


def test_the_host_corrects_the_first_card_of_a_text_and_the_rest_follows(host, home):
    dogs = [("Pug", "China"), ("Akita", "Japan"), ("Poodle", "Germany"), ("Corgi", "Wales")]
    lines = ["Our dog quiz"]
    for at, (dog, land) in enumerate(dogs):
        choices = ["Peru", "Kenya"]
        choices.insert((at + 1) % 3, f"{land} - {dog.lower()} picture")
        lines += ["", f"Where is the {dog} from?", *choices]
    tap(host, "Paste questions")
    host.get_by_label("Each question").fill("\n".join(lines))
    expect(host.get_by_label("Part 2", exact=True)).to_have_value("question")
    host.get_by_label("Part 4", exact=True).select_option(label="Answer")
    expect(host.get_by_label("Part 9", exact=True)).to_have_value("answer")
    settled(host)
    host.locator(".parts").scroll_into_view_if_needed()
    shot(host, "lines")
    tap(host, "Add 4 cards")
    toasted(host, "Added 4 cards to Pasted questions.")
    assert [(card.answer, len(card.choices)) for card in stored(home)] == [(x, 3) for _, x in dogs]


def test_the_host_names_each_line_and_starts_anew_when_those_lines_change(host, home):
    cards = [("Capital of France", "Paris"), ("Largest planet", "Jupiter"), ("Our dog", "Rex")]
    lines = [x for n, card in enumerate(cards * 2, 1) for x in (f"{card[0]} {n}", card[1], "2 pts")]
    tap(host, "Paste questions")
    text = host.get_by_label("Each question")
    text.fill("\n".join(["Easy ones", *lines]))
    for part, role in enumerate(["Round", "Question", "Answer", "Points"], 1):
        host.get_by_label(f"Part {part}", exact=True).select_option(label=role)
        settled(host)
    expect(host.get_by_label("Part 19", exact=True)).to_have_value("points")
    expect(host.get_by_role("button", name="Add 6 cards")).to_be_visible()
    text.fill("Who?\nJudah\nWhere?\nModiin\nWhat?\nOil")
    tap(host, "Add 3 cards")
    toasted(host, "Added 3 cards to Pasted questions.")
    assert [card.answer for card in stored(home)] == ["Judah", "Modiin", "Oil"]


def test_what_was_left_out_is_named_and_can_be_mended_in_place(host, home):
    tap(host, "Paste questions")
    text = host.get_by_label("Each question")
    text.fill("Question,Answer\nWho?,Judah\nWhere?,Modiin\nWhen?,\nWhat?,Oil")
    expect(host.locator(".left-out")).to_contain_text("When?")
    shot(host, "left-out")
    host.locator(".left-out button").tap()
    host.keyboard.type("When?,Kislev")
    tap(host, "Add 4 cards")
    toasted(host, "Added 4 cards")
    assert [card.answer for card in stored(home)] == ["Judah", "Modiin", "Kislev", "Oil"]


@pytest.mark.parametrize(
    ("taps", "answers"),
    [
        (["Correct and add"], ["1980", "1984", "1990", "2001"]),
        (["Keep both answers instead"], ["1980", "1948", "1990", "1984", "2001"]),
        (["Make the pack like this file…", "Update the pack"], ["1980", "1984", "2001"]),
    ],
)
def test_a_second_download_is_offered_as_a_correction(host, home, taps, answers):
    born = {"Noa": "1980", "Eli": "1948", "Avi": "1990"}
    with Store.open(home) as store:
        add_cards(
            store, "Years", [Card("spin-class", f"When was {n} born?", born[n]) for n in born]
        )
    rows = "When was Noa born?,1980\nWhen was Eli born?,1984\nWhen was Tal born?,2001\n"
    pick_file(host, "Upload a deck", "Years (1).csv", f"question,answer\n{rows}".encode())
    expect(host.locator("del b")).to_have_text("1948")
    expect(host.get_by_label("Pack", exact=True)).to_have_value("Years")
    shot(host, "correction")
    for label in taps:
        tap(host, label)
    expect(host.locator("dialog")).to_have_count(0)
    assert [card.answer for card in stored(home)] == answers


def test_a_card_gets_a_round_points_a_photo_and_a_sound(host, home):
    tap(host, "Write a card")
    host.get_by_label("Question or challenge").fill("What is this?")
    shot(host, "edit-plain")
    pick_file(host, "Take a photo", "IMG_1.jpg", b"not a picture")
    toasted(host, "the picture is damaged")
    pick_file(host, "Take a photo", "IMG_1.jpg", photo((800, 600)))
    expect(host.locator(".media img")).to_be_visible()
    pick_file(host, "Add a sound", "Memo.m4a", recording(1, "ipod", "aac"))
    host.wait_for_function("() => document.querySelector('audio')?.duration > 0.9")
    shot(host, "edit-media")
    for label, text in {"Answer": "Red", "Round": "Art", "Points": "200", "Seconds": "15"}.items():
        host.get_by_label(label, exact=True).fill(text)
    shot(host, "edit-quiz")

    host.reload()  # a phone may drop the page while its camera is open
    tap(host, "Write a card")
    tap(host, "Save")
    toasted(host, "The card is saved.")
    (card,) = stored(home)
    assert (card.round, card.points, card.seconds, len(card.media)) == ("Art", 200, 15, 2)
    host.reload()
    tap(host, "Edit")
    expect(host.locator(".summary")).to_contain_text("Art · 200 points · 15 seconds")
    shot(host, "cards-with-media")
    host.locator(".summary").tap()
    tap(host, "Take the picture off")
    tap(host, "Save")
    expect(host.locator(".summary img")).to_have_count(0)
    assert stored(home)[0].media == (card.sound,)


def test_a_pack_has_a_switch_for_each_game(folder, phones, home, tmp_path, monkeypatch):
    info = tmp_path / "flags-1.dist-info"  # the jobs are other processes, which must find it too
    info.mkdir()
    (info / "METADATA").write_text("Name: flags\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[partytable.games]\nflags = flags:GAME\n")
    monkeypatch.setattr(plugins, "entry_points", entry_points)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with Store.open(home) as store:
        add_cards(store, OURS.name, OURS.cards)
    with closing(Party(home, evening := with_its_packs())) as party:
        host = phones.open(party.host.url.geturl())
        tap(host, "Decks", "link")
        expect(host.get_by_label("Play Flags with Built-in cards")).not_to_be_checked()
        expect(host.get_by_label("Play with The cards of Flags")).to_be_checked()
        with host.expect_response("**/change"):
            host.get_by_label("Play Gelt Galore with Ours").tap()
        shot(host, "packs-by-game")
        assert names(evening, "gelt") == ["builtin"]
        assert names(evening, "flags") == ["builtin/flags", "Ours"]
        host.get_by_role("button", name="Browse").last.tap()
        expect(host.locator(".summary")).to_contain_text("Asia")
        shot(host, "a-games-cards")


def test_a_zip_shows_its_pictures_before_it_is_imported(host, home):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        rows = "Flags,Whose is this?,Peru,100,peru.jpg\nFlags,And this?,Chad,200,chad.jpg\n"
        archive.writestr("quiz.csv", f"Round,Question,Answer,Points,Picture\n{rows}")
        archive.writestr("peru.jpg", photo((400, 300)))
    pick_file(host, "Upload a deck", "Flags.zip", file.getvalue())
    expect(host.locator(".left-out")).to_contain_text("chad.jpg")
    host.locator(".thumbnail").last.scroll_into_view_if_needed()
    shot(host, "zip")
    tap(host, "Add 1 card")
    toasted(host, "Added 1 card")
    assert read_media(home, stored(home)[0].picture)


def test_a_cards_picture_and_sound_reach_the_judges_phone(phones, home):
    picture, sound = media.picture(photo((800, 600))), media.sound(recording(1))
    shown = {"picture": picture.id, "sound": sound.id}
    cards = [Card("latke-lore", "What is this?", f"Red {n}", **shown) for n in range(9)]
    with Store.open(home) as store:
        store.add_media(dict([picture, sound]))
    evening = aloud(Pack("aloud", tuple(cards))).seat(RED, BLUE, GREEN)
    with closing(Party(home, evening)) as party:
        assert party.ask_red().screen.card_sound == sound.id
        page = phones.open(party.host.url.geturl())
        expect(page.locator(".card img")).to_be_visible()
        page.locator(".card header").tap()  # a page may play only once it has been touched
        page.evaluate("() => document.querySelector('audio').play()")
        page.wait_for_function("() => document.querySelector('audio').currentTime > 0")
        shot(page, "card-with-media")


def test_a_quiz_is_uploaded_together_with_its_sound_and_shows_its_rounds(host, home):
    rows = (
        b"Round,Question,Answer,Sound\nMusic,Name this tune,Ours,song.wav\nPlaces,Where?,Haifa,\n"
    )
    host.get_by_label("Upload a deck").set_input_files(
        [
            {"name": "song.wav", "mimeType": "audio/wav", "buffer": recording()},
            {"name": "Ruth.csv", "mimeType": "text/csv", "buffer": rows},
        ]
    )
    expect(host.locator("dialog .sizes li")).to_have_text(["Music1", "Places1"])
    shot(host, "upload-together")
    tap(host, "Add 2 cards")
    toasted(host, "Added 2 cards")
    with Store.open(home) as store:
        [pack] = store.packs()
    assert pack.name == "Ruth" and read_media(home, pack.cards[0].sound)
