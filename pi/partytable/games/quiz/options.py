"""The settings of Quiz Night."""

from partytable.api import ON_OFF, Setting, Text

PAPER = Setting(
    "pen_and_paper",
    Text("Open questions"),
    False,
    {False: Text("Buzz"), True: Text("Pen and paper")},
    Text("The quickest answers aloud, or everyone writes."),
    next_game=True,
)
QUIZMASTER = Setting(
    "quizmaster",
    Text("Quizmaster"),
    False,
    ON_OFF,
    Text("The host does not play, and has the answers on a phone."),
)
FINAL = Setting(
    "quiz_final",
    Text("The final"),
    True,
    ON_OFF,
    Text("Everyone may stake their score on the last question."),
    next_game=True,
)
CARDS = Setting(
    "quiz_cards",
    Text("Cards"),
    "screen",
    {"screen": Text("On screen"), "real": Text("Real cards")},
    Text("Real cards are scanned at the reader, or simply read out."),
    next_game=True,
)
