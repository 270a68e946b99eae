package filtersmith;

import static java.util.Objects.requireNonNull;

import filtersmith.internal.backend.View;
import filtersmith.internal.backend.Views;
import filtersmith.internal.graph.Shape;
import filtersmith.internal.stream.FrameWork;
import filtersmith.internal.stream.Repeater;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The images of one frame under way, and the filter's run on them. */
final class FrameStation implements FrameWork.Station {
    /** What a loop does. With {@code independent}, a user's own filter keeps nothing from frame to frame. */
    record Job(ImageFilter filter, FrameLoop.Source source, FrameLoop.Sink sink, boolean independent) {}

    private final Job job;
    private final Device device;
    private final Device callers;
    private final FrameOrder order;
    private final FrameFormat.Images images;
    private final List<View> views;
    private final Repeater repeater;
    private ImageFilter filter;
    private FrameOrder.@Nullable Turn turn;

    /** The last frame's result, unless the repeater holds it. */
    private @Nullable Image result;

    FrameStation(Job job, FrameFormat format, Device device, Device callers, FrameOrder order) {
        this.job = job;
        this.filter = job.filter;
        this.device = device;
        this.callers = callers;
        this.order = order;
        images = format.allocate(device);
        views = images.inputs().stream().map(Image::openView).toList();
        repeater = new Repeater(device.backend());
    }

    @Override
    public void check() {
        if (!Recording.knows(filter)) {
            Chain.check(filter, images.inputs(), null);
            return;
        }
        try (Recording recording = Recording.of(filter, device, Runner.viewsOf(filter, images.inputs()), null)) {
            order.learn(filter, recording);
        }
    }

    @Override
    public void choose() {
        filter = job.source.filter(job.filter);
        turn = order.nextTurn(device, callers);
    }

    @Override
    public FrameWork.Delivery filter(ByteBuffer frame, Function<View, ByteBuffer> download) {
        try (FrameOrder.Turn own = requireNonNull(turn)) {
            images.fill().accept(frame);
            ByteBuffer pixels = download.apply(filtered(own));
            return number -> job.sink.write(number, pixels);
        }
    }

    private View filtered(FrameOrder.Turn own) {
        boolean known = Recording.knows(filter);
        if (known && !order.isNeededBy(filter)) {
            try (Recording recording = Recording.of(filter, device, views, null)) {
                order.learn(filter, recording);
                if (!recording.looksBack()) {
                    return repeater.run(
                                    recording.flow(),
                                    recording.inputs(),
                                    recording.captured().isEmpty())
                            .get(0);
                }
            }
        }
        closeResult();
        if (known || !job.independent) {
            return own.filter(filter, views, this::allocateResult);
        }
        result = filter.run(images.inputs());
        return result.openView();
    }

    private View allocateResult(Shape shape) {
        result = Image.owning(device, Views.allocateTemporary(device.backend(), shape));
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
