"""A pytest plug-in. It writes the tests that failed and, with TRACE set, the functions that each test file ran."""

import json
import os
import sys
import threading

import pytest

failed = set()
ran = {}
seen = set()


def pytest_runtest_logreport(report):
    if report.failed:
        failed.add(report.nodeid)


pytest_collectreport = pytest_runtest_logreport


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_protocol(item):
    # A pool's thread outlives the test that started it, and must count for the test now running.
    global seen
    seen = ran.setdefault(item.nodeid.split("::")[0], set())
    record = (lambda frame, event, arg: seen.add(frame.f_code)) if os.environ.get("TRACE") else None
    threading.settrace(record)
    sys.settrace(record)
    yield
    sys.settrace(None)


def pytest_sessionfinish():
    def name(code):
        return f"{os.path.relpath(code.co_filename)}#{code.co_qualname.replace('<locals>.', '')}"

    with open(os.environ["OUTCOMES"], "w") as file:
        json.dump({"failed": sorted(failed), "ran": {test: sorted(set(map(name, ran[test]))) for test in ran}}, file)
