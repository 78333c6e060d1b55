"""The real table on the real clock, its pads, and phones in Chromium."""

import re
import shutil
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from partytable import plugins
from partytable.app.options import AppOptions
from partytable.app.services import Services
from partytable.app.simulation import with_regulars
from partytable.store.database import Store
from partytable.table.messages import Shown, Touch
from partytable.table.saved.snapshot import DocumentWritten, Snapshot
from partytable.table.views.evening import Ready
from tests.remote.phones import PATIENCE, eventually

SCREENSHOTS = Path(__file__).parents[2] / "build" / "phone"
PHONE = {
    "viewport": {"width": 390, "height": 720},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
    "reduced_motion": "reduce",
}
NOTE_TOASTS = """
    window.toasts = [];
    new MutationObserver(() => {
        const toast = document.querySelector(".toast");
        if (toast?.checkVisibility()) toasts.push(toast.textContent);
    }).observe(document, { childList: true, subtree: true });
"""


@contextmanager
def chromium():
    from playwright.sync_api import expect, sync_playwright

    path = shutil.which("chromium") or shutil.which("chromium-browser")
    assert path, "Put chromium on PATH."
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-gpu", "--disable-quic"]
        )


class Phones:
    """Opens pages, and notes each script error and each request that leaves the table."""

    def __init__(self, browser):
        self._browser = browser
        self.pages, self.faults = [], []

    def open(self, url):
        page = self._browser.new_context(**PHONE).new_page()
        self.pages.append(page)
        page.set_default_timeout(PATIENCE * 1000)
        page.add_init_script(NOTE_TOASTS)
        site, key, _ = url.rsplit("/", 2)

        def requested(request):
            if not request.url.startswith(site) or key in request.headers.get("referer", ""):
                self.faults.append(request)

        page.on("request", requested)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda m: "Content Security" in m.text and self.faults.append(m.text))
        page.goto(url)
        return page

    def close(self):
        for page in self.pages:
            page.context.close()


class RunningTable:
    """All of the program but its window. Its guests are regulars, who go by their colours."""

    def __init__(self, home, **documents):
        documents = with_regulars(Snapshot(documents), plugins.installed()).documents
        with Store.open(home) as store:
            store.apply(DocumentWritten(name, value) for name, value in documents.items())
        self._start(0)
        self.code = self.next_code()

    def _start(self, port):
        self.box = Services(AppOptions(reader="simulated", seed=8), threading.Event())
        self.box.phone.serve("127.0.0.1", port)
        loop = self.box.loop  # there is no show to say when a card is up
        loop.watchers.append(lambda view: loop.put(Shown(time.monotonic_ns(), view.stamp)))
        self.box.start()

    def restart(self):
        self.close()
        self._start(urlsplit(self.code).port)

    def close(self):
        self.box.close()
        assert not self.box.failed

    @property
    def view(self):
        return self.box.loop.view

    @property
    def keys(self):
        menu = self.view.menu
        return [option.key for option in menu.options] if menu else []

    @property
    def host_url(self):
        """What ``--remote`` prints."""
        return f"{self.code.rsplit('/', 2)[0]}/{self.box.phone._keys.host}/"

    def next_code(self, old=None):
        return eventually(lambda: (url := getattr(self.view.screen, "url", None)) != old and url)

    def _touch(self, seat, down, t=None):
        self.box.loop.put(Touch(t or time.monotonic_ns(), seat, down))

    def tap(self, seat):
        """Both halves bear one stamp, so a busy machine cannot stretch a tap into a hold."""
        now = time.monotonic_ns()
        self._touch(seat, True, now)
        self._touch(seat, False, now)

    def hold(self, seat):
        before = self.view
        self._touch(seat, True)
        eventually(lambda: (self.view.state, self.view.screen) != (before.state, before.screen))
        self._touch(seat, False)

    def join(self, *seats):
        for seat in seats:
            self.tap(seat)
        eventually(lambda: set(seats) <= {seat.number for seat in self.view.seats})

    def choose(self, *keys):
        for key in keys:
            while key not in eventually(lambda key=key: {key, "next-page"} & {*self.keys}):
                self.choose("next-page")
            view, target = self.view, self.keys.index(key)
            seat = view.seats[0].number if view.menu.seat is None else view.menu.seat
            for _ in range((target - view.menu.cursor) % len(view.menu.options)):
                self.tap(seat)
            eventually(lambda target=target: self.view.menu.cursor == target)
            if view.menu.gesture == "slap":
                self.tap(seat)
                eventually(lambda view=view: self.view.state != view.state)
            else:
                self.hold(seat)

    def get_ready(self):
        eventually(lambda: isinstance(self.view.screen, Ready))
        for seat in self.view.seats:
            self.tap(seat.number)


def shot(page, name):
    """Keeps a picture, and checks what no picture should show."""
    page.wait_for_function("() => [...document.images].every((image) => image.complete)")
    page.screenshot(path=SCREENSHOTS / f"{name}.png")
    faults = page.evaluate(
        """() => [...document.querySelectorAll("body *")].filter((node) => {
            const { left, right, width, height } = node.getBoundingClientRect();
            const words = (text) => [...(text.data ?? "").matchAll(/\\p{L}+/gu)];
            const hasACutWord = (text) => words(text).some((word) => {
                const range = new Range();
                range.setStart(text, word.index);
                range.setEnd(text, word.index + word[0].length);
                const lines = new Set([...range.getClientRects()].map((part) => part.top));
                return word[0].length < 12 && lines.size > 1;
            });
            const tiny = node.matches("button, a, select, .button") && height < 43.5;
            const broken = node.matches("img") && node.complete && !node.naturalWidth;
            const astray = (left < -1 || right > innerWidth + 1);
            const spilt = node.matches("button, a") && node.scrollWidth > node.clientWidth + 1;
            const cut = node.matches("button *") && [...node.childNodes].some(hasACutWord);
            return width > 0 && (tiny || broken || astray || spilt || cut);
        }).map((node) => node.outerHTML.slice(0, 120))"""
    )
    assert faults == [], (name, faults)


def tap(page, name, role="button"):
    """Taps it in the topmost sheet, if one is open. A player's button may bear a score too."""
    name = re.compile(rf"^{re.escape(name)}( ?\d+)?$")
    page.locator("body, dialog[open]").last.get_by_role(role, name=name).tap()


def toasted(page, words):
    """A toast goes after a few seconds, which a busy machine could sleep through."""
    page.wait_for_function("(words) => toasts.at(-1)?.includes(words)", arg=words)


def expect(locator):
    from playwright.sync_api import expect

    return expect(locator)


def type_in(page, label, text):
    field = page.get_by_label(label, exact=True)
    field.fill(text)
    field.press("Enter")


def pick_file(page, label, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    page.get_by_label(label).set_input_files(file)


def downloaded(page):
    link = page.get_by_role("link", name="Download")
    with page.expect_download() as download:
        link.tap()
    tap(page, "Close")
    return download.value.suggested_filename, Path(download.value.path()).read_bytes()
