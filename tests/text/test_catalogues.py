"""A language is a catalogue, and each catalogue is whole and current."""

import json

import pytest

from partytable.text import InContext, Joined, Listed, Plural, Text, duration, languages
from partytable.text.letters import unmarked
from partytable.text.translation import BadCatalogue, Translation, read
from partytable.text.values import ENGLISH
from tools.catalogues.messages import NoLiteral, problems, template
from tools.catalogues.updating import update

PROGRAM = """
Text("{name} wins!", name=shout(Text("Red")))
Plural("{n} card", "{n} cards", count)
InContext("verdict", "Right")
"""
PAGE = """
export function t(message) {}
list.split("x"); el(t("Hello, {name}", {name: t('It\\'s me')}), `${tn("{n} tag", "{n} tags", n)}`);
"""
HEBREW = {
    "{name} wins!": "הניצחון של {name}!",
    "Red": "אדום",
    "{n} card": ("קלף אחד", "שני קלפים", "{n} קלפים"),
    "Right": "נכון",
    "Hello, {name}": "שלום, {name}",
    "It's me": "אני",
    "{n} tag": ("תג אחד", "שני תגים", "{n} תגים"),
}


@pytest.fixture
def wanted(tmp_path):
    (tmp_path / "game.py").write_text(PROGRAM)
    (tmp_path / "page.js").write_text(PAGE)
    return template(tmp_path)


@pytest.fixture
def hebrew(tmp_path, wanted):
    update(path := tmp_path / "he.po", wanted)
    catalogue = read(path)
    for message in list(catalogue)[1:]:
        message.string = HEBREW[message.id[0] if message.pluralizable else message.id]
    return catalogue


def test_every_catalogue_that_ships_is_whole_and_current():
    """``make catalogues`` brings them up to date."""
    wanted = template()
    assert "Tap to move, hold to choose" in wanted
    for code in languages.names().keys() - {"en"}:
        assert list(problems(read(languages.FOLDER / f"{code}.po"), wanted)) == [], code


def test_messages_are_found_within_other_messages_and_on_the_phone_page(wanted):
    assert [m.id[0] if m.pluralizable else m.id for m in wanted if m.id] == list(HEBREW)


@pytest.mark.parametrize(
    ("file", "source"),
    [("a.py", 'Text(f"{x} wins")'), ("a.js", "t(label)"), ("a.js", 't("Card " + n)')],
)
def test_a_message_that_is_no_literal_is_refused(tmp_path, file, source):
    (tmp_path / file).write_text("\n" + source)
    with pytest.raises(NoLiteral, match=f"{file}:2: "):
        template(tmp_path)


@pytest.mark.parametrize(
    ("spoil", "problem"),
    [
        (lambda c: c.delete("Red"), "missing"),
        (lambda c: c.add("Gone", "אין"), "stale"),
        (lambda c: c["Red"].flags.add("fuzzy"), "fuzzy"),
        (lambda c: setattr(c["Red"], "string", ""), "not translated"),
        (lambda c: setattr(c["Red"], "string", "{x.__class__}"), "{x.__class__} is not as in"),
        (lambda c: setattr(c["Red"], "string", "{"), "its braces do not pair"),
        (lambda c: setattr(c["{name} wins!"], "string", "ניצחון"), "{name} is left out"),
        (lambda c: setattr(c["{n} card"], "string", ("קלף", "{n} קלפים")), "needs 3 forms"),
    ],
)
def test_each_kind_of_fault_is_named_and_does_no_harm(hebrew, wanted, spoil, problem):
    assert list(problems(hebrew, wanted)) == []
    spoil(hebrew)
    (found,) = problems(hebrew, wanted)
    assert found.startswith(problem)
    say = Translation(hebrew)
    assert unmarked(say(Text("Red"))) in ("Red", "אדום")
    assert "Ann" in say(Text("{name} wins!", name="Ann"))
    assert "7" in say(Plural("{n} card", "{n} cards", 7))


def test_an_update_keeps_translations_and_marks_one_whose_english_changed(tmp_path, wanted):
    update(path := tmp_path / "es.po", wanted)
    source = path.read_text().replace('wins!"\nmsgstr ""', 'wins!"\nmsgstr "¡Gana {name}!"')
    path.write_text(source)
    update(path, wanted)
    assert path.read_text() == source
    (tmp_path / "game.py").write_text(PROGRAM.replace("wins!", "wins it!"))
    update(path, template(tmp_path))
    changed = read(path)["{name} wins it!"]
    assert (changed.string, changed.fuzzy) == ("¡Gana {name}!", True)


def test_plurals_contexts_and_lists_follow_the_language(hebrew):
    say = Translation(hebrew)
    cards = [say(Plural("{n} card", "{n} cards", n)) for n in (1, 2, 7)]
    assert cards == ["קלף אחד", "שני קלפים", "7 קלפים"]
    assert (say(InContext("verdict", "Right")), say(Text("Right"))) == ("נכון", "Right")
    assert say(Listed(["דן", "שרה", Text("Red")])) == "דן, שרה ואדום"
    assert unmarked(say(Listed(["דן", "Ann"]))) == "דן ו־Ann"
    assert say(Joined(" · ", [Text("Red"), "", Text("Red")])) == "אדום · אדום"
    assert say("Red") == "Red"


def test_spanish_has_its_own_comma_and_its_own_and(tmp_path, wanted):
    update(tmp_path / "es.po", wanted)
    say = Translation(read(tmp_path / "es.po"))
    assert say(duration(3_400_000)) == "3,4 ms"
    assert [say(Listed(["Ana", last])) for last in ("Eva", "Inés")] == ["Ana y Eva", "Ana e Inés"]


def test_the_phone_page_gets_its_messages_and_the_plural_rule(hebrew):
    page = json.loads(json.dumps(Translation(hebrew).for_page()))
    assert (page["code"], page["direction"]) == ("he", "rtl")
    assert page["messages"]["{n} tag"][page["plurals"][2]] == "שני תגים"
    assert ENGLISH.for_page()["plurals"][:3] == [1, 0, 1]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(languages, "FOLDER", tmp_path)
    monkeypatch.setattr(languages, "names", languages.names.__wrapped__)
    monkeypatch.setattr(languages, "wording", languages.wording.__wrapped__)
    return tmp_path


def test_a_new_catalogue_is_a_new_language(folder, wanted):
    update(path := folder / "fr.po", wanted)
    path.write_text(path.read_text().replace('"Red"\nmsgstr ""', '"Red"\nmsgstr "Rouge"'))
    assert languages.names() == {"en": "English", "fr": "Français"}
    assert languages.wording("fr")(Text("Red")) == "Rouge"
    assert languages.wording("de") is ENGLISH


@pytest.mark.parametrize(
    ("name", "contents", "cause"),
    [
        ("fr.po", b'msgid "a"\nmsgstr "b"\nnonsense\n', "fr.po:3: this line"),
        ("fr.po", 'msgid "é"'.encode("utf-16"), "not in UTF-8"),
        ("french.po", b"", "no language code"),
    ],
)
def test_a_broken_catalogue_is_named_and_english_serves(folder, name, contents, cause):
    (folder / name).write_bytes(contents)
    with pytest.raises(BadCatalogue, match=cause):
        read(folder / name)
    assert languages.wording(name.removesuffix(".po")) is ENGLISH


@pytest.mark.parametrize(
    "header", ["", 'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=n!=1;"']
)
def test_a_game_may_give_hebrew_only_a_singular_and_a_plural(hebrew, tmp_path, header):
    entry = 'msgid "{n} rung"\nmsgid_plural "{n} rungs"\nmsgstr[0] "שלב"\nmsgstr[1] "{n} שלבים"'
    (tmp_path / "he.po").write_text(f"{header}\n\n{entry}\n")
    say = Translation(hebrew, list(read(tmp_path / "he.po")))
    said = [say.plural("{n} rung", "{n} rungs", count) for count in (1, 2, 3)]
    assert said == ["שלב", "{n} שלבים", "{n} שלבים"]
