package filtersmith.benchmarks.gpu;

import com.sun.jna.Memory;
import com.sun.jna.Pointer;
import filtersmith.Device;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Size;
import filtersmith.benchmarks.gpu.KernelImages.Operands;
import filtersmith.benchmarks.gpu.KernelImages.Rotation;
import filtersmith.benchmarks.gpu.NppForm.Pair;
import filtersmith.benchmarks.kernels.GeometryCase;
import filtersmith.benchmarks.kernels.GeometryCase.Kind;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Times the built-ins that move a 3840x2160 picture, beside NPP and a copy. */
public final class GeometryBench {
    static final String HEADER = "filter,variant,ours_us,npp_us,copy_us";

    private static final Size FULL = new Size(Frame.UHD_4K.width(), Frame.UHD_4K.height());
    private static final int ABOUT_THE_VERTICAL = 1;

    private final Device device;
    private final List<GeometryCase> cases;
    private final Memory coefficients = new Memory(9L * Double.BYTES);

    /** Takes a regex that is searched in "name variant". */
    GeometryBench(Device device, String regex) {
        this.device = device;
        this.cases = GeometryCase.all(FULL).stream()
                .filter(c -> Pattern.compile(regex).matcher(c.toString()).find())
                .toList();
    }

    /** Takes {@code check} or {@code time}, and optionally a regex and a CSV file to write. */
    public static void main(String[] arguments) {
        try (Device device = Device.cuda()) {
            GeometryBench bench = new GeometryBench(device, arguments.length > 1 ? arguments[1] : "");
            if (arguments.length > 0 && arguments[0].equals("check")) {
                bench.check();
            } else {
                bench.time(new Table(Path.of(arguments.length > 2 ? arguments[2] : "geometry.csv"), HEADER));
            }
        }
    }

    /** Compiles the cases on all cores, and holds their pixels against the cpu back end's. */
    void check() {
        try (Device cpu = Device.cpu()) {
            cases.parallelStream().forEach(c -> {
                List<Image> inputs = c.inputs(cpu);
                List<Image> uploaded = inputs.stream().map(this::uploaded).toList();
                try (Image expected = c.filter().run(inputs);
                        Image ours = c.filter().run(uploaded)) {
                    PixelCheck.requireWithin(c + ", beside the cpu back end,", expected, ours, 0);
                    System.out.println(c + " agrees");
                }
                Stream.concat(inputs.stream(), uploaded.stream()).forEach(Image::close);
            });
        }
    }

    private Image uploaded(Image image) {
        Image copy = Image.allocate(image.type(), image.layout(), image.width(), image.height(), device);
        image.copyTo(copy);
        return copy;
    }

    void time(Table table) {
        KernelBench.warmUp(device);
        NativeNpp npp = new NativeNpp(device.stream());
        BusyHost host = new BusyHost(new Uploads(device));
        for (GeometryCase c : cases) {
            ImageFilter filter = c.filter();
            List<Image> inputs = c.inputs(device);
            try (Image output = filter.run(inputs);
                    Rotation rotation = KernelImages.rotation(inputs, output)) {
                List<Operands> sets = rotation.sets();
                double ours = host.outwait(() -> Stopwatch.warmMicros(device, i -> {
                    Operands set = sets.get(i % sets.size());
                    filter.run(set.inputs(), set.output());
                }));
                double theirs = npp.select("nppi" + function(c.kind()) + "_" + c.variant() + "R")
                        ? host.outwait(() -> Stopwatch.nppMicros(
                                device,
                                "NPP's " + c,
                                sets.stream().map(set -> call(npp, c, set)).toList(),
                                Double.POSITIVE_INFINITY))
                        : Double.NaN;
                table.add(c.name(), c.variant(), ours, theirs, host.outwait(() -> KernelBench.copy(rotation)));
            }
            inputs.forEach(Image::close);
        }
    }

    private static String function(Kind kind) {
        return switch (kind) {
            case ROTATE -> "WarpAffineBack";
            case PERSPECTIVE -> "WarpPerspectiveBack";
            case REMAP -> "Remap";
            case CROP -> "Copy";
            case FLIP -> "Mirror";
            case TRANSPOSE -> "Transpose";
        };
    }

    /** NPP writes nothing where the source ends, and ours writes the border there. */
    private IntSupplier call(NativeNpp npp, GeometryCase c, Operands set) {
        Image in = set.inputs().get(0);
        Image out = set.output();
        int mode = switch (c.method()) {
            case NEAREST -> 1;
            case LINEAR -> 2;
            case CUBIC -> 4;
        };
        coefficients.write(0, c.transform().inverse().matrix(), 0, 9);
        return switch (c.kind()) {
            case ROTATE, PERSPECTIVE ->
                npp.call(
                        in.address(),
                        size(in),
                        in.step(),
                        0,
                        size(in),
                        out.address(),
                        out.step(),
                        0,
                        size(out),
                        Pointer.nativeValue(coefficients),
                        mode);
            case REMAP -> {
                Image columns = set.inputs().get(1);
                Image rows = set.inputs().get(2);
                yield npp.call(
                        in.address(),
                        size(in),
                        in.step(),
                        0,
                        size(in),
                        columns.address(),
                        columns.step(),
                        rows.address(),
                        rows.step(),
                        out.address(),
                        out.step(),
                        size(out),
                        mode);
            }
            case CROP ->
                npp.call(
                        in.roi(GeometryCase.MARGIN, GeometryCase.MARGIN, out.width(), out.height())
                                .address(),
                        in.step(),
                        out.address(),
                        out.step(),
                        size(out));
            case FLIP -> npp.call(in.address(), in.step(), out.address(), out.step(), size(in), ABOUT_THE_VERTICAL);
            case TRANSPOSE -> npp.call(in.address(), in.step(), out.address(), out.step(), size(in));
        };
    }

    private static long size(Image image) {
        return new Pair(image.width(), image.height()).packed();
    }
}
