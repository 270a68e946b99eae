package filtersmith.internal.cuda.emit;

/** Takes a program's launches. */
public interface GridLauncher {
    /** Returns the most rows that a grid gets if it asks for so many. They are shared out evenly among its layers. */
    static long mostRows(long gridRows) {
        return gridRows + gridRows / Character.MAX_VALUE;
    }

    /** Launches one of the source's entry points. The grid may get a few more rows than asked for. */
    void launch(int entry, int gridColumns, long gridRows, int blockColumns, int blockRows, int sharedBytes);

    /** Returns how many images' grids run together. */
    default int layers() {
        return 1;
    }
}
