"""The table's process. It starts the show first, so that the two load side by side."""

import gc
import signal
import sys
import threading

from partytable.app.link import Setup, ShowProcess
from partytable.app.options import AppOptions

SWITCH_SECONDS = 0.0002
"""How long the referee lets the phone's or the store's thread keep Python's lock."""


class NoScreenFound(Exception):
    """The show found nowhere to draw. An appliance waits for its TV instead."""


def run(options: AppOptions) -> int:
    done = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: done.set())
    full_screen = options.full_screen or options.appliance
    show = ShowProcess(Setup(options.size, full_screen, waits_for_a_tv=options.appliance))
    try:
        return _serve(options, show, done)
    finally:
        show.end()


def _serve(options: AppOptions, show: ShowProcess, done: threading.Event) -> int:
    gc.disable()  # loading makes many objects, and no garbage
    from partytable.app.services import Services
    from partytable.devices.notify import Notifier
    from partytable.store.home import home
    from partytable.store.log import start_logging

    start_logging(home())
    services, notifier = Services(options, done), Notifier()
    gc.freeze()  # or each full collection would walk through every card
    gc.enable()
    sys.setswitchinterval(SWITCH_SECONDS)
    try:
        if options.remote:
            services.phone.serve(*options.remote)
        services.start()
        services.show.start(show, on_ready=notifier.ready)
        while not done.wait(0.1):
            if services.show.has_drawn and services.responsive:
                notifier.alive()
        notifier.stopping()
    finally:
        services.close()
    if services.show.no_display:
        raise NoScreenFound(services.show.no_display)
    return int(services.failed or services.show.gave_up)
