"""An evening with a card reader."""

from partytable.decks.card import Tag
from partytable.signals.events import ReaderState, Scan
from partytable.table.saved.snapshot import Snapshot
from tests.table.evening import Evening, shipped

PHONE = "08A1B2C3"


def sticker(number):
    return f"0419EE{number:08X}"


def tag_of(card):
    return Tag("04" + card.id[:12].upper(), card.deck, card.id)


def remembering(*tags, packs=()):
    return Snapshot(packs=(shipped(), *packs), tags={tag.uid: tag for tag in tags})


class WithReader(Evening):
    def __init__(self, *args, **settings):
        super().__init__(*args, **settings)
        self.reader_is("ready")

    def reader_is(self, state):
        self.send(ReaderState(self.now, state))

    def scan(self, *uids):
        for uid in uids:
            self.send(Scan(self.now, uid))
