"""The one control of time, which all the agents on a page share."""

from sapwood.debug.dashboard.frames import Hit
from sapwood.debug.dashboard.sources import Control
from sapwood.errors import SapwoodError
from sapwood.pace import Pace


class PageClock:
    """With a `pace` it stops the world. With none, as on a server, it can only hold the picture still."""

    def __init__(self, pace: Pace | None) -> None:
        self.pace = pace
        self.hit: Hit | None = None
        self._frozen = False

    @property
    def stopped(self) -> bool:
        return self.pace.paused if self.pace else self._frozen

    def stop(self, hit: Hit | None = None) -> None:
        self.hit = (self.hit if self.stopped else None) or hit
        if self.pace:
            self.pace.pause()
        else:
            self._frozen = True

    def play(self) -> None:
        self.hit, self._frozen = None, False
        if self.pace:
            self.pace.resume()

    def control(self, control: Control) -> None:
        if control.do == "stop":
            self.stop()
        elif control.do == "play":
            self.play()
        elif self.pace is None:
            raise SapwoodError("Only a simulator's time can be changed.")
        elif control.do == "step":
            self.hit = None
            self.pace.step()
        else:
            self.pace.speed = control.speed
