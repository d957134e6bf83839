"""The organiser's day: the next step, typing sheets, closing rounds and repairing the draw."""
