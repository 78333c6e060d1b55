"""One quiz in every shape that people keep it in. Each gives the same cards, or a doubt."""

import io
import json
import zipfile
from pathlib import Path

import pytest
import yaml
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from tests.decks.files import answers, named, pairs, reading, refusal, workbook

CASES = Path(__file__).with_name("cases")
EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))
REFUSED = {
    "json-index-numbers.json": "--answers index",
    "moodle.xml": "export as GIFT",
    "notes-only.apkg": "Notes in Plain Text",
}
QUIZ = [
    ("Which fruit gives lamp oil?", ["Plum", "Olive", "Fig"], 1),
    ("What is grated for latkes?", ["Potato", "Rice", "Melon"], 0),
    ("What fills a doughnut?", ["Gravy", "Mustard", "Jam"], 2),
    ("What is gelt made of?", ["Cheese", "Chocolate", "Wax"], 1),
]
WITH_CHOICES = [(text, choices[at], sorted(choices)) for text, choices, at in QUIZ]
WITHOUT = [(text, answer, []) for text, answer, _ in WITH_CHOICES]


def cards_of(content, **options):
    cards = reading(content, **options).cards
    return [(" ".join(c.text.split()), c.answer, sorted(c.choices)) for c in cards]


def filled(pattern, between="\n"):
    return between.join(
        pattern.format(
            *choices,
            q=text,
            n=number,
            right=choices[at],
            letter="ABC"[at],
            index=at,
            place=at + 1,
            wrong=[choice for choice in choices if choice != choices[at]],
            x=["x" if place == at else " " for place in range(3)],
            star=["*" * (place == at) for place in range(3)],
            plus=["+" if place == at else "-" for place in range(3)],
            flag=["correct" if place == at else "incorrect" for place in range(3)],
            sign=["=" if place == at else "~" for place in range(3)],
        )
        for number, (text, choices, at) in enumerate(QUIZ, 1)
    )


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_file(name):
    data = (CASES / name).read_bytes()
    if name in REFUSED:
        assert REFUSED[name] in refusal(data)
    else:
        expected = [(c["text"], c["answer"], sorted(c["choices"])) for c in EXPECTED[name]]
        assert cards_of(data) == expected
        for card, wanted in zip(reading(data).cards, EXPECTED[name], strict=True):
            assert card.round == wanted.get("round", card.round)
            assert card.points == wanted.get("points", card.points)


def wrong(choices, at):
    return choices[:at] + choices[at + 1 :]


def lettered(choices):
    return dict(zip("abc", choices, strict=True))


RECORDS = {
    "index": lambda q, c, at: {"q": q, "options": c, "correctIndex": at},
    "letters": lambda q, c, at: {"question": q, "answers": lettered(c), "correct": "abc"[at]},
    "numbered": lambda q, c, at: {
        "title": q,
        **{f"choice{n}": text for n, text in enumerate(c, 1)},
        "answer": at + 1,
    },
    "flags": lambda q, c, at: {
        "text": q,
        "answers": [{"answerText": t, "isCorrect": n == at} for n, t in enumerate(c)],
    },
    "kahoot": lambda q, c, at: {
        "question": q,
        "choices": [{"answer": t, "correct": n == at} for n, t in enumerate(c)],
    },
    "truth table": lambda q, c, at: {"question": q, "answers": {t: t == c[at] for t in c}},
    "ids": lambda q, c, at: {
        "prompt": q,
        "options": [{"id": 10 + n, "text": t} for n, t in enumerate(c)],
        "correctOptionId": 10 + at,
    },
    "flag for each": lambda q, c, at: {
        "question": q,
        "answers": {f"answer_{k}": t for k, t in lettered(c).items()} | {"answer_d": None},
        "correct_answer": None,
        "correct_answers": {f"answer_{k}_correct": str(k == "abc"[at]).lower() for k in "abcd"},
    },
    "nested": lambda q, c, at: {"question": q, "answers": {"right": c[at], "wrong": wrong(c, at)}},
    "listed answer": lambda q, c, at: {"question": q, "options": c, "answer": [at]},
    "unknown words": lambda q, c, at: {"kysymys": q, "vaihtoehdot": c, "oikea": c[at]},
    "unknown pointer": lambda q, c, at: {"kysymys": q, "vaihtoehdot": c, "oikea": at},
    "stem": lambda q, c, at: {"question": {"stem": q, "choices": c}, "answerKey": "ABC"[at]},
    "texts and labels": lambda q, c, at: {
        "question": q,
        "choices": {"text": c, "label": list("ABC")},
        "answer": "ABC"[at],
    },
    "one object": lambda q, c, at: {"question": q, "options": [lettered(c)], "answer": "abc"[at]},
    "scores": lambda q, c, at: {"question": q, "answers": {t: int(t == c[at]) for t in c}},
    "praise": lambda q, c, at: {
        "q": q,
        "a": [{"option": t, "is_answer": n == at} for n, t in enumerate(c)],
        "correct": "Well done!",
    },
    "languages": lambda q, c, at: {
        "question": {"en": q, "de": "Was?"},
        "answers": [{"en": t, "de": "Das"} for t in c],
        "correct": "ABC"[at],
    },
    "styled": lambda q, c, at: {
        "question": {"text": f"<p><b>{q}</b></p>", "image": None},
        "options": c,
        "answer": f"<i>{c[at]}</i>",
    },
    "said twice": lambda q, c, at: {"q": q, "options": c, "answer": c[at], "option": "abc"[at]},
    "remark": lambda q, c, at: {"q": q, "answers": c, "correct": {"index": at, "text": "It is so"}},
    "keys and texts": lambda q, c, at: {
        "prompt": q,
        "choices": [{"key": key, "text": text} for key, text in lettered(c).items()],
        "answer": "abc"[at],
    },
    "rows": lambda q, c, at: [q, *c, "ABC"[at]],
}
HOLDERS = {
    "list": lambda items: items,
    "topics": lambda items: {"title": "Ready?", "Food": items[:2], "More": items[2:]},
    "rounds": lambda items: {"rounds": [{"name": "One", "text": "Go", "clues": items}]},
    "by number": lambda items: {"quiz": {str(n): item for n, item in enumerate(items, 1)}},
}


@pytest.mark.parametrize("holder", HOLDERS)
@pytest.mark.parametrize("shape", RECORDS)
def test_json_and_yaml(shape, holder):
    document = HOLDERS[holder]([RECORDS[shape](*question) for question in QUIZ])
    assert cards_of(json.dumps(document)) == WITH_CHOICES
    assert cards_of(yaml.safe_dump(document, sort_keys=False)) == WITH_CHOICES


@pytest.mark.parametrize(
    "text",
    [
        filled("{q},{0},{1},{2},{letter}"),
        filled("Food|{q}|{0}|{1}|{2}|{right}|100"),
        filled("{q},{0},{1},{2},It has been so for many hundreds of years now,{letter}"),
        filled("{q}\t{star[0]}{0}\t{star[1]}{1}\t{star[2]}{2}"),
        filled("{q},{0}|{1}|{2},{right}"),
        filled("{q} A) {0} B) {1} C) {2}\t{letter}"),
        "Question,First,Second,Third,Answer\n" + filled("{q},{0},{1},{2},{letter}"),
        "Question,Option 0,Option 1,Option 2,Answer\n" + filled("{q},{0},{1},{2},{index}"),
        "pytanie,odp_A,odp_B,odp_C,poprawna\n" + filled("{q},{0},{1},{2},odp_{letter}"),
        "Title,Right,Wrong answers\n" + filled("{q},{right},{wrong[0]},{wrong[1]}"),
        filled("{q}\nA. {0}\nB. {1}\nC. {2}\nANSWER: {letter}"),
        filled("{n}. {q}\n{star[0]}a) {0}\n{star[1]}b) {1}\n{star[2]}c) {2}\n"),
        filled("{n}. {q}\n1) {0}\n2) {1}\n3) {2}\nCorrect answer: {place}"),
        filled("Frage {n}: {q}\na) {0}  b) {1}  c) {2}\nLösung: {letter}"),
        filled("{n}. {q}\na) {0}\nb) {1}\nc) {2}\n") + "\nAnswers\n" + filled("{n}. {letter}", " "),
        filled("### {n}. {q}\n\n- A) {0}\n- B) {1}\n- C) {2}\n\n**Answer:** {letter}\n\n---"),
        filled("**{n}. {q}**\n* {star[0]}{star[0]}{0}{star[0]}{star[0]}\n* {star[1]}{star[1]}{1}"
               "{star[1]}{star[1]}\n* {star[2]}{star[2]}{2}{star[2]}{star[2]}\n"),
        filled("## Question {n}\n{q}\n- [{x[0]}] {0}\n- [{x[1]}] {1}\n- [{x[2]}] {2}"),
        filled("{q}\n{0}\n{1}\n{2}\n{letter}\n"),
        filled("{q}\n{0}\n{1}\n{2}\nAnswer: {place}"),
        "| Question | A | B | C | Answer |\n|--|--|--|:-:|--|\n"
        + filled("| {q} | {0} | {1} | {2} | **{letter}** |"),
        filled("Q{n}. {q}\nA - {0}\nB - {1}\nC - {2}\nAnswer - {letter}\n"),
        filled("{n}. {q}\n[A] {0}\n[B] {1}\n[C] {2}\nThe correct answer is {letter}.\n"),
        filled("{q}\nA {0}\nB {1}\nC {2}\nAnswer: {letter}\n"),
        filled("{q}\nA. {0}\nB. {1}\nC. {2}\n{right}\n"),
        filled("{n}. {q}\nA. {0}\nB. {1}\nC. {2}\nAnswer: {letter} ({right})\n"),
        filled("{n}. {q}\nA. {0}\nB. {1}\nC. {2}\nAnswer: {letter} - {right}, of course\n"),
        filled("{n}. {q}\nA. {0}\nB. {1}\nC. {2}\nANS: {letter}\tPTS: 1"),
        filled("{n}. {q}\nA. {0}\nB. {1}\tC. {2}\nAnswer: {letter}\n"),
        filled("Question: {q}\nOptions: {0}, {1}, {2}\nAnswer: {right}\n"),
        filled("Question: {q}\nOption A: {0}\nOption B: {1}\nOption C: {2}\nAnswer: {letter}\n"),
        filled("Question: {q}\nCorrect: {right}\nWrong: {wrong[0]}\nWrong: {wrong[1]}\n"),
        filled("?{q}\n{plus[0]}{0}\n{plus[1]}{1}\n{plus[2]}{2}\n"),
        filled("{n}. {q}\n  - ({x[0]}) {0}\n  - ({x[1]}) {1}\n  - ({x[2]}) {2}\n"),
        "---\nby: Us\n---\n" + filled("# {q}\n1. [{x[0]}] {0}\n1. [{x[1]}] {1}\n1. [{x[2]}] {2}"),
        filled("### {n}. {q}\n- A: {0}\n- B: {1}\n- C: {2}\n\n<details open><summary><b>Answer</b>"
               "</summary>\n\n#### Answer: {letter}\n\nIt is so.\n\nIt was so.\n</details>\n"),
        filled("{n}. {q}\na) {0}\nb) {1}\nc) {2}\n") + "\nAnswers: " + filled("{n}-{letter}", ", "),
        filled("{n}. {q}\na) {0}\nb) {1}\nc) {2}\n") + "\nAnswer key\n| Q | Answer |\n|--|--|\n"
        + filled("| {n} | {letter} |"),
        filled("MC\t{q}\t{0}\t{flag[0]}\t{1}\t{flag[1]}\t{2}\t{flag[2]}"),
        "Task,Choices,Correct\n" + filled("{q},a : {0} | b : {1} | c : {2},{letter}"),
        "Question,Options,Answer\n" + filled("{q},{0} / {1} / {2},{right}"),
        "Question,Answer,Other 1,Other 2\n" + filled("{q},{right},{wrong[0]},{wrong[1]}"),
        filled('[[quiz]]\nquestion = "{q}"\noptions = ["{0}", "{1}", "{2}"]\nanswer = {index}\n'),
        filled("{n}. {q}\n{star[0]}{0}{star[0]}, {star[1]}{1}{star[1]}, {star[2]}{2}{star[2]}"),
        filled("{n}. {q}\na. {0}\nb. {1}\nc. {2}\n* {letter} - {right}, of course\n* It is so.\n"),
        filled("// {n}\n::Q{n}::[html]<p>{q}</p>{{\n{sign[0]}<p>{0}</p>#So\n{sign[1]}{1}\n"
               "{sign[2]}{2}\n}}\n"),
        "const quiz = [\n" + filled("{{question: '{q}', a: '{0}', b: '{1}', c: '{2}', "
                                    "correct: '{letter}'}},") + "\n];",
        filled('{{"question": "{q}", "choices": ["{0}", "{1}", "{2}"], "answer": "{right}"}}'),
    ],
)  # fmt: skip
def test_text_with_choices(text):
    assert cards_of(text) == WITH_CHOICES


@pytest.mark.parametrize(
    "text",
    [
        filled("###{q}\n\n{right}\n"),
        filled("{q}`{right}"),
        filled("{q}*{right}"),
        filled("{q}`{right}") + "`Cocoa",
        filled("{n}. {q} [{right}]"),
        filled("{n}. {q} (Answer: {right})"),
        filled("Q: {q} | A: {right}"),
        filled("Front: {q}\nBack: {right}\n"),
        filled("{n}. {q}\n-> {right}\n"),
        filled("{n}. {q}\n*Answer: {right}*\n"),
        filled("<details>\n<summary>{q}</summary>\n{right}\n</details>\n"),
        "Question,Text,Answer\n" + filled("{n},{q},{right}"),
        "Question,Answer 1,Answer 2\n" + filled("{q},{right},") + "Cocoa",
        "```\n#separator:tab\n" + filled("{q}\t{right}\tmore on {right}") + "\n```",
        "Question," + filled("{q}", ",") + "\nAnswer," + filled("{right}", ","),
        "Food,Sweets\n{0[0]},{1[0]}\n{0[1]},{1[1]}\n{2[0]},{3[0]}\n{2[1]},{3[1]}".format(*WITHOUT),
        json.dumps([{"q": q, "answers": [a, *"xy" * (len(a) > 5)]} for q, a, _ in WITHOUT]),
        json.dumps(
            {
                key: dict(enumerate(c[at] for c in WITHOUT))
                for at, key in enumerate(("question", "answer"))
            }
        ),
        filled("{n}. {q} - {right}"),
        filled("{q} {right}"),
        filled("- {q} ({right})"),
        filled("{q},{right};;;;"),
        filled("{q}\n{right}"),
        "Our quiz\n" + filled("{q}\nAnswer: {right}"),
        "Country,Capital\n" + filled("{q},{right}"),
        filled("{q},Food,{right},1"),
        filled("{right}\t{q}"),
        filled("{n}. {q}\n{right}\n"),
        filled("Q. {q}\nA. {right}"),
        filled("Category: Food\nQuestion: {q}\nAnswer: {right}\n"),
        filled("## {q}\n<details>\n<summary>Answer</summary>\n\n{right}\n</details>\n"),
        filled("- {q}\n  - {right}"),
        filled("{n}. {q}") + "\n\nAnswer key:\n" + filled("{n}. {right}"),
        filled("{q} {{={right} =Other}}\n"),
        filled("<div>{q}</div>\t<b>{right}</b>&nbsp;[sound:a.mp3]"),
        json.dumps({text: answer for text, answer, _ in WITHOUT}),
        json.dumps({"question": [c[0] for c in WITHOUT], "answer": [c[1] for c in WITHOUT]}),
        json.dumps([{"question": q, "answers": [a]} for q, a, _ in WITHOUT]),
        ",Food,Sweets\n100,{0[0]},{1[0]}\n,{0[1]},{1[1]}\n200,{2[0]},{3[0]}\n,{2[1]},{3[1]}".format(
            *WITHOUT
        ),
    ],
)
def test_text_without_choices(text):
    assert cards_of(text) == WITHOUT


@pytest.mark.parametrize(
    "text",
    [
        filled("{q},{right},{wrong[0]},{wrong[1]}"),
        filled("{q}\n{right}\n{wrong[0]}\n{wrong[1]}\n"),
        filled("{n}. {q}\n{0} || {1} || {2}"),
        "Question,Option 1,Option 2,Option 3,Answer\n" + filled("{q},{0},{1},{2},It is {right}"),
        filled("{q},{letter}"),
        filled("{n},{q}"),
        filled("Food: {q}"),
        filled("{q}"),
        filled("{q},checked"),
        filled('("{q}", "{right}"),'),
        "Question,Option,Correct\n" + filled("{q},{0},\n,{1},\n,{2},"),
        filled("{right}, or which of the others?"),
        "Question,Picture\n" + filled("{q},{n}.png"),
        json.dumps([{"question": q, "answer": c} for q, c, _ in QUIZ]),
        filled("{q}\tA) {0} B) {1} C) {2}"),
        filled("{n}. {q}\na) {0}\nb) {1}\nc) {2}"),
        filled("<li>{q}</li><li>{right}</li>"),
        filled("ask('{q}') == {{'{right}'}};"),
        "name,score,day,team\n" + filled("{0},{place},{1},{2}"),
        ",Food,Toys\n100,Grated,Spun\n200,Fried,Thrown",
        json.dumps([{"question": q, "answers": c} for q, c, _ in QUIZ]),
        json.dumps([{"question": q, "answer": "ABC"[at]} for q, _, at in QUIZ]),
        json.dumps([{"question": q, "options": c, "answer": 1} for q, c, _ in QUIZ]),
    ],
)
def test_what_does_not_say_its_answers_gives_no_cards(text):
    assert refusal(text).startswith("f:")


@pytest.mark.parametrize("clue", ["Clue", "Answer"])
def test_jeopardy_asks_the_clue(clue):
    text = f"Value,{clue},Question\n200,This root is grated for latkes,What is a potato?"
    assert pairs(text) == [("This root is grated for latkes", "What is a potato?")]


@pytest.mark.parametrize(
    "pattern", ["## {q}\n\n{a}\n", "{n}. {q}\n> {a}\n", "{n}. {q} ({a})", "Q: {q} A: {a}"]
)
def test_a_question_needs_no_question_mark_among_others_that_have_one(pattern):
    quiz = [*((q, a) for q, a, _ in WITHOUT), ("Latkes are fried in", "Oil")]
    text = "\n".join(pattern.format(n=n, q=q, a=a) for n, (q, a) in enumerate(quiz, 1))
    assert pairs(text) == pairs(json.dumps(quiz)) == quiz


@pytest.mark.parametrize(
    "order", ["{0}{1}Answers\n{2}Round 2\n{3}", "{0}Answers\n{2}{1}Answers\n{3}"]
)
def test_rounds_may_each_count_from_one_wherever_their_answers_stand(order):
    text = order.format(
        "Round 1\n1. Oil?\n2. Nights?\n\n",
        "Round 2\n1. Name a jam\n2. Toy?\n\n",
        "1. Olive\n2. Eight\n\n",
        "1. Fig\n2. Dreidel\n",
    )
    assert answers(text) == ["Olive", "Eight", "Fig", "Dreidel"]


def test_what_all_questions_start_with_stays():
    assert pairs("Spell: one\t1\nSpell: two\t2\nSpell: six\t6")[0] == ("Spell: one", "1")


@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        ("10<sup>2</sup> of H<sub>2</sub>O", "10² of H₂O"),
        ("the 1<sup>st</sup> e<sup>x</sup>", "the 1st e^x"),
        ("<var>e</var> in a List<T>", "e in a List<T>"),
        ("<p>Oil<br>lamp", "Oil\nlamp"),
        ("first <h1> then <p>", "first <h1> then <p>"),
    ],
)
def test_only_tags_that_style_a_text_are_taken_out(cell, shown):
    assert answers(json.dumps([{"question": "Which?", "answer": cell}])) == [shown]


def test_raised_digits_stay_raised_in_word_and_in_sheets():
    raised = run("2", '<vertAlign val="superscript"/>')
    assert answers(document(f"<p>{run('Q: A hundred?')}</p><p>{run('A: 10')}{raised}</p>")) == [
        "10²"
    ]
    cell = CellRichText("10", TextBlock(InlineFont(vertAlign="superscript"), "2"))
    assert answers(workbook(["Question", "Answer"], ["A hundred?", cell])) == ["10²"]
    sheet = """<d><style name="T"><p text-position="super 58%"/></style><table><table-row>
        <c><p>A hundred?</p></c><c><p>10<span style-name="T">2</span></p></c>
        </table-row></table></d>"""
    assert answers(zipped(mimetype="spreadsheet", **{"content.xml": sheet})) == ["10²"]


def test_a_quiz_about_html_keeps_its_tags():
    item = {"question": "Which tag is bold?", "answer": "<b>x</b>"}
    assert answers(json.dumps([item])) == ["<b>x</b>"]


def test_a_sheet_may_have_its_titles_on_the_left():
    rows = (row for q, a, _ in WITHOUT for row in (["Q:", q], ["A:", a], []))
    assert cards_of(workbook(*rows)) == WITHOUT


def test_a_board_may_have_its_answers_on_a_second_sheet():
    def board(side):
        first, second, third, fourth = (card[side] for card in WITHOUT)
        return [None, "Food", "Sweets"], [100, first, second], [200, third, fourth]

    def add_answers(book):
        sheet = book.create_sheet()
        for row in board(1):
            sheet.append(row)

    assert cards_of(workbook(*board(0), edit=add_answers)) == WITHOUT


def test_a_program_in_a_question_is_not_taken_for_choices():
    text = "1. What prints?\n```\n- x\nprint(1)\n```\n- [ ] 2\n- [x] 1"
    assert cards_of(text) == [("What prints? - x print(1)", "1", ["1", "2"])]


def test_lists_that_were_pasted_together_may_differ_in_their_keys():
    items = [{"question": "Oil?", "answer": "Olive"}, 5, {"text": "N?", "correct_answer": "8"}]
    assert (answers(json.dumps(items)), named(json.dumps(items))) == (["Olive", "8"], [1])


def test_gift_has_other_kinds_of_question():
    text = (
        "Oil burns.{T}\n\nNights? {#8:0}\n\nIs 1\\=1 \\{so\\}? {~%50%Yes ~%50%Aye ~No}\n\n"
        "We fry {~hats =latkes} in oil.\n\nPair them. {=a -> b =c -> d}\n\nDiscuss. {}"
    )
    assert pairs(text) == [
        ("Oil burns.", "True"),
        ("Nights?", "8"),
        ("Is 1=1 {so}?", "Yes"),
        ("We fry _____ in oil.", "latkes"),
    ]
    assert reading(text).cards[2].also_right == ("Aye",)
    assert named(text) == [9, 11]


def test_anki_gaps_and_pictures():
    text = '#separator:tab\n#html:true\nWe fry {{c1::latkes}}.\t\nWho?<img src="a.png">\tJudah\n'
    assert (pairs(text), named(text)) == ([("We fry _____.", "latkes")], [4])


def test_broken_toml_is_named_with_its_line():
    assert refusal('[[quiz]]\nquestion = "Oil?"\nanswer = Olive\n').startswith("f:3: broken TOML")


def test_yaml_keeps_its_words_and_its_aliases_count_towards_the_limit():
    assert answers("- q: Snow?\n  answer: No\n- q: Time?\n  answer: 1:30") == ["No", "1:30"]
    bomb = "".join(f"l{n}: &l{n} [*l{n - 1}, *l{n - 1}]\n" for n in range(1, 60))
    assert "20 MB" in refusal(f"l0: &l0 [a]\n{bomb}quiz:\n- question: Oil?\n  answer: Yes")
    repeated = f"- q: Oil?\n  answer: &long {'x' * 4000}\n" + "- q: More?\n  answer: *long\n" * 6000
    assert "20 MB" in refusal(repeated)
    merged = "- &base {q: 'Oil?', options: [Corn, Olive], answer: B}\n- {<<: *base, answer: A}"
    assert answers(merged) == ["Olive", "Corn"]


@pytest.mark.parametrize("top", ["", 'title = "Quiz"\n[[quiz]]\nq = "Oil?"\n'])
def test_a_long_dotted_key_in_toml_is_refused(top):
    assert "too deeply" in refusal(top + "a." * 30_000 + "a = 1")


def zipped(**parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def document(body):
    levels = "".join(
        f'<lvl ilvl="{level}"><numFmt val="{style}"/></lvl>'
        for level, style in enumerate(("decimal", "lowerLetter"))
    )
    numbering = (
        f'<numbering><abstractNum abstractNumId="0">{levels}</abstractNum>'
        '<num numId="1"><abstractNumId val="0"/></num></numbering>'
    )
    body = f"<document><body>{body}</body></document>"
    styles = '<styles><style styleId="Numbered"><numId val="1"/></style></styles>'
    parts = {"document": body, "numbering": numbering, "styles": styles}
    return zipped(**{f"word/{name}.xml": part for name, part in parts.items()})


def run(text, style=""):
    return f"<r><rPr>{style}</rPr><t>{text}</t></r>"


@pytest.mark.parametrize("mark", ["<b/>", '<color val="C00000"/>', '<color val="00B050"/>'])
def test_word_may_number_by_a_style_and_break_its_lines_within_a_paragraph(mark):
    def choice(place, text, at):
        return "<r><br/></r>" + run(f"{'abc'[place]}) {text}", mark if place == at else navy)

    navy = '<color val="1F3864"/>'
    body = "".join(
        f'<p><pStyle val="Numbered"/>{run(text)}'
        + "".join(choice(place, c, at) for place, c in enumerate(choices))
        + "</p>"
        for text, choices, at in QUIZ
    )
    assert cards_of(document(body)) == WITH_CHOICES


def word_table(rows):
    cells = ("".join(f"<tc><p>{cell}</p></tc>" for cell in row) for row in rows)
    return "<tbl>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</tbl>"


def test_a_word_table_below_a_long_introduction_may_have_its_right_choices_in_bold():
    rows = [
        [run(text, "<b/>"), *(run(c, "<b/>" * (n == at)) for n, c in enumerate(choices))]
        for text, choices, at in QUIZ
    ]
    table = word_table([map(run, ("Question", "A", "B", "C")), *rows])
    assert cards_of(document(f"<p>{run('Welcome. ' * 50)}</p>{table}")) == WITH_CHOICES


def test_a_word_table_may_be_the_answer_key():
    key = word_table([run(n), run(answer)] for n, (_, answer, _) in enumerate(WITHOUT, 1))
    body = filled(f"<p>{run('{n}. {q}')}</p>") + f"<p>{run('Answers')}</p>{key}"
    assert cards_of(document(body)) == WITHOUT


def test_word_numbers_its_own_lists_and_the_right_choice_is_bold():
    def item(text, level, bold):
        listed = f'<pPr><numPr><ilvl val="{level}"/><numId val="1"/></numPr></pPr>'
        return f"<p>{listed}<r>{'<rPr><b/></rPr>' * bold}<t>{text}</t></r></p>"

    body = "".join(
        item(text, 0, True) + "".join(item(c, 1, n == at) for n, c in enumerate(choices))
        for text, choices, at in QUIZ
    )
    assert cards_of(document(body)) == WITH_CHOICES


def test_a_table_in_word():
    rows = filled("<tr><tc><p><r><t>{q}</t></r></p></tc><tc><p><r><t>{right}</t></r></p></tc></tr>")
    assert cards_of(document(f"<tbl>{rows}</tbl>")) == WITHOUT


def test_ods_reads_cells_as_shown_and_refuses_endless_repeats():
    def sheet(times):
        cells = '<c><p>Share?</p></c><c value="0.25"><p>25%</p></c>'
        rows = f'<table-row number-rows-repeated="{times}">{cells}</table-row>'
        return zipped(mimetype="spreadsheet", **{"content.xml": f"<table>{rows}</table>"})

    assert pairs(sheet(1)) == [("Share?", "25%")]
    assert "50,000" in refusal(sheet(10**9))


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (zipped(**{"ppt/presentation.xml": ""}), "slide show"),
        (zipped(**{"Index/Document.iwa": ""}), "Numbers"),
        (zipped(**{"quiz.csv": "", "more.csv": ""}), "just one quiz"),
        (b"\xd0\xcf\x11\xe0" + "WordDocument\0".encode("utf-16-le"), "save it as DOCX"),
        ((CASES / "old.xls").read_bytes()[:1500] + "Workbook\0".encode("utf-16-le"), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_advice_fits_the_file(data, advice):
    assert advice in refusal(data)
