"""Times CuPy's labelling with eight neighbours on the blobs of objects.csv: 3840x2160, 8u."""

import statistics
import time

import cupy
from cupyx.scipy import ndimage

SETS = 6
CALLS = 12


def blobs() -> cupy.ndarray:
    x = cupy.arange(3840.0)[None, :]
    y = cupy.arange(2160.0)[:, None]
    waves = cupy.sin(x * 0.07 + 3 * cupy.sin(y * 0.011)) * cupy.sin(y * 0.09 + 2 * cupy.sin(x * 0.013))
    return (waves > 0.3).astype(cupy.uint8) * 255


def main() -> None:
    images = [blobs() for _ in range(SETS)]
    labels = [cupy.empty(image.shape, cupy.int32) for image in images]
    neighbours = [[1, 1, 1]] * 3
    count = ndimage.label(images[0], neighbours, labels[0])
    times = []
    for _ in range(5):
        cupy.cuda.Device().synchronize()
        start = time.perf_counter()
        for i in range(CALLS):
            ndimage.label(images[i % SETS], neighbours, labels[i % SETS])
        cupy.cuda.Device().synchronize()
        times.append((time.perf_counter() - start) * 1e6 / CALLS)
    print(f"CuPy {cupy.__version__}: {count} objects in {statistics.median(times):.1f} us")


if __name__ == "__main__":
    main()
