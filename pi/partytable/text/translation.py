"""A language, as a gettext catalogue gives it. What the catalogue lacks stays English."""

import gettext
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from importlib.resources.abc import Traversable
from string import Formatter

from babel import Locale, UnknownLocaleError
from babel.lists import format_list
from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import PoFileError, read_po
from babel.numbers import get_decimal_symbol

from partytable.text.letters import directions, unmarked
from partytable.text.values import Wording

_SPANISH_I = re.compile("(?i)h?[ií](?![ae])")


class BadCatalogue(Exception):
    """Its message reads ``FILE:LINE: cause``."""


def read(file: Traversable) -> Catalog:
    line = 1
    try:
        locale = Locale.parse(file.name.removesuffix(".po"))
        source = io.StringIO(file.read_text("utf-8-sig"))
        with redirect_stdout(io.StringIO()):
            catalogue = read_po(source, locale, ignore_obsolete=True, abort_invalid=True)
        catalogue.locale = locale
        gettext.c2py(catalogue.plural_expr)(1)
        return catalogue
    except PoFileError as error:
        line, cause = error.lineno + 1, "this line is no part of a gettext catalogue"
    except UnicodeError:
        cause = "it is not in UTF-8"
    except UnknownLocaleError:
        cause = "its name is no language code, such as fr.po or pt_BR.po"
    except (OSError, ValueError, LookupError, ArithmeticError) as error:
        cause = f"it cannot be read ({error})"
    raise BadCatalogue(f"{file}:{line}: {cause}.")


def forms(words: str | Sequence[str] | None) -> tuple[str, ...]:
    """Babel has a string for a plain message, and a sequence for one with a plural."""
    return (words,) if isinstance(words, str) else tuple(words or ())


def faults(message: Message) -> Iterator[str]:
    """Why a translation cannot be used."""
    if message.fuzzy:
        yield "fuzzy"
    if not all(forms(message.string) or [""]):
        yield "not translated"
        return
    given = {field for english in forms(message.id) for field in _fields(english)}
    # "One card" and Hebrew's dual need no number.
    optional = {field for field in given if field[0] == "n" and message.pluralizable}
    for form in forms(message.string):
        try:
            used = _fields(form)
        except ValueError:
            yield "its braces do not pair"
            return
        yield from (f"{{{name}}} is not as in English" for name, *_ in sorted(used - given))
        yield from (f"{{{name}}} is left out" for name, *_ in sorted(given - optional - used))


def _fields(pattern: str) -> set[tuple[str, str, str]]:
    parsed = Formatter().parse(pattern)
    return {(name, spec or "", kind or "") for _, name, spec, kind in parsed if name is not None}


def _with_every_form(message: Message, count: int) -> Message:
    """A game may give only a singular and a plural, where the table's Hebrew also has a dual."""
    given = [form for form in forms(message.string) if form]
    if len(given) == 2:
        message.string = (given[0], *[given[1]] * (count - 1))
    return message


class Translation(Wording):
    def __init__(self, catalogue: Catalog, added: Sequence[Message] = ()) -> None:
        self._locale = Locale.parse(catalogue.locale)
        self._form = gettext.c2py(catalogue.plural_expr)
        self.code = str(self._locale)
        self.right_to_left = self._locale.text_direction == "rtl"
        self.decimal_mark = get_decimal_symbol(self._locale)
        completed = (_with_every_form(message, catalogue.num_plurals) for message in added)
        self._messages = {
            (message.context, forms(message.id)[0]): forms(message.string)
            for message in (*completed, *catalogue)
            if message.id and not any(faults(message))
        }

    def message(self, message: str, context: str | None) -> str:
        known = self._messages.get((context, message), (message,))
        return known[self._form(1) % len(known)]  # The same words may have a plural elsewhere.

    def plural(self, one: str, many: str, count: int) -> str:
        known, form = self._messages.get((None, one), ()), self._form(abs(count))
        return known[form] if form < len(known) else super().plural(one, many, count)

    def listed(self, items: Sequence[str]) -> str:
        words = format_list(items, locale=self._locale)
        if len(items) < 2 or not words.endswith(last := items[-1]):
            return words
        # Two rules of spelling, which Unicode's patterns leave to the program.
        before, start = words.removesuffix(last), unmarked(last)
        if self._locale.language == "he" and directions(start[:1]) != [True]:
            before += "־"
        elif self._locale.language == "es" and _SPANISH_I.match(start):
            before = before.removesuffix("y ") + "e "
        return before + last

    def alphabet(self) -> str:
        used = Counter("".join(words[0] for words in self._messages.values()))
        common = {letter for letter, _ in used.most_common(80) if letter.isalpha()}
        return "".join(sorted(common | {*super().alphabet()}))

    def for_page(self) -> dict[str, object]:
        messages = {key: words for (context, key), words in self._messages.items() if not context}
        plurals = [self._form(count) for count in range(200)]
        return super().for_page() | {"messages": messages, "plurals": plurals}
