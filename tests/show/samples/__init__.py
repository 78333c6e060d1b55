"""Made-up views, ordinary and crowded, with which the tests strain the painters."""

from dataclasses import replace

from partytable import plugins
from partytable.decks.card import DECK_TITLES, Card
from partytable.games.gelt.views import GeltTable, Purse
from partytable.kit.views import Dreidel, Gain
from partytable.signals.events import MS
from partytable.table.network import Hotspot
from partytable.table.screens.phone import NO_NETWORK, ON_THE_HOTSPOT
from partytable.table.views.cards import CardFace
from partytable.table.views.evening import (
    Attract,
    Award,
    Beat,
    Board,
    Fame,
    HowTo,
    Lobby,
    Page,
    Phone,
    Results,
    Row,
    Service,
    Standing,
    Tagging,
)
from partytable.table.views.view import SEAT_NAMES, Option, View
from tests.show.samples import gelt, gremlins, people
from tests.show.samples.props import (
    CHOICES,
    FACT,
    FOUR,
    HEBREW,
    KEYS,
    LONG,
    LONG_CHOICES,
    NAMES,
    NOW,
    choose,
    crowded,
    everyone,
    only,
    ordinary,
)

TITLES = tuple(game.title for game in plugins.installed().values())


def _lobbies():
    lines = ("Slap a pad to join", "Tap your pad to pick a Location")
    go = only("hold", "Everyone in? Hold to choose a game")
    yield "lobby-empty", View(Lobby(lines[:1]))
    yield "lobby", ordinary(Lobby(lines, tuple(range(7))), go)
    yield "lobby-keyboard", ordinary(Lobby(lines), go, seats=FOUR[:1], keys=KEYS)
    offering, scanning = (
        Lobby(lines, phones_key="F9"),
        Lobby(lines, url="http://192.168.1.23:8765/" + "x" * 22),
    )
    yield "lobby-offering-phones", ordinary(offering, go, seats=FOUR[:1], keys=KEYS)
    yield "lobby-phones-crowded", crowded(scanning, go)
    yield "lobby-crowded", crowded(Lobby(lines, reader=True, dreidel=True), go)
    few = tuple(Row(name, f"{212 + 31 * n} ms") for n, name in enumerate(SEAT_NAMES[:4]))
    many = tuple(Row(name, f"{1212 + n} points") for n, name in enumerate(NAMES[:5]))
    wins = tuple(Row(name, str(7 - 2 * n)) for n, name in enumerate(SEAT_NAMES[:3]))
    boards = (Board("Most wins", wins), Board("Quickest slaps", few))
    titles = "Most wins", "Quickest slaps", "Highest scores in Gelt Galore"
    full = tuple(Board(title, many) for title in titles)
    back = only("slap", "Slap to go back")
    yield "attract", View(Attract(boards, TITLES))
    yield "attract-crowded", crowded(Attract(full, TITLES), keys=KEYS)
    yield "fame-empty", ordinary(Fame(()), back)
    yield "fame", ordinary(Fame(boards), back)
    yield "fame-crowded", crowded(Fame(full), back)


def _pages():
    games = choose(
        Option("a", "Gremlins: Holiday Havoc", icon="gremlins", help="Slap the matching gremlins."),
        Option("b", "Gelt Galore", icon="gelt"),
        Option("p", "Players and bots", "4"),
        "Table",
        "Back",
        seat=0,
    )
    yield "games", ordinary(Page("What shall we play?"), games)
    yield "games-crowded", crowded(Page("What shall we play?"), games, keys=KEYS)
    settings = choose(
        "Start",
        "How to play",
        Option("s", "Who starts", "By lot", help="The player who last made latkes starts."),
        Option("v", "Variant", "Play with Presents"),
        Option("t", "Three wrong in a row", "Off"),
        Option("d", "Two Perk designs", "On"),
        "Back",
        cursor=2,
        seat=1,
        holding_since=NOW - 500 * MS,
    )
    yield "settings", ordinary(Page("Gelt Galore", game="gelt"), settings)
    summary = "Sharp, Tots, No freezing, 250 ms"
    yield "settings-crowded", crowded(Page("Players and bots", (LONG,)), everyone(value=summary))
    pause = choose(
        "Carry on", Option("u", "Undo", help="Take back the last move."), "Quit", cursor=1
    )
    yield "pause", ordinary(Page("Paused", ("Nobody slapped for a while.",), "gremlins"), pause)


def _lessons():
    skip = only("hold", "Tap for the next step, hold to skip or go back")
    lessons = {
        ("gremlins", "flip"): ("The table flips", "Cards land on each Location in turn."),
        ("gremlins", "match"): ("Slap a match", "Two alike on top? The first slap wins a pile."),
        ("gremlins", "special"): ("Special cards", "Two cards break the rules."),
        ("gremlins", "freeze"): ("No match, no slap", "A false slap freezes you for a moment."),
        ("gremlins", "sunrise"): ("Until dawn", "After the second Sunrise, most cards wins."),
        ("gelt", "spin"): ("Spin the dreidel", "Its letter picks your card."),
        ("gelt", "answer"): ("Answer aloud", "A right answer wins the card and a Perk."),
        ("gelt", "prompt"): ("Pot o’ Gelt", "Do what the card says, and take the prize."),
        ("gelt", "nights"): ("Eight nights", "Everyone has one turn a night."),
        ("gelt", "score"): ("Count up", "Most points wins."),
    }
    for n, ((game, topic), words) in enumerate(lessons.items()):
        yield f"how-to-{topic}", ordinary(HowTo(game, topic, *words, n % 5 + 1, 5, 0), skip)
    yield "how-to-crowded", crowded(HowTo("gelt", "answer", NAMES[0] * 2, LONG, 2, 5, 0), skip)


def _gelt():
    perks = (("latke", 2), ("sufganiyah", 1), ("olive-feta", 1))
    won = (("latke-lore", 2), ("spin-class", 1), ("jam-packed", 1))
    purses = tuple(
        Purse(n, 2 + n, perks[: 3 - n], won[: 3 - n], score=10 - 2 * n) for n in range(4)
    )
    rich = tuple((perk, 12) for perk, _ in perks)
    many = tuple(
        Purse(n, 24, rich, (("latke-lore", 5), ("spin-class", 3)), score=105) for n in range(8)
    )
    gifts = tuple(Purse(n, n, cards=won[:n], present=(7 - n, n % 2 == 0)) for n in range(8))
    decks = ("jam-packed", "pot-o-gelt", "latke-lore", "spin-class")
    faces = ("nun", "gimmel", "hey", "shin")
    top = Dreidel("waiting", 0, legend=tuple(zip(faces, map(DECK_TITLES.get, decks), strict=True)))
    actions = ("Swap Perks with any player", "Take 2 Treats", "Take 1 Treat", "Pass 1 Treat right")
    shaken = Dreidel("landed", 0, "nun", legend=tuple(zip(faces, actions, strict=True)))
    asked = CardFace("latke-lore", "What does the word Hanukkah mean?", 0)
    hard = CardFace("spin-class", LONG, 0, choices=LONG_CHOICES)
    prompt = CardFace("pot-o-gelt", "Spin like a dreidel, and land on a letter!", 0)
    verdict = choose(Option("r", "Right", icon="right"), Option("w", "Wrong", icon="wrong"), seat=2)
    picks = choose(*(Option(p, p.title(), icon=p) for p, _ in perks), seat=1, cursor=1)
    die = choose(*(Option(f, f.title(), icon=f) for f in faces), seat=0)

    def turn(headline, centre, menu=None, detail="", **more):
        table = GeltTable(
            purses=purses,
            round=3,
            rounds=8,
            turn=1,
            headline=headline,
            centre=centre,
            detail=detail,
        )
        return ordinary(replace(table, **more), menu, can_pause=True)

    def busy(centre, menu=None, **more):
        words = f"{NAMES[0]}, your question", f"{NAMES[1]} reads it aloud, then says how it went."
        table = GeltTable(
            purses=many,
            round=8,
            rounds=8,
            turn=0,
            headline=words[0],
            centre=centre,
            detail=words[1],
        )
        return crowded(replace(table, **more), menu, can_pause=True)

    views = {
        "lighting": turn("Night 3", None, detail="Red starts", lighting=True),
        "lighting-crowded": busy(None, lighting=True),
        "spin": turn("Blue’s turn", top, only("slap", "Slap to spin", 1)),
        "spinning": turn("Blue spins…", replace(top, state="spinning")),
        "landed": turn("Hey: Latke Lore", replace(top, state="landed", face="hey")),
        "die-crowded": busy(top, die, purses=gifts),
        "shakeup-crowded": busy(shaken, shakeup=True, round=4),
        "question": turn(
            "Blue’s question", asked, only("hold", "Hold to reveal", 2), "Answer aloud."
        ),
        "question-hebrew": busy(
            CardFace("tater-tots", HEBREW, 0), only("hold", "Hold to reveal", 1)
        ),
        "question-paged": busy(CardFace("jam-packed", " ".join([LONG, FACT] * 4), 0)),
        "choices": turn(
            "Blue’s question", replace(asked, choices=CHOICES), choose(*CHOICES, seat=1, cursor=2)
        ),
        "choices-crowded": busy(hard, choose(*LONG_CHOICES, seat=0)),
        "answer": turn("Was Blue right?", replace(asked, answer="Dedication", fact=FACT), verdict),
        "answer-crowded": busy(
            replace(hard, answer=LONG_CHOICES[0], picked=3, right=False, fact=FACT)
        ),
        "right": turn(
            "Right! Blue wins a latke",
            replace(asked, answer="Dedication", right=True),
            flights=(Gain("latke", 1, None, 1, NOW - 300 * MS),),
        ),
        "prompt": turn(
            "Pot o’ Gelt!", replace(prompt, reward="Take 2 Treats"), choose("Done", "Skip", seat=2)
        ),
        "prompt-crowded": busy(replace(prompt, text=LONG), everyone()),
        "real-card": turn("Blue’s question", CardFace("jam-packed", "", 0, wanted=True)),
        "pick": turn("Blue picks a Perk", None, picks),
        "swap-crowded": busy(None, replace(everyone(), title="Swap with whom?"), purses=gifts),
        "swapped": turn(
            "Blue and Red swap",
            None,
            flights=(Gain("latke", 1, 0, 1, 0), Gain("treat", 2, 1, 0, 0)),
        ),
    }
    for name, view in views.items():
        yield f"gelt-{name}", view


def _results():
    awards = (
        Award("cultured", "Cultured Award", "Most Jam-Packed cards: 3", (0,)),
        Award("traditionalist", "Traditionalist Award", "Most Spin Class cards: 2", (1, 2)),
        Award("historian", "Historian Award", "Most Latke Lore cards: 4", (1,)),
    )
    shared = tuple(replace(award, seats=tuple(range(8))) for award in awards)
    four = tuple(
        Standing(seat, 24 - 6 * n, n == 0, f"Best {243 + n * 17} ms, typical {380 + n * 22} ms")
        for n, seat in enumerate((1, 0, 3, 2))
    )
    eight = tuple(Standing(n, 105 - n, n < 2, "12 Perks, 24 Treats, 11 bonus") for n in range(8))
    again = choose(
        Option("r", "Rematch", help="Anyone new? Slap a free pad to join."), "Lobby", "Undo"
    )
    awarding = Results("gelt", "And the awards go to…", eight, "points", awards, False, 0)
    quick = (Award("quickest", "Quickest Hand", "243 ms", (1,)),)
    slapped = Results("gremlins", "Blue wins!", four, "cards", quick, True, 0, "Blue leads 1–0")
    final = replace(awarding, final=True, awards=shared, headline=f"{NAMES[0]} and {NAMES[1]} win!")
    sweet = tuple(Standing(n, None, True, "3 goodies, 5 Treats") for n in range(3))
    yield "award", ordinary(awarding)
    yield "award-crowded", crowded(replace(awarding, awards=shared, note=LONG))
    yield "results", ordinary(slapped, again)
    yield (
        "results-treats",
        ordinary(replace(final, headline="Everyone wins!", standings=sweet), again),
    )
    yield "results-crowded", crowded(replace(final, note="Level on points"), again)


def _host():
    beat = Beat("TV delay", "Tap your pad each time that it flashes.", True, 3, 12)
    yield "beat", ordinary(beat)
    yield "beat-crowded", crowded(beat)
    url = "http://192.168.1.23:8765/Zm9vYmFyYmF6cXV4Zm9vYg/"
    done = choose(
        "Done", Option("n", "New code", help="Every phone has to scan again."), "Switch off"
    )
    yield "phone", ordinary(Phone(url, ("Join the same Wi-Fi, then scan the code.",)), done)
    yield "phone-crowded", crowded(Phone(url + "x" * 60, (LONG,)), done)
    hotspot = Hotspot("Party Table 4821", "kmptrxwahn")
    own = Phone("http://10.42.0.1:8765/cXV4YmF6YmFyZm9v/", ON_THE_HOTSPOT, hotspot)
    yield "phone-hotspot", ordinary(own, choose("Done", "Stop hotspot", "New code", "Switch off"))
    yield "phone-offline", ordinary(Phone(None, NO_NETWORK), done)
    card = Card("spin-class", "Which letter of the dreidel takes the whole pot?", "Gimmel")
    tagging = Tagging(
        "Lay this card on the reader", card.deck, card, "Card 12 of 112", 0.11, "Tagged!"
    )
    steps = choose("Skip", "Back one", "Stop")
    yield "tagging", ordinary(tagging, steps)
    yield (
        "tagging-bought",
        ordinary(Tagging("Tag a box", "jam-packed", None, "9 tagged", None), steps),
    )
    yield (
        "tagging-crowded",
        crowded(replace(tagging, card=replace(card, text=LONG), message=FACT), steps),
    )
    states = ("on", "off", "good", "bad")
    rows = tuple(
        Row(f"Pad {n + 1}", f"Bounce {n % 7}.2 ms", states[n % 4], n % 8) for n in range(16)
    )
    tests = choose(
        "Lamps", "Sound", "Learn the seats", "Learn the faces", "Fairness", "Reader", "Back"
    )
    back = only("hold", "Hold to go back")
    yield "service", ordinary(Service("Pads", ("Press each pad.",), rows[:4], "1001", "nun"), back)
    yield "service-crowded", crowded(Service("Pads", (LONG,), rows, "1000"), tests)


SAMPLES = {
    name: view
    for group in (
        _lobbies,
        _pages,
        _lessons,
        gremlins.samples,
        _gelt,
        gelt.samples,
        _results,
        people.samples,
        _host,
    )
    for name, view in group()
}
