"""What every distribution has in common: checked parameters, a shape, a support and a score."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator
from typing import Any, NamedTuple, Self

import numpy as np

from mcmcbook.distributions.supports import Support
from mcmcbook.distributions.tails import from_density
from mcmcbook.errors import InvalidParameter, ModelError, element, first
from mcmcbook.numerics.arrays import Array, always, broadcast, floats, marked, traced, where
from mcmcbook.numerics.randomness import Random, Shape


class Rule(NamedTuple):
    """What a parameter must be, in words and as an elementwise test."""

    wording: str
    holds: Callable[[Array], Array]


FINITE = Rule("finite", lambda x: abs(x) < np.inf)
NUMBER = Rule("a number", lambda x: x == x)
WIDE = Rule("positive", lambda width: width > 0)
POSITIVE = Rule("positive and finite", lambda x: (x > 0) & (x < np.inf))
NON_NEGATIVE = Rule("finite and at least 0", lambda x: (x >= 0) & (x < np.inf))
PROBABILITY = Rule("from 0 to 1", lambda x: (x >= 0) & (x <= 1))
COUNT = Rule("a whole number of at least 0", lambda x: (x >= 0) & (x % 1 == 0))


class Distribution(ABC):
    """A batch of independent distributions of one family.

    A family declares its parameters in `__init__`, and supplies `support`, `draw` and
    `log_density`.
    """

    support: Support
    batch_shape: Shape = ()
    event_shape: Shape = ()
    proper = True
    defined_by_parameters = True  # one that wraps another is not

    def __init__(self) -> None:
        self.parameters: list[tuple[str, Array, Rule]] = []

    @abstractmethod
    def draw(self, rng: Random) -> Array:
        """One value of shape `batch_shape + event_shape`."""

    @abstractmethod
    def log_density(self, value: Array) -> Array:
        """The bare formula, for valid parameters and a value inside the support."""

    def log_prob(self, value: Any) -> Array:
        """The log density, or log probability, of each element: `-inf` outside the support."""
        self.validate()
        with np.errstate(all="ignore"):
            return self.score(value)

    def score(self, value: Any) -> Array:
        """`log_prob` for compiled code, which cannot raise: an invalid parameter gives NaN."""
        value = floats(value)
        inside = self.support.contains(value)
        if not always(inside) and not self.support.discrete and not self.event_shape:
            # A NaN in the branch that `where` discards would still spoil the gradient.
            value = where(inside, value, self.support.constrain(np.float64(0)))
        scores = self.unless_invalid(where(inside, self.log_density(value), -np.inf))
        if not self.event_shape and value.shape != scores.shape:
            return broadcast(scores, np.broadcast_shapes(np.shape(value), np.shape(scores)))
        return scores

    def free_log_density(self, z: Array) -> Array:
        """The log density of the unconstrained `z` behind a value, Jacobian included."""
        return self.log_density(self.support.constrain(z)) + self.support.log_jacobian(z)

    def draw_position(self, rng: Random) -> Array:
        """A draw on the unconstrained scale. A family whose draws can round must do better."""
        return self.support.unconstrain(self.draw(rng))

    def log_tails(self, x: Array) -> tuple[Array, Array]:
        """log P(X <= x) and log P(X > x), for `x` inside the support of a scalar family."""
        return from_density(self, x)

    def parameter(self, name: str, value: Any, rule: Rule, event_ndims: int = 0) -> Array:
        """Declare a parameter, whose last `event_ndims` axes belong to one batch element."""
        try:
            value = floats(value)
        except (TypeError, ValueError) as error:
            if any(map(traced, value if isinstance(value, list | tuple) else ())):
                raise  # `metropolis` interprets the model, and `nuts` says how to rewrite it
            raise ModelError(f"{self}: {name} must be numbers, but {error}") from error
        self.parameters.append((name, value, rule))
        shape = value.shape[: value.ndim - event_ndims]
        if shape and shape != self.batch_shape:
            try:
                self.batch_shape = np.broadcast_shapes(self.batch_shape, shape)
            except ValueError:
                raise ModelError(
                    f"{self}: {name} has shape {shape}, which does not fit the shape "
                    f"{self.batch_shape} of the other parameters."
                ) from None
        return value

    def validate(self) -> None:
        """Raise if a parameter is known to be invalid. A traced one is left to `score`."""
        for name, value, rule in self.parameters:
            if not traced(value) and not always(holds := rule.holds(value)):
                position = first(~holds)
                culprit = float(np.asarray(value)[position])
                raise InvalidParameter(
                    f"{self}: {element(name, position)} is {culprit:.10g}, but must be "
                    f"{rule.wording}.",
                    culprit,
                )

    def check_precision(self, value: Array) -> None:  # noqa: B027
        """Raise if the parameters are on the brink of making this value impossible by rounding."""

    def unless_invalid(self, scores: Array) -> Array:
        """Put NaN wherever a traced parameter turns out to be invalid."""
        for holds in self._traced_checks():
            scores = marked(~holds, np.nan, scores)
        return scores

    def _traced_checks(self) -> Iterator[Array]:
        return (rule.holds(value) for _, value, rule in self.parameters if traced(value))

    def expand(self, shape: Shape) -> Self:
        """Independent copies, enough to fill a batch of this shape."""
        trailing = zip(self.batch_shape[::-1], shape[::-1], strict=False)
        if len(self.batch_shape) > len(shape) or any(n not in (1, m) for n, m in trailing):
            raise ModelError(
                f"{self}: the parameters have shape {self.batch_shape}, which cannot fill "
                f"shape={shape}. Give the whole shape, such as {(*shape, *self.batch_shape)}."
            )
        expanded = object.__new__(type(self))
        vars(expanded).update(vars(self), batch_shape=shape)
        return expanded

    @property
    def by_name(self) -> dict[str, Array]:
        """The values of the parameters."""
        return {name: value for name, value, _ in self.parameters}

    @property
    def shape(self) -> Shape:
        """The shape of a value."""
        return self.batch_shape + self.event_shape

    @property
    def kind(self) -> Hashable:
        """Family and shape. Only within one kind can a value pass from one run to the next."""
        return type(self), self.batch_shape, self.event_shape

    def __repr__(self) -> str:
        return type(self).__name__
