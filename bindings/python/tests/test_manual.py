"""Runs the manual's code, with neither numpy nor pygame unless it asks for them."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

MANUAL = (Path(__file__).parents[3] / "docs/python.md").read_text()
PROGRAMS = re.findall(r"```python\n(.*?)```\s*(?:```text\n(.*?)```)?", MANUAL, re.DOTALL)
assert PROGRAMS


@pytest.mark.parametrize(("program", "printed"), PROGRAMS, ids=range(len(PROGRAMS)))
def test_a_program_prints_what_the_manual_says(root, monkeypatch, program, printed):
    monkeypatch.setenv("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    absent = {name: None for name in ("numpy", "pygame") if f"import {name}" not in program}
    command = [sys.executable, "-c", f"import sys; sys.modules.update({absent})\n{program}"]
    output = subprocess.check_output(command, cwd=root, text=True)
    assert output == printed
