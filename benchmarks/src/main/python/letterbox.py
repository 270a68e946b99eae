"""Times PyTorch on the first row of model-input.csv: 3840x2160 8u C3 to a normalised 640x640 NCHW float32 tensor."""

import statistics
import time

import torch
import torch.nn.functional as F

SETS = 14
CALLS = 30
MEANS = torch.tensor([0.485, 0.456, 0.406], device="cuda").view(1, 3, 1, 1)
DEVIATIONS = torch.tensor([0.229, 0.224, 0.225], device="cuda").view(1, 3, 1, 1)


def letterbox(frame: torch.Tensor) -> torch.Tensor:
    planes = frame.permute(2, 0, 1).unsqueeze(0).float()
    small = F.interpolate(planes, size=(360, 640), mode="bilinear", antialias=True)
    return ((F.pad(small, (0, 0, 140, 140), value=114.0) / 255 - MEANS) / DEVIATIONS).contiguous()


def micros(function, frames: list[torch.Tensor]) -> float:
    function(frames[0])
    times = []
    for _ in range(5):
        torch.cuda.synchronize()
        start = time.perf_counter()
        for i in range(CALLS):
            function(frames[i % SETS])
        torch.cuda.synchronize()
        times.append((time.perf_counter() - start) * 1e6 / CALLS)
    return statistics.median(times)


def main() -> None:
    frames = [torch.randint(0, 256, (2160, 3840, 3), dtype=torch.uint8, device="cuda") for _ in range(SETS)]
    print(f"PyTorch {torch.__version__} on {torch.cuda.get_device_name()}")
    print(f"eager: {micros(letterbox, frames):.1f} us", flush=True)
    print(f"torch.compile: {micros(torch.compile(letterbox), frames):.1f} us", flush=True)


if __name__ == "__main__":
    main()
