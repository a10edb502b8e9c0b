"""How a model runs: each `sample` gets its value from the data or from a chooser, and is scored.

A model never says where its values come from. That is left to the `Chooser`, so one function can
be simulated, enumerated, replayed with one choice changed, or traced by JAX for its gradient.
"""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from typing import Any

import numpy as np
from jax.extend.core import get_opaque_trace_state

from mcmcbook.distributions.supports import Integers
from mcmcbook.errors import Unreached
from mcmcbook.language import faults, guards
from mcmcbook.language.trace import Chooser, Scored, Site, Trace
from mcmcbook.numerics.arrays import Array, broadcast, traced
from mcmcbook.numerics.randomness import Shape

# This is how `sample`, deep inside the reader's function, finds the run that it belongs to.
_RUN: ContextVar["Run | None"] = ContextVar("run", default=None)


def run(
    model: Callable[[], object],
    choose: Chooser,
    observed: Mapping[str, Array] = {},
    *,
    stop_early: bool = True,
) -> Trace:
    """Run `model` once, with `choose` deciding every unobserved site.

    Raises:
        Impossible: If the run has zero weight. With `stop_early=False` it goes on while it can.
        ModelError: If the model is at fault.
    """
    this = Run(model, choose, observed, stop_early)
    try:
        with np.errstate(all="ignore"):
            this.execute()
    except faults.FAULTS as fault:
        raise faults.classify(fault, this) from fault.__cause__
    for name in sorted(observed.keys() - this.trace.observations.keys()):
        raise Unreached(name, list(this.trace.scores))
    return this.trace


class Run:
    """A run in progress, and the trace that it has left so far."""

    def __init__(
        self,
        model: Callable[[], object],
        choose: Chooser,
        observed: Mapping[str, Array],
        stop_early: bool,
    ) -> None:
        self.model, self.choose, self.observed = model, choose, observed
        self.stop_early, self.jax_state = stop_early, get_opaque_trace_state()
        self.trace = Trace()
        self.current: str | None = None  # the site to blame for an error

    def execute(self) -> None:
        token = _RUN.set(self)
        try:
            self.model()
        finally:
            _RUN.reset(token)

    def sample(self, name: str, candidate: Any, shape: int | Shape) -> Array:
        distribution = guards.distribution_for(candidate, shape)
        sites = self.trace.observations if name in self.observed else self.trace.choices
        if name in self.observed:
            sites[name] = Site(distribution, self.observed[name])
            distribution.validate()
            value = guards.observation(self.observed[name], distribution)
            # In compiled code with a discrete choice, a scale of 0 scores -inf and is no fault.
            score = faults.unless_vanishing(distribution.score(value), self.trace, name)
        else:
            distribution.validate()
            value = self.choose(name, distribution)
            value, score, position = (
                value if isinstance(value, Scored) else (value, distribution.score(value), None)
            )
            sites[name] = Site(distribution, value)
            if position is not None:
                self.trace.positions[name] = position
        self._add(name, broadcast(score, distribution.batch_shape))
        if isinstance(distribution.support, Integers):
            sites[name] = Site(distribution, value.astype(int))
        return sites[name].value

    def factor(self, name: str, log_weight: Any) -> None:
        self._add(name, guards.log_weight(log_weight))

    def deterministic(self, name: str, value: Any) -> None:
        self.trace.deterministics[name] = guards.numbers(value)
        self.current = None

    def _add(self, name: str, score: Array) -> None:
        total = score.sum() if score.ndim else score
        if traced(total):  # it cannot be tested, so the run goes on to its end
            self.stop_early = False
        elif not total < np.inf or (self.stop_early and total == -np.inf):
            # NaN and +inf are faults, and -inf is zero weight.
            raise faults.from_score(name, score, self.trace)
        self.trace.scores[name], self.trace.totals[name] = score, total
        self.current = None


def current_run(primitive: str, name: str) -> Run:
    """The run in progress, which is about to meet this name."""
    this = guards.may_use(primitive, name, _RUN.get())
    this.current = name
    return this
