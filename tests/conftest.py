from importlib import import_module

import jax
import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def x64():
    """For tests that call the engines' parts directly. The public functions set this themselves."""
    with jax.enable_x64(True):
        yield


@pytest.fixture
def compilations():
    """A list that grows by one whenever XLA compiles something."""
    import_module("blackjax")  # which compiles as it loads
    seen = []

    def listen(event, duration, **details):
        if event.endswith("backend_compile_duration"):
            seen.append(details)

    jax.monitoring.register_event_duration_secs_listener(listen)
    jax.jit(lambda x: x)(0.0)
    assert seen, "the listener hears nothing, so an empty list would prove nothing"
    seen.clear()
    yield seen
    jax.monitoring.unregister_event_duration_listener(listen)
