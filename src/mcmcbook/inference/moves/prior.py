"""Moves that propose from the prior, so that only the likelihood decides."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from mcmcbook.analysis.structure import Structure
from mcmcbook.distributions.base import Distribution
from mcmcbook.errors import ModelError
from mcmcbook.inference.mh import Proposal, Step
from mcmcbook.inference.moves.base import Move, call_label
from mcmcbook.inference.moves.regenerate import regenerate
from mcmcbook.language.posterior import Posterior
from mcmcbook.language.trace import Trace
from mcmcbook.numerics.arrays import Array, always, never, replace_where, traced
from mcmcbook.numerics.randomness import Random, Shape


def single_site() -> Move:
    """Pick one choice uniformly at random, and draw it afresh from its prior.

    Each batch element of an array site counts as one choice. This is the "lightweight"
    Metropolis-Hastings of Wingate, Stuhlmüller and Goodman: it works on any program, slowly.

    Returns:
        A move for `metropolis`.
    """

    def steps(structure: Structure) -> list[Step]:
        _refuse_improper("single_site()", structure, structure.sites)
        return [SingleSite()]

    return Move("single_site()", (), steps)


def resample(*names: str) -> Move:
    """Draw all of the named sites afresh from their priors, and accept or reject them together.

    Returns:
        A move for `metropolis`.
    """
    label = call_label("resample", names)

    def steps(structure: Structure) -> list[Step]:
        _refuse_improper(label, structure, names)
        return [Resample(label, names)]

    return Move(label, names, steps)


@dataclass
class SingleSite(Step):
    label: str = "single_site()"
    names: tuple[str, ...] | None = None
    repeats: int = 1
    eligible: Callable[[Distribution], bool] = lambda distribution: True

    def propose(
        self, rng: Random, posterior: Posterior, trace: Trace, tuning: Any, repeat: Array
    ) -> Proposal:
        shapes = self.shapes(trace)
        if (before := count(shapes)) == 0:
            return Proposal(trace)
        picked = masks(shapes, rng.integers(before))
        new, log_hastings, _ = self.change(rng, posterior, trace, picked)
        # The way back must pick the same choice, from among those of the new run.
        after = before if new is trace else count(self.shapes(new))
        return Proposal(new, log_hastings + math.log(before) - math.log(after))

    def change(
        self, rng: Random, posterior: Posterior, trace: Trace, picked: dict[str, Array]
    ) -> Proposal:
        name = next(name for name, mask in picked.items() if not never(mask))
        distribution, old = trace.choices[name]
        if traced(old) or not distribution.support.discrete:
            return regenerate(rng, posterior, trace, redraw=picked)
        # A discrete choice is often drawn with the value it had, and then the model need not run.
        value = replace_where(picked[name], lambda: distribution.draw(rng), old)
        if always(value == old):
            return Proposal(trace)
        new, log_hastings, _ = regenerate(rng, posterior, trace, edit={name: lambda _: value})
        return Proposal(new, log_hastings + trace.totals[name] - new.totals[name])

    def shapes(self, trace: Trace) -> dict[str, Shape]:
        """The batch shape of each site that this step may pick from."""
        return {
            name: distribution.batch_shape
            for name, (distribution, _) in trace.choices.items()
            if (self.names is None or name in self.names) and self.eligible(distribution)
        }


def count(shapes: dict[str, Shape]) -> int:
    return sum(map(math.prod, shapes.values()))


def masks(shapes: dict[str, Shape], index: Array) -> dict[str, Array]:
    """For each site, a mask that is true only at the choice with this index among them all."""
    found, start = {}, 0
    for name, shape in shapes.items():
        size = math.prod(shape)
        found[name] = index == (
            np.arange(start, start + size).reshape(shape) if shape else np.int64(start)
        )
        start += size
    return found


@dataclass
class Resample(Step):
    label: str
    names: tuple[str, ...]

    def propose(
        self, rng: Random, posterior: Posterior, trace: Trace, tuning: Any, repeat: Array
    ) -> Proposal:
        return regenerate(rng, posterior, trace, redraw=dict.fromkeys(self.names, np.True_))


def _refuse_improper(label: str, structure: Structure, names: Iterable[str]) -> None:
    for name in names:
        if not structure.sites[name].proper:
            raise ModelError(
                f"{label} draws from the prior, but the prior of {name!r} is Flat, which cannot be "
                f"drawn from. Use drift({name!r}) or the default moves, or give it a proper prior."
            )
