"""A patch, applied by an independent library, gives the new state."""

import json

import jsonpatch
from hypothesis import given
from hypothesis import strategies as st

from games.protocol.patches import patch

IDS = st.lists(st.sampled_from([f"p{n}" for n in range(30)]), unique=True, max_size=30)
PLAYERS = IDS.flatmap(
    lambda ids: st.tuples(
        *(st.fixed_dictionaries({"id": st.just(id_), "balance": st.integers(0, 1)}) for id_ in ids)
    )
)
KEYS = st.sampled_from(["a", "b", "c/d", "~e", ""])
VALUES = st.recursive(
    st.none() | st.integers(0, 3) | IDS | PLAYERS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner),
    max_leaves=5,
)
CROWD = [f"p{n}" for n in range(500)]


def as_json(value):
    return json.loads(json.dumps(value))


def checked_patch(old, new):
    operations = as_json(patch(old, new))
    assert jsonpatch.apply_patch(as_json(old), operations) == as_json(new)
    return operations


@given(st.dictionaries(KEYS, VALUES), st.dictionaries(KEYS, VALUES))
def test_any_two_states(old, new):
    checked_patch(old, new)


@given(st.sets(st.integers(0, 499), max_size=3), st.lists(st.integers(0, 490), min_size=3, max_size=3))
def test_leaving_moving_and_joining_a_crowd_take_one_operation_each(leavers, places):
    seats = [seat for place, seat in enumerate(CROWD) if place not in leavers]
    seats.insert(places[0], seats.pop(places[1]))
    seats.insert(places[2], "newcomer")
    for listed in (list, lambda ids: [{"id": seat, "name": seat} for seat in ids]):
        assert len(checked_patch({"seats": listed(CROWD)}, {"seats": listed(seats)})) <= len(leavers) + 2


def test_a_part_that_changes_throughout_is_sent_whole():
    old, new = ({"totals": dict.fromkeys(CROWD, total)} for total in (1, 2))
    assert checked_patch(old, new) == [{"op": "replace", "path": "/totals", "value": new["totals"]}]
