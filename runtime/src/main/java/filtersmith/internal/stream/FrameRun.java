package filtersmith.internal.stream;

import static java.util.Objects.requireNonNullElse;

import filtersmith.FrameException;
import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Cancellation;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** One run of a frame loop. Frames go to the slots in turn, and leave them in the same order. */
public final class FrameRun implements AutoCloseable {
    private static final int LEAST_DEPTH = 2;
    private static final int GPU_DEPTH = 8;
    private static final int GPU_INPUT_BYTES = 128 << 20;

    /** Leaves room to align a buffer. */
    private static final int MOST_BYTES = Integer.MAX_VALUE - (1 << 16);

    private final FrameWork work;
    private final List<Backend> devices;
    /** The index of each slot's device. */
    private final List<Integer> turns = new ArrayList<>();
    /** Each is opened for its first frame, since pinning memory takes longer than a short video. */
    private final List<FrameSlot> slots = new ArrayList<>();

    private final Deque<Future<FrameWork.Delivery>> underWay = new ArrayDeque<>();
    private final Workers workers;
    private long delivered;

    /** With a depth of 0, each device gets the one that suits it. */
    public FrameRun(FrameWork work, List<Backend> devices, int depth) {
        this.work = work;
        this.devices = devices;
        int gpuDepth = Math.max(LEAST_DEPTH, Math.min(GPU_DEPTH, GPU_INPUT_BYTES / work.frameBytes()));
        for (int round = 0; round < Math.max(depth, GPU_DEPTH); round++) {
            for (int device = 0; device < devices.size(); device++) {
                int suited = devices.get(device).accelerator() != null ? gpuDepth : LEAST_DEPTH;
                if (round < (depth > 0 ? depth : suited)) {
                    turns.add(device);
                }
            }
        }
        workers = new Workers("filtersmith-frames", turns.size(), Cancellation.current());
    }

    public static int checkedBytes(String frame, long bytes) {
        if (bytes > MOST_BYTES) {
            throw new IllegalArgumentException(
                    "A " + frame + " frame takes " + bytes + " bytes, but a buffer holds at most " + MOST_BYTES
                            + ". Filter such an image with a TiledFilter.");
        }
        return (int) bytes;
    }

    public long run() {
        slot(0).check();
        for (boolean more = true; more || !underWay.isEmpty(); ) {
            // Finished frames go first, because a live source may take long to give the next.
            if (!underWay.isEmpty()
                    && (!more
                            || underWay.size() == turns.size()
                            || underWay.getFirst().isDone()
                            || !isReady())) {
                deliver();
                continue;
            }
            long frame = delivered + underWay.size();
            String activity = "prepared";
            try {
                FrameSlot slot = slot(frame);
                activity = "read";
                more = start(slot);
            } catch (IOException | RuntimeException e) {
                while (!underWay.isEmpty()) {
                    deliver();
                }
                throw new FrameException(frame, activity, e);
            }
        }
        return delivered;
    }

    private boolean isReady() {
        try {
            return work.isReady();
        } catch (IOException e) {
            // The read that follows reports what is wrong.
            return false;
        }
    }

    private FrameSlot slot(long frame) {
        int turn = (int) (frame % turns.size());
        if (turn == slots.size()) {
            slots.add(new FrameSlot(work, turns.get(turn), devices.get(turns.get(turn))));
        }
        return slots.get(turn);
    }

    @SuppressWarnings("ReferenceEquality") // the very buffer, whatever it holds
    private boolean start(FrameSlot slot) throws IOException {
        ByteBuffer spare = slot.spare();
        ByteBuffer given = work.read(spare);
        if (given == null) {
            return false;
        }
        ByteOrder order = work.orderOf(given, spare);
        ByteBuffer frame = given.duplicate();
        slot.choose();
        underWay.addLast(workers.start(() -> slot.filter(frame, order, given == spare)));
        return true;
    }

    private void deliver() {
        FrameWork.Delivery result;
        try {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            result = underWay.removeFirst().get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw new FrameException(delivered, "filtered", requireNonNullElse(e.getCause(), e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new FrameException(delivered, "awaited", e);
        }
        try {
            result.write(delivered);
        } catch (IOException | RuntimeException e) {
            throw new FrameException(delivered, "written", e);
        }
        delivered++;
    }

    @Override
    public void close() {
        workers.close();
        closeSlots();
    }

    private void closeSlots() {
        if (!slots.isEmpty()) {
            try {
                slots.remove(slots.size() - 1).close();
            } finally {
                closeSlots();
            }
        }
    }
}
