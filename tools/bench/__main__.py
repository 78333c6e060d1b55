"""make bench: each figure beside its peer. Name some parts to run only those.

With QUICK=1 the games are cut short, and fewer are played.
"""

import os
import sys

os.environ |= {
    "SDL_VIDEODRIVER": "dummy",
    "SDL_AUDIODRIVER": "dummy",
    "PYGAME_HIDE_SUPPORT_PROMPT": "1",
}
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed table has its bytecode

from tools.bench import frames, memory, phones, process, referee, scale

PARTS = {
    "frames": frames.times,
    "referee": referee.wait,
    "restart": referee.restart,
    "bytes": frames.presented,
    "launch": process.launch,
    "waiting": process.waiting,
    "memory": memory.rows,
    "growth": process.growth,
    "scale": scale.rows,
    "phones": phones.rows,
}

print("| Measure | partytable | Beside | Ratio | Goal |\n|---|--:|--:|--:|---|")
for name in sys.argv[1:] or PARTS:
    for label, ours, peer, ratio, goal in PARTS[name]():
        verdict = f"{goal}×, {'met' if ratio <= goal else 'missed'}" if goal else "none"
        times = f"{ratio:.2f}×" if ratio else ""
        print(f"| {label} | {ours} | {peer} | {times} | {verdict} |", flush=True)
