package filtersmith.npp;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.reflect.ClassPath;
import filtersmith.Device;
import filtersmith.FrameSequence;
import filtersmith.Graph;
import filtersmith.Image;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.filters.AffineWarpFilter;
import filtersmith.filters.AutoContrastFilter;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.CannyFilter;
import filtersmith.filters.ClaheFilter;
import filtersmith.filters.ClearEdgeFilter;
import filtersmith.filters.DifferenceOfGaussiansFilter;
import filtersmith.filters.DiffusionFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.EqualizeFilter;
import filtersmith.filters.FillHolesFilter;
import filtersmith.filters.FrameDifferenceFilter;
import filtersmith.filters.GuidedFilter;
import filtersmith.filters.HarrisFilter;
import filtersmith.filters.JointGuidedFilter;
import filtersmith.filters.MissingPixelsFilter;
import filtersmith.filters.MorphologyFilter;
import filtersmith.filters.OtsuThresholdFilter;
import filtersmith.filters.RemoveSmallObjectsFilter;
import filtersmith.filters.RichardsonLucyFilter;
import filtersmith.filters.RotateFilter;
import filtersmith.filters.RunningMeanFilter;
import filtersmith.filters.StructureTensorFilter;
import filtersmith.filters.TemporalDenoiseFilter;
import filtersmith.filters.YuvConversion;
import filtersmith.filters.internal.PlanarYuvToRgbFilter;
import filtersmith.spi.FilterDefinition;
import filtersmith.spi.Pin;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Generates docs/coverage.md from the built-ins' declarations and the methods of {@link Nppi}. */
final class CoveragePageTest {
    private static final Path PAGE = Path.of("..", "docs", "coverage.md");
    private static final String COMMAND =
            "mvn -q -Dquick -pl filters -am test -Dtest=CoveragePageTest -Dfiltersmith.regenerate";

    /** The built-ins that have no declaration of their own, and the filter that decides their variants. */
    private static final Map<Class<?>, Class<?>> MADE_OF = Map.of(
            MorphologyFilter.class,
            DilateFilter.class,
            RotateFilter.class,
            AffineWarpFilter.class,
            YuvConversion.class,
            PlanarYuvToRgbFilter.class);

    /** The graphs whose variants are found by trying each. */
    private static final List<ImageFilter> GRAPHS = List.of(
            AutoContrastFilter.of(),
            CannyFilter.of(1, 2),
            ClaheFilter.of(),
            ClearEdgeFilter.of(),
            DifferenceOfGaussiansFilter.of(1, 2),
            DiffusionFilter.of(1, 1),
            EqualizeFilter.of(),
            GuidedFilter.of(1, 1),
            JointGuidedFilter.of(1, 1),
            RichardsonLucyFilter.gaussian(1, 1),
            StructureTensorFilter.of(1, StructureTensorFilter.Part.XX),
            FillHolesFilter.of(),
            HarrisFilter.of(),
            OtsuThresholdFilter.of(),
            RemoveSmallObjectsFilter.of(1),
            FrameDifferenceFilter.of(),
            RunningMeanFilter.of(0.5),
            TemporalDenoiseFilter.of(1, 0.5));

    private record Variant(PixelType type, Layout layout) {}

    @Test
    void thePageIsUpToDate() throws IOException, ReflectiveOperationException {
        assumeTrue(
                Files.exists(PAGE.resolveSibling("porting-from-npp.md")), "Runs only in the filters module's folder.");
        String page = page();
        if (Boolean.getBoolean("filtersmith.regenerate")) {
            Files.writeString(PAGE, page);
        }
        assertWithMessage("docs/coverage.md is stale. Regenerate it with: %s", COMMAND)
                .that(Files.readString(PAGE).replace("\r\n", "\n"))
                .isEqualTo(page);
    }

    private static String page() throws IOException, ReflectiveOperationException {
        StringBuilder page = new StringBuilder("""
                # Coverage

                The pixel types and layouts of each built-in, beside those of NPP's %d functions that `Nppi` mirrors. NPP has
                further filters, which this table does not compare. Its Border forms only replicate the edge, while every
                built-in takes five borders. See also [the built-ins](built-ins.md) and [porting from NPP](porting-from-npp.md).

                This page is generated from the `@Filter` declarations, by `%s`.

                | Built-in | Variants | NPP function | NPP's variants |
                |---|---|---|---|
                """.formatted(NppSignature.all().size(), COMMAND));
        Map<String, List<NppSignature>> replaced =
                NppSignature.all().stream().collect(groupingBy(CoveragePageTest::builtInFor));
        for (Class<?> builtIn : builtIns()) {
            String ours = "| `" + builtIn.getSimpleName() + "` | " + variants(builtIn) + " | ";
            for (String npp : nppCells(replaced.getOrDefault(builtIn.getSimpleName(), List.of()))) {
                page.append(ours).append(npp).append(" |\n");
                ours = "| | | ";
            }
        }
        return page.toString();
    }

    private static List<Class<?>> builtIns() throws IOException {
        return ClassPath.from(BoxFilter.class.getClassLoader())
                .getTopLevelClasses(BoxFilter.class.getPackageName())
                .stream()
                .<Class<?>>map(ClassPath.ClassInfo::load)
                .filter(type -> Modifier.isPublic(type.getModifiers()))
                .filter(type -> type.getProtectionDomain().equals(BoxFilter.class.getProtectionDomain()))
                .filter(type -> ImageFilter.class.isAssignableFrom(type) || MADE_OF.containsKey(type))
                // It has the variants of whichever filter it wraps.
                .filter(type -> type != MissingPixelsFilter.class)
                .sorted(Comparator.comparing(Class::getName))
                .toList();
    }

    private static String variants(Class<?> builtIn) throws ReflectiveOperationException {
        for (ImageFilter graph : GRAPHS) {
            if (builtIn.isInstance(graph)) {
                return triedVariants(graph);
            }
        }
        Field field = MADE_OF.getOrDefault(builtIn, builtIn).getDeclaredField("DEFINITION");
        field.setAccessible(true);
        FilterDefinition definition = (FilterDefinition) field.get(null);
        List<Variant> variants = definition.types().stream()
                .flatMap(type -> definition.layouts().stream().map(layout -> new Variant(type, layout)))
                .toList();
        Pin output = definition.output();
        return describe(variants)
                + (output.type() == null ? "" : ", to " + output.type().label())
                + (output.layout() == null ? "" : ", to " + output.layout());
    }

    private static String triedVariants(ImageFilter graph) {
        Map<Variant, PixelType> results = new LinkedHashMap<>();
        Graph<Image, Image> trial = Graph.of((Image in) -> {
            try {
                results.put(
                        new Variant(in.type(), in.layout()),
                        graph.run(graph instanceof JointGuidedFilter ? List.of(in, in) : List.of(in))
                                .type());
            } catch (IllegalArgumentException refused) {
                // It lacks this variant.
            }
            return in;
        });
        try (Device device = Device.reference();
                FrameSequence sequence = FrameSequence.start()) {
            for (PixelType type : PixelType.values()) {
                for (Layout layout : Layout.values()) {
                    sequence.next(() -> trial.apply(Image.allocate(type, layout, 1, 1, device)));
                }
            }
        }
        boolean keepsType =
                results.entrySet().stream().allMatch(result -> result.getKey().type() == result.getValue());
        String types =
                results.values().stream().distinct().map(PixelType::label).collect(joining(" or "));
        return describe(List.copyOf(results.keySet())) + (keepsType ? "" : ", to " + types);
    }

    private static String builtInFor(NppSignature function) {
        if (function.isYuv()) {
            return "YuvConversion";
        }
        if (function.is("Box") || function.isMorphology()) {
            return (function.is("Box") ? "Box" : function.is("Dilate") ? "Dilate" : "Erode") + "Filter";
        }
        boolean floats = function.is("32f") || function.type() == PixelType.F32;
        return (function.type() == PixelType.F64 ? "Double" : floats ? "Float" : "") + "ConvolutionFilter";
    }

    /** Returns a pair of cells for each group of functions that have the same variants. */
    private static List<String> nppCells(List<NppSignature> functions) {
        Map<String, List<Variant>> families = functions.stream()
                .collect(groupingBy(
                        NppSignature::family,
                        TreeMap::new,
                        mapping(function -> new Variant(function.type(), function.layout()), toList())));
        Map<String, List<String>> groups = new LinkedHashMap<>();
        families.forEach((family, variants) -> groups.computeIfAbsent(describe(variants), key -> new ArrayList<>())
                .add("`nppi" + family + "`"));
        return groups.isEmpty()
                ? List.of("|")
                : groups.entrySet().stream()
                        .map(group -> String.join(", ", group.getValue()) + " | " + group.getKey())
                        .toList();
    }

    /** Returns text such as {@code 5: 8u × C1 C3 C4 AC4; 64f × C1}. */
    private static String describe(List<Variant> variants) {
        if (variants.size() == PixelType.values().length * Layout.values().length) {
            return "all " + variants.size();
        }
        Map<String, List<String>> typesByLayouts = new LinkedHashMap<>();
        variants.stream()
                .collect(groupingBy(Variant::type, TreeMap::new, mapping(Variant::layout, toCollection(TreeSet::new))))
                .forEach((type, layouts) -> typesByLayouts
                        .computeIfAbsent(words(layouts), key -> new ArrayList<>())
                        .add(type.label()));
        Stream<String> products =
                typesByLayouts.entrySet().stream().map(entry -> words(entry.getValue()) + " × " + entry.getKey());
        return variants.size() + ": " + products.collect(joining("; "));
    }

    private static String words(Collection<?> items) {
        return items.stream().map(String::valueOf).collect(joining(" "));
    }
}
