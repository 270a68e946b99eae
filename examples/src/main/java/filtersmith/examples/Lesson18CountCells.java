package filtersmith.examples;

import filtersmith.Device;
import filtersmith.Graph;
import filtersmith.Image16uC1;
import filtersmith.Image8uC1;
import filtersmith.LabelFilter;
import filtersmith.examples.pictures.Pictures;
import filtersmith.examples.pictures.Scenes;
import filtersmith.filters.AutoContrastFilter;
import filtersmith.filters.ClearEdgeFilter;
import filtersmith.filters.FillHolesFilter;
import filtersmith.filters.GaussianFilter;
import filtersmith.filters.ObjectRow;
import filtersmith.filters.ObjectTable;
import filtersmith.filters.OtsuThresholdFilter;
import filtersmith.filters.RemoveSmallObjectsFilter;
import java.util.List;

/**
 * Lesson 18: from a picture to numbers. It counts the nuclei under a microscope, and measures each. The threshold, the
 * objects and their sums all stay on the device, until the table is read.
 */
public final class Lesson18CountCells {
    /** A graph's sizes are fixed before it sees a pixel. With more cells than this, reading the rows throws. */
    private static final int CAPACITY = 10_000;

    static final Graph<Image16uC1, ObjectTable> CELLS = Graph.of(Lesson18CountCells::measure);

    private Lesson18CountCells() {}

    static ObjectTable measure(Image16uC1 picture) {
        Image16uC1 bright = OtsuThresholdFilter.of().apply(GaussianFilter.of(1).apply(picture));
        Image8uC1 solid = FillHolesFilter.of().apply(bright);
        Image8uC1 cells =
                RemoveSmallObjectsFilter.of(50).apply(ClearEdgeFilter.of().apply(solid));
        return ObjectTable.of(LabelFilter.of().apply(cells), picture, CAPACITY);
    }

    public static void main(String[] args) {
        try (Device device = Device.best();
                Image16uC1 picture = Scenes.nuclei(device)) {
            List<ObjectRow> cells = CELLS.apply(picture).rows();
            System.out.println(cells.size() + " cells. The first five:");
            cells.stream().limit(5).forEach(System.out::println);
            Pictures.save("18-nuclei", AutoContrastFilter.of(1, 99).apply(picture));
        }
    }
}
