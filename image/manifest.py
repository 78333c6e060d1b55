"""manifest.py IMAGE FOLDER RELEASE: prints the manifest for Raspberry Pi Imager.

Imager offers its settings for a local image only when a manifest says how they are applied.
"""

import hashlib
import json
import sys
from datetime import date
from pathlib import Path

MODELS = {
    "Raspberry Pi 5": "pi5-64bit",
    "Raspberry Pi 4": "pi4-64bit",
    "Raspberry Pi 3": "pi3-64bit",
    "Raspberry Pi Zero 2 W": "pi3-64bit",
}


def sha256(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def manifest(image: Path, folder: Path, release: str) -> dict[str, object]:
    """The compressed image lies beside ``image`` now, and will be moved to ``folder``."""
    compressed = image.with_name(f"{image.name}.xz")
    entry = {
        "name": "Party Table",
        "description": "Boots straight into the game",
        "icon": "",
        "url": (folder.resolve() / compressed.name).as_uri(),
        "extract_size": image.stat().st_size,
        "extract_sha256": sha256(image),
        "image_download_size": compressed.stat().st_size,
        "image_download_sha256": sha256(compressed),
        "release_date": date.today().isoformat(),
        "init_format": "systemd" if release == "bookworm" else "cloudinit-rpi",
        "devices": sorted(set(MODELS.values())),
    }
    devices = [{"name": name, "description": name, "tags": [tag]} for name, tag in MODELS.items()]
    return {"imager": {"devices": devices}, "os_list": [entry]}


if __name__ == "__main__":
    print(json.dumps(manifest(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3]), indent=2))
