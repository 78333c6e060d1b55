"""One step of the installer, by itself. tests/boot runs the whole."""

from systemd.keep_games import keep_games


def install(folder, name, requires="", group="console_scripts"):
    (about := folder / f"{name}-1.0.dist-info").mkdir(parents=True)
    (about / "METADATA").write_text(f"Name: {name}\nVersion: 1.0\nRequires-Dist: {requires}\n")
    (about / "entry_points.txt").write_text(f"[{group}]\nname = {name}:NAME\n")
    (about / "RECORD").write_text(f"{name}.py,,\n{about.name}/METADATA,,\n../../../bin/{name},,\n")
    (folder / f"{name}.py").write_text(str(folder))


def test_an_upgrade_keeps_added_games_and_their_libraries_and_nothing_else(tmp_path):
    old, new = tmp_path / "old/lib/python3.11/site-packages", tmp_path / "new"
    for folder in (old, new):
        install(folder, "partytable", "dropped", "partytable.games")
    install(old, "dropped")
    install(old, "my_game", "Dice-Library>=1", "partytable.games")
    install(old, "dice_library", "partytable")
    keep_games(tmp_path / "old", new)
    assert {file.stem: file.read_text() for file in new.glob("*.py")} == {
        "partytable": str(new),
        "my_game": str(old),
        "dice_library": str(old),
    }
