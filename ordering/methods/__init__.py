"""The interface of a method, what every method is built with, and the built-in methods."""
