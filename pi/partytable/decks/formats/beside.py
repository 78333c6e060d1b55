"""An answer that stands in its question's line."""

import re

from partytable.decks.formats.lines import Line

DASH = re.compile(r" (?:[-–—=]|[-=]+>) ")
POINTS = re.compile(r"(?i) ?[(\[](\d+) ?(?:points?|pts?|marks?)\.?[)\]]")
_BESIDE = re.compile(
    r"(?s)(.*\?[\"”)]?)(?: \.{3,}| /)?(?:(?:[\s,;:=>|–—]|(?<! )-|-(?!\d))+|(?=\w))(.+)"
    r"|(.+?)\s(?:[-–—=/]|[-=>]+>|\.{3,})\s(.+)|(.+) ([(\[].+[)\]])|([^?]+\w\w[.:]) ([^.]+\.?)"
)


def split(line: Line, dash: str) -> tuple[str, str, bool] | None:
    """Into a question and what may be its answer, and whether that may as well be more of it."""
    if end := line.styled_end():
        before = line.text.removesuffix(end).rstrip()
        is_set_off = before[-1:] in "?.:-–—=" or "hidden" in line.look(end)
        return before.rstrip(" -–—:="), re.sub(r"^[-–—:] ", "", end), not is_set_off
    text = POINTS.sub("", line.text).strip()
    cut = text.find(dash, text.find("?") + 1) if dash else 0
    if cut > 0 and ("?" in text[:cut] or text.count(dash) == 1):
        return text[:cut], text[cut + len(dash) :].strip(), False
    if not (found := _BESIDE.fullmatch(text) if len(text) < 1000 else None):
        return None
    question, end = filter(None, found.groups())
    if max(map(end.count, ";|\t")) > 1 or end.count(",") > max(2, end.count(", ")):
        return None  # the further cells of a row
    if end.count("(") > end.count(")") or end == "?":
        return None  # it goes on in the next line, or is a blank to fill in
    is_sentence = end.count(" ") > 1 and end[-1] in ".)" and text == f"{question} {end}"
    return question, end, is_sentence or (text.startswith(f"{question},") and "," in end)


def unbracketed(answer: str) -> str:
    return answer[1:-1] if answer[0] + answer[-1] in ("()", "[]") else answer
