"""Helpers for plain strings, which are not translated."""

from collections.abc import Iterable


def listed(names: Iterable[str]) -> str:
    *others, last = list(names) or ["nobody"]
    return f"{', '.join(others)} and {last}" if others else last


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def one_line(text: str) -> str:
    """Without line ends, control characters or doubled spaces."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())
