"""Sentences to sound files, made in a process of its own.

The table's side is ``client``. The other process runs ``server``, and only it loads Piper, which
is large and under the GPL.
"""
