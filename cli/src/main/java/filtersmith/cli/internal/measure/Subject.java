package filtersmith.cli.internal.measure;

import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.PixelType;
import filtersmith.Size;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.steps.Pipeline;
import filtersmith.io.Metadata;
import filtersmith.io.Page;
import filtersmith.io.Raster;
import filtersmith.io.Streaming;
import filtersmith.io.ValidSamples;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One page of the first input with those that go with it, before and after the steps. Closing it closes what it made. */
public final class Subject implements AutoCloseable {
    private final Page input;
    private final List<Page> further;
    private final Pipeline pipeline;
    private final Consumer<String> notes;
    private final List<Runnable> closers = new ArrayList<>();

    private final @Nullable StreamedPages streamed;

    public Subject(Page input, List<Page> further, Pipeline pipeline, Consumer<String> notes) {
        this(input, further, pipeline, null, notes);
    }

    private Subject(
            Page input,
            List<Page> further,
            Pipeline pipeline,
            @Nullable StreamedPages streamed,
            Consumer<String> notes) {
        this.streamed = streamed;
        this.input = input;
        this.further = further;
        this.pipeline = pipeline;
        this.notes = notes;
    }

    /** Returns one whose pages have no pixels, and are measured tile by tile. */
    public static Subject ofRasters(List<Raster> all, Pipeline pipeline, Streaming streaming, Consumer<String> notes) {
        StreamedPages streamed = new StreamedPages(streaming, pipeline.changesPages());
        List<Page> pages = all.stream().map(streamed::pageOf).toList();
        return new Subject(pages.get(0), pages.subList(1, pages.size()), pipeline, streamed, notes);
    }

    Optional<StreamedPages> streamed() {
        return Optional.ofNullable(streamed);
    }

    /** Returns one of a part's pages, which went through the steps already. */
    Subject ofPart(Page part) {
        return new Subject(part, List.of(), pipeline.withoutSteps(), notes);
    }

    /** Runs the steps. */
    Page result() throws IOException {
        return through(pipeline, input);
    }

    /** Returns the input, after only the steps that move it. */
    Page movedInput() throws IOException {
        return through(pipeline.onlyMoving(), input);
    }

    /** Returns the inputs that the steps leave over, which must be of a page's size. */
    List<Page> spare(Page like) throws IOException {
        List<Page> pages = further.subList(pipeline.inputs() - 1, further.size());
        for (Page page : pages) {
            if (!sizeOf(page).equals(sizeOf(like))) {
                throw new Failure("It is " + sizeOf(like) + (pipeline.hasSteps() ? " after the steps" : "")
                        + ", but the input that goes with it is " + sizeOf(page)
                        + ". Crop or resize one of them first.");
            }
        }
        List<Page> spare = new ArrayList<>();
        for (Page page : pages) {
            spare.add(through(pipeline.withoutSteps(), page));
        }
        return spare;
    }

    boolean hasSpare() {
        return further.size() >= pipeline.inputs();
    }

    /** What a file would have lost of its metadata is of no concern to a table. */
    private Page through(Pipeline steps, Page page) throws IOException {
        if (!steps.changesPages()) {
            return page;
        }
        Metadata known = page.metadata();
        Page bare = page.with(known.withProfile(null)
                .withColourTags(null)
                .withDisplayTable(null)
                .withInverted(false));
        List<Page> taken = further.subList(0, steps.inputs() - 1);
        if (streamed != null) {
            return streamed.through(steps, page, bare.metadata(), taken, notes);
        }
        Page result = steps.filtered(bare, taken, notes);
        closers.add(result::close);
        return result;
    }

    /** Returns the bands of a page with NaN for what they lack, for {@link #measure}. */
    List<Image> bandsOf(Page page) throws IOException {
        return streamed == null ? samplesOf(page).bands() : streamed.samples().validBands(page);
    }

    /** Makes a number of measurements, which share their passes over a streamed page. */
    @SuppressWarnings("serial") // The graph never leaves this machine.
    <O> List<O> measure(List<Image> images, int count, BiFunction<List<Image>, Integer, O> each) throws IOException {
        Graph.Body<List<Image>, List<O>> all = given -> IntStream.range(0, count)
                .mapToObj(index -> each.apply(given, index))
                .toList();
        return streamed == null ? all.apply(images) : streamed.samples().measure(images, all);
    }

    ValidSamples samplesOf(Page page) {
        ValidSamples samples = ValidSamples.of(page);
        closers.add(samples::close);
        return samples;
    }

    Image own(Image image) {
        closers.add(image::close);
        return image;
    }

    void note(String sentence) {
        notes.accept(sentence);
    }

    static Size sizeOf(Page page) {
        return page.images().get(0).size();
    }

    static PixelType typeOf(Page page) {
        return page.images().get(0).type();
    }

    static int whiteOf(Page page) {
        return page.metadata().white().orElse(typeOf(page).opaque());
    }

    @Override
    public void close() throws IOException {
        closers.forEach(Runnable::run);
        if (streamed != null) {
            streamed.close();
        }
    }
}
