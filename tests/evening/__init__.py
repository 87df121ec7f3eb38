"""Random evenings of play, with the invariants checked after every step.

`pytest tests/test_evening.py` plays a few. `python -m tests.evening` plays as many as the environment says:

    EVENING_STEPS    in all
    EVENING_SEED     of the first evening; the next has the next number
    EVENING_CHECKS   some of loads,answers,balances,secrets,current,previews,forward,casts
    EVENING_SHOWN    how many steps a failure prints

A new command is a line in `commands.py`. Only `internals.py` imports the product.
"""
