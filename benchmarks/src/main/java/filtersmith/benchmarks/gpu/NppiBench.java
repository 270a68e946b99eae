package filtersmith.benchmarks.gpu;

import filtersmith.Device;
import filtersmith.Image;
import filtersmith.benchmarks.gpu.NppForm.Pair;
import filtersmith.npp.NppPointer;
import filtersmith.npp.NppStatus;
import filtersmith.npp.Nppi;
import filtersmith.npp.NppiPoint;
import filtersmith.npp.NppiSize;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;

/** Times our {@code Nppi} with the arguments that NPP's plain form gets. */
final class NppiBench implements AutoCloseable {
    /** Rows above and below the source, for the masks to read. */
    private static final int MARGIN_ROWS = 16;

    private final Device device;
    private final Frame frame;
    private final Variant variant;
    private final int step;
    private final Image parent;
    private final byte[] pixels;
    private final List<NppPointer> sources = new ArrayList<>();
    private final List<NppPointer> targets = new ArrayList<>();

    /** Holds the images for all cases of one variant. */
    NppiBench(Bench bench, Frame frame, Variant variant) {
        this.device = bench.arena().device();
        this.frame = frame;
        this.variant = variant;
        step = frame.width() * variant.pixelBytes();
        Frame tall = new Frame(frame.width(), frame.height() + 2 * MARGIN_ROWS, frame.placement());
        parent = bench.arena().sources(tall, variant, 1).get(0);
        pixels = new byte[step * tall.height()];
        parent.copyTo(ByteBuffer.wrap(pixels).order(ByteOrder.LITTLE_ENDIAN));
        for (int i = 0; i < Arena.sets(frame, variant); i++) {
            sources.add(holding(pixels));
            targets.add(NppPointer.allocate(device, pixels.length));
        }
    }

    private NppPointer holding(byte[] bytes) {
        NppPointer pointer = NppPointer.allocate(device, bytes.length);
        pointer.write(bytes);
        return pointer;
    }

    private NppiSize size() {
        return new NppiSize(frame.width(), frame.height());
    }

    /** Returns the call, which takes the number of a set of images. */
    IntConsumer call(Case c) {
        NppForm form = c.npp().get(0);
        Method method = Arrays.stream(Nppi.class.getMethods())
                .filter(candidate -> candidate.getName().equals(form.function()))
                .findFirst()
                .orElseThrow();
        List<Object> arguments = new ArrayList<>(List.of(sources.get(0), step, targets.get(0), step, size()));
        for (Object argument : form.arguments()) {
            boolean isSize = method.getParameterTypes()[arguments.size()] == NppiSize.class;
            if (argument instanceof Pair pair) {
                arguments.add(
                        isSize
                                ? new NppiSize(pair.first(), pair.second())
                                : new NppiPoint(pair.first(), pair.second()));
            } else {
                arguments.add(argument instanceof byte[] bytes ? holding(bytes) : argument);
            }
        }
        Object[] array = arguments.toArray();
        return i -> {
            array[0] = sources.get(i % sources.size()).plus((long) MARGIN_ROWS * step);
            array[2] = targets.get(i % sources.size());
            try {
                ((NppStatus) method.invoke(null, array)).orThrow();
            } catch (ReflectiveOperationException e) {
                throw new LinkageError(form.function() + " could not be called.", e);
            }
        };
    }

    /** Checks against the typed API, away from the sides, where NPP's plain forms read the neighbouring rows. */
    double time(Case c) {
        IntConsumer call = call(c);
        call.accept(0);
        int rows = 64;
        byte[] band = new byte[rows * step];
        targets.get(0).read(band);
        try (Image actual = Image.allocate(variant.type(), variant.layout(), frame.width(), rows, device);
                Image expected = c.filter().run(parent.roi(0, MARGIN_ROWS, frame.width(), rows))) {
            actual.copyFrom(ByteBuffer.wrap(band).order(ByteOrder.LITTLE_ENDIAN));
            int width = frame.width() - 2 * MARGIN_ROWS;
            PixelCheck.requireNear(
                    "Nppi's " + c,
                    expected.roi(MARGIN_ROWS, 0, width, rows),
                    actual.roi(MARGIN_ROWS, 0, width, rows),
                    1);
        }
        return Stopwatch.micros(device, call);
    }

    /** Takes the source's bytes as the planes of an I420 frame; the variant must be 8u C3. */
    double timeYuv() {
        int width = frame.width();
        long luma = (long) width * frame.height();
        int[] steps = {width, width / 2, width / 2};
        return Stopwatch.micros(device, i -> {
            NppPointer y = sources.get(i % sources.size());
            NppPointer[] planes = {y, y.plus(luma), y.plus(luma + luma / 4)};
            Nppi.nppiYUV420ToBGR_8u_P3C3R(planes, steps, targets.get(i % sources.size()), step, size())
                    .orThrow();
        });
    }

    @Override
    public void close() {
        sources.forEach(NppPointer::close);
        targets.forEach(NppPointer::close);
    }
}
