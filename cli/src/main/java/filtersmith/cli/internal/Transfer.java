package filtersmith.cli.internal;

import filtersmith.cli.internal.files.Format;
import filtersmith.cli.internal.files.InputFile;
import filtersmith.cli.internal.files.OutputFile;
import filtersmith.cli.internal.files.Page;
import filtersmith.cli.internal.files.PageReader;
import filtersmith.cli.internal.files.PageWriter;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.steps.Pipeline;
import filtersmith.cli.internal.stills.Stills;
import filtersmith.cli.internal.video.Frame;
import filtersmith.cli.internal.video.FrameReader;
import filtersmith.cli.internal.video.FrameWriter;
import filtersmith.cli.internal.video.OneFrame;
import filtersmith.cli.internal.video.RawReader;
import filtersmith.cli.internal.video.RawWriter;
import filtersmith.cli.internal.video.VideoColours;
import filtersmith.cli.internal.video.VideoHeader;
import filtersmith.cli.internal.video.Y4mReader;
import filtersmith.cli.internal.video.Y4mWriter;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Moves the pixels of one open input through the steps into one open output, a page or a frame at a time. */
record Transfer(Source source, Target target, Pipeline pipeline, FileOptions options, Consumer<String> notices) {
    /** An input. Failures that carry no other name are the output's. */
    record Source(String name, InputFile file, Format format) {}

    record Target(String name, OutputFile file, Format format) {}

    /** Returns what was written, in words. */
    String run() throws IOException {
        return source.format.isVideo() && target.format.isVideo() ? copyFrames() : copyPages();
    }

    private String copyFrames() throws IOException {
        FrameReader reader = reading(this::frameReader);
        if (source.format == Format.Y4M && target.format == Format.RAW) {
            notices.accept("Raw video does not keep the frame rate, aspect ratio or colour range.");
        }
        FrameWriter writer = frameWriter(reader.header());
        for (long frames = 0; ; frames++) {
            Optional<Frame> frame = reading(() -> reader.next().map(next -> next.map(pipeline::apply)));
            if (frame.isEmpty()) {
                return frames(frames) + " of " + reader.header().shape();
            }
            writer.write(frame.get());
            target.file.stream().flush();
        }
    }

    private String copyPages() throws IOException {
        try (PageReader reader = reading(this::pageReader);
                PageWriter writer = pageWriter()) {
            String last = "";
            for (long pages = 0; ; pages++) {
                Optional<Page> page =
                        reading(() -> reader.next().map(next -> next.with(pipeline.apply(next.picture()))));
                if (page.isEmpty() && pages == 0) {
                    throw new Failure("The input has no frame to write.");
                }
                if (page.isEmpty()) {
                    return target.format.isVideo()
                            ? frames(pages) + " from " + last
                            : pages == 1 ? last : pages + " pages";
                }
                Page fitted = target.format.fit(page.get(), notices);
                writer.write(fitted);
                last = fitted.picture().toString();
            }
        }
    }

    private static String frames(long count) {
        return count + (count == 1 ? " frame" : " frames");
    }

    private <T> T reading(Failure.Work<T> work) {
        return Failure.about(source.name, work);
    }

    private FrameReader frameReader() throws IOException {
        FrameReader all = source.format == Format.Y4M
                ? new Y4mReader(source.file.stream())
                : new RawReader(source.file, options.rawSize(), options.inputLayout(source.name), options.range());
        return options.page == null ? all : new OneFrame(all, options.page);
    }

    private FrameWriter frameWriter(VideoHeader header) {
        if (target.format == Format.RAW) {
            return new RawWriter(target.file.stream(), header.shape(), options.outputLayout(source.name, target.name));
        }
        if (source.format != Format.Y4M) {
            notices.accept("It has no frame rate, so the header says 25 frames a second.");
        }
        return Failure.about(target.name, () -> new Y4mWriter(target.file.stream(), header, notices));
    }

    private PageReader pageReader() throws IOException {
        if (!source.format.isVideo()) {
            return Stills.reader(source.format, source.file, this::choosePages, notices);
        }
        FrameReader frames = frameReader();
        if (options.page != null || target.format.holdsSeveral()) {
            return colours().decode(frames);
        }
        PageReader first = colours().decode(new OneFrame(frames, 1));
        return () -> {
            Optional<Page> page = first.next();
            if (page.isEmpty() && frames.next().isPresent()) {
                notices.accept(
                        "Only the first frame is taken. Choose another with --frame, or write a .tif file for all.");
            }
            return page;
        };
    }

    private IntStream choosePages(int count) {
        Integer page = options.page;
        if (page != null && page > count) {
            throw new Failure("It has no page " + page + ". The last is " + count + ".");
        }
        if (page == null && count > 1 && !target.format.holdsSeveral()) {
            throw new Failure("It has " + count + " pages, but " + target.format
                    + " holds one. Write a .tif file, or give --page.");
        }
        return page == null ? IntStream.range(0, count) : IntStream.of(page - 1);
    }

    private PageWriter pageWriter() throws IOException {
        return target.format.isVideo()
                ? colours().encode(this::frameWriter)
                : Stills.writer(target.format, target.file, options.quality, notices);
    }

    private VideoColours colours() {
        return new VideoColours(options.matrix, options.range(), pipeline.device(), notices);
    }
}
