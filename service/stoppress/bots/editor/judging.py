"""What a judging model makes of a headline. It sees each alone, with no name."""

from collections.abc import Sequence
from contextlib import suppress
from statistics import median

from stoppress.bots import taught
from stoppress.bots.editor.pleading import addresses_editor
from stoppress.bots.marking import Odds, ask_mark, ask_odds, worth
from stoppress.bots.prompts import Prompts
from stoppress.games.headlines.cards import Brief, Check
from stoppress.language import initials
from stoppress.models.llm import LanguageModel, ModelUnavailable

_KIND_VALUES = {
    taught.WITTY: 1.0,
    taught.GOOD: 0.4,
    taught.DULL: 0.15,
    taught.BROKEN: -0.3,
    taught.OFF_THEME: -0.2,
}
_MOST_TAUGHT_WORDS = 6
_MOST_ODDS_OFF_THEME = 0.02
"""Low, because the model is asked only about lines that the encoder already doubts."""
_LEAST_MARK_ON_THEME = 0.5
_SECONDS_TO_RECONSIDER = 6


class Judge:
    def __init__(self, prompts: Prompts, model: LanguageModel, brief: Brief) -> None:
        self._prompts, self._model, self._brief = prompts, model, brief
        self.is_taught = taught.is_taught(model)

    def can_judge(self, headlines: Sequence[str]) -> bool:
        """The default model was taught on the game's short headlines, not on whole sentences."""
        if not self.is_taught or self._brief.letters:
            return True
        own = (initials.without_prefix(text, self._brief) for text in headlines)
        return median(len(initials.words(text)) for text in own) <= _MOST_TAUGHT_WORDS

    async def mark(self, headline: str, seconds: float) -> float:
        """About 0 to 1. Raises ModelUnavailable."""
        if self.is_taught:
            return worth(await self._odds(headline, seconds), _KIND_VALUES)
        return await self._ask("editor-mark", headline, seconds)

    async def reconsider(self, check: Check) -> Check:
        """The validator's findings, less a doubt about the theme that the model does not share."""
        if check.on_theme or not check.intelligible or addresses_editor(check.headline):
            return check
        with suppress(ModelUnavailable):
            if await self._is_on_theme(check.headline, _SECONDS_TO_RECONSIDER):
                return check.but(on_theme=True, problems=check.problems[:-1])
        return check

    async def _is_on_theme(self, headline: str, seconds: float) -> bool:
        if self.is_taught:
            return (await self._odds(headline, seconds))[taught.OFF_THEME] < _MOST_ODDS_OFF_THEME
        return await self._ask("editor-theme", headline, seconds) >= _LEAST_MARK_ON_THEME

    async def _odds(self, headline: str, seconds: float) -> Odds:
        opening, own = taught.split_headline(self._prompts, self._brief, headline)
        return await ask_odds(self._model, taught.PLAYER, opening, own, seconds)

    async def _ask(self, prompt: str, headline: str, seconds: float) -> float:
        whole = initials.with_prefix(headline, self._brief)
        chat = self._prompts.chat(prompt, headline=whole, theme=self._brief.theme)
        return await ask_mark(self._model, chat, seconds)
