"""From a printed line to the phonemes that an engine is given."""

import shutil
import subprocess
from pathlib import Path

import pytest

from partytable.show.speech.engines import Espeak
from partytable.show.speech.lexicon import Lexicon, Respelt
from partytable.show.speech.respelling import phonemes
from partytable.show.speech.sentences import LONGEST, sentences
from partytable.text.letters import is_written_for

BUILT_IN = Lexicon("en", Path("absent"))
HOLIDAY = {
    "gelt": "ɡˈɛlt",
    "latke": "lˈɑːtkə",
    "Latkes": "lˈɑːtkəz",
    "Bubbe’s": "bˈʊbiːz",
    "Chanukah": "hˈɑːnəkə",
    "menorah": "mənˈɔːɹə",
    "shamash": "ʃɑːmˈɑːʃ",
    "gimmel": "ɡˈɪməl",
    "Nun": "nˈʊn",
    "sufganiyot": "suːfɡɑːniːjˈoʊt",
    "knishes": "kənˈɪʃɪz",
    "chai": "hˈaɪ",
    "Aviv": "ɑːvˈiːv",
    "tzimmes": "tsˈɪməs",
}


@pytest.mark.parametrize("word", HOLIDAY)
def test_the_holidays_words_have_the_right_phonemes(word):
    (said,) = BUILT_IN.script(word)
    assert phonemes(said.syllables, "american") == HOLIDAY[word]


def test_the_usual_voice_is_given_no_vowel_that_it_would_put_an_r_after():
    said = [phonemes(part.syllables, "crossed") for part in BUILT_IN.script("Hanukkah latkes")[::2]]
    assert said == ["hˈɒnəkɐ", "lˈɒtkɐz"]


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="espeak-ng is not installed")
def test_espeak_says_those_phonemes():
    engine = Espeak(Path("espeak-ng"), "en")
    text = engine._text(BUILT_IN.script("Bubbe’s latke gelt Chanukah shamash"))
    said = subprocess.check_output([*engine._command, "-q", "--ipa"], input=text, encoding="utf-8")
    assert said.split() == [HOLIDAY[w] for w in ("Bubbe’s", "latke", "gelt", "Chanukah", "shamash")]


def test_the_built_in_lexicon_is_sound_and_leaves_other_words_alone():
    assert BUILT_IN.problems == []
    assert BUILT_IN.script("Loch Ness shines, chairs") == ("Loch Ness shines, chairs",)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_hosts_entries_win_and_a_bad_line_spoils_only_itself(tmp_path, encoding):
    file = tmp_path / "lexicon.txt"
    lines = ["latke = LAHT-kee  # as at home", "Zoë=ZOH-ee", "oops", "x = KAT-ca", "Dr = doctor"]
    file.write_text("\r\n".join(lines), encoding=encoding)
    lexicon = Lexicon("en", file)
    assert lexicon.script("Dr Zoë’s latke") == (
        *("doctor ", Respelt("ZOH-eez"), " ", Respelt("LAHT-kee")),
    )
    assert [problem.line for problem in lexicon.problems] == [3, 4]
    assert '"c" in "ca"' in lexicon.problems[1].cause


def test_a_lexicon_from_a_later_release_is_not_misread(tmp_path):
    (tmp_path / "lexicon.txt").write_text("format = 2\nlatke = pancake\n")
    lexicon = Lexicon("en", tmp_path / "lexicon.txt")
    assert "newer" in lexicon.problems[0].cause
    assert lexicon.script("latke") == (Respelt("LAHT-kuh"),)


def test_an_endless_lexicon_is_refused_with_the_limit():
    lexicon = Lexicon("en", Path("/dev/zero"))
    assert "200 kB" in lexicon.problems[0].cause
    assert lexicon.script("latke") == (Respelt("LAHT-kuh"),)


def test_another_language_has_only_the_hosts_plain_entries(tmp_path):
    (tmp_path / "es.txt").write_text("gelt = guelt")
    assert Lexicon("es", tmp_path / "es.txt").script("gelt, latke, 1993") == ("guelt, latke, 1993",)


@pytest.mark.parametrize(
    ("printed", "said"),
    [
        ("In 1993, 1905 or 1500", "In 19 93, 19 oh 5 or 15 hundred"),
        ("the 1890s and 1200s", "the 18 nineties and 12 hundreds"),
        ("2001, 2013 and 15,000 and 3.1415", "2001, 20 13 and 15,000 and 3.1415"),
        ("Henry VIII, World War II", "Henry the eighth, World War 2"),
        ("Louis XIV's, Elizabeth I", "Louis the fourteenth's, Elizabeth the first"),
        ("King Olaf II and Rocky II", "King Olaf the second and Rocky 2"),
        ("WWII, World War I, Super Bowl XLII", "World War 2, World War 1, Super Bowl 42"),
        ("Frozen II, Part V", "Frozen 2, Part 5"),
        ("Henry I think, Malcolm X, an X-ray, Am I", "Henry I think, Malcolm X, an X-ray, Am I"),
        ("Is XIV more than IX?", "Is X-I-V more than I-X?"),
        ("$500, $1, $1.50 or £0.01", "500 dollars, 1 dollar, 1 dollar 50 or 1 penny"),
        ("$1,500 or €2.5 million", "1,500 dollars or 2.5 million euros"),
        ("$3bn, ₪1900", "3 billion dollars, 1900 shekels"),
        ("1 km, 6 ft, 60mph, 25°C", "1 kilometre, 6 feet, 60 miles per hour, 25 degrees Celsius"),
        ("1/2 or 3/4 on 9/11", "1 half or 3 quarters on 9 11"),
        ("1/12 of 16 - 4000 on 1/2/03", "1 over 12 of 16 to 4000 on 1/2/03"),
        ("1914-1918, #1, No. 5", "19 14 to 19 18, number 1, number 5"),
        ("2–1 by 12 ms", "2 to 1 by 12 milliseconds"),
    ],
)
def test_numbers_are_read_as_people_read_them(printed, said):
    assert BUILT_IN.script(printed) == (said,)


@pytest.mark.parametrize(
    ("printed", "said"),
    [
        ("What is 3 * 4?", "What is 3 × 4?"),
        ("What is 2*3*4, or 3 x 4?", "What is 2 × 3 × 4, or 3 × 4?"),
        ("What is 7-3?", "What is 7 − 3?"),
        ("Calculate (9 - 2) - 3.", "Calculate (9 − 2) − 3."),
        ("Take 12 / 4 - 1.", "Take 12 ÷ 4 − 1."),
        ("2^3 < 3².", "2 to the power of 3 is less than 3 squared."),
        ("Chanel No. 5 in *M*A*S*H*.", "Chanel number 5 in M A S H ."),
    ],
)
def test_a_sum_keeps_its_signs(printed, said):
    assert [BUILT_IN.script(clip) for clip in sentences(printed)] == [(said,)]


def test_a_ruler_whose_name_is_respelt_keeps_his_number():
    assert BUILT_IN.script("Antiochus IV")[1:] == (" the fourth",)


@pytest.mark.parametrize(
    ("line", "clips"),
    [
        ("True or false? It spins", ["True or false?", "It spins."]),
        ("Dr. No met J. R. Hartley. Why?", ["Dr. No met J. R. Hartley.", "Why?"]),
        ("He said “Oy!” and left.", ["He said “Oy!” and left."]),
        ("🕎 [[k'at]] \u2068Ann\u2069\0 is ___", ["k'at Ann is blank."]),
        ("🎉 …", []),
    ],
)
def test_a_line_is_cut_into_sentences_and_stays_text(line, clips):
    assert sentences(line) == clips


def test_no_clip_is_long_and_no_word_is_lost():
    line = "one two, " * 30 + "three " * 80
    assert max(map(len, sentences(line))) <= LONGEST + 1
    assert " ".join(sentences(line)).replace(".", "").split() == line.split()


@pytest.mark.parametrize(
    ("text", "language", "can"),
    [
        ("Pączki, 340 µs", "en", True),
        ("Your turn, דנה", "en", False),
        ("התור של Ann", "he", True),
        ("An English card", "he", False),
        ("164", "he", True),
    ],
)
def test_a_voice_reads_only_its_own_letters(text, language, can):
    assert is_written_for(text, language) == can
