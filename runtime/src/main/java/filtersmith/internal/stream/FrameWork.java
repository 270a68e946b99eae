package filtersmith.internal.stream;

import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.View;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a frame loop does with frames. Only {@link Station#filter} is called on other threads. */
public interface FrameWork {
    /** The images of one frame under way. */
    interface Station extends AutoCloseable {
        /** Refuses a filter that has no variant for the frames. */
        void check();

        /** Takes the filter for the frame that was just read. */
        void choose();

        /**
         * Returns what hands the result over, which holds until the next call.
         *
         * @param download brings one image to the host, in the frame's byte order
         */
        Delivery filter(ByteBuffer frame, Function<View, ByteBuffer> download);

        @Override
        void close();
    }

    /** Gives one frame's result to the caller's sink. */
    interface Delivery {
        void write(long frame) throws IOException;
    }

    int frameBytes();

    /** Opens a station for a device, by its index. The back end is that device's own, or a sibling. */
    Station open(int device, Backend backend);

    boolean isReady() throws IOException;

    /** Returns the next frame, or null after the last. */
    @Nullable
    ByteBuffer read(ByteBuffer spare) throws IOException;

    /** Checks a frame, and returns the byte order of its samples and of its result. */
    ByteOrder orderOf(ByteBuffer frame, ByteBuffer spare);
}
