"""Python imports this at start-up. It starts the probe, and then the sitecustomize that it hides, if there is one."""
import os
import sys

if sys.version_info >= (3, 8) and os.path.isdir(os.environ.get("AFTERSHOCK_TRACES", "")):
    import aftershock_probe

    aftershock_probe.start()


def _run_hidden():
    from importlib.machinery import PathFinder
    from importlib.util import module_from_spec

    here = os.path.dirname(os.path.abspath(__file__))
    spec = PathFinder.find_spec("sitecustomize", [path for path in sys.path if os.path.abspath(path) != here])
    if spec and spec.loader:
        sys.modules["sitecustomize"] = module = module_from_spec(spec)
        spec.loader.exec_module(module)


if sys.version_info >= (3, 5):
    _run_hidden()
