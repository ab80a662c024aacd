"""Hypothesis strategies for any table that a host could set up."""

from hypothesis import strategies as st

from games.engine.rules import Rules
from games.engine.settings import Format, Settings, Stakes

# Small boxes are often shut, and often drawn.
STARTS = [None, (4, 5, 6, 7, 8, 9), (1, 2, 3), (2, 5), (7,), (1, 3, 5)]

rules = st.builds(
    Rules,
    tiles=st.integers(9, 12),
    start=st.sampled_from(STARTS),
    pay=st.sampled_from(["any", "two_at_most", "jackpot"]),
    one_die=st.sampled_from(["high_shut", "under_six", "six_or_less", "never"]),
    scoring=st.sampled_from(["sum", "digital", "count"]),
)
formats = st.builds(
    Format,
    kind=st.sampled_from(["rounds", "totals", "knockout", "race", "tug"]),
    rounds=st.integers(1, 4),
    limit=st.integers(1, 30),
    equal_turns=st.booleans(),
) | st.builds(Format, rounds=st.none(), equal_turns=st.booleans())
stakes = st.builds(
    Stakes,
    round=st.sampled_from([25, 1, 0]),
    game=st.sampled_from([7, 0]),
    tie=st.sampled_from(["split", "carry"]),
)
settings = st.builds(
    Settings,
    rules,
    formats,
    stakes,
    hints=st.just(value=True),
    real_dice=st.sampled_from([False, False, True]),
)
