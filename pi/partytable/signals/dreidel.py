"""Four rattling tilt switches become spins, faces and faults.

Two neighbours closed is a face; one or three is a cocked stop. ``1111`` is a fast spin, which
pins every ball outward, and ``0000`` is a pulled plug. A *motion* runs from the first change of
the pattern until it is steady again, and is judged as a whole.
"""

from dataclasses import dataclass, field

from partytable.signals.events import (
    FACE_PATTERNS,
    MS,
    SECOND,
    Build,
    DreidelFault,
    Face,
    Spin,
    Spinning,
    Tilt,
)

FACES: dict[str, Face] = {pattern: face for face, pattern in FACE_PATTERNS.items()}
PINNED = "1111"
UNPLUGGED = "0000"

RATTLE = 15 * MS
"""A ball must lie still this long to count. At the fastest unpinned speed it lies for 140 ms."""
RESTLESS = 100 * MS
"""A ball that rattles for longer than this is being moved."""
THROWN = 120 * MS
"""A knock on the table throws a ball off its place, but it falls back sooner than this."""
FAST = 200 * MS
"""All four balls pinned for this long are a fast spin."""
LOOSE = 3
"""Time with a ball loose counts this many times over against the time with all four pinned."""
SHOWN = 30 * MS
"""A face that lies in silence for this long was really up, and is no chance pattern of a rattle."""
PLUGGED_IN = 300 * MS
STEADY = 1500 * MS
COCKED = 3 * SECOND
SHORTED = 120 * SECOND
CHANGES = 8
"""Fewer changes than this are a nudge, whose outcome a player could choose."""

DreidelSignal = Tilt | Spinning | Spin | DreidelFault


@dataclass
class _Ball:
    closed: bool = False
    raw: bool = False
    last_edge: int = 0
    rattling_since: int | None = None


@dataclass
class _Motion:
    plugging_in: bool
    """It began with no dreidel there, so coming to rest is no news."""
    start: str
    face: Face | None
    pinned: bool = False
    swung: bool = False
    """A ball lay off its place for longer than a knock can keep it there."""
    left_its_face: bool = False
    announced: bool = False
    face_changes: int = 0
    pattern_changes: int = 0
    line_changes: list[int] = field(default_factory=lambda: [0, 0, 0, 0])

    def dead_line(self) -> str | None:
        """A line that stood still while its neighbours went round."""
        # Plugging in closes even a shorted line, once.
        once = int(self.start == UNPLUGGED)
        still = [n for n, changes in enumerate(self.line_changes, 1) if changes <= once]
        turning = sum(changes >= 3 + once for changes in self.line_changes)
        return f"tilt{still[0]}" if still and turning == 3 else None


class DreidelDecoder:
    """Give it edges in time order, and call ``expire`` whenever ``due`` comes."""

    def __init__(self, build: Build = "spindle") -> None:
        self._build = build
        self._balls = [_Ball() for _ in range(4)]
        self._pattern = UNPLUGGED
        self._since = 0
        self._pinned_for = 0  # up to the last edge
        self._motion: _Motion | None = None

    @property
    def due(self) -> int | None:
        rattling = [b.last_edge + RATTLE for b in self._balls if b.rattling_since is not None]
        if rattling:
            return min(rattling)
        if self._motion is None:
            return None
        calm = self._last_edge + RATTLE
        if self._pattern == PINNED and not self._motion.pinned:
            return max(self._last_edge + FAST - self._pinned_for, calm)
        return max(self._since + self._patience(self._motion), calm)

    def edge(self, t: int, tilt: int, closed: bool) -> None:
        self._lay_still(max(0, t - self._last_edge))
        ball = self._balls[tilt - 1]
        if self._motion and str(int(ball.raw)) != self._motion.start[tilt - 1]:
            self._motion.swung |= t - ball.last_edge >= THROWN
        ball.raw = closed
        ball.last_edge = max(t, ball.last_edge)
        if ball.rattling_since is None:
            ball.rattling_since = t
        elif t - ball.rattling_since > RESTLESS and self._pattern != PINNED:
            self._since = max(self._since, t)

    def expire(self, t: int) -> list[DreidelSignal]:
        """No edge came before ``t``, which is ``due``."""
        if any(ball.rattling_since is not None for ball in self._balls):
            return self._settle(t)
        motion = self._motion
        if motion is None:
            return []
        if self._pattern == PINNED and not motion.pinned:
            motion.pinned = True
            return self._announce(t, motion)
        self._motion = None
        verdict = self._judge(t, motion)
        return [verdict] if verdict else []

    @property
    def _last_edge(self) -> int:
        return max(ball.last_edge for ball in self._balls)

    def _lay_still(self, duration: int) -> None:
        """Takes the raw switches, since rattles can make a settled pattern seem to last."""
        raw = "".join(str(int(ball.raw)) for ball in self._balls)
        gain = duration if raw == PINNED else -LOOSE * duration
        self._pinned_for = min(FAST, max(0, self._pinned_for + gain))
        if motion := self._motion:
            motion.pinned |= self._pinned_for == FAST
            motion.left_its_face |= raw != motion.start and raw in FACES and duration >= SHOWN

    def _patience(self, motion: _Motion) -> int:
        if self._pattern == PINNED:
            return COCKED if motion.dead_line() else SHORTED
        if motion.plugging_in:
            return PLUGGED_IN
        return STEADY if self._pattern in FACES or self._pattern == UNPLUGGED else COCKED

    def _settle(self, t: int) -> list[DreidelSignal]:
        for ball in self._balls:
            if ball.rattling_since is not None and ball.last_edge + RATTLE <= t:
                ball.closed, ball.rattling_since = ball.raw, None
        old, new = self._pattern, "".join(str(int(ball.closed)) for ball in self._balls)
        if new == old:
            return []
        motion = self._motion = self._motion or _Motion(old == UNPLUGGED, old, FACES.get(old))
        self._pattern, self._since = new, t - RATTLE
        motion.pattern_changes += 1
        for index in range(4):
            motion.line_changes[index] += old[index] != new[index]
        if face := FACES.get(new):
            motion.face_changes += motion.face not in (None, face)
            motion.face = face
        moving = motion.pinned or motion.face_changes or motion.pattern_changes >= CHANGES
        return [Tilt(t, new), *(self._announce(t, motion) if moving else [])]

    def _announce(self, t: int, motion: _Motion) -> list[DreidelSignal]:
        if motion.announced:
            return []
        motion.announced, motion.plugging_in = True, False
        return [Spinning(t)]

    def _knocked(self, motion: _Motion) -> bool:
        """Knocks can show any pattern for a moment, but the dreidel stays where it is."""
        return self._pattern == motion.start and not (motion.swung or motion.pinned)

    def _spun(self, motion: _Motion) -> bool:
        if motion.pinned:
            return True
        if self._build == "easy":
            elsewhere = self._pattern != motion.start
            return motion.pattern_changes >= CHANGES and (elsewhere or motion.left_its_face)
        if self._knocked(motion):
            return False
        # Rocking between two faces changes the face often, but leaves two lines alone.
        return motion.face_changes >= CHANGES and all(motion.line_changes)

    def _judge(self, t: int, motion: _Motion) -> Spin | DreidelFault | None:
        pattern, face = self._pattern, FACES.get(self._pattern)
        if motion.plugging_in:
            return None
        # Shaking need not move every ball, and one bad wire cannot turn a face into another.
        trusted = face is not None and self._build == "easy"
        if not trusted and not self._knocked(motion) and (line := motion.dead_line()):
            return DreidelFault(t, "broken", line)
        if pattern == UNPLUGGED:
            return DreidelFault(t, "unplugged")
        if face is None:
            return DreidelFault(t, "cocked" if pattern.count("1") % 2 else "broken")
        if self._spun(motion):
            return Spin(t, face)
        if pattern == motion.start and not motion.announced:
            return None  # somebody slapped the table
        return DreidelFault(t, "nudged")
