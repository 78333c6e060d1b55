import ast
from collections import defaultdict
from pathlib import Path

import partytable


def test_no_class_name_is_used_twice():
    """So a name in a traceback or a search means one thing."""
    package, places = Path(partytable.__file__).parent, defaultdict(list)
    for file in package.rglob("*.py"):
        for node in ast.parse(file.read_bytes()).body:
            if isinstance(node, ast.ClassDef):
                places[node.name].append(str(file.relative_to(package)))
    assert {name: files for name, files in places.items() if len(files) > 1} == {}
