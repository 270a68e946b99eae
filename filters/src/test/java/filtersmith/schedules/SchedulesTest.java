package filtersmith.schedules;

import static com.google.common.truth.Truth.assertThat;

import filtersmith.Backstage;
import filtersmith.Border;
import filtersmith.Compilation;
import filtersmith.Device;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.filters.MedianFilter;
import filtersmith.internal.check.Scene;
import filtersmith.internal.check.Scene.Placement;
import filtersmith.internal.cuda.compile.Nvrtc;
import filtersmith.schedules.ScheduleCases.Case;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SchedulesTest {
    private static final List<PixelType> TYPES = List.of(PixelType.values());
    private static final List<Layout> LAYOUTS = List.of(Layout.values());
    private static final List<Case> CASES = ScheduleCases.all();

    record Trial(Case c, PixelType type, Layout layout) {}

    /** Returns 8u in two layouts, as it has the most paths of its own, and each other type in one. They rotate. */
    static List<Trial> trials() {
        boolean everyVariant = Boolean.getBoolean("filtersmith.test.everyVariant");
        List<Trial> trials = new ArrayList<>();
        for (int i = 0; i < CASES.size(); i++) {
            for (PixelType type : TYPES) {
                for (Layout layout : LAYOUTS) {
                    if (everyVariant
                            || (type == PixelType.U8 && i % 2 == LAYOUTS.indexOf(layout) % 2)
                            || (i + TYPES.indexOf(type)) % LAYOUTS.size() == LAYOUTS.indexOf(layout)) {
                        trials.add(new Trial(CASES.get(i), type, layout));
                    }
                }
            }
        }
        return trials;
    }

    /** Beyond the standard ones: wide enough, and tall enough, for several blocks of any schedule. */
    static List<Scene> scenes() {
        List<Scene> scenes = new ArrayList<>(Scene.standard());
        scenes.add(new Scene(2203, 10, Placement.WHOLE, Border.MIRROR));
        scenes.add(new Scene(1101, 13, Placement.ODD_STEPS, Border.constant(3)));
        scenes.add(new Scene(53, 301, Placement.REGIONS, Border.WRAP));
        scenes.add(new Scene(211, 77, Placement.WHOLE, Border.REPLICATE));
        return scenes;
    }

    static Stream<String> failures(Trial trial, Device device) {
        boolean floating = trial.type() == PixelType.F32 || trial.type() == PixelType.F64;
        try {
            Backstage.compare(
                    trial.c().filter(),
                    device,
                    floating ? trial.c().tolerance() : 0,
                    trial.type(),
                    trial.layout(),
                    scenes());
            return Stream.empty();
        } catch (AssertionError | RuntimeException e) {
            return Stream.of(e.toString());
        }
    }

    @Test
    @Tag("gpu")
    void everyPathGivesTheReferencePixels() {
        assertPassOnGpu(trials());
    }

    @Test
    @Tag("gpu")
    @Tag("gpu-quick")
    void everyCaseGivesTheReferencePixelsInOneVariant() {
        List<Trial> all = trials();
        int each = all.size() / CASES.size();
        assertPassOnGpu(IntStream.range(0, CASES.size())
                .mapToObj(i -> all.get(i * each + i % each))
                .toList());
    }

    private static void assertPassOnGpu(List<Trial> trials) {
        try (Device device = Hardware.cudaOrSkip()) {
            assertThat(trials.parallelStream()
                            .flatMap(trial -> failures(trial, device))
                            .toList())
                    .isEmpty();
        }
    }

    @Test
    void everyCaseCompilesForTuringOrHopperWithNoCheckLeft() {
        Hardware.requireNvrtc();
        List<Case> checked = IntStream.range(0, CASES.size())
                .parallel()
                .filter(i -> Compilation.compile(
                                CASES.get(i).filter(),
                                TYPES.get(i % 3 == 0 ? i % TYPES.size() : 0),
                                LAYOUTS.get(i % LAYOUTS.size()),
                                i % 2 == 0 ? 75 : 90)
                        .canFault())
                .mapToObj(CASES::get)
                .toList();
        // NVRTC 12 cannot prove a median's channel check idle, which only costs a wait.
        boolean old = Nvrtc.load().version().startsWith("12.");
        assertThat(checked.stream()
                        .filter(c -> !(old && c.filter() instanceof MedianFilter))
                        .toList())
                .isEmpty();
    }
}
