"""Metropolis-Hastings: the one ratio and the one acceptance step that every move goes through.

The same lines run in the interpreter, on NumPy values, and are traced by JAX for the compiled
engine. The default sampler is these lines too, on a model with one site: see `jump_and_drift.py`.
"""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

import numpy as np

from mcmcbook.errors import Impossible
from mcmcbook.inference.kernel import Window
from mcmcbook.language.posterior import Posterior
from mcmcbook.language.trace import Trace
from mcmcbook.numerics.arrays import Array, add_scores, log, xp
from mcmcbook.numerics.randomness import Random


class Proposal(NamedTuple):
    """A proposed run, and its Hastings term: log q(new -> old) - log q(old -> new)."""

    trace: Trace
    log_hastings: Array = np.float64(0)
    # Given by a move that has already accepted or rejected element by element.
    element_acceptance: Array | None = None


class Step(ABC):
    """A move, fitted to one posterior. It must run on NumPy values and traced ones."""

    label: str
    names: tuple[str, ...] | None  # the sites that it can change; None for any
    repeats = 1  # proposals in each pass over the list of moves
    runs = 1  # evaluations of the model's density in each proposal
    acceptance_shape: tuple[int, ...] = ()  # for a step that accepts element by element
    tuning: Any = None  # at the start of warm-up

    @abstractmethod
    def propose(
        self, rng: Random, posterior: Posterior, trace: Trace, tuning: Any, repeat: Array
    ) -> Proposal:
        """Propose a run to follow `trace`, or raise `Impossible`, which is a rejection.

        `repeat` counts this move's proposals in the pass, from 0.
        """

    def history(self, trace: Trace) -> Array | None:
        """Whatever `retune` needs to know about each draw of warm-up."""
        return None

    def retune(self, tuning: Any, positions: Array, acceptance: Array, window: Window) -> Any:
        """The tuning for the next window, for all chains at once."""
        return tuning


def transition(
    rng: Random,
    posterior: Posterior,
    trace: Trace,
    step: Step,
    tuning: Any = None,
    repeat: Array = 0,
) -> tuple[Proposal, Array, Array]:
    """One Metropolis-Hastings step: the proposal, the log of its ratio, and whether to take it."""
    try:
        proposal = step.propose(rng, posterior, trace, tuning, repeat)
    except Impossible:
        return Proposal(trace), np.float64(-np.inf), np.False_
    ratio = log_ratio(proposal.trace.log_density, trace.log_density, proposal.log_hastings)
    return proposal, ratio, accept(rng.random(), ratio)


def log_ratio(new: Array, old: Array, log_hastings: Array) -> Array:
    """The log of f(new) q(new -> old) / (f(old) q(old -> new)), from the logs of its parts."""
    return add_scores(new - old, log_hastings)


def already_accepted(old: Trace, new: Trace) -> Array:
    """The Hastings term of a move that is in detailed balance by itself: its ratio is then 1."""
    return old.log_density - new.log_density


def accept(uniform: Array, log_ratio: Array) -> Array:
    """Accept with probability min(1, ratio), given a uniform random number. NaN is rejected."""
    return log(uniform) < log_ratio


def acceptance_probability(log_ratio: Array) -> Array:
    m = xp(log_ratio)
    return m.fmax(m.exp(m.minimum(log_ratio, 0.0)), 0.0)  # which turns NaN into 0
