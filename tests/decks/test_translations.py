"""A language is a folder of text files, each line of which translates one English card."""

from dataclasses import replace

import pytest

from partytable.decks import builtin, translations
from partytable.decks.card import POT_O_GELT, TATER_TOTS, Card, Effect, Pack
from partytable.errors import BadInput
from tools.card_translations import stale, untranslated

OPEN = Card("latke-lore", "Which bird?", "A dove", fact="It flew.")
CHOICE = Card(TATER_TOTS, "Which shines?", "Sun", ("Cat", "Sun"), pictures=("picture-cat", "sun"))
CLAIM = Card("spin-class", "True or false? Oil sinks.", "False", ("True", "False"), "It floats.")
PROMPT = Card(POT_O_GELT, "Sing!", None, effect=Effect("treat", "left", 2), performance=True)
PUN = Card("jam-packed", "Which pun?", "This one")
PACK = Pack("builtin", (OPEN, CHOICE, CLAIM, PROMPT, PUN))
SPANISH = """\
format 1
# Any order will do.
{3} ¡Canta!
{0} ¿Qué ave? | Una paloma | Voló.

{1} ¿Qué brilla? | Gato | Sol
{2} ¿Verdadero o falso? El aceite se hunde. | Flota.
{4} -
""".format(*map(translations.key, PACK.cards))


@pytest.fixture
def spanish(tmp_path):
    def write(text=SPANISH, **how):
        (tmp_path / "es").mkdir(exist_ok=True)
        (tmp_path / "es" / "cards.txt").write_text(text, **{"encoding": "utf-8"} | how)
        return tmp_path / "es"

    return write


def test_a_translation_changes_the_words_and_nothing_else(spanish):
    cards = translations.translate(PACK, spanish()).cards
    assert [(card.text, card.answer, card.choices, card.fact) for card in cards] == [
        ("¿Qué ave?", "Una paloma", (), "Voló."),
        ("¿Qué brilla?", "Sol", ("Gato", "Sol"), ""),
        ("¿Verdadero o falso? El aceite se hunde.", "False", ("True", "False"), "Flota."),
        ("¡Canta!", None, (), ""),
    ]
    for card, english in zip(cards, PACK.cards, strict=False):
        assert card.language == "es"
        for kept in ("id", "deck", "effect", "pictures", "performance"):
            assert getattr(card, kept) == getattr(english, kept)


def test_a_card_left_out_on_purpose_is_not_missing(spanish):
    assert untranslated(PACK, spanish()) == []
    assert stale(PACK, spanish()) == []


@pytest.mark.parametrize(
    "change",
    [{"text": "Which glows?"}, {"answer": "Cat"}, {"choices": ("Sun", "Cat")}, {"fact": "Hot."}],
    ids=str,
)
def test_a_change_to_the_english_makes_its_line_stale_and_unplayed(spanish, change):
    changed = replace(CHOICE, **change)
    pack = replace(PACK, cards=(OPEN, changed, CLAIM, PROMPT, PUN))
    assert [line.number for line in stale(pack, spanish())] == [6]
    assert untranslated(pack, spanish()) == [changed]
    assert changed.id not in {card.id for card in translations.translate(pack, spanish()).cards}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_other_editors_files_read_the_same(spanish, encoding):
    before = translations.translate(PACK, spanish())
    marked = SPANISH.replace("\n", "\n\u200f").replace(" | ", "\0|")
    assert (
        translations.translate(PACK, spanish(marked, encoding=encoding, newline="\r\n")) == before
    )


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("format 1", "format 2", 1, "format 1"),
        (" | Voló.", "", 4, "Which bird? | A dove | It flew."),
        ("Una paloma", "", 4, "a text for each"),
        ("¡Canta!", "¡Canta!\n¡Más!", 4, "a card is one line"),
        ("Gato", "sol", 6, "two choices are the same"),
        (translations.key(PUN), translations.key(OPEN), 8, "already at cards.txt:4"),
    ],
)
def test_a_wrong_edit_is_named(spanish, old, new, line, cause):
    with pytest.raises(BadInput, match=f"cards.txt:{line}: ") as caught:
        translations.translate(PACK, spanish(SPANISH.replace(old, new)))
    assert cause in str(caught.value)


def test_a_new_folder_is_a_new_language(spanish, tmp_path):
    for path in builtin.DATA.glob("*.toml"):
        (tmp_path / path.name).write_bytes(path.read_bytes())
    english = builtin.load(tmp_path).cards[-1]
    spanish(f"format 1\n{translations.key(english)} ¡Canta!")
    assert builtin.languages(tmp_path) == ("en", "es")
    (card,) = builtin.load(tmp_path, language="es").cards
    assert (card.id, card.text) == (english.id, "¡Canta!")
    with pytest.raises(BadInput, match="there are: en, es"):
        builtin.load(tmp_path, language="fr")
