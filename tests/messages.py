"""Finds every message in the source. `make messages` brings the catalogues up to date with it."""

import ast
import json
import re
import tomllib
from pathlib import Path

import polib

from stoppress.api.messages import SHIPPED
from stoppress.language import wording

CHECKOUT = Path(__file__).parents[1]
PACKAGE = CHECKOUT / "service" / "stoppress"
STRING = r'"(?:[^"\\]|\\.)*"'
CALL = re.compile(rf"\b(?:t|rich|plural)\(\s*({STRING})(?:,\s*({STRING}))?")

# The modules that talk to players. Whatever reads as prose in them is a message.
SPEAKERS = """
    api/errors api/guard api/service api/sockets rooms/* referees/actions
    referees/headlines referees/tabloid
    games/moves games/rules games/tabloid/* games/headlines/* language/family language/wording
    decks/account decks/headlines decks/own decks/tabloid decks/importing/__init__
    decks/importing/columns decks/importing/decoding decks/importing/delimited
    decks/importing/feeds decks/importing/making decks/importing/marks decks/importing/reading
    decks/importing/records decks/importing/rows decks/importing/sifting decks/importing/workbooks
    models/budget models/failures models/source models/embedded/engine models/embedded/fetch
    models/embedded/catalogue models/embedded/child models/embedded/supervisor bots/editor/reasons
"""
# What is given to these is for the operator or the programmer.
UNSPOKEN = re.compile(
    r"log\.\w+|re\.\w+|Field|Counter|Gauge|Histogram|Random|progress|Unreadable\w*"
    r"|(Runtime|Type|Lookup|Assertion)Error"
)
PROSE = re.compile(r"[A-Za-z]{2}[.,:]? |[ ][A-Za-z]{2}")
# These are put together in ways that the search cannot follow.
ASSEMBLED = [
    *("1 headline", "{count} headlines", "1 theme", "{count} themes", "name", "duplicate"),
    *("a lie that {reason}", "a spelling that {reason}", "is not fit for a family"),
    *("row {number}", "sheet {title}, row {number}", "{count}  {reason} ({where})"),
    *("{where}: {reason}.", "{where}, {reason}", "{reason}."),
]
# Pieces of those, and prose that only a program or the command line is given.
NOT_MESSAGES = re.compile(
    r" and $|a lie$|a spelling$|\{kind\} that|is \{|\{prefix\}row|sheet \{"
    r"|The \{field\} (\{|is not right)|An action is a dict|no such action|The games here are"
    r"|A budget cannot|\{(spec|name|path)\} (is not|cannot)|\{gb\} GB$"
)
# The rest of its strings are what providers say.
FAILURES = PACKAGE / "models" / "failures.py"


def all_messages():
    """By context and English: the English plural, if there is one, and the file."""
    found = {}
    for file in sorted((PACKAGE / "web").rglob("*.js")):
        code = re.sub(r"/\*\*.*?\*/", "", file.read_text(encoding="utf-8"), flags=re.DOTALL)
        for one, many in CALL.findall(code):
            found.setdefault((None, json.loads(one)), (many and json.loads(many), file))
    for message, file in server_messages():
        found.setdefault(("server", message), ("", file))
    return found


def server_messages():
    for pattern in SPEAKERS.split():
        for file in sorted(PACKAGE.glob(f"{pattern}.py")):
            for text in texts(ast.parse(file.read_text(encoding="utf-8"))):
                if is_message(text) and (file != FAILURES or text.endswith(".")):
                    yield text.replace("{}", "{count}"), file
    yield from ((message, None) for message in ASSEMBLED)
    personas = CHECKOUT / "prompts" / "personas.toml"
    for bot in tomllib.loads(personas.read_text(encoding="utf-8"))["bot"]:
        yield bot["blurb"], personas
    for deck in sorted((CHECKOUT / "decks" / "tabloid").glob("*.json")):
        for category in re.findall(r'"category": "(.+?)"', deck.read_text(encoding="utf-8")):
            yield category, None


def is_message(text):
    is_prose = PROSE.search(re.sub(r"\{\w*\}", "0", text))
    return is_prose and not NOT_MESSAGES.match(text) and text not in wording.in_english()


def texts(node):
    match node:
        case ast.Expr(value=ast.Constant()):
            pass
        case ast.Call() if UNSPOKEN.fullmatch(ast.unparse(node.func)):
            pass
        case ast.Constant(value=str()):
            yield node.value
        case ast.JoinedStr():
            yield "".join(map(template_piece, node.values))
        case _:
            for child in ast.iter_child_nodes(node):
                yield from texts(child)


def template_piece(part):
    """A placeholder is named after the last word in its expression."""
    if isinstance(part, ast.Constant):
        return part.value
    words = re.findall(r"[a-z]\w*", ast.unparse(part.value).lower())
    return f"{{{words[-1].rstrip('_')}}}"


def update_catalogues():
    template = polib.POFile()
    for (context, english), (plural, file) in all_messages().items():
        forms = {"msgid_plural": plural, "msgstr_plural": {0: "", 1: ""}} if plural else {}
        places = [(file.relative_to(CHECKOUT).as_posix(), "")] if file else []
        template.append(polib.POEntry(msgctxt=context, msgid=english, occurrences=places, **forms))
    for file in SHIPPED.glob("*.po"):
        catalogue = polib.pofile(str(file), wrapwidth=0)
        catalogue.merge(template)
        catalogue[:] = [entry for entry in catalogue if not entry.obsolete]
        catalogue.save(newline="\n")
        print(f"{file.name}: {len(catalogue.untranslated_entries())} to translate")


if __name__ == "__main__":
    update_catalogues()
