import signal

from hypothesis import HealthCheck, settings

pytest_plugins = ["pytester", "tests.server.fixtures"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# Tests press Ctrl-C in child processes, which would inherit a background job's deafness to it.
signal.signal(signal.SIGINT, signal.default_int_handler)
