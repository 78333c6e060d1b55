"""Settings of the interpreter and the allocator that keep the table quick and small."""

import ctypes
import gc
import sys

from partytable.table.views.view import View

SWITCH_SECONDS = 0.0001
"""A waiting thread asks for Python's lock only after this long in which nobody let go of it.
Drawing lets go and takes it back so often that 0.5 ms can starve the table's thread."""
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8


def tune() -> None:
    """Call once the program has loaded, and before its threads start."""
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.freeze()  # so that no collection walks through all that was loaded
    gc.enable()
    # After the first large picture is freed, glibc puts the next ones on its heap, and never
    # gives that back. A fixed threshold returns each to the system.
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_MMAP_THRESHOLD, 128 << 10)
        mallopt(_M_ARENA_MAX, 1)  # one heap, so that what a thread frees serves the others


def defer_full_gc(view: View) -> None:
    """A full collection stops every thread, for 50 ms beside a big deck, so it waits for a menu."""
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, 1_000_000 if view.can_pause else 10)
