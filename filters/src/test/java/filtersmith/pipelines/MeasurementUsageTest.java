package filtersmith.pipelines;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Backstage;
import filtersmith.Border;
import filtersmith.Device;
import filtersmith.FilterCheck;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.TiledGraph;
import filtersmith.Total;
import filtersmith.Totals;
import filtersmith.filters.BoxFilter;
import filtersmith.internal.backend.Backend;
import filtersmith.internal.backend.Call;
import filtersmith.internal.backend.View;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** What measurements refuse, and what does not depend on the device. */
final class MeasurementUsageTest {
    private static final ProfileFilter PROFILE = ProfileFilter.of(7);

    private final Device device = Device.cpu(1);
    private final Image gray = RandomChain.noise(PixelType.U8, Layout.C1, 40, 30, 1, device);

    @AfterEach
    void close() {
        device.close();
    }

    private static void assertRefused(Class<? extends Throwable> kind, Executable call, String fact) {
        assertThat(assertThrows(kind, call)).hasMessageThat().contains(fact);
    }

    @Test
    void impossibleBinsAreRefusedBeforeAnythingRuns() {
        assertRefused(IllegalArgumentException.class, () -> TonesFilter.of(0), "at least 1 bin, but 'bins' is 0");
        assertRefused(IllegalArgumentException.class, () -> TonesFilter.of(Integer.MAX_VALUE), "Use fewer bins");
        Image colour = Image.allocate(PixelType.U8, Layout.C4, 1, 1, device);
        assertRefused(
                IllegalArgumentException.class,
                () -> TonesFilter.of(100_000_000).run(colour),
                "C4 image");
        assertRefused(
                IllegalArgumentException.class,
                () -> TiledGraph.of(TonesFilter.of(5000).asGraph(), List.of(device))
                        .withBudget(9000)
                        .apply(gray),
                "Tones keeps in its bins");
    }

    @Test
    void aWrongReadNamesTheWayOut() {
        var profile = PROFILE.run(Image.allocate(PixelType.U8, Layout.C3, 2, 2, device));
        assertRefused(IllegalStateException.class, profile.bright()::asLong, "channel(index)");
        assertRefused(IndexOutOfBoundsException.class, () -> profile.bright().channel(3), "from 0 to 2");
        assertRefused(IllegalStateException.class, profile.peak().channel(0)::asLong, "Read it as a double");
        assertRefused(
                IndexOutOfBoundsException.class,
                () -> profile.histogram().channel(0).asLong(7),
                "from 0 to 6");
        assertThat(profile.histogram().allChannels().channel(0).asLong(0)).isEqualTo(12);
        profile.close();
        assertRefused(IllegalStateException.class, profile.bright().channel(0)::asLong, "is closed");
        assertRefused(IllegalStateException.class, profile.bright()::toImage, "is closed");
    }

    @Test
    void numbersThatWereReadOutliveTheirDevice() {
        var read = PROFILE.run(gray);
        var unread = PROFILE.run(gray);
        List<String> numbers = Numbers.of(read);
        device.close();
        assertThat(Numbers.of(read)).isEqualTo(numbers);
        assertRefused(IllegalStateException.class, unread.bright()::asLong, "is closed");
    }

    @Test
    void aGraphsMethodHasNoNumbers() {
        assertRefused(
                IllegalStateException.class,
                () -> Graph.of((Image in) -> PROFILE.run(in).bright().asLong()).apply(gray),
                "toImage()");
        List<Total<Image>> escaped = new ArrayList<>();
        Graph.of((Image in) -> {
                    escaped.add(PROFILE.run(in).bright());
                    return in;
                })
                .apply(gray);
        assertRefused(IllegalStateException.class, escaped.get(0)::asLong, "Return it from the method");
        assertRefused(IllegalStateException.class, escaped.get(0)::toImage, "Return it from the method");
        assertRefused(IllegalArgumentException.class, () -> PROFILE.asGraph().run(gray), "Call its apply");
        assertRefused(
                IllegalArgumentException.class,
                () -> TiledGraph.of(Graph.of((Image in) -> in), List.of(device)).stream(
                        PixelType.U8, Layout.C1, 4, 4, (x, y, part) -> {}),
                "TiledFilter");
    }

    @Test
    void aGraphMayUseAMeasurementThatWasMadeBefore() {
        Totals<Image> histogram = PROFILE.run(gray).histogram();
        Image other = RandomChain.noise(PixelType.U8, Layout.C1, 9, 9, 2, device);
        Graph.Body<Image, Image> method = in -> MixFilter.of().run(List.of(in, histogram.toImage()));
        Pixels.assertSame("captured", Graph.of(method).apply(other), method.apply(other));
    }

    @Test
    void aGpuGetsOneCallForAMeasurementAndNoneForAnUnusedOne() {
        List<Call> calls = new ArrayList<>();
        Image image = Image.allocate(PixelType.U8, Layout.C1, 64, 64, Backstage.dryDevice(calls::add));
        TonesFilter tones = TonesFilter.of(256);
        tones.run(image);
        tones.run(image);
        assertThat(calls).hasSize(2);
        assertThat(calls.get(1).pass()).isSameInstanceAs(calls.get(0).pass());
        Graph.of((Image in) -> {
                    tones.run(in);
                    return in;
                })
                .apply(image);
        assertThat(calls).hasSize(2);
    }

    @Test
    void aPlanNamesTheResults() {
        Graph<Image, Image> graph = Graph.of((Image in) -> MixFilter.of()
                .run(List.of(in, TonesFilter.of(256).run(in).counts().toImage())));
        Plans.assertPasses(graph.plan(gray))
                .endsWith(":\n  1. Tones -> counts\n  2. 'counts' as an image -> 64fC1\n  3. Mix -> 8uC1");
        Plans.assertPasses(SpanFilter.of().plan(Image.allocate(PixelType.F64, Layout.C1, 2, 2, device)))
                .endsWith("1. Span -> sum, least, greatest");
    }

    @Test
    void aGraphsBorderIsAlsoThatOfItsMeasurements() {
        ImageFilter box = BoxFilter.of(Mask.square(3));
        Border border = Border.constant(255);
        assertThat(Numbers.of(box.then(PROFILE).withBorder(border).apply(gray)))
                .isEqualTo(Numbers.of(
                        PROFILE.withBorder(border).run(box.withBorder(border).run(gray))));
        assertThat(Numbers.of(PROFILE.withBorder(border).run(gray))).isNotEqualTo(Numbers.of(PROFILE.run(gray)));
    }

    @Test
    void aSamplerWithAFootprintIsMeasuredInTiles() {
        Image large = RandomChain.noise(PixelType.U8, Layout.C1, 80, 60, 2, device);
        Graph<List<Image>, Total<Image>> graph =
                Graph.of((List<Image> in) -> ThinnedFilter.of(0).run(in).difference());
        assertThat(TiledGraph.of(graph, List.of(device))
                        .withBudget(700)
                        .apply(List.of(gray, large))
                        .asLong())
                .isEqualTo(graph.apply(List.of(gray, large)).asLong());
        FilterCheck.matchesReference(ThinnedFilter.of(0), device);
        assertRefused(AssertionError.class, () -> FilterCheck.matchesReference(ThinnedFilter.of(1), device), "@Reads");
    }

    @Test
    void theCheckFindsADeviceThatMeasuresWrongly() {
        FilterCheck.matchesReference(SpanFilter.of(), device, 1e-12);
        FilterCheck.matchesReference(TonesFilter.of(256).asGraph(), device);
        Backend real = Backstage.backend(device);
        Backend shifted = (Backend) Proxy.newProxyInstance(
                Backend.class.getClassLoader(), new Class<?>[] {Backend.class}, (self, method, arguments) -> {
                    if (method.getName().equals("run") && arguments[0] instanceof Call call && call.measures()) {
                        View grid = call.output();
                        arguments[0] = new Call(
                                call.pass(),
                                call.inputs(),
                                grid.region(0, 0, Math.min(grid.width(), 70), grid.height()));
                    }
                    return method.invoke(real, arguments);
                });
        Device wrong = Backstage.device(shifted);
        assertRefused(
                AssertionError.class,
                () -> FilterCheck.matchesReference(TonesFilter.of(256), wrong),
                "'counts' in bin");
        assertRefused(
                AssertionError.class,
                () -> FilterCheck.matchesReference(SpanFilter.of(), wrong, 1e-12),
                "but should be");
    }
}
