"""The command bar: the commands of `overroll do`, with completion."""

from tracker.base.errors import Refusal
from tracker.base.language import N_, _
from tracker.base.strings import folded
from tracker.commands.command import Verb, quoted
from tracker.commands.parser import Word, split_words
from tracker.commands.verbs import AMEND, VERBS, parse_command
from tracker.session.resolver.offered import needs_resolver
from tracker.session.resolver.resolver import Resolver
from tracker.ui.clerk import CommandRunner
from tracker.ui.dialogs.commanding import resolve
from tracker.ui.dialogs.offers import Offers
from tracker.ui.kit.actions import action
from tracker.ui.kit.entry import TextLine
from tracker.ui.kit.ink import Line, Span, flowed
from tracker.ui.kit.layers import Dialog

_MOST_SHOWN = 60


class CommandBar(Dialog):
    width = 100

    def __init__(self, clerk: CommandRunner) -> None:
        super().__init__(clerk.stage)
        self.clerk, self.title = clerk, _("Command")
        self.entry = TextLine()
        self._recalled = len(clerk.typed)
        self._cycle: list[str] = []  # the whole lines that tab goes through

    @property
    def takes_text(self) -> bool:
        return True

    @action("enter", N_("Carry it out"), hint=N_("OK"))
    def submit(self) -> None:
        if not (line := self.entry.text.strip()):
            self.close()
            return
        command = parse_command(line)

        def done() -> None:
            self.clerk.typed.append(line)
            self.close()

        if not needs_resolver(command.verb) and command.verb is not AMEND:
            self.clerk.do(command, done)
            return
        resolver = Resolver(self.clerk.session, command, rolling=True)
        if resolver.is_ready:
            self.clerk.announce(resolver.apply())
        else:
            resolve(self.clerk, command, rolling=True)
        done()

    @action("tab", N_("Complete"), hint=N_("Complete"))
    def complete(self) -> None:
        line = self.entry.text
        if line in self._cycle:
            self.entry.put(self._cycle[(self._cycle.index(line) + 1) % len(self._cycle)])
            return
        start, found = self._completions()
        self._cycle = [line[:start] + each for each in found] if found[1:] else []
        if len(found) == 1:
            self.entry.put(line[:start] + found[0] + ("" if found[0].endswith("=") else " "))
        elif found:
            self.entry.put(self._cycle[0])

    @action("up", N_("An earlier command"), hint=N_("Earlier"))
    def earlier(self) -> None:
        self._recall(-1)

    @action("down", N_("A later command"))
    def later(self) -> None:
        self._recall(1)

    def _recall(self, step: int) -> None:
        lines = [*self.clerk.typed, ""]
        self._recalled = max(0, min(len(lines) - 1, self._recalled + step))
        self.entry.put(lines[self._recalled])

    def other_key(self, key: str) -> None:
        self.entry.press(key)

    def _words(self) -> list[Word]:
        """The last is the one being typed, which may be empty."""
        line = self.entry.text
        open_quote = line.count('"') % 2
        try:
            words = split_words(line + '"' * open_quote)
        except Refusal:
            words = []
        return (
            words if words and (open_quote or not line.endswith(" ")) else [*words, Word("", "", len(line))]
        )

    def _completions(self) -> tuple[int, list[str]]:
        """Where the last word starts, and what it could become."""
        *before, last = self._words()
        if not before:
            return last.start, [name for name in VERBS if name.startswith(last.value.lower())]
        verb = VERBS.get(before[0].value.lower())
        return last.start, self._continuations(verb, before[1:], last) if verb else []

    def _continuations(self, verb: Verb, before: list[Word], last: Word) -> list[str]:
        places = [word.value for word in before if not word.key]
        offers = Offers(self.clerk.fight, self.clerk.session.library, places[0] if places else "")
        if last.key:
            keys = [key for key in verb.keys if key.name == last.key]
        else:
            keys = list(verb.places[len(places) : len(places) + 1])
        head, comma, begun = last.value.rpartition(",")
        values = [
            each for key in keys for each in offers.values(key) if folded(each).startswith(folded(begun))
        ]
        found = [f"{last.key}=" * bool(last.key) + quoted(head + comma + each) for each in values]
        if not (last.key or found) and len(places) >= verb.needs and verb.tail != "verbatim":
            free = (key.name for key in verb.keys if key.name not in {word.key for word in before})
            found += [f"{name}=" for name in free if name.startswith(last.value.lower())]
        return found

    def body(self, width: int, height: int) -> list[Line]:
        verb = VERBS.get(self._words()[0].value.lower())
        usage = [Span(verb.usage, "key"), Span(f"  {_(verb.help)}", "dim")] if verb else []
        found = [[Span(each, "dim")] for each in self._completions()[1][:_MOST_SHOWN]]
        return [
            [Span(": ", "key"), *self.entry.line(width - 2)],
            usage,
            *[*flowed(found, width), [], [], []][:4],
        ]
