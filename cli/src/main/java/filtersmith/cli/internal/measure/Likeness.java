package filtersmith.cli.internal.measure;

import filtersmith.Image;
import filtersmith.PixelType;
import filtersmith.cli.internal.messages.Failure;
import filtersmith.filters.ConvertTo32fFilter;
import filtersmith.filters.Psnr;
import filtersmith.filters.Ssim;
import filtersmith.io.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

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

    static Likeness of(Subject subject, Page page, List<Image> bands, Page reference) {
        List<Image> others = subject.samplesOf(reference).bands();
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
        List<Sums> sums = new ArrayList<>();
        for (int band = 0; band < bands.size(); band++) {
            Image a = alike(bands.get(band), others.get(band), subject);
            Image b = alike(others.get(band), bands.get(band), subject);
            try (Psnr error = Psnr.of(a, b, range);
                    Ssim index = holdsWindow ? Ssim.of(a, b, range) : null) {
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
    private static Image alike(Image band, Image other, Subject subject) {
        return band.type().isInteger() && !other.type().isInteger()
                ? subject.own(ConvertTo32fFilter.of(1, 0).run(band))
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
