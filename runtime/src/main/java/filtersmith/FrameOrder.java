package filtersmith;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.View;
import filtersmith.internal.copy.ImageCopies;
import filtersmith.internal.graph.Shape;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Takes those frames of a loop that may depend on earlier ones through one device, one after another. Their stations still
 * upload and download on their own streams meanwhile. Pixels pass between streams only after a wait for the one that
 * last used them.
 */
final class FrameOrder implements AutoCloseable {
    private final Device device;
    private final FrameFormat format;
    private final FrameSequence sequence = FrameSequence.start();

    /** Only the caller's thread uses it. */
    private CompletableFuture<Boolean> lastTurn = CompletableFuture.completedFuture(false);

    /** The last filter that was seen to look back, which need not be recorded to find that out again. */
    private volatile @Nullable ImageFilter looksBack;

    // Only the frame whose turn it is uses these. A user's own filter may still hold them during its next call.
    private FrameFormat.@Nullable Images lastInputs;
    private @Nullable Image lastResult;

    FrameOrder(Device device, FrameFormat format) {
        this.device = device;
        this.format = format;
    }

    void learn(ImageFilter filter, Recording recording) {
        if (recording.looksBack()) {
            looksBack = filter;
        }
    }

    @SuppressWarnings("ReferenceEquality") // comparing graphs takes longer than recording them
    boolean isNeededBy(ImageFilter filter) {
        return filter == looksBack;
    }

    /**
     * Returns the turn of the frame that was just read. Every frame takes one, and closes it.
     *
     * @param own the station's device
     * @param callers the device of which that is a stream
     */
    Turn nextTurn(Device own, Device callers) {
        Turn turn = new Turn(lastTurn, own.backend(), callers == device);
        lastTurn = turn.ended;
        return turn;
    }

    /** One frame's place in the order. */
    final class Turn implements AutoCloseable {
        /** Each tells whether its frame went through the sequence. */
        private final CompletableFuture<Boolean> before;

        private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
        private final Backend station;

        /** What reaches the station's memory in the order of the frames' device. */
        private final Backend reach;

        private Turn(CompletableFuture<Boolean> before, Backend station, boolean isSibling) {
            this.before = before;
            this.station = station;
            reach = isSibling ? device.backend() : station;
        }

        /** Filters a station's images, and copies the result into the station's image for its shape. */
        View filter(ImageFilter filter, List<View> frame, Function<Shape, View> place) {
            return take(frame, inputs -> {
                Image result = filter.run(inputs);
                Image stale = lastResult;
                lastResult = result;
                try {
                    View copy = place.apply(result.shape());
                    station.synchronize();
                    Backend from = result.device().backend();
                    ImageCopies.copy(from, result.openView(), result.device() == device ? reach : station, copy);
                    return copy;
                } finally {
                    if (stale != null && stale != result) {
                        stale.close();
                    }
                }
            });
        }

        /** Waits for the earlier frames, and does work on copies of a station's images. */
        <T> T take(List<View> frame, Function<List<Image>, T> work) {
            station.synchronize();
            if (!before.join()) {
                sequence.restart();
            }
            FrameFormat.Images stale = lastInputs;
            FrameFormat.Images copies = format.allocate(device);
            lastInputs = copies;
            T result;
            try {
                for (int i = 0; i < frame.size(); i++) {
                    ImageCopies.copy(
                            reach,
                            frame.get(i),
                            device.backend(),
                            copies.inputs().get(i).openView());
                }
                result = sequence.next(() -> work.apply(copies.inputs()));
            } finally {
                device.backend().synchronize();
                if (stale != null) {
                    stale.free().run();
                }
            }
            ended.complete(true);
            return result;
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // completing cannot fail
        public void close() {
            before.thenRun(() -> ended.complete(false));
        }
    }

    @Override
    public void close() {
        sequence.close();
        if (lastResult != null) {
            lastResult.close();
        }
        if (lastInputs != null) {
            lastInputs.free().run();
        }
    }
}
