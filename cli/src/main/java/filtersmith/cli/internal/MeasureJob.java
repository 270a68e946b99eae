package filtersmith.cli.internal;

import filtersmith.cli.internal.VideoArguments.Planes;
import filtersmith.cli.internal.measure.PlaceInStack;
import filtersmith.cli.internal.measure.Subject;
import filtersmith.cli.internal.measure.TableKind;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.steps.Pipeline;
import filtersmith.io.CsvTable;
import filtersmith.io.Page;
import filtersmith.io.PageReader;
import filtersmith.io.VideoReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes each page or frame of an input through the steps, and adds its rows to a table. */
record MeasureJob(Pipeline pipeline, TableKind kind, FileOptions options, Terminal terminal, CsvTable table) {
    /**
     * Returns what the user should know. A run that fails leaves no row and no picture.
     *
     * @param cells what each row begins with
     */
    List<String> run(Path input, List<Path> further, Map<String, Object> cells, @Nullable Path outlines) {
        Set<String> notices = new LinkedHashSet<>();
        List<Path> all = Stream.concat(Stream.of(input), further.stream()).toList();
        Failure.during(OpenInputs.nameOf(input), () -> {
            try (OpenInputs inputs =
                            new OpenInputs(options, options.video.planes, terminal, pipeline.device(), notices::add);
                    OutlineFile pictures = outlines == null ? null : new OutlineFile(outlines, all, options)) {
                Transfer.Source source = inputs.open(input, further);
                Pass pass = new Pass(this, inputs.further(), cells, Optional.ofNullable(pictures), notices::add);
                if (source.format().isVideo()) {
                    measureFrames(source, pass);
                } else {
                    measurePages(source, pass);
                }
                if (options.page == null) {
                    inputs.further().checkEnded();
                }
                pass.outlines.ifPresent(OutlineFile::commit);
                table.keep();
            } finally {
                table.revert();
            }
        });
        return List.copyOf(notices);
    }

    private void measurePages(Transfer.Source source, Pass pass) throws IOException {
        try (PageReader reader = source.pages()) {
            if (options.page != null && options.page > reader.count()) {
                throw new Failure("It has no page " + options.page + ". The last is " + reader.count() + ".");
            }
            int end = Objects.requireNonNullElse(options.page, reader.count());
            for (int index = options.page == null ? 0 : end - 1; index < end; index++) {
                try (Page page = reader.read(index, pipeline.device())) {
                    pass.measure(page, index, 0, PlaceInStack.of(page, index));
                }
            }
            reader.notes().forEach(pass.notes);
        }
    }

    private void measureFrames(Transfer.Source source, Pass pass) throws IOException {
        Planes planes = options.video.planes;
        try (VideoReader reader = source.video(options)) {
            long index = options.page == null ? 0 : options.page - 1;
            if (options.page != null) {
                reader.select(index);
            }
            if (!reader.hasNext()) {
                throw new Failure("It has no frame to measure.");
            }
            if (planes == Planes.RGB && reader.layout().hasColour()) {
                pass.notes.accept(VideoTransfer.colourNote(reader.matrix(), reader.range()));
            }
            for (; reader.hasNext(); index++) {
                List<Page> pages = planes.next(reader, pipeline.device());
                try {
                    for (int plane = 0; plane < pages.size(); plane++) {
                        pass.measure(
                                pages.get(plane),
                                index,
                                plane,
                                planes == Planes.RGB ? Map.of() : Map.of("plane", "YUV".charAt(plane)));
                    }
                } finally {
                    pages.forEach(Page::close);
                }
            }
        }
    }

    /** The way of one input's pages into the table. */
    private record Pass(
            MeasureJob job,
            FurtherInputs further,
            Map<String, Object> cells,
            Optional<OutlineFile> outlines,
            Consumer<String> notes) {
        void measure(Page page, long index, int plane, Map<String, Object> place) throws IOException {
            try (Subject subject = new Subject(page, further.pagesFor(index, plane), job.pipeline, notes)) {
                Optional<Consumer<Page>> drawing = outlines.map(file -> file::write);
                job.kind.measure(subject, drawing, own -> {
                    Map<String, Object> row = new LinkedHashMap<>(cells);
                    row.put("page", index + 1);
                    row.putAll(own);
                    row.putAll(place);
                    job.table.add(row);
                });
            }
        }
    }
}
