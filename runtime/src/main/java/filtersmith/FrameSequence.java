package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.View;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The past of one series of frames, for filters that use {@link Earlier} on images that are already on a device. A {@link
 * FrameLoop} has one of its own. One thread uses it at a time, and closing it frees what it keeps.
 *
 * <pre>{@code
 * try (FrameSequence sequence = FrameSequence.start()) {
 *     for (Image frame : frames) {
 *         show(sequence.next(() -> denoise.run(frame)));
 *     }
 * }
 * }</pre>
 */
public final class FrameSequence implements AutoCloseable {
    private static final ThreadLocal<@Nullable FrameSequence> CURRENT = new ThreadLocal<>();

    /** The work on one frame. */
    @FunctionalInterface
    public interface Work<T, E extends Exception> {
        /** Calls filters on this thread. */
        T run() throws E;
    }

    /** How far the work on a frame, or on a part of it, has got. */
    private static final class Site {
        private final List<?> path;
        private final Map<Object, Integer> partsDone = new HashMap<>();
        private int callsDone;

        Site(List<?> path) {
            this.path = path;
        }

        List<?> nextCall() {
            return List.of(path, callsDone);
        }
    }

    // What each call that looks back has left.
    private Map<List<?>, List<Past.Kept>> lastFrame = Map.of();
    private Map<List<?>, List<Past.Kept>> thisFrame = new HashMap<>();

    private final Set<Image> owned = Collections.newSetFromMap(new IdentityHashMap<>());
    private Site site = new Site(List.of());
    private final AtomicBoolean busy = new AtomicBoolean();
    private boolean closed;

    private FrameSequence() {}

    /** Returns a sequence before its first frame. */
    public static FrameSequence start() {
        return new FrameSequence();
    }

    /**
     * Does the work of the next frame. It may call several filters, which find their own past by the order of their calls.
     * A frame that fails does not count.
     */
    public <T, E extends Exception> T next(Work<T, E> work) throws E {
        if (closed || busy.getAndSet(true)) {
            throw new IllegalStateException(
                    closed
                            ? "The sequence is closed. Close it after its last frame."
                            : "The sequence is still at its last frame. Give it one frame at a time, or start another.");
        }
        FrameSequence outer = CURRENT.get();
        CURRENT.set(this);
        try {
            T result = work.run();
            lastFrame = thisFrame;
            return result;
        } finally {
            CURRENT.set(outer);
            thisFrame = new HashMap<>();
            site = new Site(List.of());
            freeUnused();
            busy.set(false);
        }
    }

    /**
     * Does a part of the present frame's work, such as a plane or a field, whose past goes by its name. So it starts again
     * after a frame that lacks it, and never gets that of another part. Outside a sequence it is just done.
     */
    public static <T> T part(Object name, Supplier<T> work) {
        return inPart(name, 1, work);
    }

    /** Does the last {@link #part} of this name once more. It sees the same past, and replaces what that left. */
    public static <T> T partAgain(Object name, Supplier<T> work) {
        return inPart(name, 0, work);
    }

    private static <T> T inPart(Object name, int further, Supplier<T> work) {
        requireNonNull(name, "name");
        FrameSequence sequence = CURRENT.get();
        if (sequence == null) {
            return work.get();
        }
        Site outer = sequence.site;
        int occurrence = outer.partsDone.merge(name, further, Integer::sum);
        sequence.site = new Site(List.of(outer.path, name, occurrence));
        try {
            return work.get();
        } finally {
            sequence.site = outer;
        }
    }

    /**
     * Returns whether a filter may depend on earlier frames, and runs nothing: it uses {@link Earlier}, or it is a user's own
     * {@code ImageFilter}, which may keep anything.
     *
     * @throws IllegalArgumentException if the filter has no variant for these images
     */
    public static boolean isNeededBy(ImageFilter filter, List<? extends Image> inputs) {
        if (!Recording.knows(filter)) {
            return true;
        }
        List<View> views = Runner.placesOf(filter, inputs);
        try (Recording recording = Recording.of(filter, inputs.get(0).device(), views, null)) {
            return recording.looksBack();
        }
    }

    /**
     * Returns whether a sequence holds all that a filter remembers, and so keeps its {@linkplain #part parts} apart. It does not for a
     * user's own {@code ImageFilter}, or a chain with one.
     */
    public static boolean holdsPastOf(ImageFilter filter) {
        return Recording.knows(filter);
    }

    static FrameSequence current() {
        FrameSequence sequence = CURRENT.get();
        if (sequence == null) {
            throw refusal("a lone call has none");
        }
        return sequence;
    }

    static IllegalStateException refusal(String reason) {
        return new IllegalStateException("This filter takes earlier frames, and " + reason
                + ". Run it in a FrameLoop, or call its run for each frame within FrameSequence.next.");
    }

    static List<Past.Kept> keptForNextCall() {
        FrameSequence sequence = CURRENT.get();
        return sequence == null ? List.of() : sequence.lastFrame.getOrDefault(sequence.site.nextCall(), List.of());
    }

    /** Takes over what a call leaves, and goes on to the next call. */
    void keep(List<Past.Kept> kept) {
        thisFrame.put(site.nextCall(), kept);
        kept.forEach(each -> owned.addAll(each.images()));
        site.callsDone++;
    }

    /** Makes the next frame a first one, as after a cut. */
    public void restart() {
        lastFrame = Map.of();
        if (!busy.get()) {
            freeUnused();
        }
    }

    private void freeUnused() {
        List<Image> before = List.copyOf(owned);
        owned.clear();
        lastFrame.values().forEach(call -> call.forEach(each -> owned.addAll(each.images())));
        before.stream().filter(image -> !owned.contains(image)).forEach(Image::close);
    }

    @Override
    public void close() {
        closed = true;
        restart();
    }
}
