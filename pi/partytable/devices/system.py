"""Running the system's own programs, and what the installer has set up with systemd."""

import os
import subprocess
from pathlib import Path

from partytable.text import Text

CONSOLE = "partytable-console.service"


class CommandFailed(Exception):
    """A program failed. The message is the first line of its error output."""


def run_command(
    *command: str, seconds: float = 30, stdin: str = "", statuses: tuple[int, ...] = (0,)
) -> str:
    """Returns what the program printed. Secrets go in ``stdin``: any user can read a command."""
    try:
        done = subprocess.run(
            command,
            env=os.environ | {"LC_ALL": "C.UTF-8"},  # its answers are read, so they are English
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=seconds,
        )
    except OSError:
        raise CommandFailed(f"{command[0]} is not installed") from None
    except subprocess.TimeoutExpired:
        raise CommandFailed(f"{command[0]} did not answer") from None
    if done.returncode not in statuses:
        lines = [line for line in done.stderr.splitlines() if not line.startswith("Warning")]
        message = next(filter(None, lines), "no reason given")
        raise CommandFailed(message.removeprefix("Error: ").rstrip("."))
    return done.stdout


def start_unit(unit: str, wait: bool = True) -> None:
    """The installer's polkit rule names the units that the table may start."""
    run_command("systemctl", "start", "--no-ask-password", *([] if wait else ["--no-block"]), unit)


def can_open_console() -> bool:
    return Path("/etc/systemd/system", CONSOLE).exists()


def open_console() -> Text | None:
    """Returns why not, if not. Otherwise systemd stops the table until the login ends."""
    try:
        start_unit(CONSOLE, wait=False)
    except CommandFailed as refusal:
        return Text("The login console would not open: {reason}.", reason=str(refusal))
    return None
