"""The menorah, which tracks the nights.

By custom, candles are placed from the right, and lit from the shamash, the newest first.
"""

from partytable.api.drawing import Box, Canvas, Point, motion, part

# Measures of hanukkiah.svg, candle0.svg and flame.svg.
_WIDE, _TALL = 900, 640
_HOLDERS = (830, 740, 650, 560, 340, 250, 160, 70)
"""From the right."""
_FEET = 250
_SHAMASH = (450, 175)
_CANDLE = 106
PLACED, _RETURNING = 0.22, 0.86


def holders(night: int) -> tuple[int, ...]:
    """Where tonight's candles stand, in the order in which they are placed."""
    return _HOLDERS[:night]


def burning(night: int, t: float) -> tuple[int, ...]:
    """The candles alight at a moment, from 0 to 1, of the lighting."""
    return holders(night)[::-1][: int(motion.between(t, PLACED, _RETURNING) * night + 0.3)]


@part
def paint(c: Canvas, box: Box, night: int, t: float = 1, flicker: float = 0) -> None:
    with c.unmirrored(box):
        _paint(c, box, night, t, flicker)


def _paint(c: Canvas, box: Box, night: int, t: float, flicker: float) -> None:
    unit = min(box.w / _WIDE, box.h / _TALL)
    frame = Box.around(box.centre, _WIDE * unit, _TALL * unit)

    def at(point: Point, w: float, h: float) -> Box:
        return Box.around(
            (frame.x + point[0] * unit, frame.y + point[1] * unit), w * unit, h * unit
        )

    def candle(foot: Point, colour: int, lit: bool, alpha: float = 1) -> None:
        x, y = foot
        if lit:
            c.art("glow", at((x, y - _CANDLE - 24), 200, 200))
        c.art(f"candle{colour}", at((x, y - 53), 40, 110), alpha=alpha)
        if lit:
            sway = 6 * motion.wave(flicker + x / 8) if flicker else 0
            c.art("flame", at((x, y - _CANDLE - 27), 50, 70), angle=sway)

    alight = burning(night, t)
    for n, x in enumerate(holders(night)):
        placed = motion.ease_out(
            motion.between(t, PLACED * n / (night + 1), PLACED * (n + 2) / (night + 1))
        )
        candle((x, _FEET - 60 * (1 - placed)), n % 4, x in alight, placed)
    candle(_shamash(night, t), 3, lit=True)
    c.art("hanukkiah", frame)


def _shamash(night: int, t: float) -> Point:
    """It visits each wick in turn, and goes home."""
    stops: list[Point] = [_SHAMASH, *((x + 30, _FEET - 26) for x in holders(night)[::-1])]
    if t >= _RETURNING:
        return motion.along(stops[-1], _SHAMASH, motion.between(t, _RETURNING, 1), 50)
    leg = motion.between(t, PLACED, _RETURNING) * night
    return motion.along(stops[int(leg)], stops[int(leg) + 1], motion.between(leg % 1, 0, 0.7), 40)
