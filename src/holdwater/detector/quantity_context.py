"""A quantity with the words that it is judged by."""

from typing import NamedTuple

from holdwater.language.meanings import Reading
from holdwater.language.mentions import Mention
from holdwater.language.sentences import Sentence, Window


class QuantityContext(NamedTuple):
    mention: Mention
    reading: Reading
    clause: Window
    """Its words up to a comma, a bracket or another quantity."""
    near: Window
    sentence: Sentence
