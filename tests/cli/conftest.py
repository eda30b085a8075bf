import os
import sys

import pytest

from sapwood.cli import main


@pytest.fixture(autouse=True)
def bare_folder(tmp_path, monkeypatch):
    """Run each test in an empty folder, with none of the user's settings."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    for name in list(os.environ):
        if name.startswith(("SAPWOOD_", "AIRI_")):
            monkeypatch.delenv(name)


@pytest.fixture
def sapwood(monkeypatch, capsys):
    """Run a command, and return how it exited (0, 1 or its one line of error) and what it printed."""

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["sapwood", *map(str, words)])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code, capsys.readouterr().out

    return run
