"""Each device has its own language, whatever the cards and the other devices are in."""

import re

import pytest
from playwright.sync_api import expect

from stoppress.resources import data_dir
from tests.browser.devices import HEADLINES, start

RECORD_SPEECH = "window.said = []; speechSynthesis.speak = (u) => said.push([u.lang, u.text]);"
FROM_SERVER = 'async (text) => (await import("./static/core/from-server.js")).fromServer(text)'
POLISH = """
msgid "Play solo"
msgstr "Graj solo"

msgid "{count} category"
msgid_plural "{count} categories"
msgstr[0] "{count} kategoria"
msgstr[1] "{count} kategorie"
msgstr[2] "{count} kategorii"

msgctxt "server"
msgid "There is no room with that code."
msgstr "Nie ma pokoju o tym kodzie."
"""


def join_in_spanish(device, code, name):
    guest = device(locale="es-MX")
    guest.page.goto(f"{guest.url}?room={code}")
    guest.page.get_by_label("Tu nombre").fill(name)
    guest.press("Tomar asiento")
    return guest.reaches("lobby")


def test_a_spanish_phone_and_screen_play_tabloid_beside_an_english_phone(room, device):
    [ann] = room("Ann", bots=1, settings=[("Everyone votes",)])
    bea = join_in_spanish(device, ann.code, "Inés")
    tv = device(locale="es")
    tv.page.add_init_script(RECORD_SPEECH)
    tv.watch(ann.code)
    expect(bea.page.locator("html")).to_have_attribute("lang", "es")
    bea.sees("Esperando a que Ann empiece")
    blurbs = [each.page.locator(".lobby-name .hint").text_content() for each in (ann, bea)]
    assert blurbs[0] != blurbs[1]

    start([ann, bea, tv])
    expect(bea.page.locator("h1")).to_have_attribute("lang", "en")
    bea.send("?!")
    bea.sees("La respuesta necesita al menos una palabra.")
    ann.send("?!")
    ann.sees("An answer needs at least one word.")
    bea.send("Close")  # a player's words stay as typed, though the catalogue has them
    ann.send("purple trombones")
    for voter, text in [(ann, "Close"), (bea, "purple trombones")]:
        voter.page.locator("button.slip-face", has_text=re.compile(text, re.I)).press("Enter")
    tv.page.wait_for_function("() => said.some(([, text]) => text.startsWith('un bulo de'))")
    said = tv.page.evaluate("said")
    assert {lang for lang, text in said if "un bulo de" in text} == {"es"}
    assert {lang for lang, text in said if "purple trombones" in text} == {"en"}


def test_a_headline_is_refused_picked_and_written_up_in_each_devices_language(room, device):
    settings = [("Chips", "1"), ("AI editor",)]
    [ann] = room("Ann", game=HEADLINES, settings=settings)
    bea = join_in_spanish(device, ann.code, "Bea")
    start([ann, bea], "regular")
    bea.send("7 enanos")
    bea.sees(re.compile(r"«7» empieza por la cifra 7, pero tiene que empezar por \w\."))
    bea.send(bea.headline())
    expect(bea.box).to_have_value("")
    bea.press("Ya está")
    ann.press("Pass")
    ann.sees("Press again")
    ann.press("Pass")
    bea.press("¡Paren las rotativas!")
    for text in ("¡Victoria para", "tras 1 ronda de", "Firma estrella", "Salió en portada"):
        bea.sees(text)
    for text in ("wins!", "after 1 round of", "Star writer", "Made the front page"):
        ann.sees(text)


def test_the_switch_is_remembered_and_keeps_the_seat_and_the_draft(room):
    [ann] = room("Ann", bots=2)
    start([ann])
    ann.box.fill("half a lie")
    ann.press("Menu")
    ann.page.get_by_label("Language", exact=True).select_option(label="Español")
    ann.sees("Tu bulo")
    expect(ann.box).to_have_value("half a lie")
    ann.page.goto(ann.url)
    ann.sees("Jugar solo")
    assert ann.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    ann.page.get_by_label("Idioma").select_option(label="English")
    ann.sees("Play solo")


def test_the_servers_messages_are_translated_with_those_inside_them(device):
    visitor = device(locale="es")
    visitor.page.goto(visitor.url)
    visitor.sees("Jugar solo")
    for english, spanish in {
        "Line 3: more than one blank.": "Línea 3: más de un hueco.",
        "No headline could be used.\n       2  too short (line 1, line 2)": (
            "No se ha podido usar ningún titular.\n       2  demasiado corto (línea 1, línea 2)"
        ),
        "The family filter stops “too long”. Try other words.": (
            "El filtro familiar no deja pasar «too long». Prueba con otras palabras."
        ),
        "A bot did not answer in time. A stand-in moved for it.": (
            "Un bot no ha respondido a tiempo. Ha jugado un suplente en su lugar."
        ),
        "The disk is full. Make room, or play with --model none.": (
            "El disco está lleno. Haz sitio o juega con --model none."
        ),
        "The next release says this: $& (and more).": "The next release says this: $& (and more).",
    }.items():
        assert visitor.page.evaluate(FROM_SERVER, english) == spanish


@pytest.fixture
def polish():
    file = data_dir() / "languages" / "pl.po"
    file.parent.mkdir(exist_ok=True)
    file.write_text(POLISH, encoding="utf-8")
    yield
    file.unlink()


def test_a_third_language_needs_only_its_file(device, polish):
    visitor = device()
    visitor.page.goto(visitor.url)
    visitor.page.get_by_label("Language", exact=True).select_option(label="Polski")
    visitor.sees("Graj solo")
    visitor.sees("Party night!")
    refusal = visitor.page.evaluate(FROM_SERVER, "There is no room with that code.")
    assert refusal == "Nie ma pokoju o tym kodzie."
    visitor.page.locator(".solo-choices").press("Enter")
    boxes = visitor.page.locator(".solo-categories input")
    for index, form in enumerate(["kategoria", *["kategorie"] * 3, "kategorii"]):
        boxes.nth(index).check()
        expect(visitor.page.locator(".solo-choices")).to_contain_text(f"{index + 1} {form}")
