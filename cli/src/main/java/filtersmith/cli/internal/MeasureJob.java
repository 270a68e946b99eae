package filtersmith.cli.internal;

import filtersmith.cli.internal.VideoArguments.Planes;
import filtersmith.cli.internal.measure.ObjectRows;
import filtersmith.cli.internal.measure.PlaceInStack;
import filtersmith.cli.internal.measure.Subject;
import filtersmith.cli.internal.measure.TableKind;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.steps.Pipeline;
import filtersmith.cli.internal.steps.RasterSteps;
import filtersmith.io.FileFormat;
import filtersmith.io.Page;
import filtersmith.io.PageReader;
import filtersmith.io.Raster;
import filtersmith.io.VideoReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes each page or frame of an input through the steps, and adds its rows to a table. */
record MeasureJob(Pipeline pipeline, TableKind kind, FileOptions options, Terminal terminal, TableKind.Rows table) {
    /**
     * Returns what the user should know. A run that fails leaves no picture, but may have added rows.
     *
     * @param cells what each row begins with
     */
    List<String> run(Path input, List<Path> further, Map<String, Object> cells, @Nullable Path outlines) {
        Set<String> notices = Collections.synchronizedSet(new LinkedHashSet<>());
        List<Path> all = Stream.concat(Stream.of(input), further.stream()).toList();
        Failure.during(OpenInputs.nameOf(input), () -> {
            try (OpenInputs inputs =
                            new OpenInputs(options, options.video.planes, terminal, pipeline.device(), notices::add);
                    Timelines timelines = new Timelines(pipeline, notices::add);
                    OutlineFile pictures = outlines == null ? null : new OutlineFile(outlines, all, options)) {
                Transfer.Source source = inputs.open(input, further);
                Pass pass = new Pass(this, inputs.further(), cells, Optional.ofNullable(pictures), notices::add);
                if (source.format().isVideo()) {
                    measureFrames(source, pass, timelines);
                } else {
                    measurePages(source, pass, timelines);
                }
                if (options.page == null) {
                    inputs.further().checkEnded();
                }
                pass.outlines.ifPresent(OutlineFile::commit);
            }
        });
        return List.copyOf(notices);
    }

    private void measurePages(Transfer.Source source, Pass pass, Timelines timelines) throws IOException {
        try (PageReader reader = source.pages();
                PassBar bar = new PassBar(terminal)) {
            RasterSteps steps = new RasterSteps(pipeline, options.streaming(pipeline.device(), bar));
            if (options.page != null && options.page > reader.count()) {
                throw new Failure("It has no page " + options.page + ". The last is " + reader.count() + ".");
            }
            Timelines.PageWork measure = (page, index) ->
                    timelines.next(page, index, () -> pass.measure(page, index, 0, PlaceInStack.of(page, index)));
            int first = options.page == null ? 0 : options.page - 1;
            timelines.catchUp(reader, first, pipeline.device(), measure);
            for (int index = first; index < Objects.requireNonNullElse(options.page, reader.count()); index++) {
                Raster raster = reader.raster(index);
                List<Raster> all = pass.further.beside(raster, index);
                if (streams(all, steps)) {
                    Subject subject = Subject.ofRasters(all, pipeline, steps.streaming(), pass.notes);
                    pass.measure(subject, index, PlaceInStack.of(raster.outline(pipeline.device()), index));
                    continue;
                }
                try (Page page = raster.read(pipeline.device())) {
                    measure.take(page, index);
                }
            }
            reader.notes().forEach(pass.notes);
        }
    }

    private boolean streams(List<Raster> all, RasterSteps steps) throws IOException {
        if (kind instanceof ObjectRows) {
            steps.checkWhole(all, "--objects");
            return false;
        }
        return steps.suit(all.subList(0, pipeline.inputs()), FileFormat.TIFF);
    }

    private void measureFrames(Transfer.Source source, Pass pass, Timelines timelines) throws IOException {
        Planes planes = options.video.planes;
        try (VideoReader reader = source.video(options)) {
            long chosen = options.page == null ? 0 : options.page - 1;
            for (long index = timelines.firstFrameFor(chosen); index < chosen && reader.hasNext(); index++) {
                measureFrame(reader, index, pass, timelines);
            }
            if (options.page != null) {
                reader.select(chosen);
            }
            if (!reader.hasNext()) {
                throw new Failure("It has no frame to measure.");
            }
            if (planes == Planes.RGB && reader.layout().hasColour()) {
                pass.notes.accept(VideoTransfer.colourNote(reader.matrix(), reader.range()));
            }
            for (long index = chosen; reader.hasNext(); index++) {
                measureFrame(reader, index, pass, timelines);
            }
        }
    }

    private void measureFrame(VideoReader reader, long index, Pass pass, Timelines timelines) throws IOException {
        Planes planes = options.video.planes;
        List<Page> pages = planes.next(reader, pipeline.device());
        try {
            for (int plane : IntStream.range(0, pages.size()).toArray()) {
                Map<String, Object> place = planes == Planes.RGB ? Map.of() : Map.of("plane", "YUV".charAt(plane));
                timelines.ofPlane(plane).next(() -> pass.measure(pages.get(plane), index, plane, place));
            }
        } finally {
            pages.forEach(Page::close);
        }
    }

    static Map<String, Object> row(
            Map<String, Object> cells, long index, Map<String, Object> own, Map<String, Object> place) {
        Map<String, Object> row = new LinkedHashMap<>(cells);
        row.put("page", index + 1);
        row.putAll(own);
        row.putAll(place);
        return row;
    }

    /** The way of one input's pages into the table. */
    private record Pass(
            MeasureJob job,
            FurtherInputs further,
            Map<String, Object> cells,
            Optional<OutlineFile> outlines,
            Consumer<String> notes) {
        /** Returns whether the page gets rows. One before the chosen page only gives the steps their past. */
        boolean measure(Page page, long index, int plane, Map<String, Object> place) throws IOException {
            return measure(new Subject(page, further.pagesFor(index, plane), job.pipeline, notes), index, place);
        }

        /** Does the same for a subject, which it closes. */
        boolean measure(Subject subject, long index, Map<String, Object> place) throws IOException {
            boolean isChosen = job.options.page == null || index == job.options.page - 1;
            try (subject) {
                Optional<Consumer<Page>> drawing =
                        outlines.filter(file -> isChosen).map(file -> file::write);
                job.kind.measure(subject, drawing, own -> {
                    if (isChosen) {
                        job.table.add(row(cells, index, own, place));
                    }
                });
            }
            return isChosen;
        }
    }
}
