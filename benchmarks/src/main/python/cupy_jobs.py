"""The jobs for CuPy: ndimage for the windows, and one elementwise kernel for all that lies between two of them."""

from collections.abc import Callable

import cupy
import numpy
from cupy import ndarray
from cupyx.scipy import ndimage

import settings

VERSION = cupy.__version__
NARROW = cupy.array(settings.bell(settings.NARROW_SIGMA), cupy.float32)
WIDE = cupy.array(settings.bell(settings.WIDE_SIGMA), cupy.float32)
FLAT = cupy.full(settings.GUIDED_SIDE, 1 / settings.GUIDED_SIDE, cupy.float32)
SOBEL_X = cupy.array([[-1, 0, 1], [-2, 0, 2], [-1, 0, 1]], cupy.float32)
SOBEL_Y = SOBEL_X.T.copy()
SQUARE = cupy.ones((3, 3), cupy.float32)
EIGHT_NEIGHBOURS = [[1, 1, 1]] * 3

products = cupy.ElementwiseKernel(
    "float32 dx, float32 dy", "float32 xx, float32 yy, float32 xy", "xx = dx * dx; yy = dy * dy; xy = dx * dy", "products"
)
cornerness = cupy.ElementwiseKernel(
    "float32 a, float32 b, float32 c",
    "float32 out",
    f"out = a * b - c * c - {settings.HARRIS_K}f * (a + b) * (a + b)",
    "cornerness",
)
fit_line = cupy.ElementwiseKernel(
    "float32 mean, float32 square",
    "float32 slope, float32 offset",
    f"""float variance = square - mean * mean;
    slope = variance / (variance + {settings.GUIDED_EPSILON}f);
    offset = mean - slope * mean""",
    "fit_line",
)
follow_line = cupy.ElementwiseKernel(
    "float32 x, float32 slope, float32 offset", "float32 out", "out = slope * x + offset", "follow_line"
)
diffuse = cupy.ElementwiseKernel(
    "raw float32 image",
    "float32 out",
    f"""const int width = {settings.WIDTH}, at = i, x = at % width, y = at / width;
    float own = image[at];
    out = own + {settings.DIFFUSION_RATE}f * (
        flow(image[x > 0 ? at - 1 : at] - own) + flow(image[x < width - 1 ? at + 1 : at] - own)
        + flow(image[y > 0 ? at - width : at] - own) + flow(image[y < {settings.HEIGHT} - 1 ? at + width : at] - own))""",
    "diffuse",
    preamble=f"__device__ float flow(float d) {{ return d * expf(d * d * {-1 / settings.DIFFUSION_EDGE**2}f); }}",
)
squared_slope = cupy.ElementwiseKernel("int16 dx, int16 dy", "int32 out", "out = dx * dx + dy * dy", "squared_slope")
ridges = cupy.ElementwiseKernel(
    "raw int32 strength, int16 dx, int16 dy",
    "uint8 kind",
    f"""const int width = {settings.WIDTH}, at = i, x = at % width, y = at / width;
    auto beside = [&](int right, int down) {{
        bool inside = x + right >= 0 && x + right < width && y + down >= 0 && y + down < {settings.HEIGHT};
        return inside ? strength[at + down * width + right] : 0;
    }};
    int own = strength[at], run = abs((int) dx), rise = abs((int) dy) << 15;
    int down = rise < run * {settings.TAN_22} ? 0 : 1;
    int right = down == 0 ? 1 : rise > run * {settings.TAN_67} ? 0 : (dx < 0) == (dy < 0) ? 1 : -1;
    bool ridge = own > {settings.CANNY_LOW**2} && own > beside(-right, -down)
        && own + (right * down == 0) > beside(right, down);
    kind = !ridge ? 0 : own > {settings.CANNY_HIGH**2} ? 2 : 1""",
    "ridges",
)
mark_strong = cupy.ElementwiseKernel(
    "uint8 kind, int32 label", "raw uint8 kept", "if (kind == 2) kept[label] = 255", "mark_strong"
)
look_up = cupy.ElementwiseKernel("int32 label, raw uint8 kept", "uint8 out", "out = kept[label]", "look_up")


def upload(image: numpy.ndarray) -> ndarray:
    return cupy.asarray(image)


def download(image: ndarray) -> numpy.ndarray:
    return image.get()


def synchronize() -> None:
    cupy.cuda.Device().synchronize()


def correlate(image: ndarray, weights: ndarray, dtype: type = cupy.float32) -> ndarray:
    # Given only a type, ndimage would fill the result with zeros first.
    return ndimage.correlate(image, weights, cupy.empty(image.shape, dtype), mode="nearest")


def separable(image: ndarray, weights: ndarray) -> ndarray:
    return correlate(correlate(image, weights[None, :]), weights[:, None])


def harris(image: ndarray) -> ndarray:
    terms = products(correlate(image, SOBEL_X), correlate(image, SOBEL_Y))
    return cornerness(*(correlate(term, SQUARE) for term in terms))


def difference_of_gaussians(image: ndarray) -> ndarray:
    return separable(image, NARROW) - separable(image, WIDE)


def guided(image: ndarray) -> ndarray:
    slope, offset = fit_line(separable(image, FLAT), separable(image * image, FLAT))
    return follow_line(image, separable(slope, FLAT), separable(offset, FLAT))


def diffusion(image: ndarray) -> ndarray:
    for _ in range(settings.DIFFUSION_ROUNDS):
        image = diffuse(image, cupy.empty_like(image))
    return image


def canny(image: ndarray) -> ndarray:
    dx, dy = correlate(image, SOBEL_X, cupy.int16), correlate(image, SOBEL_Y, cupy.int16)
    kinds = ridges(squared_slope(dx, dy), dx, dy)
    labels, count = ndimage.label(kinds, EIGHT_NEIGHBOURS)
    kept = cupy.zeros(count + 1, cupy.uint8)
    mark_strong(kinds, labels, kept)
    return look_up(labels, kept)


def label(image: ndarray) -> ndarray:
    return ndimage.label(image, EIGHT_NEIGHBOURS)[0]


JOBS: dict[str, Callable[[ndarray], ndarray]] = {
    "harris": harris,
    "difference of gaussians": difference_of_gaussians,
    "guided filter": guided,
    "diffusion": diffusion,
    "canny": canny,
    "label": label,
}
