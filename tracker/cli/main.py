"""The `overroll` command: its arguments, its language and its exit status."""

import gc
import io
import sys
from argparse import Namespace
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from tracker.base.errors import FileFault, Refusal
from tracker.base.language import LANGUAGES, _, locale_language, set_language
from tracker.cli.arguments import parse
from tracker.cli.output import complain, fall_silent
from tracker.library.library import Library
from tracker.library.settings import Settings

CRASHED, REFUSED, INTERRUPTED = 1, 2, 130
_WITHOUT_SETTINGS = ("library:where", "library:check")


def run() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        status = main(sys.argv[1:])
        print(end="", flush=True)
    except BrokenPipeError:  # as under `| head`
        fall_silent()
        status = 0
    except OSError as error:  # such as output to a full disk
        fall_silent()
        reason = error.strerror if _is_guest(sys.argv[1:]) else error  # without the path
        complain(_("Overroll had to stop: {reason}", reason=reason))
        status = REFUSED
    except KeyboardInterrupt:
        status = INTERRUPTED
    except Exception as error:
        from tracker.library.crash_reports import report_crash

        complain(report_crash(error, Library(), guest=_is_guest(sys.argv[1:])))
        status = CRASHED
    gc.freeze()  # or the interpreter sweeps them all on its way out
    sys.exit(status)


def main(words: Sequence[str]) -> int:
    """Carry out one call, and give its exit status."""
    library = Library()
    try:
        set_language(_asked_language(words) or locale_language())
        arguments = _settings_and_arguments(words, library)
        module, function = arguments.call.split(":")  # each call imports only what it needs
        return getattr(import_module(f"tracker.cli.{module}"), function)(arguments, library) or 0
    except Refusal as refusal:
        complain(refusal)
        return REFUSED


def _settings_and_arguments(words: Sequence[str], library: Library) -> Namespace:
    """The settings come first for their language. Broken ones stop no call that helps to mend them."""
    try:
        _apply_settings(words, library)
    except Refusal as fault:
        warning = f"{fault}\n{_('The default settings are used instead.')}"
        try:
            arguments = parse(list(words))
        except SystemExit:  # after --help or --version
            complain(warning)
            raise
        if arguments.call not in _WITHOUT_SETTINGS:
            raise
        complain(warning)
        library.settings = Settings()
        return arguments
    return parse(list(words))


def _apply_settings(words: Sequence[str], library: Library) -> None:
    try:
        language = library.settings.language
    except Refusal:
        if _is_guest(words):
            raise FileFault(_("The settings cannot be read. Tell the GM.")) from None
        raise
    if not _asked_language(words) and language != "auto":
        set_language(language)
    library.share_if_asked()


def _is_guest(words: Sequence[str]) -> bool:
    """A player or the display, who are told nothing about the GM's files."""
    call = next((word for word in words if not word.startswith("-") and word not in LANGUAGES), "")
    return call == "watch" or any(word.partition("=")[0] == "--as" for word in words)


def _asked_language(words: Sequence[str]) -> str | None:
    """Found before the arguments are parsed, so that their help and mistakes are in it too."""
    joined = [
        f"{word}={after}" if word == "--lang" else word
        for word, after in zip(words, [*words[1:], ""], strict=False)
    ]
    return next((each for each in LANGUAGES if f"--lang={each}" in joined), None)
