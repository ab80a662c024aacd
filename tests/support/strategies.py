"""Hypothesis strategies for any table that a host could set up."""

from hypothesis import strategies as st

from games.engine.formats import REFEREES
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


@st.composite
def formats_of(draw, kind):
    return Format(
        kind,
        rounds=draw(st.sampled_from([1, 2, 3, 4, *([None, None] if kind == "rounds" else [])])),
        limit=draw(st.integers(1, 30)),
        equal_turns=draw(st.booleans()),
        play=draw(st.sampled_from(["turns"] if kind == "tug" else ["together", "turns"])),
        tie_break=draw(st.booleans()),
    )


formats = st.sampled_from(list(REFEREES)).flatmap(formats_of)
stakes = st.builds(
    Stakes,
    round=st.sampled_from([25, 1, 0]),
    game=st.sampled_from([7, 0]),
    tie=st.sampled_from(["split", "carry"]),
    prizes=st.sampled_from([(100,), (50, 30, 20), (67, 33)]),
    kitty=st.sampled_from([0, 10, 33]),
)
settings = st.builds(
    Settings,
    rules,
    formats,
    stakes,
    hints=st.just(value=True),
    real_dice=st.sampled_from([False, False, True]),
)
