import pytest

from tests.bridge.contract.stages import ServerStage


@pytest.fixture
def stage(server):
    return ServerStage(
        server, [server.join("Bot", inventory={"bread": 3}), server.join("Alex", at=(0, 64, -6))]
    )


@pytest.fixture
def bot(stage):
    return stage.bot
