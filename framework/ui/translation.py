"""`Translation`, a gettext catalogue, and `TranslationServer`, a tree's language."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from framework.core.errors import warn
from framework.core.service import Server
from framework.scene.loading import Asset
from framework.ui.layout import Layout

if TYPE_CHECKING:
    from framework.core.tree import SceneTree

Messages = Mapping[tuple[str, str], Sequence[str]]  # the forms, by context and message

SOURCE_LOCALE = "en"
LOCALE = "locale"  # the player's setting


def standardize_locale(locale: str) -> str:
    """`"pt-br.UTF-8"` as `"pt_BR"`. Raises ValueError for what is no locale."""
    match = re.fullmatch(r"([a-zA-Z]{2,3})((?:[-_][a-zA-Z0-9]{2,8})*)(\.[\w-]+)?(@\w+)?", locale)
    if match is None:
        raise ValueError(f'"{locale}" is not a locale, such as "pl" or "pt_BR"')
    parts = [
        part.title() if len(part) == 4 else part.upper() for part in re.split("[-_]", match[2])
    ]
    return match[1].lower() + "_".join(parts) + (match[4] or "")


class Translation(Asset):
    """The messages of one language, from a gettext `.po` or `.mo` file."""

    def __init__(
        self,
        locale: str,
        messages: Messages,
        plural_rule: Callable[[int], int] = lambda n: int(n != 1),
        path: Path | None = None,
    ) -> None:
        self.locale, self.path = standardize_locale(locale), path
        self._messages, self._plural_rule = messages, plural_rule

    def __repr__(self) -> str:
        return f"<Translation {self.locale}>"

    @classmethod
    def from_file(cls, path: Path) -> Translation:
        """Raises ValueError with the line and the reason why a file is no usable catalogue."""
        from framework.ui.catalogue import read_catalogue

        return cls(*read_catalogue(path), path)

    def get_message(self, message: str, context: str = "") -> str:
        """The translation, or "" if there is none."""
        return self._messages.get((context, message), ("",))[0]

    def get_plural_message(
        self, message: str, plural_message: str, n: int, context: str = ""
    ) -> str:
        forms = self._messages.get((context, message), ())
        index = self._plural_rule(abs(int(n)))
        return forms[index] if 0 <= index < len(forms) else ""


class TranslationServer(Server):
    """The language of one tree, and the project's catalogues. Get it with `of`."""

    def __init__(self, tree: SceneTree) -> None:
        super().__init__(tree)
        self._layout = tree.service(Layout)
        self._translations: list[Translation] = [
            *(self._layout.project.linked("translations") or ())
        ]
        self._locale = SOURCE_LOCALE
        if self._translations:  # a game in one language need not read the settings
            self._locale = self._chosen()
            tree.settings.changed.connect(self._setting_changed)
        self._current = self._matching()

    @property
    def locale(self) -> str:
        """Such as "pl" or "pt_BR". It starts as the setting "locale", or else "en"."""
        return self._locale

    @locale.setter
    def locale(self, locale: str) -> None:
        if (locale := standardize_locale(locale)) != self._locale:
            self._locale = locale
            self._changed()

    def get_locale(self) -> str:
        return self._locale

    def set_locale(self, locale: str) -> None:
        self.locale = locale

    def get_loaded_locales(self) -> list[str]:
        return list(dict.fromkeys(each.locale for each in self._translations))

    def add_translation(self, translation: Translation | str) -> None:
        """Add a catalogue, which wins over earlier ones of its locale."""
        loaded = Translation.load(translation) if isinstance(translation, str) else translation
        if not self._translations:
            self._locale = self._chosen(self._locale)
            self.tree.settings.changed.connect(self._setting_changed)
        self._translations.append(loaded)
        self._changed()

    def tr(self, message: str, context: str = "") -> str:
        """A message in the present language, or as it is if no catalogue has it."""
        for each in self._current:
            if found := each.get_message(message, context):
                return found
        return message

    def tr_n(self, message: str, plural_message: str, n: int, context: str = "") -> str:
        """The form of a message that suits the number `n`."""
        for each in self._current:
            if found := each.get_plural_message(message, plural_message, n, context):
                return found
        return message if n == 1 else plural_message

    def _chosen(self, default: str = SOURCE_LOCALE) -> str:
        try:
            return standardize_locale(self.tree.settings.get(LOCALE, default))
        except ValueError as error:
            warn(f'the setting "{LOCALE}" is passed over: {error}')
            return default

    def _setting_changed(self, key: str) -> None:
        if key == LOCALE:
            self.locale = self._chosen()

    def _matching(self) -> list[Translation]:
        """The locale's own catalogues, its language's, other regions', and last English."""

        def distance(each: Translation) -> int | None:
            for rank, locale in enumerate((self._locale, SOURCE_LOCALE)):
                language = re.split("[_@]", locale)[0]
                if re.split("[_@]", each.locale)[0] == language:
                    return 3 * rank + (each.locale != locale) * (1 + (each.locale != language))
            return None

        found = [each for each in reversed(self._translations) if distance(each) is not None]
        return sorted(found, key=lambda each: distance(each) or 0)

    def _changed(self) -> None:
        self._current = self._matching()
        for control in self._layout.controls:
            control._renew_()
        self.tree.root.propagate_call("translation_changed")
