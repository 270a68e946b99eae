package filtersmith.io.internal.stills;

import filtersmith.io.Animation;
import filtersmith.io.FileFormat;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.HostPage;
import filtersmith.io.internal.PageDecoder;
import filtersmith.io.internal.embedded.MetadataCollector;
import filtersmith.io.internal.pixels.Picture;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pages of a PNG, GIF or WebP file: its frames as a viewer shows them, of which a still has one. */
final class FramePages implements PageDecoder {
    private final FileFormat format;
    private final MetadataCollector collector;
    private final List<AnimationFrame> frames;
    private final List<Double> delays;
    private final int plays;
    private final FileProblem.Work<Picture> first;
    private @Nullable FrameCanvas canvas;
    private int drawn;
    private boolean colour;
    private boolean alpha;

    /** Takes at least one frame, and what decodes the first in the size of the canvas. */
    FramePages(
            FileFormat format,
            MetadataCollector collector,
            List<AnimationFrame> frames,
            int plays,
            FileProblem.Work<Picture> first) {
        this.format = format;
        this.collector = collector;
        this.frames = frames;
        this.delays = List.copyOf(frames.stream().map(AnimationFrame::delay).toList());
        this.plays = plays;
        this.first = first;
    }

    @Override
    public int count() {
        return frames.size();
    }

    @Override
    public boolean isAnimation() {
        return count() > 1;
    }

    @Override
    public HostPage readStill() {
        collector.skipFrames(count() - 1);
        return FileProblem.decoding(format, () -> collector.page(first.get()));
    }

    @Override
    public HostPage read(int index) {
        return isAnimation() ? FileProblem.decoding(format, () -> compose(index)) : readStill();
    }

    private HostPage compose(int index) throws IOException {
        if (canvas == null) {
            canvas = begin();
        }
        FrameCanvas shown = canvas;
        for (; drawn <= index; drawn++) {
            draw(shown, frames.get(drawn));
        }
        HostPage page = collector.page(shown.picture(colour, alpha));
        return new HostPage(page.picture(), page.metadata().withAnimation(new Animation(delays, index, plays)));
    }

    /** Plays the animation once, since all pages have one variant and any frame may bring colour or transparency. */
    private FrameCanvas begin() throws IOException {
        Picture still = first.get();
        colour = still.hasColour();
        alpha = still.hasAlpha();
        FrameCanvas trial = new FrameCanvas(still);
        for (int index = 0; index < count() && !(colour && alpha); index++) {
            draw(trial, frames.get(index));
            colour |= trial.showedColour();
            alpha |= trial.showedTransparency();
        }
        return new FrameCanvas(still);
    }

    private void draw(FrameCanvas target, AnimationFrame frame) throws IOException {
        if (!target.draw(frame, frame.pixels().get())) {
            collector.skip("the parts of frames that lie outside the picture");
        }
    }

    @Override
    public void close() {}
}
