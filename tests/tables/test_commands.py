import pytest

from games import models
from games.engine.errors import Invalid, NameTaken, NotHost
from games.engine.settings import Format, Settings, Stakes
from games.protocol.verification import verify
from games.solver.levels import simple_move
from games.storage import records, store
from games.storage.audit import audit
from games.storage.changes import now_ms
from games.tables import automatic

DAY = 24 * 3600


def table_with(desk, *names, **settings):
    return desk.open_table(*names, settings=Settings(hints=False, chances=False, **settings))


def test_a_preview_says_what_would_happen_and_stores_nothing(desk):
    at = table_with(
        desk, "Ann", "Bob", format=Format("knockout", limit=99), stakes=Stakes(game=5), real_dice=True
    )
    at.do("p1", "start")
    for left_open in ([4], [6]):
        at.do("p1", "score", step=at.table.step, open=left_open)
    at.do("p1", "confirm_round", step=at.table.step)
    version, ack = at.version, at.do("p1", "sit_out", player="p2", preview=True)
    assert (ack["preview"]["winners"], ack["preview"]["changes"]) == (("p1",), {"p1": 10})
    assert (ack["preview"]["drop_out"], at.version) == (("p2",), version)
    assert at.room.live.stored.seed not in str(ack)


def test_a_roll_cannot_be_previewed(desk):
    at = table_with(desk, "Ann")
    at.do("p1", "start")
    with pytest.raises(Invalid, match="cannot be previewed"):
        at.do("p1", "roll", step=at.table.step, dice=2, preview=True)


def test_a_cohost_signs_the_scores_they_take_for_stakes(desk):
    at = table_with(desk, "Ann", "Bob", stakes=Stakes(round=5), real_dice=True)
    at.do("p1", "set_cohost", player="p2", on=True)
    at.do("p2", "start")
    at.do("p2", "score", step=at.table.step, open=[3])
    assert [(note.by, note.player, note.score) for note in at.table.taken_down] == [("p2", "p1", 3)]
    with pytest.raises(NotHost, match="Ann"):
        at.do("p2", "seen_scores")
    at.do("p1", "seen_scores")
    assert at.table.taken_down == ()


def test_a_pasted_list_is_added_whole_or_not_at_all_and_one_name_can_be_erased_from_it(desk):
    at = table_with(desk, "Ann", real_dice=True)
    with pytest.raises(NameTaken, match="bob"):
        at.do("p1", "add_players", names=["Bob", "Cy", "bob"])
    at.do("p1", "add_players", names=["Bob", "Cyril", "Di"])
    at.do("p1", "forget", player="p3")
    assert [player.name for player in store.load(at.id).table.players.values()] == ["Ann", "Bob", "#3", "Di"]
    assert not models.Commit.objects.filter(events__contains="Cyril").exists()
    assert audit(at.id) == []


def test_a_slow_game_sets_an_alarm_and_pauses_after_a_round_in_which_nobody_moved(desk):
    at = table_with(desk, "Ann", "Bob", format=Format("totals", 3, play="together"), clock_s=DAY)
    live = at.room.live
    at.do("p1", "start")
    assert (store.alarms_due(now_ms()), store.alarms_due(now_ms() + DAY * 1000)) == ([], [at.id])
    at.do("p1", "roll", step=at.table.turns["p1"].step, dice=2)
    while not at.table.paused:
        turn = next(iter(at.table.turns.values()))
        if live.stored.deadline(turn.player):
            at.call_time(turn.player)
            assert store.alarms_due(now_ms()) == [at.id]
        else:
            move = simple_move("hard", at.table.game.rules, turn.tiles, turn.roll)
            desk.run(automatic.make_move(live, turn.step, move))
    assert at.table.game.previous.number == 2
    assert store.alarms_due(now_ms() + 9 * DAY * 1000) == []


@pytest.mark.parametrize("chosen", [{}, {"format": Format("cup")}])
def test_every_record_is_written_in_the_one_format(desk, chosen):
    at = table_with(desk, "Ann", "Bob", **chosen)
    at.play_game()
    record = records.record(at.id, 1)
    assert record.format == "shutbox-game/3"
    verify(record)


def test_a_skip_that_is_undone_seats_its_player_again_and_the_rows_follow(desk):
    at = table_with(desk, "Alf", "Bea", "Cy", stakes=Stakes(5, 7), real_dice=True)
    at.do("p1", "start")
    at.do("p1", "score", step=at.table.step, open=[3])
    at.do("p1", "skip", step=at.table.step)
    at.do("p1", "undo_score", step=at.table.step)
    assert (at.table.game.round.scores, at.table.roster) == ({"p1": 3}, ("p1", "p2", "p3"))
    at.do("p1", "undo_score", step=at.table.step)
    assert (at.table.pool, set(models.Pool.objects.values_list("amount", flat=True))) == (0, {0})
    assert audit(at.id) == []
