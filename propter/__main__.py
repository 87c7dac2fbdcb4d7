"""`python -m propter`."""

from propter.cli import main

if __name__ == "__main__":
    main()
