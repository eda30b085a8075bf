"""The `small_model` fixture: a real model behind llama-server. Import it into a test module marked slow."""

import os

import pytest


@pytest.fixture(scope="module")
def small_model():
    from scripts import small_model as script

    if script.llama_server() is None and "CI" not in os.environ:
        pytest.skip("needs llama.cpp's llama-server on the PATH, or in LLAMA_SERVER")
    with script.small_model() as model:
        yield model
