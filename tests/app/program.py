"""The real ``partytable`` program in a process of its own, watched through its view log."""

import json
import subprocess
import sys
from pathlib import Path

import psutil

from tests.devices.cable import eventually


class Program:
    """With ``typed``, keys come from ``type`` instead of from a window."""

    def __init__(self, folder, *options, typed=True, size="640x360", env=None):
        log = folder / "views.jsonl"
        log.write_text("")
        self._log, self._unread, self._view = log.open(), "", {"kind": None}
        start = [Path(__file__).with_name("keyed.py")] if typed else ["-m", "partytable"]
        self.process = subprocess.Popen(
            [sys.executable, *start, "--size", size, "--log-views", log, *options],
            stdin=subprocess.PIPE,
            text=True,
            bufsize=1,
            env=env,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    @property
    def view(self):
        assert self.process.poll() is None, "the program has ended"
        *lines, self._unread = (self._unread + self._log.read()).split("\n")
        self._view = json.loads(lines[-1]) if lines else self._view
        return self._view

    @property
    def show(self):
        """The show's process, or None."""
        return next(iter(psutil.Process(self.process.pid).children()), None)

    @property
    def screen(self):
        return self.view.get("screen", {})

    @property
    def keys(self):
        return [option["key"] for option in (self.view.get("menu") or {}).get("options", ())]

    def shows(self, text):
        eventually(lambda: text in json.dumps(self.screen, ensure_ascii=False))

    def type(self, *keys):
        self.process.stdin.write("".join(key + "\n" for key in keys))

    def choose(self, *keys, until=None):
        for key in keys:
            if key == "back":  # which a full page leaves to Esc
                before = self.view["state"]
                self.type("escape")
                eventually(lambda before=before: self.view["state"] != before)
                continue
            while key not in eventually(lambda key=key: {key, "next-page"} & {*self.keys}):
                self.choose("next-page")
            view = self.view
            steps = (self.keys.index(key) - view["menu"]["cursor"]) % len(self.keys)
            self.type(*["down"] * steps, "return")
            if key == "start":
                eventually(lambda view=view: self.view["state"] != view["state"])
                self.through_the_lessons()
            eventually(until or (lambda view=view: self.view["state"] != view["state"]))

    def through_the_lessons(self):
        """Enter turns each lesson's page, and ends the practice and the ready check."""

        def page():
            view = self.view
            return view["game"], view["kind"], view["screen"].get("step")

        while not (before := page())[0]:
            self.type("return")
            eventually(lambda before=before: page() != before)

    def close(self):
        self.process.kill()  # and the show follows it
        self.process.communicate()
        self._log.close()
