"""What is said, in games played on the virtual clock."""

import json
from dataclasses import dataclass, replace
from functools import cache

import pytest

from partytable import plugins
from partytable.app.narration import Narration
from partytable.cli import main
from partytable.decks.card import BUILTIN, Card, Pack
from partytable.games.gelt.views import GeltTable, Purse
from partytable.kit.views import Dreidel
from partytable.show.announcer.router import AnnouncerRouter, clips, worded
from partytable.show.speech.playback import GAP, LONGEST_SILENCE, SpeechQueue
from partytable.signals.events import MS, SECOND
from partytable.table.announcing import Announcer, Quote
from partytable.table.bots import SKILLS
from partytable.table.messages import VoiceState
from partytable.table.saved.snapshot import Snapshot
from partytable.table.table import LONGEST_SPEECH
from partytable.table.views.cards import CardFace
from partytable.table.views.view import Screen, Seat, Secret, View
from partytable.text import Text
from tests.games.test_gelt import game, rolls
from tests.table.dealt import Dealt
from tests.table.evening import BLUE, GREEN, RED, Evening
from tests.table.test_usb import race
from tests.table.usb import UsbEvening, buzz

ENGLISH = frozenset({"en"})


def listen(table):
    """Each line, with the view that was up when it was given."""
    heard = []
    Narration(table, lambda words: heard.append((words, table.view)))
    return heard


def card_of(view):
    centre = getattr(view.screen, "centre", None)
    return centre if isinstance(centre, CardFace) else None


@cache
def a_game_of_gelt():
    table = Evening(seed=3)
    heard, views = listen(table), []
    table.watchers.append(views.append)
    table.start("gelt", RED, BLUE)
    for seat in (RED, BLUE):
        table.guests.add(seat, SKILLS["steady"])
    table.play_to_results()
    return heard, views


def test_a_whole_game_of_gelt_can_be_followed_by_ear():
    heard, views = a_game_of_gelt()
    said = [words for words, _ in heard]
    cards = [card for card in map(card_of, views) if card]
    assert len({card.text for card in cards}) >= 12
    for card in cards:
        assert card.text in said
        assert card.right is not False or card.answer in said
    for view in views:
        if getattr(getattr(view.screen, "centre", None), "state", "") == "waiting":
            name, dreidel = view.seat(view.screen.turn).name, view.screen.centre
            assert any(name in w for w, v in heard if getattr(v.screen, "centre", 0) == dreidel)
    results = views[-1].screen
    assert results.headline in said
    assert all(any(award.title in words for words in said) for award in results.awards)


@pytest.mark.parametrize("place", [0, 1])
@pytest.mark.parametrize("right", [True, False])
def test_choices_are_not_read_again_and_only_a_miss_is_given_its_answer(place, right):
    table = game_with_the_answer_at(place)
    heard = listen(table)
    heard.clear()
    table.choose(str(place if right else 1 - place))
    assert card_of(table.view).right == right
    assert [words for words, _ in heard] == (["Yes, Red!"] if right else ["Sorry, Red.", "This"])


def game_with_the_answer_at(place):
    choices = ("That", "This") if place else ("This", "That")
    pack = Pack(BUILTIN, (Card("spin-class", "Which?", "This", choices),))
    table = Evening(snapshot=Snapshot(packs=(pack,)), spinner="die")
    return rolls(table.start("gelt", first=RED), "shin")


def test_turns_are_called_in_several_ways():
    heard, _ = a_game_of_gelt()
    spins = (w for w, view in heard if isinstance(getattr(view.screen, "centre", 0), Dreidel))
    assert len({words for words in spins if words.endswith("!") and "Red" in words}) >= 4


def test_a_hidden_answer_is_never_spoken_and_no_announcer_is_shown_it():
    heard, _ = a_game_of_gelt()
    hidden = [(w, v.secret) for w, v in heard if v.secret and card_of(v).answer is None]
    assert {secret.judging for _, secret in hidden} == {True, False}
    assert all(w != s.fact and not (s.judging and w == s.answer) for w, s in hidden)

    seen = []

    class Nosy(Announcer):
        screens = (Screen,)

        def call(self, before, view):
            seen.extend([before.secret, view.secret])

    router = AnnouncerRouter([replace(plugins.installed()["gelt"], announcer=Nosy)])
    for _ in range(2):
        router.see(View(Screen(), secret=Secret("Oil", "A fact.", RED, True)))
    assert seen == [None] * 4


def test_a_match_and_a_miss_give_the_same_speech_and_music():
    def soundtrack(second_card):
        table = Dealt("g1 g2 g3 sunrise", f"{second_card} g7 g8")
        router, sound = AnnouncerRouter(table.table.games.values()), []

        def see(view):
            sound.append((router.see(view), list(router.expected()), router.music()))

        table.watchers.append(see)
        table.flips(2).wait(SECOND)
        return bool(table.game.open), sound

    (match, with_match), (miss, without) = soundtrack("g1"), soundtrack("g6")
    assert (match, miss) == (True, False)
    assert with_match == without
    assert with_match[-1][2] == "gremlins"


def test_a_race_is_called_with_its_winner_and_margin_and_never_waits_for_the_voice():
    table = Dealt("g1 g1 g2 g3 g4 sunrise", "g6 g7 g8 g9")
    heard = listen(table)
    table.flips(3).send(VoiceState(table.now, ENGLISH, speaking=True))
    table.slaps(blue=300, red=312)
    assert table.takers == [BLUE]
    assert [words for words, _ in heard[-2:]] == ["Blue takes it!", "By 12 milliseconds!"]


def test_with_usb_buttons_and_a_real_deck_it_claims_no_more_than_it_knows():
    table = UsbEvening(buzz(1)).seat(RED, BLUE)
    table.choose("gremlins", "deck", "start")
    heard = listen(table)
    race(table, (BLUE, 0), (RED, 27))
    assert [words for words, _ in heard[-2:]] == ["Blue takes it!", "By about 30 milliseconds!"]
    table.wait(5 * SECOND)
    race(table, (BLUE, 0), (RED, 150))
    assert heard[-1][0] == "On a pair, Red takes the other pile"


def test_a_step_waits_for_the_voice_but_not_for_ever():
    table = rolls(game(), "shin")
    table.choose("0")
    table.send(VoiceState(table.now, ENGLISH, speaking=True))
    table.wait(LONGEST_SPEECH - SECOND)
    assert card_of(table.view).right is not None
    table.wait(2 * SECOND)
    assert card_of(table.view) is None


def test_only_a_press_on_the_acting_pad_cuts_a_card_short():
    table = game()
    listen(table)
    rolls(table, "shin").tap(GREEN)
    assert table.view.listening
    table.press(RED + 1, 300 * MS)
    table.wait(200 * MS)
    assert not table.view.listening
    table.wait(200 * MS)
    assert table.view.menu.cursor == 1 and not table.view.listening


def test_a_streak_and_a_comeback_are_noticed():
    router, said = AnnouncerRouter(plugins.installed().values()), []
    seats = (Seat(RED, "Ann"), Seat(BLUE, "Ben"))
    for night in (1, 2, 3, 4):
        for right in (None, True):
            purses = (Purse(RED, 0, score=2 * night - 2 * (not right)), Purse(BLUE, 0, score=7))
            card = CardFace("latke-lore", f"Card {night}?", 0, right=right)
            screen = GeltTable(purses=purses, round=night, turn=RED, headline="Right!", centre=card)
            calls = router.see(View(screen, seats=seats))
        said.append(calls[-1].lines[-1])
    assert said == ["", "", "That’s 3 in a row!", "What a comeback! Ann takes the lead!"]


def test_a_name_that_the_voice_cannot_read_gives_way_to_its_spoken_form_or_colour():
    seats = (Seat(RED, "דנה"), Seat(BLUE, "🎉"), Seat(GREEN, "Siobhan", spoken="Shivawn"))
    view = View(Screen(), seats=seats)
    said = [worded(Text("{name} wins!", name=seat.name), view).words for seat in seats]
    assert said == ["Red wins!", "Blue wins!", "Shivawn wins!"]
    assert worded("Who is Siobhan?", view).words == "Who is Siobhan?"
    assert clips(worded("מה זה סביבון?", view)) == ()
    assert clips(worded(Quote("מה זה סביבון?", "he"), view)) == (("he", "מה זה סביבון?"),)


def test_a_game_whose_announcer_fails_has_its_headlines_read(caplog):
    @dataclass(frozen=True)
    class Duel(Screen):
        headline: str

    class Faulty(Announcer):
        screens = (Duel,)

        def call(self, before, view):
            raise KeyError

    router = AnnouncerRouter([replace(plugins.installed()["gelt"], announcer=Faulty)])
    said = [[call.lines for call in router.see(View(Duel(h)))] for h in ("Draw!", "Draw!", "Ow")]
    assert said == [[("Draw!",)], [], [("Ow",)]]
    assert len(caplog.records) == 1


class ClipPlayer:
    def __init__(self, *made):
        self.made, self.spoken = set(made), []

    def start(self, sentence):
        if sentence not in self.made:
            return None
        self.spoken.append(sentence)
        return SECOND

    def stop(self):
        self.spoken.append("stop")


def test_what_has_gone_stale_is_dropped_and_a_clip_that_never_comes_is_given_up():
    queue = SpeechQueue(player := ClipPlayer("one", "two", "three", "after"))
    queue.add(["one", "two", "three"], 0, fresh_for=2 * SECOND)
    queue.add(["never", "after"], 0, fresh_for=60 * SECOND)
    now = 0
    while queue.busy:
        queue.run(now)
        now = queue.deadline or now
    assert player.spoken == ["one", "two"]
    assert now == 2 * (SECOND + GAP) + LONGEST_SILENCE


@pytest.mark.system
@pytest.mark.parametrize("name", ["gremlins", "gelt"])
def test_simulate_writes_a_script_and_plays_the_same_game(name, tmp_path, capsys):
    play, script = ["simulate", name, "--players", "2", "--seed", "1"], tmp_path / "script"
    assert main(play) == main([*play, "--script", str(script)]) == 0
    without, with_script = capsys.readouterr().out.splitlines()
    assert without == with_script
    lines = [json.loads(line) for line in script.read_text(encoding="utf-8").splitlines()]
    assert {tuple(line) for line in lines} == {("t_ns", "shown"), ("t_ns", "said")}
    assert [line["t_ns"] for line in lines] == sorted(line["t_ns"] for line in lines)
    winner = ("Red", "Blue")[json.loads(without)["winners"][0]]
    for kind in ("shown", "said"):
        assert any(line.get(kind, "").startswith(f"{winner} ") for line in lines)
