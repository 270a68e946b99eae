package filtersmith.io.internal.zarr;

import com.google.gson.JsonObject;
import filtersmith.Affine;
import filtersmith.io.internal.FileProblem;
import filtersmith.io.internal.Findings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads the coordinates of an image, and names those that it cannot. */
final class CoordinateReader {
    /** The corners of cells are the largest that are real, with four for each sample. */
    private static final int MOST_PER_SAMPLE = 4;

    private static final int ALWAYS_FEW = 1 << 22;

    private CoordinateReader() {}

    /** Adds the names of all that the store has to a set, also of those that cannot be read. */
    static Coordinates readAll(FoundImage image, Optional<Affine> grid, Set<String> met, Findings findings)
            throws IOException {
        if (image.group().isEmpty()) {
            return Coordinates.NONE;
        }
        ZarrNode array = image.arrays().get(0);
        JsonObject groupLinks =
                Json.only(image.groupAttributes(), key -> !image.wasNamed() && CoordinateLinks.KEYS.contains(key));
        List<Coordinate> all = new ArrayList<>();
        for (Map.Entry<String, ZarrNode> found :
                CoordinateLinks.follow(array, image.group().get(), groupLinks).entrySet()) {
            met.add(found.getKey());
            try {
                all.add(read(found.getKey(), found.getValue(), array));
            } catch (FileProblem problem) {
                findings.skip(Coordinates.words(List.of(found.getKey())));
                findings.note(
                        "Its coordinate " + Json.quoted(found.getKey()) + " is left out. " + problem.getMessage());
            }
        }
        return new Coordinates(all, Json.only(array.attributes(), CoordinateLinks.KEYS::contains), groupLinks, grid);
    }

    private static Coordinate read(String name, ZarrNode node, ZarrNode image) throws IOException {
        List<String> dimensions = node.dimensionNames().equals(List.of(""))
                        && image.dimensionNames().contains(name)
                ? List.of(name)
                : node.dimensionNames();
        Coordinate coordinate = Coordinate.of(name, node, dimensions);
        int[] shape = ArrayChunks.lengths(image.header(), "shape", image.rank());
        boolean fits = coordinate.spans().stream().allMatch(span -> {
            int place = image.dimensionNames().indexOf(span.dimension());
            return !span.dimension().isEmpty() && (place < 0 || shape[place] == span.length());
        });
        if (!fits
                || ZarrArray.product(coordinate.shape())
                        > Math.max(ALWAYS_FEW, MOST_PER_SAMPLE * ZarrArray.product(shape))) {
            throw new FileProblem("Its dimensions do not fit the image's.");
        }
        return coordinate;
    }
}
