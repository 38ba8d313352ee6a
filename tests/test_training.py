"""What the adapters are taught. Training itself needs PyTorch, and is not run here."""

from random import Random

import pytest

from stoppress.bots import taught
from stoppress.decks.tabloid import shipped_deck
from stoppress.evaluation.tables import SHIPPED, read_table
from stoppress.games.sameness import identity
from stoppress.models.embedded.catalogue import ADAPTERS, adapter_file
from training.lessons import EXAMPLES, kind_of, lessons
from training.packing import Tree


@pytest.fixture(scope="module")
def texts():
    return {
        adapter: [text for lesson in lessons(adapter, Random(0)) for text in lesson.texts]
        for adapter in ADAPTERS
    }


def test_no_shipped_headline_or_answer_is_taught(texts):
    deck = shipped_deck().headlines
    lies = [text for each in texts.values() for text in each if text[0][0].startswith("News:")]
    assert len(lies) > 10_000
    fillings = {identity(line.removesuffix(taught.MARK)) for _, (line, _), _ in lies}
    assert not fillings & {identity(card.answer) for card in deck}
    headlines = {opening.splitlines()[0].removeprefix("News: ") for (opening, _), *_ in lies}
    assert not headlines & {card.text for card in deck}


@pytest.mark.parametrize(
    ("adapter", "table", "column"),
    [
        (taught.PLAYER, SHIPPED / "rounds.csv", "joke"),
        (taught.PLAYER, SHIPPED / "pairs.csv", "better"),
        (taught.PLAYER, EXAMPLES.parents[1] / "eval" / "data" / "joke-pairs.csv", "better"),
        (taught.GRADER, SHIPPED / "graded-acrostics.csv", "line"),
    ],
)
def test_no_adapter_is_taught_a_joke_that_it_is_measured_on(texts, adapter, table, column):
    learnt = {identity(line) for _, (line, _), *_ in texts[adapter]}
    assert not learnt & {identity(row[column]) for row in read_table(table, (column,))}


def test_the_grader_shares_no_example_with_the_player_and_writes_nothing(texts):
    player, grader = (
        {(text[0][0], text[1][0]) for text in texts[adapter]}
        for adapter in (taught.PLAYER, taught.GRADER)
    )
    assert grader
    assert not player & grader
    assert {text[1][1] for text in texts[taught.GRADER]} == {0}


def test_a_shared_opening_is_packed_once():
    tree = Tree()
    tree.add([(("ab", 0), ("cd", 1)), (("ab", 0), ("xy", 2))], lambda text: list(text.encode()))
    assert bytes(tree.tokens) == b"abcx"
    assert tree.paths == [[0], [0, 1], [0, 1, 2], [0, 1, 3]]
    assert tree.targets == [(1, 99, 1), (2, 100, 1), (1, 120, 2), (3, 121, 2)]


def test_each_mark_is_asked_of_every_line_in_its_lesson():
    tree, codes = Tree(), {" good": [1], " dull": [2]}
    texts = [(("a", 0), ("b", 0), (" good", 1)), (("a", 0), ("c", 0), (" dull", 1))]
    tree.add(texts, lambda text: codes.get(text, list(text.encode())))
    asked = [([tree.targets[at] for at in places], own) for places, own in tree.contrasts]
    assert asked == [
        ([(1, 1, 0), (2, 1, 0)], [True, False]),
        ([(1, 2, 0), (2, 2, 0)], [False, True]),
    ]


def test_a_drill_keeps_one_line_of_each_kind():
    for lesson in lessons(taught.PLAYER, Random(0))[::50]:
        kinds = [kind_of(text) for text in lesson.as_drill(Random(0)).texts]
        assert sorted(kinds) == sorted({kind_of(text) for text in lesson.texts} - {""})


@pytest.mark.parametrize("adapter", ADAPTERS)
def test_each_adapter_is_shipped_and_small(adapter):
    assert 0 < adapter_file(adapter).stat().st_size < 20e6
