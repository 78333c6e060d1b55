"""Plays a record's lines as ``referee`` does, by the rules of the games that are installed."""

from partytable import plugins
from partytable.rules import record

GAMES = plugins.installed().rules


def start(header):
    return record.start(header, GAMES)[1]


def play(game, *lines):
    for line in lines:
        game = record.apply(game, line, game.seats)[1]
    return game


def replay(lines):
    return record.replay(record.dump(lines).split("\n"), GAMES)
