from random import Random

import pytest

from stoppress.games.chance import Chance
from stoppress.games.headlines.cards import Brief, Card
from stoppress.games.headlines.moves import ChooseTheme, Done, Erase, Pick
from stoppress.games.headlines.options import Options
from stoppress.games.headlines.play import apply, begin
from stoppress.games.headlines.rules import HEADLINES
from stoppress.games.moves import HOUSE, Illegal, Next, TimeUp
from tests.games.headlines.rounds import (
    A,
    B,
    C,
    D,
    all_done,
    dealt,
    new_game,
    picked,
    play,
    read_out,
    write,
)

view = HEADLINES.view
CHOICE = Card(kind="choice", text="Gardens", letters="SHCB")


def texts(entries):
    return [entry.text for entry in entries]


@pytest.mark.parametrize(
    ("options", "fewest", "most"),
    [
        ({}, 2, 8),
        ({"standing_editor": True}, 2, 8),
        ({"variant": "race"}, 2, 2),
        ({"variant": "teams"}, 3, 12),
    ],
)
def test_seats(options, fewest, most):
    assert [len(new_game(count, **options).seats) for count in (fewest, most)] == [fewest, most]
    for count in (fewest - 1, most + 1):
        with pytest.raises(Illegal):
            new_game(count, **options)


class TestTheEditor:
    def test_the_first_is_drawn_at_random(self):
        games = (begin(Options(), range(4), Chance.fresh(Random(seed))) for seed in range(40))
        assert {game.chair for game in games} == {A, B, C, D}

    def test_does_not_write(self):
        with pytest.raises(Illegal, match="editor doesn't write"):
            write(dealt(new_game()), A, "Snow Hits Cold Britain")

    def test_is_the_only_one_to_pick(self):
        with pytest.raises(Illegal, match="turn to pick"):
            play(read_out(new_game()), Pick, seat=B, number=1)

    def test_the_winner_takes_a_chip_and_the_chair(self):
        state = dealt(picked(read_out(new_game()), C))
        assert (state.scores, state.chair) == ({A: 0, B: 0, C: 1, D: 0}, C)

    @pytest.mark.parametrize(("chips", "editor"), [(2, C), (1, None)])
    def test_the_reveal_names_the_next_one_unless_the_game_is_won(self, chips, editor):
        assert view(picked(read_out(new_game(chips=chips)), C), None).editor_next == editor

    def test_with_nothing_to_pick_the_chair_passes_left_and_no_chip_is_won(self):
        state = dealt(read_out(new_game(), writers=[]))
        assert (state.chair, sum(state.scores.values())) == (B, 0)

    def test_out_of_time_hands_the_pick_to_the_judging_model(self):
        state = play(read_out(new_game()), TimeUp, phase="judging")
        assert (state.waiting_for, state.time_limit) == ((HOUSE,), None)
        assert picked(state, D).scores[D] == 1

    def test_a_standing_editor_lets_everyone_write_every_round(self):
        state = dealt(picked(read_out(new_game(2, standing_editor=True)), B))
        assert (state.chair, state.writers) == (HOUSE, (A, B))

    def test_five_chips_win(self):
        state = new_game(standing_editor=True)
        for _ in range(5):
            assert not state.winners
            state = picked(read_out(state), B)
        assert play(state, Next).phase.winners == (B,)


class TestWriting:
    @pytest.mark.parametrize(
        ("options", "seconds"),
        [({}, 180), ({"seconds": 45}, 45), ({"timers": "long"}, 360), ({"timers": "none"}, None)],
    )
    def test_three_minutes_unless_adjusted(self, options, seconds):
        assert dealt(new_game(**options)).time_limit == seconds

    def test_ends_early_once_every_writer_is_done(self):
        state = play(play(write(dealt(new_game()), B, "One"), Done, seat=B), Done, seat=C)
        assert state.phase.name == "writing"
        assert play(state, Done, seat=D).phase.name == "judging"

    def test_what_is_on_a_pad_at_the_bell_is_read(self):
        state = play(write(dealt(new_game()), B, "One"), TimeUp, phase="writing")
        assert texts(state.phase.reading) == ["One"]

    def test_up_to_twenty_headlines_each(self):
        state = dealt(new_game())
        for number in range(20):
            state = write(state, B, f"Headline {number}")
        assert view(state, B).can == ("erase", "done")
        with pytest.raises(Illegal, match="limit"):
            write(state, B, "One more")

    def test_of_identical_headlines_the_earlier_stands_and_nobody_is_punished(self):
        state = all_done(write(write(dealt(new_game()), C, "Snow Hits"), B, "snow hits!"))
        assert [entry.seat for entry in state.phase.reading] == [C]
        assert state.phase.at_fault == (D,)
        for each in (state, picked(state, C)):
            assert [seat for seat in each.seats if view(each, seat).scooped] == [B]

    def test_losing_a_race_or_leaving_the_writing_to_a_teammate_is_not_being_scooped(self):
        assert not view(write(dealt(new_game(2)), A, "One"), B).scooped
        assert not view(read_out(new_game(variant="teams", shared_pad=True), [D]), B).scooped

    def test_only_ones_own_headline_can_be_crossed_out(self):
        state = write(dealt(new_game()), B, "One")
        assert play(state, Erase, seat=B, text="One").phase.entries == ()
        with pytest.raises(Illegal):
            play(state, Erase, seat=C, text="One")

    def test_a_doubtful_theme_is_a_hint_not_a_refusal(self):
        state = all_done(write(dealt(new_game()), B, "One", on_theme=False, intelligible=False))
        assert not view(state, A).entries[0].on_theme
        assert picked(state, B).scores[B] == 1

    def test_wrong_initials_are_refused_and_the_player_tries_again(self):
        with pytest.raises(Illegal, match="Wrong initials"):
            write(dealt(new_game()), B, "One", initials_ok=False)


class TestSittingOut:
    def test_under_strict_a_wrong_entry_is_struck_out_and_its_writer_sits_out(self):
        state = write(dealt(new_game(5, strict=True, signed=True)), B, "Bad", initials_ok=False)
        for seat in state.writers:
            state = write(state, seat, f"Good {seat}")
        state = all_done(state)
        assert view(state, A).entries[0].struck
        with pytest.raises(Illegal, match="struck out"):
            play(state, Pick, seat=A, number=1)
        assert dealt(picked(state, C)).sitting_out == (B,)

    @pytest.mark.parametrize("strict", [False, True])
    def test_no_headline_means_one_round_out(self, strict):
        state = picked(read_out(new_game(strict=strict), writers=[B, C]), B)
        with pytest.raises(Illegal, match="sitting this round out"):
            write(dealt(state), D, "One")
        assert dealt(picked(read_out(state), A)).sitting_out == ()

    def test_whoever_must_edit_edits_anyway(self):
        state = write(dealt(new_game(strict=True)), B, "Bad", initials_ok=False)
        for seat in state.writers:
            state = write(state, seat, f"Good {seat}")
        state = dealt(picked(all_done(state), B))
        assert (state.chair, state.sitting_out) == (B, ())

    def test_nobody_sits_out_if_fewer_than_two_would_write(self):
        assert dealt(picked(read_out(new_game(), writers=[B]), B)).sitting_out == ()


class TestReading:
    def test_is_unsigned_and_shuffled_until_the_pick(self):
        state = dealt(new_game())
        for seat in state.writers:
            state = write(state, seat, f"By {seat}")
        stop = TimeUp(round=1, phase="writing")
        readings = [apply(state, stop, Chance.fresh(Random(seed))) for seed in range(40)]
        assert len({tuple(texts(each.phase.reading)) for each in readings}) == 6
        assert {entry.seat for entry in view(readings[0], A).entries} == {None}
        assert {entry.seat for entry in view(picked(readings[0], B), A).entries} == {B, C, D}

    def test_signed_goes_by_name_from_the_editors_left(self):
        state = read_out(picked(read_out(new_game(signed=True)), C), writers=[B, A, D])
        assert [entry.seat for entry in view(state, C).entries] == [D, A, B]

    def test_the_judging_model_sees_no_names_even_then(self):
        state = read_out(new_game(signed=True, standing_editor=True))
        assert {entry.seat for entry in view(state, HOUSE).entries} == {None}


@pytest.mark.parametrize(
    ("writers", "titles"), [([A, B], ["Star writer"]), ([B], ["Star writer", "Busiest pen"])]
)
def test_there_is_no_busiest_pen_if_all_were_as_busy(writers, titles):
    state = picked(read_out(new_game(2, standing_editor=True, chips=1), writers), B)
    assert [award.title for award in view(play(state, Next), None).awards] == titles


class TestCards:
    @pytest.mark.parametrize(
        ("kind", "asks"),
        [
            ("regular", {"theme": "Text"}),
            ("prefix", {"prefix": "Text"}),
            ("twister", {"twister": True}),
        ],
    )
    def test_what_each_asks_for(self, kind, asks):
        state = dealt(new_game(letters=5, language="es"), Card(kind=kind, text="Text", letters="B"))
        assert state.brief == Brief(letters="B", twister_words=5, language="es", **asks)

    @pytest.mark.parametrize(("typed", "theme"), [("Pirates", "Pirates"), (None, "Gardens")])
    def test_the_editor_types_a_theme_or_draws_one(self, typed, theme):
        state = dealt(new_game(), CHOICE)
        assert play(state, ChooseTheme, seat=A, text=typed).brief.theme == theme

    def test_only_the_editor_chooses(self):
        with pytest.raises(Illegal):
            play(dealt(new_game(), CHOICE), ChooseTheme, seat=B, text="Pirates")

    def test_on_a_time_out_or_with_a_standing_editor_one_is_drawn(self):
        assert play(dealt(new_game(), CHOICE), TimeUp, phase="theme").brief.theme == "Gardens"
        assert dealt(new_game(standing_editor=True), CHOICE).brief.theme == "Gardens"


class TestTheRace:
    def test_the_first_good_headline_takes_the_chip_and_the_deal_alternates(self):
        state = write(dealt(new_game(2)), A, "One")
        assert (state.phase.name, state.scores) == ("reveal", {A: 1, B: 0})
        assert dealt(state).chair == B

    @pytest.mark.parametrize("test", ["initials_ok", "on_theme", "intelligible"])
    def test_the_validator_decides_and_says_why(self, test):
        with pytest.raises(Illegal, match="Wrong"):
            write(dealt(new_game(2, strict=True)), A, "One", **{test: False})

    def test_nobody_sits_out_after_a_blank_round(self):
        state = dealt(play(dealt(new_game(2)), TimeUp, phase="writing"))
        assert (state.waiting_for, state.sitting_out) == ((A, B), ())

    def test_ten_chips_win(self):
        state = new_game(2)
        for _ in range(10):
            assert not state.winners
            state = write(dealt(state), B, "One")
        assert play(state, Next).phase.winners == (B,)


class TestTeams:
    def test_share_their_chips_and_the_win(self):
        state = picked(read_out(new_game(variant="teams", chips=2)), B)
        assert state.scores == {A: 0, B: 1, C: 0, D: 1}
        assert play(picked(read_out(state), D), Next).phase.winners == (B, D)

    def test_unplaced_seats_even_them_out(self):
        state = new_game(5, variant="teams", team_of={0: 1, 1: 1, 7: 0})
        assert state.teams == {0: 1, 1: 1, 2: 0, 3: 0, 4: 0}

    def test_there_are_at_least_two(self):
        with pytest.raises(Illegal, match="same team"):
            new_game(3, variant="teams", team_of={0: 1, 1: 1, 2: 1})

    @pytest.mark.parametrize(("shared", "seen"), [(False, []), (True, ["By D"])])
    def test_a_pad_is_shared_within_a_team_and_never_with_the_editor(self, shared, seen):
        state = dealt(new_game(variant="teams", shared_pad=shared))
        state = write(write(state, D, "By D"), C, "By C")
        assert texts(view(state, B).pad) == seen
        assert view(state, A).pad == view(state, None).pad == ()

    def test_a_shared_pad_counts_for_all_who_share_it(self):
        state = read_out(new_game(variant="teams", shared_pad=True), writers=[D])
        assert state.phase.at_fault == (C,)

    def test_the_editor_reads_unsigned(self):
        state = read_out(new_game(variant="teams", signed=True))
        assert {entry.seat for entry in view(state, A).entries} == {None}
