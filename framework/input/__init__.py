"""Named actions, their bindings, and input files."""
