package filtersmith.internal.pipeline;

import static java.util.Objects.requireNonNullElse;

import filtersmith.Device;
import filtersmith.FrameException;
import filtersmith.FrameLoop;
import filtersmith.ImageFilter;
import filtersmith.internal.Access;
import filtersmith.internal.cuda.CudaBackend;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** One run of a frame loop. Frames go to the lanes in turn, and leave them in the same order. */
public final class FrameRun implements AutoCloseable {
    private static final int LEAST_DEPTH = 2;
    private static final int GPU_DEPTH = 8;
    private static final int GPU_INPUT_BYTES = 128 << 20;

    /** Stands for a constructor that is not public. */
    public interface Failures {
        FrameException of(long frame, String activity, Throwable cause);
    }

    private final Failures failures;
    private final ImageFilter filter;
    private final FrameFormat format;
    /** The device of each lane. */
    private final List<Device> turns = new ArrayList<>();
    /** Each is opened for its first frame, since pinning memory takes longer than a short video. */
    private final List<Lane> lanes = new ArrayList<>();

    private final Deque<Future<ByteBuffer>> underWay = new ArrayDeque<>();
    private final Workers workers;
    private long delivered;

    /** With a depth of 0, each device gets the one that suits it. */
    public FrameRun(ImageFilter filter, FrameFormat format, List<Device> devices, int depth, Failures failures) {
        Workers.requireAny(devices);
        this.failures = failures;
        this.filter = filter;
        this.format = format;
        int gpuDepth = Math.max(LEAST_DEPTH, Math.min(GPU_DEPTH, GPU_INPUT_BYTES / format.bytes()));
        for (int round = 0; round < Math.max(depth, GPU_DEPTH); round++) {
            for (Device device : devices) {
                int suited = Access.backend(device) instanceof CudaBackend ? gpuDepth : LEAST_DEPTH;
                if (round < (depth > 0 ? depth : suited)) {
                    turns.add(device);
                }
            }
        }
        workers = new Workers("filtersmith-frames", turns.size());
    }

    public long run(FrameLoop.Source source, FrameLoop.Sink sink) {
        Pipeline.of(Pipeline.stepsOf(filter)).outline(Pipeline.viewsOf(lane(0).inputs()), null);
        for (boolean more = true; more || !underWay.isEmpty(); ) {
            // Finished frames go first, because a live source may take long to give the next.
            if (!underWay.isEmpty()
                    && (!more
                            || underWay.size() == turns.size()
                            || underWay.getFirst().isDone())) {
                deliver(sink);
                continue;
            }
            long frame = delivered + underWay.size();
            String activity = "prepared";
            try {
                Lane lane = lane(frame);
                activity = "read";
                more = start(lane, source);
            } catch (IOException | RuntimeException e) {
                while (!underWay.isEmpty()) {
                    deliver(sink);
                }
                throw failures.of(frame, activity, e);
            }
        }
        return delivered;
    }

    private Lane lane(long frame) {
        int turn = (int) (frame % turns.size());
        if (turn == lanes.size()) {
            lanes.add(new Lane(filter, format, turns.get(turn)));
        }
        return lanes.get(turn);
    }

    @SuppressWarnings("ReferenceEquality") // the very buffer, whatever it holds
    private boolean start(Lane lane, FrameLoop.Source source) throws IOException {
        ByteBuffer spare = lane.spare();
        ByteBuffer given = source.read(spare);
        if (given == null) {
            return false;
        }
        format.check(given);
        ByteBuffer frame = given.duplicate().order(given.order());
        underWay.addLast(workers.start(() -> lane.filter(frame, given == spare)));
        return true;
    }

    private void deliver(FrameLoop.Sink sink) {
        ByteBuffer pixels;
        try {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            pixels = underWay.removeFirst().get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw failures.of(delivered, "filtered", requireNonNullElse(e.getCause(), e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failures.of(delivered, "awaited", e);
        }
        try {
            sink.write(delivered, pixels);
        } catch (IOException | RuntimeException e) {
            throw failures.of(delivered, "written", e);
        }
        delivered++;
    }

    @Override
    public void close() {
        workers.close();
        closeLanes();
    }

    private void closeLanes() {
        if (!lanes.isEmpty()) {
            try {
                lanes.remove(lanes.size() - 1).close();
            } finally {
                closeLanes();
            }
        }
    }
}
