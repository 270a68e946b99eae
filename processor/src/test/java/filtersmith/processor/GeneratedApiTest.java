package filtersmith.processor;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import filtersmith.Device;
import filtersmith.Image8uC1;
import filtersmith.ImageFilter;
import filtersmith.Mask;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class GeneratedApiTest {
    private static final Build BUILD = Build.of(Build.source("api.All", """
            class All {
              @Filter static class Ints { @Kernel static int apply(@Radius(0) IntWindow in) { return 0; } }
              @Filter static class Floats { @Kernel static int apply(@Radius(0) FloatWindow in) { return 0; } }
              @Filter static class Doubles { @Kernel static int apply(@Radius(0) DoubleWindow in) { return 0; } }

              @Filter(types = {U8, S16}, layouts = C3) @Output(layout = C1)
              static class Pinned {
                @Kernel static int apply(float gain, IntWindow in, @Input(type = F32) FloatSampler map, long[] all) {
                  return 0;
                }
              }

              @Filter(types = {U8, U16}, layouts = C1)
              static class OpenOutput {
                @Kernel static int apply(@Radius(0) @Input(type = U8) IntWindow in) { return 0; }
              }

              @Filter(types = U8, layouts = C1)
              static class Made {
                @Kernel static int apply(IntWindow in, int[] terms) { return in.max() + terms[0]; }

                /** Adds the first term. */
                @Factory static MadeFilter adding(int... terms) {
                  if (terms.length == 0) throw new IllegalArgumentException("Give a term.");
                  return MadeFilter.create(Mask.square(1), terms);
                }

                @Deprecated @Factory
                static <T extends Number> MadeFilter of(java.util.List<T> terms) throws java.io.IOException {
                  return adding(terms.get(0).intValue());
                }
              }
            }
            """)).assertClean();

    @Test
    void typesDefaultToThoseThatTheKernelsHold() throws ClassNotFoundException {
        assertThat(publicMethods("Ints", "apply")).hasSize(2 * 12);
        assertThat(publicMethods("Floats", "apply")).hasSize(2 * 16);
        assertThat(publicMethods("Doubles", "apply")).hasSize(2 * 20);
        assertThat(publicMethods("Floats", "apply")).contains("Image32fAC4 (Image32fAC4)");
    }

    @Test
    void pinsAndValuesShapeTheMethods() throws ClassNotFoundException {
        assertThat(publicMethods("Pinned", "of")).containsExactly("PinnedFilter (float, Mask, long[])");
        assertThat(publicMethods("Pinned", "apply"))
                .containsExactly(
                        "Image8uC1 (Image8uC3, Image32fC3)",
                        "Image8uC1 (Image8uC3, Image32fC3, Image8uC1)",
                        "Image16sC1 (Image16sC3, Image32fC3)",
                        "Image16sC1 (Image16sC3, Image32fC3, Image16sC1)");
    }

    @Test
    void onlyADestinationCanChooseAnOpenOutput() throws ClassNotFoundException {
        assertThat(publicMethods("OpenOutput", "apply"))
                .containsExactly("Image8uC1 (Image8uC1, Image8uC1)", "Image16uC1 (Image8uC1, Image16uC1)");
    }

    @Test
    void anUndeclaredVariantDoesNotCompile() {
        Build build = Build.of(Build.source("Uses", """
                @Filter(types = {U8, F32}, layouts = {C1, C3}) class Uses {
                  @Kernel static float apply(@Radius(0) FloatWindow in) { return in.at(0, 0); }
                  void call(Image32fC3 declared, Image16uC1 otherType, Image8uC4 otherLayout, Image8uC3 bytes, Image any) {
                    UsesFilter.of().apply(declared, declared);
                    UsesFilter.of().apply(otherType);
                    UsesFilter.of().apply(otherLayout);
                    UsesFilter.of().apply(declared, bytes);
                    UsesFilter.of().apply(any);
                  }
                }
                """));

        assertThat(build.errors().stream().map(each -> each.getLineNumber()).toList())
                .containsExactly(5L, 6L, 7L, 8L);
    }

    @Test
    void factoriesReplaceThePlainOf() throws ClassNotFoundException {
        assertThat(publicMethods("Made", "of")).containsExactly("MadeFilter (List)");
        assertThat(publicMethods("Made", "adding")).containsExactly("MadeFilter (int[])");
        assertThat(publicMethods("Made", "create")).isEmpty();
        assertThat(BUILD.generated("api/MadeFilter.java")).contains("Adds the first term.");
        assertThat(assertThrows(
                        IllegalArgumentException.class, () -> BUILD.call("api.MadeFilter", "adding", new int[0])))
                .hasMessageThat()
                .isEqualTo("Give a term.");
    }

    @Test
    void aFilterKeepsItsOwnCopyOfAnArray() {
        int[] terms = {4};
        ImageFilter filter = (ImageFilter) BUILD.call("api.MadeFilter", "create", Mask.square(1), terms);
        terms[0] = 9;

        assertThat(filter).isEqualTo(BUILD.filter("api.Made", List.of(4)));
        try (Device device = Device.cpu()) {
            assertThat(((Image8uC1) filter.run(Image8uC1.from(new byte[] {3}, 1, 1, device))).toArray())
                    .isEqualTo(new byte[] {7});
        }
    }

    private static List<String> publicMethods(String filter, String name) throws ClassNotFoundException {
        return Arrays.stream(BUILD.loadClass("api." + filter + "Filter").getDeclaredMethods())
                .filter(method -> method.getName().equals(name) && Modifier.isPublic(method.getModifiers()))
                .map(GeneratedApiTest::describe)
                .toList();
    }

    private static String describe(Method method) {
        return method.getReturnType().getSimpleName()
                + Arrays.stream(method.getParameterTypes())
                        .map(Class::getSimpleName)
                        .collect(Collectors.joining(", ", " (", ")"));
    }
}
