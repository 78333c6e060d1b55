"""What the installer asks of a new release before it switches over to it.

    python -m partytable.cli.selftest

It uses no screen, speaker, pin or store of the table's, so the old release plays on meanwhile.
"""

import contextlib
import io
import os
import pkgutil
import re
import sys
import tempfile
from collections.abc import Iterator
from importlib import import_module, metadata
from pathlib import Path

import partytable


def own_modules() -> Iterator[str]:
    for module in pkgutil.walk_packages(partytable.__path__, "partytable."):
        if not module.name.endswith(".__main__"):  # importing one would run it
            yield module.name


def dependencies() -> dict[str, metadata.Distribution]:
    """Those that are installed. One that is not was meant for another system."""
    found = {}
    for requirement in metadata.requires("partytable") or ():
        name = re.split(r"[^\w.-]", requirement)[0]
        if "extra ==" not in requirement:
            with contextlib.suppress(metadata.PackageNotFoundError):
                found[name] = metadata.distribution(name)
    return found


def libraries() -> Iterator[str]:
    """The program loads most of them only when they are needed, which may be in mid-party."""
    for distribution in dependencies().values():
        for file in distribution.files or ():
            if file.parts[1:] == ("__init__.py",):
                yield file.parts[0]


def play(game: str, folder: Path) -> None:
    from partytable.cli import main

    with contextlib.redirect_stdout(io.StringIO()):
        failed = main(["simulate", game, "--players", "2", "--record", str(folder / "record")])
        if failed or main(["referee", str(folder / "record")]):
            raise RuntimeError(f"{game} did not play to its end")


def load_every_game() -> None:
    """The added ones too, which the installer has copied from the release before."""
    from partytable.show import games

    if failures := games.drawable().failures:
        sys.exit(
            f"These games do not load in the new release: {', '.join(failures)}. Update or remove "
            "them with /opt/partytable/current/bin/pip, and run the installer again."
        )


def draw_the_lobby(folder: Path) -> None:
    from partytable.app.simulation import Simulation
    from partytable.show.stage import save_png
    from partytable.store.database import Store

    with Store.open(folder) as store:
        table = Simulation(0, store.snapshot())
    save_png(table.view, folder / "lobby.png", table.now, (640, 360))


def check() -> None:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ.update(PARTYTABLE_HOME=folder, PYGAME_HIDE_SUPPORT_PROMPT="1")
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        for name in (*libraries(), *own_modules()):
            import_module(name)
        load_every_game()
        for game in metadata.distribution("partytable").entry_points.select(
            group="partytable.games"
        ):
            play(game.name, Path(folder))
        draw_the_lobby(Path(folder))


if __name__ == "__main__":
    check()
    print("Every part loads, and each game plays to its end.", file=sys.stderr)
