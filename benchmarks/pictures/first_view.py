"""The camera of `first-picture`. The timed processes import this, so it imports nothing."""

EYE = (1.3, -1.45, 1.1)
TARGET = (0, 0, 0.7)
UP = (0, 0, 1)
DEGREES = 45
WIDTH, HEIGHT = 640, 480
