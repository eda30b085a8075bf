import os

import pytest


@pytest.fixture(autouse=True)
def bare_environment(monkeypatch, tmp_path):
    """None of the user's keys or spending."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    for name in list(os.environ):
        if name.startswith("OPENAI_") or name.endswith(("_API_KEY", "_API_TOKEN")):
            monkeypatch.delenv(name)
