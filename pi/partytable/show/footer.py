"""The strip under every screen: whose pad acts and how, any notice, and the way to pause."""

from partytable.show import widgets
from partytable.show.box import Box
from partytable.show.canvas import Canvas, part
from partytable.show.theme import (
    BODY,
    DUSK,
    GOLD,
    INK,
    LARGE,
    MIST,
    NIGHT,
    PAPER,
    SEATS,
    SMALL,
    Style,
)
from partytable.table.views.view import HOLD, PAUSE_HOLD, Menu, Notice, Screen, View
from partytable.text import Text, languages

HEIGHT = 104
_REMARK_SECONDS = 6


def paint(c: Canvas, view: View, box: Box) -> None:
    # Two pads are down in every close race, which is not yet a wish to pause.
    pausing = view.pausing_since is not None and c.clock.reached(view.pausing_since, 0.45)
    mine = View(
        Screen(),
        seats=view.seats,
        menu=view.menu,
        notices=view.notices,
        can_pause=view.can_pause,
        pausing_since=view.pausing_since if pausing else None,
        keys=view.keys,
    )
    _strip(c, mine, box)


@part
def _strip(c: Canvas, view: View, box: Box) -> None:
    box = box.cut_top(box.h - 6)[0]
    menu = view.menu if view.menu and view.menu.options else None
    hint = _hint(view)
    helpful = menu is not None and any(option.help for option in menu.options)
    if (view.notices or helpful) and view.pausing_since is None:
        advice = menu.options[menu.cursor].help if menu else ""
        if menu:  # One bar, so that the prompt stays put as the help comes and goes.
            c.panel(box, NIGHT, radius=50, drop=6)
            taken = _prompt(
                c, view, menu, box.cut_left(box.w * (0.49 if c.narrow else 0.52))[0], centred=False
            )
            box = box.cut_left(taken.w, gap=10)[1]
        if advice or view.notices:
            _remark(c, advice, view.notices, box, docked=menu is not None)
        elif hint:
            _aside(c, view, hint, box.inset(30, 5))
        return
    if hint:
        side, rest = box.cut_right(390, gap=18)
        box = rest if c.narrow else box.inset(side.w + 18, 0)
        _aside(c, view, hint, side)
    if menu:
        _prompt(c, view, menu, box)


def standing_order(c: Canvas, view: View, words: str) -> None:
    """What to do on a screen that has no menu. A notice takes its place."""
    if view.menu is None and not view.notices:
        _order(c, words, c.safe.cut_bottom(HEIGHT)[0].cut_top(HEIGHT - 6)[0])


@part
def _order(c: Canvas, words: str, box: Box) -> None:
    widgets.pill(c, words, box.cut_right(400)[1] if c.narrow else box.inset(400, 0), size=BODY)


def _hint(view: View) -> str:
    if view.pausing_since is not None:
        return Text("Keep holding\nto pause")
    if not view.can_pause:
        return ""
    return Text("Esc pauses") if view.keys else Text("Hold two pads\nto pause")


@part
def way_back(c: Canvas, with_keys: bool, box: Box) -> None:
    """The same gesture as for a pause, on every page of a menu."""
    hint = Text("Esc goes back") if with_keys else Text("Hold two pads\nto go back")
    c.target("back", _aside(c, View(Screen(), keys=("",) * with_keys), hint, box))


def _aside(c: Canvas, view: View, hint: str, box: Box) -> Box:
    style = Style(SMALL, MIST, bold=False)
    pads = view.pausing_since is not None or not view.keys
    w, h = c.measure(hint, style)
    box = box.cut_right(w + (130 if pads else 48))[0].at_most(h=h + 10)
    c.slab(box, NIGHT, 28)
    room = box.inset(22, 0)
    if pads:
        mark, room = room.cut_left(76, gap=8)
        if view.pausing_since is None:
            widgets.pad(c, 1, Box.around((mark.cx + 10, mark.cy - 14), 58), down=True)
            widgets.pad(c, 0, Box.around((mark.cx - 12, mark.cy + 14), 58), down=True)
        else:
            widgets.ring(c, mark, widgets.held(c, view.pausing_since, PAUSE_HOLD))
    c.text(hint, room, style, "left")
    return box


def _remark(c: Canvas, advice: str, notices: tuple[Notice, ...], box: Box, docked: bool) -> None:
    """The chosen option's help takes turns with faults, and gives way to a passing remark."""
    passing = any(notice.level == "info" for notice in notices)
    remarks = (Notice(advice, "info"), *notices) if advice and not passing else notices
    longest = max(len(c.wording(remark.text)) for remark in remarks)
    notice = remarks[c.clock.page(remarks, len(remarks), max(_REMARK_SECONDS, longest * 0.16))]
    warning = notice.level == "warning"
    style = Style(40, INK if warning else PAPER, bold=False)
    margin = 112 if warning else 32
    room = box.cut_left(margin + 32)[1].inset(0, 5)
    plate = box if docked else box.at_most(c.measure(notice.text, style, room)[0] + margin + 32)
    if warning or not docked:
        c.panel(plate, "#ffd9a0" if warning else NIGHT, radius=50, drop=6)
    if warning:
        c.art("warning", Box.around((plate.x + 62, plate.cy - 2), 68))
    c.text(notice.text, room._replace(x=plate.x + margin), style, "left")


def _prompt(c: Canvas, view: View, menu: Menu, box: Box, centred: bool = True) -> Box:
    seat = menu.seat
    words = (
        Text("Tap to move, hold to choose") if menu.gesture == "choose" else menu.options[0].label
    )
    if menu.gesture == "choose" and view.keys:
        words = Text("Tap and hold, or arrows and Enter")
    quiet = seat is None and menu.gesture == "choose"
    style = Style(BODY if menu.gesture == "choose" else LARGE, PAPER if quiet else INK, quoted=True)
    lead = 116 if seat is None else 200
    room = box.cut_left(lead + 34)[1].inset(0, 4)
    if seat is not None:
        player = view.seat(seat)
        named: str = Text("{name}: {instruction}", name=player.name, instruction=words)
        if player.bot:
            named = words = Text("{name} is playing…", name=player.name)
        if own := view.own_language(seat):  # it speaks to that guest alone
            named, words = map(languages.wording(own), (named, words))
        words = named if c.fits(named, room, style) else words
    plate = box.at_most(c.measure(words, style, room)[0] + lead + 34)
    if not centred:
        plate = plate._replace(x=box.x)
    colour = SEATS[seat] if seat is not None else DUSK if quiet else GOLD
    c.panel(plate, colour, radius=50, drop=6)
    if menu.gesture != "choose":
        c.target(menu.options[0].key, plate)
    if seat is not None:
        widgets.badge(c, seat, Box.around((plate.x + 52, plate.cy), 74))
    _control(c, view, menu, Box.around((plate.x + lead - 60, plate.cy), 82))
    c.text(words, Box(plate.x + lead, room.y, room.w, room.h), style, "left")
    return plate


def _control(c: Canvas, view: View, menu: Menu, box: Box) -> None:
    """The thing to press, acting out the gesture."""
    if menu.seat is not None and view.seat(menu.seat).bot:
        c.art("bot", box.inset(4))
        return
    holds = menu.gesture != "slap"
    if holds:
        widgets.ring(c, box, widgets.held(c, menu.holding_since, HOLD))
    else:
        c.panel(box.inset(2), PAPER, 99, drop=0)
    # Where several may press, one guest's key would read as an order to that guest.
    guests = [seat.number for seat in view.seats if not seat.bot]
    lone_guest = guests[0] if len(guests) == 1 else None
    if key := widgets.key_of(view, lone_guest if menu.seat is None else menu.seat):
        c.text(key, box.inset(8), Style(BODY))
    else:
        down = menu.holding_since is not None if holds else c.clock.cycle(1, rate=2) >= 0.5
        widgets.pad(c, menu.seat, box.inset(15 if holds else 12).moved(0, -2), down)
