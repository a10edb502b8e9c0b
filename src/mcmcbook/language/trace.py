"""The record that a run of a model leaves.

The *position* of a continuous value is that value mapped to the real line, as a scale by its log.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from mcmcbook.distributions.base import Distribution
from mcmcbook.numerics.arrays import Array, add_scores, floats


class Site(NamedTuple):
    """One call of `sample`."""

    distribution: Distribution
    value: Array


class Scored(NamedTuple):
    """A value, the log density to count for it in place of its own, and its position if known."""

    value: Array
    log_density: Array
    position: Array | None = None


# Given an unobserved site's name and distribution, a chooser returns its value.
type Chooser = Callable[[str, Distribution], Array | Scored]


@dataclass(repr=False)
class Trace:
    """The record of one run of a model.

    Attributes:
        choices: The unobserved sites, in the order in which the model met them.
        observations: The observed sites.
        deterministics: The derived values.
        scores: The log density of every site and factor, with an entry for each independent value.
    """

    choices: dict[str, Site] = field(default_factory=dict)
    observations: dict[str, Site] = field(default_factory=dict)
    deterministics: dict[str, Array] = field(default_factory=dict)
    scores: dict[str, Array] = field(default_factory=dict)
    # Kept because a value can round to the edge of its support, which loses its position.
    positions: dict[str, Array] = field(default_factory=dict)
    totals: dict[str, Array] = field(default_factory=dict)  # each score, summed

    @property
    def values(self) -> dict[str, Array]:
        """The value of each choice."""
        return {name: site.value for name, site in self.choices.items()}

    @property
    def observed(self) -> dict[str, Array]:
        """The value of each observation, as `condition` holds it."""
        return {name: floats(site.value) for name, site in self.observations.items()}

    @property
    def factors(self) -> list[str]:
        """The names of the factors."""
        return [n for n in self.scores if n not in self.choices and n not in self.observations]

    @cached_property
    def log_density(self) -> Array:
        """The log of prior times likelihood. In compiled code, NaN marks an invalid parameter."""
        return add_scores(*self.totals.values())

    @property
    def point(self) -> dict[str, Array]:
        """The unconstrained position of each continuous choice, and the value of each other."""
        sites = self.choices.items()
        return {n: x if d.support.discrete else self.position(n) for n, (d, x) in sites}

    def position(self, name: str) -> Array:
        """A choice on the unconstrained scale."""
        if name in self.positions:
            return self.positions[name]
        distribution, value = self.choices[name]
        return distribution.support.unconstrain(value)

    def __repr__(self) -> str:
        return f"<Trace of {', '.join(self.scores)}>"
