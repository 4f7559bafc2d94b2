"""Numbers as text."""

_NOISE = 1e-12  # Exact odds are good to this.


def percent(chance: float, decimals: int = 2) -> str:
    """Only what is certain or impossible reads as 100% or 0%."""
    step = 10 ** -(decimals + 2)
    if _NOISE < chance < step / 2:
        return f"<{step:.{decimals}%}"
    if _NOISE < 1 - chance < step / 2:
        return f">{1 - step:.{decimals}%}"
    return f"{max(chance, 0.0):.{decimals}%}"


def trimmed(value: float, decimals: int = 2) -> str:
    """Without trailing zeros, and never -0."""
    return f"{round(value, decimals) + 0.0:,.{decimals}f}".rstrip("0").rstrip(".")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")
