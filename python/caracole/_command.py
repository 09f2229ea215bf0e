"""The `caracole` command, which is the same Rust code as the binary."""

import os
import signal
import sys
import threading

from . import _native


def main() -> None:
    # The command handles Ctrl-C itself. Python's handler would add a traceback once it returned.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.run_command(["caracole", *sys.argv[1:]]))


def main_until_input_ends() -> None:
    """For a child whose parent holds its input open, so that it ends with the parent, however that ends."""

    def wait() -> None:
        os.read(sys.stdin.fileno(), 1)
        os._exit(0)

    threading.Thread(target=wait, daemon=True).start()
    main()
