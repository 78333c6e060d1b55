"""What a string is made of: safe characters and their directions."""

import re
import unicodedata

from partytable.text.letters import LRM, RLM, clusters, directions

# Joiners shape Persian and build emoji; tags spell the flags of Scotland, Wales and England.
_JOINERS = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")
_MOST_IN_A_CLUSTER = 12
_BRACKETS = {"(": ")", "[": "]", "{": "}"}


def clean(text: str) -> str:
    """Drops what cannot be seen, some of which SDL and the bidi algorithm refuse."""
    text = unicodedata.normalize("NFC", text)
    if not text.isprintable():
        text = "".join(map(_visible, "\n".join(text.splitlines())))
    lines = (" ".join(filter(None, map(_word, line.split(" ")))) for line in text.split("\n"))
    return "\n".join(line for line in lines if line)


def _visible(character: str) -> str:
    if character in ("\n", "\u00a0", LRM, RLM) or _JOINERS.match(character):
        return character
    if character.isspace():
        return " "
    return "" if unicodedata.category(character) in ("Cc", "Cf", "Cs") else character


def _word(word: str) -> str:
    """A mark needs a letter to sit on, and a tower of marks would reach the line above."""
    if word.isascii():
        return word
    return "".join(c[:_MOST_IN_A_CLUSTER] for c in clusters(word) if not attaches(c[0]))


def attaches(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Me") or bool(_JOINERS.match(character))


def is_emoji(cluster: str) -> bool:
    code = ord(cluster[0])
    return (
        0x1F000 <= code <= 0x1FAFF
        or 0x2600 <= code <= 0x27BF
        or 0x2B00 <= code <= 0x2BFF
        or 0x231A <= code <= 0x23FA
        or "\ufe0f" in cluster
    )


def reads_right_to_left(text: str, quoted: bool) -> bool:
    """A guest's own words go the way they start. A sentence of both directions is English, even
    when it starts with a Hebrew name, unless its Wording has marked it otherwise."""
    if text.isascii() or not (ways := directions(text)):
        return False
    return ways[0] and (quoted or all(ways) or RLM in text)


def levels(line: str, right_to_left: bool) -> list[int]:
    """Each character's level in the Unicode bidi algorithm: odd ones run right to left."""
    if not right_to_left and (line.isascii() or not any(directions(line))):
        return [0] * len(line)
    from bidi import algorithm

    # get_display would give only a reversed string, which can no longer be shaped.
    base = int(right_to_left)
    kinds = ["NSM" if attaches(c) else unicodedata.bidirectional(c) or "ON" for c in line]
    state = algorithm.get_empty_storage()
    state.update(base_level=base, base_dir="LR"[base])
    state["chars"] = [
        {"ch": c, "level": base, "type": kind, "orig": kind}
        for c, kind in zip(line, kinds, strict=True)
    ]
    algorithm.explicit_embed_and_overrides(state, False)
    algorithm.resolve_weak_types(state, False)
    paired = _pair_brackets(line, [c["type"] for c in state["chars"]], "LR"[base])
    for character, kind in zip(state["chars"], paired, strict=True):
        character["type"] = kind
    algorithm.resolve_neutral_types(state, False)
    algorithm.resolve_implicit_levels(state, False)
    return [character["level"] for character in state["chars"]]


def _pair_brackets(line: str, kinds: list[str], base: str) -> list[str]:
    """Rule N0, which python-bidi's steps lack: both brackets of a pair face the same way."""

    def strong(some: list[str]) -> list[str]:
        return ["L" if kind == "L" else "R" for kind in some if kind in ("L", "R", "EN", "AN")]

    opened: list[int] = []
    for end, character in enumerate(line):
        if character in _BRACKETS:
            opened.append(end)
        elif opened and character == _BRACKETS[line[opened[-1]]]:
            start = opened.pop()
            if inside := strong(kinds[start:end]):
                before = [base, *strong(kinds[:start])][-1]
                kinds[start] = kinds[end] = base if base in inside else before
    return kinds
