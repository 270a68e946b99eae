package filtersmith.filters;

import static com.google.common.truth.Truth.assertThat;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.F32;
import static filtersmith.PixelType.U8;
import static filtersmith.filters.SampleGrid.download;
import static filtersmith.filters.SampleGrid.upload;
import static java.lang.Double.NaN;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Connectivity;
import filtersmith.Device;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.Region;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class ObjectTableTest extends OnDevice {
    private static final double[] LABELS = {
        1, 1, 0, 4, 4,
        0, 1, 2, 2, 4,
        1, 0, 0, 4, 4
    };

    @Override
    protected Device open() {
        return Device.cpu();
    }

    private Image ramp(PixelType type, Layout layout) {
        return upload(
                IntStream.range(0, 15 * layout.channels()).asDoubleStream().toArray(), type, layout, 5, device);
    }

    @ParameterizedTest
    @EnumSource
    void eachLabelThatHasPixelsGetsARow(PixelType type) {
        ObjectTable table = ObjectTable.of(upload(LABELS, type, C1, 5, device), ramp(type, C1));
        assertThat(table.count()).isEqualTo(4);
        assertThat(table.rows())
                .containsExactly(
                        new ObjectRow(1, 4, new Region(0, 0, 2, 3), 0.5, 0.75, 4.25, 0, 10),
                        new ObjectRow(2, 2, new Region(2, 1, 2, 1), 2.5, 1, 7.5, 7, 8),
                        new ObjectRow(4, 5, new Region(3, 0, 2, 3), 3.6, 1, 8.6, 3, 14))
                .inOrder();
    }

    @Test
    void aRegionIsThePictureForEachChannel() {
        Image labels = upload(LABELS, F32, C1, 5, device).roi(1, 0, 3, 2);
        ObjectTable table = ObjectTable.of(labels, ramp(U8, C3).roi(1, 0, 3, 2));
        assertThat(table.rows(2))
                .containsExactly(
                        new ObjectRow(1, 2, new Region(0, 0, 1, 2), 0, 0.5, 12.5, 5, 20),
                        new ObjectRow(2, 2, new Region(1, 1, 2, 1), 1.5, 1, 24.5, 23, 26),
                        new ObjectRow(4, 1, new Region(2, 0, 1, 1), 2, 0, 11, 11, 11));
        assertThat(assertThrows(IllegalStateException.class, table::rows))
                .hasMessageThat()
                .contains("rows(channel)");
    }

    @Test
    void nanCountsOnlyTowardsTheShape() {
        Image labels = upload(new double[] {1, 1, 2, NaN, -1}, F32, C1, 5, device);
        assertThat(ObjectTable.of(labels, upload(new double[] {NaN, 3, NaN, 1, 1}, F32, C1, 5, device))
                        .rows())
                .containsExactly(
                        new ObjectRow(1, 2, new Region(0, 0, 2, 1), 0.5, 0, 3, 3, 3),
                        new ObjectRow(2, 1, new Region(2, 0, 1, 1), 2, 0, NaN, NaN, NaN));
    }

    @Test
    void noObjectIsDroppedInSilence() {
        Image labels = upload(IntStream.rangeClosed(1, 70_000).asDoubleStream().toArray(), F32, C1, 350, device);
        List<ObjectRow> rows = ObjectTable.of(labels, labels).rows();
        assertThat(rows.size()).isEqualTo(70_000);
        assertThat(rows.get(69_999).box()).isEqualTo(new Region(349, 199, 1, 1));

        ObjectTable small = Graph.of((Image in) -> ObjectTable.of(in, in, 10)).apply(labels);
        assertThat(small.count()).isEqualTo(70_000);
        assertThat(assertThrows(IllegalStateException.class, small::rows))
                .hasMessageThat()
                .contains("at least 70000");
        Graph<Image, ObjectTable> unbounded = Graph.of((Image in) -> ObjectTable.of(in, in));
        assertThat(assertThrows(IllegalStateException.class, () -> unbounded.apply(labels)))
                .hasMessageThat()
                .contains("a capacity");
    }

    @Test
    void anEmptyImageHasNoRows() {
        Image empty = Image.allocate(U8, C1, 3, 2, device);
        ObjectTable table = ObjectTable.of(empty, empty);
        assertThat(table.count()).isEqualTo(0);
        assertThat(table.rows()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void smallObjectsGoAndTheOthersKeepTheirSamples(PixelType type) {
        Image objects = upload(new double[] {7, 0, 0, 5, 6, 0, 9, 0, 0, 0, 8, 0, 0, 0, 3}, type, C1, 5, device);
        assertThat(download(RemoveSmallObjectsFilter.of(3).apply(objects)))
                .isEqualTo(new double[] {7, 0, 0, 0, 0, 0, 9, 0, 0, 0, 8, 0, 0, 0, 0});
        assertThat(download(RemoveSmallObjectsFilter.of(2, Connectivity.FOUR).apply(objects)))
                .isEqualTo(new double[] {0, 0, 0, 5, 6, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    }

    @ParameterizedTest
    @EnumSource
    void thereIsRoomForTheMostObjectsThatAnImageCanHave(Connectivity connectivity) {
        double[] dots = IntStream.range(0, 7 * 5)
                .mapToDouble(i -> i % 2 == 0 && (connectivity == Connectivity.FOUR || i / 7 % 2 == 0) ? 1 : 0)
                .toArray();
        Image image = upload(dots, U8, C1, 7, device);
        assertThat(download(RemoveSmallObjectsFilter.of(1, connectivity).apply(image)))
                .isEqualTo(dots);
        assertThat(download(RemoveSmallObjectsFilter.of(2, connectivity).apply(image)))
                .isEqualTo(new double[35]);
    }
}
