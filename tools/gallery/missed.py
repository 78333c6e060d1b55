"""Draws views in the pseudo-language, and finds the English that no catalogue could translate."""

import dataclasses
import re

from partytable import plugins
from partytable.show.stage import Stage
from partytable.text import Text, languages

_LATIN = re.compile("[A-Za-z]")
_ADDRESS = re.compile(r"https?://\S+")


def card_words():
    """In every language, since a card comes in that of the guest whose turn it is."""
    packs = plugins.shipped_packs()
    cards = [card for pack in packs for card in pack.cards]
    for code in languages.names():
        cards += [card for pack in packs for card in pack.translated(code).values()]
    return {words for card in cards for words in card.texts if words}


def plain_strings(value):
    """Every string in a view that is no Text."""
    if isinstance(value, Text):
        yield from plain_strings(
            [v for k, v in vars(value).items() if k not in ("message", "many")]
        )
    elif isinstance(value, str):
        yield value
    elif dataclasses.is_dataclass(value):
        yield from plain_strings([getattr(value, f.name) for f in dataclasses.fields(value)])
    elif isinstance(value, dict):
        yield from plain_strings([*value.values()])
    elif isinstance(value, tuple | list):
        for item in value:
            yield from plain_strings(item)


def missed(view, now, own_words, stage=None):
    """The texts of a frame with Latin letters in them, other than in users' own words."""
    stage = stage or Stage(settled=True)
    # A guest whose own language is English gets English on purpose.
    seats = tuple(dataclasses.replace(s, options={**s.options, "language": ""}) for s in view.seats)
    stage.lay_out((640, 360), dataclasses.replace(view, language="pseudo", seats=seats), now)
    own = {*own_words, *view.keys, *(s.name for s in view.seats if not isinstance(s.name, Text))}
    own |= {name for seat in view.seats for name in seat.members if not isinstance(name, Text)}
    own.add(getattr(view.screen, "phones_key", ""))
    for written in stage.canvas.written:
        rest = _ADDRESS.sub("", written.text).replace("\u00a0", " ")
        if rest not in own and _LATIN.search(rest):
            for words in sorted(own & {*plain_strings(written.source)}, key=len, reverse=True):
                rest = rest.replace(stage.canvas.wording(words), "")
            if _LATIN.search(rest):
                yield str(written.source)
