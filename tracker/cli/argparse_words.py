"""argparse's own words. It looks them up in the process's default gettext domain, which has none."""

import argparse

from tracker.base.language import N_, _

# Those that our calls can meet, in each version of Python that we support.
MESSAGES = (
    N_("usage: "),
    N_("positional arguments"),
    N_("options"),
    N_("show this help message and exit"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("the following arguments are required: %s"),
    N_("expected one argument"),
    N_("ignored explicit argument %r"),
    N_("invalid %(type)s value: %(value)r"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
)


def translate_argparse() -> None:
    vars(argparse)["_"] = lambda message: message and _(message)
