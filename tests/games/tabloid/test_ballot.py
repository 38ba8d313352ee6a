from collections import Counter
from random import Random

import pytest

from stoppress.games.chance import Chance
from stoppress.games.sameness import identity
from stoppress.games.tabloid.ballot import Answer, make_ballot, set_alike
from tests.games.tabloid.rounds import CARD


def ballot_of(answers, seed=0):
    written = {seat: Answer(text=text) for seat, text in answers.items()}
    return make_ballot(CARD, written, Chance.fresh(Random(seed)))


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("a Goat!!", "GOAT"),
        ('"An owl."', "OWL"),
        ("the half-baked   café", "HALF BAKED CAFE"),
        ("king’s hat 🎩", "KING'S HAT"),
        ("U.S. navy", "US NAVY"),
        ("$1,000.50", "$1,000.50"),
        ("fish & chips", "FISH AND CHIPS"),
        ("A", "A"),
        ("A-list actor", "A LIST ACTOR"),
        ("an A&E nurse", "A AND E NURSE"),
        ("... “the” goat", "GOAT"),
        ("हिन्दी", "हिन्दी"),
    ],
)
def test_slips_are_set_alike(text, printed):
    assert set_alike(text) == printed


@pytest.mark.parametrize("twin", ["THE ICE-CREAM", "icecream", "an Íce  cream.", "I\u0301ce cream"])
def test_identical_ignores_case_accents_punctuation_spacing_and_an_article(twin):
    assert identity(twin) == identity("ice cream")


def test_only_a_leading_article_is_ignored():
    assert identity("anteater") != identity("teater")
    assert identity("feed the cat") != identity("feed cat")


def test_identical_answers_keep_their_own_slips_in_one_spelling():
    texts = [slip.text for slip in ballot_of({0: "ice cream", 1: "Icecream"})]
    assert sorted(Counter(texts).values()) == [1, 2]


def test_the_order_in_which_answers_came_leaves_no_trace():
    assert ballot_of({0: "owl", 1: "yak", 2: "emu"}) == ballot_of({2: "emu", 0: "owl", 1: "yak"})


def test_the_truth_is_as_likely_in_one_place_as_another():
    ballots = (ballot_of({0: "owl", 1: "yak", 2: "emu"}, seed) for seed in range(1000))
    places = Counter(slip.number for ballot in ballots for slip in ballot if slip.real)
    assert all(200 < places[number] < 300 for number in (1, 2, 3, 4))
