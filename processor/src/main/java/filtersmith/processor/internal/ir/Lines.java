package filtersmith.processor.internal.ir;

/** Packs a file and a line into the one number that a statement holds. The filter's own file is 0. */
public final class Lines {
    private static final int FOR_EACH_FILE = 1 << 20;

    private Lines() {}

    public static int of(int file, long number) {
        return file * FOR_EACH_FILE + (int) Math.min(number, FOR_EACH_FILE - 1);
    }

    public static int file(int line) {
        return line / FOR_EACH_FILE;
    }

    public static int number(int line) {
        return line % FOR_EACH_FILE;
    }
}
