"""The `hmmtag` command, and `python -m hmmtag`."""

import signal
import sys

from ._hmmtag import run_command


def main() -> None:
    # Python's handler only sets a flag, which nothing would read until the command had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(run_command(["hmmtag", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
