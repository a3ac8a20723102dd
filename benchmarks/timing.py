"""Times an action many times over and prints one row of a table."""

import statistics
import time
import timeit
from collections.abc import Callable


def heading(title: str, first: str = "median", second: str = "95 %") -> None:
    print(f"\n{title:<58}{first:>10}{second:>10}{'target':>10}")


def against(name: str, ours: float, theirs: float, target: float) -> None:
    """`target` is how many times as fast we mean to be."""
    verdict = f"{target:>8g} ×  {'met' if theirs >= target * ours else 'MISSED'}"
    print(
        f"  {name:<56}{ours:>7.1f} ms{theirs:>7.1f} ms{verdict}, {theirs / ours:.1f} ×", flush=True
    )


def report(
    name: str,
    action: Callable[[int], object],
    *,
    prepare: Callable[[int], object] | None = None,
    repeats: int = 60,
    target: float | None = None,
) -> float:
    """Both functions get the number of the round. Only `action` is timed. Returns the median."""
    times = []
    for round_number in range(repeats):
        if prepare:
            prepare(round_number)
        start = time.perf_counter()
        action(round_number)
        times.append(1000 * (time.perf_counter() - start))
    median, slow = statistics.median(times), sorted(times)[int(0.95 * len(times))]
    verdict = (
        "" if target is None else f"{target:>7.0f} ms  {'met' if slow <= target else 'MISSED'}"
    )
    print(f"  {name:<56}{median:>7.1f} ms{slow:>7.1f} ms{verdict}", flush=True)
    return median


def best_of(repeats: int, action: Callable[[], object]) -> float:
    """The shortest time in milliseconds, with the garbage collector on, as users have it."""
    return 1000 * min(timeit.repeat(action, "gc.enable()", repeat=repeats, number=1))
