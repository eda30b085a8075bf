import os
import signal
import tempfile

import pytest
from hypothesis import HealthCheck, settings

pytest_plugins = ["pytester", "tests.server.fixtures"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

_data = tempfile.TemporaryDirectory(prefix="sapwood-data-")  # Tests leave the user's data folder alone.
os.environ["XDG_DATA_HOME"] = _data.name

# Tests press Ctrl-C in child processes, which would inherit a background job's deafness to it.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Deal the tests that may take longest to the heads of the workers' queues, so that none starts last."""
    workers = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", 1))
    if workers > 1 and all(item.get_closest_marker("slow") for item in items):
        items.sort(key=_allowance, reverse=True)
        items[:] = [item for worker in range(workers) for item in items[worker::workers]]


def _allowance(item):
    marker = item.get_closest_marker("timeout")
    return marker.args[0] if marker else 0
