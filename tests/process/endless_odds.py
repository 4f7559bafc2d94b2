"""The launcher, with workers that never finish drawing a chart."""

import runpy

from matplotlib.figure import Figure


def draw_for_ever(*args, **options):
    print("Working for ever", flush=True)
    while True:
        pass


Figure.savefig = draw_for_ever
if __name__ == "__main__":  # Each worker loads this file too.
    runpy.run_module("tests.loopback.launcher", run_name="__main__")
