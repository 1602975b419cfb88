"""The parts of the Passages page."""
