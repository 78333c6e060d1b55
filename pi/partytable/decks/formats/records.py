"""JSON, YAML and TOML to a table: a row for each question at any depth, titled by its keys."""

import base64
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice, zip_longest
from typing import Any
from urllib.parse import unquote_plus

from partytable.decks.formats import limits, trees
from partytable.decks.formats import rows as r
from partytable.decks.formats.rows import Cell, Doubt, Grid, Note, Record, asks, most
from partytable.decks.formats.titles import deck_named, is_weak, label_of, role_of
from partytable.text import Text

_JSON = re.compile(
    r"""(?m)^[ \t]*+(?:(?:export |const |var |let )*[\w.]+ ?= ?)?(?=[\[{])"""
    r"""(?=(?:\[\s*+){0,40}+(?:\{\s*+(?:["'}]|\w+:)|(?<=[\[\s])["\[]|\]\s*+\Z))"""
)
_TOML = re.compile(r"(?m)^\[\[?[\w.\"-]+\]\]?\s*\n(?:#.*\n)*[\w.\"-]+ ?= ?\S|\A[\w.-]{4000}")
_YAML = re.compile(r"(?:\s*(?:#.*|---)\n)*+\s*(?:-\s+(?:- |\[|!\w+\n)|(?:-\s+)?[^\n:]{1,200}:\s)")
_YAML_QUESTION = re.compile(r"(?m)^(?: *- +| +)[\"']?(?:question|q|text)[\"']?: |: &")
_WORDING = ("text", "en", "title", "content", "html", "label", "body", "name", "value")
_LABELS = ("id", "key", "letter", "label", "value")
_LISTS = ("choices", "choice", "answer", "wrong", "wrongs")
_TRUTHS = dict.fromkeys(("true", "1", "100", "yes"), True) | dict.fromkeys(
    ("false", "0", "no"), False
)
_TRIVIA_DB_CODES = {
    "1": Text("Open Trivia DB said that it has too few questions for that request"),
    "2": Text("Open Trivia DB said that the request was not valid"),
    "3": Text("Open Trivia DB said that the token was not found"),
    "4": Text("Open Trivia DB said that the token has used up its questions"),
    "5": Text("Open Trivia DB said that it was asked too often"),
}
Fields = Mapping[str, Any]
Items = dict[str, Cell]
"""Choices or answers, each by what an answer may call it."""


def table(text: str) -> Grid | None:
    """None if the text is none of these formats."""
    top = text.lstrip()[:4000]
    start, is_toml = (
        _JSON.search(top),
        _TOML.search(top) or re.search(r'(?m)^(?:[\w.-]+|".*") ?= ?\[', top),
    )
    if is_toml:
        try:
            return _table([trees.from_toml(text)])
        except Doubt:  # a quiz about programs can have such lines too
            if _TOML.search(top) and not asks(top[: is_toml.start()]):
                raise
    if start and not asks(top[: start.start()]) and top.count("\n", 0, start.start()) < 6:
        return _table(_json_or_script(text, len(text) - len(text.lstrip()) + start.end()))
    if _YAML.match(top) and ("\n " in top or "\n- " in top):
        try:
            return _table(trees.from_yaml(text))
        except Doubt:
            if _YAML_QUESTION.search(text):
                raise
    return None


def _json_or_script(text: str, start: int) -> list[Any]:
    """A list in a program's source, with its bare keys and last commas, is valid YAML."""
    text = "\n" * text.count("\n", 0, start) + text[start:]
    try:
        return list(trees.from_json(text))
    except Doubt:
        with suppress(Doubt):
            if len(text) < 1 << 20:
                return trees.from_yaml(text.rstrip().rstrip(";").replace("\t", " "))
        raise


def _table(documents: Sequence[Any]) -> Grid:
    for walk in (_Walk(any_keys=False), _Walk(any_keys=True)):
        each = (_decoded(walk.records(root, "", 1, 0)) for root in documents)
        if (found := r.tabulate(chain.from_iterable(each))).rows:
            found.source, found.notes = "program", walk.notes
            return found
    code = next((root.get("response_code") for root in documents if isinstance(root, dict)), "")
    why = _TRIVIA_DB_CODES.get(str(code), Text("nothing in it has a question and an answer"))
    raise Doubt(Text("no questions in this file: {why}", why=why))


def _is_row(value: Any) -> bool:
    return isinstance(value, list) and len(value) > 1 and isinstance(value[0], str)


def _holds_questions(value: Any, depth: int = 0) -> bool:
    """Choices, too, can be objects with a text, but they neither ask nor have an answer."""
    if isinstance(value, list) and depth < 4:
        asking = _is_row(value) and asks(value[0])
        return asking or any(_holds_questions(item, depth + 1) for item in value[:3])
    if not isinstance(value, dict) or depth > 3 or isinstance(value.get("en"), str):
        return False  # the last is one text, in several languages
    fields = dict(islice(value.items(), limits.COLUMNS))
    roles = {role_of(key) for key, item in fields.items() if not isinstance(item, bool)}
    asking = any(isinstance(item, str) and item.endswith("?") for item in fields.values())
    if len(fields) > 1 and (asking or ("question" in roles and roles & {*_LISTS})):
        return True
    return any(_holds_questions(item, depth + 1) for item in list(fields.values())[:8])


def _groups(fields: Fields) -> set[str]:
    """The keys under which further questions lie."""
    roles = {key: role_of(key) for key, item in fields.items() if isinstance(item, list | dict)}
    return {
        key
        for key, role in roles.items()
        if role not in _LISTS and _holds_questions(fields[key])
        if role != "question" or (isinstance(fields[key], list) and not _is_row(fields[key]))
    }


class _Walk:
    """Finds the questions, and the names of the groups that they lie in."""

    def __init__(self, any_keys: bool) -> None:
        self.notes: list[Note] = []
        self._any_keys = any_keys
        """Whether each object with two texts counts as a question."""
        self._titles: dict[str, str] = {}
        """The file's first key for the question and the answer, as pasted lists may differ."""
        self._keys: set[str] | None = None
        """Those of the last question."""

    def records(self, value: Any, heading: str, line: int, depth: int) -> Iterator[Record]:
        line = getattr(value, "line", line)
        if depth > trees.DEEPEST:
            raise Doubt(trees.TOO_DEEP, line)
        if depth and _is_row(value):
            cells = [c for part in value for c in (part if isinstance(part, list) else [part])]
            yield Record(line, [("", _wording(cell)) for cell in cells[: limits.COLUMNS]], heading)
        elif isinstance(value, dict):
            yield from self._from_object(value, heading, line, depth)
        elif isinstance(value, list):
            is_quiz = _holds_questions(value)
            for item in value:
                yield from self._among(is_quiz, item, heading, line, depth + 1)

    def _among(
        self, is_quiz: bool, item: Any, heading: str, line: int, depth: int
    ) -> Iterator[Record]:
        """What stands among questions and gives none is named."""
        inside = self.records(item, heading, line, depth)
        if first := next(inside, None):
            yield from chain([first], inside)
        elif is_quiz:
            self.notes.append(r.left_out(getattr(item, "line", line), str(item)))

    def _from_object(self, fields: Fields, heading: str, line: int, depth: int) -> Iterator[Record]:
        roles = {
            role_of(k): item for k, item in islice(fields.items(), limits.COLUMNS) if not asks(k)
        }
        asked, groups = roles.get("question"), _groups(fields)
        texts = [item for item in fields.values() if isinstance(item, str)]
        answered = not (roles.keys().isdisjoint(_LISTS) or most(map(asks, fields)))
        asking = {*fields} == self._keys or any(map(asks, texts)) or (self._any_keys and texts[1:])
        is_whole = _wording(asked) and "answer" in roles
        if not groups and answered and isinstance(asked, list | dict) and not _wording(asked):
            lists = {k: [*v.values()] if isinstance(v, dict) else v for k, v in fields.items()}
            columns = {key: cells for key, cells in lists.items() if isinstance(cells, list)}
            for cells in zip_longest(*columns.values()):
                yield Record(line, self._parts(dict(zip(columns, cells, strict=True))), heading)
        elif is_whole or (
            not groups and (_wording(asked) or (texts and answered) or (depth and asking))
        ):
            self._keys = {*fields}
            yield Record(line, self._parts(fields), heading)
        elif self._any_keys and len(texts) == len(fields) > 2:  # a glossary
            yield from (Record(line, [("", key), ("", text)]) for key, text in fields.items())
        else:  # each key is a question, a group's name, or something about the quiz
            names = [roles.get("round"), *(fields.get(key) for key in ("name", "title") if depth)]
            heading = next((name for name in names if name and isinstance(name, str)), heading)
            keys_ask = most((asks(key) or key.count(" ") > 4 for key in fields), 0.3)
            is_quiz = len(fields) > 2 and most(map(_holds_questions, fields.values()), 0.6)
            for key, item in fields.items():
                if key not in groups and (asks(key) or (keys_ask and " " in key)):
                    title = "choices" if _is_row(item) and item[2:] else "answer"
                    rest = item if isinstance(item, dict) else {title: item}
                    yield Record(line, self._parts({"question": key, **rest}), heading)
                elif is_quiz or not _is_row(item) or asks(item[0]):
                    is_one = (
                        isinstance(item, dict) and any(map(role_of, item)) and not _groups(item)
                    )
                    named = deck_named(key) or (len(groups) > 1 and not (is_one or _is_row(item)))
                    is_due = is_quiz and isinstance(item, list | dict)
                    yield from self._among(is_due, item, key if named else heading, line, depth + 1)

    def _parts(self, record: Fields) -> list[tuple[str, str]]:
        fields = _hoisted(record)
        first = {role_of(key): key for key in sorted(fields, key=is_weak)[::-1]}
        answer = first.get("answer") or ("a" if "a" in fields and "b" not in fields else "")
        lists = {key: _items(fields[key]) for key in fields if role_of(key) in (*_LISTS, "")}
        lists = {key: items for key, items in lists.items() if items}
        rivals = [key for key in lists if role_of(key) == "choices"]  # "answers", "alternatives"
        answer = answer or (min(rivals, key=lambda key: len(lists[key])) if rivals[1:] else "")
        said = _answer(fields[answer], answer, lists) if answer else None
        exported = record.keys() >= {"deck", "text", "answer", "choices"}  # by ``deck show --json``
        also = _items(fields.pop("also_right", None)).values()
        parts: list[tuple[str, str]] = []
        for key, value in fields.items():
            if key == first.get("question"):
                parts.append((self._titles.setdefault("question", key), _wording(value)))
            elif key == answer and said is not None:
                parts.append(
                    (
                        self._titles.setdefault(
                            "answer", key if role_of(key) != "choices" else "Answer"
                        ),
                        said,
                    )
                )
            elif key in lists:
                title = "Wrong" if "wrong" in role_of(key) else "Option" if role_of(key) else key
                parts += [(title, Cell(x, right=x.right or x in also)) for x in lists[key].values()]
            elif value != []:
                parts.append((key, _wording(value) or ", ".join(_items(value).values())))
        return [*parts, ("partytable format 1", "")] if exported else parts


def _hoisted(record: Fields) -> dict[str, Any]:
    """With the fields of an inner object, such as {"answers": {"right": …, "wrong": […]}}."""
    fields: dict[str, Any] = {}
    for key, value in islice(record.items(), limits.COLUMNS):
        inner = {role_of(name) for name in value} if isinstance(value, dict) else set()
        is_part = inner & {"wrong", "wrongs", "choices", "reward", "picture", "sound"}
        fields |= value if is_part and not _are_flags(value) else {key: value}
    return {key: value for key, value in fields.items() if value is not None}


def _wording(value: Any) -> str:
    """A value as text. An object such as {"text": "…"} stands for its text."""
    if not isinstance(value, dict):
        return (
            value
            if isinstance(value, str)
            else ""
            if isinstance(value, list | None)
            else str(value)
        )
    texts = {key.lower(): item for key, item in value.items() if isinstance(item, str)}
    # Not "a" or "option1", each of which is one of several.
    keys = [key for key in texts if len(key) > 1 and not label_of(key) and key not in _LABELS]
    keys = [key for key in keys if role_of(key) in ("question", "choice", "answer")]
    keys = [key for key in keys if not _is_flag(key, texts[key])]
    keys += [word for word in _WORDING if word in texts]
    keys += sorted(
        (k for k in texts if k.endswith(("text", "value"))), key=lambda k: -len(texts[k])
    )
    # In {"option": "A", "value": "Corn"}, the letter is a label.
    return min(
        map(texts.__getitem__, keys), key=lambda text: text in {*"ABCDEFGHabcdefgh"}, default=""
    )


def _truth(value: object) -> bool | None:
    return _TRUTHS.get(str(value).lower()) if isinstance(value, str | bool) else None


def _is_flag(key: str, value: object) -> bool:
    if key.lower() in ("answer", "is_answer", "value", "valid", "status"):
        return isinstance(value, bool)
    says_right = role_of(key) == "answer" and "text" not in key.lower()
    is_named = says_right or key.lower() in ("iscorrect", "fraction", "score")
    return is_named and _truth(value) is not None


def _are_flags(value: Fields) -> bool:
    """As in {"Olive": true, "Corn": false}."""
    truths = {_truth(flag) for flag in value.values()}
    return truths == {True, False} and not all(role_of(key) == "choice" for key in value)


def _items(value: Any) -> Items:
    """Those in a list or an object."""
    if isinstance(value, list) and len(value) == 1 and isinstance(value[0], dict):
        is_lettered = len(value[0]) > 1 and all(role_of(key) == "choice" for key in value[0])
        value = value[0] if is_lettered else value
    if isinstance(value, dict) and isinstance(value.get("text"), list):  # beside a list of labels
        value = value["text"]
    if isinstance(value, list):
        items = list(map(_item, value))
        are_named = len({label for label, _ in items} - {""}) == len(items)
        return {label if are_named else f"\0{at}": text for at, (label, text) in enumerate(items)}
    if not isinstance(value, dict) or _wording(value):
        return {}
    if _are_flags(value):
        return {f"\0{key}": Cell(key, right=_truth(flag)) for key, flag in value.items()}
    return {key: _item(item)[1] for key, item in value.items()}


def _item(item: Any) -> tuple[str, Cell]:
    if isinstance(item, list) and len(item) == 2 and isinstance(item[1], bool):
        item = {"text": item[0], "correct": item[1]}
    if not isinstance(item, dict):
        return "", Cell(_wording(item))
    rest = {key: value for key, value in item.items() if not _is_flag(key, value)}
    right = any(_truth(item[key]) for key in item.keys() - rest.keys())
    text, label = _wording(rest) or _first_text(rest), ""
    if len(rest) == len(item) == 1:  # {"A": "Corn"}, {"correct": "Olive"} or {"Olive": true}
        ((label, value),) = rest.items()
        text = label if isinstance(value, bool) else _wording(value)
        right = value is True or (role_of(label) == "answer" and not is_weak(label))
    labels = (
        v for k, v in rest.items() if k.lower() in _LABELS and isinstance(v, str) and v != text
    )
    return next(labels, label), Cell(text, right=right)


def _first_text(fields: Any, depth: int = 0) -> str:
    """For keys that we do not know. A label comes last, and so does a lone letter or digit."""
    if not isinstance(fields, dict) or depth > 3:
        return ""
    texts = {key: _wording(item) or _first_text(item, depth + 1) for key, item in fields.items()}
    keys = sorted(texts, key=lambda key: (key.lower() in _LABELS, len(texts[key]) < 2))
    return next(filter(None, map(texts.get, keys)), "")


def _answer(value: Any, key: str, lists: dict[str, Items]) -> str | None:
    """The answer's cell, which is then taken from ``lists``. None if it holds the choices."""
    value = value.get("index", value) if isinstance(value, dict) else value  # beside a remark
    said = list(lists[key].values()) if key in lists else [Cell(_wording(value))]
    choices = {k: text for other in lists if other != key for k, text in lists[other].items()}
    if isinstance(value, dict) and choices and _are_flags(value):  # one for each choice
        flags = zip(choices.values(), value.values(), strict=False)
        said = [choice for choice, flag in flags if _truth(flag)]
    elif len(said) > 1 and not choices:
        spellings = said[0].casefold() in said[1].casefold() or not (is_weak(key) or key == "a")
        if not spellings or any(text.right for text in said):
            return None
    lists.pop(key, None)
    said = [Cell(choices[text], number=False) if text in choices else text for text in said]
    if len(said) > 1 and choices:
        return (", " if all(len(text) == 1 for text in said) else "\n").join(said)
    return said[0] if said else ""


def _decoded(records: Iterator[Record]) -> Iterator[Record]:
    """A reply of Open Trivia DB does not say how it is encoded, but only plain ones have spaces."""
    first = list(islice(records, 50))
    replies = [dict(record.parts) for record in first]
    questions = [reply.get("question", "") for reply in replies if "correct_answer" in reply]
    is_base64 = any(reply.get("type") in ("bXVsdGlwbGU=", "Ym9vbGVhbg==") for reply in replies)
    # The older of its two forms of quoting writes a space as +, and both write a plus as %2B.
    is_quoted = most(not {*" ?&"} & {*text} and {*"%+"} & {*text} for text in questions)
    for record in chain(first, records):
        if is_base64 or is_quoted:
            decode = _from_base64 if is_base64 else unquote_plus
            record = record._replace(
                parts=[(k, Cell(decode(v), literal=True)) for k, v in record.parts]
            )
        yield record


def _from_base64(text: str) -> str:
    try:
        return base64.b64decode(text, validate=True).decode()
    except ValueError:
        return Cell(text, fault=Text("not encoded as the other questions are"))
