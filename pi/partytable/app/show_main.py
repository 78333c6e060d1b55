"""The show's process, which the table starts: a first frame at once, and all else behind it."""

import gc
import signal
from contextlib import closing
from typing import TYPE_CHECKING, cast

from partytable.app.link import Channel, Quit, Setup

if TYPE_CHECKING:
    from partytable.show.window import Window


def main() -> None:
    # Ctrl-C and systemd signal both processes. The table saves, and then ends this one.
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: None)
    gc.disable()  # loading makes many objects, and no garbage
    from partytable.show.window import Window

    link = Channel.to_the_table()
    link.wait(None)
    setup = cast(Setup, link.receive())
    with closing(Window(setup.size, setup.full_screen)) as window:
        if (problem := first_frame(window)) and not setup.waits_for_a_tv:
            link.send(Quit(problem))
            return
        from partytable.app.show_loop import ShowLoop  # most of the program
        from partytable.show.budget import keep_collections_out_of_frames

        loop = ShowLoop(window, link)
        keep_collections_out_of_frames()
        loop.run()


def first_frame(window: "Window") -> str | None:
    """Says why not, if there is no display."""
    from partytable.show import title
    from partytable.show.window import NoDisplay

    try:
        window.open()
        title.paint(window.surface)
        window.flip()
    except NoDisplay as error:
        window.close()
        return str(error)
    return None


if __name__ == "__main__":
    main()
