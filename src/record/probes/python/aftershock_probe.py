"""Notes which of the repository's functions run, and which of its files are read. ../../trace.ts has the format."""
import atexit
import functools
import json
import os
import sys
import threading
import time

import aftershock_children as children

# Bound now, because tests patch these.
_write, _dumps, _abspath = os.write, json.dumps, os.path.abspath

TRACES = os.environ.get("AFTERSHOCK_TRACES", "")
ROOT = os.path.join(os.environ.get("AFTERSHOCK_ROOT", ""), "")
MONITORING = getattr(sys, "monitoring", None)
PLUGIN = "aftershock_pytest"
SUBPROCESS = os.path.join(os.path.dirname(threading.__file__), "subprocess.py")
TOOL = 4  # Python leaves the ids 3 and 4 unassigned.


class Work:
    def __init__(self):
        self.ran, self.read, self.uses = set(), set(), set()

    def fields(self):
        ran = {}
        for file, line in list(self.ran):
            ran.setdefault(file, []).append(line)
        return {"ran": ran, "read": list(self.read), "uses": list(self.uses)}


out = None
loose = Work()
current = loose
# The shared work that is under way. It is credited with what runs, beside `current`.
sharing = []
shared = {}
importing = False
loads = {}
own_files = {}
hooks = None


def now(clock=time.perf_counter, origin=time.time() - time.perf_counter()):
    """Tests move the wall clock, and freezegun also replaces any clock that it finds among a module's names."""
    return (origin + clock()) * 1000


def emit(kind, **fields):
    if out is not None:
        _write(out, (_dumps({"is": kind, **fields}) + "\n").encode())


def own_file(name):
    if name.endswith(os.path.join("unittest", "suite.py")):
        # The first sight of it is its import, when there is nothing to hook yet.
        if not hasattr(sys.modules.get("unittest"), "main"):
            return None
        __import__("aftershock_unittest").install()
    if name == SUBPROCESS:
        if not children.follow(getattr(sys.modules.get("subprocess"), "Popen", None)):
            return None
    if name.endswith(os.path.join("_pytest", "main.py")):
        # Named only now, since a child process may inherit the environment without the path to the plug-in.
        os.environ["PYTEST_PLUGINS"] = ",".join(filter(None, [PLUGIN, os.environ.get("PYTEST_PLUGINS")]))
    path = "" if name.startswith("<") else os.path.realpath(name)
    own_files[name] = path if path.startswith(ROOT) and "site-packages" not in path else None
    return own_files[name]


def module_around(frame):
    """The repository's module whose import is under way. A script that is run is no import."""
    while frame:
        if frame.f_code.co_name == "<module>" and frame.f_globals.get("__name__") != "__main__":
            file = own_files.get(frame.f_code.co_filename)
            if file:
                return file
        frame = frame.f_back


def note(field, value, frame):
    """Loose work and imports are written at once, since a child process may be killed before it ends."""
    global importing
    module = module_around(frame) if importing else None
    importing = module is not None
    for work in sharing:
        getattr(work, field).add(value)
    if current is not loose:
        getattr(current, field).add(value)
    if module or (current is loose and not sharing):
        seen = getattr(loads.setdefault(module, Work()) if module else loose, field)
        if value not in seen:
            seen.add(value)
            fields = {"ran": {value[0]: [value[1]]}} if field == "ran" else {"read": [value]}
            emit("load", file=module, **fields) if module else emit("loose", **fields)


def hit(code, file, frame):
    global importing
    if code.co_name == "<module>":
        importing = True
        rearm()
        note("ran", (file, 0), frame)
    elif importing or sharing or (file, code.co_firstlineno) not in current.ran:
        note("ran", (file, code.co_firstlineno), frame)


def on_call(frame, event, _arg):
    if event == "call":
        code = frame.f_code
        try:
            file = own_files[code.co_filename]
        except KeyError:
            file = own_file(code.co_filename)
        if file:
            hit(code, file, frame)


def on_start(code, _offset):
    name = code.co_filename
    file = own_files[name] if name in own_files else own_file(name)
    if file:
        hit(code, file, sys._getframe(1))
    # One sight of a function is enough until the next test, but not while modules take turns.
    return None if (file and importing) or name not in own_files else MONITORING.DISABLE


def on_audit(event, args):
    if event == "sys.settrace" and sys.gettrace() is on_call and sys.getprofile() is None:
        # coverage.py or a debugger is about to take the hook, and the imports that follow must not be lost.
        hook_into("setprofile")
    elif event == "open" and isinstance(args[0], (str, os.PathLike)) and not args[2] & os.O_WRONLY:
        try:
            path = _abspath(args[0])
        except OSError:  # The current folder is gone.
            return
        if isinstance(path, str) and path.startswith(ROOT) and not path.endswith((".py", ".pyc")):
            note("read", path, sys._getframe(1))


def rearm():
    if hooks == "monitoring":
        MONITORING.restart_events()


def is_watching():
    return hooks == "monitoring" or on_call in (sys.gettrace(), sys.getprofile())


def hook_into(kind):
    getattr(threading, kind)(on_call)
    getattr(sys, kind)(on_call)


def watch():
    """Before Python 3.12 there is one hook for tracing, which is quicker, and one for profiling. coverage.py takes the first."""
    if not is_watching():
        hook_into("settrace" if sys.gettrace() is None else "setprofile")


def begin():
    global current
    current = Work()
    current.began = now()
    watch()
    rearm()


def finish(file, name, outcome):
    global current
    work, current = current, loose
    for id in list(shared):
        emit("shared", id=id, **shared.pop(id).fields())
    times = {"from": work.began, "to": now()}
    emit("test", file=file, name=name, outcome=outcome, blind=not is_watching(), **times, **work.fields())
    rearm()


def share(id):
    work = shared.setdefault(id, Work())
    sharing.append(work)
    rearm()
    return work


def unshare(work):
    if work in sharing:
        sharing.remove(work)


def follow_caches():
    """A test that gets a value from `functools.cache` depends on the code that once computed it."""
    make_cached = functools._lru_cache_wrapper

    def make_followed(function, *options):
        code = getattr(function, "__code__", None)
        if not code or not own_files.get(code.co_filename):
            return make_cached(function, *options)
        id = "cache %s:%d" % (code.co_filename, code.co_firstlineno)

        def compute(*args, **kwargs):
            work = share(id)
            try:
                return function(*args, **kwargs)
            finally:
                unshare(work)
                if current is loose:
                    for place in list(work.ran):
                        note("ran", place, sys._getframe())

        cached = make_cached(compute, *options)

        def followed(*args, **kwargs):
            for work in [current, *sharing]:
                work.uses.add(id)
            return cached(*args, **kwargs)

        followed.cache_info, followed.cache_clear = cached.cache_info, cached.cache_clear
        return followed

    functools._lru_cache_wrapper = make_followed


def open_trace():
    global out, current, loose
    current = loose = Work()
    sharing.clear()
    loads.clear()
    id = "%d-%s" % (os.getpid(), os.urandom(4).hex())
    try:
        out = os.open(os.path.join(TRACES, id), os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    except OSError:  # The recording has ended, or this process may not write there.
        out = None
    emit("start", at=now(), parent=os.environ.get("AFTERSHOCK_PARENT"))
    os.environ["AFTERSHOCK_PARENT"] = id
    children.settings.update(AFTERSHOCK_ROOT=ROOT, AFTERSHOCK_TRACES=TRACES, AFTERSHOCK_PARENT=id)
    rearm()


def start():
    global hooks
    if MONITORING and MONITORING.get_tool(TOOL) is None:
        hooks = "monitoring"
        MONITORING.use_tool_id(TOOL, "aftershock")
        for event in (MONITORING.events.PY_START, MONITORING.events.PY_RESUME):
            MONITORING.register_callback(TOOL, event, on_start)
        MONITORING.set_events(TOOL, MONITORING.events.PY_START | MONITORING.events.PY_RESUME)
    open_trace()
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=open_trace)
    atexit.register(lambda: emit("end", at=now()))
    sys.addaudithook(on_audit)
    follow_caches()
    watch()
