"""Gets the expert bots ready. They take memory, so a server that only keeps score never loads them."""

import atexit
import os
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock

import engine.bots
from engine.bots.levels import WARM_UPS, warm_up

# In processes of their own, because compiling holds the interpreter for a quarter of a minute.
# Ctrl+C reaches them too, and must end them without a traceback.
_COMPILE = (
    "import signal; signal.signal(signal.SIGINT, signal.SIG_DFL); "
    "import os, engine.bots.levels as bots; hasattr(os, 'nice') and os.nice(10); bots.WARM_UPS[%d]()"
)

_compiling = threading.Event()
_loading = threading.Lock()


def compile_in_background() -> None:
    def work() -> None:
        try:
            with suppress(subprocess.CalledProcessError):  # it was stopped, or has said why it failed
                compile_once()
        finally:
            _compiling.clear()

    if not _marker_file().exists():
        _compiling.set()
        threading.Thread(target=work, name="compile", daemon=True).start()


def are_compiling() -> bool:
    return _compiling.is_set()


def load() -> None:
    """Returns once the experts can move. Any thread may call it."""
    with _loading:
        _load()


@cache
def _load() -> None:
    compile_once()
    warm_up()


def compile_once(processes: int = 1) -> None:
    """Two processes at a time are sooner done, and need twice the memory."""
    marker = _marker_file()
    marker.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(marker.with_name("compiling.lock")):
        if not marker.exists():
            steps = range(len(WARM_UPS))
            for first in steps[::processes]:
                for compiler in [_start_compiler(number) for number in steps[first : first + processes]]:
                    if compiler.wait():
                        raise subprocess.CalledProcessError(compiler.returncode, compiler.args)
            marker.touch()


def _start_compiler(number: int) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-P", "-c", _COMPILE % number]
    low_priority = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)  # Windows has no `nice`
    compiler = subprocess.Popen(command, stdin=subprocess.DEVNULL, creationflags=low_priority)
    # Left running, it would keep an installer from replacing Python's files.
    atexit.register(compiler.terminate)
    return compiler


def _marker_file() -> Path:
    """The file exists once the bots are compiled. Its name is a hash of all that makes numba recompile."""
    sources = sorted(Path(engine.bots.__file__).parent.rglob("*.py"))
    state = (sys.version, version("numba"), [(str(path), path.stat().st_mtime_ns) for path in sources])
    return Path(os.environ["NUMBA_CACHE_DIR"], blake2b(repr(state).encode(), digest_size=8).hexdigest())
