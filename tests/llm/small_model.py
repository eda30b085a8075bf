"""The `small_model` fixture: a real model behind llama-server. Import it into a test module marked slow."""

import os

import pytest

from sapwood.llm import Model


@pytest.fixture(scope="module")
def small_model():
    from scripts.small_model import NAME, llama_server, serve

    if llama_server() is None and "CI" not in os.environ:
        pytest.skip("needs llama.cpp's llama-server on the PATH, or in LLAMA_SERVER")
    with serve() as url:
        yield Model(NAME, base_url=url, temperature=0, max_tokens=250, deadline=240)
