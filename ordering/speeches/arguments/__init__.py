"""The method `arguments`: passages are found by meaning, judged for their side, and grouped by their point."""
