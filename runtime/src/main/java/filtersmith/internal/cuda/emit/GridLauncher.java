package filtersmith.internal.cuda.emit;

/** Takes a program's launches. */
public interface GridLauncher {
    /** Launches one of the source's entry points. The grid may get a few more rows than asked for. */
    void launch(int entry, int gridColumns, long gridRows, int blockColumns, int blockRows, int sharedBytes);
}
