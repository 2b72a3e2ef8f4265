"""Tells the probe where each of pytest's tests begins and ends."""
import os

import pytest

import aftershock_probe as probe

others = ",".join(name for name in os.environ.pop("PYTEST_PLUGINS", "").split(",") if name != probe.PLUGIN)
if others:
    os.environ["PYTEST_PLUGINS"] = others

collected = []
started = set()
outcomes = []
teardowns = {}
depth = 0


def place_of(item):
    return str(getattr(item, "path", None) or item.fspath), item.nodeid.partition("::")[2] or None


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_runtest_protocol(item):
    global depth
    # A test may run pytest itself, and all of that is its own work.
    depth += 1
    if depth == 1:
        outcomes.clear()
        probe.begin()
    yield
    depth -= 1
    if depth == 0:
        ended = "teardown" in outcomes
        outcome = "failed" if "failed" in outcomes or not ended else "skipped" if "skipped" in outcomes else "passed"
        probe.finish(*place_of(item), outcome)


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item, call):
    report = (yield).get_result()
    if depth != 1:
        return
    # A test that is expected to fail has run as far as it ever does.
    outcomes.extend([call.when, "passed" if hasattr(report, "wasxfail") and call.when == "call" else report.outcome])
    request = getattr(item, "_request", None)
    probe.current.uses.update(getattr(request or item, "fixturenames", ()))


def pytest_deselected(items):
    for item in items if depth == 0 else ():
        file, name = place_of(item)
        probe.emit("test", file=file, name=name, outcome="skipped")


def pytest_collection_modifyitems(items):
    global collected
    if depth == 0:
        collected = list(items)


def pytest_runtest_logstart(nodeid):
    started.add(nodeid)


def pytest_sessionfinish(session):
    """After `-x` or an interrupt, some tests never started. With xdist, another worker may have run them."""
    config = session.config
    if depth == 0 and not hasattr(config, "workerinput"):
        pytest_deselected([item for item in collected if item.nodeid not in started])
    # These leave tests out before they are collected, perhaps only some parameters of one.
    if depth == 0 and (config.getoption("lf", False) or any("::" in str(arg) for arg in config.args)):
        for file in {place_of(item)[0] for item in collected}:
            probe.emit("test", file=file, outcome="skipped")


@pytest.hookimpl(hookwrapper=True)
def pytest_fixture_setup(fixturedef):
    if fixturedef.scope == "function":
        yield
        return
    work = probe.share(fixturedef.argname)
    yield
    probe.unshare(work)
    # Finalizers run last to first, so this one runs before the fixture's own.
    fixturedef.addfinalizer(lambda: teardowns.__setitem__(fixturedef, probe.share(fixturedef.argname)))


def pytest_fixture_post_finalizer(fixturedef):
    probe.unshare(teardowns.pop(fixturedef, None))
