"""Tells the probe where each test of unittest, and so of Django, begins and ends."""
import sys
import unittest.suite

import aftershock_probe as probe

running = None


def tally(result):
    """How many tests have failed, and how many were skipped. Django's workers keep events in place of lists."""
    if hasattr(result, "events"):
        kinds = [event[0] for event in result.events]
        return sum(kind in ("addFailure", "addError", "addSubTest") for kind in kinds), kinds.count("addSkip")
    failures, errors, skipped = (getattr(result, name, ()) for name in ("failures", "errors", "skipped"))
    return len(failures) + len(errors), len(skipped)


def finish(result):
    global running
    test, _, before = running
    running = None
    failed, skipped = (now > then for now, then in zip(tally(result), before))
    file = getattr(sys.modules.get(type(test).__module__), "__file__", None) or ""
    name = "%s::%s" % (type(test).__name__, getattr(test, "_testMethodName", ""))
    probe.finish(file, name, "failed" if failed else "skipped" if skipped else "passed")


def forget_templates():
    """Django reads a template once a process, which would credit only the first test that renders it."""
    engines = getattr(sys.modules.get("django.template"), "engines", None)
    for backend in getattr(engines, "_engines", {}).values():
        for loader in getattr(getattr(backend, "engine", None), "template_loaders", ()):
            loader.reset()


def install():
    tear_down = unittest.suite.TestSuite._tearDownPreviousClass
    if tear_down.__module__ == __name__:
        return

    # A suite calls this before each test and its class's set-up, and with None after the last.
    def between_tests(suite, test, result):
        global running
        tear_down(suite, test, result)
        previous = running and running[0]
        if running and running[1] is result:
            finish(result)
        # A suite that a test runs is that test's own work.
        if test is not None and probe.current is probe.loose:
            if type(previous).__module__ != type(test).__module__:
                forget_templates()
            running = test, result, tally(result)
            probe.begin()

    unittest.suite.TestSuite._tearDownPreviousClass = between_tests
