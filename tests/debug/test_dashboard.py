import http.client
import json
import socket
from urllib.parse import urlsplit

import pytest

from sapwood import Agent, SapwoodError
from sapwood.debug import Dashboard
from sapwood.sim import World


class Visitor:
    def __init__(self, dashboard):
        self.address = urlsplit(dashboard.url)

    def ask(self, path, body=None, token=True, **headers):
        connection = http.client.HTTPConnection(self.address.netloc, timeout=30)
        query = self.address.query if token is True else token or ""
        connection.request("POST" if body else "GET", f"{path}?{query}", body, headers)
        with connection.getresponse() as response:
            return response.status, response.read()


@pytest.fixture
def scene():
    world = World.flat()
    with Agent(world.join("Bot"), owners=["Alex"]) as agent:
        yield world, agent, Visitor(Dashboard(agent))


@pytest.mark.parametrize("path", ["/", "/page/main.js", "/api/frame", "/api/timeline", "/api/why/1"])
def test_nothing_is_served_without_the_token_or_to_another_site(scene, path):
    world, agent, visitor = scene
    world.run(agent, ticks=1)
    assert visitor.ask(path)[0] == 200
    assert visitor.ask(path, token=None)[0] == 403
    assert visitor.ask(path, token="token=wr%C3%B6ng")[0] == 403
    assert visitor.ask(path, Origin="http://elsewhere.example")[0] == 403
    assert visitor.ask(path, Host="elsewhere.example")[0] == 403


def test_an_order_becomes_a_task_and_a_refused_one_does_not(scene):
    world, agent, visitor = scene
    order = json.dumps({"do": "order", "text": "goto 3 64 0"})
    assert visitor.ask("/api/control", order, Origin="http://127.0.0.1:1")[0] == 403
    assert visitor.ask("/api/control", order)[0] == 204
    world.run(agent, ticks=1)
    assert [task.requester for task in agent.tasks] == ["Alex"]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("{", 400),
        ('{"do": "dance"}', 400),
        ('{"do": "step"}', 400),
        ('{"do": "force", "result": "MAYBE"}', 400),
        ('{"do": "break", "breakpoint": {"on": "a whim"}}', 400),
        ("x" * 5000, 413),
    ],
)
def test_a_bad_request_is_refused(scene, body, status):
    assert scene[2].ask("/api/control", body)[0] == status


@pytest.mark.parametrize("query", ["member=1", "member=-1", "filter=gossip", "since=soon"])
def test_a_bad_question_is_refused(scene, query):
    visitor = scene[2]
    assert visitor.ask("/api/frame", token=f"{visitor.address.query}&{query}")[0] == 400


@pytest.mark.parametrize("subject", [[], "run.rec", None])
def test_what_is_neither_an_agent_nor_a_recording_is_refused(subject):
    with pytest.raises(SapwoodError, match="an agent or a Recording"):
        Dashboard(subject)


def test_nothing_watches_the_tree_until_a_page_asks(scene):
    world, agent, visitor = scene
    world.run(agent, ticks=3)
    assert not agent.executor.visitors
    visitor.ask("/api/frame")
    world.run(agent, ticks=1)
    assert agent.executor.visitors


def test_a_visitor_who_never_finishes_asking_holds_nothing_up(scene):
    world, agent, visitor = scene
    with socket.create_connection((visitor.address.hostname, visitor.address.port)) as stalled:
        stalled.send(b"GET /api/frame")
        world.run(agent, seconds=5)
        assert json.loads(visitor.ask("/api/frame")[1])["name"] == "Bot"


def test_a_port_in_use_is_named(scene):
    _, agent, visitor = scene
    with pytest.raises(SapwoodError, match=f"port {visitor.address.port}"):
        Dashboard(agent, visitor.address.port)
