"""The states of a fight are frozen classes."""

from attrs import frozen as immutable

__all__ = ["immutable"]
