"""What each phone is told about the table. This is the only place that hands out the answer."""

import heapq
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from partytable import plugins
from partytable.decks.card import DECK_NAMES, LONGEST_PACK_NAME, MOST_TREATS, WHO_WORDS
from partytable.remote import limits
from partytable.remote.access import Role
from partytable.table.saved.people import ANIMALS, Person
from partytable.table.saved.snapshot import Json
from partytable.table.screens.players import STRENGTHS
from partytable.table.settings import (
    OWN_LANGUAGE,
    Setting,
    SettingNames,
    milliseconds,
)
from partytable.table.views.evening import Page, Ready, Results
from partytable.table.views.view import NO_SEAT, SEAT_NAMES, Seat, View, member_list
from partytable.text import Joined, Text, languages
from partytable.text.coverage import font_advice
from partytable.text.values import Wording

MOST_KNOWN = 12


def language(view: View, seat: int | None) -> str:
    """A guest's own, or else the table's."""
    own = None if seat is None else view.seat(seat).options.get(OWN_LANGUAGE.name)
    return OWN_LANGUAGE.checked(own) or view.language


def snapshot(view: View, role: Role, seat: int | None) -> Json:
    """``seat`` is the one that the phone holds."""
    private = None if seat is None else view.phones.private.get(seat)
    state: dict[str, Any] = {
        "game": view.screen.for_phones(),
        "state": view.state,
        "playing": view.can_pause,
        "paused": view.paused,
        "headline": getattr(view.screen, "headline", "") or getattr(view.screen, "title", ""),
        "results": isinstance(view.screen, Results),
        "seats": [_seat(each) for each in view.seats],
        "lines": view.screen.lines if isinstance(view.screen, Page) else (),
        "offers": {
            key: asdict(menu)
            for key, menu in view.offers.items()
            if role == "host" or seat in menu.seats
        },
        "private": private and asdict(private),
        "prompt": _prompt(view, seat),
        "known": _known(view) if seat is None else (),
        "mine": seat,
        "language": language(view, seat),
        "secret": None,
        "withheld": False,
    }
    if view.secret and (role == "host" or view.secret.judge == seat):
        if view.secret.covered or (view.secret.judge == NO_SEAT and seat is not None):
            state["withheld"] = True
        else:
            state["secret"] = asdict(view.secret)
    return state | _for_the_host(view) if role == "host" else state


def _prompt(view: View, seat: int | None) -> str:
    """What a slap or a hold of this seat's pad does now."""
    menu, buttons = view.menu, view.offers.get("scene")
    is_left_out = buttons and seat not in (None, *buttons.seats) and not view.can_pause
    if is_left_out and menu and menu.gesture == "choose" and menu.seat is not None:
        name = view.seat(menu.seat).name
        return Text("{name} has the menu. Hold your pad to take it.", name=name)
    if menu is None or menu.gesture == "choose" or menu.seat not in (None, seat):
        return ""
    is_ready_check = isinstance(view.screen, Ready)
    prompt = Text("Ready? Slap your pad!") if is_ready_check else menu.options[0].label
    return prompt if seat in view.lit else ""


def _known(view: View) -> list[Json]:
    """Whom a guest may pick as themselves: the teams' members, then the latest who have a name."""
    members = {who for seat in view.seats if seat.team for who in seat.team.members}
    seated = {seat.person for seat in view.seats}
    free = (
        (who in members, person.last_seen, who)
        for who, person in view.people.items()
        if who in members or (person.typed_name and not person.team and who not in seated)
    )
    latest = (view.people[who] for *_, who in heapq.nlargest(max(MOST_KNOWN, len(members)), free))
    return [_looks(person) for person in latest]


def _for_the_host(view: View) -> dict[str, Any]:
    host, wifi = view.for_host, view.for_host.wifi
    return {
        "wifi": wifi and {"news": wifi.busy or wifi.news, "nearby": wifi.nearby},
        "settings": dict(view.settings),
        "warnings": [notice.text for notice in view.notices if notice.level == "warning"],
        "font_advice": font_advice(seat.name for seat in view.seats),
        "packs_left_out": {game: sorted(off) for game, off in host.packs_left_out.items()},
        "editions": {"packs": host.packs_edition, "games": (view.game, *host.results_edition)},
    }


def everyone(view: View) -> Json:
    """There can be hundreds, so a phone fetches them only when ``people_edition`` changes."""
    newest_first = sorted(view.people, key=lambda who: -view.people[who].last_seen)
    return {"people": [{"id": who, **_looks(view.people[who])} for who in newest_first]}


def _looks(guest: Seat | Person) -> dict[str, object]:
    """A ready-made name is put into the phone's language, so a change names ``plain_name``."""
    return {
        "name": guest.name,
        "plain_name": str(guest.name),
        "ready_made": isinstance(guest.name, Text),
        "spoken": guest.spoken,
        "picture": guest.picture,
        "is_team": guest.team is not None,
    }


def _seat(seat: Seat) -> Json:
    declared = plugins.installed().seat_settings
    options = {name: setting.checked(seat.options.get(name)) for name, setting in declared.items()}
    helps = [
        _badge(setting, options[name])
        for name, setting in declared.items()
        if options[name] != setting.default
    ]
    own = {"number": seat.number, "bot": seat.bot, "person": seat.person}
    members = member_list(seat)
    summary = Joined(" · ", (STRENGTHS[seat.bot][0] if seat.bot else members, *helps))
    team = {"members": members.parts, "plain_members": str(members)}
    return options | own | _looks(seat) | team | {"summary": summary}


def _badge(setting: Setting[Any], value: object) -> str:
    if setting.badge:
        return setting.badge(value)
    return Text("{setting}: {value}", setting=setting.label, value=setting.words(value))


def about(role: Role, wording: Wording) -> Json:
    """What never changes during a run, unless the phone's language does."""
    games = plugins.installed()
    of_table, of_seats = games.settings, games.seat_settings
    of_games = {setting for each in games.values() for setting in each.settings}
    own = [setting for setting in of_table.values() if setting not in of_games]
    groups: dict[str, Iterable[Setting[Any]]] = {Text("Table"): own}
    groups |= {each.title: each.settings for each in games.values()}
    return {
        "role": role,
        "wording": wording.for_page(),
        "languages": dict(languages.names()),
        "colours": SEAT_NAMES,
        "pictures": ANIMALS,
        "decks": DECK_NAMES,
        "who": WHO_WORDS,
        "longest_pack_name": LONGEST_PACK_NAME,
        "most_treats": MOST_TREATS,
        "largest": {
            "deck": limits.DECK_BYTES,
            "media": limits.MEDIA_BYTES,
            "backup": limits.BACKUP_BYTES,
        },
        "games": {key: spec.title for key, spec in games.items()},
        "card_games": games.card_games,
        "seat_settings": _described(of_seats.values(), of_seats),
        "settings": {title: _described(settings, of_table) for title, settings in groups.items()},
    }


def _described(settings: Iterable[Setting[Any]], names: SettingNames) -> list[Json]:
    return [
        {
            "name": names.of(setting),
            "label": setting.label,
            "default": setting.default,
            "choices": list(setting.choices.items()),
            "help": setting.help,
            "next_game": setting.next_game,
            "unit": "ms" if setting.wording is milliseconds else "",
        }
        for setting in settings
    ]
