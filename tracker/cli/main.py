"""The entry point of `overroll`: it sets the language, runs a subcommand and gives the exit status."""

import gc
import io
import sys
import traceback
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import NoReturn

from tracker.cli.arguments import EarlyOptions, early_options, parse
from tracker.core.base.errors import FileFault, Refusal, system_reason
from tracker.core.base.files import unused_path, write_atomically
from tracker.core.base.language import _, locale_language, set_language
from tracker.core.library.campaigns import CampaignSettings
from tracker.core.library.folders import home_folder
from tracker.core.library.library import Library
from tracker.core.library.settings import Settings
from tracker.core.shell.arguments import named_campaign, present_campaign
from tracker.core.shell.output import discard_output, warn
from tracker.features.campaign.journal.file import finish_interrupted

CRASHED, REFUSED, INTERRUPTED = 1, 2, 130


def run() -> NoReturn:
    """Run the process's command line and exit. No error reaches the terminal as a traceback."""
    # Modules and records live until the end, so the collector need not go through them again and again.
    gc.freeze()
    gc.set_threshold(10_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    argv = sys.argv[1:]
    is_guest = early_options(argv).is_guest
    try:
        status = main(argv)
        print(end="", flush=True)
    except BrokenPipeError:  # as under `| head`
        discard_output()
        status = 0
    except OSError as error:  # such as output to a full disk
        discard_output()
        reason = system_reason(error)
        if error.filename and not is_guest:  # a guest is not told the path
            reason = f"{error.filename}: {reason}"
        warn(_("Overroll had to stop: {reason}", reason=reason))
        status = REFUSED
    except KeyboardInterrupt:
        status = INTERRUPTED
    except Exception as error:
        warn(_report_crash(error, guest=is_guest))
        status = CRASHED
    sys.exit(status)


def main(argv: Sequence[str]) -> int:
    """Run one subcommand, and return its exit status."""
    first = Library(campaign="")
    try:
        arguments = _apply_settings_and_parse(argv, first)
        library = _library_for(arguments, first, is_guest=early_options(argv).is_guest)
        with suppress(Refusal):  # whatever needs the journal will say what is wrong with it
            finish_interrupted(library)
        arguments.run(arguments, library)
    except Refusal as refusal:
        warn(refusal)
        return REFUSED
    return 0


def _apply_settings_and_parse(argv: Sequence[str], library: Library) -> Namespace:
    """Apply the settings first, for their language. If they are broken, what helps to fix them still runs."""
    options = early_options(argv)
    set_language(options.language or locale_language())
    try:
        _apply_settings(options, library)
    except Refusal as error:
        warning = f"{error}\n{_('The default settings are used instead.')}"
        try:
            arguments = parse(argv)
        except SystemExit:  # after --help or --version
            warn(warning)
            raise
        if arguments.needs_settings:
            raise
        warn(warning)
        library.settings = Settings()
        return arguments
    return parse(argv)


def _apply_settings(options: EarlyOptions, library: Library) -> None:
    try:
        language = library.settings.language
    except Refusal:
        if options.is_guest:
            raise FileFault(_("The settings cannot be read. Tell the GM.")) from None
        raise
    if not options.language and language != "auto":
        set_language(language)
    library.share_if_asked()


def _library_for(arguments: Namespace, first: Library, *, is_guest: bool) -> Library:
    """Return the library of the campaign that a subcommand works in. `first` is the first campaign's."""
    follows_the_gm = is_guest and not getattr(arguments, "fight", None) and named_campaign(arguments) is None
    if follows_the_gm or not arguments.needs_campaign:
        return first
    try:
        if arguments.needs_settings:
            return first.of_campaign(present_campaign(arguments, first)).checked()
        return _even_if_damaged(arguments, first)
    except Refusal:
        if is_guest:  # the reason names folders and other campaigns
            raise FileFault(_("The campaign cannot be opened. Tell the GM.")) from None
        raise


def _even_if_damaged(arguments: Namespace, first: Library) -> Library:
    """Open even a damaged campaign, with a warning, for the subcommands that help to mend it."""
    try:
        library = first.of_campaign(present_campaign(arguments, first))
    except FileFault as error:
        warn(error)
        library = first
    try:
        library.checked()
    except FileFault as error:
        warn(error)
        library.campaign_settings = CampaignSettings()
    return library


def _report_crash(error: BaseException, *, guest: bool) -> str:
    """Write the traceback, which may hold the GM's secrets, to a private file. Return a message to show."""
    message = _("Overroll has stopped because of an internal error. Every confirmed command is saved.")
    path = unused_path(home_folder() / "crashes" / f"{datetime.now():%Y%m%d-%H%M%S}.txt")
    details = "".join(traceback.format_exception(error))
    try:
        write_atomically(path, details.encode(errors="replace"), mode=0o600)
    except FileFault:
        return message
    advice = _("Tell the GM.") if guest else _("The details are in {path}.", path=path)
    return f"{message} {advice}"
