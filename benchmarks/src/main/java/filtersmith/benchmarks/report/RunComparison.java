package filtersmith.benchmarks.report;

import filtersmith.benchmarks.kernels.KernelCases;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** How our times in one run compare with those in an earlier one, over the cases that both have. */
final class RunComparison {
    private static final double NOTABLE = 1.1;

    private record Change(String what, double before, double now) {
        @Override
        public String toString() {
            return String.format(Locale.ROOT, "%5.2f  %9.1f -> %9.1f us  %s", now / before, before, now, what);
        }
    }

    private RunComparison() {}

    static List<String> lines(Results before, Results now) {
        List<String> lines = new ArrayList<>(List.of("Our time / the committed one, as geometric means:"));
        Map<String, List<Result>> earlier = groups(before);
        groups(now).forEach((what, cases) -> {
            List<Change> changes = changes(earlier.getOrDefault(what, List.of()), cases);
            if (!changes.isEmpty()) {
                lines.add(new Change(what, mean(changes, Change::before), mean(changes, Change::now)).toString());
            }
        });
        lines.add("Cases that take over " + NOTABLE + " times as long:");
        Stream.of("gpu", "kernels", "chains", "small-images")
                .flatMap(table -> changes(before.table(table), now.table(table)).stream())
                .filter(change -> change.now() > NOTABLE * change.before())
                .forEach(change -> lines.add(change.toString()));
        return lines;
    }

    private static Map<String, List<Result>> groups(Results all) {
        Map<String, List<Result>> groups = new LinkedHashMap<>();
        groups.put("the README's users' kernels", all.kernels(KernelCases::headline));
        groups.put("other users' kernels", all.kernels(KernelCases::others));
        groups.putAll(Headline.besideNpp(all));
        groups.put("1,000 small images", all.table("small-images"));
        return groups;
    }

    private static List<Change> changes(List<Result> before, List<Result> now) {
        return now.stream()
                .flatMap(c -> before.stream()
                        .filter(earlier -> earlier.identity().equals(c.identity()))
                        .map(earlier -> new Change(c.identity(), earlier.number("ours_us"), c.number("ours_us"))))
                .toList();
    }

    private static double mean(List<Change> changes, ToDoubleFunction<Change> time) {
        return Math.exp(
                changes.stream().mapToDouble(time).map(Math::log).average().orElseThrow());
    }
}
