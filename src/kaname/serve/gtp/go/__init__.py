"""The commands that only Go has.

Reading route: session, board, setup, scoring and settings; then analyze_request and analyze (the
streams), raw_nn and gogui.
"""
