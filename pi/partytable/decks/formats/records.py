"""JSON, YAML and TOML to a table: a row for each question at any depth, titled by its keys."""

import base64
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice, zip_longest
from typing import Any, NamedTuple
from urllib.parse import unquote_plus

from partytable.decks.formats import trees
from partytable.decks.formats.rows import (
    MAX_COLUMNS,
    Cell,
    Grid,
    Note,
    Record,
    Unclear,
    asks,
    left_out,
    most,
    tabulate,
)
from partytable.decks.formats.titles import deck_named, is_weak, read_title, role_of
from partytable.text import Text

_JSON = re.compile(
    r"""(?m)^[ \t]*+(?:(?:export |const |var |let )*[\w.]+ ?= ?)?(?=[\[{])"""
    r"""(?=(?:\[\s*+){0,40}+(?:\{\s*+(?:["'}]|\w+:)|(?<=[\[\s])["\[]|\]\s*+\Z))"""
)
_TOML = re.compile(r"(?m)^(?:\[\[?[\w.\"-]+\]\]?\s*\n(?:#.*\n)*[\w.\"-]+ ?= ?\S|[\w.-]+ ?= ?\[)")
_YAML = re.compile(r"(?:\s*(?:#.*|---)\n)*+\s*(?:- +(?:- |\[)|(?:-\s+)?[^\n:]{1,200}:\s)")
_YAML_QUESTION = re.compile(r"(?m)^(?: *- +| +)[\"']?(?:question|q|text)[\"']?: ")
_WORDING = ("text", "en", "title", "content", "html", "label", "body", "name", "value")
_LABELS = ("id", "key", "letter", "label", "value")
_LISTS = ("choices", "choice", "answer", "wrong", "wrongs")
_TRIVIA_DB_CODES = {
    "1": Text("Open Trivia DB said that it has too few questions for that request"),
    "2": Text("Open Trivia DB said that the request was not valid"),
    "3": Text("Open Trivia DB said that the token was not found"),
    "4": Text("Open Trivia DB said that the token has used up its questions"),
    "5": Text("Open Trivia DB said that it was asked too often"),
}
Fields = Mapping[str, Any]
Parts = list[tuple[str, str]]


def table(text: str) -> Grid | None:
    """None if the text is none of these formats."""
    top = text.lstrip()[:4000]
    start = _JSON.search(top)
    if start and not asks(top[: start.start()]) and top.count("\n", 0, start.start()) < 6:
        return _table(_json_or_script(text, len(text) - len(text.lstrip()) + start.end()))
    if _TOML.search(top) or re.match(r"[\w.-]{4000}", top):
        try:
            return _table([trees.from_toml(text)])
        except Unclear:  # a quiz about programs can have such lines further down
            if re.match(r"(?:\s*#.*\n)*+\s*(?:\[|[\w.\"-]+ ?=|[\w.-]{99})", top):
                raise
    if _YAML.match(top) and ("\n " in top or "\n- " in top):
        try:
            return _table(trees.from_yaml(text))
        except Unclear:
            if _YAML_QUESTION.search(text) or ": &" in top:
                raise
    return None


def _json_or_script(text: str, start: int) -> list[Any]:
    """A list in a program's source, with its bare keys and last commas, is valid YAML."""
    text = "\n" * text.count("\n", 0, start) + text[start:]
    try:
        return list(trees.from_json(text))
    except Unclear:
        with suppress(Unclear):
            if len(text) < 1 << 20:
                return trees.from_yaml(text.rstrip().rstrip(";").replace("\t", " "))
        raise


def _table(documents: Sequence[Any]) -> Grid:
    for walk in (_Walk(any_keys=False), _Walk(any_keys=True)):
        each = (_decoded(walk.records(root, "", 1, 0)) for root in documents)
        found = tabulate(chain.from_iterable(each))
        if found.rows:
            break
    else:
        code = next((root.get("response_code") for root in documents if isinstance(root, dict)), "")
        why = _TRIVIA_DB_CODES.get(str(code), Text("nothing in it has a question and an answer"))
        raise Unclear(Text("no questions in this file: {why}", why=why))
    found.source, found.notes = "program", walk.notes
    found.titles = found.titles or None  # lists of rows may start with a header
    return found


def _is_row(value: Any) -> bool:
    return isinstance(value, list) and len(value) > 1 and isinstance(value[0], str)


def _holds_questions(value: Any, depth: int = 0) -> bool:
    """Choices, too, can be objects with a text, but they neither ask nor have an answer."""
    if not isinstance(value, list | dict) or depth > 4:
        return False
    if isinstance(value, list):
        asking = depth and _is_row(value) and asks(value[0])
        return bool(asking) or any(_holds_questions(item, depth + 1) for item in value[:3])
    if isinstance(value.get("en"), str):  # one text, in several languages
        return False
    fields = dict(islice(value.items(), MAX_COLUMNS))
    roles = {role_of(key) for key, item in fields.items() if not isinstance(item, bool)}
    asking = any(isinstance(item, str) and item.endswith("?") for item in fields.values())
    if depth and len(fields) > 1 and (asking or ("question" in roles and roles & {*_LISTS})):
        return True
    return any(_holds_questions(item, depth + 1) for item in list(fields.values())[:8])


def _groups(fields: Fields) -> list[str]:
    """The keys under which further questions lie."""
    roles = {key: role_of(key) for key, item in fields.items() if isinstance(item, list | dict)}
    return [
        key
        for key, role in roles.items()
        if role not in _LISTS and _holds_questions(fields[key], 1)
        if role != "question" or (isinstance(fields[key], list) and not _is_row(fields[key]))
    ]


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
            raise Unclear(trees.TOO_DEEP, line)
        if depth and _is_row(value):
            cells = [c for part in value for c in (part if isinstance(part, list) else [part])]
            yield Record(line, [("", _wording(cell)) for cell in cells[:MAX_COLUMNS]], heading)
        elif isinstance(value, dict):
            yield from self._from_object(value, heading, line, depth)
        elif isinstance(value, list):
            is_quiz = _holds_questions(value, 1)
            for item in value:
                inside = self.records(item, heading, line, depth + 1)
                if first := next(inside, None):
                    yield from chain([first], inside)
                elif is_quiz:
                    self.notes.append(left_out(getattr(item, "line", line), str(item)))

    def _from_object(self, fields: Fields, heading: str, line: int, depth: int) -> Iterator[Record]:
        top = islice(fields.items(), MAX_COLUMNS)
        roles = {role_of(key): item for key, item in top if not asks(key)}
        asked, groups = roles.get("question"), _groups(fields)
        texts = [item for item in fields.values() if isinstance(item, str)]
        answered = not (roles.keys().isdisjoint(_LISTS) or most(map(asks, fields)))
        asking = any(map(asks, texts)) or (self._any_keys and len(texts) > 1)
        asking = asking or {*fields} == self._keys
        if not groups and answered and isinstance(asked, list | dict) and not _wording(asked):
            lists = {k: [*v.values()] if isinstance(v, dict) else v for k, v in fields.items()}
            columns = {key: cells for key, cells in lists.items() if isinstance(cells, list)}
            for cells in zip_longest(*columns.values()):
                yield Record(line, self._parts(dict(zip(columns, cells, strict=True))), heading)
        elif not groups and (_wording(asked) or (texts and answered) or (depth and asking)):
            self._keys = {*fields}
            yield Record(line, self._parts(fields), heading)
        elif self._any_keys and len(texts) == len(fields) > 2:  # a glossary
            yield from (Record(line, [("", key), ("", text)]) for key, text in fields.items())
        else:
            names = [roles.get("round"), *(fields.get(key) for key in ("name", "title") if depth)]
            heading = next((name for name in names if name and isinstance(name, str)), heading)
            yield from self._from_keys(fields, {*groups}, heading, line, depth)

    def _from_keys(
        self, fields: Fields, groups: set[str], heading: str, line: int, depth: int
    ) -> Iterator[Record]:
        """Each key is a question, a group's name, or something about the quiz."""
        keys_ask = most(map(asks, fields), 0.3)
        for key, item in fields.items():
            if key not in groups and (asks(key) or (keys_ask and " " in key)):
                first = item[0] if isinstance(item, list) and item else item
                rest = item if isinstance(item, dict) else {"answer": first}
                yield Record(line, self._parts({"question": key, **rest}), heading)
            elif not _is_row(item) or asks(item[0]):
                is_one = isinstance(item, dict) and any(map(role_of, item)) and not _groups(item)
                named = deck_named(key) or (len(groups) > 1 and not (is_one or _is_row(item)))
                yield from self.records(item, key if named else heading, line, depth + 1)

    def _parts(self, record: Fields) -> Parts:
        fields = _hoisted(record)
        keys = sorted(fields, key=is_weak)
        asked = next((key for key in keys if role_of(key) == "question"), None)
        answer = next((key for key in keys if role_of(key) == "answer"), None)
        answer = answer or ("a" if "a" in fields and "b" not in fields else None)
        lists = {
            key: items
            for key, value in fields.items()
            if role_of(key) in (*_LISTS, "") and (items := _items(value))
        }
        said = _answer(fields[answer], answer, lists) if answer else None
        exported = record.keys() >= {"deck", "text", "answer", "choices"}  # by ``deck show --json``
        also = fields.pop("also_right", None) if exported else None
        parts: Parts = []
        for key, value in fields.items():
            if key == asked:
                parts.append((self._titles.setdefault("question", key), _wording(value)))
            elif key == answer and said is not None:
                parts.append((self._titles.setdefault("answer", key), said))
            elif key in lists:
                role = role_of(key)
                title = "Wrong" if role.startswith("wrong") else "Option" if role else key
                right = also if isinstance(also, list) else ()
                parts += [
                    (title, Cell(i.text, right=True) if i.text in right else i.text)
                    for i in lists[key]
                ]
            elif value != []:
                listed = ", ".join(map(_wording, value)) if isinstance(value, list) else ""
                parts.append((key, listed or _wording(value)))
        return parts + [("partytable format 1", "")] * exported


def _hoisted(record: Fields) -> dict[str, Any]:
    """With the fields of an inner object, such as {"answers": {"right": …, "wrong": […]}}."""
    fields: dict[str, Any] = {}
    for key, value in islice(record.items(), MAX_COLUMNS):
        inner = {role_of(name) for name in value} if isinstance(value, dict) else set()
        is_part = inner & {"wrong", "wrongs", "choices", "reward", "picture", "sound"}
        if is_part and not _are_flags(value):
            fields |= {name: item for name, item in value.items() if item is not None}
        elif value is not None:
            fields[key] = value
    return fields


def _wording(value: Any) -> str:
    """A value as text. An object such as {"text": "…"} stands for its text."""
    if isinstance(value, str):
        return value
    if not isinstance(value, dict):
        return "" if value is None or isinstance(value, list) else str(value)
    texts = {key.lower(): item for key, item in value.items() if isinstance(item, str)}
    # Not "a" or "option1", each of which is one of several.
    unlabelled = [key for key in texts if len(key) > 1 and not read_title(key[:120])[1]]
    keys = [key for key in unlabelled if role_of(key) in ("question", "choice", "answer")]
    keys = [key for key in keys if key not in _LABELS and not _is_flag(key, texts[key])]
    keys += [word for word in _WORDING if word in texts]
    keys += sorted(
        (k for k in texts if k.endswith(("text", "value"))), key=lambda k: -len(texts[k])
    )
    return texts[keys[0]] if keys else ""


class _Item(NamedTuple):
    text: str
    label: str = ""
    """What an answer may call it."""


def _truth(value: object) -> bool | None:
    word = str(value).lower() if isinstance(value, str | bool) else ""
    return word in ("true", "1", "100", "yes") or (False if word in ("false", "0", "no") else None)


def _is_flag(key: str, value: object) -> bool:
    if key.lower() in ("answer", "is_answer", "value", "valid", "status"):
        return isinstance(value, bool)
    says_right = role_of(key) == "answer" and "text" not in key.lower()
    return (says_right or key.lower() in ("iscorrect", "fraction", "score")) and _truth(
        value
    ) is not None


def _are_flags(value: Fields) -> bool:
    """As in {"Olive": true, "Corn": false}."""
    truths = {_truth(flag) for flag in value.values()}
    return truths == {True, False} and not all(role_of(key) == "choice" for key in value)


def _items(value: Any) -> list[_Item]:
    """The choices, or the answers, in a list or an object."""
    if isinstance(value, list) and len(value) == 1 and isinstance(value[0], dict):
        lettered = len(value[0]) > 1 and all(role_of(key) == "choice" for key in value[0])
        value = value[0] if lettered else value
    if isinstance(value, dict) and isinstance(value.get("text"), list):  # beside a list of labels
        value = value["text"]
    if isinstance(value, list):
        return [_item(item) for item in value[:30]]
    if not isinstance(value, dict) or _wording(value):
        return []
    pairs = list(islice(value.items(), 30))
    if _are_flags(value):
        return [_Item(Cell(key, right=bool(_truth(flag)))) for key, flag in pairs]
    return [_item(item)._replace(label=key) for key, item in pairs]


def _item(item: Any) -> _Item:
    if isinstance(item, list) and len(item) == 2 and isinstance(item[1], bool):
        item = {"text": item[0], "correct": item[1]}
    if not isinstance(item, dict):
        return _Item(_wording(item))
    rest = {key: value for key, value in item.items() if not _is_flag(key, value)}
    right = any(_truth(item[key]) for key in item.keys() - rest.keys())
    text, label = _wording(rest), ""
    if len(rest) == len(item) == 1:  # {"A": "Corn"}, {"correct": "Olive"} or {"Olive": true}
        ((label, value),) = rest.items()
        text = label if isinstance(value, bool) else _wording(value)
        right = value is True or (role_of(label) == "answer" and not is_weak(label))
    labels = (
        v for k, v in rest.items() if k.lower() in _LABELS and isinstance(v, str) and v != text
    )
    return _Item(Cell(text, right=right), next(labels, label))


def _answer(value: Any, key: str, lists: dict[str, list[_Item]]) -> str | None:
    """The answer's cell, which is then taken from ``lists``. None if it holds the choices."""
    value = value.get("index", value) if isinstance(value, dict) else value  # beside a remark
    said = [item.text for item in lists[key]] if key in lists else [_wording(value)]
    choices = [item for other, items in lists.items() if other != key for item in items]
    if isinstance(value, dict) and choices and _are_flags(value):  # one for each choice
        said = [c.text for c, flag in zip(choices, value.values(), strict=False) if _truth(flag)]
    elif len(said) > 1 and not choices:
        spellings = said[0].casefold() in said[1].casefold() or not (is_weak(key) or key == "a")
        if not spellings or any(getattr(text, "right", False) for text in said):
            return None
    lists.pop(key, None)
    by_label = {item.label: item.text for item in choices if item.label}
    said = [Cell(by_label[text], number=False) if text in by_label else text for text in said]
    if len(said) > 1 and choices:
        return (", " if all(len(text) == 1 for text in said) else "\n").join(said)
    return said[0] if said else ""


def _decoded(records: Iterator[Record]) -> Iterator[Record]:
    """A reply of Open Trivia DB does not say how it is encoded, but only plain ones have spaces."""
    first = list(islice(records, 50))
    records, replies = chain(first, records), [dict(record.parts) for record in first]
    questions = [reply.get("question", "") for reply in replies if "correct_answer" in reply]
    decode: Callable[[str], str]
    if any(reply.get("type") in ("bXVsdGlwbGU=", "Ym9vbGVhbg==") for reply in replies):
        decode = _from_base64
    elif most(not {*" ?&"} & {*text} and {*"%+"} & {*text} for text in questions):
        decode = unquote_plus  # the older of its two forms writes a space as +, both a plus as %2B
    else:
        yield from records
        return
    for record in records:
        yield record._replace(parts=[(k, Cell(decode(v), literal=True)) for k, v in record.parts])


def _from_base64(text: str) -> str:
    try:
        return base64.b64decode(text, validate=True).decode()
    except ValueError:
        return Cell(text, fault=Text("not encoded as the other questions are"))
