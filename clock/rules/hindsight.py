"""A finished night beside its plan, and what to change next time."""

from dataclasses import dataclass

from clock.rules.forecast import Forecast
from clubs.rules.wording import duration
from clubs.rules.wording import gettext as _

NEAR_ENOUGH = 15  # Minutes.
WORTH_SAYING = 10


@dataclass(frozen=True)
class Hindsight:
    planned: int  # Minutes, by the planner's rule, for the players who came.
    forecast: Forecast  # As it stood at the first hand.
    minutes: int
    stopped: int  # Minutes that passed but not on the clock.
    bought: int  # Minutes that chips beyond a stack each added to the plan.
    stacks: int  # The chips in play at the end, in starting stacks.
    level: int
    big_blind: int

    @property
    def advice(self) -> list[str]:
        overrun = self.minutes - self.planned
        gap = duration(5 * round(abs(overrun) / 5))
        if abs(overrun) <= NEAR_ENOUGH:
            return [_("It ran to plan, so keep this structure.")]
        if overrun < 0:
            message = _("It ended %s early. Next time raise the hours by that, or start deeper.")
            return [message % gap]
        said = [_("It ran %s long. Next time lower the hours by that.") % gap]
        if self.bought >= WORTH_SAYING:
            message = _("Extra chips added about %(time)s. Or plan for %(stacks)d entries.")
            said.append(message % {"time": duration(self.bought), "stacks": self.stacks})
        if self.stopped >= WORTH_SAYING:
            message = _("The clock stood still for %s. Or plan that time as a break.")
            said.append(message % duration(self.stopped))
        return said
