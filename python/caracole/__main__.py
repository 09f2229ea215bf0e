"""`python -m caracole` is the `caracole` command."""

from ._command import main

if __name__ == "__main__":
    main()
