"""The real ``partytable`` program, with a keyboard that is typed on through standard input."""

import runpy
import sys
import threading
import time

from partytable.app import link


def type_keys():
    # Unbuffered, since Python cannot exit while a thread waits in sys.stdin.
    for line in open(0, "rb", buffering=0):  # noqa: SIM115
        import pygame

        while not pygame.display.get_init():
            time.sleep(0.01)
        if line == b"hang\n":  # as in a driver
            pygame.event.get = threading.Event().wait
            continue
        key = pygame.key.key_code(line.decode().strip())
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.event.Event(kind, key=key))


if sys.argv[1] == "show":
    threading.Thread(target=type_keys, daemon=True).start()
    runpy.run_module("partytable.app.show_main", run_name="__main__")
else:
    link.SHOW = [__file__, "show"]
    runpy.run_module("partytable", run_name="__main__")
