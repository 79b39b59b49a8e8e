"""Presents the reproduction's findings as HTML, Markdown and LaTeX. Nothing is measured here."""
