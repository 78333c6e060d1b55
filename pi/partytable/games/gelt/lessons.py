"""How to play, for the variant and the rules that are set."""

from partytable.api import Lesson, Room, Text
from partytable.games.gelt import options

SPIN = Lesson(
    "spin", Text("Spin the dreidel"), Text("Take turns to spin. Its letter picks your deck.")
)
ANSWER = {
    "tokens": Lesson(
        "answer",
        Text("Answer aloud"),
        Text("The player on your left reveals the answer. If you were right, you win a Perk."),
    ),
    "treats": Lesson(
        "answer-treats",
        Text("Answer aloud"),
        Text("The player on your left reveals the answer. If you were right, take a goody."),
    ),
    "presents": Lesson(
        "answer-presents",
        Text("Answer aloud"),
        Text("If you were right, you may unwrap your present, swap it or keep it."),
    ),
}
DOUBT = Lesson(
    "doubt",
    Text("Doubt it? Slap!"),
    Text("The first to slap stakes a Treat and answers too. A right doubt wins 2 Treats."),
)
FREE_DOUBT = Lesson(
    "doubt", Text("Doubt it? Slap!"), Text("The first to slap answers too, and can win 2 Treats.")
)
PROMPT = Lesson(
    "prompt", Text("Pot o’ Gelt"), Text("Gimmel brings a festive challenge, and a reward for it.")
)
APPLAUSE = Lesson(
    "applause",
    Text("Applaud and vote"),
    Text("Drum on your pad after a performance. When the room picks a winner, everyone votes."),
)
_HALFWAY = Text("Everyone spins once a night. Halfway, the Shamash Shakeup stirs things up.")
NIGHTS = {
    8: Lesson("nights", Text("Eight nights"), _HALFWAY),
    4: Lesson("four-nights", Text("Four nights"), _HALFWAY),
}
ENDING = {
    "tokens": Lesson(
        "score",
        Text("Most points wins"),
        Text("A Perk is 2 points and a Treat is 1. Sets of a kind and three awards add more."),
    ),
    "treats": Lesson(
        "keep-treats",
        Text("Everyone wins"),
        Text("Keep your goodies and Treats. Each of three awards is one more Treat."),
    ),
    "presents": Lesson(
        "keep-presents",
        Text("Everyone wins"),
        Text("At the end, open the present that you hold, and keep your Treats."),
    ),
}


def _lessons(variant: str, nights: int, party: bool) -> tuple[Lesson, ...]:
    doubt = FREE_DOUBT if variant == "presents" else DOUBT
    middle = (doubt, PROMPT, APPLAUSE) if party else (PROMPT,)
    return SPIN, ANSWER[variant], *middle, NIGHTS[nights], ENDING[variant]


BY_THE_BOOK = _lessons("tokens", 8, party=False)


def for_settings(room: Room) -> tuple[Lesson, ...]:
    setting = room.setting
    return _lessons(setting(options.VARIANT), setting(options.NIGHTS), setting(options.PARTY))
