"""One poll serves every body. A stand-in for Node notes which seats each poll was for."""

import json
from pathlib import Path

import pytest

from sapwood.bridge.mineflayer import link
from sapwood.bridge.mineflayer.messages import Login


@pytest.fixture
def polls(monkeypatch):
    polls = []

    class Node:
        alive = True

        def __init__(self, node_modules):
            pass

        def exchange(self, request):
            if polled := json.loads(request)["polled"]:
                polls.append(polled)
            return json.dumps({"reports": {seat: {} for seat in polled}, "log": []})

    monkeypatch.setattr(link, "NodeProcess", Node)
    for patience in "POLL_WAIT", "FRESH", "IDLE":
        monkeypatch.setattr(link, patience, 60)
    return polls


def seated(count):
    shared = link.NodeLink(Path())
    seats = [shared.join(Login("127.0.0.1", 1, f"Bot{number}", "offline")) for number in range(count)]
    return shared, seats


def test_bodies_with_several_reports_waiting_set_off_no_poll_of_their_own(polls):
    shared, (eager, *others) = seated(5)
    for seat in *others, eager:
        shared.collect(seat)
    for _ in range(6):
        shared.collect(eager)
    so_far = len(polls)

    assert all(len(shared.collect(seat)) >= 6 for seat in others)
    assert len(polls) == so_far


def test_a_body_that_is_not_ticked_is_left_out_until_it_asks(polls):
    shared, (busy, idle) = seated(2)

    shared.collect(busy)
    shared.collect(idle)

    assert polls == [[busy], [busy, idle]]
