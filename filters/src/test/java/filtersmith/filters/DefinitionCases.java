package filtersmith.filters;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The convolution, box and morphology built-ins against their formulas, with all five borders. */
abstract class DefinitionCases extends OnDevice {
    private static final double CONSTANT = 77;
    private static final List<Border> BORDERS =
            List.of(Border.REPLICATE, Border.REFLECT, Border.MIRROR, Border.WRAP, Border.constant(CONSTANT));
    private static final Mask SMALL = Mask.rectangle(3, 2).withAnchor(2, 0);
    private static final Mask LARGE = Mask.rectangle(17, 6).withAnchor(1, 4);
    private static final Mask HOLED =
            Mask.of(2, 3, false, true, true, true, true, false).withAnchor(0, 0);

    private record Case(Definition definition, PixelType type, Layout layout, int width, int height) {
        @Override
        public String toString() {
            return definition.filter() + " on " + width + "x" + height + " " + type.label() + layout;
        }
    }

    @Test
    void smallMasksInAllVariants() {
        checkAllVariants(Definition.boxAndMorphology(SMALL), Definition.dense(SMALL), Definition.separable(SMALL));
    }

    @Test
    void largeMasksInAllVariants() {
        checkAllVariants(Definition.boxAndMorphology(LARGE), Definition.dense(LARGE), Definition.separable(LARGE));
    }

    @Test
    void rowsAndColumnsWithEveryAnchor() {
        List<Definition> definitions = new ArrayList<>();
        for (int anchor = 0; anchor < 4; anchor++) {
            definitions.addAll(Definition.row(4, anchor));
            definitions.addAll(Definition.column(4, anchor));
        }
        checkSomeVariants(definitions, 41, 9);
    }

    @Test
    void masksWithCellsOff() {
        checkSomeVariants(
                Stream.of(HOLED, Mask.cross(5, 3), Mask.disk(6).withAnchor(12, 3))
                        .flatMap(mask -> Stream.of(Definition.boxAndMorphology(mask), Definition.dense(mask)))
                        .flatMap(List::stream)
                        .toList(),
                41,
                9);
    }

    @Test
    void masksOf1501Taps() {
        checkSomeVariants(
                join(Definition.row(1501, 1400), Definition.boxAndMorphology(Mask.rectangle(1501, 1))), 67, 2);
        checkSomeVariants(
                join(Definition.column(1501, 3), Definition.boxAndMorphology(Mask.rectangle(1, 1501))), 2, 67);
    }

    @Test
    void masksLargerThanTheImage() {
        Mask mask = Mask.rectangle(21, 12).withAnchor(20, 5);
        List<Definition> definitions =
                join(Definition.boxAndMorphology(mask), Definition.dense(mask), Definition.separable(mask));
        checkSomeVariants(definitions, 3, 2);
        checkSomeVariants(definitions, 1, 1);
    }

    @SafeVarargs
    private static List<Definition> join(List<Definition>... lists) {
        List<Definition> all = new ArrayList<>();
        for (List<Definition> list : lists) {
            all.addAll(list);
        }
        return all;
    }

    private void checkAllVariants(List<Definition> folds, List<Definition> dense, List<Definition> separable) {
        List<Case> cases = new ArrayList<>();
        for (Definition definition : join(folds, dense, separable)) {
            for (PixelType type : PixelType.values()) {
                for (Layout layout : Layout.values()) {
                    cases.add(new Case(definition, type, layout, 41, 9));
                }
            }
        }
        onAllCores(cases, DefinitionCases::check);
    }

    /** Gives each filter two variants in turn, since each costs a GPU kernel. */
    private void checkSomeVariants(List<Definition> definitions, int width, int height) {
        List<Case> cases = new ArrayList<>();
        for (int i = 0; i < 2 * definitions.size(); i++) {
            cases.add(new Case(
                    definitions.get(i / 2),
                    List.of(PixelType.values()).get(i % 5),
                    List.of(Layout.values()).get(i % 4),
                    width,
                    height));
        }
        onAllCores(cases, DefinitionCases::check);
    }

    private static void check(Device on, Case test) {
        int channels = test.layout.channels();
        double[] samples = SampleGrid.noise(test.width * test.height * channels, test.type);
        Image input = SampleGrid.upload(samples, test.type, test.layout, test.width, on);
        for (Border border : BORDERS) {
            double[] actual = SampleGrid.download(
                    test.definition.filter().withBorder(border).run(input));
            for (int i = 0; i < actual.length; i++) {
                int x = i / channels % test.width;
                int y = i / channels / test.width;
                int channel = i % channels;
                Definition.Source source = (dx, dy) -> {
                    int column = standIn(x + dx, test.width, border);
                    int row = standIn(y + dy, test.height, border);
                    return column < 0 || row < 0 ? CONSTANT : samples[(row * test.width + column) * channels + channel];
                };
                double expected = test.layout == Layout.AC4 && channel == 3
                        ? samples[i]
                        : stored(test.definition.formula().of(source, test.type), test.type);
                if (actual[i] != expected) {
                    throw new AssertionError("with " + border + ", (" + x + ", " + y + ") channel " + channel + " is "
                            + actual[i] + ", not " + expected);
                }
            }
        }
    }

    /** Returns the position that is read in place of another, or -1 for the constant. */
    private static int standIn(int position, int size, Border border) {
        if (position >= 0 && position < size) {
            return position;
        }
        if (border.equals(Border.WRAP)) {
            return Math.floorMod(position, size);
        }
        if (border.equals(Border.REFLECT)) {
            int phase = Math.floorMod(position, 2 * size);
            return Math.min(phase, 2 * size - 1 - phase);
        }
        if (border.equals(Border.MIRROR)) {
            int phase = Math.floorMod(position, Math.max(1, 2 * size - 2));
            return Math.min(phase, 2 * size - 2 - phase);
        }
        return !border.equals(Border.REPLICATE) ? -1 : position < 0 ? 0 : size - 1;
    }

    private static double stored(double value, PixelType type) {
        return type.bytes() > 2
                ? value
                : Math.max(SampleGrid.lowest(type), Math.min(SampleGrid.highest(type), Math.rint(value)));
    }
}
