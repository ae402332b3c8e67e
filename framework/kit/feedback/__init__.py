"""What makes an event felt: effects, flashes, hit-stop and sounds."""
