"""Phones at a running game."""

from contextlib import closing

import pytest

from partytable.table.inputs.offers import STALE
from partytable.table.settings import LANGUAGE, OWN_LANGUAGE
from partytable.text import coverage, languages
from tests.remote.phones import PATIENCE, Party, aloud, eventually, in_background, party_rules
from tests.table.evening import BLUE, GREEN, RED


def verdicts(party):
    return [line["right"] for line in party.evening.record if line.get("do") == "answer"]


def test_only_the_host_and_the_reader_receive_the_answer(party):
    red, blue, green = map(party.guest_at, (RED, BLUE, GREEN))
    forger = party.phone()
    forger.ticket = "made-up"
    answer = party.ask_red().secret.answer
    assert party.host.table["secret"]["answer"] == blue.table["secret"]["answer"] == answer
    for phone in (red, green, party.phone(), forger):
        assert phone.table["game"]["card"]["text"]
        assert answer.encode() not in phone.get("state").body


def test_only_the_reader_may_judge(party):
    red, blue = map(party.guest_at, (RED, BLUE))
    state = party.ask_red().state
    for phone in (red, party.phone()):
        assert phone.table["offers"] == {}
        assert "not this phone’s" in phone.select("scene", "right").refusal
        posing = {"state": state, "path": ["scene", "right"], "sender": "host"}
        assert "not this phone’s" in phone.post("select", **posing).refusal
        assert phone.select("scene", "right", state=state + 1).refusal == STALE
    assert blue.select("scene", "wrong", state=state).status == 200
    assert verdicts(party) == [False]


def test_of_two_phones_answering_at_once_one_counts(party):
    blue = party.guest_at(BLUE)
    state = party.ask_red().state
    with party.pads():  # the table is held up until both are on their way
        right = in_background(lambda: party.host.select("scene", "right", state=state))
        wrong = in_background(lambda: blue.select("scene", "wrong", state=state))
    right, wrong = right.result(PATIENCE), wrong.result(PATIENCE)
    assert verdicts(party) == [right.status == 200]
    assert (wrong if right.status == 200 else right).refusal == STALE


def test_the_host_pauses_and_undoes_once_for_each_state(party):
    host = party.host
    host.select("scene", "right", state=party.ask_red().state)
    assert host.select("game", "pause").status == 200
    paused = host.table
    assert paused["paused"]
    assert host.select("game", "undo", state=paused["state"]).status == 200
    assert host.select("game", "undo", state=paused["state"]).refusal == STALE
    assert verdicts(party) == []


def test_a_guest_names_their_own_seat_and_changes_nothing_else(party):
    blue = party.guest_at(BLUE)
    for phone, change in [
        (blue, {"seat": RED, "name": "name", "was": "Red", "value": "Oaf"}),
        (blue, {"seat": BLUE, "name": "head_start_ms", "was": 0, "value": 500}),
        (blue, {"seat": BLUE, "person": "Red", "name": "name", "was": "Red", "value": "Oaf"}),
        (blue, {"name": "mute", "was": False, "value": True}),
        (party.phone(), {"name": "name", "was": "Red", "value": "Oaf"}),
    ]:
        assert phone.post("change", **change).status == 403
    assert blue.post("change", seat=BLUE, name="name", was="Blue", value="<b>נועה").status == 200
    assert [seat["name"] for seat in blue.table["seats"]] == ["Red", "<b>נועה", "Green"]
    assert "settings" not in blue.table


def test_two_phones_can_share_a_seat(party):
    first, second = party.guest_at(BLUE), party.guest_at(BLUE)
    answer = party.ask_red().secret.answer
    for phone in (first, second):
        assert (phone.table["mine"], phone.table["secret"]["answer"]) == (BLUE, answer)


def test_a_phone_holds_one_seat_and_only_while_its_guest_stays(party):
    phone = party.guest_at(GREEN, party.guest_at(BLUE))
    assert phone.table["mine"] == GREEN
    with party.pads() as evening:
        evening.choose("players", f"seat-{GREEN}", "leave")
        evening.tap(GREEN)
    assert GREEN in [seat["number"] for seat in phone.table["seats"]]
    assert phone.table["mine"] is None


def test_a_phone_with_its_own_ticket_sees_its_claim_and_can_let_go(party):
    phone = party.phone()
    phone.ticket = "short"
    assert phone.claim(BLUE).status == 400
    phone.ticket = "ab" * 16
    party.meanwhile(lambda: phone.claim(BLUE))
    assert phone.table["claim"] == {"seat": BLUE, "hold": False}
    with party.pads() as evening:
        evening.tap(BLUE)
    eventually(lambda: phone.table["mine"] == BLUE)
    assert phone.post("release").status == 200
    assert (phone.table["mine"], phone.table["claim"]) == (None, None)


def test_under_party_rules_no_phone_has_the_answer_while_it_can_be_doubted(party):
    party_rules(party)
    blue = party.guest_at(BLUE)
    answer = party.ask_red().secret.answer
    for phone in (party.host, blue):
        assert phone.table["withheld"]
        assert answer.encode() not in phone.get("state").body


def test_the_host_gives_a_treat_once_and_lets_a_guest_step_out_within_the_pause(party):
    host = party.host
    host.select("game", "pause", state=party.ask_red().state)
    give = {"state": host.table["state"], "path": ["correct", f"seat-{BLUE}", "give-treat"]}
    assert host.post("select", **give).status == 200
    assert host.post("select", **give).refusal == STALE
    for key in ("step-out", "step-in"):
        assert host.select("correct", f"seat-{GREEN}", key).status == 200
        assert host.table["paused"]
    assert [line["do"] for line in party.evening.record[2:]] == ["give", "step-out", "step-in"]


def test_a_late_guest_neither_steps_out_nor_stands_in_for_one_who_would(home):
    with closing(Party(home, aloud().seat(RED, GREEN))) as party:
        host = party.host
        party.ask_red()
        with party.pads() as evening:
            evening.tap(BLUE)
            evening.hold(BLUE)
        assert host.table["game"]["scores"][BLUE]["absent"] == "Joins next night"
        host.select("game", "pause")
        for seat in (RED, BLUE, GREEN):
            assert host.select("correct", f"seat-{seat}", "step-out").refusal == STALE


def test_each_phone_is_answered_in_its_own_language(party, monkeypatch):
    monkeypatch.setitem(OWN_LANGUAGE.choices, languages.PSEUDO, "Pseudo")
    blue, stale = party.guest_at(BLUE), {"state": -1, "path": ["scene", "right"]}
    monkeypatch.setitem(party.evening.table.room.catalogue.seat_settings, "language", OWN_LANGUAGE)
    assert blue.post("change", seat=BLUE, name="language", was="", value="pseudo").status == 200
    pseudo = languages.wording(languages.PSEUDO)
    assert blue.post("select", **stale).refusal == pseudo(STALE) != STALE
    assert party.host.post("select", **stale).refusal == STALE
    with party.pads() as evening:
        evening.table.room.saved.set(LANGUAGE, languages.PSEUDO)
        evening.tap(RED)
    assert party.host.post("select", **stale).refusal == pseudo(STALE)
    assert party.host.get("about").ok["wording"]["direction"] == "rtl"


@pytest.mark.parametrize(("name", "fonts"), [("小明", "cjk"), ("สมชาย", "core"), ("अनीता", "core")])
def test_a_name_that_the_tv_cannot_draw_comes_with_advice(party, monkeypatch, name, fonts):
    monkeypatch.setattr(coverage, "system_face", lambda character: None)
    assert party.host.table["font_advice"] is None
    answer = party.guest_at(RED).post("change", seat=RED, name="name", was="Red", value=name).ok
    assert f"fonts-noto-{fonts}" in answer["advice"]
    assert party.host.table["font_advice"] == answer["advice"]


def test_the_page_is_offered_every_setting(party):
    groups = party.host.get("about").ok["settings"].values()
    assert {each["name"] for group in groups for each in group} == set(party.host.table["settings"])


def test_only_the_host_tells_a_game_what_happened_or_ends_the_season(home):
    with closing(Party(home, aloud(deck="real").start("gremlins"))) as party:
        host, guest = party.host, party.phone()
        key = host.table["offers"]["scene"]["options"][0]["key"]
        assert guest.table["offers"] == {}
        for path in (("scene", key), ("season", "crown-1", "yes")):
            assert "not this phone’s" in guest.select(*path).refusal
        assert "missing required field `state`" in host.post("select", path=["scene", key]).refusal
        assert host.select("scene", key).status == 200
        assert party.evening.record[1:] == [{"do": "sunrise"}]


def test_only_a_yes_at_the_pads_gives_a_phone_the_hosts_key(party):
    guest, key = party.phone(), party.keys.host
    assert "number" in guest.post("host", number=7).refusal
    for held in ("no", "yes"):
        asking = party.meanwhile(lambda: guest.post("host", number=421))
        assert "at the pads first" in party.phone().post("host", number=999).refusal
        with party.pads() as evening:
            assert "421" in evening.screen.title and evening.keys[evening.view.menu.cursor] == "no"
            evening.choose(held)
        assert (key.encode() in asking.result(PATIENCE).body) == (held == "yes")


def test_everyone_is_sent_only_to_the_host_and_only_when_asked_for(party):
    host, before = party.host, party.host.table
    assert "people" not in before and party.guest_at(BLUE).get("people").status == 404
    assert host.table["people_edition"] == before["people_edition"]
    assert host.post("change", person="Pink", name="name", was="Pink", value="Noa").status == 200
    assert host.table["people_edition"] != before["people_edition"]
    assert "Noa" in [person["name"] for person in host.get("people").ok["people"]]
