"""Cards as CSV, XLSX, JSON or a zip that read back the same, and in which no text is a formula."""

import csv
import io
import json
import re
import zipfile
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict

from partytable.decks.card import DECK_TITLES, Card
from partytable.decks.media import MAX_FILES, MAX_TOTAL_BYTES
from partytable.decks.reading import EXPORT_VERSION, GUARD, MAX_BYTES, MAX_CARDS

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
SIGNATURE = f"partytable format {EXPORT_VERSION}"
"""The title of a last, empty column. It survives any spreadsheet, which a comment would not."""
MEDIA_FOLDER = "media"
"""Where the Picture and Sound columns say that their files are, beside the sheet."""
_EXTRA_TITLES = ("Language", "Round", "Points", "Seconds", "Picture", "Sound")


def cells_of(card: Card, folder: str = MEDIA_FOLDER) -> dict[str, str]:
    """By their column's title, without the empty ones."""
    options = dict(zip(LETTERS, card.choices, strict=False))
    effect = asdict(card.effect) if card.effect else {}
    cells = {
        "Deck": DECK_TITLES.get(card.deck or ""),
        "Question": card.text,
        "Answer": card.answer,
        **{f"Option {letter}": choice for letter, choice in options.items()},
        "Also right": " ".join(letter for letter in options if options[letter] in card.also_right),
        "Fact": card.fact,
        **{key.title(): value for key, value in effect.items()},
        "Language": card.language,
        "Round": card.round,
        "Points": card.points,
        "Seconds": card.seconds,
        "Picture": card.picture and f"{folder}/{card.picture}",
        "Sound": card.sound and f"{folder}/{card.sound}",
    }
    return {title: str(cell) for title, cell in cells.items() if cell not in (None, "")}


def _rows(cards: Sequence[Card], signature: str, folder: str) -> list[list[str]]:
    """A column that no card needs is left out, except those that every export has had."""
    rows = [cells_of(card, folder) for card in cards]
    width = max([4, *(len(card.choices) for card in cards)])
    titles = ["Deck", "Question", "Answer", *(f"Option {letter}" for letter in LETTERS[:width])]
    titles += ["Also right", "Fact", "Reward", "Who", "Count"]
    titles += [title for title in _EXTRA_TITLES if any(title in row for row in rows)] + [signature]
    return [titles, *([row.get(title, "") for title in titles] for row in rows)]


def to_csv(cards: Sequence[Card], folder: str = MEDIA_FOLDER) -> bytes:
    text = io.StringIO()
    # Quoted throughout: a spreadsheet that splits at semicolons must not find a formula after one.
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(
        [f"'{cell}" if GUARD.match(cell) else cell for cell in row]
        for row in _rows(cards, f"{SIGNATURE} guarded", folder)
    )
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles Hebrew


def to_xlsx(cards: Sequence[Card], folder: str = MEDIA_FOLDER) -> bytes:
    from openpyxl import Workbook  # slow to load
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font, NamedStyle

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Cards")
    sheet.freeze_panes = "A2"
    wrapped = Alignment(wrap_text=True, vertical="top")
    # Styled as text, so that a cell stays text when the host edits it.
    book.add_named_style(NamedStyle("Card", Font("Calibri", 11), None, None, wrapped, "@"))
    book.add_named_style(NamedStyle("Heading", Font("Calibri", 11, bold=True)))

    def cell(text: str, style: str) -> object:
        made = WriteOnlyCell(sheet, _escaped(text))
        made.data_type, made.style = "s", style
        return made

    rows = _rows(cards, SIGNATURE, folder)
    for letter, title in zip(LETTERS, rows[0], strict=False):
        sheet.column_dimensions[letter].width = 56 if title in ("Question", "Fact") else 20
    for number, row in enumerate(rows):
        sheet.append(
            [cell(text, "Card" if number else "Heading") if text else None for text in row]
        )
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def to_zip(cards: Sequence[Card], media: Mapping[str, bytes]) -> bytes:
    """One file with the cards' pictures and sounds, which ``media`` has by id."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        # A ZipInfo has a fixed date. A Pi without a network may have one that zip cannot hold.
        archive.writestr(zipfile.ZipInfo("cards.csv"), to_csv(cards), zipfile.ZIP_DEFLATED)
        for media_id, data in media.items():
            archive.writestr(zipfile.ZipInfo(f"{MEDIA_FOLDER}/{media_id}"), data)
    return file.getvalue()


def too_big_to_read(export: bytes, cards: int, media: Collection[bytes] = ()) -> bool:
    size = len(export)
    if export.startswith(b"PK"):
        size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(export)).infolist())
    too_much_media = len(media) > MAX_FILES or sum(map(len, media)) > MAX_TOTAL_BYTES
    return size > MAX_BYTES or cards > MAX_CARDS or too_much_media


def _escaped(text: str) -> str:
    """XLSX writes what XML cannot hold as _x0007_, so text that looks like that needs it too."""
    awkward = r"_(?=x[0-9A-Fa-f]{4}_)|[\0-\x08\x0b-\x1f\ufffe\uffff]"
    return re.sub(awkward, lambda found: f"_x{ord(found[0]):04X}_", text)


def to_json(cards: Sequence[Card]) -> str:
    """One card a line. In ASCII, so that it survives any terminal's encoding."""
    lines = []
    for card in cards:
        always = {
            "deck": card.deck,
            "text": card.text,
            "answer": card.answer,
            "choices": card.choices,
            "round": card.round,
            "points": card.points,
            "picture": bool(card.picture),
            "sound": bool(card.sound),
        }
        extras = {
            "seconds": card.seconds,
            "fact": card.fact,
            "effect": card.effect and asdict(card.effect),
            "also_right": card.also_right,
            "language": card.language,
        }
        lines.append(json.dumps(always | {key: value for key, value in extras.items() if value}))
    return "[\n" + ",\n".join(lines) + "\n]"
