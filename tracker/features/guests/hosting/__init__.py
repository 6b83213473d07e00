"""Serving the players' screens and the display over SSH. Only `server` and what it uses import asyncssh."""
