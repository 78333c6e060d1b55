"""The voice, the music and the effects each have a share of the table's volume."""

from partytable.table.settings import ON_OFF, VOLUME, Setting
from partytable.table.views.view import View
from partytable.text import Text

_SHARES = {0: ON_OFF[False], **VOLUME.choices}
VOICE = Setting(
    "voice_volume", Text("Voice"), 100, _SHARES, Text("With the voice off, a player reads aloud.")
)
MUSIC = Setting(
    "music_volume", Text("Music"), 70, _SHARES, Text("It dips whenever the announcer speaks.")
)
EFFECTS = Setting(
    "effects_volume", Text("Effects"), 100, _SHARES, Text("The sounds of pads, cards and prizes.")
)
BALANCE = (VOICE, MUSIC, EFFECTS)


def volume(view: View, share: Setting[int]) -> float:
    """From 0 to 1."""
    return view.volume * share.checked(view.settings.get(share.name)) / 100
