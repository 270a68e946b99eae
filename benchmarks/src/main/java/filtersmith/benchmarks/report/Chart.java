package filtersmith.benchmarks.report;

import java.util.List;
import java.util.Locale;

/** Bars for our time and NPP's, in copies, on a logarithmic scale. */
final class Chart {
    private static final int LEFT = 120;
    private static final int TOP = 64;
    private static final int DECADE = 190;
    private static final int DECADES = 3;
    private static final int ROW = 30;
    private static final int BAR = 11;
    /** The scale starts below one copy, so that the shortest bars show. */
    private static final double LEAST = 0.8;

    private static final String OURS = "#0b6e99";
    private static final String NPP = "#c9a24a";

    private final StringBuilder svg = new StringBuilder();

    private Chart() {}

    static String of(Results all) {
        List<String> filters = all.cases(1920, ".*", ".*").stream()
                .map(Result::filter)
                .distinct()
                .toList();
        int bottom = TOP + ROW * filters.size();
        Chart chart = new Chart();
        chart.add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='760' height='%d' font-family='sans-serif' font-size='12'>",
                bottom + 28);
        chart.add("<rect width='100%%' height='100%%' fill='white'/>");
        chart.add(
                "<text x='%d' y='22' font-size='14'>Time at 7680x4320 in device copies; shorter is faster</text>",
                LEFT);
        chart.bar(36, x(1.2) - LEFT, OURS, "filtersmith", LEFT);
        chart.bar(36, x(1.2) - LEFT, NPP, "NPP", LEFT + 130);
        for (int decade = 0; decade <= DECADES; decade++) {
            int x = x(Math.pow(10, decade));
            chart.add("<path d='M%d %dV%d' stroke='#ddd'/>", x, TOP - 4, bottom);
            chart.add("<text x='%d' y='%d' text-anchor='middle'>%.0f</text>", x, bottom + 16, Math.pow(10, decade));
        }
        for (int i = 0; i < filters.size(); i++) {
            List<Result> cases = all.cases(filters.get(i));
            double ours = Results.mean(cases, Result::copies);
            double npp = Results.mean(cases, result -> result.ratio("npp_us", "copy_us"));
            int y = TOP + ROW * i;
            chart.add(
                    "<text x='%d' y='%d' text-anchor='end'>%s</text>",
                    LEFT - 8, y + BAR + 4, filters.get(i).replace(">", " to "));
            chart.bar(y, x(ours) - LEFT, OURS, Results.figure(ours), LEFT);
            chart.bar(y + BAR + 1, x(npp) - LEFT, NPP, Results.figure(npp), LEFT);
        }
        return chart.svg + "</svg>\n";
    }

    private static int x(double copies) {
        return LEFT + (int) Math.round(DECADE * Math.log10(copies / LEAST));
    }

    private void bar(int y, int length, String colour, String label, int left) {
        add("<rect x='%d' y='%d' width='%d' height='%d' fill='%s'/>", left, y, length, BAR, colour);
        add("<text x='%d' y='%d'>%s</text>", left + length + 5, y + BAR - 1, label);
    }

    @SuppressWarnings("AnnotateFormatMethod") // the annotation is no dependency of ours
    private void add(String format, Object... values) {
        svg.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
