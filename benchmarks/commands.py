"""Seconds that commands take, start-up included, on a small project and a large one.

python benchmarks/commands.py
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

CLI = Path(__file__).parents[1] / "cli.py"
COMMANDS = (
    "--help",
    "list",
    "check",
    "tree room0",
    "open room0 --headless --ticks 60 --dump",
    "render room0 --out room.png",
)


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
    spans = []
    for _ in range(3):
        began = time.perf_counter()
        environment = os.environ | {"RAYTREE_HOME": str(root / ".home")}
        arguments = [sys.executable, str(CLI), *command.split()]
        subprocess.run(arguments, cwd=root, env=environment, check=True, capture_output=True)
        spans.append(time.perf_counter() - began)
    return min(spans)


def main() -> None:
    print("| Command | 5 files, 20 nodes | 500 files, 10,000 nodes |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        write_project(Path(small), 5, 10)
        write_project(Path(large), 500, 5000)
        for command in COMMANDS:
            times = (f"{seconds(command, Path(root)):.2f}" for root in (small, large))
            print(f"| `{command}` | {' | '.join(times)} |", flush=True)


if __name__ == "__main__":
    main()
