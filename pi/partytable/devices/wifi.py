"""The box's radio, through NetworkManager. Every call may take seconds, and raise CommandFailed."""

import re
import shutil
import time
import uuid
from contextlib import suppress

from partytable.devices.system import CommandFailed, run_command, start_unit

HOTSPOT = "partytable-hotspot"
"""The profile's name, by which the service's unit also removes it."""
ACTIVATION_SECONDS = 60
WAKING_SECONDS = 15
# Protected management frames, and any cipher but CCMP, break the hotspot on some Pis.
ACCESS_POINT = {
    "wifi.mode": "ap",
    "wifi.band": "bg",
    "wifi.channel": "6",  # NetworkManager's own pick can be 13, which many phones cannot see
    "wifi-sec.proto": "rsn",
    "wifi-sec.pairwise": "ccmp",
    "wifi-sec.group": "ccmp",
    "wifi-sec.pmf": "disable",
    "ipv4.method": "shared",
    "ipv6.method": "disabled",
    "connection.autoconnect": "no",
}


class NoRadio(CommandFailed):
    pass


class WrongPassword(CommandFailed):
    pass


class OutOfReach(CommandFailed):
    pass


def is_managed() -> bool:
    """Cheap, so that the start need not wait for NetworkManager."""
    return shutil.which("nmcli") is not None


def radio() -> tuple[str, str]:
    """The interface's name, and its state."""
    for device, kind, state in _table("DEVICE,TYPE,STATE", "device"):
        if kind == "wifi" and state != "unmanaged":
            return device, state
    raise NoRadio


def country() -> str | None:
    """Whose radio rules apply. The kernel's own line comes first, and says 00 for none."""
    found = re.search(r"^country (\w\w):", run_command("iw", "reg", "get"), re.MULTILINE)
    return found[1] if found and found[1].isalpha() else None


def set_country(code: str) -> None:
    start_unit(f"partytable-country@{code}.service")


def nearby() -> list[str]:
    """The networks in reach, the strongest first. A radio that is a hotspot cannot scan."""
    rows = _table("SSID", "device", "wifi", "list", "ifname", _wake())
    return list(dict.fromkeys(name for (name,) in rows if name))


def start_hotspot(name: str, password: str) -> None:
    """Its profile is kept in memory only, so the next boot knows nothing of it."""
    device = _wake()
    stop_hotspot()
    # A shared connection would forward guests into the network of a cable. The box's own
    # addresses still answer, since the kernel looks them up first, at priority 0.
    no_forwarding = {"ipv4.routing-rules": f"priority 1 iif {device} type prohibit"}
    settings = ACCESS_POINT | no_forwarding | {"save": "no", "ifname": device}
    _connect(HOTSPOT, name, password, settings)


def hotspot_is_up() -> bool:
    return [HOTSPOT] in _table("NAME", "connection", "show", "--active")


def stop_hotspot() -> None:
    """NetworkManager then returns to a network that it knows."""
    for profile in _profiles(HOTSPOT):
        run_command("nmcli", "connection", "delete", "uuid", profile)


def join(name: str, password: str, hidden: bool) -> None:
    """The network is remembered only if this works, and then in place of our older profile."""
    _wake()
    title = f"{name} (partytable)"
    older = _profiles(title)
    try:
        _connect(title, name, password, {"wifi.hidden": "yes" if hidden else "no"})
    except CommandFailed as failure:
        # NetworkManager can ask for a rejected password without end, and nmcli keeps answering.
        if "Secrets were required" in str(failure) or (password and "Timeout" in str(failure)):
            raise WrongPassword from None
        if "could not be found" in str(failure):
            raise OutOfReach from None
        raise
    for profile in older:
        run_command("nmcli", "connection", "delete", "uuid", profile)


def _connect(title: str, name: str, password: str, settings: dict[str, str]) -> None:
    profile = str(uuid.uuid4())
    first = {key: settings[key] for key in ("save", "ifname") if key in settings}
    settings = first | {"con-name": title, "connection.uuid": profile, "ssid": name} | settings
    if password:
        settings["wifi-sec.key-mgmt"] = "wpa-psk"
    words = [word for pair in settings.items() for word in pair]
    run_command("nmcli", "connection", "add", "type", "wifi", *words)
    try:
        up = ["--wait", str(ACTIVATION_SECONDS), "connection", "up", "uuid", profile]
        # NetworkManager asks nmcli for the missing password, and stores it in the profile.
        up += ["passwd-file", "/dev/stdin"]
        run_command("nmcli", *up, seconds=ACTIVATION_SECONDS + 30, stdin=_passwd_file(password))
    except CommandFailed:
        with suppress(CommandFailed):
            run_command("nmcli", "connection", "delete", "uuid", profile)
        raise


def _passwd_file(password: str) -> str:
    """In octal escapes, because nmcli strips spaces and interprets backslashes."""
    escaped = "".join(f"\\{byte:03o}" for byte in password.encode())
    return f"802-11-wireless-security.psk:{escaped}\n" if password else ""


def _wake() -> str:
    device, state = radio()
    if state == "unavailable":
        run_command("nmcli", "radio", "wifi", "on")
        deadline = time.monotonic() + WAKING_SECONDS
        while radio()[1] == "unavailable" and time.monotonic() < deadline:
            time.sleep(0.5)
    return device


def _profiles(title: str) -> list[str]:
    return [profile for profile, name in _table("UUID,NAME", "connection") if name == title]


def _table(fields: str, *command: str) -> list[list[str]]:
    """Only the last field may hold a colon."""
    text = run_command("nmcli", "--terse", "--escape", "no", "--fields", fields, *command)
    rows = (line.split(":", fields.count(",")) for line in text.split("\n") if line)
    return [row for row in rows if len(row) == fields.count(",") + 1]
