"""The request benchmark's marking, with a stand-in whose answers are known."""

import json

from benchmarks.requests import Case, cases, measure
from tests.llm.endpoint import Endpoint


def plan(*steps):
    return json.dumps({"steps": steps, "say": ""})


def test_it_marks_the_whole_agent_and_the_model_alone_apart(capsys):
    looking = next(case for case in cases() if case.line.startswith("when you've checked"))
    replies = (
        plan({"do": "follow"}),
        plan({"do": "take_stock", "item": "coal"}, {"do": "decide"}),
        plan({"do": "obtain", "item": "coal", "count": 8}),
    )
    with Endpoint(*replies) as endpoint:
        measure(endpoint.model(), [Case("plain", "come", "come"), looking])
    printed = capsys.readouterr().out
    assert "whole agent: 2 of 2" in printed
    assert "needed no model: 1 of 2" in printed
    assert "alone: 1 of 2" in printed
    assert "1.00 calls a line" in printed
