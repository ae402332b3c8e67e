"""The pytest plugin, and the game that it hands to tests."""
