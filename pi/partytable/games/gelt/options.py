"""The settings of Gelt Galore."""

from partytable.api import ON_OFF, Setting, Text

VARIANT = Setting(
    "variant",
    Text("Play with"),
    "tokens",
    {"tokens": Text("Tokens"), "treats": Text("Real treats"), "presents": Text("Presents")},
    Text("With real treats or presents there is no score: everyone wins."),
    next_game=True,
)
PARTY = Setting(
    "party",
    Text("Party rules"),
    False,
    ON_OFF,
    Text("Everyone plays every turn: doubt, applaud and vote."),
    next_game=True,
)
NIGHTS = Setting(
    "nights",
    Text("Length"),
    8,
    {8: Text("Eight nights"), 4: Text("Four nights")},
    Text("Four nights take about half as long."),
    next_game=True,
)
THREE_WRONG = Setting(
    "three_wrong",
    Text("Three wrong twist"),
    False,
    ON_OFF,
    Text("Three misses in a row earn an easier card."),
    next_game=True,
)
TWO_DESIGNS = Setting(
    "two_designs",
    Text("Two designs twist"),
    False,
    ON_OFF,
    Text("Fewer kinds of Perk, so more set bonuses."),
    next_game=True,
)
CARDS = Setting(
    "cards",
    Text("Cards"),
    "screen",
    {"screen": Text("On screen"), "real": Text("Real cards")},
    Text("Real cards are scanned at the reader, or simply read out."),
    next_game=True,
)
TATER_TOTS = Setting(
    "tater_tots",
    Text("Tater Tots"),
    False,
    ON_OFF,
    Text("Easier questions in Gelt Galore, for the young."),
    badge=lambda on: Text("Tots"),
    rare=True,
)
