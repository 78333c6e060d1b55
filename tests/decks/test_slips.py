"""A quiz in each layout, with one slip of the kind that people make, never gives a wrong card.

The card with the slip may be left out, or the host may be asked.
"""

import random
from dataclasses import dataclass, replace

import pytest

from partytable.decks.reading import examine

SUBJECTS = ("Amber", "Birch", "Cedar", "Delta", "Ember", "Flint", "Grove", "Heath", "Inlet")
ROUNDS, PER_ROUND = 3, 6


@dataclass(frozen=True)
class Entry:
    number: int
    text: str
    answer: str
    place: int
    """Of the right choice."""
    key_number: int
    has_answer: bool = True
    has_question: bool = True

    @property
    def choices(self):
        wrong = ["Oak", "Elm", "Ash"]
        return [*wrong[: self.place], self.answer, *wrong[self.place :]]

    def filled(self, patterns):
        """A line that starts with ! gives the answer away."""
        lines = [x for x in patterns[not self.has_question :] if self.has_answer or x[0] != "!"]
        ticks = ["x" if at == self.place else " " for at in range(4)]
        names = {"n": self.number, "k": self.key_number, "q": self.text, "a": self.answer}
        names |= {"letter": "ABCD"[self.place], "x": ticks}
        return [line.lstrip("!").format(*self.choices, **names) for line in lines]


LETTERED = ["A) {0}", "B) {1}", "C) {2}", "D) {3}"]
LAYOUTS = {  # a card's lines, and those of its entry in a key
    "labelled": (["{n}. {q}", "!Answer: {a}"], []),
    "q and a": (["Q: {q}", "!A: {a}"], []),
    "plain": (["{q}", "!{a}"], []),
    "bullet": (["{n}. {q}", "!   - {a}"], []),
    "spoiler": (["{n}. {q}", "!<details><summary>Answer</summary>{a}</details>"], []),
    "beside": (["!{n}. {q} {a}"], []),
    "dash": (["!{q} - {a}"], []),
    "key": (["{n}. {q}"], ["!{k}. {a}"]),
    "key without numbers": (["{q}"], ["!{a}"]),
    "asked again": (["{n}. {q}"], ["!{k}. {q} {a}"]),
    "lettered": (["{q}", *LETTERED, "!Answer: {letter}"], []),
    "lettered with a key": (["{n}. {q}", *LETTERED], ["!{k}. {letter}"]),
    "bare choices": (["{q}", "{0}", "{1}", "{2}", "{3}", "!{letter}"], []),
    "boxes": (["### {q}", *(f"!- [{{x[{at}]}}] {{{at}}}" for at in range(4))], []),
}


def one(**changes):
    return lambda entries, at: [
        replace(entry, **changes) if n == at else entry for n, entry in enumerate(entries)
    ]


SLIPS = {
    "none": one(),
    "no answer": one(has_answer=False),
    "no question": one(has_question=False),
    "a card is gone": lambda entries, at: entries[:at] + entries[at + 1 :],
    "a round has no answers": lambda entries, _: [replace(x, has_answer=False) for x in entries],
    "a question's number is wrong": one(number=2),
    "a key's number is wrong": one(key_number=2),
    "both numbers are wrong": one(number=17, key_number=17),
    "a wrapped question": one(text="Which author, who was born in Portsmouth in 1812,\nwrote it?"),
    "a wrapped answer": one(answer="Because the air scatters blue light more than it\ndoes red"),
    "a demand": one(text="Name the best-selling telephone that was ever made", answer="iPhone"),
    "dashes": one(text="Which film - released in 1975 - has a shark?"),
    "a question mark within": one(text='Who wrote "Whose Body?" in 1923?'),
    "initials": one(answer="C. S. Lewis"),
    "an ordinal": one(answer="1. FC Köln"),
    "a minus": one(answer="-40"),
}


def quiz(layout, slip, seed):
    chance = random.Random(f"{layout}{slip}{seed}")
    (card, key), gap, is_key_last = LAYOUTS[layout], [""] * (seed % 2), seed > 1
    lines, keys, entries = [], [], []
    slipping = chance.randrange(ROUNDS)
    for at in range(ROUNDS):
        names = [f"{name} {at}" for name in chance.sample(SUBJECTS, PER_ROUND)]
        own = [
            Entry(n, f"What lies near {name}?", f"{name} Hill", chance.randrange(4), n)
            for n, name in enumerate(names, 1)
        ]
        own = SLIPS[slip](own, chance.randrange(PER_ROUND)) if at == slipping else own
        heading, said = f"Round {at + 1}: Places", [x for entry in own for x in entry.filled(key)]
        lines += [heading, *(line for entry in own for line in entry.filled(card) + gap)]
        keys += [heading, *said] if said and is_key_last else []
        lines += ["", "Answers", *said, ""] if said and not is_key_last else []
        entries += own
    return "\n".join(lines + (["", "Answers", *keys] if keys else [])), entries


def flat(text):
    return " ".join(text.split())


@pytest.mark.parametrize("slip", SLIPS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_card_is_wrong_and_none_is_lost_in_silence(layout, slip):
    for seed in range(4 if LAYOUTS[layout][1] else 2):
        text, entries = quiz(layout, slip, seed)
        found = examine(text)
        truth = {flat(entry.text): entry for entry in entries}
        for card in found.cards:
            entry = truth[flat(card.text)]
            assert flat(card.answer) == flat(entry.answer)
            assert [*map(flat, card.choices)] in ([], [*map(flat, entry.choices)])
        whole = sum(entry.has_answer and entry.has_question for entry in entries)
        is_named = found.doubt or any(note.lost for note in found.notes)
        assert len(found.cards) >= whole or (is_named and slip != "none")


def test_a_round_without_a_key_does_not_take_the_next_rounds():
    rounds = [[f"{n}. What is {n} times {times}?" for n in (1, 2, 3)] for times in range(2, 9)]
    keys = [["Answers", *(f"{n}. It is {n * times}" for n in (1, 2, 3))] for times in range(2, 9)]
    keys[1] = []
    parts = ([f"Round {at + 1}", *rounds[at], *keys[at]] for at in range(7))
    cards = examine("\n".join(line for part in parts for line in part)).cards
    assert (len(cards), cards[3].text, cards[3].answer) == (18, "What is 1 times 4?", "It is 4")


def test_a_wrapped_sentence_may_lead_in_to_its_question():
    lead = "This author was born in Portsmouth in the year of\nthe great retreat.\nWho is he?"
    cards = [f"{text}\nA. Oak\nB. Elm\nAnswer: B\n" for text in ("Which?", lead, "What?")]
    assert flat(examine("\n".join(cards)).cards[1].text) == flat(lead)


def test_a_row_that_slipped_to_the_right_is_left_out():
    rows = [f"{n},What is {n} twice?,{n}a,{2 * n}b,{n}c,B" for n in range(1, 12)]
    found = examine("\n".join([*rows, ",12,What is 12 twice?,12a,24b,12c,B"]))
    assert (len(found.cards), [note.line for note in found.notes if note.lost]) == (11, [12])


def test_a_star_in_one_choice_is_text_where_a_key_picks_the_choices():
    rows = ["Question,A,B,Answer", "Oil?,Fig,Olive,B", "Gelt?,Coin,Wax,A", "A pointer?,int,int*,B"]
    assert examine("\n".join(rows)).cards[-1].choices == ("int", "int*")


@pytest.mark.parametrize(
    "end", ["2. Who?\nAnswers\n1. {}\n2. Ada", "Answer: {}\n2. Who?\nAnswer: Ada"]
)
def test_an_answer_may_have_lettered_parts(end):
    answer = "All of a) oil b) wax c) gas"
    assert examine("1. What burns?\n" + end.format(answer)).cards[0].answer == answer


def test_letters_of_another_case_are_part_of_a_choice():
    (card,) = examine("1. Which?\nA: a: 1, b: 2\nB: a: 2, b: 1\nC: none\nAnswer: B").cards
    assert card.answer == "a: 2, b: 1"


def test_a_rounds_name_keeps_its_joiners():
    name = "Round 1: Painters 👨\u200d🎨"
    assert examine(f"{name}\n1. Who?\nAnswer: Ada").cards[0].round == name


def test_a_key_may_repeat_a_question_with_other_quotes():
    text = "1. What's oil?\n2. Who?\nAnswers\n1. What’s oil? Fuel\n2. Who? Ada"
    assert [card.answer for card in examine(text).cards] == ["Fuel", "Ada"]


def test_a_comma_in_one_question_is_no_separator_where_the_others_have_no_space():
    rows = [f"What is {n} twice?,{n}a,{2 * n}b,{n}c,{2 * n}b" for n in range(20)]
    card = examine("\n".join([*rows, "Which planet, from afar, is red?,Mars,Venus,Pluto,Mars"]))
    assert card.cards[-1].text == "Which planet, from afar, is red?"


def cards_and_lost(text):
    found = examine(text)
    lost = [note.line for note in found.notes if note.lost]
    return [(card.text, card.answer, card.round) for card in found.cards], lost


def asked(pattern, count=6):
    return [pattern.format(n=n, q=f"What lies near {SUBJECTS[n]}?") for n in range(1, count + 1)]


def test_a_remark_below_choices_without_labels_is_no_choice():
    blocks = asked("{q}\nOak\nElm\nAsh\nAnswer: B\n")
    blocks[2] = blocks[2].replace("Ash", "Ash\nThis one is from my aunt, who loves trees.")
    cards, lost = cards_and_lost("\n".join(blocks))
    assert (len(cards), lost) == (5, [13])


def test_a_heading_is_no_answer_to_the_question_above_it():
    blocks = asked("{q}\nHill {n}\n")
    blocks[2] = blocks[2].replace("Hill 3", "\nRivers")
    cards, _ = cards_and_lost("\n".join(blocks))
    assert [answer for _, answer, _ in cards] == [f"Hill {n}" for n in (1, 2, 4, 5, 6)]


def test_an_instruction_in_every_card_is_no_question():
    blocks = asked("## Question {n}\n{q}\n\nPick just one of these.\n\n[x] Oak\n[ ] Elm\n")
    blocks[0] = blocks[0].replace("Question", "Qestion").replace("What", "It").replace("?", ".")
    assert "Pick just one of these." not in [
        card[0] for card in cards_and_lost("\n".join(blocks))[0]
    ]


def test_a_label_that_repeats_is_no_round():
    first, *rest = asked("{n}. {q}\nAnswer: Hill {n}")
    cards, _ = cards_and_lost("\n**Context**\n".join([first, *rest]))
    assert [card[2] for card in cards] == [None] * 6


def test_a_picture_with_settings_stays_with_its_question():
    blocks = asked("{n}. {q}")
    blocks[1] += "\n\n![](map_(old).png){width=50%}"
    text = "\n\n".join([*blocks, "Answers", *asked("{n}. Hill {n}")])
    assert "“map_(old).png” did not come" in examine(text).notes[0].cause


NUMBERED, KEY = asked("{n}. {q}"), asked("{n}. Hill {n}")


@pytest.mark.parametrize(
    "lines",
    [
        asked("❓ Q. {q}\n💬 A. Hill {n}"),
        asked("Q: {q}\nA: Hill {n}\nA: the hill\nA: that hill"),
        [*NUMBERED, "<button>Show Answers</button>", '<div class="x">', *KEY, "</div>"],
        [*NUMBERED, "Answer key", "**Easy ones:**", *KEY[:3], "**Hard ones:**", *KEY[3:]],
        asked("Q{n}. {q}    A{n}.Hill {n}"),
        ["Question,Answer", *asked("Question: {q},Hill {n}")],
    ],
    ids=["signs", "spellings", "button", "parts of a key", "numbered beside", "label in a cell"],
)
def test_the_habits_of_other_hosts(lines):
    cards, lost = cards_and_lost("\n".join(lines))
    assert cards == [(text, f"Hill {n}", None) for n, text in enumerate(asked("{q}"), 1)]
    assert not (lost and "</div>" in lines)


def test_a_heading_right_below_starred_choices_is_no_choice():
    blocks = asked("{q}\nOak\n*Elm {n}\nAsh", 8)
    blocks[2] += "\nRivers"
    assert {len(card.choices) for card in examine("\n".join(blocks)).cards} == {3}
