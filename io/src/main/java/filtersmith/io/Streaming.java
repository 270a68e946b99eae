package filtersmith.io;

import static java.util.Objects.requireNonNull;

import filtersmith.Device;
import filtersmith.Size;
import java.util.Iterator;
import java.util.Optional;
import java.util.OptionalLong;

/** Where, and within how much memory, a {@link Raster} is worked on. It is immutable. */
public final class Streaming {
    /** Is told how far the work is, on any thread. */
    @FunctionalInterface
    public interface Progress {
        /**
         * Takes the share of a pass over the samples that is done, from 0 to 1.
         *
         * @param writes whether the pass gives the result, and is not one that first looks at the samples
         */
        void reached(double share, boolean writes);
    }

    /** The fewest bytes that {@link #withBudget} takes. */
    public static final long LEAST_BUDGET = 1 << 20;

    private static final long LARGEST_PAGE = Integer.MAX_VALUE - 8;

    /** A page in memory is also there as a picture, and beside its intermediates. */
    private static final int USUAL_COPIES = 4;

    private static final int FEWEST_COPIES = 3;

    private final Device device;
    private final OptionalLong budget;
    private final Progress progress;

    /** Only within a {@link RasterPlan}, whose passes take them in turn. */
    private final Optional<Iterator<byte[]>> answers;

    private Streaming(Device device, OptionalLong budget, Progress progress, Optional<Iterator<byte[]>> answers) {
        this.answers = answers;
        this.device = device;
        this.budget = budget;
        this.progress = progress;
    }

    /** Returns the defaults: half of Java's heap, and no progress. */
    public static Streaming on(Device device) {
        return new Streaming(
                requireNonNull(device, "device"), OptionalLong.empty(), (share, writes) -> {}, Optional.empty());
    }

    /** Returns this with a limit on the bytes of samples that are held at once, on the device and in the heap together. */
    public Streaming withBudget(long bytes) {
        if (bytes < LEAST_BUDGET) {
            throw new IllegalArgumentException("The budget must be at least 1 MiB, but is " + bytes + " bytes.");
        }
        return new Streaming(device, OptionalLong.of(bytes), progress, answers);
    }

    /** Returns this with a listener. */
    public Streaming withProgress(Progress listener) {
        return new Streaming(device, budget, requireNonNull(listener, "listener"), answers);
    }

    Streaming withAnswers(Iterator<byte[]> given) {
        return new Streaming(device, budget, progress, Optional.of(given));
    }

    Optional<Iterator<byte[]>> answers() {
        return answers;
    }

    /** Returns the device that filters and measures. */
    public Device device() {
        return device;
    }

    /** Returns the budget, which is never more than half of Java's heap. */
    public long budget() {
        return Math.min(budget.orElse(Long.MAX_VALUE), usualBudget());
    }

    /** Returns the listener. */
    public Progress progress() {
        return progress;
    }

    /** Returns whether pages with this many bytes of samples are better worked on whole. */
    boolean prefersWhole(long bytes) {
        return bytes <= LARGEST_PAGE
                && bytes <= budget() / USUAL_COPIES
                && (!device.isGpu() || bytes <= device.freeBytes() / USUAL_COPIES);
    }

    /** Returns whether a page of this many bytes may be held whole where tiles will not do. Unless a budget is given, it may fill the heap. */
    public boolean allowsWhole(long bytes) {
        return fitsHeap(bytes) && bytes <= budget.orElse(Long.MAX_VALUE) / FEWEST_COPIES;
    }

    static long usualBudget() {
        return Runtime.getRuntime().maxMemory() / 2;
    }

    static boolean fitsHeap(long bytes) {
        return bytes <= Math.min(LARGEST_PAGE, Runtime.getRuntime().maxMemory() / FEWEST_COPIES);
    }

    static String needsWhole(FileFormat format, Size size) {
        return format + " is written from the whole picture, and " + size
                + " pixels are too many for the memory that may be used. Write a .tif file, or make the picture smaller.";
    }
}
