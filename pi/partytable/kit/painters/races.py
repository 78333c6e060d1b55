"""The photo finish: every slap of a race on one timeline."""

from dataclasses import replace

from partytable.kit.views import Race
from partytable.show import theme, widgets
from partytable.show.box import Box
from partytable.show.canvas import Canvas, part
from partytable.show.motion import ease_out
from partytable.show.theme import Style
from partytable.table.views.view import View
from partytable.text import Text

_BANNER_LANES = 3


def caption(race: Race) -> str:
    if race.head_start_decided:
        return Text("A head start decided!")
    if race.dead_heat:
        return Text("A dead heat!")
    return Text("Photo finish: {margin}!", margin=race.margin)


def banner(c: Canvas, view: View, race: Race, box: Box) -> None:
    """Who won, beside the first few lanes. It fits where a headline stood."""
    if race.photo_finish:
        room, title = film(c, box), caption(race)
    else:
        c.panel(box, theme.NIGHT, radius=34)
        room, title = box.inset(46, 8), Text("{name}!", name=view.seat(race.slaps[0].seat).name)
    words, room = room.cut_left(room.w * 0.28, gap=12)
    c.text(
        title, words, Style(theme.BODY if race.photo_finish else theme.LARGE, theme.GOLD), "left"
    )
    lanes(c, view, replace(race, slaps=race.slaps[:_BANNER_LANES]), room, names=True)


def lanes(c: Canvas, view: View, race: Race, box: Box, names: bool = False) -> None:
    """A lane for each slap, stopped as the first crosses the line with the others behind."""
    if not race.slaps:
        return
    times = [race.behind(slap) for slap in race.slaps]
    span = max(*times, 1)
    run = ease_out(c.clock.progress(race.since, 0.5))
    rows = box.rows(len(times), most=104)
    size = theme.BODY if rows[0].h >= 60 else theme.SMALL
    gaps = [race.gap(slap) for slap in race.slaps]
    if not names:
        gaps[0] = race.in_words(max(0, race.slaps[0].after))
    widest = min(box.w * 0.4, max(c.measure(gap, Style(size))[0] for gap in gaps))
    labels = box.cut_right(max(widest, 215 if size == theme.BODY else 172))[0]
    left = box.x + (box.w * 0.3 if names else 0)
    side = min(rows[0].h - 2, 84)
    finish = labels.x - 26
    _finish_line(c, Box(finish - 8, rows[0].y, 22, rows[-1].bottom - rows[0].y))
    for slap, time, gap, row in zip(race.slaps, times, gaps, rows, strict=True):
        if names:
            room = Box(row.x, row.y, left - row.x - 16, row.h)
            c.text(view.seat(slap.seat).name, room, Style(size, theme.PAPER, quoted=True), "right")
        track = Box(left, row.cy - side * 0.16, finish - 12 - left, side * 0.32)
        # A square root keeps a gap of microseconds visible beside one of half a second.
        behind = max(0, time / span) ** 0.5 * 0.8
        x = left + side / 2 + (track.w - side * 0.8) * (1 - behind) * run
        c.slab(track, theme.DUSK, 99)
        c.slab(track.cut_left(x - left)[0], theme.SEATS[slap.seat], 99)
        widgets.shape(c, slap.seat, Box.around((x, row.cy), side))
        style = Style(size, theme.GOLD if slap.won else theme.MIST)
        c.text(gap, Box(labels.x, row.y, labels.w, row.h), style, "right")


@part
def _finish_line(c: Canvas, box: Box) -> None:
    c.slab(box, theme.PAPER)
    for n, row in enumerate(box.rows(max(2, round(box.h / 11)))):
        c.slab(row.columns(2)[n % 2], theme.INK)


@part
def film(c: Canvas, box: Box) -> Box:
    """A strip of film to draw lanes on. Returns the room between its sprocket holes."""
    c.slab(box.inset(-5), theme.GOLD, 27, rim=8)
    c.slab(box, theme.INK, 22)
    for x in (box.x + 12, box.right - 28):
        for hole in Box(x, box.y + 14, 16, box.h - 28).rows(int(box.h // 40), 18):
            c.slab(hole, theme.MIST, 4)
    return box.inset(46, 8)
