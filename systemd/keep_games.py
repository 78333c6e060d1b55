"""keep_games.py OLD: copies the added games of that environment into the one that runs this.

They are copied as installed, with the libraries that they need, since their sources may be gone.
"""

import re
import shutil
import sys
import sysconfig
from importlib import metadata
from pathlib import Path


def normalised(requirement: str) -> str:
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement)[0]).lower()


def by_name(folders: list[Path]) -> dict[str, metadata.Distribution]:
    found = metadata.distributions(path=[str(folder) for folder in folders])
    return {normalised(each.name): each for each in found}


def keep_games(old: Path, site_packages: Path) -> None:
    present = by_name([site_packages])
    before = by_name(list(old.glob("lib/python*/site-packages")))
    left = {name: each for name, each in before.items() if name not in present}
    wanted = [
        name for name, each in left.items() if each.entry_points.select(group="partytable.games")
    ]
    while wanted:
        if distribution := left.pop(wanted.pop(), None):
            print(f"Keeping {distribution.name}.")
            wanted += map(normalised, distribution.requires or ())
            for file in distribution.files or ():
                if ".." not in file.parts and file.suffix != ".pyc":
                    (site_packages / file).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copy(str(file.locate()), site_packages / file)


if __name__ == "__main__":
    keep_games(Path(sys.argv[1]), Path(sysconfig.get_path("purelib")))
