"""The games in the store: their records, notes and summaries."""

import json
import time
from collections.abc import Mapping
from dataclasses import dataclass

from partytable.store import schema
from partytable.store.rows import Database, document, dump, storable
from partytable.table.saved.parsing import valid_part
from partytable.table.saved.people import Person
from partytable.table.saved.renaming import Renaming
from partytable.table.saved.snapshot import GameWritten, Json, PersonReplaced, SavedGame, Summary


@dataclass(frozen=True)
class PlayedGame:
    id: str
    started: int
    """Seconds since 1970 by the box's clock, which may be wrong. Nothing is ordered by it."""
    header: Json
    summary: Json | None
    """None until the game has ended."""

    @property
    def result(self) -> Summary:
        """The header names the game and its players, where the summary does not."""
        dealt = {key: self.header.get(key) for key in ("game", "players")}
        ended = {key: value for key, value in (self.summary or {}).items() if value}
        return valid_part(dealt | ended, Summary)

    def members(self, people: Mapping[str, Person]) -> list[list[str]]:
        """For each player, the names that a team's members have today."""
        return [[people[who].name for who in team if who in people] for team in self.result.members]


class GameStore(Database):
    def games(self, limit: int = -1) -> list[PlayedGame]:
        """The newest first."""
        query = """SELECT id, started, line, summary FROM games
                   JOIN lines ON game = games.number AND lines.number = 0
                   ORDER BY games.number DESC LIMIT ?"""
        with self._transaction() as db:
            return [
                PlayedGame(game_id, started, document(header), summary and document(summary))
                for game_id, started, header, summary in db.execute(query, (limit,)).fetchall()
            ]

    def record(self, game_id: str) -> tuple[Json, ...]:
        """The header, then the actions. Empty if there is no such game."""
        query = """SELECT line FROM lines WHERE game = (SELECT number FROM games WHERE id = ?)
                   ORDER BY number"""
        with self._transaction():
            return tuple(map(document, self._column(query, storable(game_id))))

    def _unfinished(self) -> SavedGame | None:
        query = "SELECT id, notes, summary FROM games ORDER BY number DESC LIMIT 1"
        newest = self._db.execute(query).fetchone()
        if newest is None or newest[2] is not None or not (lines := self.record(str(newest[0]))):
            return None
        return SavedGame(newest[0], lines, document(newest[1]))

    def _write_game(self, write: GameWritten) -> None:
        run = self._db.execute
        if write.keep == 0:
            query = "INSERT OR IGNORE INTO games (id, started, notes) VALUES (?, ?, '{}')"
            run(query, (write.id, int(time.time())))
        found = run("SELECT number FROM games WHERE id = ?", (write.id,)).fetchone()
        if found is None:
            return  # a restore took this game away while its last writes were on their way
        game = found[0]
        (last,) = run("SELECT max(number) FROM lines WHERE game = ?", (game,)).fetchone()
        if write.keep > (0 if last is None else last + 1):
            return  # also after a restore; a record with a hole would be worse than a short one
        run("DELETE FROM lines WHERE game = ? AND number >= ?", (game, write.keep))
        (newest,) = run("SELECT max(number) FROM games").fetchone()
        if write.keep == 0 and game < newest:
            game = newest + 1
            run("UPDATE games SET number = ? WHERE id = ?", (game, write.id))
        for number, line in enumerate(write.lines, write.keep):
            run("INSERT INTO lines VALUES (?, ?, ?)", (game, number, dump(line)))
        query = "UPDATE games SET summary = NULL, notes = coalesce(?, notes) WHERE number = ?"
        run(query, (None if write.notes is None else dump(write.notes), game))

    def _replace_person(self, change: PersonReplaced) -> None:
        run = self._db.execute
        new_name = None if change.deletes else change.new_name
        for name in change.erase:
            run("INSERT INTO erasures VALUES (?, ?)", (name, new_name))
        with_guest = f"FROM lines INDEXED BY guest_lines WHERE {schema.HAS_GUEST}"
        games = run(
            f"""SELECT games.number, line, notes, summary FROM games
                JOIN lines ON game = games.number AND lines.number = 0
                WHERE instr(notes, :id) OR instr(summary, :id)
                OR instr(line || notes || coalesce(summary, ''), :name)
                OR games.number IN (SELECT game {with_guest} AND instr(line, :id))""",
            {"id": json.dumps(change.id), "name": json.dumps(change.name)},
        ).fetchall()
        for game, header, notes, summary in games:
            found = run(f"SELECT number, line {with_guest} AND game = ? AND number > 0", (game,))
            lines = {n: document(line) for n, line in [(0, header), *found]}
            old = SavedGame("", tuple(lines.values()), document(notes))
            renaming = Renaming(change, old)
            new = renaming.game(old)
            for number, line in zip(lines, new.lines, strict=True):
                query = "UPDATE lines SET line = ? WHERE game = ? AND number = ?"
                run(query, (dump(line), game, number))
            if summary is not None:
                summary = dump(renaming.summary(document(summary)))
            query = "UPDATE games SET notes = ?, summary = ? WHERE number = ?"
            run(query, (dump(new.notes), summary, game))
