"""`python -m kaname` is the `kaname` command."""

from kaname.cli import main

if __name__ == "__main__":
    main()
