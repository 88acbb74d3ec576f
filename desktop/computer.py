"""The running server, as the buttons of the page “This computer” see it."""

import math
import threading
import time
from dataclasses import dataclass, field

from core.secrets import new_secret
from desktop.copies import Copier
from desktop.instance import Ending
from desktop.phones import Phones

_LAST_PAGE = 3  # seconds in which the browser fetches the styles and scripts of the page that says goodbye


@dataclass
class Computer:
    phones: Phones
    copier: Copier = field(default_factory=Copier)
    run: str = field(default_factory=new_secret)  # differs after each start
    ending: Ending | None = None
    ends_at: float = math.inf
    restoring: threading.Lock = field(default_factory=threading.Lock)

    def end(self, ending: Ending) -> None:
        self.ending, self.ends_at = ending, time.monotonic() + _LAST_PAGE

    @property
    def has_ended(self) -> bool:
        return time.monotonic() > self.ends_at


# `serve` sets it. It stays None on a host's server, which has none of these buttons.
current: Computer | None = None
