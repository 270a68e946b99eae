package filtersmith.internal.cuda.schedule;

import static filtersmith.internal.cuda.schedule.PixelFormat.ceilDiv;

import filtersmith.internal.graph.Area;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How blocks compute the frame that tiles leave, piece by piece and stage by stage; see frames.cuh.
 *
 * @param reaches by stage, how far around a piece it is computed. A border may mirror a window, so they are symmetric
 * @param slots by stage, the part of shared memory that holds its results, or -1 if no stage reads them
 * @param cells the pixels that a slot holds
 * @param lasts whether pieces are few, and take as long as the rest of the kernel
 */
public record StagedFrame(
        List<Reach> reaches, List<Integer> slots, int slotCount, int cells, int slotBytes, boolean lasts) {
    private static final int MOST_SHARED_BYTES = 24 << 10;

    private static final int USUAL_SHARED_BYTES = 20 << 10;
    private static final int MOST_CELLS = 2048;

    /** A piece mostly waits, however small it is, while its block keeps a tile's registers. More would cost more. */
    private static final int USUAL_PIECES = 256;

    /** A block takes as long for one pixel along the frame as all walks do for so many of the image. */
    private static final int PIXELS_WALKED_MEANWHILE = 36_000;

    /** Smaller pieces would be nearly all halo. */
    private static final int SHORTEST_SIDE = 8;

    /** A side of the frame, cut into pieces of one size. */
    public record Part(Area area, int pieceColumns, int pieceRows) {
        public int piecesAcross() {
            return Math.max(1, ceilDiv(area.width(), pieceColumns));
        }

        public int pieces() {
            return Math.multiplyExact(ceilDiv(area.width(), pieceColumns), ceilDiv(area.height(), pieceRows));
        }
    }

    /** Returns null if a piece would need the opposite edge, or too much memory. */
    static @Nullable StagedFrame of(Task task) {
        int stages = task.stages().size();
        Reach[] reaches = new Reach[stages];
        Arrays.fill(reaches, Reach.NONE);
        for (int input = task.inputCount() - 1; input >= 0; input--) {
            Task.Source source = task.sourceOf(input);
            if (!source.stored()) {
                Reach read = reaches[task.stageOf(input)].plus(
                        task.input(input).reach().symmetric());
                reaches[source.number()] = reaches[source.number()].union(read);
            }
        }
        List<Integer> slots = new ArrayList<>();
        // By slot, the last stage that reads it.
        int[] busyUntil = new int[stages];
        Arrays.fill(busyUntil, -1);
        int slotCount = 0;
        int pixelBytes = 0;
        for (int stage = 0; stage < stages; stage++) {
            List<Integer> readers = task.readersOf(stage);
            PixelFormat format = task.stages().get(stage).output();
            int slot = readers.isEmpty() ? -1 : 0;
            while (slot >= 0 && busyUntil[slot] >= stage) {
                slot++;
            }
            if (slot >= 0) {
                busyUntil[slot] = task.stageOf(readers.get(readers.size() - 1));
                slotCount = Math.max(slotCount, slot + 1);
                pixelBytes = Math.max(pixelBytes, format.pixelBytes());
            }
            slots.add(slot);
        }
        Reach most = Arrays.stream(reaches).reduce(Reach.NONE, Reach::union);
        int least = (most.width() - 1 + SHORTEST_SIDE) * (most.height() - 1 + SHORTEST_SIDE);
        int cells = Math.max(least, Math.min(MOST_CELLS, USUAL_SHARED_BYTES / Math.max(1, slotCount * pixelBytes)));
        int slotBytes = ceilDiv((long) cells * pixelBytes, Long.BYTES) * Long.BYTES;
        return task.wrapsStaged() || slotCount * slotBytes > MOST_SHARED_BYTES
                ? null
                : new StagedFrame(List.of(reaches), slots, slotCount, cells, slotBytes, false);
    }

    StagedFrame besideWalks() {
        return new StagedFrame(reaches, slots, slotCount, cells, slotBytes, true);
    }

    /** Returns the top, bottom, left and right parts of what lies around the inner pixels. */
    List<Part> around(Area frame, Area inner) {
        Area hole = inner.width() <= 0 || inner.height() <= 0 ? new Area(0, frame.bottom(), 0, frame.bottom()) : inner;
        Reach most = reaches.stream().reduce(Reach.NONE, Reach::union);
        long usual = 2 * (frame.right() + frame.bottom()) / USUAL_PIECES;
        long lasting = lasts ? frame.right() * frame.bottom() / PIXELS_WALKED_MEANWHILE : 0;
        int length = (int) Math.min(cells, Math.max(SHORTEST_SIDE, Math.max(usual, lasting)));
        return Stream.of(
                        new Area(0, 0, frame.right(), hole.top()),
                        new Area(0, hole.bottom(), frame.right(), frame.bottom()),
                        new Area(0, hole.top(), hole.left(), hole.bottom()),
                        new Area(hole.right(), hole.top(), frame.right(), hole.bottom()))
                .map(area -> cut(area, most, length))
                .toList();
    }

    /** A piece goes right across a thin part, and along it for this length, as far as a slot allows. */
    private Part cut(Area area, Reach reach, int length) {
        int moreColumns = reach.width() - 1;
        int moreRows = reach.height() - 1;
        if (area.height() <= area.width()) {
            int rows = evenShare(area.height(), cells / (SHORTEST_SIDE + moreColumns) - moreRows);
            return new Part(area, Math.min(length, cells / (rows + moreRows) - moreColumns), rows);
        }
        int columns = evenShare(area.width(), cells / (SHORTEST_SIDE + moreRows) - moreColumns);
        return new Part(area, columns, Math.min(length, cells / (columns + moreColumns) - moreRows));
    }

    private static int evenShare(int length, int most) {
        return length == 0 ? 1 : ceilDiv(length, ceilDiv(length, most));
    }
}
