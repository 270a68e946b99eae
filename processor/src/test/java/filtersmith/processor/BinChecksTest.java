package filtersmith.processor;

import static com.google.common.truth.Truth.assertWithMessage;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A GPU's caller waits for a kernel that checks a bin, and one that wrongly does not would write anywhere. */
class BinChecksTest {
    private static final List<String> PROVEN = """
            h.add(0);
            if (v >= 0 && v < bins) h.add(v);
            if (!(0 > v || bins <= v)) h.add(v);
            if (v < 1 || v > bins) return; h.add(v - 1);
            if (in.at(0, 0) > -1 & in.at(0, 0) <= bins - 1) h.add(in.at(0, 0));
            h.add(Math.min(Math.max(v, 0), bins - 1));
            h.add(v < 0 ? 0 : v >= bins ? bins - 1 : v);
            if (v < 0) v = 0; if (v >= bins) v = bins - 1; h.add(v);
            h.add(Math.floorMod(v, bins)); h.add(v & bins - 1); h.add((v & 255) % bins);
            for (int i = 0; i < bins; i++) h.add(i);
            h.add(limit(v, bins - 1));
            addIf(h, v, bins); addIf(h, -v, bins);
            if (v >= 0 && v < bins) { h.add(v); v++; }
            if (v >= 0 && v < 9) fixed.add(v);
            fixed.add((v + 32768) / 8000);
            """.lines().toList();

    private static final List<String> CHECKED = """
            h.add(1);
            if (v < bins) h.add(v);
            if (v >= 0 && v <= bins) h.add(v);
            if (v >= 0 || v < bins) h.add(v);
            if (v >= 0 && v < other) h.add(v);
            if (v >= 0 && v < bins) {} else h.add(v);
            if (v >= 0 && v < bins) { v++; h.add(v); }
            if (v >= 0 && v++ < bins) h.add(v);
            if (v >= 0 && v < bins) { h.add(v); } h.add(v);
            if (v >= 0 && v < bins) for (int i = 0; i < 2; i++) { h.add(v); v++; }
            bins++; if (v >= 0 && v < bins) h.add(v);
            if (other <= bins) h.add(Math.max(other - 1, 0));
            if (v * 0.5f >= 0 && v * 0.5f < bins) h.add(v);
            h.add(Math.min(Math.max(v, 0), bins));
            h.add(Math.max(Math.min(v, bins - 1), 1));
            h.add(v % bins);
            do h.add(v & 255); while ((v & 255) < bins && v++ < 9);
            skip: { if (v < 0 || v >= bins) break skip; v = 0; } h.add(v);
            switch (other) { case 0: if (v < 0 || v >= bins) return; case 1: h.add(v); }
            int[] a = {v}; if (a[0] >= 0 && a[0] < bins) { a[0]++; h.add(a[0]); }
            int[] a = {v}; if (first(a) >= 0 && first(a) < bins) { a[0]++; h.add(first(a)); }
            addIf(h, v, bins); addIf(h, v, other);
            h.add(limit(v, bins));
            if (v >= 0 && v < bins) fixed.add(v);
            fixed.add((v + 32768) / 7000);
            if (v >= 0 && v < 10) fixed.add(v);
            """.lines().toList();

    private static final String FILTER = """
            @Filter(types = S16, layouts = C1) class Case%d {
                @Kernel static void add(@Radius(0) IntWindow in, int bins, int other,
                        @Bins(from = "bins") Counts h, @Bins(9) Counts fixed) {
                    int v = in.at(0, 0);
                    %s
                }
                static int limit(int v, int most) { if (v < 0) return 0; if (v > most) return most; return v; }
                static void addIf(Counts counts, int bin, int end) { if (bin >= 0 && bin < end) counts.add(bin); }
                static int first(int[] a) { return a[0]; }
            }
            """;

    @Test
    void onlyBinsThatTheKernelHasBoundedGoUnchecked() {
        List<String> bodies = Stream.concat(PROVEN.stream(), CHECKED.stream()).toList();
        Build build = Build.of(IntStream.range(0, bodies.size())
                        .mapToObj(i -> Build.source("Case" + i, FILTER.formatted(i, bodies.get(i))))
                        .toList())
                .assertClean();
        for (int i = 0; i < bodies.size(); i++) {
            String[] forms = build.generated("Case" + i + ".cu").split("template <int PIXELS", -1);
            assertWithMessage("%s", bodies.get(i))
                    .that(Stream.of(forms)
                            .map(form -> form.contains("add(faults.index("))
                            .toList())
                    .containsExactly(i >= PROVEN.size(), i >= PROVEN.size());
        }
    }
}
