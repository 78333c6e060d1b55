import subprocess
import sys

import pytest

from partytable.decks.encoding import decode
from partytable.decks.reading import examine
from partytable.errors import BadInput

WESTERN = "Question,Answer\nWho’s frying buñuelos?,The café – “à la carte”\n"
HEBREW = "שאלה,תשובה\nכמה ימים יש בחנוכה?,שמונה\n"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("text", [WESTERN, HEBREW], ids=["western", "hebrew"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_needs_no_guess(encoding, text, end):
    decoded = decode(text.replace("\n", end).encode(encoding), "f")
    assert (decoded.text, decoded.assumed) == (text, None)


@pytest.mark.parametrize(
    "text",
    [
        "What is gelt?$$coins: real or chocolate (foil-wrapped)\nסביבון$$a top; 1,000 were spun",
        "Q: ½ + ¼?\nA: ¾",
        "Oil?,Olive\n" * 30_000 + "Café?,Noir",
    ],
    ids=["hebrew", "signs", "late"],
)
def test_utf8_is_never_taken_for_an_old_encoding(text):
    assert decode(text.encode(), "f") == (text, None)


@pytest.mark.parametrize(
    ("text", "page"),
    [
        (WESTERN, 1252),
        ("À Noël, où est l’été? Größe, país, São João, Þór", 1252),
        (HEBREW, 1255),
        ("Вопрос,Ответ\nСколько дней длится Ханука?,Восемь\n", 1251),
        ("Otázka,Odpověď\nKolik svíček hoří poslední večer?,Devět, včetně šamaše\n", 1250),
        ("Ερώτηση,Απάντηση\nΠόσες μέρες κρατά η γιορτή?,Οκτώ\n", 1253),
        ("Pregunta,Respuesta\n¿En qué año?,España\n", 1252),
    ],
)
def test_an_old_encoding_is_read_and_named(text, page):
    decoded = decode(text.encode(f"cp{page}"), "f")
    assert decoded.text == text
    assert f"Windows-{page}" in decoded.assumed


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("It’s 1–2 × ½ °C", "cp1252"),
        (WESTERN, "mac_roman"),
        (WESTERN, "utf-16-le"),
        ("Quelle fête?,Noël à Genève\nWer?,Müller", "cp850"),
        ("Ερώτηση,Απάντηση\nΠόσες μέρες κρατά η γιορτή?,Οκτώ\n", "cp1253"),
    ],
)
def test_any_other_encoding_can_be_named(text, encoding):
    assert decode(text.encode(encoding), "f", encoding) == (text, None)


@pytest.mark.parametrize(
    ("data", "encoding", "message"),
    [
        (bytes(range(256)) * 4, None, "this is not UTF-8 text"),
        (b"line one\nline two\n" + bytes(40) + b"more\n", None, "f:3: damaged"),
        (b"a\nb\n\xe9\n", "utf-8", "f:3: this is not utf-8"),
        (b"a", "klingon", "no text encoding"),
        (b"a", "rot13", "no text encoding"),
    ],
)
def test_what_is_no_text_is_refused(data, encoding, message):
    with pytest.raises(BadInput, match=message):
        decode(data, "f", encoding)


def test_the_files_that_every_start_reads_need_no_detector():
    script = """
import sys
from pathlib import Path
from partytable import plugins
from partytable.devices import wiring
from partytable.show.speech.lexicon import Lexicon
assert plugins.shipped_packs() and wiring.load() and not Lexicon("en", Path("none")).problems
sys.exit("chardet" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_a_csv_from_an_old_mac_is_read_and_named():
    decoded = decode(WESTERN.encode("mac_roman"), "f")
    assert (decoded.text, "MacRoman" in decoded.assumed) == (WESTERN, True)


def test_capitals_in_a_code_page_are_asked_about_and_each_way_reads_them():
    rows = "QUAL É O PAÍS DO TANGO?;ARGENTINA\nONDE FICA GOIÂNIA?;GOIÁS\nQUEM É O PAI?;JOÃO\n"
    doubt = examine(rows.encode("cp1252")).doubt
    assert doubt.kind == "encoding"
    assert "QUAL É O PAÍS" in doubt.ways[0].label
    readings = [examine(rows.encode("cp1252"), way.options).cards for way in doubt.ways]
    assert {len(cards) for cards in readings} == {3}
    assert [card.answer for card in readings[0]] == ["ARGENTINA", "GOIÁS", "JOÃO"]
