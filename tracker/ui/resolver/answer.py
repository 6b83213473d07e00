"""The field in which a die or a result from the book is typed."""

from textual import events

from tracker.ui.widgets.line_input import LineInput


class AnswerInput(LineInput):
    """While it asks for a die, it leaves letters to the modal, where they are the keys of options."""

    def __init__(self) -> None:
        super().__init__()
        self.is_asking = False
        self.takes_text = False
        self.takes_list = False  # of several dice that are thrown together

    @property
    def all_selected(self) -> bool:
        return self.selected_text == self.value

    def check_consume_key(self, key: str, character: str | None) -> bool:
        if not self.is_asking or character is None or character == "?":
            return False
        ends_a_die = character in " ," and not self.takes_list
        for_the_modal = not self.takes_text and (character.isalpha() or ends_a_die)
        return not for_the_modal and super().check_consume_key(key, character)

    def on_key(self, event: events.Key) -> None:
        if event.is_printable and not self.check_consume_key(event.key, event.character):
            event.prevent_default()

    def replace(self, text: str, start: int, end: int) -> None:
        if self.is_asking:
            super().replace(text, start, end)

    def action_delete_left(self) -> None:
        """A refused text from the book is mended letter by letter, while a refused die goes as a whole."""
        if self.takes_text and self.all_selected:
            self.action_end()
        super().action_delete_left()
