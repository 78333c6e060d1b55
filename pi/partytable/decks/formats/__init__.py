"""A host's file on its way to cards.

1. ``opening`` turns every format into ``rows.Grid``s, through ``workbooks``, ``word`` and ``text``.
   Where a card takes several ``lines``, their ``labels`` are read, ``blocks`` groups them with
   the help of ``starts`` and ``keys``, and ``parts`` makes each block a row. If the host has named
   the first lines, ``taught`` does that instead, through ``alignment``.
2. ``shapes`` brings boards and the like to a card a row, and ``marks`` finds ticks and flags.
3. ``matching`` guesses what each column holds, by its ``titles`` or by what its ``columns`` look
   like, and says of each guess whether the file vouches for it.
4. ``drafts`` sorts a row's cells by role, and ``cards`` makes a card of it, with ``answers``
   to tell which choice is meant.

What a step cannot use, it names in a Note. ``decks.reading`` weighs those, and asks the host.
"""
