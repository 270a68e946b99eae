package filtersmith.architecture;

import static com.google.common.truth.Truth.assertThat;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The layers of docs/architecture.md. */
final class LayersTest {
    /** These share the package {@code filtersmith} with the facade. */
    private static final Pattern VOCABULARY = Pattern.compile(
            "PixelType|Layout|Mask|Border|Resampling\\w*|ResizeMethod|Size|Region|Affine|\\w*Pixels|\\w*Window\\w*|\\w*Sampler|\\w+Exception"
                    + "|Sums?|Counts?|Min|Max|Minima|Maxima|Place|Connectivity|FloatMath");

    /** From the bottom up. A class may use its own part, and those in earlier lines. */
    private static final List<List<String>> LAYERS = List.of(
            List.of("internal.math"),
            List.of("vocabulary"),
            List.of("spi"),
            List.of("internal.graph"),
            List.of("internal.backend"),
            List.of("internal.cuda", "internal.cpu", "internal.reference", "internal.copy", "internal.check"),
            List.of("internal.exec"),
            List.of("internal.stream"),
            List.of("facade"),
            List.of("library"),
            List.of("filters", "processor", "codegen"),
            List.of("npp", "io"),
            List.of("cli", "examples", "benchmarks"),
            List.of("spark"));

    // Every dependency asks for these several times.
    private static final Map<JavaClass, String> PACKAGES = new ConcurrentHashMap<>();
    private static final Map<String, String> PARTS = new ConcurrentHashMap<>();

    private static JavaClasses classes;

    @BeforeAll
    static void readAllModules() {
        classes = new ClassFileImporter()
                .withImportOption(place -> !place.contains("test-classes") && !place.contains("-tests.jar"))
                .importPackages("filtersmith");
    }

    private static boolean isOurs(JavaClass type) {
        return type.getPackageName().startsWith("filtersmith")
                && !type.getSimpleName().equals("package-info");
    }

    private static String packageOf(JavaClass type) {
        return PACKAGES.computeIfAbsent(type, LayersTest::findPackage);
    }

    /** Returns the package, with the two halves of the public one told apart. */
    private static String findPackage(JavaClass type) {
        String outermost = type.getBaseComponentType().getName().replaceAll(".*\\.|\\$.*", "");
        return !type.getPackageName().equals("filtersmith")
                ? type.getPackageName().substring("filtersmith.".length())
                : VOCABULARY.matcher(outermost).matches() || type.isAnnotation() ? "vocabulary" : "facade";
    }

    private static String partOf(JavaClass type) {
        return PARTS.computeIfAbsent(packageOf(type), name -> name.replaceAll("^((internal\\.)?\\w+).*", "$1"));
    }

    private static int layerOf(JavaClass type) {
        for (int layer = 0; layer < LAYERS.size(); layer++) {
            if (LAYERS.get(layer).contains(partOf(type))) {
                return layer;
            }
        }
        throw new AssertionError(type + " is in no layer.");
    }

    private static List<String> uses(BiPredicate<JavaClass, JavaClass> forbidden) {
        return classes.stream()
                .filter(LayersTest::isOurs)
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use ->
                        isOurs(use.getTargetClass()) && forbidden.test(use.getOriginClass(), use.getTargetClass()))
                .map(Dependency::getDescription)
                .toList();
    }

    @Test
    void everyPartIsSeen() {
        assertThat(classes.stream()
                        .filter(LayersTest::isOurs)
                        .map(LayersTest::partOf)
                        .distinct()
                        .toList())
                .containsExactlyElementsIn(LAYERS.stream().flatMap(List::stream).toList());
    }

    @Test
    void eachLayerUsesOnlyThoseBelow() {
        assertThat(uses((from, to) -> !partOf(from).equals(partOf(to)) && layerOf(to) >= layerOf(from)))
                .isEmpty();
    }

    @Test
    void noModuleUsesAnothersInternals() {
        assertThat(uses((from, to) ->
                        packageOf(to).contains("internal") && !moduleOf(from).equals(moduleOf(to))))
                .isEmpty();
    }

    private static String moduleOf(JavaClass type) {
        return layerOf(type) <= LAYERS.indexOf(List.of("facade"))
                ? "runtime"
                : partOf(type).replace("npp", "filters");
    }

    @Test
    void onlyDeviceKnowsWhichBackEndItHas() {
        assertThat(uses((from, to) -> partOf(to).equals("internal.cuda")
                        && !partOf(from).equals("internal.cuda")
                        && !from.getName().equals("filtersmith.Device")))
                .isEmpty();
    }

    @Test
    void noPackagesOfTheRuntimeFormACycle() {
        slices().assignedFrom(new SliceAssignment() {
                    @Override
                    public SliceIdentifier getIdentifierOf(JavaClass type) {
                        return isOurs(type) && moduleOf(type).equals("runtime")
                                ? SliceIdentifier.of(packageOf(type))
                                : SliceIdentifier.ignore();
                    }

                    @Override
                    public String getDescription() {
                        return "the runtime's packages";
                    }
                })
                .should()
                .beFreeOfCycles()
                .check(classes);
    }

    @Test
    void onlyOnePackageOfTheRuntimePrintsCuda() throws IOException {
        List<String> printers = new ArrayList<>();
        for (JavaClass type : classes) {
            if (isOurs(type) && moduleOf(type).equals("runtime")) {
                try (InputStream code =
                        type.getSource().orElseThrow().getUri().toURL().openStream()) {
                    if (Pattern.compile("fs::|unsigned (char|short)|long long|__global__")
                            .matcher(new String(code.readAllBytes(), ISO_8859_1))
                            .find()) {
                        printers.add(packageOf(type));
                    }
                }
            }
        }
        assertThat(printers.stream().distinct().toList()).containsExactly("internal.cuda.emit");
    }

    @Test
    void noTwoClassesOfTheLibraryShareAName() {
        Map<String, List<String>> byName = classes.stream()
                .filter(type -> isOurs(type) && type.isTopLevelClass())
                .filter(type -> !List.of("examples", "benchmarks").contains(partOf(type)))
                // Classes from the first processor name it as their base, and must load to be told to recompile.
                .filter(type -> !type.getName().equals("filtersmith.spi.GeneratedFilter"))
                .collect(Collectors.groupingBy(
                        JavaClass::getSimpleName, Collectors.mapping(JavaClass::getName, Collectors.toList())));
        assertThat(byName.values().stream().filter(names -> names.size() > 1).toList())
                .isEmpty();
    }
}
