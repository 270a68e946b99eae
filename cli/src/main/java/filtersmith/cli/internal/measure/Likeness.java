package filtersmith.cli.internal.measure;

import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.PixelType;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.Psnr;
import filtersmith.filters.Ssim;
import filtersmith.io.Page;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * How alike the bands of two pages are.
 *
 * @param range the peak of the signal
 */
record Likeness(List<Sums> bands, double range) {
    private static final int WINDOW = 7;

    /** The squared errors and the indexes of similarity, with how many there are of each. */
    private record Sums(double squares, double pairs, double indexes, double windows) {
        Sums plus(Sums other) {
            return new Sums(
                    squares + other.squares, pairs + other.pairs, indexes + other.indexes, windows + other.windows);
        }
    }

    /** Has no index for a picture that is smaller than the window. */
    private record BandErrors(Psnr error, List<Ssim> index) {}

    @SuppressWarnings("serial") // The graph never leaves this machine.
    private static Graph<List<Image>, BandErrors> compared(double range, boolean holdsWindow) {
        return Graph.of((List<Image> pair) -> {
            Image a = alike(pair.get(0), pair.get(1));
            Image b = alike(pair.get(1), pair.get(0));
            return new BandErrors(Psnr.of(a, b, range), holdsWindow ? List.of(Ssim.of(a, b, range)) : List.of());
        });
    }

    static Likeness of(Subject subject, Page page, List<Image> bands, Page reference) throws IOException {
        List<Image> others = subject.bandsOf(reference);
        PixelType type = Subject.typeOf(page);
        if (type != Subject.typeOf(reference)
                || Subject.whiteOf(page) != Subject.whiteOf(reference)
                || bands.size() != others.size()) {
            throw new Failure("It is " + words(page) + ", but is compared with " + words(reference)
                    + ". Add steps such as gray or convert, which change only the first input.");
        }
        double range = Subject.whiteOf(page) - (type.isInteger() ? type.lowest() : 0);
        if (!type.isInteger()) {
            subject.note("PSNR and SSIM take floating samples to range from 0 to 1.");
        }
        boolean holdsWindow = Math.min(bands.get(0).width(), bands.get(0).height()) >= WINDOW;
        List<Image> both = Stream.concat(bands.stream(), others.stream()).toList();
        List<Sums> sums = new ArrayList<>();
        for (BandErrors errors : subject.measure(
                both,
                bands.size(),
                (given, band) ->
                        compared(range, holdsWindow).apply(List.of(given.get(band), given.get(bands.size() + band))))) {
            try (Psnr error = errors.error;
                    Ssim index = holdsWindow ? errors.index.get(0) : null) {
                sums.add(new Sums(
                        error.squares().asDouble(),
                        error.count().asDouble(),
                        index == null ? 0 : index.sum().asDouble(),
                        index == null ? 0 : index.count().asDouble()));
            }
        }
        return new Likeness(sums, range);
    }

    private static String words(Page page) {
        return page
                + page.metadata().white().stream()
                        .mapToObj(white -> " with white at " + white)
                        .findFirst()
                        .orElse("");
    }

    /** A band that lacks samples has become 32f. */
    private static Image alike(Image band, Image other) {
        return band.type().isInteger() && !other.type().isInteger()
                ? ConvertTo32fFilter.of(1, 0).run(band)
                : band;
    }

    void addTo(Map<String, Object> row, int band) {
        add(row, bands.get(band), "");
        if (bands.size() > 1) {
            add(row, bands.stream().reduce(Sums::plus).orElseThrow(), "_all");
        }
    }

    private void add(Map<String, Object> row, Sums sums, String suffix) {
        double error = sums.squares / sums.pairs;
        row.put("mse" + suffix, error);
        row.put("psnr" + suffix, 10 * Math.log10(range * range / error));
        row.put("ssim" + suffix, sums.indexes / sums.windows);
    }
}
