"""The announcer of a simulated game, and the script that ``simulate --script`` writes."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import TextIO

from partytable.app.simulation import Simulation
from partytable.show.announcer.router import AnnouncerRouter, worded
from partytable.signals.events import MS, SECOND
from partytable.table.messages import VoiceState
from partytable.table.views.view import View
from partytable.text.letters import unmarked

LETTER, BETWEEN_LINES = SECOND // 14, 300 * MS
"""About as long as Piper takes."""
SCREEN = 1280, 720
AT_REST = 3 * SECOND
"""A screen is taken this long after it came up, when scores have counted and tokens landed."""


class Narration:
    """Its voice makes no sound but takes its time, so the table waits as it would at a party."""

    def __init__(self, table: Simulation, said: Callable[[str], object]) -> None:
        self._table, self._said = table, said
        self._announcers = AnnouncerRouter(table.table.games.values())
        self._until: int | None = None
        self._tell()
        self.see(table.view)
        table.watchers.append(self.see)

    def see(self, view: View) -> None:
        now = self._table.now
        for call in self._announcers.see(view):
            until = now if call.interrupts else max(now, self._until or now)
            for words in filter(None, (worded(line, view).words for line in call.lines)):
                if until < now + call.fresh_for:
                    self._said(words)
                    until += len(words) * LETTER + BETWEEN_LINES
            self._speak_until(until if until > now else None)

    def _speak_until(self, until: int | None) -> None:
        if until != self._until:
            self._until = until
            self._table.alarm = until, lambda: self._speak_until(None)
            self._tell()

    def _tell(self) -> None:
        table = self._table
        languages = frozenset({table.view.language})
        table.schedule([VoiceState(table.now, languages, self._until is not None)])


class Script:
    """Each text as it is first drawn, and each line as the announcer is given it."""

    def __init__(self, table: Simulation, file: TextIO) -> None:
        from partytable.show.stage import Stage  # loads Pygame

        self._table, self._file, self._stage = table, file, Stage(settled=True)
        self._drawn: View | None = None
        self._on_screen: dict[str, None] = {}
        self._see(table.view)
        table.watchers.append(self._see)

    def said(self, words: str) -> None:
        self._note("said", words)

    def _see(self, view: View) -> None:
        menu = view.menu and replace(view.menu, holding_since=None)
        view = replace(view, menu=menu, pausing_since=None, listening=False)
        if view != self._drawn:
            canvas = self._stage.lay_out(SCREEN, view, self._table.now + AT_REST)
            texts = dict.fromkeys(unmarked(each.text) for each in canvas.written if each.text)
            for text in texts:
                if text not in self._on_screen:
                    self._note("shown", text)
            self._drawn, self._on_screen = view, texts

    def _note(self, kind: str, words: str) -> None:
        line = json.dumps({"t_ns": self._table.now, kind: words}, ensure_ascii=False)
        print(line, file=self._file)
