import subprocess
import sys
from pathlib import Path

import pytest

from sapwood.cli.references import resolve, skills_from
from sapwood.cli.settings import load
from sapwood.errors import SapwoodError

SKILLS = '''
from __future__ import annotations
from typing import Literal
from sapwood.behaviours.conscious import Step
from sapwood.behaviours.skills import Obtain

Style = Literal["jig", "waltz"]

class Showy(Step):
    """A base with no `run`."""

class Dance(Showy):
    """Dance."""
    style: Style = "jig"
    def run(self, ctx, job):
        ctx.say(f"a fine {self.style}")

class Bow(Showy):
    """Bow."""
    def run(self, ctx, job): ...

both = [Bow, Dance]
'''


@pytest.fixture(autouse=True)
def moves(bare_folder):
    Path("moves.py").write_text(SKILLS)
    yield
    sys.modules.pop("moves", None)


@pytest.mark.parametrize(
    ("references", "verbs"),
    [
        (["moves"], ["dance", "bow"]),
        (["moves.py"], ["dance", "bow"]),
        (["moves:Bow"], ["bow"]),
        (["moves.py:both", "moves.py:Dance"], ["bow", "dance"]),
    ],
)
def test_skills_are_found_by_name_list_module_or_file(references, verbs):
    assert [skill.verb for skill in skills_from(references)] == verbs


@pytest.mark.parametrize(
    ("reference", "complaint"),
    [
        ("os", "holds no skill"),
        ("moves:Style", "holds no skill"),
        ("moves:Jump", "has no 'Jump'"),
        ("absent.py", "no file absent.py"),
        ("absent", "Cannot load absent"),
    ],
)
def test_a_reference_to_no_skill_is_named(reference, complaint):
    with pytest.raises(SapwoodError, match=complaint):
        skills_from([reference])


def test_a_file_is_run_once_however_often_it_is_named():
    assert resolve("moves.py:Dance") is skills_from(["./moves.py"])[0]


def test_skill_files_in_the_settings_are_relative_to_them():
    Path("bots").mkdir()
    Path("bots/one.toml").write_text('skills = ["../moves.py:Bow", "moves:Dance"]')
    assert [skill.verb for skill in skills_from(load(Path("bots/one.toml")).skills)] == ["bow", "dance"]


def test_a_skill_given_to_run_can_be_ordered():
    command = [sys.executable, "-m", "sapwood", "run", "--sim", "--skill", "moves.py"]
    run = subprocess.run(command, input="dance waltz\n", capture_output=True, text=True, timeout=120)
    assert "a fine waltz" in run.stdout, run.stderr
