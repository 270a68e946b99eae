package filtersmith.io.internal.zarr;

import filtersmith.io.internal.FileProblem;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Finds which dimensions are rows, columns, bands and pages: by their names, or else by their lengths. */
final class AxisRoles {
    private static final char UNKNOWN = '?';
    private static final int FEW_BANDS = 4;
    private static final int MANY_BANDS = 16;
    private static final Map<Character, String> NAMES = Map.of(
            'X', "n?x|xc|r?lon|(grid_)?longitude|easting|west_east|cols?|columns?|width",
            'Y', "n?y|yc|r?lat|(grid_)?latitude|northing|south_north|rows?|height",
            'S', "s|bands?|samples?|rgba?",
            'C', "c|ch|channels?",
            'Z', "z",
            'T', "t|time");

    private AxisRoles() {}

    static List<ZarrAxis> of(List<String> names, int[] shape) {
        StringBuilder roles = new StringBuilder();
        for (String name : names) {
            char role = named(name);
            roles.append(roles.indexOf(String.valueOf(role)) < 0 ? role : UNKNOWN);
        }
        if (!namePlane(names)) {
            guessPlane(roles, shape);
        }
        int last = shape.length - 1;
        if (roles.indexOf("S") < 0 && "C?".indexOf(roles.charAt(last)) >= 0) {
            roles.setCharAt(last, 'S');
        }
        for (int i = last; i >= 0; i--) {
            if (roles.charAt(i) == UNKNOWN) {
                roles.setCharAt(i, (char) "ZCT"
                        .chars()
                        .filter(role -> roles.indexOf(Character.toString(role)) < 0)
                        .findFirst()
                        .orElseThrow(() -> tooMany(shape.length)));
            }
        }
        return IntStream.range(0, shape.length)
                .mapToObj(i -> new ZarrAxis(names.get(i), roles.charAt(i), shape[i]))
                .toList();
    }

    static FileProblem tooMany(int rank) {
        return new FileProblem("The Zarr array has " + rank + (rank == 1 ? " dimension" : " dimensions")
                + ". An image has two, and may have bands and up to three more.");
    }

    /** Returns whether the names say which are the rows and the columns. */
    static boolean namePlane(List<String> names) {
        return names.stream().map(AxisRoles::named).toList().containsAll(List.of('X', 'Y'));
    }

    private static char named(String name) {
        return NAMES.entrySet().stream()
                .filter(role -> name.toLowerCase(Locale.ROOT).matches(role.getValue()))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(UNKNOWN);
    }

    private static void guessPlane(StringBuilder roles, int[] shape) {
        int last = shape.length - 1;
        for (int i = 0; i <= last; i++) {
            if ("XY".indexOf(roles.charAt(i)) >= 0) {
                roles.setCharAt(i, UNKNOWN);
            }
        }
        // A time or a depth may come last, behind sides with unusual names.
        if (last >= 2
                && "TZ".indexOf(roles.charAt(last)) >= 0
                && roles.substring(last - 2, last).equals("??")) {
            roles.replace(last - 2, last, "YX");
            return;
        }
        boolean bandsLast = last >= 2
                && ("SC".indexOf(roles.charAt(last)) >= 0
                        || looksLikeBands(shape[last], Math.min(shape[last - 1], shape[last - 2])));
        int columns = bandsLast ? last - 1 : last;
        roles.replace(columns - 1, columns + 1, "YX");
        if (last == 2 && roles.charAt(0) == UNKNOWN && shape[0] <= FEW_BANDS) {
            roles.setCharAt(0, 'S');
        }
    }

    private static boolean looksLikeBands(int length, int shorterSide) {
        return length <= FEW_BANDS ? length <= shorterSide : length <= MANY_BANDS && 2 * length <= shorterSide;
    }
}
