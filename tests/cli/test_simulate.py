import json
import os
import subprocess
import sys

import pytest

from partytable.cli import main
from partytable.signals.events import SECOND


@pytest.mark.parametrize("game", ["gremlins", "gelt"])
def test_a_seed_gives_one_record_which_the_referee_agrees_with(game, tmp_path, capsys):
    def simulate(name, hash_seed):
        words = ["simulate", game, "--players", "2", "--seed", "5", "--record", tmp_path / name]
        env = os.environ | {"PYTHONHASHSEED": hash_seed}
        return subprocess.check_output([sys.executable, "-m", "partytable", *words], env=env)

    state = json.loads(simulate("a", "1"))
    simulate("b", "2")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert state["over"] and state["winners"]
    assert main(["referee", str(tmp_path / "a")]) == 0
    assert json.loads(capsys.readouterr().out) == state


@pytest.mark.parametrize(("game", "players"), [("gremlins", 9), ("gelt", 9), ("gelt", 1)])
def test_a_wrong_number_of_players_is_refused(game, players, capsys):
    assert main(["simulate", game, "--players", str(players), "--seed", "1"]) == 2
    assert f"not {players}" in capsys.readouterr().err


def test_a_game_that_does_not_end_leaves_its_script(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("partytable.cli.simulate.LONGEST_GAME", 5 * SECOND)
    assert main(["simulate", "dreidel", "--script", str(tmp_path / "script")]) == 1
    assert "--script shows where it stalls" in capsys.readouterr().err
    assert "Everyone puts one in" in (tmp_path / "script").read_text(encoding="utf-8")
