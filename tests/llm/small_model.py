"""The `small_model` fixture: a real model behind Ollama. Import it into a test module marked slow."""

import os

import pytest


@pytest.fixture(scope="module")
def small_model():
    from scripts import small_model as script

    if script.ollama() is None and "CI" not in os.environ:
        pytest.skip("needs ollama on the PATH, or in OLLAMA")
    with script.small_model() as model:
        yield model
