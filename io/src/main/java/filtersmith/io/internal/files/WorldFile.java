package filtersmith.io.internal.files;

import filtersmith.Affine;
import filtersmith.io.Placement;
import filtersmith.io.internal.moving.Placements;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The six numbers that place a picture on a map.
 *
 * @param terms the x and y that a column adds, those that a row adds, and those of the first pixel's centre
 */
record WorldFile(List<Double> terms) {
    private static final int TERMS = 6;

    /** A byte order mark and DOS's end mark count as space. */
    private static final Pattern SPACE = Pattern.compile("[\\s\\x1A\\xEF\\xBB\\xBF]+");

    static Optional<WorldFile> parse(String text) {
        try {
            List<Double> terms = SPACE.splitAsStream(text)
                    .filter(word -> !word.isEmpty())
                    .limit(TERMS)
                    .map(word -> Double.valueOf(word.replace(',', '.')))
                    .filter(Double::isFinite)
                    .toList();
            return terms.size() == TERMS ? Optional.of(new WorldFile(terms)) : Optional.empty();
        } catch (NumberFormatException notANumber) {
            return Optional.empty();
        }
    }

    String text() {
        return terms.stream()
                .map(term -> BigDecimal.valueOf(term).toPlainString() + "\n")
                .collect(Collectors.joining());
    }

    WorldFile moved(Affine toSource) {
        Affine map = Placements.betweenCentres(toSource)
                .then(new Affine(terms.get(0), terms.get(2), terms.get(4), terms.get(1), terms.get(3), terms.get(5)));
        return ofCentres(map);
    }

    /** Takes a map that counts from the first pixel's corner. */
    static WorldFile of(Affine grid) {
        return ofCentres(new Affine(1, 0, 0.5, 0, 1, 0.5).then(grid));
    }

    private static WorldFile ofCentres(Affine map) {
        return new WorldFile(List.of(map.xx(), map.yx(), map.xy(), map.yy(), map.x0(), map.y0()));
    }

    /** GeoTIFF counts from the first pixel's corner. */
    Placement toPlacement() {
        double columnX = terms.get(0);
        double columnY = terms.get(1);
        double rowX = terms.get(2);
        double rowY = terms.get(3);
        double x = terms.get(4) - (columnX + rowX) / 2;
        double y = terms.get(5) - (columnY + rowY) / 2;
        if (columnY == 0 && rowX == 0 && columnX > 0 && rowY < 0) {
            List<Double> tie = List.of(0.0, 0.0, 0.0, x, y, 0.0);
            return new Placement(tie, List.of(columnX, -rowY, 0.0), List.of(), List.of(), List.of(), "");
        }
        List<Double> matrix =
                List.of(columnX, rowX, 0.0, x, columnY, rowY, 0.0, y, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0);
        return new Placement(List.of(), List.of(), matrix, List.of(), List.of(), "");
    }
}
