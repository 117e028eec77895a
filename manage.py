#!/usr/bin/env python
from homegame.cli import main

if __name__ == "__main__":
    main()
