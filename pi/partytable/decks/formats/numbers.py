"""A spreadsheet's number as the host saw it in the cell: 8, 25%, 1/2, $3.50 or 25 December.

Babel's patterns are nearly those of spreadsheets, so it does the work.
"""

import re
from datetime import datetime, time
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction

from babel.dates import format_datetime
from babel.numbers import format_decimal
from openpyxl.styles.numbers import is_date_format
from openpyxl.utils.datetime import from_excel

_LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].')
_DATE_CODES = {"am/pm": "a", "dddd": "EEEE", "ddd": "EEE"}


def shown(value: float, style: str, epoch: datetime) -> str:
    style, *others = style[:100].split(";")
    if value < 0 and others and re.search("[#0]", others[0]):  # it shows the sign its own way
        value, style = -value, others[0]
    try:
        return _date(value, style, epoch) if is_date_format(style) else _number(value, style)
    except (ArithmeticError, LookupError, ValueError):
        return _general(value)


def _general(value: float) -> str:
    """Fifteen digits, as spreadsheets show, so that 0.1 + 0.2 is 0.3."""
    text = f"{value:.15g}"
    return f"{Decimal(text):f}" if 1e-10 < abs(value) < 1e21 else text


def _pattern(style: str) -> str:
    """Words stand between apostrophes, and colours and padding are dropped."""
    return _LITERAL.sub(
        lambda x: f"'{x[x.lastindex]}'" if x.lastindex and x[x.lastindex] else "", style
    )


def _number(value: float, style: str) -> str:
    if fraction := re.search(r"\?/(\?+|\d+)", style):
        limit = int(fraction[1]) if fraction[1].isdigit() else 10 ** len(fraction[1]) - 1
        whole, part = divmod(Fraction(abs(value)).limit_denominator(limit), 1)
        return "-" * (value < 0) + " ".join(str(n) for n in (whole, part) if n) or "0"
    if style == "General" or not re.search("(?i)[#0]|general", style) or "E+" in style:
        return _general(value)
    with localcontext(rounding=ROUND_HALF_UP):
        pattern = re.sub("(?i)general", "0.##########", _pattern(style))
        return format_decimal(Decimal(f"{value:.15g}"), pattern, "en").strip()


def _date(value: float, style: str, epoch: datetime) -> str:
    if style.lower().startswith("[h"):
        minutes, seconds = divmod(round(value * 86_400), 60)
        return f"{minutes // 60}:{minutes % 60:02}" + f":{seconds:02}" * ("ss" in style)
    moment = from_excel(value, epoch)
    moment = datetime.combine(epoch, moment) if isinstance(moment, time) else moment
    codes = _LITERAL.sub("", style).lower()
    if {*"ymd"} <= {*codes} and "mmm" not in codes:
        # 01/02/2024 means two different days, depending on who reads it.
        return re.sub(" 00:00$", "", f"{moment:%Y-%m-%d %H:%M:%S}".removesuffix(":00"))

    def code(found: re.Match[str]) -> str:
        word = found[0] if found[0][0] == "'" else found[0].lower()
        is_month = (
            word[0] == "m" and ":" not in found.string[max(0, found.start() - 1) : found.end() + 1]
        )
        is_full_hour = word[0] == "h" and "am/pm" not in codes
        return word.upper() if is_month or is_full_hour else _DATE_CODES.get(word, word)

    pattern = re.sub(r"(?i)'[^']*'|am/pm|y+|m+|d+|h+|s+", code, _pattern(style))
    return format_datetime(moment, pattern, locale="en").strip()
