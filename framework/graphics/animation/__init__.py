"""Frame animation, keyframed tracks, tweens from files, and the rules that pick a clip."""
