package filtersmith.cli.internal;

import filtersmith.Device;
import filtersmith.FrameSequence;
import filtersmith.cli.internal.steps.Pipeline;
import filtersmith.io.Axes;
import filtersmith.io.Page;
import filtersmith.io.PageReader;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The pasts of one input, for steps that look back: one for a video or an animation, and one for each channel and slice of a stack. */
final class Timelines implements AutoCloseable {
    private final boolean needed;
    private final Consumer<String> notes;
    private final Map<Long, FrameSequence> sequences = new HashMap<>();

    /** Takes a page, which is closed afterwards, through the steps. */
    interface PageWork {
        void take(Page page, int index) throws IOException;
    }

    /** Pages of one series lie a stride apart, and the next series begin after so many times. */
    private record TimeAxis(long stride, long times) {
        /** Pages that no axes describe are one series. */
        static TimeAxis of(Page page) {
            long stride = 1;
            for (Axes.Axis axis : page.metadata().axes().map(Axes::all).orElse(List.of())) {
                if (axis.name() == 'T' && axis.length() != 1) {
                    return new TimeAxis(stride, axis.length() == 0 ? Integer.MAX_VALUE : axis.length());
                }
                stride *= "XY".indexOf(axis.name()) < 0 ? Math.max(1, axis.length()) : 1;
            }
            return new TimeAxis(stride, stride == 1 ? Integer.MAX_VALUE : 1);
        }

        long timeOf(long index) {
            return index / stride % times;
        }

        long firstOfSeries(long index) {
            return index - timeOf(index) * stride;
        }
    }

    Timelines(Pipeline pipeline, Consumer<String> notes) {
        this.needed = pipeline.looksBack();
        this.notes = notes;
    }

    /** Returns the past of a video, or of one of its planes. */
    FrameSequence ofPlane(long plane) {
        return sequences.computeIfAbsent(plane, unused -> FrameSequence.start());
    }

    /** Does the work on a page, counted from 0, with the past of its own series. */
    <T> T next(Page page, int index, FrameSequence.Work<T, IOException> work) throws IOException {
        TimeAxis axis = TimeAxis.of(page);
        if (needed && axis.times == 1) {
            notes.accept("The stack has no time axis, so each page is filtered as a first frame.");
        }
        FrameSequence sequence = ofPlane(axis.firstOfSeries(index));
        T result = sequence.next(work);
        if (axis.timeOf(index) == axis.times - 1) {
            sequence.close();
            sequences.remove(axis.firstOfSeries(index));
        }
        return result;
    }

    /** Reads the pages that must go through the steps before one that was chosen alone. */
    void catchUp(PageReader reader, int chosen, Device device, PageWork work) throws IOException {
        if (!needed || chosen == 0) {
            return;
        }
        // Only a page tells the axes, and none can be read twice.
        TimeAxis axis;
        try (Page first = reader.read(0, device)) {
            axis = TimeAxis.of(first);
            if (axis.firstOfSeries(chosen) == 0) {
                work.take(first, 0);
            }
        }
        for (int index = 1; index < chosen; index++) {
            if (axis.firstOfSeries(index) == axis.firstOfSeries(chosen)) {
                try (Page page = reader.read(index, device)) {
                    work.take(page, index);
                }
            }
        }
    }

    /** Returns the frame of a video, counted from 0, at which the steps must start to give a chosen one. */
    long firstFrameFor(long chosen) {
        return needed ? 0 : chosen;
    }

    @Override
    public void close() {
        sequences.values().forEach(FrameSequence::close);
    }
}
