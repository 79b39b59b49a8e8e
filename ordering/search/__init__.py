"""Finds the order of the sentences that has the highest score and obeys the pins."""
