package filtersmith.benchmarks.gpu;

import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.U8;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Image8uC3;
import filtersmith.Yuv420Image;
import filtersmith.Yuv420Image.Format;
import filtersmith.filters.YuvConversion;
import filtersmith.filters.YuvMatrix;
import filtersmith.filters.YuvRange;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntSupplier;

/** I420 to BGR, whose source is three planes. */
final class YuvBench implements AutoCloseable {
    static final String NAME = "yuv420>bgr";
    static final String FUNCTION = "nppiYUV420ToBGR_8u_P3C3R";
    private static final YuvConversion CONVERSION = YuvConversion.of(YuvMatrix.ANALOGUE, YuvRange.FULL);
    private static final int PLANES = 3;

    private final Bench bench;
    private final Frame frame;
    private final byte[] bytes;
    private final List<Yuv420Image> sources = new ArrayList<>();
    private final List<Image> targets;

    YuvBench(Bench bench, Frame frame) {
        this.bench = bench;
        this.frame = frame;
        bytes = new byte[(int) Format.I420.frameBytes(frame.width(), frame.height())];
        new SplittableRandom(2).nextBytes(bytes);
        int sets = Arena.sets(frame, new Variant(U8, C1));
        targets = bench.arena().targets(frame, new Variant(U8, C3), sets);
        for (int i = 0; i < sets; i++) {
            sources.add(frameOn(bench.arena().device()));
        }
    }

    private Yuv420Image frameOn(Device device) {
        return Yuv420Image.from(bytes, Format.I420, frame.width(), frame.height(), device);
    }

    void check() {
        try (Device cpu = Device.cpu()) {
            PixelCheck.requireSame(NAME, CONVERSION.toBgr(frameOn(cpu)), convert(0));
        }
    }

    private Image convert(int i) {
        return CONVERSION.toBgr(sources.get(i % sources.size()), (Image8uC3) targets.get(i % sources.size()));
    }

    double ours() {
        return Stopwatch.micros(bench.arena().device(), this::convert);
    }

    double copy() {
        long moved = bytes.length + 3L * frame.width() * frame.height();
        return bench.copy(moved / 2, bench.arena().sources(frame, new Variant(U8, C3), targets.size()), targets);
    }

    double npp() {
        if (!bench.nativeNpp().select(FUNCTION)) {
            return Double.NaN;
        }
        int listBytes = PLANES * Long.BYTES;
        try (Memory lists = new Memory(2L * listBytes * sources.size())) {
            List<IntSupplier> calls = new ArrayList<>();
            for (int i = 0; i < sources.size(); i++) {
                Pointer planes = lists.share(2L * listBytes * i);
                Pointer steps = planes.share(listBytes);
                for (int p = 0; p < PLANES; p++) {
                    Image plane = sources.get(i).planes().get(p);
                    planes.setLong((long) p * Long.BYTES, plane.address());
                    steps.setInt((long) p * Integer.BYTES, (int) plane.step());
                }
                calls.add(bench.nativeNpp()
                        .call(
                                Pointer.nativeValue(planes),
                                Pointer.nativeValue(steps),
                                targets.get(i).address(),
                                targets.get(i).step(),
                                new NppForm.Pair(frame.width(), frame.height()).packed()));
            }
            return Stopwatch.nppMicros(bench.arena().device(), FUNCTION, calls, Double.POSITIVE_INFINITY);
        }
    }

    @Override
    public void close() {
        sources.forEach(Yuv420Image::close);
    }
}
