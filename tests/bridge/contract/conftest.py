import pytest

from tests.bridge.contract.stages import MARKS, NamedStage, NamedWorld, ServerStage, SimulatedStage
from tests.server.world import ServerWorld


def pytest_generate_tests(metafunc):
    if "stage" in metafunc.fixturenames:
        bodies = ["named"] if metafunc.config.getoption("server") else ["simulator", "mineflayer"]
        metafunc.parametrize("stage", bodies, indirect=True)


@pytest.fixture(scope="package")
def server_stage(request):
    address, operator, version = map(request.config.getoption, ("server", "operator", "minecraft"))
    chat_formats = request.config.getoption("chat_format")
    world = NamedWorld(address, operator, chat_formats) if address else ServerWorld(version)
    with world:
        yield (NamedStage if address else ServerStage)(world, [world.join(name) for name in MARKS])


@pytest.fixture
def stage(request):
    if request.param == "simulator":
        return SimulatedStage()
    stage = request.getfixturevalue("server_stage")
    stage.reset()
    return stage


@pytest.fixture
def bot(stage):
    return stage.bot


@pytest.fixture
def alex(stage):
    return stage.alex
