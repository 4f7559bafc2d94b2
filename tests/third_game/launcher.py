"""The loopback launcher, with Sparks in the registry."""

import runpy

from rules.games.registry import register
from tests.third_game.game import Sparks

register(Sparks())
if __name__ == "__main__":  # Each worker loads this file too.
    runpy.run_module("tests.loopback.launcher", run_name="__main__")
