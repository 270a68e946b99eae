package filtersmith.processor;

import static com.google.common.truth.Truth.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Back ends hold copies of a table, so they would differ from the author's method if it changed. */
class TableUsesTest {
    private static Build with(String members) {
        return Build.of(Build.source("Tabled", """
                import java.util.*;
                import static java.util.Arrays.copyOf;
                @Filter class Tabled {
                    private static final int[] ROW = {1, 2, 3};
                    private static final int[][] GRID = {{1, 2}, {3, 4}};
                    @Kernel static long apply(@Radius(x = 1) IntWindow in) { return in.convolve(ROW) + GRID[1][0]; }
                    %s
                }
                """.formatted(members)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "static { int[] alias = ROW; alias[0] = 9; }",
                "static { var alias = (ROW); var next = alias; (next[0])++; }",
                "static { int[] alias; alias = ROW; alias[0] = 9; }",
                "static { int[] row = GRID[0]; row[1] += 1; }",
                "static { for (int[] row : GRID) row[0] = 0; }",
                "static { GRID[0] = new int[2]; }",
                "static { GRID.clone()[0][0] = 5; }",
                "static { Arrays.copyOf(GRID, 1)[0][0] = 5; }",
                "static { Arrays.stream(GRID).forEach(row -> row[0] = 5); }",
                "static { System.arraycopy(new int[3], 0, ROW, 0, 3); }",
                "static { java.nio.IntBuffer.wrap(ROW).put(0); }",
                "static { Object any = ROW; ((int[]) any)[0] = 1; }",
                "static { int[][] both = {ROW, ROW.clone()}; }",
                "static { (Math.random() < 1 ? ROW : new int[1])[0] = 1; }",
                "static { clear(Tabled.ROW); } static void clear(int[] all) { zero(all); }"
                        + " static void zero(int... all) { all[0] = 0; }",
                "static { ROW[0] = 1; int[] ROW = {}; }",
                "static final int[] SAME = ROW;",
                "static int[] weights() { return ROW; }",
                "static java.util.function.Supplier<int[]> weights = () -> ROW;",
                "void change(Tabled other) { other.ROW[0] = 1; }",
                "void change() { this.ROW[0] = 1; }",
                "void change() { read(ROW); } void read(int[] overridable) {}",
                "record Holder(int[] kept) {} static Object holder = new Holder(ROW);",
                "static class Inner { static { ROW[2] = 0; } }",
                "static void pick(int n) { switch (n) { case 0: int[] alias = ROW; alias[0] = 1; } }"
            })
    void aTableThatMayChangeIsOneError(String members) {
        List<String> messages = with(members).messages();

        assertThat(messages).hasSize(1);
        assertThat(messages.get(0)).startsWith("[KernelTable]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "static int total() { int sum = ROW.length; for (int[] row : GRID) for (int n : row) sum += n++; return sum; }",
                "static int first() { int[] alias = ROW; alias = alias.clone(); return alias[0]; }",
                "static int[] weights() { int[] copy = ROW.clone(); copy[0] = 5; return copyOf(ROW, 2); }",
                "static int[] row() { return GRID[0].clone(); }",
                "static String text = Arrays.toString(ROW) + Arrays.deepToString(GRID) + Arrays.stream(ROW).sum();",
                "static { System.arraycopy(ROW, 0, new int[3], 0, 3); }",
                "static int last = at(ROW, 2); static int at(int[] all, int i) { return i > 2 ? at(all, 2) : all[i]; }"
                        + " static int at(float[] all, int i) { all[i] = 0; return 0; }",
                "static void hidden(int[] ROW) { ROW[0] = 1; for (int[] GRID = {1}; ; ) GRID[0]++; }",
                "static class Other { static int[] ROW = {1}; static { ROW[0] = 2; } } static { Other.ROW[0] = 3; }",
                "static int ROW() { return ROW == null ? ROW() : 1; }",
                "static long tried = IntWindow.of(new int[][] {{1, 2, 3}}).convolve(ROW);"
            })
    void readingIsFree(String members) {
        assertThat(with(members).messages()).isEmpty();
    }
}
