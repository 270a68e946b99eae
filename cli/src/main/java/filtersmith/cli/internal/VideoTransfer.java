package filtersmith.cli.internal;

import filtersmith.Border;
import filtersmith.ImageFilter;
import filtersmith.cli.internal.Transfer.Source;
import filtersmith.cli.internal.Transfer.Target;
import filtersmith.cli.internal.VideoArguments.Planes;
import filtersmith.cli.internal.messages.Choices;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.steps.Pipeline;
import filtersmith.filters.YuvMatrix;
import filtersmith.filters.YuvRange;
import filtersmith.io.FileFormat;
import filtersmith.io.ImageFileException;
import filtersmith.io.Page;
import filtersmith.io.VideoFilter;
import filtersmith.io.VideoLayout;
import filtersmith.io.VideoReader;
import filtersmith.io.VideoWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** The parts of a {@link Transfer} whose input or output is a video. */
record VideoTransfer(
        Source source,
        FurtherInputs further,
        Target target,
        Pipeline pipeline,
        Timelines timelines,
        FileOptions options,
        Consumer<String> notices) {
    VideoWriter writer() throws IOException {
        if (target.format() == FileFormat.Y4M && source.format() == FileFormat.RAW) {
            notices.accept("It has no frame rate, so the header says 25 frames a second.");
        }
        if (!source.format().isVideo() && options.video.planes != Planes.RGB) {
            notices.accept("--planes is not used. The steps see the images, before they become frames.");
        }
        Path file = target.file();
        return file == null
                ? VideoWriter.create(target.stream(), target.format(), options.video.options())
                : VideoWriter.create(file, target.format(), options.video.options());
    }

    /** Filters the chosen frames into a video, and returns how many there were. */
    long copy(VideoReader reader, VideoWriter writer) throws IOException {
        VideoFilter filter = prepare(reader, false, true);
        if (pipeline.leavesTones()) {
            notices.accept("Video scales and clips labels and distances. To keep them, write a .tif file.");
        }
        if (pipeline.hasSteps() && options.video.planes == Planes.RGB) {
            noteColours(reader);
        }
        try {
            long frames = filter.run(reader, writer, pipeline.device(), timelines.ofPlane(0));
            if (options.page == null) {
                further.checkEnded();
            }
            return frames;
        } catch (ImageFileException | RuntimeException problem) {
            // These are about the input or the steps. The output fails with a plain IOException.
            return Failure.about(source.name(), () -> {
                throw problem;
            });
        }
    }

    /** Returns the chosen frames as filtered pages. */
    Transfer.Pages pages(VideoReader reader) {
        // Objects and distances belong to a whole frame, and only a page says that it holds them.
        boolean asPages = pipeline.leavesTones() && options.video.planes == Planes.RGB;
        VideoFilter filter = prepare(reader, asPages, false);
        AtomicLong index = new AtomicLong(chosen());
        noteColours(reader);
        // A single picture has no rate to lose.
        boolean takesAll = options.page == null && target.format().holdsSeveral();
        AtomicBoolean isFirst = new AtomicBoolean(true);
        return () -> {
            if (!reader.hasNext()) {
                if (takesAll) {
                    further.checkEnded();
                }
                return Optional.empty();
            }
            if (!isFirst.getAndSet(false) && !target.format().holdsSeveral()) {
                notices.accept(
                        "Only the first frame is taken. Choose another with --frame, or write a .tif file for all.");
                return Optional.empty();
            }
            Page page = nextPage(reader, filter, asPages, index.getAndIncrement());
            return Optional.of(takesAll ? page : page.with(page.metadata().withAxes(null)));
        };
    }

    private Page nextPage(VideoReader reader, VideoFilter filter, boolean asPages, long index) throws IOException {
        return timelines.ofPlane(0).next(() -> {
            List<Page> others = asPages ? further.pagesFor(index) : List.of();
            Page frame = filter.nextPage(reader, pipeline.device());
            return asPages ? pipeline.apply(frame, others, notices) : frame;
        });
    }

    private long chosen() {
        return options.page == null ? 0 : options.page - 1;
    }

    /** Returns the filter, with the reader at the chosen frame, and the steps with the past of that. */
    private VideoFilter prepare(VideoReader reader, boolean asPages, boolean intoVideo) {
        return Failure.about(source.name(), () -> {
            VideoFilter filter =
                    pipeline.hasSteps() && !asPages ? filter(reader.layout(), intoVideo) : VideoFilter.NONE;
            for (long index = timelines.firstFrameFor(chosen()); index < chosen() && reader.hasNext(); index++) {
                nextPage(reader, filter, asPages, index).close();
            }
            if (options.page != null) {
                reader.select(chosen());
            }
            return filter;
        });
    }

    private VideoFilter filter(VideoLayout layout, boolean intoVideo) {
        Planes planes = options.video.planes;
        if (!further.isEmpty()) {
            if (planes != Planes.RGB) {
                throw Failure.usage("Several inputs meet as pictures, not as planes. Leave --planes out.");
            }
            List<Page> first = further.pagesFor(timelines.firstFrameFor(chosen()));
            return VideoFilter.of(pipeline.forFrames(first, intoVideo), further::pagesFor);
        }
        ImageFilter steps = pipeline.forFrames(
                layout.type(), planes == Planes.RGB && layout.hasColour(), intoVideo || planes != Planes.RGB);
        return switch (planes) {
            case RGB -> VideoFilter.of(steps);
            case LUMA -> VideoFilter.ofLuma(steps);
            case EACH -> VideoFilter.ofEachPlane(steps, pipeline.border().orElse(Border.REPLICATE));
        };
    }

    /** Says how the pictures that a writer was given have become frames. */
    void noteFrames(VideoWriter writer) {
        if (writer.assumesRate()) {
            notices.accept("It gives no time from one page to the next, so the header says 25 frames a second.");
        }
        notices.accept(colourNote(writer.matrix().orElseThrow(), writer.range().orElseThrow()));
    }

    private void noteColours(VideoReader reader) {
        if (reader.layout().hasColour()) {
            notices.accept(colourNote(reader.matrix(), reader.range()));
        }
    }

    static String colourNote(YuvMatrix matrix, YuvRange range) {
        return "Colours are converted with --matrix " + Choices.spelling(matrix) + " --range " + Choices.spelling(range)
                + ".";
    }
}
