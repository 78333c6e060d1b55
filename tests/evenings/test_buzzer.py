"""The example that is made of the kit: it gets cards, speech, Hebrew and the phone for nothing."""

import json
from pathlib import Path

import pytest

from partytable.cli import main
from partytable.decks.card import BUILTIN, TRIVIA_DECKS, Card, Pack
from partytable.remote.snapshot import snapshot
from partytable.signals.events import SECOND
from partytable.table.saved.snapshot import Snapshot
from partytable.text import languages
from tests.evenings.test_plug_in import install  # noqa: F401
from tests.table.evening import BLUE, GREEN, RED, Evening

pytestmark = pytest.mark.usefixtures("install")
CARDS = tuple(Card(d, f"{d} {n}?", f"Hush {n}") for d in TRIVIA_DECKS for n in range(10))


def at_the_buzzers(table=None):
    if table is None:
        table = Evening(snapshot=Snapshot(packs=(Pack(BUILTIN, CARDS),)))
        table.start("buzzer", RED, BLUE, GREEN)
    table.until(lambda: table.keys == ["buzz"])
    table.wait(SECOND // 5)
    return table


def buzzes(table, seat):
    table.tap(seat)
    table.until(lambda: table.keys == ["reveal"])
    return table


def scores(table):
    return [line["score"] for line in snapshot(table.view, "guest", RED)["game"]["scores"]]


def test_it_is_played_and_spoken_in_hebrew_and_the_referee_agrees(tmp_path, capsys):
    record, script = str(tmp_path / "record.jsonl"), tmp_path / "script.jsonl"
    options = ["--players", "3", "--language", "he", "--record", record, "--script", str(script)]
    assert main(["simulate", "buzzer", *options]) == main(["referee", record]) == 0
    simulated, refereed = map(json.loads, capsys.readouterr().out.splitlines())
    assert simulated == refereed and simulated["asked"] == 10 and any(simulated["points"])
    lines = [json.loads(line) for line in script.read_text("utf-8").splitlines()]
    said, shown = ([line[key] for line in lines if key in line] for key in ("said", "shown"))
    assert "זמזם" in said and any("מתוך" in words for words in shown)
    questions = {words for words in said if "?" in words and len(words) > 30}
    assert len(questions) >= 8 and not any(words.isascii() for words in questions)


def test_the_first_to_slap_answers_and_the_judges_phone_alone_has_the_answer():
    table = at_the_buzzers()
    assert table.view.lit == {RED, BLUE, GREEN}  # the slap for "ready" has locked nobody out
    assert "Hush" not in repr(snapshot(table.view, "host", None))
    buzzes(table, BLUE)
    knowing = ["Hush" in repr(snapshot(table.view, "guest", seat)) for seat in (RED, BLUE, GREEN)]
    assert knowing == [False, False, True]
    assert table.by_phone("scene", "right", sender=RED)
    assert table.by_phone("scene", "right", sender=GREEN) is None
    assert scores(table) == [0, 1, 0]


def test_undo_and_a_power_cut_return_to_the_verdict_on_the_same_answer():
    table = buzzes(at_the_buzzers(), BLUE)
    card = table.screen.card.text
    table.choose("reveal", "right")
    table.pause()
    table.choose("undo", "resume")
    again = table.after_a_power_cut()
    again.choose("resume")
    for each in (table, again):
        assert (each.screen.card.text, each.screen.turn) == (card, BLUE)
        assert (each.keys, scores(each)) == (["right", "wrong"], [0, 0, 0])


def test_with_no_slap_the_answer_shows_and_no_card_comes_twice():
    table, cards = at_the_buzzers(), set()
    while not table.game.over:
        cards.add(at_the_buzzers(table).screen.card.text)
        table.until(lambda: table.screen.card.answer)
    assert len(cards) == 10 and scores(table) == [0, 0, 0]


def test_a_plug_ins_catalogue_can_neither_reword_nor_break_the_tables(
    tmp_path, monkeypatch, caplog
):
    monkeypatch.setattr(languages, "_added_folders", {})
    (tmp_path / "es.po").write_text('msgid "Back"\nmsgstr "X"\n\nmsgid "Moo"\nmsgstr "Mu"\n')
    (tmp_path / "he.po").write_text("no catalogue\n")
    before = {code: languages.wording(code).message("Back", None) for code in ("es", "he")}
    languages.add_catalogues(tmp_path)
    assert {code: languages.wording(code).message("Back", None) for code in before} == before
    assert languages.wording("es").message("Moo", None) == "Mu" and "he.po:1" in caplog.text


def test_the_game_in_the_manual_plays_to_its_end(install, tmp_path, monkeypatch, capsys):  # noqa: F811
    manual = (Path(__file__).parents[2] / "docs/writing-a-game.md").read_text("utf-8")
    (tmp_path / "rounds.py").write_text(manual.split("```python\n")[1].split("```")[0])
    monkeypatch.syspath_prepend(tmp_path)
    install(rounds="rounds:GAME")
    assert main(["simulate", "rounds", "--players", "2"]) == 0
    assert 3 in json.loads(capsys.readouterr().out)["points"]
