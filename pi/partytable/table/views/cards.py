"""A trivia card or a prompt, as the screen shows it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class OwnWords:
    """A card in the language of the guest who is asked, or else of the judge."""

    language: str
    text: str
    choices: tuple[str, ...] = ()
    answer: str = ""
    fact: str = ""


@dataclass(frozen=True)
class CardFace:
    deck: str
    text: str
    """Empty while a real card is wanted, or where its text is unknown: show the category."""
    since: int
    wanted: bool = False
    """The table waits for a card of this deck on the reader."""
    choices: tuple[str, ...] = ()
    """While the player chooses, ``View.menu`` holds the same options: draw them once."""
    picked: int | None = None
    answer: str | None = None
    """Set once revealed."""
    fact: str = ""
    right: bool | None = None
    reward: str = ""
    """What a prompt pays, in words."""
    pictures: tuple[str, ...] = ()
    """A drawing for each choice, on a card that is answered by picture."""
    language: str = ""
    """Its code, where it is known."""
    own: OwnWords | None = None
    picture: str = ""
    """The id of a picture that is part of the question."""
    sound: str = ""
    """Likewise, of a sound."""
    interrupted: bool = False
    """Somebody has buzzed, so the sound has stopped."""
