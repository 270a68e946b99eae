package filtersmith.processor.fuzz;

import static com.google.common.truth.Truth.assertWithMessage;

import filtersmith.Backstage;
import filtersmith.Device;
import filtersmith.Extreme;
import filtersmith.Extremes;
import filtersmith.Image;
import filtersmith.KernelFaultException;
import filtersmith.Measured;
import filtersmith.MeasuringFilter;
import filtersmith.Total;
import filtersmith.Totals;
import filtersmith.internal.check.Scene;
import filtersmith.internal.check.Specimen;
import filtersmith.internal.graph.Shape;
import filtersmith.spi.InputDefinition;
import filtersmith.spi.Pin;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/** Compares all numbers and places that a random kernel measures on a device with those of the reference back end. */
final class MeasuredScenes {
    private MeasuredScenes() {}

    /** Returns in how many of the scenes the kernel did not fault. */
    static int compare(MeasuringFilter<?> filter, Device device, RandomKernel kernel) {
        int compared = 0;
        try (Device reference = Device.reference()) {
            for (Scene scene : kernel.scenes()) {
                AuditedFilter audited = new AuditedFilter(filter).withBorder(scene.border());
                Map<String, Object> expected = measure(audited, reference, kernel, scene);
                Map<String, Object> actual = measure(audited, device, kernel, scene);
                assertWithMessage("whether it faults").that(actual.isEmpty()).isEqualTo(expected.isEmpty());
                expected.forEach((part, numbers) -> {
                    if (!numbers.equals(actual.get(part))) {
                        throw new AssertionError(part + " differs on " + device + ", " + scene);
                    }
                });
                compared += expected.isEmpty() ? 0 : 1;
            }
        }
        return compared;
    }

    /** Returns nothing if the kernel faults. */
    private static Map<String, Object> measure(AuditedFilter filter, Device device, RandomKernel kernel, Scene scene) {
        SplittableRandom random = new SplittableRandom(kernel.seed());
        List<Image> images = new ArrayList<>();
        for (InputDefinition input : filter.definition().inputs()) {
            Pin pin = input.pin();
            Shape shape = new Shape(pin.typeIn(kernel.type()), pin.layoutIn(kernel.layout()), scene.width(), scene.height());
            images.add(Backstage.image(device, new Specimen(shape, scene.placement(), images.size()).fill(random, false)));
        }
        Map<String, Object> parts = new LinkedHashMap<>();
        try {
            for (Measured<Image> part : filter.run(images)) {
                for (int channel = 0; channel < part.channels(); channel++) {
                    parts.put(part + " in channel " + channel, numbers(part.channel(channel)));
                }
            }
            return parts;
        } catch (KernelFaultException fault) {
            return Map.of();
        } finally {
            images.forEach(Image::close);
        }
    }

    private static List<?> numbers(Measured<?> part) {
        if (part instanceof Total<?> total) {
            return List.of(exact(part, total::asLong, total.asDouble()));
        } else if (part instanceof Totals<?> totals) {
            return IntStream.range(0, totals.bins())
                    .mapToObj(bin -> exact(part, () -> totals.asLong(bin), totals.asDouble(bin)))
                    .toList();
        } else if (part instanceof Extreme<?> extreme) {
            return List.of(exact(part, extreme::asLong, extreme.asDouble()), extreme.place());
        }
        Extremes<?> extremes = (Extremes<?>) part;
        return IntStream.range(0, extremes.bins())
                .mapToObj(bin ->
                        List.of(exact(part, () -> extremes.asLong(bin), extremes.asDouble(bin)), extremes.place(bin)))
                .toList();
    }

    private static Object exact(Measured<?> part, LongSupplier whole, double rounded) {
        return part.isWhole() && Math.abs(rounded) < 0x1p63 ? (Object) whole.getAsLong() : (Object) rounded;
    }
}
