"""Keeps the probes in a child process that is given an environment of its own."""
import json
import os

HERE = os.path.dirname(os.path.abspath(__file__))
NODE_PROBE = "--require " + json.dumps(os.path.join(os.path.dirname(HERE), "node", "probe.cjs"), ensure_ascii=False)
# Where the probes write, and whose child they are.
settings = {}


def with_probes(given):
    env = {**settings, **{os.fsdecode(name): value for name, value in given.items()}}
    for name, ours, separator in (("PYTHONPATH", HERE, os.pathsep), ("NODE_OPTIONS", NODE_PROBE, " ")):
        theirs = os.fsdecode(env.get(name, ""))
        if ours not in theirs:
            env[name] = separator.join(filter(None, [ours, theirs]))
    return env


def follow(popen):
    """Tells whether that was the real `subprocess.Popen`, which may not be defined yet, or be a test's fake."""
    execute = getattr(popen, "__dict__", {}).get("_execute_child")

    def followed(self, args, executable, preexec_fn, close_fds, pass_fds, cwd, env, *rest):
        env = with_probes(os.environ if env is None else env)
        return execute(self, args, executable, preexec_fn, close_fds, pass_fds, cwd, env, *rest)

    if execute and execute.__module__ != __name__:
        popen._execute_child = followed
    return execute is not None
