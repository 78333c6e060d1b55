"""English numbers, sums, prices and units, rewritten where espeak-ng would misread them.

espeak-ng also reads for Piper. It says plain numbers well, so those stay as digits.
"""

import re
from collections.abc import Callable

_NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?"
_DECADES = (
    *("hundreds", "tens", "twenties", "thirties", "forties"),
    *("fifties", "sixties", "seventies", "eighties", "nineties"),
)
_ORDINALS = (
    *("", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"),
    *("tenth", "eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth"),
    *("seventeenth", "eighteenth", "nineteenth", "twentieth"),
    *("twenty-first", "twenty-second", "twenty-third"),
)
_CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro", "₪": "shekel", "₹": "rupee", "¥": "yen"}
_MAGNITUDES = {"k": "thousand", "m": "million", "b": "billion", "t": "trillion"}
_PRICE = re.compile(
    rf"(?:US)?([{''.join(_CURRENCIES)}]) ?({_NUMBER})"
    r"(?: (thousand|[mb]illion|trillion)\b|([kKmMB]|bn)\b)?"
)
_UNITS = {
    "ms": "millisecond",
    "µs": "microsecond",
    "mm": "millimetre",
    "cm": "centimetre",
    "m": "metre",
    "km": "kilometre",
    "km/h": "kilometre per hour",
    "mph": "mile per hour",
    "ft": "foot",
    "mg": "milligram",
    "g": "gram",
    "kg": "kilogram",
    "oz": "ounce",
    "lb": "pound",
    "lbs": "pound",
    "ml": "millilitre",
    "°C": "degree Celsius",
    "°F": "degree Fahrenheit",
    "₪": "shekel",
}
_MEASURE = re.compile(rf"\b({_NUMBER}) ?({'|'.join(_UNITS)})(?![\w/])")
_SINGULARS = {"feet": "foot", "yen": "yen", "pence": "penny", "halves": "half"}
_PLURALS = {one: many for many, one in _SINGULARS.items()}
_SUM = re.compile(r"\d ?[+×÷=^]|(?:\bis|'s|Calculate|Solve|out) [(\d][\d ().,/–-]*[?.]$")
"""In such a sentence, 7-3 is no score or range."""
_SYMBOLS: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"(?<=\w)²": " squared",
    r"(?<=\w)³": " cubed",
    r" ?\^ ?": " to the power of ",
    r" ?< ?": " is less than ",
    r" ?> ?": " is greater than ",
    r"√ ?": "the square root of ",
    r"(?<=\d) ?x ?(?=\d)": " × ",
    r"(?<=[\d)]) / (?=[\d(])": " ÷ ",
    r"(?:#|\bNo\. ?)(?=\d)": "number ",
    r"\b(1\d{3}|20\d\d) ?[-–] ?(?=\d{4}\b|\d\d\b(?!-))": r"\1 to ",
    r"\b(9/11|24/7)\b": lambda found: found[0].replace("/", " "),
    r"\bWW ?(?=(?:II?|[12])\b)": "World War ",
}

_ROMAN = re.compile(
    r"(?:([\w']+) |(?<![\w-]))(?=[IVXL])((?:XL|L?X{0,3})(?:IX|IV|V?I{0,3}))\b(?<=[IVXL])"
)
_ROMAN_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50}
_RULERS = re.compile(
    "Alexander|Alfonso|Amenhotep|Antiochus|Benedict|Boniface|Carlos|Catherine|Charles|Christian"
    "|Clement|Cleopatra|Constantine|Cyrus|Darius|David|Edward|Elizabeth|Felipe|Ferdinand|Francis"
    "|Frederick|George|Gregory|Gustav|Harold|Henry|Innocent|Isabella|Ivan|James|John|Joseph|Julius"
    "|Justinian|Leo|Leopold|Louis|Ludwig|Mary|Mehmed|Napoleon|Nebuchadnezzar|Nicholas|Otto|Paul"
    "|Peter|Philip|Pius|Ptolemy|Ramesses|Ramses|Richard|Seleucus|Thutmose|Urban|Wilhelm|William"
    "|Xerxes"
)
_ROYAL_TITLE = re.compile(r"\b(?:King|Queen|Pope|Emperor|Empress|Tsar|Czar|Sultan|Pharaoh) $")
_SERIES = re.compile(
    "(?i)War|Part|Act|Scene|Episode|Chapter|Book|Volume|Bowl|Type|Phase|Rocky|Fantasy"
)
_NO_NAME = re.compile("Is|Was|Does|What's|The|An?|In|Convert|Write|[^A-Z].*|")
_AFTER_THE_PRONOUN = re.compile(r"'[mdvl]| (?:am|have|will|would|can|do|think|know|like|love)\b")


def spelt_out(text: str, word_before: str = "") -> str:
    """``word_before`` is for a text that carries on a sentence: "Antiochus", then " IV"."""
    for pattern, words in _SYMBOLS.items():
        text = re.sub(pattern, words, text)
    minus, slash = (" − ", " ÷ ") if _SUM.search(text) else (" to ", " over ")
    text = re.sub(r"(?<![\d/])([1-9])/(10|[2-9])(?![\d/])", _fraction, text)
    text = re.sub(r"(?<![\d-])(\d+)[-–](?=\d+(?![\d-]))", rf"\1{minus}", text)
    text = re.sub(r"(?<=[\d)]) [-–] (?=[\d(])", minus, text)
    text = re.sub(r"(?<![\d/])(\d+)/(?=\d+(?![\d/]))", rf"\1{slash}", text)
    year = r"(?<![\d.,$£€₪₹¥])(1[1-9]|20(?=[1-9]))(\d\d)(s?)\b(?![.,]\d)"
    text = re.sub(year, _year, text)
    text = _PRICE.sub(_price, text)
    text = _MEASURE.sub(lambda found: _counted(found[1], _UNITS[found[2]]), text)
    return _ROMAN.sub(lambda found: _roman(found, word_before), text)


def _counted(number: str, unit: str) -> str:
    noun, space, rest = unit.partition(" ")
    return f"{number} {noun if number == '1' else _PLURALS.get(noun, noun + 's')}{space}{rest}"


def _price(found: re.Match[str]) -> str:
    sign, amount, magnitude = found[1], found[2], found[3] or found[4]
    if magnitude:
        magnitude = found[3] or _MAGNITUDES[magnitude[0].lower()]
        return _counted(f"{amount} {magnitude}", _CURRENCIES[sign])
    whole, _, cents = amount.partition(".")
    if len(cents) != 2:
        return _counted(amount, _CURRENCIES[sign])
    if whole == "0":
        return _counted(str(int(cents)), "penny" if sign == "£" else "cent")
    return _counted(whole, _CURRENCIES[sign]) + (f" {int(cents)}" if int(cents) else "")


def _fraction(found: re.Match[str]) -> str:
    above, below = found.groups()
    if int(above) >= int(below):
        return found[0]
    return _counted(above, {"2": "half", "4": "quarter"}.get(below, _ORDINALS[int(below)]))


def _year(found: re.Match[str]) -> str:
    century, year, plural = found.groups()
    if plural:
        return f"{century} {_DECADES[int(year[0])]}"
    if year == "00":
        return f"{century} hundred"
    return f"{century} oh {year[1]}" if year[0] == "0" else f"{century} {year}"


def _roman(found: re.Match[str], word_before: str) -> str:
    """A ruler is "the eighth", a sequel "2". A lone numeral is spelt: a card may ask its value."""
    text, letters = found.string, found[2]
    word = found[1] or (word_before if found.start() <= 1 else "")
    lead = found[0].removesuffix(letters)
    values = [_ROMAN_VALUES[letter] for letter in letters]
    number = sum(-a if a < b else a for a, b in zip(values, [*values[1:], 0], strict=True))
    if letters == "I" and (word.islower() or _AFTER_THE_PRONOUN.match(text, found.end())):
        return found[0]
    ruler = _RULERS.fullmatch(word) or _ROYAL_TITLE.search(text, 0, found.start())
    if ruler and number < len(_ORDINALS):
        return f"{lead}the {_ORDINALS[number]}"
    titled = len(letters) > 1 and "L" not in letters and not _NO_NAME.fullmatch(word)
    if _SERIES.fullmatch(word) or (titled and "numeral" not in text.lower()):
        return f"{lead}{number}"
    return lead + "-".join(letters)
