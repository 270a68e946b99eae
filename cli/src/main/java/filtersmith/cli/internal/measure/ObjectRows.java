package filtersmith.cli.internal.measure;

import filtersmith.Image;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.filters.ObjectRow;
import filtersmith.filters.ObjectTable;
import filtersmith.internal.backend.Rows;
import filtersmith.io.Axes;
import filtersmith.io.Metadata;
import filtersmith.io.Page;
import filtersmith.io.ValidSamples;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** A row for each label: its shape, and the input's samples under it. */
public record ObjectRows() implements TableKind {
    @Override
    public List<String> columns() {
        return List.of(
                "label", "area", "mean", "min", "max", "centroid_x", "centroid_y", "left", "top", "width", "height");
    }

    @Override
    public void measure(Subject subject, Optional<Consumer<Page>> drawing, Rows rows) throws IOException {
        Page result = subject.result();
        Page picture = subject.hasSpare() ? result : subject.movedInput();
        if (!Subject.sizeOf(picture).equals(Subject.sizeOf(result))) {
            throw new Failure("The labels are " + Subject.sizeOf(result) + ", and the input cannot follow them there."
                    + " Write both with apply, and give the labels as a second input.");
        }
        ValidSamples samples = subject.samplesOf(picture);
        int[] labels = PageLabels.of(subject.hasSpare() ? subject.spare(picture).get(0) : result, samples, subject);
        Image numbered = subject.own(PageLabels.image(labels, samples.bands().get(0)));
        List<List<ObjectRow>> bands =
                samples.bands().stream().map(band -> rowsOf(numbered, band)).toList();
        for (int index = 0; index < bands.get(0).size(); index++) {
            int object = index;
            rows.add(row(bands.stream().map(band -> band.get(object)).toList(), picture.metadata()));
        }
        drawing.ifPresent(sink -> sink.accept(Outlines.drawn(picture, samples.bands(), labels)));
    }

    private static List<ObjectRow> rowsOf(Image labels, Image band) {
        try (ObjectTable table = ObjectTable.of(labels, band)) {
            return table.rows();
        }
    }

    private static Map<String, Object> row(List<ObjectRow> bands, Metadata metadata) {
        ObjectRow shape = bands.get(0);
        List<ObjectRow> valid =
                bands.stream().filter(band -> band.min() <= band.max()).toList();
        Map<String, Object> row = new LinkedHashMap<>();
        row.put("label", shape.label());
        row.put("area", shape.area());
        row.put("mean", valid.stream().mapToDouble(ObjectRow::mean).average().orElse(Double.NaN));
        row.put("min", valid.stream().mapToDouble(ObjectRow::min).min().orElse(Double.NaN));
        row.put("max", valid.stream().mapToDouble(ObjectRow::max).max().orElse(Double.NaN));
        row.put("centroid_x", shape.centroidX());
        row.put("centroid_y", shape.centroidY());
        row.put("left", shape.box().x());
        row.put("top", shape.box().y());
        row.put("width", shape.box().width());
        row.put("height", shape.box().height());
        metadata.axes().ifPresent(axes -> addScaledArea(row, shape.area(), axes.all()));
        for (int band = 0; bands.size() > 1 && band < bands.size(); band++) {
            row.put("mean_" + band, bands.get(band).mean());
            row.put("min_" + band, bands.get(band).min());
            row.put("max_" + band, bands.get(band).max());
        }
        return row;
    }

    private static void addScaledArea(Map<String, Object> row, long area, List<Axes.Axis> axes) {
        Axes.Axis x = axes.get(0);
        Axes.Axis y = axes.get(1);
        if (x.step().isPresent() && y.step().isPresent() && !x.unit().isEmpty()) {
            row.put(
                    "scaled_area",
                    (double) area * x.step().getAsDouble() * y.step().getAsDouble());
            row.put("area_unit", x.unit().equals(y.unit()) ? x.unit() + "^2" : x.unit() + "*" + y.unit());
        }
    }
}
