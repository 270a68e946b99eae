package filtersmith.internal.cuda.schedule;

import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

/** Estimates of what patches in registers cost, in instructions. */
final class StripCost {
    private static final double USUAL_WIDTH = 3840;
    private static final double USUAL_HEIGHT = Cost.USUAL_PIXELS / USUAL_WIDTH;

    /** A read in the frame goes through the border, and its warp is spread over many rows. */
    private static final int FRAME_SLOWING = 6;

    private static final int FRAME_PIXEL = 80;

    /** Finding a patch, and joining it to the thread's totals. */
    private static final int PATCH = 20;

    /** Accesses of under 16 bytes fall short of the memory's speed by about this. */
    private static final double NARROW = 1.15;

    private StripCost() {}

    /** Returns the time for one pixel, without the adds. */
    static double time(Task task, PatchShape shape) {
        boolean isGraph = task.scheduled() < task.lastNumber();
        TileShape tile = new TileShape(shape.pixels() * task.output().channels(), shape.rows(), false);
        double patch = TileCost.instructions(task, tile) + (double) tile.loadedWords(task) + PATCH;
        double instructions = patch / (shape.pixels() * shape.rows());
        if (!isGraph || task.stages().stream().noneMatch(StageKind::hasNeighbours)) {
            return TileCost.overlapped(Cost.ofMemory(task), instructions);
        }
        boolean isWide =
                task.stored().stream().anyMatch(source -> tile.rowBytes(task, task.formatOf(source)) % 16 == 0);
        Reach reach = task.stored().stream().map(task::reachOf).reduce(Reach.NONE, Reach::union);
        int columns = shape.pixels() * (ceilDiv(reach.left(), shape.pixels()) + ceilDiv(reach.right(), shape.pixels()));
        double frame = columns / USUAL_WIDTH + (reach.height() - 1 + shape.rows() / 2.0) / USUAL_HEIGHT;
        return TileCost.overlapped(Cost.ofMemory(task) * (isWide ? 1 : NARROW), instructions)
                + frame * (FRAME_PIXEL + FRAME_SLOWING * (double) ofFramePixel(task));
    }

    /** Returns the operations of one pixel's adds. */
    static long ofAdds(Task task) {
        return task.accumulators().stream()
                .mapToLong(kind -> (long) kind.cost() * kind.channels())
                .sum();
    }

    /** Returns the operations of a pixel in the frame, for which every read of a stage computes it anew. */
    static long ofFramePixel(Task task) {
        return task.outputs().stream()
                .mapToLong(stage ->
                        task.costAlone(stage) * task.stages().get(stage).computedChannels())
                .sum();
    }
}
