"""The client and the stand-in bus, against conversations recorded with real AIRI servers."""

import json
import threading
from contextlib import ExitStack
from pathlib import Path

import pytest
from websockets.sync.client import connect
from websockets.sync.server import serve

from sapwood.spark import Command, ContextUpdate, Emit, LocalBus, frames
from sapwood.spark.bus import Bus
from sapwood.spark.events import EVENTS
from tests.spark.stage import BOT, eventually

SAMPLES = Path(__file__).parents[3] / "shared" / "samples" / "airi"
pytestmark = [
    pytest.mark.skipif(not SAMPLES.is_dir(), reason="the recordings are not beside the repository"),
    pytest.mark.parametrize("version", ["0.10.2", "0.11.3"]),
]


def recording(version):
    lines = (SAMPLES / f"server-{version}.jsonl").read_text(encoding="utf-8").splitlines()
    return [(line["from"], line["frame"]) for line in map(json.loads, lines)]


def test_the_client_reads_every_frame_of_a_real_server(version, caplog):
    caplog.set_level("INFO", "sapwood")
    heard = []

    def play_back(socket):
        for text in [text for side, text in recording(version) if side == "server"][
            1:
        ]:  # past the wrong token
            socket.send(text)
        list(socket)

    with serve(play_back, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"127.0.0.1:{server.socket.getsockname()[1]}"
        bus = Bus(url, BOT, "labtoken", lambda *what: heard.append(what), lambda: None)
        bus.start()
        eventually(lambda: len(heard) == 4 and bus.ready and not bus.peers)
        bus.close()
    assert [type(event) for event, _ in heard] == [Emit, Command, ContextUpdate, Command]
    assert {sender for _, sender in heard} == {"proj-airi:stage-tamagotchi"}
    assert heard[1][0].guidance.options[0].fallback == ["pillar up"] and heard[3][0].intent == "pause"
    assert not caplog.records


def test_the_client_writes_events_as_the_recorded_client_did(version):
    for side, text in recording(version):
        if side == "client" and (frame := frames.read(text)).type in EVENTS:
            written = frames.read(frames.write_event(frame.event(), BOT))
            assert (written.data, written.raw["metadata"]["source"]) == (
                frame.data,
                frame.raw["metadata"]["source"],
            )


def essence(text):
    """A server's frame, without what differs from run to run."""
    event = json.loads(text)["json"]
    data = {key: value for key, value in event["data"].items() if value is not None}
    if event["type"] == frames.HEARTBEAT:
        data = {"kind": data["kind"], "fields": sorted(data)}
    return (
        event["type"],
        data,
        event["metadata"]["event"].get("parentId"),
        event["metadata"]["source"]["plugin"],
    )


def test_the_stand_in_answers_frame_for_frame_as_the_real_server_did(version):
    conversation = recording(version)
    with (
        LocalBus(token="labtoken", version=version) as bus,
        connect(bus.url, proxy=None) as bot,
        ExitStack() as peer,
    ):
        stage = None
        for index, (side, text) in enumerate(conversation):
            if side == "client":
                bot.send(text)
                continue
            # The stage's own frames are not recorded, so they are inferred from what the server relayed.
            frame = frames.read(text)
            if stage is None and len(frame.peers()) == 2:
                stage = peer.enter_context(connect(bus.url, proxy=None))
                announced = frames.read(conversation[index + 1][1])
                metadata = {"event": {"id": announced.raw["metadata"]["event"]["parentId"]}}
                stage.send(frames.write(frames.AUTHENTICATE, {"token": "labtoken"}, "stage"))
                stage.send(
                    json.dumps({"type": announced.type[:-1], "data": announced.data, "metadata": metadata})
                )
            elif frame.type in EVENTS:
                stage.send(text)
            elif frame.type.endswith("de-announced"):
                told = (frames.read(each).type for each in iter(lambda stage=stage: stage.recv(30), None))
                assert "spark:notify" in told and "spark:emit" in told
                peer.close()
            assert essence(bot.recv(30)) == essence(text)
