"""Gelt Galore's party rules, picture cards, second languages and absent guests."""

from dataclasses import replace

from partytable.decks.card import DECK_NAMES
from partytable.games.gelt import lessons
from partytable.games.gelt.views import GeltTable, Purse
from partytable.kit.views import Ballot, Buzzing, Clapping, Dreidel, Voting
from partytable.signals.events import MS, SECOND
from partytable.table.views.cards import CardFace, OwnWords
from partytable.table.views.evening import HowTo
from partytable.table.views.view import FACE_NAMES, Option
from tests.show.samples.props import CHOICES, FACT, NOW, choose, crowded, only, ordinary

PERKS = (("latke", 3), ("olive-feta", 2), ("sufganiyah", 1))
WON = (("latke-lore", 2), ("spin-class", 1), ("jam-packed", 1))
PURSES = tuple(Purse(n, 1 + n, PERKS[n % 4 :], WON[n % 4 :], score=18 - n) for n in range(8))
ASKED = CardFace("latke-lore", "What does the word Hanukkah mean?", 0, choices=CHOICES)
PICTURES = CardFace(
    "tater-tots",
    "Which one do we spin?",
    0,
    choices=("A latke", "A dreidel", "A doughnut"),
    pictures=("latke", "dreidel-gimmel", "sufganiyah"),
)
HEBREW = OwnWords("he", "מה פירוש המילה חנוכה?", ("חנוכת הבית", "אור", "נס", "ניצחון"))


def _turn(players, headline, centre=None, menu=None, **more):
    table = GeltTable(
        purses=PURSES[:players], round=2, rounds=4, turn=0, headline=headline, centre=centre
    )
    seated = ordinary if players == 4 else crowded
    return seated(replace(table, **more), menu, can_pause=True, notices=())


def _together(players):
    seats, began = tuple(range(players)), NOW - 1500 * MS
    doubts = Buzzing(seats[1:], began, 4 * SECOND)
    picked, slap = replace(ASKED, picked=2), only("slap", "Slap to doubt")
    terms = "Stake 1 Treat to win 2"
    yield (
        "doubt",
        _turn(players, "Does anyone doubt Red?", picked, slap, crowd=doubts, detail=terms),
    )
    rest = choose(*CHOICES[:2], CHOICES[3], seat=2, cursor=2)
    yield "doubter", _turn(players, "Green doubts it!", picked, rest, about=2, doubter=2)
    claps = Clapping(seats[1:], began, 4 * SECOND, seats[1:], 0.72)
    drum = only("slap", "Drum on your pads!")
    yield "applause", _turn(players, "A round of applause!", None, drum, crowd=claps)
    ballots = tuple(
        Ballot(n, n * n % 3, n % 2 == 0, NOW - 400 * MS if n == 1 else None) for n in seats
    )
    vote, tap = Voting(seats, 0, 25 * SECOND, ballots), only("hold", "Tap to move, hold to vote")
    yield "vote", _turn(players, "Vote for the winner!", None, tap, crowd=vote)
    menu = choose(*PICTURES.choices, seat=0, cursor=1)
    yield "pictures", _turn(players, "Red, pick your answer", PICTURES, menu)
    # No test sets a source for these, so the sign of a lost picture stands in.
    photo = CardFace("jam-packed", "Where was this taken?", 0, picture=f"{0:032}.jpg")
    tune = replace(ASKED, sound=f"{0:032}.mp3")
    yield "photo-question", _turn(players, "Red, answer aloud", photo)
    yield "sound", _turn(players, "Red, pick your answer", tune, choose(*CHOICES, seat=0))
    mixed = replace(tune, picture=photo.picture)
    yield "photo-choices", _turn(players, "Red, pick your answer", mixed, choose(*CHOICES, seat=0))
    missed = replace(mixed, answer=CHOICES[0], picked=1, right=False, fact=FACT)
    yield "photo-answer", _turn(players, "Not this time, Red", missed)
    own, menu = replace(ASKED, own=HEBREW), choose(*CHOICES, seat=0)
    yield "own-language", _turn(players, "Red, pick your answer", own, menu)
    told = replace(HEBREW, answer=HEBREW.choices[0], fact="המכבים חנכו מחדש את בית המקדש. " * 3)
    both = replace(ASKED, answer=CHOICES[0], picked=1, right=False, fact=FACT, own=told)
    yield "own-answer", _turn(players, "Not this time, Red", both)
    top = Dreidel("waiting", 0, legend=tuple(zip(FACE_NAMES, DECK_NAMES.values(), strict=False)))
    spin = only("slap", "Slap to spin")
    yield "recap", _turn(players, "Red, your spin!", top, spin, recap=replace(both, own=None))
    yield "own-recap", _turn(players, "Red, your spin!", top, spin, recap=both)
    long = replace(ASKED, answer=CHOICES[0], picked=0, right=True, fact=" ".join([FACT] * 3))
    yield "long-fact", _turn(players, "Right! Red draws a Perk: Latke", long)
    absent = (replace(PURSES[2], absent="away"), Purse(3, 0, absent="arriving"))
    purses = (*PURSES[:2], *absent, *PURSES[4:players])
    seen = replace(PICTURES, answer="A dreidel", picked=1, right=True)
    yield "absent", _turn(players, "Right! Red draws a Perk: Latke", seen, purses=purses)
    both = (Option("r", "Red", seat=0), Option("s", "Green", seat=2))
    menu = choose(*both, Option("w", "Neither", icon="wrong"), seat=1)
    told = replace(ASKED, choices=(), answer=CHOICES[0], fact=FACT)
    yield "who-was-right", _turn(players, "Blue, who was right?", told, menu, about=1)


def samples():
    for players, ending in ((4, ""), (8, "-crowded")):
        for name, view in _together(players):
            yield f"gelt-{name}{ending}", view
    variants = (
        texts[v] for texts in (lessons.ANSWER, lessons.ENDING) for v in ("treats", "presents")
    )
    for lesson in (lessons.DOUBT, lessons.APPLAUSE, lessons.NIGHTS[4], *variants):
        screen = HowTo("gelt", lesson.topic, lesson.title, lesson.text, 3, 7, 0)
        yield f"how-to-gelt-{lesson.topic}", ordinary(screen)
