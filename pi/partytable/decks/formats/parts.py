"""Each block of lines to a row: which lines are its question, its choices and its answer."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, takewhile

from partytable.decks.formats import answers, beside, labels, starts, taught
from partytable.decks.formats import rows as r
from partytable.decks.formats.blocks import Blocks, is_title
from partytable.decks.formats.lines import STARTS, Block, Line, stray_notes
from partytable.decks.formats.rows import Cell, Grid, Note, Options, Record, most
from partytable.decks.formats.titles import without_quiz_title
from partytable.text import Text
from partytable.text.words import normalised

WHOLE_BODY = ("question", "answer")
"""With these columns, all that stands below a question without a label is its answer."""
_UNLABELLED = ("", "bullet", "number", "choice", "answer")
_SURE = ("question", "answer", "choice")
_BLANK = re.compile(r"([(（])\s*+([A-H]{0,5})\s*+([)）])")


class _Parts:
    """A block's lines, sorted by their labels. ``plain`` are those that nothing explains."""

    def __init__(self, block: Block) -> None:
        self.block, self.question, self.answer = block, [block.first], ""
        self.fault = ""
        self.is_weak = False
        """Whether the answer stands where a remark might."""
        self.answer_line: float = math.inf
        self.choices: list[Line] = []
        self.plain: list[Line] = []
        self.after: list[Line] = []
        self.titled: list[tuple[str, str]] = []
        bullets = block.having("bullet")
        listed = block.having("choice") or (bullets if len(bullets) > 1 else [])
        # OpenTriviaQA lists the choices below the answer.
        is_below_answer = all(line.label == "bare" for line in listed)
        is_awaited = is_unfinished = False
        for line in block.body:
            if line.kind == "answer" and not self.answer:
                self.answer, is_awaited = line.text.partition("\t")[0], True
                self.is_weak, self.answer_line = not (line.label or listed), line.number
                is_unfinished = self.answer.endswith((":", "：", ",")) and not self.choices
            elif line.kind == "answer" and line.number == self.answer_line + 1 + len(self.after):
                line.kind = ""  # another way to say it
                self.after.append(line)
            elif line.kind not in _UNLABELLED:
                self.titled.append((line.label, line.text))
            elif is_awaited and not self.answer:
                self.answer = line.whole if line.kind == "choice" else line.text
                is_unfinished = not self.choices
            elif is_unfinished and line.text and not (line.hidden or self.titled):
                self.answer += f"\n{line.text}"
            elif line in listed and (not self.answer or is_below_answer):
                self.choices.append(line)
            elif self.choices and not self.answer and line.number < listed[-1].number:
                self.choices[-1].text += f"\n{line.text}"
                is_between_lists = len(self.choices) > 2 and listed[-3].number > line.number
                if is_between_lists and not (line.code or listed[-1].place):  # a further card
                    self.fault = r.NO_CLEAR_ANSWER
            elif line.text:
                (self.after if self.answer or self.choices else self.plain).append(line)
        self._find_answer_or_choices()
        self._extend_question()

    def _find_answer_or_choices(self) -> None:
        """Among the lines without a label, as far as a spoiler or the labelled ones show."""
        hidden = [at for at, line in enumerate(self.plain) if line.hidden]
        is_lone = sum("hidden" in line.look() for line in self.plain) < 2
        if hidden and is_lone and not (self.answer or self.choices):
            answer, *self.after = self.plain[hidden[0] :]
            self.answer, self.answer_line = answer.text, answer.number
            del self.plain[hidden[0] :]
        texts = [line.text for line in self.choices or self.plain]
        shared = answers.several(texts[-1]) if texts else []
        if self.choices:
            if self.after and not self.answer and answers.readings(self.after[0].text, texts):
                self.answer = self.after.pop(0).text
            first = self.block.first
            question, _, end = first.text.removesuffix(")").rpartition("(")
            if question and not self.answer and "text" in answers.readings(end.strip(), texts):
                first.text, self.answer = question.strip(), end.strip()
        elif len(texts) > 1 and answers.readings(self.answer, texts):
            self.choices, self.plain = self.plain, []
        elif len(shared) > 1 and "text" in answers.readings(self.answer, shared):
            self.choices = _apart(self.plain.pop())

    def _extend_question(self) -> None:
        """By what stands above a label, and otherwise down to its program or its question mark."""
        first, end = self.block.first, 0
        is_closed = self.choices or (self.answer and not self.block.is_keyed)
        for at, line in enumerate(self.plain, 1):
            is_next = at == end + 1
            is_styled = starts.goes_on(first, line) and self.plain[-1].shape != line.shape
            asks = line.asks and first.kind and not first.asks
            # With the answer far away in a key, nothing shows where the question ends.
            is_near = self.answer and not (first.asks and (line.gap or line.asks))
            if is_closed or line.code or asks or (is_next and (is_styled or is_near)):
                end = at
        # A quotation after a whole question is a hint, unless the question points to it.
        is_whole = first.asks and not re.search(r"(?i)\b(?:this|these|following)\b", first.text)
        for line in self.plain[:end]:
            (self.after if line.hidden and is_whole else self.question).append(line)
            line.hidden = False
        del self.plain[:end]
        gap = next((at for at, line in enumerate(self.plain) if at and line.gap), 0)
        if self.answer:
            self.plain, self.after = [], self.plain + self.after
        elif gap > 2:  # below a list, a paragraph is a remark
            self.plain, self.after = self.plain[:gap], self.plain[gap:]

    def take_whole_body(self) -> None:
        first, body = self.block.first, [line for line in self.block.body if line.text]
        asked = takewhile(lambda x: x.code or x.asks or starts.goes_on(first, x), body)
        # What stands in a fence is no program if nothing follows it.
        below = body[sum(line in self.question for line in asked) :] or body
        if below and not any(line.ticked for line in below):
            texts = (x.whole if below[1:] else x.text for x in below if x.kind in _UNLABELLED)
            self.question, self.answer = [first, *body[: -len(below)]], "\n".join(texts)
            self.answer_line, self.fault = below[0].number, ""
            self.choices, self.plain, self.after = [], [], []

    @property
    def media(self) -> list[str]:
        lines = [line for line in self.block.body if not self.gives_away(line)]
        return [name for line in (self.block.first, *lines) for name in line.media]

    def gives_away(self, line: Line) -> bool:
        """A picture below the answer does, unless a bare letter says that it shows the choices."""
        shows_choices = self.answer.lower() in answers.LETTERS and not self.choices
        return line.number >= self.answer_line and not shows_choices

    @property
    def text(self) -> str:
        return "".join("\n" * (1 + line.gap) + line.text for line in self.question).strip()

    def record(self) -> Record:
        # In a picture round, the heading may be all that asks.
        text, answer = self.text or (self.block.heading if self.media else ""), self.answer
        points = beside.POINTS.findall(text + answer)[:1]
        text, answer = beside.POINTS.sub("", text).strip(), beside.POINTS.sub("", answer).strip()
        question = Cell(text, literal=any(line.code for line in self.question))
        self.choices.sort(key=lambda line: line.place)  # they may stand in two columns
        places = [line.place for line in self.choices if line.label == "letter"]
        if places != list(range(1, len(places) + 1)):
            self.fault = Text("the letters of its choices are out of order")
        if self.fault:
            question.fault = r.refused(text, self.fault)
        if {line.label for line in self.choices} in ({"+", "-"}, {"+", "="}):
            for line in self.choices:
                line.ticked = line.label == "+"
        fact = "\n".join(line.text for line in self.after if line.hidden)
        named = {
            "Answer": answer if answer.strip("_.… ") else "",
            "Points": "".join(points),
            "Fact": fact,
        }
        cells = [("Question", question), *(("Option", line.cell()) for line in self.choices)]
        cells += [(title, Cell(part)) for title, part in named.items() if part]
        rest = [*(("", line.cell()) for line in self.plain), *self.titled]
        return Record(self.block.first.number, [*cells, *rest], self.block.heading, self.media)


def table(raw: Iterable[Line], options: Options) -> Grid:
    lines = labels.read(raw)
    told = options.lines
    grid = taught.table(lines, told) if told and lines else _untaught(lines, options)
    grid.rows = without_quiz_title(grid.rows)
    return grid


def _untaught(lines: list[Line], options: Options) -> Grid:
    found = Blocks(lines, len(options.columns or ()))
    cards, stray = [_Parts(block) for block in found.blocks], found.stray
    is_labelled = most(card.answer or card.choices for card in cards)
    _answers_beside(cards)
    _letters_in_blanks([card for card in cards if card.choices and not card.answer])
    has_lists = any(card.choices for card in cards)
    for card in (card for card in cards if not card.answer):
        if options.columns == WHOLE_BODY:
            card.take_whole_body()
        elif has_lists and (card.plain[2:] or answers.marked([x.cell() for x in card.plain])[1]):
            # It is a list like the others, without its labels.
            card.choices, card.plain = card.plain, []
    unanswered = [card for card in cards if card.plain and not card.answer]
    if len(unanswered) > 2 or not is_labelled:  # else such a line may as well be a heading
        _answers_below(unanswered)
    cards = list(_without_remarks(cards, stray))
    pictures: list[Note] = []
    for card in cards:
        stray += [line for line in card.after if not line.hidden]
        unused = (x for x in card.block.body if x.media and card.gives_away(x))
        pictures += [r.left_out(line.number, line.media[0], 0) for line in unused]
    if not options.columns:
        _doubt_long_lists(cards)
        faults = dict(starts.faults([card.block for card in cards], stray))
        for card in cards:
            card.fault = faults.get(card.block, card.fault)
    grid = r.tabulate(card.record() for card in cards)
    # Beside labelled answers, further lines are explanations. Beside others, they cast doubt.
    grid.source, grid.notes = "blocks", [*stray_notes(stray, is_labelled), *pictures]
    grid.lines = [
        line.source(line.kind if line.kind in _SURE else "")
        for line in islice(taught.with_whole_programs(lines), r.JUDGED)
    ]
    if found.is_guess:
        grid.doubt = r.NO_QUESTIONS
    elif most((card.is_weak for card in cards if card.answer), 0.4):
        grid.doubt = Text("cannot tell whether what follows each question is its answer")
    return grid


def _apart(line: Line) -> list[Line]:
    return [Line(line.number, line.spans, text) for text in answers.several(line.text)]


def _answers_beside(cards: Sequence[_Parts]) -> None:
    """An answer on its question's line is told by its style, or by most questions having one."""
    bare = [card for card in cards if not (card.answer or card.choices)]
    dashes = [found[0] if (found := beside.DASH.search(x.question[-1].text)) else "" for x in bare]
    dash = r.commonest(dashes, "") if most(dashes, 0.7) else ""
    splits = [(card, *split) for card in bare if (split := beside.split(card.question[-1], dash))]
    is_usual = sum(not card.plain for card, *_ in splits) * 2 > len(cards)
    for card in bare if is_usual else []:  # then a line without its answer goes on in the next
        is_whole = not card.plain or beside.split(card.question[-1], dash)
        if not is_whole and (split := beside.split(card.plain[0], dash)):
            card.question.append(card.plain.pop(0))
            splits.append((card, *split))
    in_brackets = most((end[0] + end[-1] == "()" for _, _, end, _ in splits), 0.7)
    for card, question, end, is_weak in splits:
        if in_brackets and end[0] != "(" and end.endswith(")") and " (" in end:
            end = end[end.rindex(" (") + 1 :]
            question = card.question[-1].text.removesuffix(end).rstrip()
        if is_usual or (card.question[-1].styled_end() and not (card.plain or is_weak)):
            card.question[-1].text = question
            _place(card, end, card.plain)
            card.is_weak = is_weak


def _doubt_long_lists(cards: Sequence[_Parts]) -> None:
    """Among choices without labels, a further line may be a heading, a remark or the question's."""
    lists = {card: x for card in cards if (x := card.choices or card.plain)[1:] and not x[0].kind}
    sizes = sorted(map(len, lists.values()))
    for card, lines in lists.items():
        usual = sizes[len(sizes) * 7 // 10]
        is_even = len(sizes) > 5 and sizes[len(sizes) // 10] == sizes[len(sizes) * 8 // 10]
        *others, longest = sorted(len(line.text) for line in lines)
        is_odd = card.choices and (len(lines) > usual + 1 or longest > 2 * others[-1] + 5)
        if len(lines) > usual and (is_even or is_odd):
            card.fault = r.NO_CLEAR_ANSWER


def _letters_in_blanks(cards: Sequence[_Parts]) -> None:
    """Where most questions have brackets to fill in, as in "Oil comes from ( B )"."""
    blanks = [(card, x, [*_BLANK.finditer(x.text)]) for card in cards for x in card.question[-1:]]
    blanks = [(card, line, found) for card, line, found in blanks if len(found) == 1]
    if len({found[0][2] for *_, found in blanks}) > 1 and len(blanks) * 2 > len(cards):
        for card, line, (blank,) in blanks:
            card.answer, line.text = blank[2], _BLANK.sub(r"\1 \3", line.text)


def _answers_below(cards: Sequence[_Parts]) -> None:
    """Where most questions have one line below them, it is their answer, or all their choices."""
    if not most(len(card.plain) == 1 for card in cards):
        return
    lists = [_apart(card.plain[0]) for card in cards]
    are_lists = most(len(x) > 2 and max(len(line.text) for line in x) < 60 for x in lists)
    is_close = sum(card.plain[0].gap for card in cards) == 1 and len(cards) > 3
    for card, listed in zip(cards, lists, strict=True):
        line, *rest = card.plain
        if line.gap and is_close and (card is cards[-1] or is_title(line, 3)):
            card.plain, card.after = [], card.plain  # a heading or a farewell, unlike the answers
        elif are_lists:
            card.choices, card.after, card.plain = listed, rest, []
        elif not line.asks:
            _place(card, line.text, rest)
            card.answer_line = line.number


def _place(card: _Parts, answer: str, rest: list[Line]) -> None:
    """Lines right below such an answer may be more of it, so they keep the card from being used."""
    card.answer = beside.unbracketed(answer)
    card.is_weak = card.answer != answer
    is_apart = bool(rest) and rest[0].gap and not card.block.body[0].gap
    card.plain, card.after = ([], rest) if is_apart else (rest, [])


def _without_remarks(cards: Sequence[_Parts], stray: list[Line]) -> Iterator[_Parts]:
    """Such as a welcome above numbered questions, or questions that come again with answers."""
    labelled = [card.block.first.kind in STARTS for card in cards]
    is_usual = most(labelled)
    with_choices = {normalised(card.text): card for card in cards if card.choices}
    answered = {normalised(card.text) for card in cards if card.answer}
    heading = section = ""
    for at, card in enumerate(cards):
        block = card.block
        if block.heading != section:
            heading = section = block.heading
        block.heading = heading
        is_bare = not (card.answer or block.body or card.media)
        is_alone = is_usual and labelled[max(0, at - 1) : at + 2].count(False) == 1
        is_remark = is_alone or (is_bare and not block.first.asks)
        if is_bare and is_title(block.first) and (block.first.text.isupper() or block.first.look()):
            heading = block.first.text
        elif is_remark and not (labelled[at] or block.having("answer", "choice")):
            stray += [block.first, *block.body]
        elif not card.choices and (twin := with_choices.get(normalised(card.text))) and card.answer:
            twin.answer = twin.answer or card.answer
            twin.after += card.after
        elif not (is_bare and normalised(card.text) in answered):
            yield card
