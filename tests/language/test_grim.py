import pytest

from stoppress.language.grim import is_grim


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Hundreds Perish", "en"),
        ("SHOOT in the head", "en"),
        ("visits a strip club", "en"),
        ("the murderer's hat", "en"),
        ("a noose", "en"),
        ("Peacock Bites Children", "en"),
        ("sleeping with his secretary", "en"),
        ("Lobo devora a niños", "es"),
        ("Bruja asesina alcalde", "es"),
        ("Hallan CADÁVERES", "es"),
    ],
)
def test_a_grim_subject_is_found_in_any_form(text, language):
    assert is_grim(text, language)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Skilled dieter misses deadline", "en"),
        ("Mata Hari plays the viola", "en"),
        ("Comic strip opens club", "en"),
        ("Children bite peacock cake", "en"),
        ("Matadero anuncia disparate", "es"),
    ],
)
def test_a_word_that_only_looks_like_one_is_let_be(text, language):
    assert not is_grim(text, language)
