"""A phone's commands: each is applied once, or refused with the reason."""

import unicodedata

import pytest

from partytable.signals.events import SECOND
from partytable.table.inputs.offers import STALE
from partytable.table.layout import Hardware
from partytable.table.messages import (
    Browse,
    Change,
    ClaimSeat,
    ConfirmHost,
    ConfirmRestore,
    DropClaim,
    PhoneState,
    Reply,
    Request,
    Select,
    Shortcut,
)
from partytable.table.saved.snapshot import Snapshot
from partytable.table.screens.phone import NO_NETWORK_TO_OFFER
from tests.remote.phones import aloud, ask_red
from tests.table.evening import BLUE, GREEN, RED, Evening


@pytest.fixture
def evening():
    return aloud().seat(RED, BLUE)


def steer(evening, move):
    return evening.by_phone("game", move)


def right(evening):
    return Select(evening.view.state, ("scene", "right"), "host")


def forget(evening, who, heir=None):
    how = ("merge", f"person-{heir}") if heir else ("delete",)
    return evening.by_phone("people", who, *how, "yes")


def replies(evening):
    return [each.refusal for each in evening.outputs if isinstance(each, Reply)]


def test_a_double_tap_judges_once(evening):
    verdict = right(ask_red(evening))
    assert [evening.order(verdict).refusal for _ in range(2)] == [None, STALE]
    assert [line["do"] for line in evening.record[1:]] == ["spin", "answer"]


def test_a_verdict_from_before_an_undo_is_stale(evening):
    verdict = right(ask_red(evening))
    evening.order(verdict)
    assert [steer(evening, move) for move in ("pause", "undo", "resume")] == [None] * 3
    assert evening.view.secret.judging
    assert evening.order(verdict).refusal == STALE


def test_a_pause_hides_the_answer_and_takes_no_verdict(evening):
    assert steer(ask_red(evening), "pause") is None
    assert (evening.view.paused, evening.view.secret) == (True, None)
    assert evening.order(right(evening)).refusal == STALE
    assert steer(evening, "resume") is None
    assert evening.view.secret


@pytest.mark.parametrize("move", ["pause", "resume", "undo"])
def test_without_a_game_there_is_nothing_to_steer(evening, move):
    assert "game" not in evening.view.offers and steer(evening, move) == STALE


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Bubbe \n Ruth ", "Bubbe Ruth"),
        ("נועה", "נועה"),
        ("<b>Eli</b>", "<b>Eli</b>"),
        ("Zoe\u0308", "Zoë"),
        ("👩\u200d👧", "👩\u200d👧"),
        ("👩\u200d👧" * 24, "👩\u200d👧" * 24),
        ("שָׁ" * 24, unicodedata.normalize("NFC", "שָׁ" * 24)),
        ("\u202eAri\0\ud800", "Ari"),
        ("", "Fox"),
        ("\u200b \u200b", "Fox"),
    ],
)
def test_a_name_is_tidied_and_stays_text(evening, typed, name):
    assert evening.order(Change("rename", "Red", typed, RED)).refusal is None
    assert evening.view.seat(RED).name == name


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (Change("name", "Red", "x" * 25, RED), "24 characters"),
        (Change("name", "Red", "x" + "\u0301" * 400, RED), "24 characters"),
        (Change("picture", "face-fox", "../logo", RED), "no such picture"),
        (Change("name", "Pink", "green", person="Pink"), "Somebody else"),
        (Change("name", "Pink", "Noa", person="#99"), "no longer knows"),
        (Change("knows", (), "gelt", person="Pink"), "no such setting"),
        (Change("name", "Red", 7, RED), "must be text"),
        (Change("rename", "Red", "BLUE", RED), "Somebody else"),
        (Change("name", "Noa", "Eli", RED), "in the meantime"),
        (Change("name", "Green", "Eli", GREEN), "Nobody sits there"),
        (Change("bot", None, "sharp", RED), "no such setting"),
        (Change("head_start_ms", 0, 9999, RED), "cannot be set"),
        (Change("mute", False, 1), "cannot be set"),
        (Change("volume", 70, [10]), "cannot be set"),
        (Change("volume", 10, 25), "in the meantime"),
        (Change("gelt.pack-aloud", True, "no"), "cannot be set"),
        (Change("gelt.pack-builtin", True, False), "in the meantime"),
    ],
)
def test_a_change_that_does_not_fit_changes_nothing(evening, change, reason):
    before = evening.view.seats, evening.snapshot
    assert reason in evening.order(change).refusal
    assert (evening.view.seats, evening.snapshot) == before


@pytest.mark.parametrize(
    "path",
    [
        "people Pink merge person-Pink yes",
        "people Pink merge person-#99 yes",
        "people Pink delete yes yes",
        "correct seat-0 step-out",
        "scene gelt start",
        "people",
        "",
    ],
)
def test_what_is_not_on_offer_changes_nothing(evening, path):
    before = evening.view, evening.snapshot
    assert evening.by_phone(*path.split()) == STALE
    assert evening.order(Browse(tuple(path.split()))).refusal == STALE
    assert (evening.view, evening.snapshot) == before


def test_the_hosts_phone_alone_starts_a_game_and_quits_it():
    evening = aloud()
    for seat in (RED, BLUE):
        evening.tap(seat)
    for key in ("enter", "gremlins", "start", "enter"):
        assert evening.by_phone("scene", key) is None
    assert evening.view.can_pause and steer(evening, "pause") is None
    assert [evening.by_phone("scene", key) for key in ("quit", "yes")] == [None, None]
    assert evening.view.game == ""


def test_a_guests_phone_takes_only_what_is_offered_to_its_seat(evening):
    assert "not this phone’s" in evening.by_phone("scene", "gelt", sender=RED)
    assert "not this phone’s" in evening.by_phone("scene", "gelt", sender=None)
    evening.choose("gelt", "starter", f"seat-{RED}", "start")
    evening.until(lambda: "hey" in evening.keys)
    assert "not this phone’s" in evening.by_phone("scene", "hey", sender=BLUE)
    assert "not this phone’s" in evening.by_phone("game", "pause", sender=None)
    assert evening.by_phone("scene", "hey", sender=RED) is None
    assert evening.record[-1]["face"] == "hey"


@pytest.mark.parametrize(
    "path", ["players people person-Pink delete yes", "table power-off yes", "table phone off"]
)
def test_some_choices_on_the_tv_take_a_pad(path):
    evening = Evening(hardware=Hardware(can_power_off=True)).seat(RED, BLUE)
    *way, last = path.split()
    assert [evening.by_phone("scene", key) for key in way] == [None] * len(way)
    assert "A phone cannot choose that" in evening.by_phone("scene", last)


def test_browsing_leaves_the_tv_alone_and_a_deletion_closes_its_menus(evening):
    evening.choose("players", "people", "person-White", "merge", "person-Pink")
    before = evening.view
    menu = evening.order(Browse(("people", "Pink", "delete"))).menu
    assert (menu.title, menu.options[0].destructive, evening.view) == ("Delete Pink?", True, before)
    assert forget(evening, "Pink") is None
    assert evening.screen.title == "People" and "person-Pink" not in evening.keys


def test_settings_and_packs_are_kept(evening):
    evening.order(Change("volume", 70, 25))
    evening.order(Change("gelt.pack-builtin", False, True))
    evening.order(Change("gelt.pack-aloud", True, False))
    kept = evening.snapshot.documents["settings"]
    assert (kept["volume"], kept["packs_left_out.gelt"]) == (25, ["aloud"])


def test_a_name_given_in_a_game_survives_a_power_cut(evening):
    ask_red(evening).order(Change("name", "Red", "Noa", RED))
    assert evening.after_a_power_cut().view.seat(RED).name == "Noa"


def test_the_press_that_claims_a_seat_means_nothing_else(evening):
    menu = evening.view.menu
    assert evening.order(ClaimSeat(seat=RED, phone="a")) is None
    assert "Another phone" in evening.order(ClaimSeat(seat=RED, phone="b")).refusal
    evening.hold(RED)
    assert replies(evening)[1:] == [None]
    assert evening.view.menu == menu


def test_guests_who_claim_together_each_get_their_own_seat(evening):
    evening.order(ClaimSeat(seat=RED, phone="a"))
    evening.order(ClaimSeat(seat=BLUE, phone="b"))
    assert "Red and Blue: press your pad" in evening.notices
    evening.tap(GREEN)
    assert replies(evening) == []
    assert "Red and Blue: press your pad" in evening.notices  # beside Green's greeting
    evening.tap(BLUE)
    evening.tap(RED)
    blue, red = (each for each in evening.outputs if isinstance(each, Reply))
    assert (red.refusal, blue.refusal, red.ticket < blue.ticket) == (None, None, True)
    assert "press your pad" not in evening.notices


def test_only_a_hold_lets_a_second_phone_share_a_seat(evening):
    evening.table.room.phones.bind("a", BLUE, is_pad=False)
    evening.order(ClaimSeat(seat=BLUE, phone="b"))
    evening.tap(BLUE)
    evening.wait(2 * SECOND)
    assert replies(evening) == []
    evening.hold(BLUE)
    assert replies(evening) == [None]


def test_a_phone_can_change_its_mind_about_a_claim(evening):
    evening.order(ClaimSeat(seat=RED, phone="a"))
    evening.order(ClaimSeat(seat=BLUE, phone="a"))
    evening.order(DropClaim("a"))
    evening.tap(RED)
    evening.tap(BLUE)
    assert replies(evening) == ["That claim was taken back."] * 2 + [None]


def test_carrying_on_ends_a_claim_at_once(evening):
    steer(ask_red(evening), "pause")
    evening.order(ClaimSeat(seat=BLUE, phone="a"))
    steer(evening, "resume")
    assert "has carried on" in replies(evening)[-1]
    assert "press your pad" not in evening.notices


def test_undo_says_what_it_takes_back_and_stays_in_the_pause(evening):
    evening.order(right(ask_red(evening)))
    steer(evening, "pause")
    assert evening.view.offers["game"].options[1].help == evening.view.menu.options[1].help != ""
    assert steer(evening, "undo") is None
    assert (evening.view.paused, len(evening.record)) == (True, 2)


def test_a_person_is_renamed_merged_and_deleted(evening):
    for change in [
        Change("name", "Pink", "Noa", person="Pink"),
        Change("spoken", "", "NO-ah", person="Pink"),
        Change("picture", "face-fox", "face-lion", RED),
    ]:
        assert evening.order(change).refusal is None
    assert [forget(evening, "Blue", "Pink"), forget(evening, "White")] == [None, None]
    blue, people = evening.view.seat(BLUE), evening.after_a_power_cut().view.people
    assert (blue.name, blue.spoken, people["Red"].picture) == ("Noa", "NO-ah", "face-lion")
    assert not people.keys() & {"Blue", "White"}


def test_nobody_is_deleted_out_of_a_game(evening):
    assert "Finish or quit" in forget(ask_red(evening), "Red")
    assert "Finish or quit" in forget(evening.after_a_power_cut(), "Red")
    assert forget(evening, "Pink", "Red") is None


def test_after_a_restart_the_first_screen_offers_the_phone(evening):
    again = ask_red(evening).after_a_power_cut()
    again.choose("phone")
    assert Request("phone-on") in again.outputs
    again.choose("back", "resume")
    assert again.view.game == "gelt"


def test_a_free_seat_cannot_be_claimed(evening):
    assert "Nobody sits there" in evening.order(ClaimSeat(seat=GREEN, phone="a")).refusal


def test_a_claim_that_no_pad_answers_ends(evening):
    evening.order(ClaimSeat(seat=RED, phone="a"))
    evening.wait(21 * SECOND)
    assert replies(evening) == ["No pad was pressed in time. Try again."]


def test_in_a_game_seats_are_claimed_only_in_a_pause_and_only_by_its_guests(evening):
    assert "in a pause" in ask_red(evening).order(ClaimSeat(seat=RED, phone="a")).refusal
    steer(evening, "pause")
    evening.order(ClaimSeat(seat=BLUE, phone="a"))
    evening.tap(GREEN)
    assert len(replies(evening)) == 2
    evening.tap(BLUE)
    assert replies(evening)[2:] == [None]
    assert len(evening.view.seats) == 2


@pytest.mark.parametrize(
    ("key", "refusal"), [("yes", None), ("no", "It was declined at the pads.")]
)
def test_the_pads_decide_a_restore(evening, key, refusal):
    assert evening.order(ConfirmRestore()) is None
    assert "at the pads first" in evening.order(ConfirmRestore()).refusal
    evening.choose(key)
    assert replies(evening)[1:] == [refusal]


def test_a_restore_that_nobody_confirms_is_refused(evening):
    evening.order(ConfirmRestore())
    evening.wait(46 * SECOND)
    assert replies(evening) == ["Nobody confirmed it at the pads."]


def test_a_phone_becomes_the_hosts_at_an_empty_table_or_in_a_pause(evening):
    assert "Pause it first" in ask_red(evening).order(ConfirmHost(123)).refusal
    evening.pause()
    for table in (evening, Evening()):
        assert table.order(ConfirmHost(123)) is None
        table.tap(RED)
        table.hold(RED)
        assert replies(table)[-1] is None


@pytest.mark.parametrize("again", ["hold", "enter"])
def test_confirming_twice_at_the_pads_deletes_nobody(evening, again):
    evening.choose("players", "people", "person-Pink", "delete")
    if again == "hold":
        evening.hold(RED)
    else:
        evening.send(Shortcut(evening.now, "confirm"))
    assert "Pink" in evening.view.people and "delete" in evening.keys


def test_no_restore_in_a_game(evening):
    assert "Finish or quit" in ask_red(evening).order(ConfirmRestore()).refusal


def test_the_pads_switch_the_page_on_change_its_key_and_switch_it_off(evening):
    evening.choose("table", "phone")
    evening.send(PhoneState(evening.now, on=True))
    assert (evening.screen.url, evening.screen.lines) == (None, NO_NETWORK_TO_OFFER)
    evening.send(PhoneState(evening.now, True, "guest"))
    assert evening.screen.url == "guest"
    evening.choose("new-key", "off")
    asked = [each.what for each in evening.outputs if isinstance(each, Request)]
    assert asked == ["phone-on", "phone-new-key", "phone-off"]


def with_a_season():
    season = {"nights": 2, "games": 3, "points": {"Pink": 7, "Red": 4}}
    return Evening(snapshot=Snapshot({"season": season})).seat(RED, BLUE)


@pytest.mark.parametrize("menus", [(), ("season",), ("season", "crown")])
def test_the_phone_ends_the_season_that_it_showed_once(menus):
    evening = with_a_season()
    evening.choose("table", *menus)
    refusals = [evening.by_phone("season", f"crown-{n}", "yes") for n in (2, 3, 3, 0)]
    assert refusals == [STALE, None, STALE, STALE]
    assert evening.screen.title == "Pink is the champion!"
    evening.choose("back")
    assert "season" not in evening.keys
    evening.choose("fame")
    assert [(row.label, row.value) for row in evening.screen.boards[-1].rows] == [("Pink", "1")]


def test_no_season_ends_in_a_game():
    evening = with_a_season()
    evening.choose("gremlins", "start")
    assert "Finish or quit" in evening.by_phone("season", "crown-3", "yes")


@pytest.mark.parametrize("path", [("correct", "seat-0"), ("people", "Red")])
def test_a_phones_own_menu_never_opens_on_the_tv(evening, path):
    ask_red(evening).by_phone("game", "pause")
    screen = evening.screen
    assert evening.by_phone(*path) and evening.screen == screen
