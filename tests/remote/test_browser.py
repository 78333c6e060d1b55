"""The page in Chromium, at a phone's size, against the running table."""

import os
import re
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from partytable.decks.card import Card
from partytable.remote import limits
from partytable.store.database import Store
from tests.remote.browser import (
    RunningTable,
    downloaded,
    expect,
    pick_file,
    shot,
    tap,
    toasted,
    type_in,
)
from tests.remote.phones import PATIENCE, eventually
from tests.store.samples import add_cards
from tests.table.evening import BLUE, GREEN, RED

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=f()>"
QUIZ = "deck,question,answer,fact\n" + "".join(
    f"{deck},Which secret does Bubbe add to batch {n} of her {dish}?,{n} pinches of {spice},"
    "She has never once written it down.\n"
    for deck, dish, spice in [
        ("Latke Lore", "latkes", "nutmeg"),
        ("Spin Class", "kugel", "cinnamon"),
        ("Jam-Packed", "sufganiyot", "cardamom"),
    ]
    for n in range(2, 12)
)
QUIZ += "Latke Lore,Who ate the last one?,,\n"


@pytest.fixture
def table(home):
    season = {
        "nights": 2,
        "games": 3,
        "points": {"Pink": 7, "Red": 4, "White": 5},
        "wins": {"Pink": 2},
    }
    fame = {"format": 2, "wins": {"Pink": 2, "White": 1}}
    with closing(RunningTable(home, season=season, fame=fame)) as table:
        yield table


@pytest.fixture
def host(table, phones):
    return phones.open(table.host_url)


def become_host(table, page, code):
    page.goto(code)
    tap(page, "I am the host")
    number = eventually(lambda: re.findall(r"\d{3}", getattr(table.view.screen, "title", "")))[0]
    expect(page.get_by_role("heading", name=f"This is phone {number}")).to_be_visible()
    shot(page, "becoming-host")
    table.choose("yes")
    expect(page.locator("#tabs")).to_be_visible()


def stored(home):
    with Store.open(home) as store:
        return [card for pack in store.packs() for card in pack.cards]


def test_the_host_uploads_a_deck_plays_with_it_and_is_known_after_a_restart(table, host, home):
    table.join(RED, BLUE)
    tap(host, "Decks", "link")
    pick_file(host, "Upload a deck", "Family secrets.csv", QUIZ.encode())
    expect(host.get_by_text("Line 32: no answer")).to_be_visible()
    shot(host, "upload")
    assert stored(home) == []
    tap(host, "Add 30 cards")
    expect(host.get_by_label("Play Gelt Galore with Family secrets")).to_be_checked()
    host.get_by_label("Play Gelt Galore with Built-in cards").tap()
    expect(host.get_by_text("Tots or Pot o’ Gelt cards, so the built-in ones")).to_be_in_viewport()
    shot(host, "decks")
    tap(host, "Settings", "link")
    host.get_by_label("Spin with").first.select_option(label="Our own")
    host.get_by_label("Music", exact=True).select_option(label="25%")
    eventually(lambda: table.view.settings["spinner"] == "die")
    eventually(lambda: table.view.settings["music_volume"] == 25)
    shot(host, "settings")
    tap(host, "Table", "link")
    shot(host, "table-waiting")

    table.choose("go", "gelt")
    eventually(lambda: "decks" in table.keys)  # the table has heard of the new pack
    table.choose("starter", f"seat-{RED}", "start")
    table.get_ready()
    table.choose("hey")
    answer = eventually(lambda: table.view.secret).answer
    assert "pinches" in answer, "it is not from the uploaded deck"
    expect(host.get_by_text("covered, in case this is your turn")).to_be_visible()
    shot(host, "covered-in-doubt")
    tap(host, "Say who I am")
    tap(host, "Red")
    expect(host.get_by_text("It is your turn, so the answer is covered")).to_be_visible()

    table.restart()
    expect(host.get_by_text("Choose Phone at the pads")).to_be_visible()
    table.choose("phone")
    become_host(table, host, table.next_code())
    table.choose("back", "resume")
    expect(host.get_by_text("It is your turn, so the answer is covered")).to_be_visible()
    shot(host, "covered")
    assert answer not in host.content()
    tap(host, "Show it")
    expect(host.locator(".secret strong")).to_have_text(answer)


def test_two_hosts_follow_each_other_and_nothing_typed_is_lost(table, host, phones, home):
    several = Card(
        "latke-lore",
        "Which are fried?",
        "Latkes",
        ("Gelt", "Latkes", "Bimuelos"),
        also_right=("Bimuelos",),
    )
    fillers = [Card("spin-class", f"Night {n}?", f"{n} candles") for n in range(35)]
    other = phones.open(table.host_url)
    for page in (host, other):
        tap(page, "Decks", "link")
        expect(page.get_by_label("Play Gelt Galore with Built-in cards")).to_be_checked()
    with Store.open(home) as store:
        add_cards(store, "Ours", [*fillers, several])
    other.get_by_label("Play Gelt Galore with Ours").tap()
    expect(host.get_by_label("Play Gelt Galore with Ours")).not_to_be_checked()

    host.context.set_offline(True)
    host.get_by_label("Play Gelt Galore with Ours").tap()
    toasted(host, "cannot be reached")
    expect(host.get_by_label("Play Gelt Galore with Ours")).not_to_be_checked()
    host.context.set_offline(False)

    for page in (host, other):
        tap(page, "Edit")
        tap(page, "Show more")
        page.get_by_role("button", name="Which are fried?").tap()
    assert [host.get_by_label(f"Choice {n} is right").is_checked() for n in "123"] == [
        False,
        True,
        True,
    ]
    host.get_by_label("A fact").fill("Mine.")
    host.touchscreen.tap(190, 5)
    host.go_back()
    tap(host, "Go back")
    expect(host.get_by_label("A fact")).to_have_value("Mine.")
    other.get_by_label("A fact").fill("Theirs.")
    tap(other, "Save")
    expect(other.locator("dialog")).to_have_count(1)
    tap(host, "Save")
    expect(host.get_by_text("Somebody has changed this card")).to_be_visible()
    shot(host, "conflict")
    host.get_by_label("Choice 1", exact=True).fill("Kugel")
    tap(host, "Save")
    expect(host.locator(".summary", has_text="Kugel")).to_be_in_viewport()
    assert stored(home)[-1] == replace(
        several, choices=("Kugel", "Latkes", "Bimuelos"), fact="Mine."
    )
    host.go_back()
    expect(host.locator("dialog")).to_have_count(0)

    tap(host, "Write a card")
    host.get_by_label("Question or challenge").fill("Half a thought")
    host.reload()
    tap(host, "Write a card")
    expect(host.get_by_label("Question or challenge")).to_have_value("Half a thought")


def test_people_are_renamed_and_merged_and_the_standings_follow(table, host, phones):
    other = phones.open(table.host_url + "#games")
    expect(other.get_by_role("heading", name="Most wins")).to_be_visible()
    tap(host, "Seats", "link")
    tap(host, "Pink")
    type_in(host, "Name", "נועה")
    type_in(host, "How the announcer says it", "NO-ah")
    tap(host, "Lion")
    expect(host.get_by_role("button", name="Lion")).to_have_attribute("aria-pressed", "true")
    eventually(lambda: table.view.people["Pink"].spoken == "NO-ah")
    shot(host, "person")
    tap(host, "Done")
    tap(host, "White")
    tap(host, "The same person as…")
    tap(host, "נועה")
    tap(host, "Merge them")
    expect(host.locator("dialog")).to_have_count(0)
    expect(other.locator("ol").first.locator("li").first).to_contain_text(
        re.compile("נועה.*12 points")
    )
    shot(other, "games")

    tap(host, "נועה")
    tap(host, "Delete")
    expect(host.get_by_text("Their wins and records go too")).to_be_visible()
    tap(host, "Delete")
    expect(host.locator("dialog")).to_have_count(0)
    expect(other.get_by_text("נועה")).to_have_count(0)


def test_a_double_tap_on_delete_does_not_confirm_it(table, host):
    tap(host, "Seats", "link")
    tap(host, "Pink")
    host.clock.install()
    host.clock.pause_at(host.evaluate("() => Date.now() / 1000") + 5)
    tap(host, "Delete")
    box = host.locator("dialog .red").bounding_box()
    host.clock.run_for(400)
    host.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    host.clock.resume()
    tap(host, "Go back")
    type_in(host, "Name", "Still here")
    eventually(lambda: table.view.people["Pink"].name == "Still here")


def test_a_card_that_is_edited_while_it_is_asked_stays_on_the_table(table, host, home):
    cards = [Card("latke-lore", f"Nite {n}?", f"{n} candles") for n in range(5)]
    with Store.open(home) as store:
        add_cards(store, "Ours", cards)
    table.join(RED, BLUE)
    tap(host, "Settings", "link")
    host.get_by_label("Spin with").first.select_option(label="Our own")
    tap(host, "Decks", "link")
    host.get_by_label("Play Gelt Galore with Built-in cards").tap()
    eventually(
        lambda: table.view.for_host.packs_left_out["gelt"] and table.view.for_host.packs_edition
    )
    eventually(lambda: table.view.settings["spinner"] == "die")
    table.choose("go", "gelt", "starter", f"seat-{RED}", "start")
    table.get_ready()
    table.choose("hey")
    eventually(lambda: table.view.secret)
    asked, edition = table.view.screen.centre.text, table.view.for_host.packs_edition

    tap(host, "Edit")
    host.get_by_role("button", name=asked).tap()
    host.get_by_label("Question or challenge").fill(asked.replace("Nite", "Night"))
    tap(host, "Save")
    expect(host.locator("dialog")).to_have_count(1)
    eventually(lambda: table.view.for_host.packs_edition > edition)
    assert [card.id for card in stored(home)] == [card.id for card in cards]
    tap(host, "Close")
    tap(host, "Table", "link")
    tap(host, "Wrong")
    expect(host.get_by_role("heading", name="Not this time")).to_be_visible()
    tap(host, "Pause or undo")
    tap(host, "Undo")
    tap(host, "Carry on")
    expect(host.locator(".question")).to_have_text(asked.replace("Nite", "Night"))


def test_a_hurried_search_asks_the_box_one_thing_at_a_time(host):
    tap(host, "Decks", "link")
    host.get_by_role("button", name="Browse").first.tap()
    expect(host.locator(".summary").first).to_be_visible()
    held = []
    host.route("**/cards", lambda route: held.append(route))
    host.clock.install()
    for typed in ("o", "oi", "oil"):
        host.get_by_label("Search").fill(typed)
        host.clock.run_for(1000)
    for _ in range(2):
        eventually(lambda: host.title() and held)  # a call to the page lets its requests in
        route = held.pop(0)
        assert held == []
        route.continue_()
    assert route.request.post_data_json["search"] == "oil"
    expect(host.locator(".summary").first).to_contain_text(re.compile("oil", re.I))


def test_names_and_cards_stay_text_and_cards_can_be_edited_and_printed(table, host, home):
    table.join(*range(8))
    tap(host, "Seats", "link")
    type_in(host, "Red’s name", MARKUP)
    type_in(host, "Blue’s name", "W" * 24)
    type_in(host, "Pink’s name", "Саша 🕎")
    tap(host, "Green’s options")
    host.get_by_label("Tater Tots", exact=True).tap()
    host.get_by_label("Head start", exact=True).select_option(label="200 ms")
    eventually(lambda: table.view.seat(GREEN).head_start_ms == 200)
    shot(host, "seat-options")
    tap(host, "Done")
    expect(host.locator(".helps", has_text="Tots")).to_contain_text("200 ms ahead")
    shot(host, "seats")
    type_in(host, "Yellow’s name", "W" * 25)
    expect(host.get_by_role("alert")).to_contain_text("24 characters at most")
    expect(host.get_by_label("Yellow’s name")).to_have_value("W" * 25)
    shot(host, "refused-name")
    type_in(host, "Yellow’s name", "Walter")
    eventually(lambda: table.view.seat(3).name == "Walter")
    tap(host, "Table", "link")
    expect(host.locator(".chips").get_by_text(MARKUP)).to_be_visible()
    shot(host, "eight-guests")

    tap(host, "Decks", "link")
    tap(host, "Write a card")
    host.get_by_label("Question or challenge").fill(MARKUP)
    tap(host, "Save")
    toasted(host, "no answer")
    host.get_by_label("Answer", exact=True).fill("Eight")
    tap(host, "Give it choices")
    tap(host, "Add a choice")
    host.get_by_label("Choice 5", exact=True).fill("Seven")
    tap(host, "Save")
    expect(host.get_by_label("Play Gelt Galore with Our cards")).to_be_visible()
    tap(host, "Edit")
    host.get_by_role("button", name=MARKUP).tap()
    host.get_by_label("A fact").fill("And the shamash.")
    shot(host, "edit-card")
    tap(host, "Save")
    expect(host.locator("dialog")).to_have_count(1)
    tap(host, "Close")
    (card,) = stored(home)
    assert (card.text, card.choices, card.fact) == (MARKUP, ("Eight", "Seven"), "And the shamash.")
    assert host.locator("img[onerror]").count() == 0

    host.get_by_role("button", name="Print").last.tap()
    tap(host, "Make the PDF")
    expect(host.get_by_text("Chrome may warn")).to_be_visible()
    name, pdf = downloaded(host)
    assert (name, pdf[:4]) == ("Our cards.pdf", b"%PDF")
    host.get_by_role("button", name="Browse").first.tap()
    host.get_by_label("Search").fill("oil")
    expect(host.locator(".summary").first).to_contain_text(re.compile("oil", re.I))
    shot(host, "browse")
    tap(host, "Close")

    with (huge := home.parent / "huge.csv").open("wb") as file:
        file.truncate(limits.DECK_BYTES + 1)
    host.get_by_label("Upload a deck").set_input_files(huge)
    toasted(host, "That is larger than 100 MB.")
    pick_file(host, "Upload a deck", "odd.txt", b"One is Aleph\nTwo is Bet\n")
    expect(host.locator(".messages.bad")).not_to_contain_text("--")
    shot(host, "upload-help")
    type_in(host, "What stands between a question and its answer?", " is ")
    expect(host.get_by_role("button", name="Add 2 cards")).to_be_enabled()


def test_a_backup_is_downloaded_and_restored_at_the_pads(table, host):
    table.join(RED)
    tap(host, "Settings", "link")
    tap(host, "Back up")
    name, backup = downloaded(host)
    host.get_by_label("Mute").tap()
    eventually(lambda: table.view.settings["mute"])
    pick_file(host, "Restore", "wrong.zip", b"no zip")
    toasted(host, "backup")
    pick_file(host, "Restore", name, backup)
    expect(host.get_by_role("dialog")).to_be_visible()
    tap(host, "Ask at the pads")
    shot(host, "restore")
    table.choose("yes")
    toasted(host, "The backup is restored.")
    expect(host.get_by_label("Mute")).not_to_be_checked()


def test_the_page_reconnects_alone_until_the_key_changes(table, host, phones):
    link = host.get_by_role("status")
    expect(link).to_have_text("Live")
    host.route("**/state*", lambda route: route.abort())
    host.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")  # ends the socket
    table.join(RED)
    expect(link).to_have_text("Reconnecting…")
    table.join(BLUE)
    host.unroute("**/state*")
    expect(host.locator(".chips li")).to_have_text(["Red", "Blue"])

    table.choose("go", "table", "phone", "new-key")
    expect(host.get_by_role("heading", name="The table has a new code")).to_be_visible()
    shot(host, "old-key")
    assert host.reload().status == 403
    fresh = phones.open(table.next_code(table.code))
    expect(fresh.get_by_role("status")).to_have_text("Live")


def test_the_command_serves_the_page_at_the_address_that_it_prints(browser):
    command = [sys.executable, "-m", "partytable", "--remote", "127.0.0.1:0"]
    env = os.environ | {"SDL_VIDEODRIVER": "dummy"}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=env) as program:
        try:
            url = next(line.split()[-1] for line in program.stderr if "http://" in line)
            with browser.new_page() as page:
                page.goto(url, timeout=PATIENCE * 1000)
                expect(page.get_by_role("status")).to_have_text("Live")
                program.terminate()
                assert program.wait(PATIENCE) == 0
                expect(page.get_by_role("status")).to_have_text("Reconnecting…")
            rest = program.stderr.read()
            assert url.split("/")[-2] not in rest
            assert "Traceback" not in rest
        finally:
            program.kill()
