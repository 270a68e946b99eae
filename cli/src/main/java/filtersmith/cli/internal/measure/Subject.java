package filtersmith.cli.internal.measure;

import filtersmith.Image;
import filtersmith.PixelType;
import filtersmith.Size;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.cli.internal.steps.Pipeline;
import filtersmith.io.Metadata;
import filtersmith.io.Page;
import filtersmith.io.ValidSamples;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One page of the first input with those that go with it, before and after the steps. Closing it closes what it made. */
public final class Subject implements AutoCloseable {
    private final Page input;
    private final List<Page> further;
    private final Pipeline pipeline;
    private final Consumer<String> notes;
    private final List<Runnable> closers = new ArrayList<>();

    public Subject(Page input, List<Page> further, Pipeline pipeline, Consumer<String> notes) {
        this.input = input;
        this.further = further;
        this.pipeline = pipeline;
        this.notes = notes;
    }

    /** Runs the steps. */
    Page result() {
        return through(pipeline, input);
    }

    /** Returns the input, after only the steps that move it. */
    Page movedInput() {
        return through(pipeline.onlyMoving(), input);
    }

    /** Returns the inputs that the steps leave over, which must be of a page's size. */
    List<Page> spare(Page like) {
        List<Page> pages = further.subList(pipeline.inputs() - 1, further.size());
        for (Page page : pages) {
            if (!sizeOf(page).equals(sizeOf(like))) {
                throw new Failure("It is " + sizeOf(like) + (pipeline.hasSteps() ? " after the steps" : "")
                        + ", but the input that goes with it is " + sizeOf(page)
                        + ". Crop or resize one of them first.");
            }
        }
        return pages.stream()
                .map(page -> through(pipeline.withoutSteps(), page))
                .toList();
    }

    boolean hasSpare() {
        return further.size() >= pipeline.inputs();
    }

    /** What a file would have lost of its metadata is of no concern to a table. */
    private Page through(Pipeline steps, Page page) {
        if (!steps.changesPages()) {
            return page;
        }
        Metadata known = page.metadata();
        Page bare = page.with(known.withProfile(null)
                .withColourTags(null)
                .withDisplayTable(null)
                .withInverted(false));
        Page result = steps.filtered(bare, further.subList(0, steps.inputs() - 1), notes);
        closers.add(result::close);
        return result;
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
    public void close() {
        closers.forEach(Runnable::run);
    }
}
