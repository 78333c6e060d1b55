"""Running the system's own programs, and what the installer has set up with systemd."""

import os
import shlex
import subprocess
from contextlib import suppress
from pathlib import Path

from partytable.text import Text

SERVICE = "partytable.service"
CONSOLE = "partytable-console.service"
HOSTS_SETTINGS = Path("/etc/default/partytable")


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


def service_is_running() -> bool:
    try:
        return _property("MainPID") != "0"
    except CommandFailed:
        return False


def service_environment() -> dict[str, str]:
    """The variables that the installed service starts with. Empty where there is none."""
    try:
        variables = dict(word.split("=", 1) for word in shlex.split(_property("Environment")))
    except CommandFailed:
        return {}
    return variables and variables | _hosts_settings()


def _property(name: str) -> str:
    return run_command("systemctl", "show", "--value", "--property", name, SERVICE).strip()


def _hosts_settings() -> dict[str, str]:
    """As systemd reads the file: unlike in a shell, a value needs no quotes around its spaces."""
    found = {}
    with suppress(OSError):
        for line in HOSTS_SETTINGS.read_text(encoding="utf-8", errors="replace").splitlines():
            name, equals, value = (part.strip() for part in line.partition("="))
            if equals and name.isidentifier() and "\0" not in value:
                quoted = value[:1] in ("'", '"') and value.endswith(value[0])
                found[name] = value[1:-1] if quoted else value
    return found
