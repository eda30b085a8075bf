import subprocess
import sys

import pytest


def test_the_world_is_flat_unless_marked(world):
    assert (world.block((500, 63, 500)), world.spawning) == ("grass_block", False)


@pytest.mark.world(seed=7, difficulty="peaceful")
def test_a_marked_world_is_generated(world):
    assert (world.id, world.difficulty) == ("simulator/7", "peaceful")


def test_a_failure_shows_the_events_the_tree_and_a_map(pytester, pytestconfig):
    pytester.makepyfile(
        """
        from sapwood import Agent
        from sapwood.sim import World
        from tests.debug.rover import rover

        def test_with_the_fixture(world, scene):
            pen = scene("XXX\\nX@X  T\\nXXX")
            assert world.run(Agent(world.join("Bot", at=pen["@"]), tree=rover), ticks=5)

        def test_with_a_world_of_its_own():
            world = World.flat()
            world.join("Alex", inventory={"bread": 2})
            assert False

        def test_with_no_world():
            assert False
        """
    )
    result = pytester.runpytest_subprocess("-o", f"pythonpath={pytestconfig.rootpath}")
    result.assert_outcomes(failed=3)
    result.stdout.fnmatch_lines(
        [
            "*Sapwood world*",
            "*action*dig bedrock at 2 64 *",
            "* rover (Priority)*",
            "*..X@X..O..*",
            "*X bedrock*",
            "Carrying 2 bread",
        ]
    )
    assert result.stdout.str().count("Sapwood world") == 2


def test_loading_the_plugin_loads_no_game():
    script = (
        "import sys, sapwood.testing.plugin; sys.exit('numpy' in sys.modules or 'py_trees' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
