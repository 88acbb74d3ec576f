"""What a double-click on the icon does."""

import signal
import sys
import time
import webbrowser
from typing import TYPE_CHECKING

from core.data_folder import data_folder
from desktop.instance import Instance
from stammtisch.commands.console import gettext as _
from stammtisch.launcher import Launcher, State

if TYPE_CHECKING:
    from stammtisch.window import Window

_PAUSE = 0.1  # seconds


def desktop(port: int | None, stop: bool) -> None:
    try:
        instance = Instance(data_folder())
        if stop:
            _stop(instance)
        elif not _open_running(instance):
            _launch(instance, port)
    except OSError as error:
        _fail(_window(), _("Stammtisch could not start."), str(error))


def _stop(instance: Instance) -> None:
    while instance.server.is_taken or instance.window.is_taken:
        instance.stop_request.touch()
        time.sleep(_PAUSE)


def _open_running(instance: Instance) -> bool:
    """Waits for one that is starting or stopping. If none runs, this process becomes the window."""
    while not (url := instance.url()):
        if not instance.server.is_taken and instance.window.take(patience=0):
            return False
        time.sleep(_PAUSE)
    print(_("Stammtisch is already running: %(url)s") % {"url": url})
    webbrowser.open(url)
    return True


def _launch(instance: Instance, port: int | None) -> None:
    launcher = Launcher(instance, port)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_details: launcher.stop())
    if window := _window():
        window.follow(launcher)
    while launcher.poll() not in (State.STOPPED, State.FAILED):
        time.sleep(_PAUSE)
    instance.window.release()  # The next double-click must not wait until a failure has been read.
    if launcher.state is State.FAILED:
        heading = _("Stammtisch has stopped.") if launcher.url else _("Stammtisch could not start.")
        _fail(window, heading, launcher.failure())


def _window() -> "Window | None":
    """Without a screen, or in a Python without Tk, the terminal does the window's job."""
    try:
        from stammtisch.window import Window

        return Window()
    except (ImportError, OSError):
        return None


def _fail(window: "Window | None", heading: str, cause: str) -> None:
    print(heading, cause, sep="\n", file=sys.stderr)
    if window:
        window.tell_failure(heading, cause)
    sys.exit(1)
