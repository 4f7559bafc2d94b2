"""The pictures as PNG files, which `tests/draw_dice.py` draws."""

from collections.abc import Iterable
from pathlib import Path
from typing import Protocol

FOLDER = Path(__file__).parent


class Emoji(Protocol):
    id: int
    name: str


def image(name: str) -> bytes:
    return (FOLDER / f"{name}.png").read_bytes()


def preview_assets(uploaded: Iterable[Emoji]) -> dict[str, tuple[str, bytes]]:
    """Gives the images as simcord's preview takes them, since it keeps only an emoji's name."""
    return {
        f"https://cdn.simcord.invalid/emojis/{emoji.id}.png": (f"{emoji.name}.png", image(emoji.name))
        for emoji in uploaded
    }
