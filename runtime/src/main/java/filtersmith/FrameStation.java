package filtersmith;

import filtersmith.internal.backend.View;
import filtersmith.internal.stream.FrameWork;
import filtersmith.internal.stream.Repeater;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The images of one frame under way, and the filter's run on them. */
final class FrameStation implements FrameWork.Station {
    private final Supplier<ImageFilter> choice;
    private final FrameLoop.Sink sink;
    private final Device device;
    private final FrameFormat.Images images;
    private final List<View> views;
    private final Repeater repeater;
    private ImageFilter filter;
    /** What a user's own filter gave for the last frame. */
    private @Nullable Image result;

    FrameStation(
            ImageFilter filter, Supplier<ImageFilter> choice, FrameLoop.Sink sink, FrameFormat format, Device device) {
        this.sink = sink;
        this.choice = choice;
        this.filter = filter;
        this.device = device;
        images = format.allocate(device);
        views = images.inputs().stream().map(Image::openView).toList();
        repeater = new Repeater(device.backend());
    }

    @Override
    public void check() {
        Chain.check(filter, images.inputs(), null);
    }

    @Override
    public void choose() {
        filter = choice.get();
    }

    @Override
    public FrameWork.Delivery filter(ByteBuffer frame, Function<View, ByteBuffer> download) {
        images.fill().accept(frame);
        ByteBuffer pixels = download.apply(filtered());
        return number -> sink.write(number, pixels);
    }

    private View filtered() {
        if (Recording.knows(filter)) {
            try (Recording recording = Recording.of(filter, device, views, null)) {
                return repeater.run(
                                recording.flow(),
                                recording.inputs(),
                                recording.captured().isEmpty())
                        .get(0);
            }
        }
        closeResult();
        result = filter.run(images.inputs());
        return result.openView();
    }

    private void closeResult() {
        if (result != null && !images.inputs().contains(result)) {
            result.close();
        }
    }

    @Override
    public void close() {
        closeResult();
        repeater.close();
        images.free().run();
    }
}
