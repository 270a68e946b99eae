"""The numbers of the jobs, as the Java benchmark has them. The comparison of pixels shows if they drift apart."""

import math

WIDTH = 3840
HEIGHT = 2160

HARRIS_K = 0.04
NARROW_SIGMA = 1
WIDE_SIGMA = 2
GUIDED_SIDE = 17
GUIDED_EPSILON = 0.01
DIFFUSION_ROUNDS = 10
DIFFUSION_EDGE = 0.1
DIFFUSION_RATE = 0.2
CANNY_LOW = 60
CANNY_HIGH = 180

# The tangents of 22.5 and 67.5 degrees, times 2^15.
TAN_22 = 13_573
TAN_67 = 79_109


def bell(sigma: int) -> list[float]:
    """Returns a Gaussian's weights out to three sigmas."""
    heights = [math.exp(-d * d / (2 * sigma * sigma)) for d in range(-3 * sigma, 3 * sigma + 1)]
    return [height / sum(heights) for height in heights]
