"""The season's standings, and the crowning of its champion."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from partytable.table.menus import confirmation
from partytable.table.room import Room
from partytable.table.saved.leaderboards import USUAL_NIGHTS
from partytable.table.scene import Ask, Choice, FixedScene, choice
from partytable.table.views.cues import Sound
from partytable.table.views.evening import Contender, Ladder
from partytable.text import Joined, Listed, Plural, Text

SHOWN = 8


def season_choice(room: Room) -> Iterator[Choice]:
    season = room.leaderboards.season
    if any(who in room.saved.people.by_id for who in season.points):
        over = season.nights >= USUAL_NIGHTS
        help = Text("Time to crown the champion?") if over else Text("The standings of all nights.")
        yield choice("season", Text("Season"), lambda: room.scenes.push(Standings(room)), help=help)


def _contenders(room: Room) -> tuple[Contender, ...]:
    season, people = room.leaderboards.season, room.saved.people.by_id
    return tuple(
        Contender(
            people[who].name,
            people[who].picture,
            place,
            season.points[who],
            (Plural("{n} win", "{n} wins", season.wins.get(who, 0)),),
        )
        for who, place in islice(season.places(people).items(), SHOWN)
    )


def _length(room: Room) -> Text:
    season = room.leaderboards.season
    nights = Plural("{n} night", "{n} nights", season.nights)
    return Joined(" · ", (nights, Plural("{n} game", "{n} games", season.games)))


class Standings(FixedScene):
    def __init__(self, room: Room) -> None:
        ladder = Ladder(Text("The season so far"), _length(room), _contenders(room))
        scoring = Text("A point for each game, and one for each guest you beat.")
        back = choice("back", Text("Back"), room.scenes.pop, help=scoring)
        super().__init__(room, ladder, Ask("", (back, crown_choice(room, "crown"))))


def crown_choice(room: Room, key: str) -> Choice:
    label, warning = Text("Crown the champion"), Text("The next game starts a new season.")
    sure = confirmation(room, Text("End the season?"), label, partial(_crown, room), warning)
    return sure.choice(key, label, help=warning)


def _crown(room: Room) -> None:
    """Ends the season. Its champion takes the place of the standings, if those are up."""
    room.scenes.close(Standings)
    if contenders := _contenders(room):  # a phone may have deleted them all
        champions = [each.name for each in contenders if each.place == 1]
        title = Text("{name} is the champion!", name=champions[0])
        if len(champions) > 1:
            title = Text("{names} share the title!", names=Listed(champions))
        ladder = Ladder(title, _length(room), contenders, final=True)
        go_on = Ask("", (choice("back", Text("Hold to go on"), room.scenes.pop),), "hold")
        room.cue(Sound.VICTORY)
        room.scenes.push(FixedScene(room, ladder, go_on))
    room.leaderboards.end_season()
