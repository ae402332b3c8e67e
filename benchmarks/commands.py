"""CPU seconds that commands take, start-up included, on a small project and large ones.

python benchmarks/commands.py
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

CLI = Path(__file__).parents[1] / "cli.py"
COMMANDS = (
    "--help",
    "recent",
    "list",
    "check",
    "tree room0",
    "types",
    "schema",
    "open room0 --headless --ticks 60 --dump",
    "render room0 --out room.png",
)
ON_5000_FILES = ("list", "check")


def write_project(root: Path, files: int, pairs: int) -> None:
    """Files of 10 plates and doors each, except the first, which has `pairs`."""
    (root / "project.json").write_text(json.dumps({"format": 1, "name": "Rooms"}))
    for number in range(files):
        children: list[object] = []
        for index in range(10 if number else pairs):
            place = {"position": [index % 100 * 40, index // 100 * 40]}
            wired = place | {"activators": [f"../Plate{index}"]}
            children.append({"type": "PressurePlate", "name": f"Plate{index}", "properties": place})
            children.append({"type": "Door", "name": f"Door{index}", "properties": wired})
        scenes = {f"room{number}": {"type": "Node2D", "children": children}}
        (root / f"room{number}.json").write_text(json.dumps({"format": 1, "scenes": scenes}))


def seconds(command: str, root: Path) -> float:
    environment = os.environ | {"RAYTREE_HOME": str(root / ".home")}
    arguments = [sys.executable, str(CLI), *command.split()]
    began = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(arguments, cwd=root, env=environment, check=True, capture_output=True)
    return float(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - began)


def main() -> None:
    print("| Command | 5 files, 20 nodes | 500 files, 10,000 nodes |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        write_project(Path(small), 5, 10)
        write_project(Path(large), 500, 5000)
        for command in COMMANDS:
            best = (min(seconds(command, Path(root)) for _ in range(2)) for root in (small, large))
            print(f"| `{command}` | {' | '.join(f'{each:.2f}' for each in best)} |", flush=True)
        write_project(Path(large), 5000, 10)
        for command in ON_5000_FILES:
            print(f"`{command}` on 5,000 files: {seconds(command, Path(large)):.2f}")


if __name__ == "__main__":
    main()
