"""The model as a pure function from a point to its scores, which is all that JAX needs to see.

A *point* holds the unconstrained position of each continuous choice, and the value of each other.
"""

from collections import OrderedDict
from collections.abc import Mapping
from typing import NamedTuple

from mcmcbook.distributions.base import Distribution
from mcmcbook.language.posterior import Posterior
from mcmcbook.language.trace import Scored, Trace
from mcmcbook.numerics.arrays import Array, traced

type Point = Mapping[str, Array]


def run_unconstrained(posterior: Posterior, point: Point) -> Trace:
    """Run the model at a point. The trace's log density includes the Jacobians.

    Each site's map from the real line is chosen while the model runs, so a bound may depend on
    another choice, and the Jacobian is counted once for each element.
    """

    def choose(name: str, distribution: Distribution) -> Array | Scored:
        if distribution.support.discrete:
            return point[name]
        z = point[name]
        # The density of z, Jacobian included, or NaN if a parameter is invalid.
        log_density = distribution.unless_invalid(distribution.free_log_density(z))
        return Scored(distribution.support.constrain(z), log_density)

    return posterior.run(choose)


class Evaluation(NamedTuple):
    """The arrays of a trace, by site. Rewrites read the `parameters` that depend on a choice."""

    scores: dict[str, Array]  # ordered, because JAX would sort a plain dictionary
    values: dict[str, Array]
    deterministics: dict[str, Array]
    parameters: dict[str, dict[str, Array]]

    @classmethod
    def of(cls, trace: Trace) -> "Evaluation":
        parameters = {}
        for name, (distribution, value) in (trace.choices | trace.observations).items():
            own = distribution.by_name
            bounds = distribution.support.bounds if name in trace.choices else ()
            if traced(*own.values(), *bounds):
                extra = {"bounds": bounds} if name in trace.choices else {"observed": value}
                parameters[name] = own | extra
        return cls(OrderedDict(trace.scores), trace.values, trace.deterministics, parameters)
