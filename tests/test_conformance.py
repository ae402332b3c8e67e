"""Plays the traces recorded from Godot, where they lie beside the checkout."""

import importlib.util
import sys
from pathlib import Path

import pytest

FOLDER = Path(__file__).parents[2] / "shared" / "conformance"

if not (FOLDER / "run_cases.py").is_file():
    pytest.skip("Godot's traces are not in ../shared/conformance", allow_module_level=True)

spec = importlib.util.spec_from_file_location("run_cases", FOLDER / "run_cases.py")
runner = sys.modules["run_cases"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(runner)


@pytest.mark.parametrize(
    "case", runner.load_cases(*sorted(FOLDER.glob("*.json"))), ids=lambda case: case.name
)
def test_matches_godot(case):
    report = runner.check(case)
    assert report is None, report
