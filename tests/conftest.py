import os
import signal
import tempfile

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
