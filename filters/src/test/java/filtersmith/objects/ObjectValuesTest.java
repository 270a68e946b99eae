package filtersmith.objects;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Connectivity.EIGHT;
import static filtersmith.Connectivity.FOUR;
import static filtersmith.Layout.C1;
import static filtersmith.PixelType.U8;
import static filtersmith.filters.SampleGrid.download;
import static filtersmith.filters.SampleGrid.upload;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Affine;
import filtersmith.Border;
import filtersmith.Device;
import filtersmith.DistanceFilter;
import filtersmith.DoubleLabelFilter;
import filtersmith.Graph;
import filtersmith.HysteresisFilter;
import filtersmith.Image;
import filtersmith.Image32fC1;
import filtersmith.ImageFilter;
import filtersmith.LabelFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.filters.CannyFilter;
import filtersmith.filters.ClearEdgeFilter;
import filtersmith.filters.FillHolesFilter;
import filtersmith.filters.Labels;
import filtersmith.filters.OnDevice;
import filtersmith.filters.SampleGrid;
import filtersmith.filters.ThresholdFilter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the reference back end gives. The pictures, in base 36, come from SciPy 1.18.1 and scikit-image 0.26.0. */
final class ObjectValuesTest extends OnDevice {
    private static final int WIDTH = 14;
    private static final double[] PICTURE = samplesOf("""
                1..1.......2.1
                .1.1..111..1.1
                ...1.1...1.111
                1111.1.2.1....
                .....1...1.11.
                .111..111..1.1
                .1.1.......11.
                .211..12.1....
                ......1.1..1.1
                """);

    @Override
    protected Device open() {
        return Device.reference();
    }

    private static double[] samplesOf(String picture) {
        return picture.replace("\n", "")
                .chars()
                .mapToDouble(c -> c == '.' ? 0 : c == '#' ? 255 : Character.digit(c, 36))
                .toArray();
    }

    private Image picture() {
        return upload(PICTURE, U8, C1, WIDTH, device);
    }

    private void check(ImageFilter filter, String expected) {
        assertThat(download(filter.run(picture()))).isEqualTo(samplesOf(expected));
    }

    @Test
    void labelsAreSciPys() {
        check(LabelFilter.of(FOUR), """
                1..2.......3.3
                .4.2..555..3.3
                ...2.6...7.333
                2222.6.8.7....
                .....6...7.99.
                .aaa..bbb..9.c
                .a.a.......99.
                .aaa..dd.e....
                ......d.f..g.h
                """);
        check(LabelFilter.of(), """
                1..2.......3.3
                .1.2..444..3.3
                ...2.4...4.333
                2222.4.5.4....
                .....4...4.66.
                .777..444..6.6
                .7.7.......66.
                .777..88.8....
                ......8.8..9.a
                """);
    }

    @Test
    void holesAreSciPys() {
        check(FillHolesFilter.of(), """
                #..#.......#.#
                .#.#..###..#.#
                ...#.#####.###
                ####.#####....
                .....#####.##.
                .###..###..###
                .###.......##.
                .###..##.#....
                ......#.#..#.#
                """);
        check(FillHolesFilter.of(EIGHT), """
                #..#.......#.#
                .#.#..###..#.#
                ...#.#...#.###
                ####.#.#.#....
                .....#...#.##.
                .###..###..#.#
                .###.......##.
                .###..##.#....
                ......#.#..#.#
                """);
    }

    @Test
    void hysteresisAndClearingAreScikitImages() {
        check(HysteresisFilter.of(0, 1, FOUR), """
                ...........#.#
                ...........#.#
                ...........###
                .......#......
                ..............
                .###..........
                .#.#..........
                .###..##......
                ......#.......
                """);
        check(ClearEdgeFilter.of(), """
                ..............
                ......111.....
                .....1...1....
                .....1.2.1....
                .....1...1....
                .111..111.....
                .1.1..........
                .211..........
                ..............
                """);
    }

    @Test
    void distancesAreSciPys() {
        double[] squares = samplesOf("""
                .11.1211121.1.
                1.1.11...11.1.
                111.1.111.1...
                ....1.1.1.1111
                11111.111.1..1
                1...11...11.1.
                1.1.1211111..1
                1...11..1.1111
                211121.1.11.1.
                """);
        float[] expected = new float[squares.length];
        for (int i = 0; i < squares.length; i++) {
            expected[i] = (float) Math.sqrt(squares[i]);
        }
        Image inverse = ThresholdFilter.binaryInverse(0, 1).run(picture());
        assertThat(DistanceFilter.of().apply(inverse).toArray()).isEqualTo(expected);
    }

    @Test
    void withoutAZeroEveryDistanceIsInfinite() {
        assertThat(download(DistanceFilter.of().apply(picture().roi(0, 3, 2, 1))))
                .isEqualTo(new double[] {Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY});
    }

    @Test
    void nanIsAnObjectAndMinusZeroIsNot() {
        Image32fC1 row = Image32fC1.from(new float[] {Float.NaN, -0f, -1, 0, Float.MIN_VALUE}, 5, 1, device);
        assertThat(Labels.toIntArray(LabelFilter.of().apply(row))).isEqualTo(new int[] {1, 0, 2, 0, 3});
        assertThat(Labels.toIntArray(DoubleLabelFilter.of().apply(row))).isEqualTo(new int[] {1, 0, 2, 0, 3});
    }

    @Test
    void theCountIsThereInAGraphToo() {
        assertThat(Labels.count(DoubleLabelFilter.of(FOUR).apply(picture())).asLong())
                .isEqualTo(17);
        assertThat(Labels.count(LabelFilter.of().apply(picture().roi(4, 0, 3, 1)))
                        .asLong())
                .isEqualTo(0);
        Graph<Image, Image> count =
                Graph.of((Image in) -> Labels.count(LabelFilter.of().apply(in)).toImage());
        assertThat(download(count.apply(picture()))).isEqualTo(new double[] {10});
    }

    @Test
    void cannyGivesOneAnswerForEveryPixelType() {
        double[] noise = SampleGrid.noise(41 * 23, U8);
        for (ImageFilter canny : List.of(CannyFilter.of(300, 700.5), CannyFilter.euclidean(250.5, 500))) {
            double[] edges = ObjectCases.expected(canny, noise, U8, 41);
            assertThat(Arrays.stream(edges).distinct().count()).isEqualTo(2);
            for (PixelType type : PixelType.values()) {
                assertThat(ObjectCases.expected(canny, noise, type, 41)).isEqualTo(edges);
            }
        }
    }

    private static List<ImageFilter> allFilters() {
        return List.of(
                LabelFilter.of(),
                LabelFilter.of(FOUR),
                DoubleLabelFilter.of(),
                DistanceFilter.of(),
                HysteresisFilter.of(0, 1),
                HysteresisFilter.of(0, 2),
                CannyFilter.of(1, 4),
                CannyFilter.euclidean(1, 4),
                CannyFilter.of(1, 4).withBorder(Border.MIRROR),
                FillHolesFilter.of(),
                FillHolesFilter.of(EIGHT),
                ClearEdgeFilter.of(),
                ClearEdgeFilter.of(FOUR));
    }

    @Test
    void theyAreSerializableValues() throws IOException, ClassNotFoundException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(allFilters());
        }
        List<?> copies = (List<?>) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        assertThat(copies).isEqualTo(allFilters());
        assertThat(copies).containsNoDuplicates();
        for (int i = 0; i < copies.size(); i++) {
            assertThat(download(((ImageFilter) copies.get(i)).run(picture())))
                    .isEqualTo(download(allFilters().get(i).run(picture())));
        }
    }

    @Test
    void theyLeaveThePictureInPlace() {
        for (ImageFilter filter : allFilters()) {
            assertThat(filter.toInput(List.of(picture()))).hasValue(Affine.IDENTITY);
        }
    }

    @Test
    void badInputIsRefused() {
        Image colours = Image.allocate(U8, Layout.C3, 4, 4, device);
        for (ImageFilter filter : allFilters()) {
            refused("Convert it to gray", () -> filter.run(colours));
        }
        refused("takes one image", () -> LabelFilter.of().run(List.of(picture(), picture())));
        refused("gives a 14x9 32fC1", () -> LabelFilter.of().run(List.of(picture()), picture()));
        refused("in that order", () -> HysteresisFilter.of(2, 1));
        refused("in that order", () -> HysteresisFilter.of(Double.NaN, 1));
        refused("Swap them", () -> CannyFilter.of(2, 1));
        refused("0 or more", () -> CannyFilter.of(-1, 1));
        refused("Pass what LabelFilter gives", () -> Labels.toIntArray(picture()));
        refused("Pass what LabelFilter gives", () -> Labels.count(picture()));
        refused("no int", () -> Labels.toIntArray(Image32fC1.from(new float[] {0.5f}, 1, 1, device)));
    }

    private static void refused(String message, Runnable call) {
        assertThat(assertThrows(IllegalArgumentException.class, call::run))
                .hasMessageThat()
                .contains(message);
    }
}
