"""The `overroll` command: its arguments, its language and its exit status."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from tracker.base.errors import Refusal
from tracker.base.language import LANGUAGES, locale_language, speak
from tracker.cli.arguments import parse
from tracker.store.library import Library

REFUSED = 2


def run() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        status = main(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 0
    except KeyboardInterrupt:
        status = 130
    sys.exit(status)


def main(words: Sequence[str]) -> int:
    """Carry out one call, and give its exit status."""
    library = Library()
    try:
        speak(_asked_language(words) or locale_language())
        if not _asked_language(words) and library.settings.language != "auto":
            speak(library.settings.language)
        arguments = parse(list(words))
        module, function = arguments.call.split(":")  # each call imports only what it needs
        return getattr(import_module(f"tracker.cli.{module}"), function)(arguments, library) or 0
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return REFUSED


def _asked_language(words: Sequence[str]) -> str | None:
    """Found before the arguments are parsed, so that their help and mistakes are in it too."""
    joined = [
        f"{word}={after}" if word == "--lang" else word
        for word, after in zip(words, [*words[1:], ""], strict=False)
    ]
    return next((each for each in LANGUAGES if f"--lang={each}" in joined), None)
