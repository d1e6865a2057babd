"""The reader's processor time beside a plain blob counter's."""

import time
from collections.abc import Callable

import cv2
import numpy as np

from models.training.render.scenes import Studio
from models.training.render.throws import Film
from vision import images, runtime
from vision.crops import Pixels
from vision.read import Reader


def processor_ms(work: Callable[[], object], times: int) -> float:
    """Returns the mean processor time, after one run to warm up."""
    work()
    began = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - began) / times * 1000


def count_blobs(image: Pixels) -> list[int]:
    """Returns values found the classical way: by grouping dark round blobs that lie close."""
    settings = cv2.SimpleBlobDetector.Params()
    settings.filterByCircularity, settings.minCircularity, settings.minArea = True, 0.7, 12
    blobs = cv2.SimpleBlobDetector.create(settings).detect(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY))
    mask = np.zeros(image.shape[:2], np.uint8)
    for blob in blobs:
        cv2.circle(mask, tuple(map(round, blob.pt)), round(blob.size * 1.7), 255, -1)
    groups = cv2.connectedComponents(mask)[1]
    return sorted(np.bincount([groups[round(b.pt[1]), round(b.pt[0])] for b in blobs])[1:].tolist())


def main() -> None:
    reader, values = Reader(), sorted([1, 2, 3, 4, 5, 6] * 2)
    scene = Film(size=(1280, 720), across=44)
    frame = scene.picture(scene.spread(values))
    readers = {
        "onnxruntime": lambda image: reader.read(image, "d6").values,
        "cv2.dnn": (lambda other: lambda image: other.read(image, "d6").values)(
            Reader(load=runtime.OpenCV)
        ),
        "blob counter": count_blobs,
    }
    large = images.jpeg(
        cv2.resize(np.pad(frame, ((120, 120), (0, 0), (0, 0)), "edge"), (4000, 3000)), 92
    )
    for name, read in readers.items():
        live = processor_ms(lambda read=read: read(frame), 40)
        photo = processor_ms(lambda read=read: read(images.load(large).pixels), 10)
        print(
            f"{name}: 1280x720 {live:.0f} ms (right: {read(frame) == values}), 12 MP {photo:.0f} ms"
        )
    tens = Film("d10", size=(1280, 720), across=44)
    frame10 = tens.picture(tens.spread([*range(1, 11), 6, 9]))
    print(f"onnxruntime, 12 d10: {processor_ms(lambda: reader.read(frame10, 'd10'), 40):.0f} ms")
    hard = [Studio(seed).pool("d10", 12)[0] for seed in range(15)]
    times = [processor_ms(lambda pool=pool: reader.read(pool, "d10"), 3) for pool in hard]
    print(f"12 d10 in harsh scenes: {np.median(times):.0f} ms, at worst {max(times):.0f} ms")
    models = ("detector", "reader", "numerals")
    size = sum(len(runtime.model_bytes(f"{name}.onnx")) for name in models)
    print(f"the models: {size / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
