"""What guests do at the virtual machine's pads, and what they see on its TV."""

from tests.boot import pictures

RED, BLUE = 1, 2


def showing(box, kind, also=lambda view: True):
    def probe():
        view = box.view()
        return view.get("kind") == kind and also(view) and view

    return box.wait_for(kind, probe)


def hold(box, pad):
    box.press(pad, seconds=1.5)


def choose(box, *keys):
    """Taps to each option and holds, on the pad whose turn it is."""

    def offering(*wanted):
        menu = box.view().get("menu")
        return menu if menu and {*wanted} & {option["key"] for option in menu["options"]} else None

    for key in keys:
        while box.wait_for(key, lambda: offering(key, "next-page")) and not offering(key):  # noqa: B023
            choose(box, "next-page")
        menu, state = offering(key), box.view()["state"]
        pad = (menu["seat"] or 0) + 1
        target = [option["key"] for option in menu["options"]].index(key)
        for _ in range((target - menu["cursor"]) % len(menu["options"])):
            box.press(pad)
            box.rest(0.3)
        box.wait_for(f"cursor on {key}", lambda: offering(key)["cursor"] == target)  # noqa: B023
        box.press(pad) if menu["gesture"] == "slap" else hold(box, pad)
        if "next-page" in [option["key"] for option in menu["options"]]:  # or it is taken next
            box.wait_for("the choice", lambda: box.view()["state"] != state)  # noqa: B023


def on_the_tv(box, name):
    """Waits for the picture itself, which is many seconds behind the table when emulated."""

    def alike():
        return pictures.difference(box.screenshot(name), box.view(), box.folder) < pictures.ALIKE

    box.wait_for(f"picture of {name}", alike, every=3)


def shows_a_card(view):
    return view["menu"] and (view["screen"]["centre"] or {}).get("text")


def in_the_lobby(box):
    """Left alone for two minutes, which a busy host can take, it shows the hall of fame."""
    return box.wait_for("lobby", lambda: box.view().get("kind") in ("Lobby", "Attract"))


def open_the_menu(box):
    in_the_lobby(box)
    if not box.view()["seats"]:
        box.press(RED, BLUE)
    showing(box, "Lobby", lambda view: len(view["seats"]) == 2)
    hold(box, RED)


def choose_the_first_country(box):
    def keys():
        return [option["key"] for option in box.view()["menu"]["options"]]

    showing(box, "Page", lambda view: "country" in view["screen"]["title"])
    while not (first := keys()[0]).isalpha():
        choose(box, first)
        box.wait_for("next menu", lambda: first not in keys())
    choose(box, first)
    return first


def start(box, game, screen):
    def past_the_menus():
        return box.view()["kind"] != "Page" and box.view()

    def step(view):
        return view["kind"], view["menu"] and [each["key"] for each in view["menu"]["options"]]

    open_the_menu(box)
    choose(box, game, "start")
    # A hold opens a step's menu, and the next skips the step.
    while (view := box.wait_for("next screen", past_the_menus))["kind"] != screen:
        if view["menu"]:
            hold(box, RED)
        box.wait_for("next step", lambda: step(box.view()) != step(view))


def start_a_game(box):
    """Returns the view of its first card."""
    start(box, "gelt", "GeltTable")
    choose(box, "spin")
    return showing(box, "GeltTable", shows_a_card)
