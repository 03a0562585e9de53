"""One printed row for each comparison."""


def duration(seconds: float) -> str:
    for unit, size in ("s", 1), ("ms", 1e-3):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds / 1e-6:.3g} µs"


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def compare(what: str, ours: float, peer: str, theirs: float, target: float | None) -> None:
    """Print how many times as fast as the peer we are, and whether that is enough."""
    ratio = theirs / ours
    goal = "" if target is None else f"  target {target:.2g}×: {verdict(ratio >= target)}"
    times = f"{duration(ours):>9}  {peer:>14} {duration(theirs):>9}"
    print(f"{what:46}{times} {ratio:7.2f}×{goal}", flush=True)
