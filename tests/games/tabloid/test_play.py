from collections import Counter
from random import Random

import pytest

from stoppress.games.moves import Illegal, Next, Skip, TimeUp
from stoppress.games.tabloid.board import TRACKS, lay_board
from stoppress.games.tabloid.cards import Card, Headline, Pile
from stoppress.games.tabloid.moves import Vote, Write
from stoppress.games.tabloid.play import apply, begin
from stoppress.games.tabloid.state import Options
from stoppress.games.tabloid.view import public_view
from tests.games.dice import loaded
from tests.games.tabloid.rounds import (
    FAKES,
    REAL,
    A,
    B,
    C,
    D,
    dealt,
    earned,
    new_game,
    on_board,
    play,
    slip_of,
    voted,
    written,
)

ALL_REAL = {B: REAL, C: REAL, D: REAL}


def refusal(state, kind, **fields):
    with pytest.raises(Illegal) as caught:
        play(state, kind, **fields)
    return caught.value.name


class TestSetUp:
    @pytest.mark.parametrize("seats", [1, 9])
    def test_two_to_eight_play(self, seats):
        with pytest.raises(Illegal):
            new_game(seats)

    def test_movers_begin_on_start(self):
        assert new_game(8).scores == dict.fromkeys(range(8), 0)

    def test_those_tied_for_the_lowest_roll_throw_again(self):
        state = begin(Options(), range(4), loaded(5, 2, 6, 2, 4, 4, 6, 3))
        assert state.opening_rolls == ({A: 5, B: 2, C: 6, D: 2}, {B: 4, D: 4}, {B: 6, D: 3})
        assert state.moderator == D

    def test_the_moderator_passes_clockwise_over_gaps_in_the_seats(self):
        state, moderators = begin(Options(), [0, 2, 5], loaded(3, 1, 3)), []
        for _ in range(4):
            state = dealt(state)
            moderators.append(state.moderator)
            state = play(play(state, TimeUp, phase="writing"), TimeUp, phase="voting")
        assert moderators == [2, 5, 0, 2]

    @pytest.mark.parametrize("length", TRACKS)
    @pytest.mark.parametrize("seats", range(2, 9))
    def test_every_colour_in_play_has_the_same_share_of_the_board(self, length, seats):
        spaces = Counter(lay_board(length, range(seats)))
        assert len({spaces[seat] for seat in range(seats)}) == 1
        assert spaces[0] >= 1
        assert 2 <= spaces["extra"] <= 4


def test_all_first_headlines_are_played_before_any_second_and_none_twice():
    cards = [
        Card(headlines=tuple(Headline(text=f"{n} {card} ___", answer="x") for n in (1, 2, 3)))
        for card in range(5)
    ]
    pile, rng, drawn = Pile(cards), Random(0), []
    while headline := pile.draw([each.key for each in drawn], rng):
        drawn.append(headline)
    assert "".join(each.text[0] for each in drawn) == "111112222233333"
    assert len(set(drawn)) == 15


class TestWriting:
    def test_the_ballot_waits_for_the_moderator_too(self):
        state = written(new_game(), {B: "yak", C: "emu", D: "eel"})
        assert state.waiting_for == (A,)
        assert len(play(state, Write, seat=A, text="owl").phase.ballot) == 5

    def test_with_no_answer_in_time_there_is_no_slip_but_still_a_vote(self):
        state = play(written(new_game(), {A: "owl"}), TimeUp, phase="writing")
        assert {slip.author for slip in state.phase.ballot} == {A, REAL}
        assert state.waiting_for == (B, C, D)

    @pytest.mark.parametrize(("text", "why"), [("?!", "no_words"), ("x" * 61, "too_long")])
    def test_an_answer_is_a_few_words(self, text, why):
        assert refusal(dealt(new_game()), Write, seat=A, text=text) == why

    def test_a_second_answer_is_refused(self):
        state = written(new_game(), {A: "owl"})
        assert refusal(state, Write, seat=A, text="yak") == "already_written"

    def test_a_move_for_an_earlier_card_is_stale(self):
        state = dealt(play(dealt(new_game()), Skip))
        with pytest.raises(Illegal, match="Too late"):
            apply(state, Write(round=1, seat=A, text="owl"), loaded())

    def test_a_time_out_for_an_earlier_phase_is_stale(self):
        assert refusal(written(new_game()), TimeUp, phase="writing") == "stale"


class TestVoting:
    def test_the_moderator_does_not_vote(self):
        assert refusal(written(new_game()), Vote, seat=A, number=1) == "moderator"

    def test_everyone_votes_lifts_that(self):
        state = voted(written(new_game(everyone_votes=True)), {A: REAL, **ALL_REAL})
        assert earned(state) == [1, 1, 1, 1]

    def test_nobody_votes_for_their_own_unless_it_has_a_twin(self):
        state = written(new_game())
        assert refusal(state, Vote, seat=B, number=slip_of(state, B)) == "own_slip"

    @pytest.mark.parametrize("number", [0, -1, 6])
    def test_a_vote_is_for_a_slip(self, number):
        assert refusal(written(new_game()), Vote, seat=B, number=number) == "no_such_slip"

    def test_a_vote_cannot_be_changed(self):
        state = voted(written(new_game()), {B: REAL})
        assert refusal(state, Vote, seat=B, number=slip_of(state, C)) == "already_voted"

    def test_no_vote_in_time_casts_none(self):
        state = play(voted(written(new_game()), {B: C}), TimeUp, phase="voting")
        assert earned(state) == [0, 0, 2, 0]


@pytest.mark.parametrize(
    ("answers", "votes", "spaces"),
    [
        pytest.param({}, {B: REAL, C: B, D: B}, [0, 5, 0, 0], id="all differ"),
        pytest.param({B: "Goat!"}, {B: B, C: REAL, D: B}, [0, 5, 1, 1], id="the truth written"),
        pytest.param({C: "the YAK"}, {B: REAL, C: A, D: B}, [2, 3, 2, 0], id="the same fake"),
        pytest.param({C: "yák"}, {B: B, C: REAL, D: REAL}, [0, 0, 3, 1], id="own twin voted for"),
        pytest.param({B: "billy-goat"}, {B: B, C: REAL, D: B}, [0, 5, 1, 1], id="an also form"),
        pytest.param({B: "goat"}, {B: REAL, C: D, D: REAL}, [0, 3, 0, 3], id="truth and a fake"),
        pytest.param({B: "goat", C: "goat"}, {B: C, C: A, D: REAL}, [2, 3, 4, 1], id="two truths"),
    ],
)
def test_scoring(answers, votes, spaces):
    assert earned(voted(written(new_game(), FAKES | answers), votes)) == spaces


class TestSpecialSpaces:
    def everyone_finds_it(self, state, *pips):
        state = written(state)
        return voted(state, dict.fromkeys(state.voters, REAL), *pips)

    def test_own_colour_doubles_the_next_round_only(self):
        state = on_board(new_game(everyone_votes=True), {1: B})
        positions = []
        for _ in range(3):
            state = self.everyone_finds_it(state)
            positions.append((state.scores[B], state.scores[C]))
        assert positions == [(1, 1), (3, 2), (4, 3)]

    def test_doubling_is_spent_on_zero_and_standing_still_does_not_renew_it(self):
        state = self.everyone_finds_it(on_board(new_game(everyone_votes=True), {1: B}))
        state = voted(written(state), {A: REAL, B: A, C: REAL, D: REAL})
        assert self.everyone_finds_it(state).scores[B] == 2

    def test_a_skipped_card_spends_neither_doubling_nor_the_moderators_turn(self):
        state = dealt(self.everyone_finds_it(on_board(new_game(everyone_votes=True), {1: B})))
        state = play(state, Skip)
        assert state.moderator == B
        assert self.everyone_finds_it(state).scores[B] == 3

    def test_extra_rolls_on_through_another_extra_to_a_space_that_counts(self):
        state = on_board(new_game(), {11: "extra", 14: "extra", 16: B}, B=10)
        state = self.everyone_finds_it(state, 3, 2)
        assert [(roll.at, roll.pips) for roll in state.phase.results[B].rolls] == [(11, 3), (14, 2)]
        assert (state.scores[B], state.movers[B].doubled) == (16, True)

    def test_the_roll_is_never_doubled(self):
        state = on_board(new_game(everyone_votes=True), {11: B, 13: "extra"}, B=10)
        assert self.everyone_finds_it(self.everyone_finds_it(state), 4).scores[B] == 17

    def test_passing_over_extra_does_nothing(self):
        state = voted(written(on_board(new_game(), {1: "extra"})), {B: A, C: A, D: A}, 6)
        assert state.scores[A] == 6


class TestFinish:
    def round_from(self, votes, answers=FAKES, **movers):
        return voted(written(on_board(new_game(), {}, **movers), answers), votes)

    def test_arriving_needs_no_exact_count_and_does_not_win(self):
        state = self.round_from({B: A, C: A, D: A}, A=29)
        assert (state.scores[A], state.phase.winner) == (30, None)

    def test_a_vote_in_a_later_round_wins(self):
        state = self.round_from({B: A, C: REAL, D: REAL}, A=30)
        assert play(state, Next).phase.winners == (A,)

    def test_finding_the_truth_on_finish_does_not(self):
        state = self.round_from(ALL_REAL, B=30)
        assert (state.scores[B], state.phase.winner) == (30, None)

    def test_nor_does_a_vote_of_ones_own(self):
        state = self.round_from({B: B, C: A, D: A}, FAKES | {C: "yak"}, B=30)
        assert state.phase.winner is None

    def test_most_votes_wins_among_those_on_finish(self):
        assert self.round_from({B: A, C: B, D: B}, A=30, B=30).phase.winner == B

    def test_a_newcomer_with_more_votes_does_not_stand_in_the_way(self):
        assert self.round_from({B: A, C: B, D: B}, A=30, B=29).phase.winner == A

    def test_a_tie_for_most_plays_on(self):
        state = self.round_from({B: A, C: B, D: REAL}, A=30, B=30, C=30)
        assert play(state, Next).round == 2

    @pytest.mark.parametrize(
        ("votes", "contenders", "final"),
        [
            (ALL_REAL, (), False),
            ({B: A, C: B, D: B}, (B,), True),
            ({B: A, C: B, D: C}, (A, B), False),
        ],
        ids=["no vote", "a win", "a tie"],
    )
    def test_the_reveal_says_who_won_or_tied(self, votes, contenders, final):
        seen = public_view(self.round_from(votes, A=30, B=30))
        assert (seen.contenders, seen.final) == (contenders, final)
