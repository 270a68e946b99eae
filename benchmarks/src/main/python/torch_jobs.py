"""The jobs for torch.compile. Windows are sums of shifted views, which it fuses; it would leave a conv2d to cuDNN."""

from collections.abc import Callable

import numpy
import torch
import torch.nn.functional as F
from torch import Tensor

import settings

VERSION = torch.__version__.split("+")[0]
NARROW = settings.bell(settings.NARROW_SIGMA)
WIDE = settings.bell(settings.WIDE_SIGMA)
GROWTH_ROUNDS = 8
MEANS = torch.tensor([0.485, 0.456, 0.406], device="cuda").view(1, 3, 1, 1)
DEVIATIONS = torch.tensor([0.229, 0.224, 0.225], device="cuda").view(1, 3, 1, 1)


def upload(image: numpy.ndarray) -> Tensor:
    return torch.from_numpy(image).cuda()


def download(image: Tensor) -> numpy.ndarray:
    return image.cpu().numpy()


def synchronize() -> None:
    torch.cuda.synchronize()


def padded(image: Tensor, across: int, down: int) -> Tensor:
    return F.pad(image[None], (across, across, down, down), mode="replicate")[0]


def cells(wider: Tensor) -> list[list[Tensor]]:
    """Returns the views of a 3x3 window, by row and column, on an image with a margin of 1."""
    height, width = wider.shape
    return [[wider[y : height - 2 + y, x : width - 2 + x] for x in range(3)] for y in range(3)]


def separable(image: Tensor, weights: list[float]) -> Tensor:
    height, width = image.shape
    wider = padded(image, len(weights) // 2, 0)
    rows = sum(weight * wider[:, x : x + width] for x, weight in enumerate(weights))
    taller = padded(rows, 0, len(weights) // 2)
    return sum(weight * taller[y : y + height] for y, weight in enumerate(weights))


def sobel(image: Tensor) -> tuple[Tensor, Tensor]:
    (a, b, c), (d, _, f), (g, h, i) = cells(padded(image, 1, 1))
    return (c - a) + 2 * (f - d) + (i - g), (g - a) + 2 * (h - b) + (i - c)


def harris(image: Tensor) -> Tensor:
    dx, dy = (cells(padded(slope, 1, 1)) for slope in sobel(image))
    a, b, c = (
        sum(first[y][x] * second[y][x] for y in range(3) for x in range(3))
        for first, second in ((dx, dx), (dy, dy), (dx, dy))
    )
    return a * b - c * c - settings.HARRIS_K * (a + b) * (a + b)


def difference_of_gaussians(image: Tensor) -> Tensor:
    return separable(image, NARROW) - separable(image, WIDE)


def guided(image: Tensor) -> Tensor:
    flat = [1 / settings.GUIDED_SIDE] * settings.GUIDED_SIDE
    mean = separable(image, flat)
    variance = separable(image * image, flat) - mean * mean
    slope = variance / (variance + settings.GUIDED_EPSILON)
    return separable(slope, flat) * image + separable(mean - slope * mean, flat)


def flow(difference: Tensor) -> Tensor:
    return difference * torch.exp(difference * difference * (-1 / settings.DIFFUSION_EDGE**2))


def diffusion(image: Tensor) -> Tensor:
    for _ in range(settings.DIFFUSION_ROUNDS):
        (_, above, _), (left, _, right), (_, below, _) = cells(padded(image, 1, 1))
        change = flow(left - image) + flow(right - image) + flow(above - image) + flow(below - image)
        image = image + settings.DIFFUSION_RATE * change
    return image


@torch.compile(dynamic=False)
def ridges(image: Tensor) -> tuple[Tensor, Tensor]:
    """Returns the ridges above the low level, and those above the high one."""
    dx, dy = sobel(image.float())
    (a, b, c), (d, own, f), (g, h, i) = cells(F.pad(dx * dx + dy * dy, (1, 1, 1, 1)))
    run, rise = dx.abs().int(), dy.abs().int() * 2**15
    slanted = torch.where((dx < 0) == (dy < 0), (own > a) & (own > i), (own > c) & (own > g))
    steep = torch.where(rise > run * settings.TAN_67, (own > b) & (own >= h), slanted)
    ridge = torch.where(rise < run * settings.TAN_22, (own > d) & (own >= f), steep)
    return ridge & (own > settings.CANNY_LOW**2), ridge & (own > settings.CANNY_HIGH**2)


@torch.compile(dynamic=False)
def grow(edges: Tensor, weak: Tensor) -> tuple[Tensor, Tensor]:
    """Returns the edges some pixels further along, and whether the last round found any."""
    for _ in range(GROWTH_ROUNDS):
        before = edges
        (a, b, c), (d, e, f), (g, h, i) = cells(F.pad(edges, (1, 1, 1, 1)))
        edges = weak & (a | b | c | d | e | f | g | h | i)
    return edges, (edges != before).any()


def canny(image: Tensor) -> Tensor:
    """PyTorch cannot label, so strong edges grow along weak ones until nothing changes."""
    weak, edges = ridges(image)
    growing = True
    while growing:
        edges, growing = grow(edges, weak)
    return edges.view(torch.uint8) * 255


def letterbox(frame: Tensor) -> Tensor:
    planes = frame.permute(2, 0, 1).unsqueeze(0).float()
    small = F.interpolate(planes, size=(360, 640), mode="bilinear", antialias=True)
    return ((F.pad(small, (0, 0, 140, 140), value=114.0) / 255 - MEANS) / DEVIATIONS).contiguous()


JOBS: dict[str, Callable[[Tensor], Tensor]] = {
    "harris": torch.compile(harris, dynamic=False),
    "difference of gaussians": torch.compile(difference_of_gaussians, dynamic=False),
    "guided filter": torch.compile(guided, dynamic=False),
    "diffusion": torch.compile(diffusion, dynamic=False),
    "canny": canny,
    "letterbox": torch.compile(letterbox, dynamic=False),
}
