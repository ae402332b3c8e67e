"""Running a scene: the game, its loop, and what a run reports."""
