"""The `whorl` command that pip installs. It is outside the package, so that it loads no numpy."""

import os
import signal
import sys


def main() -> None:
    here = os.path.dirname(os.path.abspath(__file__))
    program = os.path.join(here, "whorl", "_native", "whorl")
    if not os.path.exists(program):
        # After `pip install -e`, this file is still in the checkout.
        program = os.path.join(here, "..", "build", "whorl-thin")
    # Python ignores these two, and the program would inherit that.
    for number in signal.SIGPIPE, signal.SIGXFSZ:
        signal.signal(number, signal.SIG_DFL)
    os.execv(program, ["whorl", *sys.argv[1:]])
