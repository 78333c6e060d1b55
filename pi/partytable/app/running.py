"""The main thread's work, from the lobby until the program is told to stop."""

import threading

import pygame

from partytable.app import tuning
from partytable.app.display import Display
from partytable.app.options import AppOptions
from partytable.app.services import Services
from partytable.devices.notify import Notifier
from partytable.show.window import Window
from partytable.signals.events import MS
from partytable.store.home import home
from partytable.store.log import keep_log
from partytable.table.views.view import View

RACING, TYPING, IDLE = 1 * MS, 12 * MS, 40 * MS


def run(options: AppOptions, window: Window, done: threading.Event) -> int:
    keep_log(home())
    services = Services(options, done)
    display = Display(window, services.loop.put)
    try:
        _start(services, display, options)
        _serve(services, display, done)
    finally:
        services.close()
    return int(services.failed)


def _start(services: Services, display: Display, options: AppOptions) -> None:
    services.loop.watchers += [lambda view: display.wake.set(), tuning.defer_full_gc]
    if options.log_views:
        from partytable.app.viewlog import ViewLog

        log = ViewLog(options.log_views)
        log(services.loop.view)
        services.loop.watchers.append(log)
    tuning.tune()
    if options.remote:
        services.phone.serve(*options.remote)
    services.start()


def _serve(services: Services, display: Display, done: threading.Event) -> None:
    notifier = Notifier()

    def handle(event: pygame.event.Event, t: int) -> None:
        services.speaker.handle(event)
        if event.type == pygame.QUIT:
            done.set()
        else:
            services.inputs.from_the_window(event, t)

    display.draw(services.loop.view)
    notifier.ready()
    services.inputs.window_is_up()
    while not done.is_set():
        display.events(handle)
        view = services.loop.view
        display.draw(view)
        display.poll(reopened=services.speaker.reopen)
        if services.responsive:
            notifier.alive()
        display.sleep(_poll_interval(view) if services.hardware.keys else IDLE)
    notifier.stopping()


def _poll_interval(view: View) -> int:
    """How often keys that serve as pads are looked for. At one guest's menu, nobody races."""
    if view.menu and view.menu.seat is not None:
        return IDLE
    return RACING if view.can_pause else TYPING
