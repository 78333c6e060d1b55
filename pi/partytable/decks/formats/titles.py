"""The words by which a column's title, a JSON key or a line's label says what it holds."""

import re
import unicodedata
from functools import lru_cache

from partytable.decks.card import DECK_TITLES
from partytable.decks.formats.rows import JUDGED, GridRow

ROLES = (
    *("question", "answer", "choice", "choices", "wrong", "wrongs", "round", "points", "seconds"),
    *("picture", "sound", "deck", "fact", "-"),
)
"""What a host can say that a column holds."""
RARE_ROLES = ("type", "also", "reward", "who", "count", "language", "program")
ESSENTIAL = ("question", "answer", "choice", "wrong")
REPEATABLE = ("choice", "wrong", "-")

_QUESTION = (
    "question|frage|pregunta|pergunta|domanda|vraag|fråga|spørgsmål|spørsmål|pytanie|otázka|kérdés"
    "|întrebare|soru|savol|pertanyaan|soal|câu hỏi|enunciado|вопрос|питання|ερώτηση|ה?שאלה|שאלות"
    "|(?:ال)?سؤال|问题|問題|题目|題目|문제|질문"
)
ANSWER = (
    "answer|ans|antwort|respuesta|resposta|réponse|risposta|antwoord|svar|odpowiedź|odpověď|válasz"
    "|răspuns|cevap|jawaban|đáp án|ответ|відповідь|απάντηση|ה?תשובה|(?:ال)?(?:جواب|إجابة)|答案|答え"
)
_CHOICE = (
    "option|opt?|choice|alternativ[ea]?|alt|opción|opção|opzione|optie|choix|proposition|variant"
    "|opcja|odp|seçenek|pilihan|opsi|вариант(?: ответа)?|варіант|אפשרות|选项|選項|選択肢"
    f"|(?:answer|possible|multiple) (?:option|choice|answer)|{ANSWER}"
)
_RIGHT = (
    "correct[aeo]?|right|true(?= )|good|richtige?|korrekte?|correta|corretta|giusta|bonne|juiste?"
    "|rätt|riktig|poprawna|prawidłowa|správná|helyes|corect|doğru|benar|đúng|kunci|правильный|верный"
    "|правильна|ה?נכונה|正确|正確|正解|정답"
)
_WRONG = (
    "incorrect[ae]?|wrong|false(?= ?\\w)|fals[ao]|fake|bad|falsche?|errada|errata|sbagliata"
    "|mauvaise|fausse|sai|foute?|неправильный|неверный|שגויה|לא נכונה"
)
_ROUND = "round|runde|ronda|ronde|rodada|manche|раунд|тур|סבב|סיבוב"
_LABEL = "(?P<label>[0-9]{1,2}|[a-jא-חа-е]|one|two|three|four|five|six)"
_FILE = "(?: ?(?:file|path|url|link|name|src|clip)){0,2}"

# In order of precedence. Of several columns for one thing, a "weak" one gives way.
_TITLES = {
    "question": f"(?:(?:trivia|quiz|the|your|text[eo]?|текст) ){{0,2}}(?:{_QUESTION})[sа]?"
    "(?: ?(?:text|title|prompt|name|body|content|string|stem|en))?",
    "weak question": f"(?:\\w+ ){{1,2}}(?:{_QUESTION})|q|ques|quest|qn|q ?text|text|prompt"
    "|terms?|front|clue|word|statement|stem|riddle|mcq|trivia|card text|מונח",
    "also": "also right",
    "true or false": "true (?:or )?false|t f|נכון (?:או )?לא נכון",
    "answer": f"(?:the |is )?(?:{_RIGHT}|best(?= ))(?: ?(?:{_CHOICE}|response|one)s?)?"
    "(?: (?:text|letter|number|no|index|idx|id|key))?"
    f"|(?:{_CHOICE}) ?(?:{_RIGHT}|key|text|letter|number|num|no|nr|index|idx)"
    "|solutions?|loe?sung|solución|soluzione|gabarito",
    "weak answer": f"(?:the )?(?:{ANSWER})|definitions?|back|response|meaning|key|הגדרה",
    "wrong": f"(?:(?:{_WRONG})(?: ?(?:{_CHOICE}))?|(?:{_CHOICE}) (?:{_WRONG})|distract[oe]r|decoy"
    f"|מסיח|dummy|foil|other(?= ?[0-9])) ?{_LABEL}?",
    "wrongs": f"(?:{_WRONG}|other)[sn]? ?(?:{_CHOICE})(?:s|en)|(?:{_CHOICE})s (?:{_WRONG})s"
    "|distract[oe]rs|incorrects|wrongs",
    "choices": f"(?:all )?(?:{_CHOICE})(?:e?s|e?n| list|moe?glichkeiten)"
    "|o|opzioni|opções|risposte|варианты|ответы|אפשרויות|תשובות",
    "choice": f"(?:(?:{_CHOICE}|response)(?:s(?= ?[0-9]))? ?|[aocr] ?(?=[0-9])"
    f"|(?=[1-8a-hא-ח](?: en)?$)){_LABEL}(?: text| en)?|{_CHOICE}",
    "deck": "deck(?: name)?|חפיסה",
    "round": f"(?:{_ROUND})(?: name| title)?",
    "weak round": "(?:[kc]at[eéa]gor(?:y|i[ae]?)|topic|subject|th[eè]m[ae]|tema|section|тема"
    "|категория|קטגוריה|נושא)(?: name| title)?",
    "points": "points?(?: value)?|pts|punkte|puntos|pontos|punti|очки|баллы|נקודות|ניקוד",
    "weak points": "(?:clue )?value|score|marks",
    "seconds": "(?:time ?limit|time|timer|seconds|duration|zeit|tiempo|זמן)(?: in)?(?: sec\\w*)?",
    "picture": "(?:question )?(?:picture|image[nm]?|img|photo|foto|bild|immagine|afbeelding"
    f"|תמונה|картинка){_FILE}",
    "sound": f"(?:question )?(?:sound|audio|sonido|geluid|צליל|звук){_FILE}",
    "weak picture": f"media{_FILE}",
    "fact": "(?:fun )?facts?|(?:answer )?explanation|did you know|feedback|rationale|erklae?rung"
    "|begrue?ndung|explicación|explication|explicação|пояснение|הסבר|עובדה",
    "program": "code|(?:code )?snippet",
    "reward": "reward|effect",
    "who": "who|for whom",
    "count": "count|treats",
    "language": "language",
    "type": "(?:question )?type",
    "-": "|(?:question |q |s |sl |sr )?(?:id|no|nr|num|number)|index|מס|מספר|difficulty|level"
    "|tags?|keywords|alias(?:es)?|accept\\w*|source|reference|author|quelle|nivel|niveau|dificultad|schwierigkeit|сложность|regexp"
    "|hints?|tipp?|hinweis|pista|indice|подсказка|רמז|notes?|comments?|partytable .*",
}
KEY_HEADING = re.compile(
    rf"(?i)\W*(?:[^?.:]{{0,30}}\W)?(?:(?:{ANSWER})(?:s| key| sheet)|solutions|lösungen|gabarito"
    r"|antworten|respuestas|réponses|ответы|תשובות)\b"
    r"(?:[^?.:]{0,30}?\W*|\W+(?P<entries>1\W+[A-Ha-h]\W+2.*))"
)
ROUND_HEADING = re.compile(
    rf"(?i)\W*(?:(?:{_ROUND}|part|section|level|nivel|niveau|teil) ?"
    rf"(?:\d+|[ivx]+|one|two|three|four|five|six|seven|eight)\b"
    rf"|(?:\w+ ){{1,2}}round\W*$)[^?]{{0,60}}"
)


def _unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


_PATTERNS = {role: re.compile(_unaccented(words)) for role, words in _TITLES.items()}


def _words(text: str) -> str:
    return " ".join("".join(c if c.isalnum() else " " for c in text).split())


@lru_cache(maxsize=4096)
def _read_title(title: str) -> tuple[str, str]:
    """Its role, and the letter or number in it, as in "Answer 2 - max 75 characters"."""
    title = _unaccented(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title).casefold())
    short = re.split(r"\s[-–—]\s|[/(\[\n]", title)[0]
    for text in (title, short) if short.strip() else (title,):
        words = _words(text + " number" * text.endswith("#"))
        for role, pattern in _PATTERNS.items():
            if found := pattern.fullmatch(words):
                return role, found.groupdict().get("label") or ""
    return "", ""


def role_of(title: str) -> str:
    """Weak or not. Empty if the title is unknown."""
    return _read_title(title[:120])[0].removeprefix("weak ")


def label_of(title: str) -> str:
    return _read_title(title[:120])[1]


def is_weak(title: str) -> bool:
    return _read_title(title[:120])[0].startswith("weak")


_DECKS = {deck.replace("-", ""): deck for deck in DECK_TITLES} | {"potofgelt": "pot-o-gelt"}


def deck_named(name: str) -> str | None:
    """Our deck that a cell names, however it is spelled. A topic such as "History" names none."""
    return _DECKS.get("".join(filter(str.isalnum, name[:40].casefold()))) if name else None


def without_quiz_title(rows: list[GridRow]) -> list[GridRow]:
    """A heading that all rows stand under is the quiz's title, unless it names a round."""
    headings = {row.heading for row in rows}
    if len(headings) == 1 and not ROUND_HEADING.fullmatch(min(headings)):
        return [row._replace(heading="") for row in rows]
    return rows


def roles_in(listed: str, of_lines: bool = False) -> tuple[str, ...]:
    """As the host types them for ``--columns`` or ``--lines``. Raises ValueError if they fail."""
    roles = tuple(role.strip().lower() or "-" for role in listed.split(","))
    if of_lines and len(roles) > JUDGED:
        raise ValueError(f"at most {JUDGED} lines can be named")
    for role in roles:
        if role not in ROLES + RARE_ROLES:
            raise ValueError(f"{role!r} is none of {', '.join(ROLES)}")
        if roles.count(role) > 1 and not (of_lines or role in REPEATABLE):
            raise ValueError(f"only one column can be the {role}")
    if "question" not in roles:
        raise ValueError(f"one {'line' if of_lines else 'column'} must be the question")
    return roles
