"""CPU seconds that editing commands take, start-up included, on a small project and large ones.

python -m benchmarks.editing
"""

import json
import shutil
import tempfile
from pathlib import Path

from benchmarks.commands import seconds, write_project
from framework.scene.writer import dumps

COMMANDS = (
    "set room0.json Door3 position=1,2",
    "add room0.json Lever --name Lever",
    "connect room0.json Plate1 Door2",
    "remove room0.json Door3",
    "rename room0.json Plate3 Button",
    "ninetile room0.json --name Ledge --size 96x32",
    "mv room0.json rooms/first.json",
    "fmt --dry-run",
    "fmt",
)
# Files, pairs of a plate and a door in the first file, and whether it is canonical.
PROJECTS = {
    "20 nodes": (1, 10, True),
    "10,000 nodes": (1, 5000, True),
    "10,000 nodes, another layout": (1, 5000, False),
    "10,000 nodes and 499 more files": (500, 5000, True),
}


def on_a_copy(command: str, source: Path) -> float:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(source, folder, dirs_exist_ok=True)
        return seconds(command, Path(folder))


def main() -> None:
    print(f"| Command | {' | '.join(PROJECTS)} |\n|---|{'---|' * len(PROJECTS)}")
    with tempfile.TemporaryDirectory() as folder:
        roots = [Path(folder, str(number)) for number in range(len(PROJECTS))]
        for root, (files, pairs, canonical) in zip(roots, PROJECTS.values(), strict=True):
            root.mkdir()
            write_project(root, files, pairs)
            data = json.loads((first := root / "room0.json").read_text())
            first.write_text(dumps(data) if canonical else json.dumps(data, indent=2))
        for command in COMMANDS:
            times = (f"{on_a_copy(command, root):.2f}" for root in roots)
            print(f"| `{command}` | {' | '.join(times)} |", flush=True)


if __name__ == "__main__":
    main()
