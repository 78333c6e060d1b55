"""A host's file on its way to cards.

1. ``opening`` turns every format into ``rows.Grid``s, through ``workbooks``, ``word`` and ``text``.
   Where a card takes several ``lines``, ``patterns`` learns their labels and shape, ``blocks``
   groups them, and ``parts`` makes them a row.
2. ``shapes`` brings boards and the like to a card a row.
3. ``matching`` finds what each column holds, by its ``titles`` or its cells, or has a doubt.
4. ``cards`` makes a card of each row, with ``answers`` to tell which choice is meant.

What a step cannot use, it names in a Note. ``decks.reading`` weighs those, and asks the host.
All of it runs under a ``cap`` on memory and time.
"""
