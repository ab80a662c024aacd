import asyncio

import pytest
from asgiref.sync import async_to_sync

from games.book import personal
from games.book.money import balances, chart, ledger
from games.book.money.debts import Debts
from games.book.nights import nights
from games.book.people import People
from games.book.sheet import sheet
from games.book.units import Unit
from games.engine import play
from games.engine.table import seating
from games.workers import solving
from tests.book.scribe import SHUT, Scribe
from tests.released.answers import rows_on_page

pytestmark = pytest.mark.django_db


def figures(each):
    return each.wins, each.draws, each.losses, each.boxes_shut, each.mean, each.best, each.net


def test_standings_count_results_boxes_scores_and_stakes():
    pub = Scribe("Ann", "Bob", stakes={"round": 10})
    pub.round(p1=[3], p2=[9])
    pub.round(p1=[7], p2=[3, 4])
    pub.round(p2=[1, 4], p1=SHUT)
    pub.pay("p2", "p1", 5)
    assert {name: figures(each) for name, each in pub.standings().items()} == {
        "Ann": (2, 1, 0, 1, pytest.approx(10 / 3), 0, 30),
        "Bob": (0, 1, 2, 0, 8, 7, -30),  # Ann led the third game, so he had no turn in it.
    }


def test_tonight_starts_after_the_last_long_break_even_within_one_game():
    pub = Scribe("Ann", "Bob", hours_ago=200, stakes={"round": 10}, format={"rounds": None})
    pub.round(p1=[1], p2=[9])
    pub.wait(168)
    pub.round(p1=[8], p2=[2])
    pub.wait(5)
    pub.round(p1=[6], p2=[4])
    assert figures(pub.standings(tonight=True)["Ann"]) == (0, 0, 0, 0, 7, 6, -20)
    assert figures(pub.standings()["Ann"]) == (0, 0, 0, 0, 5, 1, -10)


def test_earlier_nights_that_are_remembered_follow_merges_and_new_nights():
    pub = Scribe("Ann", "Bob", "Bobby", hours_ago=200, stakes={"round": 10})
    for night in range(1, 4):
        pub.round(p1=[9], p2=[night], p3=[8])
        assert figures(pub.standings()["Bob"]) == (night, 0, 0, 0, (night + 1) / 2, 1, 20 * night)
        pub.wait(24)
    pub.merge("p3", "p2")
    assert figures(pub.standings()["Bob"]) == (3, 0, 3, 0, 5, 1, 30)


def test_stakes_in_an_open_pool_are_not_yet_lost():
    pub = Scribe("Ann", "Bob", stakes={"round": 10, "tie": "carry"}, format={"rounds": 3})
    pub.round(p1=[7], p2=[7])
    assert [each.net for each in pub.standings().values()] == [0, 0]


def test_scores_on_another_box_and_stakes_in_another_unit_are_not_mixed_in():
    pub = Scribe("Ann", "Bob", stakes={"round": 10})
    pub.round(p1=[1], p2=[9])
    pub.pay("p2", "p1", 10)
    pub.configure(rules={"tiles": 12, "scoring": "digital"}, stakes={"round": 50, "unit": "£", "decimals": 2})
    pub.round(p1=range(1, 13), p2=[2])
    assert figures(pub.standings()["Ann"]) == (1, 0, 1, 0, 123456789101112, 123456789101112, -50)


def test_games_stored_before_a_rule_existed_are_on_the_same_box():
    pub = Scribe("Ann")
    pub.round(p1=[2])
    pub.round(p1=[8])
    game = pub.row.games.get(number=1)
    del game.settings["rules"]["unlucky"]
    game.save()
    assert pub.standings()["Ann"].mean == 5
    assert [box.mean for box in personal.records(pub.row.players.all()).solo] == [5]


def test_merged_entries_are_one_person():
    pub = Scribe("Ann", "Bob", stakes={"round": 10})
    pub.round(p1=[9], p2=[1])
    pub.do(seating.move(pub.table, "p2", "left", pub.dice))
    pub.do(seating.join(pub.table, "Bobby", pub.dice, seated=True))
    pub.round(p1=[9], p3=[4])
    pub.merge("p2", "p3")
    assert list(pub.standings()) == ["Bobby", "Ann"]
    assert figures(pub.standings()["Bobby"]) == (2, 0, 0, 0, 2.5, 1, 20)
    debts = Debts(pub.table, People(pub.row)).all
    assert [(debt.payer.name, debt.payee.name, debt.amount) for debt in debts] == [("Ann", "Bobby", 20)]


def test_someone_who_joins_while_the_book_is_being_read_is_found():
    pub = Scribe("Ann", stakes={"round": 10})
    people = People(pub.row)
    pub.do(seating.join(pub.table, "Bob", pub.dice, seated=True))
    pub.round(p1=[9], p2=[1])
    assert ledger.page(pub.row, people, size=1).items[0].name == "Bob"


def test_a_stand_ins_turn_is_marked_and_is_not_the_players_score():
    pub = Scribe("Ann", "Bob", real_dice=False, format={"equal_turns": True})
    pub.start()
    pub.do(play.stand_in(pub.table.game))
    pub.play_game()
    assert pub.standings()["Ann"].best is None
    lines = sheet(pub.row, People(pub.row), 1).result.lines
    assert {x.entrant.player.name: x.cells[0].turn.stand_in for x in lines} == {"Ann": True, "Bob": False}


def test_a_game_ended_early_keeps_its_rounds_and_has_no_result():
    pub = Scribe("Ann", "Bob", format={"kind": "totals", "rounds": 5})
    pub.round(p1=[7], p2=[3, 4])
    pub.score([5])
    pub.end()
    [rounds] = sheet(pub.row, People(pub.row), 1).blocks
    assert [column.round.finished for column in rounds.columns] == [True, False]
    assert [(line.entrant.total, line.cells[0].drawn) for line in rounds.lines] == [(7, True), (7, True)]
    assert figures(pub.standings()["Ann"])[:3] == (0, 0, 0)


def test_the_chart_is_bounded_and_ends_on_the_balances():
    names = [f"Player {n}" for n in range(1, 11)]
    pub = Scribe(*names, stakes={"round": 3}, format={"rounds": None})
    for n in range(90):
        pub.wait(24 * (n % 30 == 0))
        pub.round(**{f"p{seat}": [1 + (seat * seat + n) % 9] for seat in range(1, 11)})
    pub.score([1])
    course = balances.course(pub.row, People(pub.row), Unit(), nights(pub.id))
    assert 30 < len(course.lines[0][1]) <= balances.MOST_POINTS + 1
    assert (len(chart.chart(course).lines), chart.chart(course).left_out) == (8, 2)
    assert all(line[0] == 0 and line[-1] == party.balance + 3 for party, line in course.lines)
    heights = [float(p.split(",")[1]) for _, points, _ in chart.chart(course).lines for p in points.split()]
    assert 0 <= min(heights) < max(heights) <= 100


def test_a_correction_and_the_entry_that_it_mends_name_each_other():
    pub = Scribe("Ann", "Bob", stakes={"round": 10})
    pub.round(p1=[1], p2=[9])
    pub.pay("p2", "p1", 10)
    pub.correct("p2", "p1", 10, "He never paid", corrects=5)
    lines = ledger.page(pub.row, People(pub.row), size=4).items
    assert [(x.number, x.name, x.purpose, x.corrects, x.corrected_by) for x in lines] == [
        (7, "Ann", "Correction, from Bob", 5, None),
        (6, "Bob", "Correction, to Ann", 5, None),
        (5, "Bob", "Paid Ann", None, 6),
        (4, "Ann", "Was paid by Bob", None, None),
    ]


def test_solo_bests_span_tables_and_keep_boxes_apart():
    home, away = Scribe("Ann"), Scribe("Annie", "Bob")
    home.round(p1=[4, 5])
    away.round(p1=[1], p2=[2])  # Not alone.
    away.do(seating.move(away.table, "p2", "left", away.dice))
    away.round(p1=SHUT)
    home.wait(1)
    home.configure(rules={"tiles": 12})
    home.round(p1=[12])
    players = [pub.row.players.get(ref="p1") for pub in (home, away)]
    solo = personal.records(players).solo
    assert [(box.rules.tiles, box.best, box.mean, box.turns, box.boxes_shut) for box in solo] == [
        (12, 12, 12, 1, 0),
        (9, 0, 4.5, 2, 1),
    ]
    assert personal.best(players, away.row.games.get(number=2)) == personal.Best(0, 9, 4.5, 2, 1)


def test_the_record_against_each_level_is_head_to_head():
    pub = Scribe("Ann", real_dice=False)
    pub.add_computer("expert")
    pub.add_computer("easy")
    winners = []
    for _ in range(12):
        pub.play_game()
        winners.append(set(pub.table.game.winners))
    rivals = personal.records([pub.row.players.get(ref="p1")]).rivals
    assert [(rival.level, rival.wins, rival.draws, rival.losses) for rival in rivals] == [
        (
            level,
            *(sum(won & {"p1", seat} == who for won in winners) for who in ({"p1"}, {"p1", seat}, {seat})),
        )
        for level, seat in (("easy", "p3"), ("expert", "p2"))
    ]


@pytest.mark.django_db(transaction=True)
def test_reading_the_book_has_luck_and_choices_worked_out_once(async_client, request):
    request.addfinalizer(solving.close)
    pub = Scribe("Ann", "Bob", real_dice=False, format={"rounds": 3})
    pub.play_game()
    pub.start()
    address = f"/t/{pub.row.code}/book/standings?figures=all"

    @async_to_sync
    async def read_until_reviewed():
        page = await async_client.get(address)
        assert page.context["unreviewed"] == 1
        async with asyncio.timeout(60):
            while page.context["unreviewed"]:
                await asyncio.sleep(0.1)
                page = await async_client.get(address)
        return page.text

    page = read_until_reviewed()
    ann, bob = pub.standings().values()
    assert max(ann.choices, bob.choices) < 0
    assert ann.luck + ann.choices + bob.luck + bob.choices == pytest.approx(0)
    assert [row["Choices"][0] for row in rows_on_page(page, "Player")] == ["−", "−"]


def test_the_chart_of_a_crowd_has_the_readers_own_line():
    pub = Scribe(*"ABCDEFGHIJ", stakes={"round": 5})
    pub.round(**{f"p{number}": [1 if number == 1 else 9] for number in range(1, 11)})
    course = balances.course(pub.row, People(pub.row), Unit(), nights(pub.id))
    shown = [[party.name for party, *_ in chart.chart(course, own).lines] for own in ([], ["p10"])]
    assert shown == [list("ABCDEFGH"), list("ABCDEFGJ")]
