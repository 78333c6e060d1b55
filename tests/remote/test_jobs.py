"""What the child processes do."""

import json

import pytest
from pypdf import PdfReader

from partytable.decks import exporting
from partytable.errors import BadInput
from partytable.remote import limits
from partytable.remote.fields import Refusal
from partytable.remote.jobs import Job
from partytable.show.speech.lexicon import Lexicon, Respelt
from partytable.store.database import Store, read_media
from partytable.table.saved.snapshot import DocumentWritten, GameEnded, GameWritten
from partytable.text import coverage, languages
from tests.decks.media_files import photo, recording
from tests.store.samples import stored

JOBS = {
    "packs": "packs.packs",
    "cards": "packs.cards",
    "remove-pack": "packs.remove_pack",
    "pack-language": "packs.set_language",
    "print": "packs.print_cards",
    "save-card": "editor.save_card",
    "remove-card": "editor.remove_card",
    "add-media": "editor.add_media",
    "examine": "importing.examine",
    "import": "importing.import_upload",
    "history": "history.history",
    "backup": "history.backup",
    "check-backup": "history.check_backup",
    "save-word": "words.save_word",
}
CARD = {"pack": "Ours", "deck": "latke-lore", "text": "Who?", "answer": "Judah"}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "file"


@pytest.fixture
def do(home, file):
    return lambda job, **fields: json.loads(json.dumps(Job(home, file).run(JOBS[job], fields)))


def imported(do):
    return [pack for pack in do("packs")["packs"] if not pack["name"].startswith("builtin")]


def test_a_preview_stores_nothing_and_counts_what_is_new(do, file):
    do("save-card", **CARD)
    file.write_text("question,answer\nWho?,Judah\nמה?,סביבון\nמה?,סביבון\n")
    found = do("examine", pack="Ours", deck="tater-tots")
    assert (found["repeats"], found["sizes"]) == (2, {"tater-tots": 1})
    assert found["plans"]["merge"]["counts"] == {"changed": 0, "added": 1, "removed": 0}
    assert do("cards", pack="Ours")["total"] == 1
    assert do("import", pack=" ours ") == {
        "pack": "Ours",
        "added": 1,
        "changed": 0,
    }
    with pytest.raises(Refusal, match="already has all"):
        do("import", pack="Ours")


def test_the_importers_options_settle_a_file(do, file):
    file.write_bytes("A title\nסביבון|מה?\n".encode("cp1255"))
    options = {
        "encoding": "cp1255",
        "separator": "|",
        "columns": ["Answer", " question"],
        "skip": 1,
    }
    (card,) = do("examine", options=options)["cards"]
    assert (card["text"], card["answer"]) == ("מה?", "סביבון")


@pytest.mark.parametrize(
    ("data", "options", "reason"),
    [
        (b"%PDF-1.4", {}, "this is a PDF"),
        (b"", {}, "this file is empty"),
        (b"a,b", {"columns": ["colour"]}, "Columns: 'colour' is none of"),
        (b"a,b", {"encoding": "klingon"}, "klingon"),
        (b"a,b", {"answers": "guess"}, "answers"),
    ],
)
def test_an_unusable_upload_says_why(do, file, data, options, reason):
    file.write_bytes(data)
    with pytest.raises(Refusal, match=reason):
        do("import", pack="Ours", options=options)


def test_a_doubt_names_no_flag_and_one_of_its_ways_settles_it(do, file):
    file.write_text(
        json.dumps([{"question": "Who?", "options": ["Judah", "Simon", "John"], "answer": 1}])
    )
    doubt = do("examine")["doubt"]
    assert "--" not in doubt["sentence"] + str([way["label"] for way in doubt["ways"]])
    firsts = {do("examine", options=way["options"])["cards"][0]["answer"] for way in doubt["ways"]}
    assert firsts >= {"Judah", "Simon"}
    with pytest.raises(Refusal, match="Line "):
        do("import", pack="Ours")


def test_a_corrected_file_updates_its_pack_only_as_it_was_shown(do, file):
    file.write_text("question,answer\nWho?,Simon\nWhere?,Modiin\nWhen?,Kislev\n")
    do("import", pack="Ours", language="he")
    ids = [card["id"] for card in do("cards", pack="Ours")["cards"]]
    file.write_text("question,answer\nWho?,Judah\nWhere?,Modiin\nWhat?,Oil\n")
    stale = do("examine", pack="ours")["plans"]["replace"]
    assert stale["counts"] == {"changed": 1, "added": 1, "removed": 1}
    with pytest.raises(Refusal, match="in the meantime"):
        do("import", pack="Ours")
    do("save-card", **CARD | {"text": "Why?", "answer": "A miracle"})
    with pytest.raises(Refusal, match="in the meantime"):
        do("import", pack="Ours", mode="replace", version=stale["version"])
    assert imported(do)[0]["language"] == "he"
    shown = do("examine", pack="Ours")["plans"]["replace"]
    do("import", pack="Ours", mode="replace", version=shown["version"])
    cards = do("cards", pack="Ours")["cards"]
    assert [card["answer"] for card in cards] == ["Judah", "Modiin", "Oil"]
    assert [card["id"] for card in cards[:2]] == ids[:2]
    do("pack-language", pack="Ours", language="es")
    assert {card["language"] for card in do("cards", pack="Ours")["cards"]} == {"es"}


@pytest.mark.parametrize(
    ("name", "guess", "new_cards_go_to"),
    [("Ours (1)", True, "Ours"), ("quiz", True, "Ours"), ("Ours (1)", False, "Ours (1)")],
)
def test_a_corrected_file_finds_its_pack_under_another_name(do, file, name, guess, new_cards_go_to):
    file.write_text("question,answer\nWho?,Simon\nWhere?,Modiin\nWhen?,Kislev\nWhy?,A miracle\n")
    do("import", pack="Ours")
    file.write_text("question,answer\nWho?,Judah\nWhere?,Modiin\nWhy?,A miracle\nWhat?,Oil\n")
    found = do("examine", pack=name, guess_pack=guess)
    (change,) = found["plans"]["merge"]["changed"]
    assert (change["pack"], change["old"]["answer"]) == ("Ours", "Simon")
    assert found["pack"] == new_cards_go_to
    do("import", pack=found["pack"], version=found["plans"]["merge"]["version"])
    packs = [pack["name"] for pack in imported(do)]
    answers = [card["answer"] for pack in packs for card in do("cards", pack=pack)["cards"]]
    added = ["Oil"] if guess else ["Judah", "Modiin", "A miracle", "Oil"]  # a new pack is whole
    assert answers == ["Judah", "Modiin", "Kislev", "A miracle", *added]


def test_the_editor_keeps_round_points_time_picture_and_sound(do, file, home):
    file.write_bytes(photo())
    picture = do("add-media", kind="picture")["id"]
    with pytest.raises(Refusal, match="sound is damaged"):
        do("add-media", kind="sound")
    file.write_bytes(recording())
    sound = do("add-media", kind="sound")["id"]
    extras = {"round": "Heroes", "points": 0, "seconds": 20, "picture": picture, "sound": sound}
    do("save-card", **CARD | extras)
    (card,) = do("cards", pack="Ours", search="heroes")["cards"]
    assert {key: card[key] for key in extras} == extras

    do("save-card", **CARD | extras | {"picture": None, "version": card["version"]})
    assert do("cards", pack="Ours")["cards"][0]["id"] == card["id"]
    assert read_media(home, sound) and not read_media(home, picture)
    with pytest.raises(Refusal, match="Add it again"):
        do("save-card", **CARD | extras)


def test_an_uploaded_export_finds_its_sound_in_the_store(do, file, home):
    file.write_bytes(recording())
    do("save-card", **CARD, sound=do("add-media", kind="sound")["id"])
    file.write_bytes(exporting.to_xlsx(stored(home).packs[0].cards))
    found = do("examine", pack="Ours")
    assert (found["left_out"]["count"], found["repeats"]) == (0, 1)


def test_a_new_card_joins_its_round(do):
    for text, name in [("A?", "One"), ("B?", "Two"), ("C?", "One")]:
        do("save-card", **CARD | {"text": text, "round": name})
    assert [card["text"] for card in do("cards", pack="Ours")["cards"]] == ["A?", "C?", "B?"]
    assert imported(do)[0]["rounds"] == ["One", "Two"]


def test_a_pack_that_goes_takes_its_off_with_it(do, home):
    do("save-card", **CARD)
    for job in ("remove-pack", "remove-card"):
        with Store.open(home) as store:
            store.apply([DocumentWritten("settings", {"packs_left_out.gelt": ["Ours"]})])
        do(job, pack="Ours", total=1, version=do("cards", pack="Ours")["cards"][0]["version"])
        do("save-card", **CARD)
        with Store.open(home) as store:
            assert store.snapshot().documents["settings"] == {"packs_left_out.gelt": []}


def test_cards_that_the_tv_cannot_draw_come_with_advice(do, file, monkeypatch):
    monkeypatch.setattr(coverage, "system_face", lambda character: None)
    file.write_text("question,answer\nWho?,小明\n")
    assert "fonts-noto-cjk" in do("examine")["advice"]
    assert "fonts-noto-cjk" in do("save-card", **CARD | {"answer": "小明"})["advice"]


@pytest.mark.parametrize("search", ["Bubbe's", "zoe", "BUBBE’S ZOË", "שלום"])
def test_a_search_minds_no_accent_or_curl(do, search):
    do("save-card", **CARD | {"text": "Who is Bubbe’s Zoë?", "answer": "שָׁלוֹם"})
    do("save-card", **CARD)
    assert len(do("cards", pack="Ours", search=search)["cards"]) == 1


def test_the_host_teaches_the_announcer_a_word_and_the_rest_of_the_file_stays(do, home):
    home.mkdir(parents=True, exist_ok=True)
    file = home / "lexicon.txt"
    file.write_text("# ours\nZayde = ZAY-duh\n", "utf-16")
    do("save-word", word="Bubbe", said="BOO-bee")
    assert do("save-word", word="bubbe", said="BUH-bee")["words"][1:] == [["bubbe", "BUH-bee"]]
    assert Lexicon("en", file).script("Bubbe") == (Respelt("BUH-bee"),)
    for word, said in [("", "x"), ("a=b", "c"), ("format", "2"), ("Noa", "NQQ-xq")]:
        with pytest.raises(Refusal):
            do("save-word", word=word, said=said)
    do("save-word", word="Bubbe")
    assert file.read_text() == "# ours\nZayde = ZAY-duh\n"


def test_a_card_is_added_once(do):
    do("save-card", **CARD)
    with pytest.raises(Refusal, match="already has that card"):
        do("save-card", **CARD)


def test_an_edit_or_removal_from_a_stale_page_is_refused(do):
    do("save-card", **CARD)
    (old,) = do("cards", pack="Ours")["cards"]
    do("save-card", **CARD, version=old["version"], fact="A Maccabee.")
    for job in ("save-card", "remove-card"):
        with pytest.raises(Refusal, match="in the meantime"):
            do(job, **CARD, version=old["version"])
    with pytest.raises(Refusal, match="in the meantime"):
        do("remove-pack", pack="Ours", total=2)
    (new,) = do("cards", pack="Ours")["cards"]
    assert new["fact"] == "A Maccabee."
    do("remove-card", pack="Ours", version=new["version"])
    assert [pack["name"] for pack in do("packs")["packs"]] == ["builtin", "builtin/quiz"]


def test_a_job_that_another_has_overtaken_saves_nothing(do, home, file):
    do("save-card", **CARD)
    slow = Job(home, file)
    assert slow.packs
    do("save-card", **CARD | {"text": "Why?"})
    with pytest.raises(BadInput) as caught:
        slow.run("packs.remove_pack", {"pack": "Ours", "total": 1})
    assert (Refusal.of(caught.value).status, imported(do)[0]["total"]) == (409, 2)


def test_a_prompt_keeps_what_it_pays(do):
    pays = {"reward": "treat", "who": "everyone", "count": 2}
    do("save-card", pack="Ours", deck="pot-o-gelt", text="Sing!", **pays)
    assert do("cards", pack="Ours")["cards"][0]["reward"] == "2 Treats for everyone"


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"answer": " "}, "no answer"),
        ({"choices": ["Simon", "John"]}, "none of the choices"),
        ({"choices": [1]}, "choices"),
        ({"deck": "history"}, "deck"),
        ({"pack": "Builtin"}, "name of its own"),
        ({"pack": "builtin", "version": "1"}, "stay as they are"),
        ({"reward": "treat", "who": "left", "count": 0}, "1 to 9"),
        ({"points": 1.5}, "whole number"),
        ({"seconds": 0}, "1 to 600"),
        ({"round": "x" * 5001}, "round"),
        ({"picture": "../store.db"}, "picture"),
    ],
)
def test_what_makes_no_card_is_refused(do, fields, reason):
    with pytest.raises(Refusal, match=reason):
        do("save-card", **CARD | fields)


def test_cards_come_page_by_page_and_can_be_searched(do, file):
    file.write_text("question,answer\n" + "".join(f"Night {n}?,Candle {n}\n" for n in range(35)))
    do("import", pack="Ours")
    first, rest = do("cards", pack="Ours"), do("cards", pack="Ours", start=30)
    assert [(len(page["cards"]), page["more"]) for page in (first, rest)] == [
        (30, True),
        (5, False),
    ]
    assert [c["text"] for c in do("cards", pack="Ours", search="34 CANDLE")["cards"]] == [
        "Night 34?"
    ]


def test_a_pack_prints_within_the_limit(do, file, monkeypatch):
    do("save-card", **CARD)
    assert do("print", pack="Ours", paper="letter")["count"] == 1
    assert file.read_bytes().startswith(b"%PDF")
    monkeypatch.setattr(limits, "CARDS_IN_A_PDF", 0)
    with pytest.raises(Refusal, match="one deck at a time"):
        do("print", pack="Ours", paper="a4")


@pytest.mark.system
def test_a_games_own_pack_prints_in_a_language_with_its_pictures(do, file):
    made = do("print", pack="builtin/quiz", language="es")
    assert (made["count"], made["messages"]) == (do("cards", pack="builtin/quiz")["total"], [])
    front = PdfReader(file).pages[0]
    assert "Animales" in front.extract_text() and len(front.images) == 2


def test_history_holds_the_hall_of_fame_and_the_newest_games_first(do, home):
    summary = {"players": ["Noa", "Eli"], "scores": [9, 4], "winners": ["Noa"], "finished": True}
    header = {"game": "gelt", "players": ["Red", "Blue"]}
    with Store.open(home) as store:
        store.apply(GameWritten(str(n), 0, (header,), {}) for n in range(21))
        store.apply([GameEnded("20", summary), DocumentWritten("fame", {"wins": {"Noa": 1}})])
    told = do("history")
    assert told["boards"][0]["rows"][0]["label"] == "Noa"
    assert [(g["winners"], g["end"]) for g in told["games"][:2]] == [
        (["Noa"], ""),
        ([], "Unfinished"),
    ]
    assert (told["more"], do("history", start=20)["more"]) == (True, False)


def test_past_games_have_ready_made_names_in_the_phones_language(home, file):
    players = ["Fox", "Owl 2", "Team Bear", "Blue Bot", "Cat"]
    summary = {"players": players, "winners": ["Fox"], "finished": True}
    people = {"people": {"#1": {"typed_name": "Cat"}}}
    with Store.open(home) as store:
        store.apply([GameWritten("1", 0, ({"game": "gelt"},), {}), GameEnded("1", summary)])
        store.apply([DocumentWritten("people", people)])
    (game,), spanish = Job(home, file).run(JOBS["history"], {})["games"], languages.wording("es")
    assert [name for name in game["players"] if spanish(name) in players] == ["Cat"]
    assert game["players"] == players and spanish(game["winners"][0]) == "Zorro"


def test_only_a_real_backup_passes_the_check(do, file):
    do("save-card", **CARD)
    do("backup")
    assert "1 card" in do("check-backup")["holds"]
    file.write_bytes(file.read_bytes()[:100])
    with pytest.raises(BadInput):
        do("check-backup")
