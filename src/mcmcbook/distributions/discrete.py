"""The built-in discrete families. Their values are integers."""

import numpy as np
from numpy.typing import ArrayLike

from mcmcbook.distributions.base import (
    COUNT,
    NON_NEGATIVE,
    NUMBER,
    POSITIVE,
    PROBABILITY,
    Distribution,
    Rule,
)
from mcmcbook.distributions.supports import Integers, log_logistic
from mcmcbook.errors import ModelError, element, first
from mcmcbook.numerics.arrays import Array, always, log, log_rising, special, times_log, where, xp
from mcmcbook.numerics.randomness import Random

# Loose enough for probabilities that were computed in float32.
ONE = Rule("1", lambda total: abs(total - 1) < 1e-5)


def _log_choose(n: Array, k: Array) -> Array:
    gammaln = special(n, k).gammaln
    return gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)


def _as_integers(value: Array) -> Array:
    return value.astype(int) if hasattr(value, "astype") else np.int64(value)


class _Trials(Distribution):
    """Independent trials, whose chance of success is given directly or by its log odds."""

    n: Array

    def __init__(self, p: ArrayLike | None, logits: ArrayLike | None) -> None:
        super().__init__()
        if (p is None) == (logits is None):
            raise ModelError(f"{self} takes either p or logits=, which is log(p / (1 - p)).")
        self.logits = None if logits is None else self.parameter("logits", logits, NUMBER)
        if logits is None:
            self.p = self.parameter("p", p, PROBABILITY)
        else:
            self.p = special(self.logits).expit(self.logits)

    def _log_chances(self, successes: Array, failures: Array) -> Array:
        if self.logits is None:
            return times_log(successes, self.p) + times_log(failures, -self.p, plus_one=True)
        finite = abs(self.logits) < np.inf
        logits = where(finite, self.logits, 0.0)
        chances = (successes + failures) * log_logistic(logits) - failures * logits
        if always(finite):
            return chances
        surprises = where(self.logits > 0, failures, successes)
        return where(finite, chances, where(surprises == 0, 0.0, -np.inf))

    def check_precision(self, value: Array) -> None:
        if self.logits is not None:
            return
        for chance, needed in (self.p, value > 0), (1 - self.p, value < self.n):
            # A difference of numbers near 1 is a multiple of 2**-53, and the next one down is 0.
            cancelled = needed & (chance > 0) & (chance < 1e-13) & (chance * 2**53 % 1 == 0)
            if np.any(cancelled):
                raise ModelError(
                    f"{element('p', first(cancelled))} is so near 0 or 1 that rounding makes the "
                    f"value impossible, which cuts off part of the posterior. Write {self} with "
                    "logits= in place of a sigmoid, or use a factor with the log probability."
                )


class Bernoulli(_Trials):
    """1 with probability `p`, and otherwise 0. For a logistic regression, give `logits`."""

    support, n = Integers(0, 1), 1

    def __init__(self, p: ArrayLike | None = None, *, logits: ArrayLike | None = None) -> None:
        super().__init__(p, logits)

    def draw(self, rng: Random) -> Array:
        return _as_integers(rng.random(self.batch_shape) < self.p)

    def log_density(self, value: Array) -> Array:
        if self.logits is None:  # two logarithms, however many values
            return where(value == 1, times_log(1, self.p), times_log(1, -self.p, plus_one=True))
        return self._log_chances(value, 1 - value)


class Binomial(_Trials):
    """The number of successes in `n` trials, each with probability `p` or log odds `logits`."""

    def __init__(
        self, n: ArrayLike, p: ArrayLike | None = None, *, logits: ArrayLike | None = None
    ) -> None:
        super().__init__(p, logits)
        self.n = self.parameter("n", n, COUNT)
        self.support = Integers(0, self.n)

    def draw(self, rng: Random) -> Array:
        return _as_integers(rng.binomial(_as_integers(self.n), self.p, self.batch_shape))

    def log_density(self, value: Array) -> Array:
        return _log_choose(self.n, value) + self._log_chances(value, self.n - value)


class BetaBinomial(Distribution):
    """A `Binomial(n, p)` whose `p` is drawn from `Beta(a, b)` and integrated out."""

    def __init__(self, n: ArrayLike, a: ArrayLike, b: ArrayLike) -> None:
        super().__init__()
        self.n = self.parameter("n", n, COUNT)
        self.a = self.parameter("a", a, POSITIVE)
        self.b = self.parameter("b", b, POSITIVE)
        self.support = Integers(0, self.n)

    def draw(self, rng: Random) -> Array:
        p = rng.beta(self.a, self.b, self.batch_shape)
        return _as_integers(rng.binomial(_as_integers(self.n), p, self.batch_shape))

    def log_density(self, value: Array) -> Array:
        return _log_choose(self.n, value) + self.log_sequence(value)

    def log_sequence(self, successes: Array) -> Array:
        """The log probability of one particular order of successes and failures."""
        m = xp(self.a, self.b, self.n, successes)
        starts = m.broadcast_arrays(self.a, self.b, self.a + self.b)
        counts = m.broadcast_arrays(successes, self.n - successes, self.n)
        # In one array, so that the long formula is compiled once.
        shape = (3,) + (1,) * max(counts[0].ndim - starts[0].ndim, 0) + starts[0].shape
        counts = [m.broadcast_to(k, np.broadcast_shapes(k.shape, shape[1:])) for k in counts]
        terms = log_rising(m.stack(starts).reshape(shape), m.stack(counts))
        return terms[0] + terms[1] - terms[2]


class Categorical(Distribution):
    """The integer `k` with probability `probs[k]`. The last axis of `probs` must sum to 1."""

    def __init__(self, probs: ArrayLike) -> None:
        super().__init__()
        probs = self.parameter("probs", probs, Rule("at least 0", NON_NEGATIVE.holds), 1)
        if not np.ndim(probs) or not np.shape(probs)[-1]:
            raise ModelError(
                f"Categorical: probs must be a vector, not of shape {np.shape(probs)}."
            )
        self.probs = probs
        self.total = self.parameter("the sum of probs", self.probs.sum(-1), ONE)
        self.support = Integers(0, self.probs.shape[-1] - 1)

    def draw(self, rng: Random) -> Array:
        level = rng.random(self.batch_shape) * self.total
        return (level[..., None] >= self.probs.cumsum(-1)[..., :-1]).sum(-1)

    def log_density(self, value: Array) -> Array:
        m, logs = xp(value, self.probs), times_log(1.0, self.probs)
        if logs.ndim == 1:
            index = _as_integers(where(self.support.contains(value), value, 0))
            return m.asarray(logs)[index] - log(self.total)
        chosen = m.expand_dims(value, -1) == np.arange(logs.shape[-1])
        return m.where(chosen, logs, 0.0).sum(-1) - log(self.total)

    def unless_invalid(self, scores: Array) -> Array:
        valid = (self.probs >= 0).all(-1) & ONE.holds(self.total)
        return where(valid, scores, np.nan)


class Poisson(Distribution):
    """The number of independent events, when `rate` of them are expected."""

    support = Integers(0)

    def __init__(self, rate: ArrayLike) -> None:
        super().__init__()
        self.rate = self.parameter("rate", rate, NON_NEGATIVE)

    def draw(self, rng: Random) -> Array:
        # A vague prior can ask for more events than an integer holds.
        return _as_integers(rng.poisson(xp(self.rate).minimum(self.rate, 1e18), self.batch_shape))

    def log_density(self, value: Array) -> Array:
        return times_log(value, self.rate) - self.rate - special(value).gammaln(value + 1)
