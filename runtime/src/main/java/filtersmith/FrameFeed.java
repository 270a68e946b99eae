package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.stream.FrameRun;
import filtersmith.internal.stream.FrameWork;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The frames of a loop, and how many of them are under way at once. */
record FrameFeed(FrameFormat format, int depth) {
    private static final int MOST_DEPTH = 64;
    private static final int CHOSEN_BY_DEVICE = 0;

    /** Opens what works on one frame at a time. */
    interface Stations {
        /** Takes the station's own device, and the caller's, which outlives the loop. They differ on a GPU. */
        FrameWork.Station open(Device own, Device callers, FrameOrder order);
    }

    FrameFeed(FrameFormat format) {
        this(format, CHOSEN_BY_DEVICE);
    }

    FrameFeed withDepth(int frames) {
        if (frames < 1 || frames > MOST_DEPTH) {
            throw new IllegalArgumentException(
                    "A frame loop keeps 1 to " + MOST_DEPTH + " frames under way on a device, not " + frames + ".");
        }
        return new FrameFeed(format, frames);
    }

    /** Returns how many frames the source had. */
    long run(List<Device> devices, FrameLoop.Source source, Stations stations) {
        requireNonNull(source, "source");
        List<Device> workers = List.copyOf(devices);
        List<Backend> backends = Device.backends(workers);
        try (FrameOrder order = new FrameOrder(workers.get(0), format);
                FrameRun run = new FrameRun(work(workers, source, stations, order), backends, depth)) {
            return run.run();
        }
    }

    private FrameWork work(List<Device> devices, FrameLoop.Source source, Stations stations, FrameOrder order) {
        return new FrameWork() {
            @Override
            public int frameBytes() {
                return format.bytes();
            }

            @Override
            public Station open(int index, Backend backend) {
                Device shared = devices.get(index);
                return stations.open(shared.backend() == backend ? shared : new Device(backend, ""), shared, order);
            }

            @Override
            public boolean isReady() throws IOException {
                return source.isReady();
            }

            @Override
            public @Nullable ByteBuffer read(ByteBuffer spare) throws IOException {
                return source.read(spare);
            }

            @Override
            public ByteOrder orderOf(ByteBuffer frame, ByteBuffer spare) {
                return format.orderOf(frame, spare);
            }
        };
    }
}
